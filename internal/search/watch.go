package search

import (
	"context"
	"time"

	"github.com/dovetail/dovetail/internal/search/model"
)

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
