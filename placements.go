package dovetail

import (
	"context"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/geometry/tilecheck"
	"github.com/dovetail/dovetail/internal/solvers"
	"github.com/dovetail/dovetail/internal/view"
)

// This file is about tilings that were not found as options of the instance's problem, but on
// outlines or after a division.

// showsCells reports whether a tiling is shown as one from the encoding would be, with its picture,
// its cells and its options. Past these bounds those take megabytes, or name an encoding of gigabytes.
func (s *survey) showsCells() bool { return s.whole.Cells <= 1e6 && s.whole.Entries <= 2e8 }

// acceptTiling is [question.accept] for such a tiling. It gets its options at once if that is quick.
func (q *question) acceptTiling(ctx context.Context, placements []tiling.Placement) (s Solution, err error) {
	puzzle, surveyed := q.in.Puzzle(), q.in.surveyed.Load()
	if q.checker == nil {
		q.checker, err = tilecheck.New(puzzle)
	}
	if err == nil {
		err = view.FalseSolution(q.checker.Check(placements))
	}
	if err == nil && puzzle.HasCosts() {
		s.Cost, err = puzzle.Cost(placements)
	}
	if err != nil {
		return Solution{}, blame(err)
	}
	s.of, s.layout = q.in, &view.Layout{Puzzle: puzzle, Placements: placements, Large: !surveyed.showsCells()}
	if q.route.small && !s.layout.Large && !q.names(solvers.Outline) {
		s.Options, s.layout.Placements, err = q.in.optionsOf(ctx, placements)
	}
	return s, err
}

// optionsOf is [tiling.Numbering.Options], for a tiling that has been checked.
func (in *Instance) optionsOf(ctx context.Context, placements []tiling.Placement) (cover.Solution, []tiling.Placement, error) {
	if in.numbered.Load() == nil {
		numbering, err := abandon.Value(ctx, func() (*tiling.Numbering, error) { return in.Puzzle().Number(ctx) })
		if err != nil {
			return nil, nil, in.refuse(err)
		}
		in.numbered.Store(numbering)
	}
	options, decoded := in.numbered.Load().Options(placements)
	return options, decoded, nil
}
