package portfolio

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/engine/learning"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// Amounts of effort, of which 1e6 is about a millisecond.
const (
	firstSlice = 3e5
	maxSlice   = 1e12
	minTurn    = 5e4 // a shorter turn is put off
	maxStep    = 2e7 // between two looks at the watcher, and at an engine's share

	shortOpening = 300 // for each entry of the model
)

var (
	// ErrNoEngine refuses a call that none of the engines in use can carry out.
	ErrNoEngine = errors.New("every engine that could give the answer is disabled, or has given up")
	// errWithdrawn comes from the start of an engine that has nothing more to do.
	errWithdrawn = errors.New("the engine has withdrawn")
)

// An engine is a row of the table at work.
type engine struct {
	*row
	resources
	search.Engine // nil until it has been given enough to pay for its setup

	earned  float64 // the effort that its share has brought it so far
	given   float64 // the effort that it has had, other than as the leader
	needs   float64 // a shorter turn is of no use to it
	left    float64 // see [search.Verdict]
	draft   float64
	rough   bool
	nodes   uint64 // of a [search.Tallier], as far as the call knows of them
	elapsed time.Duration
	closed  bool
}

// A scheduler divides the time among the engines, for one call on one component.
type scheduler struct {
	*portfolio
	shape
	model *model.Model
	call  *search.Call
	whole search.State // the call's, at the start
	// lifetime is the call's context, which an engine may keep. That of a round can end sooner.
	lifetime context.Context

	engines  []*engine
	slice    float64 // of the present round
	led      float64 // the sum of the slices so far
	done     bool    // the call has its answer
	tooLarge error   // the latest refusal by an engine, or nil
	apart    *engine // the one that has a thread to itself in this round, or nil

	clauses *learning.Formula // nil until an engine has needed them
	trees   trees
	listing listing
	costs   *costs // nil unless the goal is Optimize
}

func (p *portfolio) newScheduler(ctx context.Context, m *model.Model, c *search.Call) *scheduler {
	s := &scheduler{portfolio: p, shape: shapeOf(ctx, m, c.Goal), model: m, call: c, whole: c.State, lifetime: ctx}
	// To prepare anything costs in proportion to the model, so slices must too.
	s.slice = max(firstSlice, 10*float64(m.Entries()))
	s.trees.start = s.whole
	for j := range p.rows {
		r := &p.rows[j]
		if r.can&serving(c.Goal) == 0 || r.suits != nil && !r.suits(s) {
			continue
		}
		s.engines = append(s.engines, &engine{row: r, needs: r.setupCost(m) + r.least*float64(m.Entries())})
	}
	return s
}

// schedule carries out a call on one component.
func (p *portfolio) schedule(ctx context.Context, m *model.Model, c *search.Call) error {
	if isTiny(m) && p.uses(nameLinks) {
		return finishWithLinks(ctx, m, c)
	}
	s := p.newScheduler(ctx, m, c)
	if c.Goal == search.Survey {
		return s.survey(ctx) // whose plan outlives the call, so nothing is closed
	}
	defer s.close()
	err := s.open(ctx)
	if err == nil && !s.done {
		err = s.startLeader()
	}
	for err == nil && !s.done {
		err = s.round(ctx)
	}
	if err != nil {
		s.announceLeader()
	}
	c.Stats.Method += s.trees.notes
	return err
}

// open gives each engine its opening, which often spares the setup of the tree searches. A long
// opening is in two parts, so that it does not keep the engines after it waiting.
func (s *scheduler) open(ctx context.Context) error {
	for _, most := range []float64{shortOpening, search.Huge} {
		for _, e := range s.engines {
			opening := func() float64 { // which an engine's own findings may cut short
				e.earned = min(e.share(s, e).opening, most) * float64(s.model.Entries())
				return e.earned
			}
			if err := s.run(ctx, e, 1, opening); err != nil {
				return err
			}
		}
	}
	return nil
}

// round gives the leader a slice, and then every other engine what it is due.
func (s *scheduler) round(ctx context.Context) error {
	if !s.canFinish() {
		return cmp.Or(s.tooLarge, ErrNoEngine)
	}
	s.led += s.slice
	err := s.sideBySide(ctx, func(ctx context.Context) error {
		err := s.lead(ctx)
		for j := 0; j < len(s.engines) && err == nil; j++ { // a turn may add an engine
			err = s.turn(ctx, s.engines[j])
		}
		return err
	})
	if err == nil && !s.done {
		s.elect()
	}
	s.slice = min(2*s.slice, s.longestSlice())
	return err
}

