package search

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A Call is a request in progress. A driver keeps its State true at all times, and
// hands solutions to its Emit, which is nil unless the goal is First or List.
type Call struct {
	Request
	State   State
	Outline Outline
	Stats   cover.Stats // a driver sets Method and may add Nodes; the rest is filled in for it

	// Lent is how many of a pool's threads are at other work for now.
	Lent int
	// Outlook, unless nil, guesses at the seconds to go, in place of the leader.
	Outlook func() float64
	// Leader is for the [Answer]. Advance sets it, and so does a driver that sets Outlook.
	Leader Leader

	clock    *clock
	leader   *Runner // whose state is the call's
	spent    float64
	emitted  int64
	solution cover.Solution
}

// A clock is shared by a call and those nested in it.
type clock struct {
	began, searching, watched time.Time

	forShow    bool // the forecasts go only to a watcher that [Driver.Watched] has added
	nextSample time.Time
}

func (c *clock) phases() (setup, search time.Duration) {
	if c.searching.IsZero() {
		return time.Since(c.began), 0
	}
	return c.searching.Sub(c.began), time.Since(c.searching)
}

func newCall(r Request, clock *clock) *Call {
	c := &Call{Request: r, State: Start(Whole()), clock: clock}
	if r.From != nil {
		c.State = *r.From
	}
	switch r.Goal {
	case First:
		c.Emit = func(s cover.Solution) bool {
			c.solution, c.emitted = s, 1
			return false
		}
	case List:
		c.Emit = func(s cover.Solution) bool {
			c.emitted++
			return r.Emit(s)
		}
	}
	return c
}

// result sums up a call whose driver has returned err.
func (c *Call) result(err error) (Answer, error) {
	r := Answer{Solution: c.solution, State: c.State, Leader: c.Leader, Outline: c.Outline, Stats: c.Stats}
	r.Found = c.Goal == First && c.emitted > 0
	switch {
	case r.Found:
		err = nil
	case err == nil && c.Goal == Count && !c.State.Finished():
		err = errors.New("internal error: the count ended with work left to do")
	case errors.Is(err, ErrLimit) && c.Outlook != nil:
		r.Left = c.Outlook()
	case errors.Is(err, ErrLimit) && c.leader != nil:
		r.Left = c.leader.SecondsLeft()
	}
	return r, err
}

// Nest carries out a request of its own on m, which is a component of c's model.
// A component's progress is not the problem's, so c's watcher is told what whole
// makes of it.
func (c *Call) Nest(ctx context.Context, d Driver, m *model.Model, r Request, whole func(Progress) Progress) (Answer, error) {
	r.Young = c.Young
	r.Resumable, r.Entire, r.Stash, r.Interval, r.Forecast = c.Resumable, c.Entire, c.Stash, c.Interval, c.Forecast
	if c.Limit > 0 && (r.Limit == 0 || r.Limit > c.Limit-c.spent) {
		r.Limit = max(1, c.Limit-c.spent)
	}
	if c.Watch != nil {
		r.Watch = func(p Progress) error {
			p.Nodes += c.Stats.Nodes
			return c.Watch(whole(p))
		}
	}
	inner := newCall(r, c.clock)
	result, err := inner.result(d(ctx, m, inner))
	c.Stats.Add(inner.Stats)
	c.Leader = inner.Leader
	c.spent += inner.spent
	return result, err
}

// Record adds some work to an engine's row of the statistics.
func (c *Call) Record(work cover.EngineStats) {
	c.Stats.Add(cover.Stats{Engines: []cover.EngineStats{work}})
}

// Emitted returns how many solutions have been given to Emit.
func (c *Call) Emitted() int64 { return c.emitted }

// Spent returns the effort that has been recorded.
func (c *Call) Spent() float64 { return c.spent }

// Exhausted reports whether the call has used up its Limit.
func (c *Call) Exhausted() bool { return c.Limit > 0 && c.spent >= c.Limit }

