// Package relay lets work on other goroutines call back on that of its caller, as an
// iterator must: a panic or an exit in the loop's body is then the caller's own.
package relay

import (
	"context"
	"time"
)

// A Relay passes functions to the goroutine that called [Run].
type Relay struct {
	calls    chan func()
	returned chan struct{} // closed once that goroutine has left Run
}

// grace is how long Run waits for work whose context has ended.
const grace = 100 * time.Millisecond

// Run runs work on another goroutine, and meanwhile the functions that it gives to the
// relay. If one of those panics, the work's context ends.
//
// If the work is slow to notice the end of the context, Run leaves it behind and returns
// the context's error. So the work should write to nothing of the caller's, except in a call.
func Run[T any](ctx context.Context, work func(context.Context, *Relay) (T, error)) (T, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &Relay{make(chan func()), make(chan struct{})}
	defer close(r.returned)
	var result, zero T
	var err error
	go func() {
		defer close(r.calls)
		result, err = work(ctx, r)
	}()
	var late <-chan time.Time
	for ended := ctx.Done(); ; {
		select {
		case f, working := <-r.calls:
			if !working {
				return result, err
			}
			f()
			r.returned <- struct{}{}
		case <-ended:
			ended, late = nil, time.After(grace)
		case <-late:
			return zero, ctx.Err()
		}
	}
}

// Call waits while f runs. One goroutine at a time may use it. Once Run has ended it runs nothing.
func (r *Relay) Call(f func()) {
	select {
	case r.calls <- f:
		<-r.returned
	case <-r.returned:
	}
}
