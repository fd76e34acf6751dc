package search

import (
	"context"
	"math/big"
	"time"

	"github.com/dovetail/dovetail/internal/search/model"
)

// A search reports its progress to [Request.Watch]. This file has the ways to ask for that without
// making the request: [Driver.Watched] for one who holds a driver, and a [Watcher] for one who holds any solver.

// Watched returns a driver that passes every request on to d, and calls watch about once
// an interval, with a forecast and the time since the request began. A watcher that the
// request has of its own is still called, at its own interval.
func (d Driver) Watched(interval time.Duration, watch func(p Progress, elapsed time.Duration)) Driver {
	return func(ctx context.Context, m *model.Model, c *Call) error {
		added := func(p Progress) error {
			watch(p, time.Since(c.clock.began))
			return nil
		}
		switch {
		case c.Watch == nil:
			c.Watch, c.Interval = added, interval
		case c.Interval <= interval:
			c.Watch = both(c.Watch, added, interval)
		default:
			c.Watch, c.Interval = both(added, c.Watch, c.Interval), interval
		}
		c.clock.forShow = c.clock.forShow || !c.Forecast
		c.Forecast = true
		return d(ctx, m, c)
	}
}

// both returns a watcher that calls often each time, and seldom once an interval.
func both(often, seldom func(Progress) error, interval time.Duration) func(Progress) error {
	last := time.Now()
	return func(p Progress) error {
		err := often(p)
		if err != nil || time.Since(last) < interval {
			return err
		}
		last = time.Now()
		return seldom(p)
	}
}

// A Watcher is told of the progress of the searches under a context. So it reaches a solver
// whatever is wrapped round that, and one that has no [Driver].
type Watcher struct {
	Interval time.Duration
	// Report is called about once an Interval, on the goroutine that called the solver.
	Report func(Progress)
	// Nodes are those last reported. Each search counts on from there, so that they
	// keep rising through a question that takes several.
	Nodes uint64
}

// next returns the way to report for one more search.
func (w *Watcher) next() func(Progress) {
	earlier := w.Nodes
	return func(p Progress) {
		p.Nodes += earlier
		w.Nodes = p.Nodes
		w.Report(p)
	}
}

type watcherKey struct{}

// WithWatcher returns a context under which [Driver.Run] and a [Meter] report to w, or for nil to no one.
func WithWatcher(ctx context.Context, w *Watcher) context.Context {
	return context.WithValue(ctx, watcherKey{}, w)
}

func watcherOf(ctx context.Context) *Watcher {
	w, _ := ctx.Value(watcherKey{}).(*Watcher)
	return w
}

// watchedUnder returns the driver that reports to the context's watcher, and the context to run
// it under. The searches that its engines make on the way are not the watcher's business.
func (d Driver) watchedUnder(ctx context.Context) (Driver, context.Context) {
	w := watcherOf(ctx)
	if w == nil {
		return d, ctx
	}
	report := w.next()
	return d.Watched(w.Interval, func(p Progress, _ time.Duration) { report(p) }), WithWatcher(ctx, nil)
}

// A Meter reports for a solver that has no driver.
type Meter struct {
	report   func(Progress) // nil if no one watches
	interval time.Duration
	due      time.Time
}

// NewMeter returns a meter for the context's watcher, which does nothing if there is none.
func NewMeter(ctx context.Context) *Meter {
	w := watcherOf(ctx)
	if w == nil {
		return &Meter{}
	}
	return &Meter{w.next(), w.Interval, time.Now().Add(w.Interval)}
}

// Show tells the watcher of the work so far, if that is due.
func (m *Meter) Show(nodes, solutions uint64) {
	if m.report == nil || time.Now().Before(m.due) {
		return
	}
	// A solver may come here at a steady beat, and would miss every other one if the interval began now.
	late := time.Since(m.due)
	m.due = m.due.Add(late.Truncate(m.interval) + m.interval)
	m.report(Progress{State: State{Count: new(big.Int).SetUint64(solutions)}, Nodes: nodes})
}
