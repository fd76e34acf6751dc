package work

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/dovetail/dovetail/cover"
)

// A Runner is one search in progress, with a forecast of its end.
type Runner struct {
	Pool    *Pool
	State   State
	Cost    Cost
	Elapsed time.Duration

	history []Cost // each with at least twice the effort of the one before
	random  *rand.Rand
	width   int // of the next estimate

	// The latest estimate of the whole search's effort without a memo; 0 if none.
	size float64
}

// NewRunner returns a runner that starts from a state.
func NewRunner(pool *Pool, from State) *Runner { return &Runner{Pool: pool, State: from, width: 8} }

// Run advances the search, and reports whether it is over: complete, or stopped
// by emit.
func (r *Runner) Run(ctx context.Context, slice time.Duration, emit func(cover.Solution) bool) (over bool, err error) {
	began := time.Now()
	var cost Cost
	r.State, cost, err = r.Pool.Run(ctx, r.State, slice, emit)
	r.Cost.add(cost)
	r.Elapsed += time.Since(began)
	if n := len(r.history); r.Cost.Effort > 0 && (n == 0 || r.Cost.Effort >= 2*r.history[n-1].Effort) {
		r.history = append(r.history, r.Cost)
	}
	return err == nil && (len(r.State.Pending) == 0 || r.Pool.Spent()), err
}

// Sample estimates the search of some pieces in about the given time. If that is
// too short, the estimate is not Complete.
func (r *Runner) Sample(ctx context.Context, pieces []Piece, budget time.Duration) (Estimate, error) {
	s, err := r.Pool.searcher(0)
	if err != nil {
		return Estimate{}, err
	}
	if r.random == nil {
		r.random = rand.New(rand.NewPCG(1, 1))
	}
	began := time.Now()
	e := r.Pool.plan.Estimate(s, pieces, r.width, r.random, func() bool {
		return time.Since(began) > 3*budget || ctx.Err() != nil
	})
	if took := time.Since(began); took > budget {
		r.width = max(4, r.width/2)
	} else if took < budget/2 {
		r.width = min(2*r.width, 1024)
	}
	return e, ctx.Err()
}

// Forecast samples the pending pieces for about the given time, to bring Left up
// to date.
func (r *Runner) Forecast(ctx context.Context, budget time.Duration) error {
	e, err := r.Sample(ctx, r.State.Pending, budget)
	size := r.Cost.Effort + r.Cost.Saved + e.Effort
	switch {
	case !e.Complete: // a tree too large even to sample
		r.size = max(r.size, min(size*1e3, Huge))
	case r.size > 0:
		r.size = math.Sqrt(r.size) * math.Sqrt(size)
		r.size = max(r.size, size-e.Effort/2)
	default:
		r.size = size
	}
	return err
}

// Left guesses at the effort to go, by the latest forecast.
//
// A memo pays better the longer it runs. So far, effort has grown as some power
// of the ground covered; the guess is that it goes on so.
func (r *Runner) Left() float64 {
	covered := r.Cost.Effort + r.Cost.Saved
	if covered == 0 {
		return r.size
	}
	power := 1.0
	for _, past := range r.history {
		if growth := r.Cost.Effort / past.Effort; growth > 2 && growth < 20 {
			power = math.Log(growth) / math.Log(max(growth, covered/(past.Effort+past.Saved)))
			break
		}
	}
	// A search that has outrun its forecast has some way to go yet.
	return r.Cost.Effort * max(math.Pow(r.size/covered, power)-1, 0.02)
}

// SecondsLeft is Left at the pace so far.
func (r *Runner) SecondsLeft() float64 { return r.Left() / max(1, r.Cost.Effort) * r.Elapsed.Seconds() }
