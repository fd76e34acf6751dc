package work

import (
	"context"
	"iter"
	"math"
	"math/big"
	"time"

	"github.com/dovetail/dovetail/cover"
)

// A Job lets the command start a search from a stored state and watch it,
// without a place for that in the exported interface. It travels in a context.
type Job struct {
	// From, unless nil, is where a count starts.
	From *State
	// Watch, unless nil, is called with the state about once an Interval, and
	// when the search ends or its context does. An error stops the search.
	Watch    func(State) error
	Interval time.Duration
}

type jobKey struct{}

// WithJob returns a context under which solvers follow job.
func WithJob(ctx context.Context, job Job) context.Context {
	return context.WithValue(ctx, jobKey{}, job)
}

// A Goal is what a caller wants of a search.
type Goal uint8

// The goals, one for each method of [cover.Solver].
const (
	First Goal = iota
	List
	Count
)

// A Call is one call to a solver, in progress.
type Call struct {
	Job
	Goal  Goal
	Emit  func(cover.Solution) bool // nil when the goal is Count
	State State
	Stats cover.Stats // a driver sets Method; the rest is filled in for it

	began, watched time.Time
}

// Forever is a time slice without end.
const Forever = time.Duration(math.MaxInt64)

// Advance runs pool on the call's state for at most limit, keeping the job's
// watcher informed. It reports whether the call has its answer.
func (c *Call) Advance(ctx context.Context, pool *Pool, limit time.Duration) (finished bool, err error) {
	began := time.Now()
	if c.Stats.Setup == 0 {
		c.Stats.Setup = began.Sub(c.began)
	}
	for {
		slice := limit - time.Since(began)
		if c.Watch != nil {
			slice = min(slice, c.Interval-time.Since(c.watched))
		}
		c.State, err = pool.Run(ctx, c.State, slice, c.Emit)
		finished = err == nil && (len(c.State.Pending) == 0 || pool.Spent())
		if err != nil || finished {
			return finished, err
		}
		if c.Watch != nil && time.Since(c.watched) >= c.Interval {
			c.watched = time.Now()
			if err := c.Watch(c.State); err != nil {
				return false, err
			}
		}
		if time.Since(began) >= limit {
			return false, nil
		}
	}
}

// Finish runs plan on the call's state to the end.
func (c *Call) Finish(ctx context.Context, plan *Plan, threads int) error {
	c.Stats.Method = plan.Method
	_, err := c.Advance(ctx, NewPool(plan, threads), Forever)
	return err
}

// A Driver carries out calls. Its methods make it a [cover.Solver].
type Driver func(ctx context.Context, p *cover.Problem, c *Call) error

// Solve implements [cover.Solver].
func (d Driver) Solve(ctx context.Context, p *cover.Problem) (solution cover.Solution, found bool, err error) {
	_, err = d.call(ctx, p, First, func(s cover.Solution) bool {
		solution, found = s, true
		return false
	})
	if found {
		return solution, true, nil
	}
	return nil, false, err
}

// All implements [cover.Solver].
func (d Driver) All(ctx context.Context, p *cover.Problem) iter.Seq2[cover.Solution, error] {
	return func(yield func(cover.Solution, error) bool) {
		wanted, cut := true, false
		_, err := d.call(ctx, p, List, func(s cover.Solution) bool {
			// A slow consumer makes the searchers' polls rare, so look here too.
			if cut = ctx.Err() != nil; !cut {
				wanted = yield(s, nil)
			}
			return wanted && !cut
		})
		if cut {
			err = ctx.Err()
		}
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}

// Count implements [cover.Solver].
func (d Driver) Count(ctx context.Context, p *cover.Problem) (*big.Int, error) {
	count, err := d.call(ctx, p, Count, nil)
	if err != nil {
		return nil, err
	}
	return count, nil
}

func (d Driver) call(ctx context.Context, p *cover.Problem, goal Goal, emit func(cover.Solution) bool) (*big.Int, error) {
	c := Call{Goal: goal, State: Start(Whole()), began: time.Now(), watched: time.Now()}
	c.Job, _ = ctx.Value(jobKey{}).(Job)
	if goal == Count && c.From != nil {
		c.State = *c.From
	}
	var emitted int64
	if emit != nil {
		c.Emit = func(s cover.Solution) bool {
			emitted++
			return emit(s)
		}
	}
	err := ctx.Err()
	if err == nil {
		err = d(ctx, p, &c)
	}
	if c.Watch != nil && goal == Count {
		if watchErr := c.Watch(c.State); watchErr != nil {
			err = watchErr
		}
	}

	if c.Stats.Setup == 0 {
		c.Stats.Setup = time.Since(c.began)
	} else {
		c.Stats.Search = time.Since(c.began) - c.Stats.Setup
	}
	c.Stats.Nodes += c.State.Nodes
	c.Stats.Solutions = big.NewInt(emitted)
	if goal == Count {
		c.Stats.Solutions.Set(c.State.Count)
	}
	cover.ReportStats(ctx, c.Stats)
	return c.State.Count, err
}
