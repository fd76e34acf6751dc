package portfolio

import (
	"context"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// Alone returns the driver that gives the problem to one tree search, as it is.
func Alone(prepare func(context.Context, *model.Model) (*search.Plan, error), threads int) search.Driver {
	return optimizing(byPruning(prepare, threads), withNamedGaps(resuming(func(ctx context.Context, m *model.Model, c *search.Call) error {
		plan, err := prepare(ctx, m)
		if err != nil {
			return err
		}
		return c.Finish(ctx, plan, threads)
	})))
}

// An optimizer makes a ranking of the solutions of m final, or returns an error.
type optimizer func(ctx context.Context, m *model.Model, c *search.Call, r *optimum.Ranking) error

// optimizing gives the goal Optimize to best, and any other to d.
func optimizing(best optimizer, d search.Driver) search.Driver {
	return func(ctx context.Context, m *model.Model, c *search.Call) error {
		if c.Goal != search.Optimize {
			return d(ctx, m, c)
		}
		return best(ctx, m, c, c.Ranking(m))
	}
}

// byListing optimises by looking at every solution.
func byListing(d search.Driver) optimizer {
	return func(ctx context.Context, m *model.Model, c *search.Call, r *optimum.Ranking) error {
		emit := func(s cover.Solution) bool {
			r.Offer(slices.DeleteFunc(s, func(id int) bool { return m.IsGap(int32(id)) }))
			return true
		}
		answer, err := c.Nest(ctx, d, m, search.Request{Goal: search.List, Emit: emit}, func(p search.Progress) search.Progress { return p })
		c.Stats.Method = answer.Stats.Method
		if err == nil {
			r.Raise(optimum.Beyond)
		}
		return err
	}
}

// byPruning optimises in the plain way, with a tree search that turns back where the
// options chosen so far have too high a penalty (Robert Garfinkel and George Nemhauser).
func byPruning(prepare func(context.Context, *model.Model) (*search.Plan, error), threads int) optimizer {
	return func(ctx context.Context, m *model.Model, c *search.Call, r *optimum.Ranking) error {
		plan, err := prepare(ctx, m)
		if err != nil {
			return err
		}
		prices := r.Prices(m, r.Taxes(m))
		r.Raise(prices.Bound(0))
		c.Emit = func(s cover.Solution) bool {
			r.Offer(s)
			return !r.Proven()
		}
		err = c.Finish(ctx, pruned(plan, r, prices), threads)
		if err == nil {
			r.Raise(optimum.Beyond)
		}
		return err
	}
}

func pruned(plan *search.Plan, r *optimum.Ranking, prices *optimum.Prices) *search.Plan {
	return &search.Plan{Model: plan.Model, Name: plan.Name, Method: plan.Method, NewSearcher: func() (search.Searcher, error) {
		s, err := plan.NewSearcher()
		return &pruner{Searcher: s, ranking: r, prices: prices, cutoff: optimum.Beyond}, err
	}}
}

// A pruner is a searcher that keeps to a ranking's cutoff.
type pruner struct {
	search.Searcher
	ranking           *optimum.Ranking
	prices            *optimum.Prices
	cutoff, allowance int64   // the one follows from the other
	sums              []int64 // of the penalties of the first 0, 1, 2, … chosen options
}

func (p *pruner) Search(t *search.Task) search.Result {
	p.sums, t.Visit = append(p.sums[:0], 0), p.prune
	return p.Searcher.Search(t)
}

func (p *pruner) prune(chosen []int32) bool {
	// The search is depth first, so only the last option can differ from those last seen.
	p.sums = p.sums[:min(len(p.sums), max(1, len(chosen)))]
	for _, o := range chosen[len(p.sums)-1:] {
		p.sums = append(p.sums, p.sums[len(p.sums)-1]+max(0, p.prices.Net[o]))
	}
	if cutoff := p.ranking.Cutoff(); cutoff != p.cutoff {
		p.cutoff, p.allowance = cutoff, p.prices.Allowance(cutoff)
	}
	return p.sums[len(chosen)] > p.allowance
}
