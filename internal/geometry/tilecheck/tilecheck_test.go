package tilecheck_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/geometry/tilecheck"
)

// at places a picture with its lower left corner at (x, 0).
func at(piece int, picture string, x int) tiling.Placement {
	var cells []tiling.Cell
	for c := range tiling.Picture(picture).Cells() {
		c.X += x
		cells = append(cells, c)
	}
	return tiling.Placement{Piece: piece, Shape: tiling.FromCells(cells)}
}

func TestEachRuleCanFail(t *testing.T) {
	const left, right = "#..\n###", "###\n..#"
	clockwise := tiling.Polygon([]tiling.Point{{X: 1, Y: 1}, {X: 1, Y: 2}, {X: 4, Y: 2}, {X: 4}, {X: 3}, {X: 3, Y: 1}})
	two := []tiling.Placement{at(0, left, 0), at(0, right, 1)}
	ell := tiling.Piece{Shape: tiling.Picture(left), Min: 2, Max: 2}
	with := func(change func(*tiling.Piece)) tiling.Piece {
		piece := ell
		change(&piece)
		return piece
	}
	for _, c := range []struct {
		piece  tiling.Piece
		tiling []tiling.Placement
		fault  string
	}{
		{ell, two, ""},
		{ell, []tiling.Placement{two[0], {Shape: clockwise}}, ""},
		{ell, []tiling.Placement{two[0], two[0]}, "overlap"},
		{ell, []tiling.Placement{two[0], at(0, right, 2)}, "overlap"},
		{ell, two[:1], "used 1 times"},
		{with(func(p *tiling.Piece) { p.Min = 1 }), two[:1], "leave a gap"},
		{ell, []tiling.Placement{two[0], at(1, right, 1)}, "no piece 1"},
		{ell, []tiling.Placement{two[0], {}}, "no cells"},
		{ell, []tiling.Placement{at(0, "###\n#..", 0), at(0, "..#\n###", 1)}, "not the piece's"},
		{with(func(p *tiling.Piece) { p.Moves = tiling.Flip }), []tiling.Placement{at(0, "###\n#..", 0), at(0, "..#\n###", 1)}, ""},
		{with(func(p *tiling.Piece) { p.Moves = tiling.Fixed }), two, "not the piece's"},
		{with(func(p *tiling.Piece) { p.Pin = slices.Collect(two[0].Shape.Cells()) }), two, "placement 2, of piece 0: it is pinned elsewhere"},
		{with(func(p *tiling.Piece) { p.Covers = []tiling.Cell{{}} }), two, "placement 2, of piece 0: its covers"},
		{with(func(p *tiling.Piece) { p.Avoids = []tiling.Cell{{}} }), two, "placement 1, of piece 0: its covers"},
		{with(func(p *tiling.Piece) { p.Shape = tiling.Picture("a..\n###") }), two, ""},
		{with(func(p *tiling.Piece) { p.Shape = tiling.Picture("#..\na##") }), two, "colours"},
	} {
		checker, err := tilecheck.New(&tiling.Puzzle{Board: tiling.Picture("a###\n###a"), Pieces: []tiling.Piece{c.piece}})
		if err != nil {
			t.Fatal(err)
		}
		err = checker.Check(c.tiling)
		if (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("got %v, want %q", err, c.fault)
		}
	}
}
