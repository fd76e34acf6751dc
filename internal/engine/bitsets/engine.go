package bitsets

import (
	"fmt"
	"math"
	"slices"

	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/engine/bitsets/memo"
	"github.com/dovetail/dovetail/internal/search"
)

// A Strategy is one way to search a layout.
type Strategy struct {
	Rule Rule
	// Fit uses fit tables in place of live sets. It needs the rule First, and a layout that [Layout.CanFit].
	Fit bool
	// Memory pays for the memo; nil is no memo.
	Memory *memory.Budget
	// Omit turns techniques off, to test and measure each apart.
	Omit Technique
}

// A Technique is a set of ways to speed up the search below a node.
type Technique uint8

// The techniques.
const (
	Pruning Technique = 1 << iota
	Renumbering
	Flooding
	Forcing
	Rationing
	Guiding
)

// An Engine makes searchers that follow one strategy and share one memo.
type Engine struct {
	Strategy
	layout *Layout
	memo   *memo.Table
	batch  int
}

// CanFit reports whether the layout has fit tables, which it builds.
func (l *Layout) CanFit() bool { return l.fitTables() != nil }

// CanRecall reports whether a state is small enough for a memo.
func (l *Layout) CanRecall() bool { return l.state.words <= maxStateWords }

// NewEngine returns an engine that searches l.
func (l *Layout) NewEngine(s Strategy) *Engine {
	e := &Engine{Strategy: s, layout: l, batch: maxBatch}
	if s.Memory != nil && l.CanRecall() {
		e.memo = memo.New(l.state.words, s.Memory)
	}
	if s.Rule == Weighted {
		e.batch = 1
	}
	return e
}

// Plan returns the engine in the form that a [search.Pool] runs.
func (e *Engine) Plan() *search.Plan {
	return &search.Plan{Model: e.layout.Model, Name: "bitset", Method: e.String(), NewSearcher: func() (search.Searcher, error) {
		return e.newSearcher(), nil
	}}
}

func (e *Engine) String() string {
	if e.Fit {
		return "fit tables"
	}
	return fmt.Sprintf("%s (%s)", e.Rule, e.layout.kernel)
}

func (e *Engine) newSearcher() *searcher {
	l := e.layout
	s := &searcher{Layout: l, engine: e, frames: []*frame{l.root.private()}, memo: e.memo, nextPoll: search.PollEffort}
	s.frames[0].batch = min(l.root.batch, e.batch)
	s.room = make([]int32, len(l.bounds.room))
	s.deepen()
	s.reviewFlood()
	if e.memo != nil {
		s.relevance = l.relevance()
	}
	if e.Omit&Rationing == 0 {
		s.rations = l.quotas().newRations()
	}
	if e.Fit {
		s.fit = l.fitTables()
	}
	if e.Rule == Fewest && e.Omit&Guiding == 0 {
		s.residues.of = make([]residue, l.Exact)
	}
	if e.Rule == Weighted {
		s.weights = slices.Repeat([]float32{1}, int(l.Exact))
	}
	return s
}

func (s *searcher) deepen() {
	l := &level{state: slices.Clone(s.state.start)}
	if s.memo == nil {
		l.gate.shut = math.MaxInt64
	}
	s.levels = append(s.levels, l)
}
