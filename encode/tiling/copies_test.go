package tiling_test

import (
	"errors"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/encode/tiling"
)

func TestCopiesApart(t *testing.T) {
	merged := puzzle(tiling.Rectangle(3, 2), copies("##", 1, 1), copies("##", 2, 2))
	merged.MergeEqual = true
	for _, c := range []struct {
		puzzle           *tiling.Puzzle
		tilings, classes string
	}{
		// Dominoes tile 3 × 2 in 3 ways. Only the mirror in the long axis keeps a tiling, the upright one.
		{puzzle(tiling.Rectangle(3, 2), copies("##", 3, 3)), "18", "6"},
		{merged, "18", "6"},
		{puzzle(tiling.Rectangle(3, 2), anyOf("##")), "3", "2"},
		{puzzle(tiling.Rectangle(3, 2), copies("##", 1, tiling.Unlimited)), "9", ""},
		// No domino; either of two in 5 places; or both, in 6 × 2 ways.
		{puzzle(sketch("######"), copies("##", 0, 2), anyOf("#")), "23", ""},
		{withGaps(puzzle(sketch("###"), copies("#", 2, 2))), "6", "3"},
	} {
		c.puzzle.CopiesApart = true
		wantCounts(t, c.puzzle, c.tilings, c.classes)
		e := encode(t, c.puzzle)
		for i := range e.Problem().NumItems() {
			if item := e.Problem().Item(i); !item.Secondary && (item.Min != 1 || item.Max != 1) {
				t.Errorf("%+v has a multiplicity", item)
			}
		}
		for s, err := range (dlx.Solver{}).All(t.Context(), e.Problem()) {
			if placed, bad := e.Decode(s); err != nil || bad != nil || len(placed) != len(s) {
				t.Errorf("%v (%v) decodes to %v (%v)", s, err, placed, bad)
			}
		}
	}

	many := puzzle(tiling.Rectangle(1000, 1000), copies("#", 1_000_000, 1_000_000))
	many.CopiesApart = true
	if _, err := many.Encode(t.Context()); !errors.Is(err, cover.ErrTooLarge) {
		t.Errorf("a million copies: %v", err)
	}
}