// longestSlice is short for optimisers, since each prunes with what the others have found.
func (s *scheduler) longestSlice() float64 {
	if s.costs != nil {
		return maxStep
	}
	return maxSlice
}

// turn runs an engine until it has had its share, which may change as it goes.
func (s *scheduler) turn(ctx context.Context, e *engine) error {
	if e == s.apart || e == s.trees.leader || s.done {
		return nil
	}
	if !s.wants(e) { // nor will it again, so others can have its memory
		s.closeEngine(e)
		return nil
	}
	e.earned += e.share(s, e).pace * s.slice
	most := e.given + s.longestTurn(e)
	return s.run(ctx, e, minTurn, func() float64 { return min(s.allowance(e), most) })
}

// run runs an engine until it has had what is allowed, or too little of that is left.
func (s *scheduler) run(ctx context.Context, e *engine, least float64, allowed func() float64) error {
	for s.wants(e) {
		due := allowed() - e.given
		var err error
		switch {
		case due < max(e.needs, least):
			return nil
		case e.Engine == nil:
			e.given += e.setupCost(s.model)
			err = s.start(e)
		case e.saves == inState || e.can == assist: // the one tells the watcher itself, and the other cannot pause
			err = s.step(ctx, e, due)
		default:
			err = s.step(ctx, e, min(due, max(maxStep, e.needs)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// start sets an engine up. One that withdraws, or finds the model too large, is closed, and that is no error.
func (s *scheduler) start(e *engine) error {
	e.resources = resources{threads: s.Threads, memory: s.memory.Part()}
	if e.saves == inStash {
		e.stash = s.call.Stash
	}
	if e.saves != inState {
		s.call.Begin()
	}
	began := time.Now()
	started, err := e.start(s, e.resources)
	if errors.Is(err, cover.ErrTooLarge) {
		s.tooLarge = err
		s.closeEngine(e)
		return nil
	}
	s.call.Record(cover.EngineStats{Name: e.name, Effort: e.setupCost(s.model), Time: time.Since(began)})
	if errors.Is(err, errWithdrawn) {
		s.closeEngine(e)
		return nil
	}
	if err != nil {
		return err
	}
	e.Engine, e.needs = started, e.least*float64(s.model.Entries())
	if e.saves == inState {
		e.needs = minTrial
	}
	if s.call.Stats.Method == "" {
		s.call.Stats.Method = e.describe()
	}
	return nil
}

// step runs an engine once, and acts on its verdict.
func (s *scheduler) step(ctx context.Context, e *engine, effort float64) error {
	began := time.Now()
	v, err := e.Run(ctx, effort)
	if v.Spent > 0 {
		effort = v.Spent
	}
	s.charge(e, effort, time.Since(began))
	if err == nil {
		err = s.accept(e, v)
	}
	if err != nil || s.done || e.saves == inState {
		return err
	}
	return s.call.Spend(ctx, effort)
}

// charge records an engine's work. A tree search has told the call of it already.
func (s *scheduler) charge(e *engine, effort float64, elapsed time.Duration) {
	e.given += effort
	e.elapsed += elapsed
	if t, ok := e.Engine.(search.Tallier); ok {
		s.call.Stats.Nodes += t.Nodes() - e.nodes
		e.nodes = t.Nodes()
	}
	if e.saves != inState {
		s.call.Record(cover.EngineStats{Name: e.name, Effort: effort, Time: elapsed})
	}
}

func (e *engine) describe() string {
	if e.saves == inState {
		return e.tree().method()
	}
	return e.method
}

// find returns the engine of that name, or nil if there is none or it is closed.
func (s *scheduler) find(name string) *engine {
	j := slices.IndexFunc(s.engines, func(e *engine) bool { return e.name == name && !e.closed })
	if j < 0 {
		return nil
	}
	return s.engines[j]
}

func (s *scheduler) closeEngine(e *engine) {
	if e.closed {
		return
	}
	if e.Engine != nil {
		e.Close(&s.call.Stats)
	}
	if e.memory != nil {
		e.memory.Close()
	}
	e.Engine, e.closed = nil, true
}

// closeOthers leaves one engine to finish the call alone, or with nil closes them all.
func (s *scheduler) closeOthers(kept *engine) {
	for _, e := range s.engines {
		if e != kept {
			s.closeEngine(e)
		}
	}
}

func (s *scheduler) close() {
	s.closeOthers(nil)
	s.listing.restore(s.call)
}
