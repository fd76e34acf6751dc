package tiling

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// Polygon returns the flat shape inside an outline, given in either direction.
// Edges are horizontal, vertical or diagonal. Vertices may be collinear, and the
// first may be repeated at the end. The outline may touch itself at a vertex,
// but may neither cross itself nor run along itself.
func Polygon(vertices []Point) Shape {
	if len(vertices) > maxVertices {
		return Shape{err: tooLarge("the number of vertices", maxVertices)}
	}
	outline := slices.Compact(slices.Clone(vertices))
	n := len(outline)
	if n > 1 && outline[0] == outline[n-1] {
		outline = outline[:n-1]
	}
	if len(outline) < 3 {
		return Shape{err: errors.New("an outline needs at least 3 different vertices")}
	}

	halves := false
	for e := range edges(outline) {
		if err := checkCoordinates(e.from.X, e.from.Y, e.to.X, e.to.Y); err != nil {
			return Shape{err: err}
		}
		dx, dy := e.to.X-e.from.X, e.to.Y-e.from.Y
		if dx != 0 && dy != 0 {
			if dx != dy && dx != -dy {
				return Shape{err: fmt.Errorf("the edge %v is not horizontal, vertical or at 45 degrees", e)}
			}
			halves = true
		}
	}
	if err := checkOutline(outline); err != nil {
		return Shape{err: err}
	}
	area := twiceArea(outline)
	return outlined(outline, area.Abs(area), halves)
}

// twiceArea is negative if the outline runs clockwise. It adds up the trapezoids under the edges.
func twiceArea(outline []Point) *big.Int {
	var sum, width, heights big.Int
	for e := range edges(outline) {
		sum.Add(&sum, width.Mul(width.SetInt64(int64(e.from.X-e.to.X)), heights.SetInt64(int64(e.from.Y+e.to.Y))))
	}
	return &sum
}

type edge struct{ from, to Point }

func (e edge) String() string {
	return fmt.Sprintf("from (%d, %d) to (%d, %d)", e.from.X, e.from.Y, e.to.X, e.to.Y)
}

// step returns the edge's direction as a move to a neighbouring grid point.
func (e edge) step() Point {
	return Point{cmp.Compare(e.to.X, e.from.X), cmp.Compare(e.to.Y, e.from.Y)}
}

// length counts the edge's steps.
func (e edge) length() int {
	return max(e.to.X-e.from.X, e.from.X-e.to.X, e.to.Y-e.from.Y, e.from.Y-e.to.Y)
}

func edges(outline []Point) iter.Seq[edge] {
	return func(yield func(edge) bool) {
		for i, p := range outline {
			if !yield(edge{p, outline[(i+1)%len(outline)]}) {
				return
			}
		}
	}
}

// polygonCells fills a valid outline a row at a time. The edges that pass
// through a row, taken from left to right, enter and leave the shape by turns.
func polygonCells(outline []Point) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		var waiting, active []edge // each points upwards; an active one starts at the current row
		for e := range edges(outline) {
			if e.from.Y < e.to.Y {
				waiting = append(waiting, e)
			} else if e.from.Y > e.to.Y {
				waiting = append(waiting, edge{e.to, e.from})
			}
		}
		slices.SortFunc(waiting, func(a, b edge) int { return cmp.Compare(a.from.Y, b.from.Y) })
		for y := waiting[0].from.Y; len(waiting)+len(active) > 0; y++ {
			for len(waiting) > 0 && waiting[0].from.Y == y {
				active, waiting = append(active, waiting[0]), waiting[1:]
			}
			slices.SortFunc(active, func(a, b edge) int {
				return cmp.Or(cmp.Compare(a.from.X, b.from.X), cmp.Compare(a.step().X, b.step().X))
			})
			for pair := range slices.Chunk(active, 2) {
				if !fillRow(pair[0], pair[1], yield) {
					return
				}
			}
			for i, e := range active {
				active[i].from = Point{e.from.X + e.step().X, y + 1}
			}
			active = slices.DeleteFunc(active, func(e edge) bool { return e.from == e.to })
		}
	}
}

// fillRow yields the cells between two upward edges, in the row where both start.
func fillRow(left, right edge, yield func(cell) bool) bool {
	leftLean, rightLean := left.step().X, right.step().X
	first, last := left.from.X+min(leftLean, 0), right.from.X+max(rightLean, 0)-1
	for x := first; x <= last; x++ {
		part := Whole
		switch {
		case x == first && leftLean > 0:
			part = LowerRight
		case x == first && leftLean < 0:
			part = UpperRight
		case x == last && rightLean > 0:
			part = UpperLeft
		case x == last && rightLean < 0:
			part = LowerLeft
		}
		if !yield(cell{At: vec{x, left.from.Y}, Part: grid.Part(part)}) {
			return false
		}
	}
	return true
}
