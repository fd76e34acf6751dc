package tiling

import (
	"math/big"
	"slices"
)

// A Division is a puzzle with every length divided by a common factor. Its tilings match
// those of the whole puzzle one to one.
//
// That is so because there are no gaps. The lowest, leftmost point that a part of a tiling
// leaves free is a corner of the board or of a placed piece, and the piece that covers it
// has a corner there. So by induction every corner of every piece is on the coarse grid.
type Division struct {
	Puzzle *Puzzle // after the division
	Whole  *Puzzle // before it
	Factor int
}

// Divide returns the puzzle divided by the greatest common factor of the lengths of all its
// straight edges, or nil if that is 1. It divides only rectangles and polygons, with no gaps,
// wrap, covers, avoids or pins, since each of those can put a piece off the coarse grid or tell
// the cells of a coarse one apart.
func (p *Puzzle) Divide() *Division {
	hasCells := func(piece Piece) bool { return piece.Pinned() || !piece.Shape.hasVertices() }
	if p.Gaps || p.Wrap != 0 || !p.Board.hasVertices() || slices.ContainsFunc(p.Pieces, hasCells) {
		return nil
	}
	factor := p.Board.commonFactor(0)
	for i := 0; i < len(p.Pieces) && factor > 1; i++ {
		factor = p.Pieces[i].Shape.commonFactor(factor)
	}
	if factor == 1 {
		return nil
	}
	small := *p
	small.Board, small.Pieces = p.Board.divided(factor), slices.Clone(p.Pieces)
	if p.Board.isBox() {
		small.Board = Rectangle(small.Board.size()[0], small.Board.size()[1])
	}
	for i, piece := range p.Pieces {
		small.Pieces[i].Shape = piece.Shape.divided(factor)
	}
	return &Division{Puzzle: &small, Factor: factor, Whole: p}
}

// Multiply turns a tiling of the divided puzzle into one of the whole.
func (d *Division) Multiply(tiling []Placement) []Placement {
	g, corner := d.Whole.Board.geometry(), d.Whole.Board.low
	whole := make([]Placement, len(tiling))
	for i, p := range tiling {
		own, motion := d.Whole.Pieces[p.Piece].Shape, p.Shape.motion
		low := corner.Plus(vec{d.Factor * p.Shape.low[0], d.Factor * p.Shape.low[1]})
		whole[i] = Placement{p.Piece, own.moved(g, motion, low.Minus(own.moved(g, motion, vec{}).low))}
	}
	return whole
}

// Corner returns the lowest, leftmost cell of the whole board within a cell of the divided one.
func (d *Division) Corner(c Cell) Cell {
	low := d.Whole.Board.low
	return Cell{X: low[0] + d.Factor*c.X, Y: low[1] + d.Factor*c.Y}
}

// corners returns the vertices at which the outline turns.
func (s Shape) corners() (corners []Point) {
	vertices := s.Vertices()
	arrived := edge{vertices[len(vertices)-1], vertices[0]}.step()
	for e := range edges(vertices) {
		if e.step() != arrived {
			corners = append(corners, e.from)
		}
		arrived = e.step()
	}
	return corners
}

// commonFactor returns the greatest that n shares with the lengths of the straight edges.
func (s Shape) commonFactor(n int) int {
	for e := range edges(s.corners()) {
		for m := e.length(); m > 0; {
			n, m = m, n%m
		}
	}
	return n
}

// divided returns the shape at the origin, and smaller by one of its common factors.
func (s Shape) divided(factor int) Shape {
	corners := s.corners()
	for i, p := range corners {
		corners[i] = Point{(p.X - s.low[0]) / factor, (p.Y - s.low[1]) / factor}
	}
	return outlined(corners, new(big.Int).Abs(twiceArea(corners)), s.halves)
}
