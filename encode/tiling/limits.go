package tiling

import (
	"context"
	"fmt"
	"math/big"

	"github.com/dovetail/dovetail/cover"
)

// Beyond these limits, and those of package cover, an error wraps
// [cover.ErrTooLarge].
const (
	maxCoordinate = 1_000_000_000_000_000 // exact in JSON, and sums of a few cannot overflow
	maxCells      = 10_000_000            // in the board, and in the pieces together
	maxVertices   = 10_000_000            // in one outline
	maxPieces     = 10_000_000            // their item names then fit 8 bytes
	maxSymmetries = 100_000               // only a board that wraps has more than 48
)

// ErrLimit is wrapped by the error for a puzzle that is past one of this package's limits, and
// so too large on any machine. It wraps [cover.ErrTooLarge].
var ErrLimit = fmt.Errorf("%w", cover.ErrTooLarge)

func tooLarge(what string, limit int) error {
	return fmt.Errorf("%s is %w: the limit is %d", what, ErrLimit, limit)
}

// checkCells refuses shapes with too many cells, before any cell is listed.
func (p *Puzzle) checkCells() error {
	limit, pieces := big.NewInt(2*maxCells), new(big.Int)
	if !p.Board.listable() {
		return tooLarge("the number of cells in the board", maxCells)
	}
	for _, piece := range p.Pieces {
		pieces.Add(pieces, piece.Shape.area)
	}
	if pieces.Cmp(limit) > 0 {
		return tooLarge("the number of cells in the pieces", maxCells)
	}
	return nil
}

// A tally is the size of a problem that is yet to be built.
type tally struct{ options, entries int }

func (t *tally) add(options, length int) error {
	t.options += options
	t.entries += options * length
	switch {
	case t.options > cover.MaxOptions:
		return tooLarge("the number of placements", cover.MaxOptions)
	case t.entries > cover.MaxEntries:
		return tooLarge("the total length of the placements' options", cover.MaxEntries)
	}
	return nil
}

// checkPlacements refuses too many placements before the board is listed, if it
// can. A few bytes can describe a box or a polygon of any size, so there it pays.
func (e *Encoding) checkPlacements() error {
	var total tally
	fewest := e.puzzle.fewestPlaces()
	for _, k := range e.kinds {
		for _, o := range k.orientations {
			low, high := boundingBox(o.form)
			size := high.Minus(low).Plus(vec{1, 1, 1})
			if err := total.add(fewest(k.pieces[0], size), len(o.form)); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkPolygons is checkPlacements for the pieces that have vertices, before their cells are listed.
func (p *Puzzle) checkPolygons(ctx context.Context) error {
	const quick = 1 << 12 // half-cells, which take no time to list
	if p.Board.solid {
		return nil
	}
	large := func(piece Piece) bool { return piece.Shape.hasVertices() && piece.Shape.area.Int64() > quick }
	kinds, err := p.outlineKinds(ctx, large)
	if err != nil {
		return err
	}
	var total tally
	fewest, steps := p.fewestPlaces(), 30_000_000 // which take a small part of a second
	for _, k := range kinds {
		for _, o := range k.orientations {
			s, piece := o.shapes[0][0], p.Pieces[k.pieces[0]]
			places, cells := fewest(k.pieces[0], s.size()), int(s.area.Int64()/2)
			if places == 0 && p.Board.hasVertices() && p.Wrap == 0 {
				places = p.somePlaces(piece, s, cover.MaxEntries/cells+1, &steps)
			}
			if err := total.add(places, cells); err != nil {
				return err
			}
		}
	}
	return nil
}

// somePlaces counts the places where the bounding box of a piece's shape, which is at the origin, lies on
// the board, and its pins allow it. It stops when it has enough, or has used up its steps.
func (p *Puzzle) somePlaces(piece Piece, s Shape, enough int, steps *int) (places int) {
	border, size := p.Board.Vertices(), s.size()
	for y := p.Board.low[1]; y+size[1]-1 <= p.Board.high[1] && *steps > 0; y++ {
		for x := p.Board.low[0]; x+size[0]-1 <= p.Board.high[0] && *steps > 0 && places < enough; x++ {
			*steps -= len(border) + (len(piece.Covers)+len(piece.Avoids)+len(piece.Pin))*len(s.outline)
			if !enters(border, Point{x, y}, Point{x + size[0], y + size[1]}) && p.Board.Has(Cell{X: x, Y: y}) && piece.mayLie(s, vec{x, y}) {
				places++
			}
		}
	}
	return places
}

// enters reports whether an outline passes through the inside of the rectangle with these corners.
func enters(outline []Point, low, high Point) bool {
	for e := range edges(outline) {
		apart := max(e.from.X, e.to.X) <= low.X || min(e.from.X, e.to.X) >= high.X ||
			max(e.from.Y, e.to.Y) <= low.Y || min(e.from.Y, e.to.Y) >= high.Y
		switch e.step().X * e.step().Y {
		case 1:
			apart = apart || e.from.Y-e.from.X <= low.Y-high.X || e.from.Y-e.from.X >= high.Y-low.X
		case -1:
			apart = apart || e.from.Y+e.from.X <= low.Y+low.X || e.from.Y+e.from.X >= high.Y+high.X
		}
		if !apart {
			return true
		}
	}
	return false
}

// fewestPlaces returns a lower bound on the placements of a piece's orientation, from the
// size of its bounding box. The board is within the limit on cells.
func (p *Puzzle) fewestPlaces() func(piece int, size vec) int {
	board, step := p.Board, p.Board.geometry().Step
	perimeter := 0 // in cells passed
	for edge := range edges(board.outline) {
		perimeter += edge.length()
	}
	return func(piece int, size vec) int {
		switch {
		case p.Pieces[piece].Pinned() || p.Pieces[piece].Shape.colored || !within(size, board.size()):
		case board.isBox():
			ways := board.size().Minus(size).Plus(vec{1, 1, 1})
			return ways[0] / step * ways[1] * ways[2]
		case perimeter > 0:
			// An anchor fails only if the bounding box takes in a cell on the outline.
			cells := int(board.area.Int64() / 2)
			return max(cells-perimeter*min(size[0]*size[1], cells), 0)
		}
		return 0
	}
}
