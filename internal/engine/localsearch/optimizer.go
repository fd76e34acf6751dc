package localsearch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// An Optimizer is a [search.Engine] that offers ever cheaper solutions to a ranking. No one style
// of search suits every problem, so several take turns, and the last to have done well gets the longest.
type Optimizer struct {
	model   *model.Model
	ranking *optimum.Ranking
	packs   bool // some option has a negative cost
	keeps   bool // there is memory for the lanes to keep their searches
	threads []search.Engine

	prices          atomic.Pointer[[]float64] // nil until there is a solution to aim them at
	steps, improved atomic.Int64
}

// A style is the way in which a search goes about it.
type style struct {
	depth      int     // of the core that it keeps to, or 0 for every option that could be of use
	start      start   // the options that it begins with
	vacancies  bool    // see [withVacancies]
	raiseAll   bool    // every broken item gets heavier at each step, and not just the step's own
	tabuSpread int32   // an option that is taken out stays out for up to so many further steps
	reserve    float64 // the room that is made in the budget before a move, in options
}

type start uint8

const (
	fromBest start = iota
	fromGreedy
	fromNothing
)

// lanes returns the styles of each lane. One with a single style keeps its search, since some
// problems yield only to weights that have been learnt for long. The other starts one for each turn.
func lanes() []lane {
	return []lane{
		{styles: []style{
			{depth: 6, tabuSpread: 3},
			{depth: 12, raiseAll: true, tabuSpread: 3, reserve: 1},
			{depth: 4, start: fromNothing, tabuSpread: 3, reserve: 1},
			{depth: 30, vacancies: true, tabuSpread: 3, reserve: 1},
			{depth: 9, start: fromNothing, tabuSpread: 20},
		}},
		{styles: []style{{start: fromNothing, vacancies: true, raiseAll: true, tabuSpread: 3, reserve: 1}}},
		{styles: []style{{start: fromGreedy, tabuSpread: 3}}},
	}
}

// A lane is a series of turns.
type lane struct {
	styles []style
	search *Search // or nil
	turns  int
}

// NewOptimizer returns one that has not begun. It has as many of the threads as there is memory for.
func NewOptimizer(ctx context.Context, m *model.Model, ranking *optimum.Ranking, threads int, budget *memory.Budget) (*Optimizer, error) {
	const maxThreads = 8
	o := &Optimizer{model: m, ranking: ranking}
	costs, _ := ranking.Costs(m)
	o.packs = slices.ContainsFunc(costs, func(cost int64) bool { return cost < 0 })
	bytes := 16*int64(m.Entries()) + 100*int64(m.Options()) + 100*int64(m.Items)
	o.keeps = 3*bytes < budget.Left()/4
	if o.keeps {
		bytes *= 3
	}
	for thread := range min(max(1, threads), maxThreads) {
		if thread > 0 && bytes > budget.Left()/8 || !budget.Take(bytes) {
			break
		}
		o.threads = append(o.threads, search.Paced(func(spend func(int) bool) (search.Verdict, error) {
			return search.Verdict{}, o.work(ctx, thread, spend)
		}))
	}
	if o.threads == nil {
		return nil, cover.ErrTooLarge
	}
	return o, nil
}

// Run implements [search.Engine]. Its verdict is the ranking's.
func (o *Optimizer) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	var running sync.WaitGroup
	errs := make([]error, len(o.threads))
	run := func(k int) { _, errs[k] = o.threads[k].Run(ctx, effort/float64(len(o.threads))) }
	for k := 1; k < len(o.threads); k++ {
		running.Go(func() { run(k) })
	}
	run(0)
	running.Wait()
	if ctx.Err() != nil {
		return search.Verdict{}, ctx.Err()
	}
	return search.Verdict{Done: o.ranking.Proven()}, errors.Join(errs...)
}

// Close implements [search.Engine].
func (o *Optimizer) Close(stats *cover.Stats) {
	for _, thread := range o.threads {
		thread.Close(stats)
	}
	stats.Nodes += uint64(o.steps.Load())
}

