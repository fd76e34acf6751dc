// Package guide looks for one solution of a problem that is too large for a
// complete search. It can never show that there is none.
//
// It is a beam search: it keeps the most promising partial solutions of each
// size, and extends each in every way that covers its hardest item. A partial
// solution is promising when it has used up the items that are hard to cover
// (worth.go) and has left the others many options (state.go). When the beam
// dies out, the items that it left over gain worth, and a wider beam starts.
//
// The search knows no geometry. What it needs of it, which items lie side by
// side, it reads from the options (neighbors.go).
package guide

import (
	"context"
	"iter"
	"math/rand/v2"

	"github.com/dovetail/dovetail/internal/model"
)

// A Guide holds what all searches of one model share. It is immutable.
type Guide struct {
	*table
	neighbors model.Lists // for each primary item
	place     []float32   // for each primary item, from 0 to 1 along a sweep over the neighbours
}

// New prepares to search m, in time and memory linear in its size.
func New(ctx context.Context, m *model.Model) (*Guide, error) {
	t, err := newTable(ctx, m)
	if err != nil {
		return nil, err
	}
	g := &Guide{table: t, neighbors: findNeighbors(ctx, t)}
	g.place = sweep(ctx, g.neighbors)
	return g, ctx.Err()
}

// A Search is one seeded search, for use by one goroutine at a time. Its course
// depends only on the model and the seed, not on where it is stopped.
type Search struct {
	meter
	resume   func() (struct{}, bool)
	release  func()
	solution []int32
	found    bool
}

// NewSearch returns a search that has not begun. The caller must Close it.
func (g *Guide) NewSearch(seed uint64) *Search {
	s := &Search{}
	s.resume, s.release = iter.Pull(func(yield func(struct{}) bool) {
		s.pause = yield
		s.solution, s.found = g.search(&s.meter, rand.New(rand.NewPCG(seed, 0)))
	})
	return s
}

// Run searches until it finds a solution, as options of the model, or until
// stop returns true. It calls stop about every millisecond or sooner. The next
// call goes on from where this one stopped, or returns the same solution.
func (s *Search) Run(stop func() bool) (options []int32, found bool) {
	s.stop = stop
	s.resume()
	return s.solution, s.found
}

// Nodes returns the number of partial solutions made so far.
func (s *Search) Nodes() uint64 { return s.nodes }

// Close frees the search, which finds nothing more.
func (s *Search) Close() { s.release() }

// pollEvery is the work between calls of stop. A unit of work is about one word
// or entry read.
const pollEvery = 1 << 15

// A meter counts a search's work, and suspends the search when told to stop.
type meter struct {
	work, polled int64
	nodes        uint64
	stop         func() bool
	pause        func(struct{}) bool // returns when Run is called again
	closed       bool
}

// spend records work. It returns false once the search is closed, and then the
// caller need only return soon: its result is never used.
func (m *meter) spend(work int) bool {
	if m.work += int64(work); m.work-m.polled >= pollEvery {
		m.poll()
	}
	return !m.closed
}

func (m *meter) poll() {
	m.polled = m.work
	if !m.closed && m.stop() {
		m.closed = !m.pause(struct{}{})
	}
}

// search runs ever wider beams until one finds a solution or m is closed.
func (g *Guide) search(m *meter, r *rand.Rand) (options []int32, found bool) {
	b := newBeam(g, m, r)
	for width := firstWidth; m.spend(1); width = min(width*widening, b.widest()) {
		if s := b.run(int(width)); s != nil && !m.closed {
			return s.options(g.table), true
		}
	}
	return nil, false
}
