package portfolio

import (
	"cmp"
	"context"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/engine/learning"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

const byLearning = "clause learning"

// learnSetup is the effort for each entry to turn a model into clauses.
const learnSetup = 80

// Learning returns the driver that gives the problem to clause learning, as it is.
func Learning(memory int64) search.Driver {
	return func(ctx context.Context, m *model.Model, c *search.Call) error {
		formula, err := learning.FromModel(ctx, m)
		if err != nil {
			return err
		}
		return Enumerate(ctx, c, formula, learning.Settings{Memory: memory}, func(options []int32) cover.Solution {
			return search.Solution(m, options)
		})
	}
}

// Enumerate carries out a call with clause learning alone. It cannot resume a count.
func Enumerate(ctx context.Context, c *search.Call, f *learning.Formula, with learning.Settings, solution func(options []int32) cover.Solution) error {
	with.Memory = cmp.Or(max(0, with.Memory), DefaultMemory)
	s, found := f.NewSolver(with), uint64(0)
	c.Stats.Method = byLearning
	c.Begin()
	began := time.Now()
	tally := func() {
		c.Stats.Nodes, c.Stats.Conflicts = s.Decisions, s.Conflicts
		c.State.Count = new(big.Int).SetUint64(found)
	}
	defer func() {
		c.Record(cover.EngineStats{Name: nameLearning, Effort: s.Effort(), Time: time.Since(began), Answered: ctx.Err() == nil})
		tally()
	}()
	for looked := 0.0; ctx.Err() == nil; {
		if s.Effort() >= looked+search.PollEffort && c.Watch != nil { // solutions may come far faster than polls
			looked = s.Effort()
			tally()
			if err := c.Spend(ctx, 0); err != nil {
				return err
			}
		}
		switch s.Search(search.PollEffort) {
		case learning.Found:
			found++
			if c.Emit != nil && !c.Emit(solution(s.Chosen())) {
				return nil
			}
		case learning.Done:
			c.State.Pending = nil
			return nil
		}
	}
	return ctx.Err()
}

// A learner is clause learning as a [search.Engine]. After one solution it goes on
// to the next.
type learner struct {
	*learning.Solver
	entries int  // of the model
	quiet   bool // it says nothing until it has counted them all

	// Its share depends on these, and is worked out while it runs on another thread.
	found     atomic.Int64
	plentiful atomic.Bool // there seem to be far too many solutions to go through
}

func startLearning(s *scheduler, with resources) (search.Engine, error) {
	return s.newLearner(learning.Settings{Memory: with.reserve()})
}

func startLearningInOrder(s *scheduler, with resources) (search.Engine, error) {
	return s.newLearner(learning.Settings{Memory: with.reserve(), InOrder: true})
}

func (s *scheduler) newLearner(with learning.Settings) (_ search.Engine, err error) {
	if s.clauses == nil {
		s.clauses, err = learning.FromModel(s.lifetime, s.model)
		if err != nil {
			s.clauses = nil
			return nil, err
		}
	}
	return &learner{Solver: s.clauses.NewSolver(with), entries: s.model.Entries(), quiet: isCount(s)}, nil
}

// Run returns early if what it has seen changes its share.
func (l *learner) Run(ctx context.Context, effort float64) (v search.Verdict, err error) {
	began, plentiful := l.Effort(), l.plentiful.Load()
	for l.Effort() < began+effort && !v.Found && v.Count == nil && err == nil && l.plentiful.Load() == plentiful {
		switch l.Search(search.PollEffort) {
		case learning.Found:
			l.noteSolution()
			if !l.quiet {
				v = search.Verdict{Found: true, Solution: l.Chosen(), Spent: float64(l.entries)} // it will be checked
			}
		case learning.Done:
			v.Count = big.NewInt(l.found.Load())
		}
		err = ctx.Err()
	}
	if v.Found || v.Count != nil {
		err = nil
	}
	v.Spent += l.Effort() - began
	return v, err
}

// noteSolution counts one, and looks at the guesses that have yet to be reversed. Where the first
// solutions come easily, each of those may well double their number.
func (l *learner) noteSolution() {
	const enough, manyGuesses = 16, 40
	if n := l.found.Add(1); n >= enough && n&(n-1) == 0 {
		l.plentiful.Store(l.OpenGuesses() > manyGuesses)
	}
}

func (l *learner) Nodes() uint64 { return l.Decisions }

func (l *learner) Close(stats *cover.Stats) { stats.Conflicts += l.Conflicts }

// learningShare has no limit to speak of on a formula, where a tree search's forecast means little.
func learningShare(s *scheduler, e *engine) share {
	switch {
	case countsModels(s): // the engines that multiply counts go first
		return share{pace: 30, limit: search.Huge}
	case s.kind != formula && s.call.Goal != search.First:
		return enumerationShare(s, e)
	}
	sh := shares{graph: {300, 3}, sparse: {2000, 30}, medium: {0, 2}, dense: {0, 0.5}, huge: {0, 0.5}, formula: {3000, 30}}.of(s, e)
	if s.kind == formula {
		sh.limit = search.Huge
	}
	return sh
}

// enumerationShare is that of clause learning in a count or a list.
//
// If solutions are few, such a search is nearly all refutation, and learning can win by as much as it does
// when there are none. It has no forecast, so it is set against all the other engines together, until it has
// had a part of the best forecast among them. Any sign that solutions are many cuts that down.
func enumerationShare(s *scheduler, e *engine) share {
	const (
		few     = 1000 // solutions
		longest = 2e9  // after so much effort it gets no more than the others, whose work a checkpoint keeps
	)
	found, plentiful := 0.0, false
	if l, started := e.Engine.(*learner); started {
		found, plentiful = float64(l.found.Load()), l.plentiful.Load()
	}
	byTrees, _ := s.foundByTrees().Float64()
	outpaced := byTrees > few && byTrees*e.given >= found*s.led
	switch {
	case !s.hasTrees():
		return share{pace: 1, limit: search.Huge}
	case s.local && (plentiful || outpaced):
		return share{rivalry: 1.0 / 64, limit: s.bestTotal() / 64}
	case s.local && e.given > longest:
		return share{pace: 1, rivalry: 1, limit: s.bestTotal() / 8}
	case s.local && s.board: // which mostly has many solutions, so dynamic programming goes first
		return share{pace: 1, rivalry: 0.5, limit: s.bestTotal() / 8}
	case s.local:
		return share{opening: 3000, pace: 1, rivalry: 3, limit: s.bestTotal() / 8}
	case byTrees > found || plentiful:
		return share{}
	}
	return share{pace: 1, limit: s.horizon() / 64}
}
