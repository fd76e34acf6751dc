package tiling

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// What is done to a polygon or a rectangle here takes a step for each vertex, and lists no cell.

// Vertices returns the outline of a shape made by [Polygon] or [Rectangle]. For any other
// shape it returns nil.
func (s Shape) Vertices() []Point {
	if s.outline != nil || !s.hasVertices() {
		return s.Outline()
	}
	return s.boxCorners()
}

func (s Shape) hasVertices() bool {
	return s.outline != nil || s.isBox() && !s.solid && s.grid == SquareGrid
}

func (s Shape) boxCorners() []Point {
	left, bottom, right, top := s.low[0], s.low[1], s.high[0]+1, s.high[1]+1
	return []Point{{left, bottom}, {right, bottom}, {right, top}, {left, top}}
}

// Has reports whether s has all or half of the cell at a place.
func (s Shape) Has(c Cell) bool {
	switch {
	case s.area == nil || !within(s.low, c.at()) || !within(c.at(), s.high):
		return false
	case s.outline == nil:
		return s.cells == nil || slices.ContainsFunc(s.cells, func(own cell) bool { return own.At == c.at() })
	}
	// Look down from the middle of the cell's column. An odd number of edges lie below a point inside.
	inside := false
	for e := range edges(s.outline) {
		if (e.from.X <= c.X) == (e.to.X <= c.X) {
			continue
		}
		// This is twice the edge's height above the middle of the cell.
		height := 2*(e.from.Y-c.Y) - 1 + e.step().X*e.step().Y*(2*(c.X-e.from.X)+1)
		if height == 0 {
			return true
		}
		inside = inside != (height < 0)
	}
	return inside
}

// moved returns a flat shape after a motion and a slide. A rectangle becomes a polygon.
func (s Shape) moved(g *grid.Grid, m grid.Motion, slide vec) Shape {
	if !s.hasVertices() {
		cells := s.list()
		for i, c := range cells {
			cells[i] = g.Move(m, c)
			cells[i].At = cells[i].At.Plus(slide)
		}
		s = s.grid.listed(cells, false)
		s.motion = m
		return s
	}
	vertices := s.Vertices()
	for i, p := range vertices {
		v := m.Vertex(grid.Corner(p))
		vertices[i] = Point{v.X + slide[0], v.Y + slide[1]}
	}
	s = outlined(vertices, s.area, s.halves)
	s.motion = m
	return s
}

// outlined makes a polygon from a valid outline, and keeps the slice.
func outlined(outline []Point, area *big.Int, halves bool) Shape {
	low, high := outline[0], outline[0]
	for _, p := range outline {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return Shape{outline: outline, area: area, halves: halves, low: vec{low.X, low.Y}, high: vec{high.X - 1, high.Y - 1}}
}

// origin is the slide that takes a shape from as near the origin as the grid allows to where it is.
func (s Shape) origin(g *grid.Grid) vec { return s.low.Minus(vec{g.Kind(s.low)}) }

// turned returns a flat shape after a motion, as near the origin as the grid allows.
func (s Shape) turned(g *grid.Grid, m grid.Motion) Shape {
	s = s.moved(g, m, vec{})
	s = s.moved(g, grid.Identity(), vec{}.Minus(s.origin(g)))
	s.motion = m
	return s
}

// loops returns closed paths that have a flat shape on their left. Listed cells get one each.
//
// A tiling by shapes that only slide depends on which cells they have, and not on the form of a
// cell. So a hexagon stands here as a square, and the two triangles of a rhombus as its halves.
func (s Shape) loops() (loops [][]Point) {
	if s.hasVertices() {
		outline := s.Vertices()
		if twiceArea(outline).Sign() < 0 {
			slices.Reverse(outline)
		}
		return [][]Point{outline}
	}
	squares := SquareGrid.geometry(false)
	for c := range s.all() {
		if s.grid == TriangleGrid {
			c.Part, c.At[0] = [...]grid.Part{grid.LowerLeft, grid.UpperRight}[c.At[0]&1], c.At[0]>>1
		}
		loop := make([]Point, 0, 4)
		for _, corner := range squares.Corners(c) {
			loop = append(loop, Point(corner))
		}
		loops = append(loops, loop)
	}
	return loops
}

// borderKey is the same for loops that enclose the same region, and only for them. It lists
// where the border's edges of each slope begin and end, and leaves out those that cancel.
func borderKey(loops [][]Point) string {
	var ends [][4]int // x, y, the slope, and 1 for a beginning or -1 for an end
	for _, loop := range loops {
		for e := range edges(loop) {
			slope := 3*e.step().X + e.step().Y
			slope = max(slope, -slope)
			ends = append(ends, [4]int{e.from.X, e.from.Y, slope, 1}, [4]int{e.to.X, e.to.Y, slope, -1})
		}
	}
	compare := func(a, b [4]int) int {
		return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1]), cmp.Compare(a[2], b[2]))
	}
	slices.SortFunc(ends, compare)
	var key []byte
	for i, end := range ends {
		if i+1 < len(ends) && compare(end, ends[i+1]) == 0 {
			ends[i+1][3] += end[3]
		} else if end[3] != 0 {
			for _, n := range end {
				key = binary.AppendVarint(key, int64(n))
			}
		}
	}
	return string(key)
}
