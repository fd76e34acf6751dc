package tiling

import (
	"errors"
	"fmt"

	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// A Wrap says which opposite edges of a board are joined. The edges are those of its
// bounding box, or of its picture with the places that are marked with a dot.
type Wrap int

// One of these makes a cylinder, and WrapX | WrapY a torus.
const (
	WrapX Wrap = 1 << iota // the left and the right
	WrapY                  // the bottom and the top
)

// Joins reports whether the board goes round along an axis: 0 for x, or 1 for y.
func (w Wrap) Joins(axis int) bool { return w>>axis&1 != 0 }

// extent returns the frame of any shape.
func (s Shape) extent() frame {
	if s.frame != nil {
		return *s.frame
	}
	return frame{s.low, s.high, int(s.area.Int64() / 2)}
}

// Frame returns the corner cells of the picture that s was read from, with its dots, or else of its bounding box.
func (s Shape) Frame() (low, high Cell) {
	f := s.extent()
	return export(cell{At: f.low}), export(cell{At: f.high})
}

func (f frame) size() vec { return f.high.Minus(f.low).Plus(vec{1, 1, 1}) }

// validate refuses slanted boards on which it is not plain what meets what.
func (w Wrap) validate(board Shape) error {
	if w&^(WrapX|WrapY) != 0 {
		return fmt.Errorf("unknown wrap %d", int(w))
	}
	if w == 0 || board.grid == SquareGrid || !board.listable() {
		return nil
	}
	f := board.extent()
	size := f.size()
	if f.places%size[0] != 0 || f.places/size[0] != size[1] || size[0]%board.geometry().Step != 0 {
		return errors.New("to wrap on this grid, a board must be a parallelogram that leans to the right, with a dot for any missing cell")
	}
	return nil
}

// A seam is where a board is joined to itself.
type seam struct {
	low    vec
	period vec // 0 along an axis that does not go round
}

func (w Wrap) seam(board Shape) (s seam) {
	for axis := range 2 {
		if w.Joins(axis) {
			s.low[axis], s.period[axis] = board.extent().low[axis], board.extent().size()[axis]
		}
	}
	return s
}

func (s seam) wraps() bool { return s.period != vec{} }

// reduce takes a place round to the board.
func (s seam) reduce(at vec) vec {
	for axis, period := range s.period {
		if period > 0 {
			at[axis] = s.low[axis] + grid.Mod(at[axis]-s.low[axis], period)
		}
	}
	return at
}

// survives reports whether a motion takes places that are joined to places that are.
func (s seam) survives(g *grid.Grid, m grid.Motion) bool {
	origin := s.reduce(g.Place(m, vec{}))
	return s.reduce(g.Place(m, vec{s.period[0]})) == origin && s.reduce(g.Place(m, vec{0, s.period[1]})) == origin
}
