package search

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/dovetail/dovetail/cover"
)

// A Runner is one search in progress, with a forecast of its end. All its budgets
// are in effort, so on one thread it does the same whatever the machine's load.
type Runner struct {
	Pool    *Pool
	State   State
	Cost    Cost
	Elapsed time.Duration

	history  []Cost // each with at least twice the effort of the one before
	random   *rand.Rand
	walkCost float64 // what a unit of an estimate's width has cost

	// size estimates the whole search's effort without a memo. It is the mean of
	// samples whose widths add up to weight.
	size, weight float64
}

// NewRunner returns a runner that starts from a state.
func NewRunner(pool *Pool, from State) *Runner { return &Runner{Pool: pool, State: from} }

// Run advances the search for some time, and reports whether it is over:
// complete, or stopped by emit.
func (r *Runner) Run(ctx context.Context, slice time.Duration, emit func(cover.Solution) bool) (over bool, err error) {
	return r.RunTo(ctx, Limit{Time: slice, Effort: Huge}, emit)
}

// RunTo is Run with a limit on effort too.
func (r *Runner) RunTo(ctx context.Context, limit Limit, emit func(cover.Solution) bool) (over bool, err error) {
	began := time.Now()
	var cost Cost
	r.State, cost, err = r.Pool.Run(ctx, r.State, limit, emit)
	r.Cost.add(cost)
	r.Elapsed += time.Since(began)
	n := len(r.history)
	if r.Cost.Effort > 0 && (n == 0 || r.Cost.Effort >= 2*r.history[n-1].Effort) {
		r.history = append(r.history, r.Cost)
	}
	return err == nil && (len(r.State.Pending) == 0 || r.Pool.Spent()), err
}

const minWidth, maxWidth = 6, 2048

// Sample estimates the search of some subproblems, for about the given effort. If
// several times that is too little, the estimate is not Complete.
func (r *Runner) Sample(ctx context.Context, subproblems []Subproblem, budget float64) (Estimate, error) {
	searchers, err := r.Pool.started()
	if err != nil {
		return Estimate{}, err
	}
	if r.random == nil {
		r.random, r.walkCost = rand.New(rand.NewPCG(1, 1)), Huge
	}
	width := int(min(max(budget/r.walkCost, minWidth), maxWidth))
	stop := func(spent float64) bool { return spent > 4*budget+5e6 || ctx.Err() != nil }
	e := (&sampler{r.Pool.plan, searchers, r.random, stop, true}).estimate(subproblems, width)
	if each := max(1, e.Spent/float64(width)); r.walkCost == Huge {
		r.walkCost = each
	} else {
		r.walkCost = max(each, r.walkCost/2)
	}
	return e, ctx.Err()
}

// Forecast samples the pending subproblems to bring Left up to date, and returns the
// effort that it took.
func (r *Runner) Forecast(ctx context.Context, budget float64) (spent float64, err error) {
	if len(r.State.Pending) == 0 {
		r.size = r.covered() // a sample of nothing has no weight to divide by
		return 0, nil
	}
	if r.Pool.plan.Unsampled {
		r.size = 0
		r.size = r.sizeAtWorst()
		return 0, nil
	}
	e, err := r.Sample(ctx, r.State.Pending, budget)
	if size := r.covered() + e.Effort; e.Complete {
		// An estimate is usually low and now and then far too high. Only the
		// plain mean of such estimates is right. Old ones fade, since they
		// also guessed at ground that is known by now.
		weight := e.Spent / r.walkCost
		r.size = (r.size*r.weight/2 + size*weight) / (r.weight/2 + weight)
		r.size, r.weight = max(r.size, size-e.Effort/2, 1.05*r.covered()), r.weight/2+weight
	} else if r.weight == 0 {
		r.size = min(size*1e3, Huge) // a tree too large even to sample
	}
	return e.Spent, err
}

// covered returns the effort that the search so far would have taken without a memo.
func (r *Runner) covered() float64 { return r.Cost.Effort + r.Cost.Saved }

// Gain returns the factor by which a memo has sped the search up so far.
func (r *Runner) Gain() float64 { return (1 + r.covered()) / (1 + r.Cost.Effort) }

// Left guesses at the effort to go, by the latest forecast.
func (r *Runner) Left() float64 { return r.leftOf(math.Sqrt(r.size) * math.Sqrt(r.sizeAtWorst())) }

// LeftAtWorst is a more pessimistic Left.
func (r *Runner) LeftAtWorst() float64 { return r.leftOf(r.sizeAtWorst()) }

// sizeAtWorst is the larger of the sampled size and a second guess, that the
// branches still to do are like the finished ones. Sampling misses the deep,
// narrow parts of a tree, and this does not.
func (r *Runner) sizeAtWorst() float64 {
	share := r.Cost.Share
	for _, p := range r.State.Pending {
		share += p.Share
	}
	return max(r.size, min(r.covered()*share/max(r.Cost.Share, 1/Huge), Huge))
}

// Power says how the memo pays better the longer it runs: of late, the effort has grown as
// this power of the ground covered. It is 1 without a memo.
func (r *Runner) Power() float64 {
	for _, past := range r.history {
		growth := r.Cost.Effort / past.Effort
		if growth > 2 && growth < 12 {
			return math.Log(growth) / math.Log(max(growth, r.covered()/(past.Effort+past.Saved)))
		}
	}
	return 1
}

// leftOf returns the effort to go if the whole search has that size, and its Power stays as it is.
func (r *Runner) leftOf(size float64) float64 {
	if r.covered() == 0 {
		return size
	}
	// A search that has outrun its forecast has some way to go yet.
	return r.Cost.Effort * max(math.Pow(size/r.covered(), r.Power())-1, 0.02)
}

// SecondsLeft is Left at the pace so far.
func (r *Runner) SecondsLeft() float64 { return r.Left() / max(1, r.Cost.Effort) * r.Elapsed.Seconds() }
