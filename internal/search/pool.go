package search

import (
	"context"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dovetail/dovetail/cover"
)

// minSlice is how long a worker runs before it will pause to feed an idle one.
// It keeps small problems on one thread, and the cost of pausing out of sight.
const minSlice = time.Millisecond

// subproblemCost is the effort to hand a subproblem to a searcher.
const subproblemCost = 1500

// A Pool runs a plan on several threads. Its searchers, and what they have
// learnt, last from one call of Run to the next.
//
// Workers take subproblems from the top of one stack. When the stack is empty and a
// worker is idle, the busy ones pause and put back the rest of their subproblems; a
// worker that was idle takes from the bottom, where the large ones lie.
type Pool struct {
	plan      *Plan
	searchers []Searcher // made when first needed

	hungry atomic.Bool // a worker is idle and the stack is empty
	quit   atomic.Bool
	spent  atomic.Int64 // effort in this run, with the subproblems in progress

	mu    sync.Mutex
	wake  sync.Cond
	state State
	cost  Cost // of the current run
	busy  int
}

// NewPool returns a pool of at least one thread.
func NewPool(plan *Plan, threads int) *Pool {
	p := &Pool{plan: plan, searchers: make([]Searcher, max(1, threads))}
	p.wake.L = &p.mu
	return p
}

// A Limit ends a run when either part of it is used up.
type Limit struct {
	Time   time.Duration
	Effort float64 // of all threads together
	// Abandon says that the pending subproblems are of no use if the context ends.
	// The searchers then quit, which on a large model is far quicker than pausing.
	Abandon bool
	Lent    int // so many of the pool's threads are not to be used
}

// Run advances the search from state until it is finished, the limit is
// reached, the context ends, or emit returns false. In the last case, or if
// abandoned, the pool and the pending subproblems are spent.
//
// emit may be nil. It is called on the caller's goroutine.
func (p *Pool) Run(ctx context.Context, state State, limit Limit, emit func(cover.Solution) bool) (State, Cost, error) {
	p.state, p.cost = State{Count: new(big.Int).Set(state.Count), Pending: slices.Clone(state.Pending)}, Cost{}
	began := time.Now()
	p.spent.Store(0)
	over := func() bool {
		return ctx.Err() != nil || float64(p.spent.Load()) >= limit.Effort || time.Since(began) >= limit.Time
	}
	var abandoned atomic.Bool
	signal := func() Signal {
		switch {
		case limit.Abandon && ctx.Err() != nil:
			abandoned.Store(true)
			return Quit
		case over():
			return Pause
		}
		return Continue
	}
	var err error
	threads := len(p.searchers) - limit.Lent
	if threads <= 1 {
		err = p.work(0, signal, emit)
	} else {
		err = p.workInParallel(threads, signal, emit)
	}
	if err == nil && (abandoned.Load() || len(p.state.Pending) > 0 && !p.quit.Load()) {
		err = ctx.Err()
	}
	return p.state, p.cost, err
}

// Plan returns the plan that the pool runs.
func (p *Pool) Plan() *Plan { return p.plan }

// Spent reports whether emit has stopped the search for good.
func (p *Pool) Spent() bool { return p.quit.Load() }

func (p *Pool) workInParallel(threads int, signal func() Signal, emit func(cover.Solution) bool) error {
	found := make(chan cover.Solution, 256)
	var send func(cover.Solution) bool
	if emit != nil {
		send = func(s cover.Solution) bool {
			found <- s
			return !p.quit.Load()
		}
	}
	var workers errgroup.Group
	for id := range threads {
		workers.Go(func() error { return p.work(id, signal, send) })
	}
	var err error
	go func() {
		err = workers.Wait()
		close(found)
	}()

	// The workers must be stopped and awaited even if emit panics.
	stopped := true
	defer func() {
		if stopped {
			p.quit.Store(true)
		}
		for range found {
			continue // draining unblocks the workers
		}
	}()
	for s := range found {
		if !emit(s) {
			return nil
		}
	}
	stopped = false
	return err
}

func (p *Pool) work(id int, signal func() Signal, emit func(cover.Solution) bool) error {
	var began time.Time
	var polled int64 // effort reported for the subproblem in progress
	poll := func() Signal {
		polled += PollEffort
		p.spent.Add(PollEffort)
		switch {
		case p.quit.Load():
			return Quit
		case p.hungry.Load() && time.Since(began) >= minSlice:
			return max(Pause, signal())
		}
		return signal()
	}
	for fresh := true; ; fresh = false {
		subproblem, ok := p.take(func() bool { return !fresh && signal() != Continue })
		if !ok {
			return nil
		}
		s, err := p.searcher(id)
		if err != nil {
			// Only the context's end fails a setup, and the others pause for that
			// by themselves. To make them quit would lose their subproblems.
			p.put(Outcome{Count: new(big.Int), Rest: []Subproblem{subproblem}})
			return err
		}
		began, polled = time.Now(), 0
		out := p.plan.Search(s, subproblem, poll, emit)
		p.spent.Add(int64(out.Effort) + subproblemCost - polled)
		p.put(out)
	}
}

func (p *Pool) searcher(id int) (Searcher, error) {
	if p.searchers[id] == nil {
		s, err := p.plan.NewSearcher()
		if err != nil {
			return nil, err
		}
		p.searchers[id] = s
	}
	return p.searchers[id], nil
}

// started returns the searchers that have been made, and at least one. It must not be called during a run.
func (p *Pool) started() ([]Searcher, error) {
	_, err := p.searcher(0)
	return slices.DeleteFunc(slices.Clone(p.searchers), func(s Searcher) bool { return s == nil }), err
}

// take waits for a subproblem, or reports false when the worker should end.
func (p *Pool) take(over func() bool) (Subproblem, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	waited := false
	for len(p.state.Pending) == 0 && p.busy > 0 {
		p.hungry.Store(true)
		p.wake.Wait()
		waited = true
	}
	p.hungry.Store(false)
	stack := p.state.Pending
	if len(stack) == 0 || p.quit.Load() || over() {
		return Subproblem{}, false
	}
	p.busy++
	if waited {
		p.state.Pending = stack[1:]
		return stack[0], true
	}
	p.state.Pending = stack[:len(stack)-1]
	return stack[len(stack)-1], true
}

func (p *Pool) put(out Outcome) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busy--
	p.state.Count.Add(p.state.Count, out.Count)
	p.cost.add(out.Cost)
	p.state.Pending = append(p.state.Pending, out.Rest...)
	if out.Quit {
		p.quit.Store(true)
	}
	if len(p.state.Pending) > 0 || p.busy == 0 {
		p.wake.Broadcast()
	}
}