// Spend records effort, and calls the watcher if that is due. An error means that
// the search must end.
func (c *Call) Spend(ctx context.Context, effort float64) error {
	c.spent += effort
	if c.Exhausted() {
		return ErrLimit
	}
	if !c.WatchDue() {
		return ctx.Err()
	}
	progress := Progress{State: c.State, Nodes: c.Stats.Nodes}
	if c.Forecast && c.Outlook != nil {
		progress.Left = c.Outlook()
	} else if c.Forecast && c.leader != nil {
		if err := c.sample(ctx); err != nil {
			return err
		}
		progress.Left = c.leader.SecondsLeft()
	}
	err := c.Watch(progress)
	c.clock.watched = time.Now()
	return err
}

// sample brings the leader's forecast up to date, with about a hundredth of the time.
//
// But a sample has a least size, and on a very deep tree takes far longer than its effort says. So
// one that is only for show is cut off by the clock, and the next waits until that time is earned.
func (c *Call) sample(ctx context.Context) error {
	const longest, rest = 100 * time.Millisecond, 50
	budget := float64(c.Interval / 100)
	if !c.clock.forShow {
		_, err := c.leader.Forecast(ctx, budget)
		return err
	}
	began := time.Now()
	if began.Before(c.clock.nextSample) {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, max(longest, c.Interval/10))
	defer cancel()
	_, err := c.leader.Forecast(limited, budget)
	c.clock.nextSample = time.Now().Add(rest * time.Since(began))
	if limited.Err() != nil {
		return ctx.Err()
	}
	return err
}

// Forever is a time slice without end.
const Forever = time.Duration(math.MaxInt64)

// WatchDue reports whether the next Spend would call the watcher.
func (c *Call) WatchDue() bool { return c.untilWatch() <= 0 }

func (c *Call) untilWatch() time.Duration {
	if c.Watch == nil {
		return Forever
	}
	interval := c.Interval
	if c.Resumable { // a young process saves sooner, so that even a short life is not wasted
		interval = min(interval, max(interval/50, c.clock.watched.Sub(c.clock.began)/2))
	}
	return interval - time.Since(c.clock.watched)
}

// Begin ends the setup, as far as the statistics go, if it has not ended yet.
func (c *Call) Begin() {
	if c.clock.searching.IsZero() {
		c.clock.searching = time.Now()
	}
}

// Advance runs r for about so much effort, with Emit, and keeps the watcher
// informed. It reports whether the call has its answer. If r leads, or gets the
// answer, its state becomes the call's.
func (c *Call) Advance(ctx context.Context, r *Runner, leads bool, effort float64) (finished bool, err error) {
	c.Begin()
	for until := r.Cost.Effort + effort; ; {
		before, elapsed := r.Cost, r.Elapsed
		limit := Limit{Time: c.untilWatch(), Effort: until - before.Effort, Abandon: !c.Resumable, Lent: c.Lent}
		if c.Limit > 0 {
			limit.Effort = min(limit.Effort, c.Limit-c.spent)
		}
		finished, err = r.RunTo(ctx, limit, c.Emit)
		c.Stats.Nodes += r.Cost.Nodes - before.Nodes
		name := r.Pool.Plan().Name
		c.Record(cover.EngineStats{Name: name, Effort: r.Cost.Effort - before.Effort, Time: r.Elapsed - elapsed, Answered: finished})
		if leads || finished {
			c.State, c.leader, c.Leader = r.State, r, Leader{Name: name, Tree: true, Runner: r}
		}
		if err == nil && !finished {
			err = c.Spend(ctx, r.Cost.Effort-before.Effort)
		}
		if err != nil || finished || r.Cost.Effort+PollEffort/2 >= until {
			return finished, err
		}
	}
}

// Finish carries out the call with one plan alone.
func (c *Call) Finish(ctx context.Context, plan *Plan, threads int) error {
	c.Stats.Method = plan.Method
	if c.Goal == Survey {
		c.Outline = Outline{Count: c.State.Count, Trees: []Tree{{plan, c.State.Pending}}}
		return nil
	}
	_, err := c.Advance(ctx, NewRunner(NewPool(plan, threads), c.State), true, Huge)
	return err
}
