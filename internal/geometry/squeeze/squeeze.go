// Package squeeze shortens the empty stretches of a Nim board.
package squeeze

import (
	"slices"

	"github.com/dovetail/dovetail/encode/nim"
)

// An Axis renumbers some coordinates from 0, in order. Neighbours stay
// neighbours, and a gap of any length becomes one place.
type Axis struct {
	old, squeezed []int
}

// Axes returns the axes for the coordinates of the points.
func Axes(points []nim.Point) (x, y Axis) {
	xs, ys := make([]int, len(points)), make([]int, len(points))
	for i, p := range points {
		xs[i], ys[i] = p.X, p.Y
	}
	return squeeze(xs), squeeze(ys)
}

func squeeze(coordinates []int) Axis {
	slices.Sort(coordinates)
	a := Axis{old: slices.Compact(coordinates)}
	a.squeezed = make([]int, len(a.old))
	for i := 1; i < len(a.old); i++ {
		a.squeezed[i] = a.squeezed[i-1] + min(a.old[i]-a.old[i-1], 2)
	}
	return a
}

// Squeezed returns the new number of one of the coordinates.
func (a Axis) Squeezed(old int) int {
	i, _ := slices.BinarySearch(a.old, old)
	return a.squeezed[i]
}

// Len returns how many places the squeezed axis spans.
func (a Axis) Len() int {
	if len(a.squeezed) == 0 {
		return 0
	}
	return a.squeezed[len(a.squeezed)-1] + 1
}
