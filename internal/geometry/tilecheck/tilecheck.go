// Package tilecheck verifies a tiling from the borders of its shapes, in time that follows
// their vertices. It shares no code with the search on outlines.
//
// Let every border run anticlockwise. The number of shapes over a point changes only across
// an edge, and is 0 far away. So if the pieces' edges and the board's cancel, every point of
// the board is under just one piece, and no other point is under any.
package tilecheck

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// A Checker verifies the tilings of one puzzle, on one goroutine.
type Checker struct {
	puzzle *tiling.Puzzle
	grid   *grid.Grid
	board  []end
	colors map[grid.Vec]uint8 // of the board's cells
	poses  map[int][]pose     // for each piece that has been met
}

// A pose is a piece after one of the motions that it is allowed.
type pose struct {
	border []end       // from its first end
	cells  []grid.Cell // unless it has vertices
}

// New takes a valid puzzle. It fails unless the board is flat, does not wrap, and must be filled.
func New(p *tiling.Puzzle) (*Checker, error) {
	c := &Checker{puzzle: p, grid: grid.Named(p.Board.Grid().String(), false), colors: map[grid.Vec]uint8{}, poses: map[int][]pose{}}
	unfit := errors.New("placements can be checked without their options only on a flat board that has no gaps and does not wrap")
	if p.Gaps || p.Wrap != 0 || p.Board.Solid() {
		return nil, unfit
	}
	if !listable(p) {
		return nil, fmt.Errorf("shapes that are not polygons have over %d cells", maxCells)
	}
	for _, cell := range c.cells(p.Board, grid.Identity()) {
		if cell.Optional {
			return nil, unfit
		}
		if cell.Color != 0 {
			c.colors[cell.At] = cell.Color
		}
	}
	c.board = c.border(p.Board, grid.Identity())
	return c, nil
}

const maxCells = 20_000_000

// listable reports whether the shapes that have no vertices are small enough to be traced.
func listable(p *tiling.Puzzle) bool {
	cells := 0
	for _, piece := range append([]tiling.Piece{{Shape: p.Board}}, p.Pieces...) {
		if piece.Shape.Vertices() != nil {
			continue
		}
		for range piece.Shape.Cells() {
			cells++
			if cells > maxCells {
				return false
			}
		}
	}
	return true
}

// Check returns nil if the placements are a tiling, and otherwise says why not.
func (c *Checker) Check(placements []tiling.Placement) error {
	copies := make([]int, len(c.puzzle.Pieces))
	var all []end
	for i, p := range placements {
		if p.Piece < 0 || p.Piece >= len(copies) {
			return fmt.Errorf("placement %d: there is no piece %d", i+1, p.Piece)
		}
		if err := p.Shape.Err(); err != nil {
			return fmt.Errorf("placement %d: %w", i+1, err)
		}
		border := c.border(p.Shape, grid.Identity())
		if err := c.checkPlacement(p, border); err != nil {
			return fmt.Errorf("placement %d, of piece %d: %w", i+1, p.Piece, err)
		}
		copies[p.Piece]++
		all = append(all, border...)
	}
	for j, piece := range c.puzzle.Pieces {
		least, most := piece.Min, piece.Max
		if most == 0 {
			least, most = 1, 1
		}
		if copies[j] < least || copies[j] > most {
			return fmt.Errorf("piece %d is used %d times, which its count does not allow", j, copies[j])
		}
	}
	if !slices.Equal(net(all), c.board) {
		return errors.New("the pieces overlap, leave a gap, or reach past the board")
	}
	return nil
}

func (c *Checker) checkPlacement(p tiling.Placement, border []end) error {
	piece := &c.puzzle.Pieces[p.Piece]
	if c.poses[p.Piece] == nil {
		motions := map[tiling.Moves][]grid.Motion{tiling.Fixed: {grid.Identity()}, tiling.Rotate: c.grid.Turns(), tiling.Flip: c.grid.Motions}
		for _, m := range motions[piece.Moves] {
			c.poses[p.Piece] = append(c.poses[p.Piece], pose{fromFirst(c.border(piece.Shape, m)), c.cells(piece.Shape, m)})
		}
	}
	offPin := len(piece.Pin) > 0 && !slices.Equal(border, c.pinBorder(piece.Pin))
	border = fromFirst(border)
	congruent := func(q pose) bool { return slices.Equal(q.border, border) }
	allowed := func(q pose) bool { return congruent(q) && c.colorsFit(q.cells, p.Shape) }
	missed := func(cell tiling.Cell) bool { return !p.Shape.Has(cell) }
	switch {
	case !slices.ContainsFunc(c.poses[p.Piece], congruent):
		return errors.New("its shape is not the piece's, after any move that is allowed")
	case !slices.ContainsFunc(c.poses[p.Piece], allowed):
		return errors.New("its colours are not those of the board")
	case slices.ContainsFunc(piece.Covers, missed) || slices.ContainsFunc(piece.Avoids, p.Shape.Has):
		return errors.New("its covers and avoids do not allow it there")
	case offPin:
		return errors.New("it is pinned elsewhere")
	}
	return nil
}

