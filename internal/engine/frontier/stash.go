package frontier

import (
	"bytes"
	"context"
	"io"
	"math"
	"math/big"
	"os"
	"sync"
	"time"

	"github.com/dovetail/dovetail/internal/engine/frontier/buckets"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A keeper saves a count in the solver's stash, if it has one, so that a count ends even if
// every process that works on it is killed early. It saves the cases into which the count has
// been cut, the plans for the case in progress, and that case's tables.
//
// Two things cannot be saved half done: the choice of a plan, and one step. If the runs are
// too short for the first, a later one settles for the best plan so far. If they are too
// short for the second, or to save its tables, a later one cuts the case into smaller ones.
type keeper struct {
	solver *Solver // nil if it has no stash
	whole  bool    // its state stands for all the model's solutions
	model  func() []byte

	found summary  // in the stash, until the first case has begun
	file  *os.File // at the tables that follow it, until they are read or known to be of no use
	bare  bool     // that file is of version 1 and has no summary, so only the first run's plan can claim it

	current  caseInProgress
	stopped  bool // the last save has been made
	planning bool // the solver's chooser is at work on it

	began, rested time.Time // no save starts before the latter
	unsaved       float64   // the effort that a kill would lose
	ratio         float64   // of that to the cost of a save, before one is due
}

type caseInProgress struct {
	model   func() []byte // its fingerprint
	effort  float64       // in all runs
	inStep  float64       // the effort on the step in progress
	stored  storage
	stuckAt float64 // see stuckPart

	plan   *Plan
	rival  *buckets.Plan
	run    savable
	tables func() []byte              // the fingerprint of the run's plan
	cut    func() []search.Subproblem // see [keeper.count]
}

// A storage is what the stash has of the case in progress.
type storage uint8

const (
	noPlans  storage = iota // at most a draft
	takenUp                 // what an earlier process saved
	advanced                // what this one has saved
)

const (
	wordCost = 15 // the effort to write or read a word of a table

	// A process may be killed soon, so its first save comes after a few times its own cost,
	// or sooner if it has taken over from another. The ratio then doubles, until saving
	// takes a twentieth of the time.
	firstRatio, resumedRatio, lastRatio = 4, 2, 20
	// A plan that was not final is used if it costs at most so many times the effort that has been lost.
	draftRatio = 4
	// If a process that has taken a case up cannot save within these parts of the effort so far,
	// and of that to go, it leaves the next one to cut the case. Its own next save undoes that.
	stuckPart, stuckPartOfRest = 8, 50
)

// open takes up the stash, if it is of the solver's model, and listens to the solver's effort.
func (k *keeper) open(s *Solver) {
	*k = keeper{}
	if s.Stash == nil {
		return
	}
	*k = keeper{solver: s, whole: s.State.IsWhole(), began: time.Now(), ratio: firstRatio}
	k.model = sync.OnceValue(func() []byte { return fingerprintOf(s.Model) })
	spend := s.Spend
	s.Spend = func(effort int) bool {
		k.spent(float64(effort))
		return spend(effort)
	}
	file, err := os.Open(s.Stash.Path)
	if err != nil {
		return
	}
	found, ok := readSummary(file)
	k.file = file
	if !ok {
		_, _ = file.Seek(0, io.SeekStart) // if that fails, so will the checksum
		k.bare = true
		return
	}
	k.found = found
	same := bytes.Equal(found.Model, k.model())
	s.byBuckets = s.byBuckets || same && found.ByBuckets
	if same && k.whole && found.Count != nil {
		*s.State = search.State{Count: found.Count, Pending: restoreCases(search.Whole(), found.Cases)}
	}
}

func (k *keeper) close() {
	if k.file != nil {
		_ = k.file.Close() // it was only read
		k.file, k.bare = nil, false
	}
}

// beginCase is told what the next case leaves of the model. It returns what the stash has
// for that case, if anything: its plans, or the parts into which it is to be cut.
func (k *keeper) beginCase(ctx context.Context, p search.Subproblem, m *model.Model) (plan *Plan, rival *buckets.Plan, parts []search.Subproblem) {
	if k.solver == nil {
		return nil, nil, nil
	}
	found, spend := k.found, k.solver.Spend
	k.found, k.planning = summary{}, false
	k.current = caseInProgress{model: sync.OnceValue(func() []byte { return fingerprintOf(m) })}
	if k.bare {
		return nil, nil, nil
	}
	if found.Case == nil || !bytes.Equal(found.Case, k.current.model()) {
		k.close()
		k.saveIfDue()
		return nil, nil, nil
	}
	if found.Stuck != nil {
		k.close()
		k.unsaved = k.ratio * k.cost() // so that the cut is saved at once
		return nil, nil, restoreCases(p, found.Stuck)
	}
	cost := math.Inf(1)
	if found.Buckets != nil {
		rival = buckets.InOrder(ctx, m, found.Buckets, spend)
	}
	if rival != nil {
		cost = rival.Cost
	}
	if found.Plan != nil {
		plan = found.Plan.restore(ctx, m, spend)
	}
	if plan != nil {
		cost = min(cost, plan.cost(0, plan.scale))
	}
	k.current.effort, k.unsaved, k.ratio = found.Effort, 0, resumedRatio
	if ctx.Err() == nil && (found.Draft || plan == nil && rival == nil) {
		k.close()
	}
	if found.Draft && cost > draftRatio*found.Effort {
		return nil, nil, nil
	}
	return plan, rival, nil
}

func (p savedPlan) restore(ctx context.Context, m *model.Model, spend func(effort int) bool) *Plan {
	s, err := newSubject(ctx, m, -1, forCount)
	if err != nil {
		return nil
	}
	plan := s.plan(layout{items: p.Items, joins: p.Joins, slight: p.Slight}, math.Inf(1), spend)
	if plan != nil {
		plan.scale = p.Scale
	}
	return plan
}

// count finishes a run of plan, or of rival if plan is nil, from the stash's tables if they
// are that run's. cut returns the parts of the case's own model, or nil.
func (k *keeper) count(ctx context.Context, r savable, plan *Plan, rival *buckets.Plan, cut func() []search.Subproblem) (*big.Int, error) {
	if k.solver == nil {
		return r.Count()
	}
	c := &k.current
	k.planning, c.plan, c.rival, c.cut = false, plan, rival, cut
	c.tables = sync.OnceValue(func() []byte { return fingerprint(r.Describe) })
	if k.file != nil {
		effort := c.effort
		loaded := readTables(k.file, k.bare, r, c.tables(), k.solver.Spend)
		if !k.solver.Spend(0) {
			return nil, ErrStopped
		}
		if loaded || !k.bare {
			c.effort, c.stored, k.unsaved = effort, takenUp, 0
			c.stuckAt = max(effort/stuckPart, k.solver.Left()/stuckPartOfRest, 2*firstRatio*k.solver.Stash.Cost)
		}
	}
	k.close()
	c.run, c.inStep = r, 0
	n, err := r.Count()
	if err != nil && ctx.Err() != nil {
		k.saveAtStop()
	}
	c.run = nil
	return n, err
}

// spent records effort. It is called in the middle of a step, when no table can be saved.
func (k *keeper) spent(effort float64) {
	c := &k.current
	k.unsaved, c.effort, c.inStep = k.unsaved+effort, c.effort+effort, c.inStep+effort
	long := c.run != nil && c.inStep >= firstRatio*k.solver.Stash.Cost
	switch {
	case k.planning:
		k.saveIfDue()
	case long && c.stored == noPlans && k.unsaved >= k.ratio*k.solver.Stash.Cost:
		k.write(k.summarizeCase(), nil) // so that the next process knows that it is not the first
		c.stored = advanced
	case c.run != nil && c.stored == takenUp && k.unsaved >= c.stuckAt:
		s := k.summarize()
		s.Case, s.Stuck, c.stored = c.model(), saveCases(c.cut()), advanced
		if s.Stuck != nil {
			k.write(s, nil)
		}
	}
}

// afterStep is called when the run can be saved.
func (k *keeper) afterStep() {
	if k.solver == nil {
		return
	}
	k.current.inStep = 0
	k.saveIfDue()
}

// cost returns that of a save.
func (k *keeper) cost() float64 {
	if k.current.run == nil {
		return k.solver.Stash.Cost
	}
	return k.solver.Stash.Cost + wordCost*float64(k.current.run.Words())
}

func (k *keeper) saveIfDue() {
	if !k.bare && k.unsaved >= k.ratio*k.cost() && !time.Now().Before(k.rested) {
		k.save()
	}
}

// saveAtStop saves the steps that have ended, unless there is little to lose.
func (k *keeper) saveAtStop() {
	if k.solver == nil || k.stopped {
		return
	}
	c, finished := k.current, k.unsaved
	if c.run != nil {
		finished -= c.inStep
	}
	unread := k.file != nil
	if !unread && finished >= max(firstRatio*k.solver.Stash.Cost, resumedRatio*k.cost()) {
		k.save()
	}
	k.stopped = true
}

func (k *keeper) save() {
	began := time.Now()
	k.write(k.summarizeCase(), k.current.run)
	k.unsaved, k.ratio = 0, min(2*k.ratio, lastRatio)
	interval := k.solver.Stash.Interval
	if interval > 0 {
		// The clock allows for a slow disk. A kill loses a small part of the process's time.
		took, age := time.Since(began), time.Since(k.began)
		k.rested = time.Now().Add(max(min(interval, age/4), took*time.Duration(k.ratio)/2))
	}
	if k.current.run != nil {
		k.current.stored = advanced
	}
}

// summarizeCase returns the summary of the solver, with the plans of the case in progress.
func (k *keeper) summarizeCase() summary {
	c, s := k.current, k.summarize()
	chooser := &k.solver.chooser
	if k.planning {
		if len(chooser.plans) > 0 {
			c.plan = chooser.plans[0]
		}
		c.rival, s.Draft = chooser.rival, true
	}
	if c.plan != nil {
		s.Plan = &savedPlan{c.plan.followed.items, c.plan.followed.joins, c.plan.followed.slight, c.plan.scale}
	}
	sweeping, ok := c.run.(*Run)
	if ok {
		s.Plan.Scale = sweeping.scale
	}
	if c.rival != nil {
		s.Buckets = c.rival.Order
	}
	if c.model != nil {
		s.Case, s.Effort = c.model(), c.effort
	}
	return s
}

// summarize returns the summary of the solver, with no case begun.
func (k *keeper) summarize() summary {
	s := summary{Model: k.model(), ByBuckets: k.solver.byBuckets}
	if k.whole {
		s.Count, s.Cases = k.solver.State.Count, saveCases(k.solver.State.Pending)
	}
	return s
}

func (k *keeper) write(s summary, r savable) {
	k.close() // on some systems an open file cannot be replaced
	k.solver.Stash.Write(func(w io.Writer) error {
		err := s.write(w)
		if err != nil || r == nil {
			return err
		}
		return writeTables(w, r, k.current.tables())
	})
}
