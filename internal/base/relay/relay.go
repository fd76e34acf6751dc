// Package relay lets work on other goroutines call back on that of its caller, as an
// iterator must: a panic or an exit in the loop's body is then the caller's own.
package relay

import "context"

// A Relay passes functions to the goroutine that called [Run].
type Relay struct {
	calls    chan func()
	returned chan struct{} // closed once that goroutine has left Run
}

// Run runs work on another goroutine, and meanwhile the functions that it gives to the
// relay. If one of those panics, the work's context ends.
func Run(ctx context.Context, work func(context.Context, *Relay)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &Relay{make(chan func()), make(chan struct{})}
	defer close(r.returned)
	go func() {
		defer close(r.calls)
		work(ctx, r)
	}()
	for f := range r.calls {
		f()
		r.returned <- struct{}{}
	}
}

// Call waits while f runs. One goroutine at a time may use it. After a panic it runs nothing.
func (r *Relay) Call(f func()) {
	select {
	case r.calls <- f:
		<-r.returned
	case <-r.returned:
	}
}