func (c *Checker) pinBorder(pin []tiling.Cell) (ends []end) {
	for _, cell := range pin {
		ends = append(ends, c.border(c.puzzle.Board.Grid().FromCells([]tiling.Cell{cell}), grid.Identity())...)
	}
	return net(ends)
}

// colorsFit reports whether some cells may be slid onto a placed shape that has their border.
func (c *Checker) colorsFit(cells []grid.Cell, placed tiling.Shape) bool {
	if !slices.ContainsFunc(cells, func(cell grid.Cell) bool { return cell.Color != 0 }) {
		return true
	}
	from := slices.MinFunc(cells, func(a, b grid.Cell) int { return slices.Compare(a.At[:], b.At[:]) })
	to := slices.MinFunc(slices.Collect(placed.Cells()), func(a, b tiling.Cell) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
	fits := c.puzzle.ColorsFit
	if fits == nil {
		fits = func(own, below uint8) bool { return own == below }
	}
	return !slices.ContainsFunc(cells, func(cell grid.Cell) bool {
		return cell.Color != 0 && !fits(cell.Color, c.colors[cell.At.Minus(from.At).Plus(grid.Vec{to.X, to.Y})])
	})
}

// cells returns those of a shape after a motion, or nil if it has vertices.
func (c *Checker) cells(s tiling.Shape, m grid.Motion) (cells []grid.Cell) {
	if s.Vertices() != nil {
		return nil
	}
	for cell, mark := range s.Marks() {
		cells = append(cells, c.grid.Move(m, grid.Cell{At: grid.Vec{cell.X, cell.Y}, Part: grid.Part(cell.Part), Color: mark.Color, Optional: mark.Optional}))
	}
	return cells
}

// An end is where edges of one slope begin or stop. Those that stop count as negative.
type end struct {
	x, y, slope int
	edges       int
}

// border returns the ends of a shape's edges after a motion.
func (c *Checker) border(s tiling.Shape, m grid.Motion) (ends []end) {
	add := func(ring []grid.Corner, sign int) {
		for i, from := range ring {
			to := ring[(i+1)%len(ring)]
			slope := cmp.Compare(from.X, to.X) * cmp.Compare(from.Y, to.Y) // no grid has two that rise
			if from.X == to.X {
				slope = 2
			}
			ends = append(ends, end{from.X, from.Y, slope, sign}, end{to.X, to.Y, slope, -sign})
		}
	}
	var ring []grid.Corner
	for _, v := range s.Vertices() {
		ring = append(ring, m.Vertex(grid.Corner(v)))
	}
	add(ring, sense(ring))
	for _, cell := range c.cells(s, m) {
		add(c.grid.Corners(cell), 1)
	}
	return net(ends)
}

// sense is 1 for a ring that runs anticlockwise, and -1 for one that runs clockwise.
func sense(ring []grid.Corner) int {
	var sum, a, b big.Int
	for i, p := range ring {
		q := ring[(i+1)%len(ring)]
		sum.Add(&sum, a.Mul(a.SetInt64(int64(p.X)), b.SetInt64(int64(q.Y))))
		sum.Sub(&sum, a.Mul(a.SetInt64(int64(p.Y)), b.SetInt64(int64(q.X))))
	}
	return sum.Sign()
}

// net sorts some ends, adds up those in one place, and drops those that cancel.
func net(ends []end) (sums []end) {
	compare := func(a, b end) int { return cmp.Or(a.x-b.x, a.y-b.y, a.slope-b.slope) }
	slices.SortFunc(ends, compare)
	for _, e := range ends {
		last := len(sums) - 1
		if last >= 0 && compare(sums[last], e) == 0 {
			sums[last].edges += e.edges
		} else {
			sums = append(sums, e)
		}
	}
	return slices.DeleteFunc(sums, func(e end) bool { return e.edges == 0 })
}

// fromFirst returns a border that is slid to begin at the origin.
func fromFirst(border []end) []end {
	slid := make([]end, len(border))
	for i, e := range border {
		slid[i] = end{e.x - border[0].x, e.y - border[0].y, e.slope, e.edges}
	}
	return slid
}
