package tiling_test

import (
	"testing"

	"github.com/dovetail/dovetail/encode/tiling"
)

func TestEstimateIsNear(t *testing.T) {
	triangle := tiling.Polygon([]tiling.Point{{X: 0, Y: 0}, {X: 9, Y: 0}, {X: 0, Y: 9}})
	picture := tiling.Rectangle(28, 27).Marked(func(tiling.Cell) (tiling.Mark, bool) { return tiling.Mark{}, true })
	for _, shape := range []tiling.Shape{tiling.Rectangle(11, 11), tiling.Rectangle(30, 7), triangle, picture} {
		p := &tiling.Puzzle{Board: tiling.Rectangle(30, 31), Pieces: []tiling.Piece{{Shape: shape}, {Shape: shape, Max: 1}}, Gaps: true, MergeEqual: true}
		size, err := p.Estimate(t.Context())
		e, failed := p.Encode(t.Context())
		if err != nil || failed != nil {
			t.Fatal(err, failed)
		}
		entries := 0.0
		for k := range e.Problem().NumOptions() {
			for range e.Problem().Option(k) {
				entries++
			}
		}
		if size.Entries < 0.7*entries || size.Entries > 5*entries || size.Options < float64(e.Problem().NumOptions()) {
			t.Errorf("%+v, for %d options with %v entries", size, e.Problem().NumOptions(), entries)
		}
	}
}
