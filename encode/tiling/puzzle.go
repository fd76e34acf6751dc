// Package tiling turns tiling puzzles into exact-cover problems, and solutions
// back into placed pieces.
//
// A [Puzzle] is a board and some pieces, made of square cells, half-cells,
// cubes, hexagons or triangles. Write one in Go, or read it with [ReadPuzzle] or [ReadSquares].
// [Puzzle.Encode] gives a problem for any [cover.Solver], and
// [Encoding.Decode] says where a solution puts each piece.
//
// Each option is a placement: one piece on one region of the board. Motions
// that put a piece on the same region are one placement, and the copies of a
// piece share their placements. So solutions and tilings match one to one.
//
// Time and memory follow the numbers of cells and placements, however far
// apart the cells are. Where those are too many, [Puzzle.Divide] may make a smaller
// puzzle, and package dovetail can search the pieces' outlines with no encoding.
//
// x grows to the right, y upwards, and z towards the viewer.
package tiling

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/internal/base/text"
)

// A Puzzle asks for the ways to lay pieces on a board without overlap.
type Puzzle struct {
	Board  Shape
	Pieces []Piece

	// Gaps lets any part of the board stay empty.
	Gaps bool

	// MergeEqual treats pieces of one cost that can take the same orientations as copies of
	// one piece, so that exchanging them gives no new tiling and no more search.
	// Without it they are told apart.
	MergeEqual bool

	// CopiesApart gives each copy of a piece an item of its own, for solvers that have no
	// multiplicities, and overrides MergeEqual. Exchanging two copies then gives another tiling,
	// so a piece with n copies multiplies a count by n!. Where the board alone limits a piece,
	// the copies beyond its Min need no item, and stay interchangeable.
	CopiesApart bool

	// Wrap makes the board a cylinder or a torus.
	Wrap Wrap

	// MirrorsApart leaves reflections out of the symmetries, so that a tiling and its
	// mirror image may be in different classes.
	MirrorsApart bool

	// ColorsFit, unless nil, says whether a coloured cell of a piece may lie on a cell of
	// the board, whose colour may be 0. By default the two must be equal.
	ColorsFit func(piece, board uint8) bool
	// ColorsApart tells apart placements on one region whose colours lie differently.
	ColorsApart bool
}

// A Piece is a shape and the rules for its use.
type Piece struct {
	Name  string // for people only; it need not be unique
	Shape Shape
	Moves Moves

	// A tiling uses between Min and Max interchangeable copies. If both are
	// zero it uses exactly one.
	Min, Max int

	// Cost is that of one copy, in a search for the best tiling. nil means 1.
	Cost *int64

	// Each copy lies on all the board's cells in Covers, and on none in Avoids. Their
	// Part is ignored: to lie on half a cell is to lie on it.
	Covers, Avoids []Cell

	// Pin, unless empty, is the one placement that the piece may take: exactly these cells and
	// halves of the board. It must have the piece's area.
	Pin []Cell

	// A piece from a puzzle file has the number of its [[piece]] table, counted from 1. If that
	// is a set, Member is the piece's name there, without the table's prefix. Neighbours that
	// share both are the pinned copies of one piece and its other copies, which a symmetry moves together.
	Table  int
	Member string
}

func (p Piece) cost() int64 {
	if p.Cost == nil {
		return 1
	}
	return *p.Cost
}

// HasCosts reports whether some piece has a Cost.
func (p *Puzzle) HasCosts() bool {
	return slices.ContainsFunc(p.Pieces, func(piece Piece) bool { return piece.Cost != nil })
}

// Cost returns that of a tiling. It fails if the sum is too large.
func (p *Puzzle) Cost(tiling []Placement) (int64, error) {
	var sum, cost big.Int
	for _, placed := range tiling {
		sum.Add(&sum, cost.SetInt64(p.Pieces[placed.Piece].cost()))
	}
	if !sum.IsInt64() {
		return 0, tooLarge("the cost of the tiling", math.MaxInt)
	}
	return sum.Int64(), nil
}

// Unlimited is the Max of a piece that never runs out.
const Unlimited = math.MaxInt

// Moves says what may be done to a piece besides sliding it.
type Moves int

// The zero value is Rotate.
const (
	Rotate Moves = iota // the 4 turns of a square, the 6 of a hexagon, or on a solid board the 24 of a cube
	Flip                // those and their mirror images
	Fixed               // nothing
)

// String returns "rotate", "flip" or "fixed", as in a puzzle file.
func (m Moves) String() string {
	switch m {
	case Rotate:
		return "rotate"
	case Flip:
		return "flip"
	case Fixed:
		return "fixed"
	}
	return fmt.Sprintf("Moves(%d)", int(m))
}

// Least returns how many copies of the piece a tiling must have.
func (p Piece) Least() int { return p.copies().least }

// copies returns the bounds on the piece's use.
func (p Piece) copies() bounds {
	if p.Min == 0 && p.Max == 0 {
		return bounds{1, 1}
	}
	return bounds{p.Min, p.Max}
}

// bounds is a range of counts, both ends included.
type bounds struct{ least, most int }

// plus adds two ranges, stopping at Unlimited.
func (b bounds) plus(c bounds) bounds {
	return bounds{b.least + min(c.least, Unlimited-b.least), b.most + min(c.most, Unlimited-b.most)}
}

// describe names piece i in a message.
func (p *Puzzle) describe(i int) string {
	if name := p.Pieces[i].Name; name != "" {
		return "piece " + text.Quote(name)
	}
	return fmt.Sprintf("piece %d", i)
}

func (p *Puzzle) validate() error {
	if err := p.Board.Err(); err != nil {
		return fmt.Errorf("the board: %w", err)
	}
	if err := p.Wrap.validate(p.Board); err != nil {
		return err
	}
	if len(p.Pieces) > maxPieces {
		return tooLarge("the number of pieces", maxPieces)
	}
	for i, piece := range p.Pieces {
		if err := piece.validate(p.Board); err != nil {
			return fmt.Errorf("%s: %w", p.describe(i), err)
		}
	}
	return nil
}

func (p Piece) validate(board Shape) error {
	switch {
	case p.Shape.Err() != nil:
		return p.Shape.Err()
	case p.Moves < Rotate || p.Moves > Fixed:
		return fmt.Errorf("unknown moves %v", p.Moves)
	case p.Min < 0:
		return fmt.Errorf("the count %d is negative", p.Min)
	case p.Min > p.Max:
		return fmt.Errorf("the least count %d is above the greatest, %d", p.Min, p.Max)
	case p.Shape.grid != board.grid:
		return fmt.Errorf("it is on the %v grid, but the board is on the %v grid", p.Shape.grid, board.grid)
	case p.Shape.optional > 0:
		return errors.New("it has a +, but only a board's cells can stay empty")
	case board.solid && p.Shape.halves:
		return errors.New("it has half-cells, but the board has three dimensions")
	case !board.solid && p.Shape.size()[2] > 1:
		return errors.New("it has several layers, but the board has two dimensions")
	}
	return p.validatePin()
}

// hasGaps reports whether any cell may stay empty.
func (p *Puzzle) hasGaps() bool { return p.Gaps || p.Board.optional > 0 }

func (p *Puzzle) mayStayEmpty(c cell) bool { return p.Gaps || c.Optional }

// colorFits reports whether a piece's cell of one colour may lie on a board's cell of another.
func (p *Puzzle) colorFits(own, below uint8) bool {
	if own != 0 && p.ColorsFit != nil {
		return p.ColorsFit(own, below)
	}
	return own == 0 || own == below
}
