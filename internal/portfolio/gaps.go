package portfolio

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// withNamedGaps lets d take up a state whose subproblems name gaps.
func withNamedGaps(d search.Driver) search.Driver {
	return func(ctx context.Context, m *model.Model, c *search.Call) (err error) {
		if named := gapsIn(c.State, m); len(named) > 0 {
			m, err = m.WithGaps(ctx, model.Demand{}, named)
			if err != nil {
				return err
			}
		}
		return d(ctx, m, c)
	}
}

// Gaps become options if at most this part of the cells can stay empty.
const maxSpare = 0.2

// withGaps gives tight a problem that has little room to spare, with its gaps as
// options, and gives usual any other. If its pieces are large, plain gets it too, as it is.
//
// tight must not make a product. A factor is defined by the problem's own items, and
// knows nothing of a limit on the gaps.
func withGaps(tight, plain, usual search.Driver) search.Driver {
	filled := func(ctx context.Context, m *model.Model, c *search.Call, demand model.Demand) error {
		m, err := m.WithGaps(ctx, demand, gapsIn(c.State, m))
		if err != nil {
			return err
		}
		defer func() { c.Stats.Method += "; gaps as options" }()
		return tight(ctx, m, c)
	}
	return func(ctx context.Context, m *model.Model, c *search.Call) error {
		demand, err := m.Demand(ctx)
		switch {
		case err != nil:
			return err
		case c.State.Product != nil || demand.Cells == 0 || float64(demand.Spare) > maxSpare*float64(demand.Cells):
			return usual(ctx, m, c)
		case demand.Spare < 0:
			defer func() {
				c.Stats.Method = byArea
				c.Stats.Engines = []cover.EngineStats{{Name: nameGaps, Effort: float64(m.Entries()), Answered: true}}
			}()
			return tight(ctx, model.Impossible(), c)
		}
		components, err := m.Components(ctx)
		switch {
		case err != nil:
			return err
		case len(components) > 1 && !onlyOneHasOptions(components): // the gaps would tie them together
			return usual(ctx, m, c)
		case !hasLargePieces(demand) || len(gapsIn(c.State, m)) > 0:
			return filled(ctx, m, c, demand)
		}
		for _, budget := range gapTrials(c) {
			over, err := within(c, budget.plain, func() error { return plain(ctx, m, c) })
			if !over {
				return err
			}
			over, err = within(c, budget.filled, func() error { return filled(ctx, m, c, demand) })
			if !over {
				return err
			}
		}
		return usual(ctx, m, c)
	}
}

// hasLargePieces reports whether a search may do better without gaps as options.
//
// They let it branch on a cell, which has few options, but the branch that leaves the cell empty decides
// next to nothing. Where the pieces are large, and few beside the gaps, such branches are most of the tree. To place
// the pieces, the largest first, can then be a thousand times as fast. Yet the beam search and iterative
// scaling need the gaps, and may win by as much. Samples of the two trees do not tell which it will be.
func hasLargePieces(d model.Demand) bool {
	const largeArea = 12
	pieces := float64(d.Cells) / d.MeanArea
	return d.MeanArea >= largeArea && float64(d.Spare) >= pieces/4
}

// A gapTrial is the effort for a search without gaps as options, and then for one with them.
type gapTrial struct{ plain, filled float64 }

// gapTrials returns the trials of a problem with large pieces, each of which starts afresh. To find one
// solution they go on for days. A count has one, in case there are hardly any solutions. A search that gives
// out solutions or stores its state has none.
func gapTrials(c *search.Call) (trials []gapTrial) {
	switch {
	case c.Goal == search.First:
		for plain := 2e8; plain < 1e14; plain *= 8 {
			trials = append(trials, gapTrial{plain, 8 * plain})
		}
	case c.Goal == search.Count && !c.Resumable:
		trials = append(trials, gapTrial{1e9, 1e9})
	}
	return trials
}

// within runs a search of a call for at most so much effort. If that is not enough, or the search has no
// engine to finish with, it puts the call's state back and reports that the trial is over.
func within(c *search.Call, effort float64, run func() error) (over bool, err error) {
	state, limit := c.State, c.Limit
	c.Limit = min(c.Spent()+effort, cmp.Or(limit, math.Inf(1)))
	err = run()
	c.Limit = limit
	if c.Exhausted() || !errors.Is(err, search.ErrLimit) && !errors.Is(err, ErrNoEngine) {
		return false, err
	}
	c.State, c.Outlook = state, nil
	return true, nil
}

// onlyOneHasOptions takes components, smallest first.
func onlyOneHasOptions(components []*model.Model) bool {
	return components[len(components)-2].Options() == 0
}

// gapsIn lists the gaps that the pending subproblems name.
func gapsIn(s search.State, m *model.Model) (gaps []int32) {
	seen := map[*search.Decision]bool{}
	for _, p := range s.Pending {
		for d := p.Last; d != nil && !seen[d]; d = d.Prev {
			seen[d] = true
			if m.IsGap(d.Option) {
				gaps = append(gaps, d.Option)
			}
		}
	}
	return gaps
}