// Improvements returns how often it has lowered the cutoff.
func (o *Optimizer) Improvements() int64 { return o.improved.Load() }

// work gives one thread's lanes their turns, until spend says stop or the ranking is final.
func (o *Optimizer) work(ctx context.Context, thread int, spend func(int) bool) (err error) {
	const growth, favour = 1.1, 4
	all := lanes()
	length, favourite := 2e6+30*float64(o.model.Entries()), -1
	for turn := thread; spend(0) && !o.ranking.Proven(); turn++ {
		k := (turn + len(all) - 1) % len(all) // the last lane is the quickest to a first solution
		l := &all[k]
		if l.search == nil {
			st := l.styles[(l.turns+thread)%len(l.styles)]
			if !o.keeps && l.turns > 0 {
				st.start = fromBest
			}
			l.search, err = o.begin(ctx, st, uint64(thread)<<32+uint64(turn), spend)
		}
		if err != nil {
			return err
		}
		effort := length
		if k == favourite {
			effort *= favour
		}
		if o.take(l.search, effort, spend) {
			favourite = k
		}
		if len(l.styles) > 1 || !o.keeps {
			l.search = nil
		}
		l.turns, length = l.turns+1, length*growth
		if thread == 0 && o.prices.Load() == nil && !o.ranking.Empty() {
			o.price(spend)
		}
	}
	return nil
}

// begin sets up a search.
func (o *Optimizer) begin(ctx context.Context, st style, seed uint64, spend func(int) bool) (s *Search, err error) {
	source := o.narrow(st.depth, spend)
	m, prices := source, []float64(nil)
	if st.vacancies && o.packs {
		m, prices, err = withVacancies(ctx, source, o.ranking.Taxes(source))
		spend(80 * source.Entries())
	}
	if err == nil {
		s, err = New(ctx, m, seed)
	}
	if err != nil {
		return nil, err
	}
	s.style = st
	s.setBudget(o.ranking, source, prices)
	switch st.start {
	case fromBest:
		s.resume()
	case fromGreedy:
		s.beGreedy()
	case fromNothing:
	}
	spend(10*o.model.Entries() + 20*m.Entries())
	return s, nil
}

// take gives a search a turn, and reports whether it has lowered the cutoff. Each time that it
// does, the turn begins anew, unless the prices are still waiting for a solution to aim at.
func (o *Optimizer) take(s *Search, length float64, spend func(int) bool) (improved bool) {
	before := s.steps
	for left := length; left > 0 && !o.ranking.Proven(); {
		cutoff, least := o.ranking.Cutoff(), s.budget.least
		effort := s.seek(search.PollEffort + 20*len(s.options))
		left -= float64(effort)
		if s.budget.least < least && s.budget.least <= cutoff {
			improved = true
			o.improved.Add(1)
			if o.prices.Load() != nil {
				left = length
			}
		}
		if !spend(effort) {
			break
		}
	}
	o.steps.Add(s.steps - before)
	return improved
}

// price finds good prices for the items, and passes on their bound.
func (o *Optimizer) price(spend func(int) bool) {
	prices := o.ranking.Ascend(o.model, o.ranking.Taxes(o.model), spend)
	o.ranking.Raise(o.ranking.Prices(o.model, prices).Bound(0))
	o.prices.Store(&prices)
}

// narrow returns the model with only the options that a search is to use.
func (o *Optimizer) narrow(depth int, spend func(int) bool) *model.Model {
	known := o.prices.Load()
	if known == nil {
		return o.model
	}
	m := o.ranking.Prices(o.model, *known).Within(o.ranking.Cutoff())
	if depth == 0 {
		return m
	}
	spend(optimum.CoreEffort(m))
	core := slices.Concat(o.ranking.Core(m, *known, depth), o.ranking.Incumbent(m))
	kept := make([]bool, m.Options())
	for _, option := range core {
		kept[option] = true
	}
	narrowed := m.Filter(func(option int32) bool { return kept[option] })
	narrowed.Forced = m.Forced
	return narrowed
}
