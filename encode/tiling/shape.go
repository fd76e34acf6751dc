package tiling

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// A Point is a corner of the grid.
type Point struct{ X, Y int }

// A Cell is the unit square whose lower left corner is (X, Y), in layer Z, or a
// half of that square. On another [Grid] it is a hexagon or a triangle.
type Cell struct {
	X, Y, Z int
	Part    Part
}

// A Part is a whole cell, or the triangle that has its right angle in the named
// corner.
type Part uint8

// The zero value is Whole.
const (
	Whole      Part = iota
	LowerLeft       // ◣
	LowerRight      // ◢
	UpperLeft       // ◤
	UpperRight      // ◥
)

// A Shape is a board or the form of a piece. It need not be connected, and it
// is immutable.
//
// A function that makes a shape from bad arguments returns one that holds the
// mistake, for [Shape.Err] and [Puzzle.Encode] to report.
type Shape struct {
	// A polygon has only its outline and a box has neither of these, so that
	// a huge one costs nothing until its cells are asked for.
	outline []Point
	cells   []cell

	low, high vec      // the corner cells of the bounding box
	area      *big.Int // in half-cells
	halves    bool     // whether it has any half-cell
	solid     bool
	grid      Grid
	optional  int  // the area of the cells that may stay empty, in half-cells
	colored   bool // whether any cell has a colour
	frame     *frame
	motion    grid.Motion // of a placed shape: what turned the piece's own into it
	err       error
}

// A frame is the extent of a picture, with the places that it marks as having no cell.
type frame struct {
	low, high vec
	places    int
}

type (
	vec  = grid.Vec
	cell = grid.Cell
)

func export(c cell) Cell { return Cell{c.At[0], c.At[1], c.At[2], Part(c.Part)} }

func (c Cell) at() vec { return vec{c.X, c.Y, c.Z} }

// Rectangle returns a flat shape with its lower left corner at the origin.
func Rectangle(width, height int) Shape {
	s := Box(width, height, 1)
	s.solid = false
	return s
}

// Box returns a solid shape of depth layers, with a corner at the origin.
func Box(width, height, depth int) Shape {
	s := Shape{high: vec{width - 1, height - 1, depth - 1}, area: big.NewInt(2), solid: true}
	for _, side := range []int{width, height, depth} {
		if side < 1 {
			return Shape{err: fmt.Errorf("a side is %d; it must be at least 1", side)}
		}
		if side > maxCoordinate {
			return Shape{err: tooLarge("a side", maxCoordinate)}
		}
		s.area.Mul(s.area, big.NewInt(int64(side)))
	}
	return s
}

// FromCells returns the shape made of the given cells, no two of them in one
// place. It is solid if any Z is not zero.
func FromCells(cells []Cell) Shape { return SquareGrid.FromCells(cells) }

// FromCells is like the function, on this grid. Only squares have layers and halves.
func (g Grid) FromCells(cells []Cell) Shape {
	list := make([]cell, len(cells))
	solid := false
	for i, c := range cells {
		if c.Part > UpperRight {
			return Shape{err: fmt.Errorf("unknown part %d of a cell", c.Part)}
		}
		if err := checkCoordinates(c.X, c.Y, c.Z); err != nil {
			return Shape{err: err}
		}
		if g != SquareGrid && (c.Z != 0 || c.Part != Whole) {
			return Shape{err: fmt.Errorf("the %v grid has neither layers nor half-cells", g)}
		}
		list[i] = cell{At: c.at(), Part: grid.Part(c.Part)}
		solid = solid || c.Z != 0
	}
	sorted := slices.Clone(list)
	scan{2, 1, 0}.sort(sorted)
	for i := 1; i < len(sorted); i++ {
		at := sorted[i].At
		if at == sorted[i-1].At {
			return Shape{err: fmt.Errorf("the cell %s is given twice", format(at, solid))}
		}
	}
	return g.listed(list, solid)
}

// listed makes a shape from cells in distinct places, and keeps the slice.
func (g Grid) listed(cells []cell, solid bool) Shape {
	if len(cells) == 0 {
		return Shape{}
	}
	s := Shape{cells: cells, solid: solid, grid: g}
	s.low, s.high = boundingBox(cells)
	area := 0
	for _, c := range cells {
		own := 2
		if c.Part != grid.Whole {
			s.halves, own = true, 1
		}
		if c.Optional {
			s.optional += own
		}
		area, s.colored = area+own, s.colored || c.Color != 0
	}
	if s.halves && solid {
		return Shape{err: errors.New("half-cells cannot be used in three dimensions")}
	}
	s.area = big.NewInt(int64(area))
	return s
}

// Err returns the mistake made in describing s, if any.
func (s Shape) Err() error {
	if s.grid < SquareGrid || s.grid > TriangleGrid {
		return fmt.Errorf("unknown grid %v", s.grid)
	}
	if s.err == nil && s.area == nil {
		return errors.New("it has no cells")
	}
	return s.err
}

// Solid reports whether s has three dimensions, even if only one layer. Pieces
// turn in three dimensions on a solid board, and in the plane on any other.
func (s Shape) Solid() bool { return s.solid }

// Area returns the area or volume of s, which must hold no mistake, as a decimal number of cells such as "7.5".
func (s Shape) Area() string { return formatArea(s.area) }

// Outline returns the vertices of a shape made by [Polygon], without repeats in
// a row. For any other shape it returns nil.
func (s Shape) Outline() []Point { return slices.Clone(s.outline) }

// Cells yields the cells of s, always in the same order.
func (s Shape) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for c := range s.all() {
			if !yield(export(c)) {
				return
			}
		}
	}
}

func (s Shape) all() iter.Seq[cell] {
	switch {
	case s.isBox():
		return boxCells(s.high)
	case s.cells == nil && s.outline != nil:
		return polygonCells(s.outline)
	}
	return slices.Values(s.cells)
}

// list returns a copy of the cells of a shape that is within the limits.
func (s Shape) list() []cell {
	return slices.AppendSeq(make([]cell, 0, s.area.Int64()/2), s.all())
}

func (s Shape) listable() bool { return s.areaWithin(maxCells) }

func (s Shape) areaWithin(cells int) bool {
	return s.area.IsInt64() && s.area.Int64() <= 2*int64(cells)
}

// CanList reports whether s was given cell by cell, or has at most this area. Otherwise [Shape.Cells]
// may yield far more than was ever written down.
func (s Shape) CanList(area int) bool { return s.cells != nil || s.areaWithin(area) }

func (s Shape) isBox() bool { return s.area != nil && s.cells == nil && s.outline == nil }

func (s Shape) size() vec { return s.high.Minus(s.low).Plus(vec{1, 1, 1}) }

func boxCells(high vec) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for z := range high[2] + 1 {
			for y := range high[1] + 1 {
				for x := range high[0] + 1 {
					if !yield(cell{At: vec{x, y, z}}) {
						return
					}
				}
			}
		}
	}
}

func boundingBox(cells []cell) (low, high vec) {
	low, high = cells[0].At, cells[0].At
	for _, c := range cells {
		for axis, x := range c.At {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return low, high
}

func checkCoordinates(coordinates ...int) error {
	if slices.Min(coordinates) < -maxCoordinate || slices.Max(coordinates) > maxCoordinate {
		return tooLarge("a coordinate", maxCoordinate)
	}
	return nil
}

// format writes a place as a message gives it.
func format(v vec, solid bool) string {
	if solid {
		return fmt.Sprintf("(%d, %d, %d)", v[0], v[1], v[2])
	}
	return fmt.Sprintf("(%d, %d)", v[0], v[1])
}
