// Package closest makes the best of a problem that has no solution, by restating it as one of least cost.
package closest

import (
	"context"
	"errors"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/optimize"
)

// A Result is the closest that has been found.
type Result struct {
	Options cover.Solution // they break no upper bound
	Unmet   int64
	Bound   int64 // no options leave less unmet
}

// A Search has what is common to problems and puzzles.
type Search struct {
	Solver  cover.Solver
	Memory  int64
	Refuted bool // it is known that there is no solution
}

// ErrAssumptions says that the options which must be chosen cannot be.
var ErrAssumptions = errors.New("the options of --with break an upper bound, or contradict --without")

// Fill returns the options, with all of with and none of without, that leave the least demand unmet. That is
// the sum of what the items lack of their lower bounds. If the context ends, it returns the best so far beside the error.
func (s Search) Fill(ctx context.Context, p *cover.Problem, with, without []int) (*Result, error) {
	r := &Result{Options: slices.Compact(slices.Sorted(slices.Values(with)))}
	loose, err := p.WithMinimums(func(int) int { return 0 }).Assume(nil, without)
	if err != nil {
		return nil, err
	}
	if loose.Check(r.Options) != nil {
		return nil, ErrAssumptions
	}
	restated, hopeless, err := s.withSlack(p)
	if err == nil {
		restated, err = restated.Assume(with, without)
	}
	if err != nil {
		return nil, err
	}
	best, err := optimize.Optimizer{Solver: s.Solver, Memory: s.Memory}.Optimize(ctx, restated)
	if len(best.Solutions) > 0 {
		r.Options = slices.DeleteFunc(best.Solutions[0], func(k int) bool { return k >= p.NumOptions() })
	}
	for i, times := range Covered(p, r.Options) {
		r.Unmet += int64(max(0, p.Item(i).Min-times))
	}
	r.Bound = min(r.Unmet, max(0, best.Bound)+hopeless)
	if s.Refuted {
		r.Bound = max(r.Bound, 1)
	}
	return r, err
}

// Covered returns, for each item, how many of the options hold it.
func Covered(p *cover.Problem, options []int) []int {
	times := make([]int, p.NumItems())
	for _, k := range options {
		for e := range p.Option(k) {
			times[e.Item]++
		}
	}
	return times
}

// withSlack adds options that stand for unmet demand. Each covers one item and costs 1, and the
// problem's own cost nothing. Demand beyond an item's options is hopeless, and is taken off its bound.
func (s Search) withSlack(p *cover.Problem) (_ *cover.Problem, hopeless int64, _ error) {
	least := make([]int, p.NumItems())
	for k := range p.NumOptions() {
		for e := range p.Option(k) {
			least[e.Item] = min(least[e.Item]+1, p.Item(int(e.Item)).Min)
		}
	}
	slack := 0
	for i, times := range least {
		hopeless, slack = hopeless+int64(p.Item(i).Min-times), slack+times
	}
	free, err := p.WithMinimums(func(i int) int { return least[i] }).WithCosts(nil)
	if err != nil {
		return nil, 0, err
	}
	b := free.Builder()
	var some []cover.Entry
	if s.Refuted && hopeless == 0 && slack > 0 { // so the optimiser need not prove that again
		some = []cover.Entry{b.Bounded(p.UnusedName("unmet"), 1, slack)}
	}
	for i, times := range least {
		for range times {
			b.OptionWithCost(1, append(slices.Clip(some), cover.Entry{Item: int32(i)})...)
		}
	}
	restated, err := b.Build()
	return restated, hopeless, err
}
