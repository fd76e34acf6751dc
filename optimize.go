package dovetail

import (
	"cmp"
	"context"
	"iter"

	"github.com/dovetail/dovetail/cover/optimize"
	"github.com/dovetail/dovetail/internal/longrun/progress"
)

// Best is the best solutions that were found.
type Best struct {
	Solutions []Solution // different ones, from the best
	// Proven says that no other solution is better than the last of those. If they are
	// fewer than were wanted, there is no other at all.
	Proven bool
	Bound  int64 // a cost that no solution betters
}

// Optimize returns the [Options.Top] cheapest solutions, or with [Options.Maximize] the
// dearest. If it is cut short while it searches, it returns the best so far beside the error.
func (in *Instance) Optimize(ctx context.Context, o Options) (*Best, error) {
	ctx, q, err := in.ask(ctx, o, optimizing)
	if err != nil {
		return nil, err
	}
	defer q.done()
	result, err := q.optimizer().Optimize(ctx, q.problem)
	if err != nil && !CutShort(err) {
		return nil, blame(err)
	}
	return q.best(result), err
}

// A Ranking is [Best] with solutions that are put together only as they are asked for.
type Ranking struct {
	// Solutions yields an error last. Once the time has run out, it goes on only for a moment.
	Solutions iter.Seq2[Solution, error]
	Proven    bool
	Bound     int64
}

// Rank is [Instance.Optimize] for more solutions than are to be held at once.
func (in *Instance) Rank(ctx context.Context, o Options) (*Ranking, error) {
	ctx, q, err := in.ask(ctx, o, optimizing)
	if err != nil {
		return nil, err
	}
	r, err := q.optimizer().Rank(ctx, q.problem)
	if err != nil && !CutShort(err) {
		q.done() // otherwise the time limit covers the solutions too, and frees its own timer
		return nil, blame(err)
	}
	return &Ranking{Proven: r.Proven, Bound: r.Bound, Solutions: func(yield func(Solution, error) bool) {
		for s, err := range r.Solutions {
			if !yield(q.priced(s), blame(err)) {
				return
			}
		}
	}}, err
}

var optimizing = kind{name: "optimize", costs: true}

func (q *question) optimizer() optimize.Optimizer {
	o := optimize.Optimizer{Solver: q.solver, Maximize: q.Maximize || q.in.Maximizes(), Top: q.Top, Memory: q.Memory, Interval: cmp.Or(max(0, q.Interval), progress.Interval/4)}
	if q.Progress != nil {
		o.Progress = func(r optimize.Result) { q.Progress(Progress{Best: q.best(r)}) }
	}
	return o
}

func (q *question) best(r optimize.Result) *Best {
	b := &Best{Proven: r.Proven, Bound: r.Bound}
	for _, s := range r.Solutions {
		b.Solutions = append(b.Solutions, q.priced(s))
	}
	return b
}
