package portfolio

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sort"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/engine/branchbound"
	"github.com/dovetail/dovetail/internal/engine/frontier"
	"github.com/dovetail/dovetail/internal/engine/localsearch"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// Branch and bound leads until it has the prices at its root, which make the others far better.
// From then on, it and dynamic programming are judged by the bounds that they reach for equal effort.
const (
	behindPace = 0.1
	levelPace  = 0.3
)

func branchShare(s *scheduler, _ *engine) share {
	sh := share{pace: 1, limit: search.Huge}
	if s.find(nameFrontier) == nil {
		return sh
	}
	switch s.costs.branching.compare(&s.costs.widening) {
	case -1:
		sh.pace = behindPace
	case 0: // dynamic programming is then the likelier to close the gap
		sh.pace = levelPace
	}
	return sh
}

func wideningShare(s *scheduler, _ *engine) share {
	sh := share{pace: 1, limit: search.Huge}
	switch {
	case s.find(nameBranch) == nil:
	case s.costs.prices == nil:
		sh.pace = levelPace
	case s.costs.widening.compare(&s.costs.branching) < 0:
		sh.pace = behindPace
	}
	return sh
}

// listingShare is large until there is a solution, and again once the end of the list is in sight.
func listingShare(s *scheduler, _ *engine) share {
	sh := share{pace: 0.04, limit: search.Huge}
	left := s.costs.listingLeft
	switch {
	case s.costs.ranking.Empty():
		sh.pace = 0.5
	case left > 0 && left < 10*s.call.Spent():
		sh.pace = 1
	}
	return sh
}

// improvingShare is large while local search finds better solutions, and again once it is clear
// that no proof is near. In partitioning the others do better, unless their bound is of no use.
func improvingShare(s *scheduler, e *engine) share {
	c := s.costs
	leads := c.improvedAt > 0 && c.improvedTo == c.ranking.Cutoff()
	improves := leads && e.given < 3*c.improvedAt
	stuck, wide := c.farFromProof(s.led), c.wideGap()
	sh := share{pace: 0.1, limit: search.Huge}
	switch {
	case s.model.Exact == s.model.Primary && (c.ranking.Empty() || !stuck || !wide):
		sh.pace = 0.03
	case wide && (improves || leads && stuck):
		sh.pace = 4
	case c.ranking.Empty(), improves, stuck && wide:
		sh.pace = 1
	case stuck && leads:
		sh.pace = 0.5
	}
	return sh
}

// wideGap reports whether the bound is more than a tenth below the cutoff.
func (c *costs) wideGap() bool {
	cutoff := float64(c.ranking.Cutoff())
	return cutoff-float64(c.ranking.Bound()) > math.Abs(cutoff)/10
}

// farFromProof reports whether the bound has long been rising too slowly to close the gap.
func (c *costs) farFromProof(led float64) bool {
	const long, doublings = 2e8, 4
	if led < long {
		return false
	}
	rise := max(c.branching.lateRise(), c.widening.lateRise())
	return float64(c.ranking.Cutoff()-c.ranking.Bound()) > doublings*rise
}

// progress is the bounds that an engine has shown by itself, since the root's prices were known.
type progress struct {
	spent   float64
	history []milestone
}

// A milestone is a bound, and the effort after which it was reached.
type milestone struct {
	effort float64
	bound  int64
}

func (p *progress) record(effort float64, bound int64) {
	p.spent += effort
	if len(p.history) == 0 || bound > p.history[len(p.history)-1].bound {
		p.history = append(p.history, milestone{p.spent, bound})
	}
}

// after returns the bound after so much effort.
func (p *progress) after(effort float64) int64 {
	later := sort.Search(len(p.history), func(j int) bool { return p.history[j].effort > effort })
	return p.history[max(0, later-1)].bound
}

// lateRise returns what the second half of the effort has added to the bound.
func (p *progress) lateRise() float64 {
	if len(p.history) == 0 {
		return 0
	}
	return float64(p.after(p.spent) - p.after(p.spent/2))
}

// compare returns 1, 0 or -1 as p was ahead of a rival, level or behind, when each had had
// as much effort as both have now.
func (p *progress) compare(rival *progress) int {
	switch {
	case len(rival.history) == 0:
		return 1
	case len(p.history) == 0:
		return 0
	}
	effort := min(p.spent, rival.spent)
	return cmp.Compare(p.after(effort), rival.after(effort))
}

// improving is local search for cheaper solutions.
type improving struct {
	*localsearch.Optimizer
	costs *costs
	spent float64
}

func startImproving(s *scheduler, with resources) (search.Engine, error) {
	o, err := localsearch.NewOptimizer(s.lifetime, s.model, s.costs.ranking, with.threads, with.memory)
	if err != nil {
		return nil, errWithdrawn // the others may need less memory
	}
	return &improving{Optimizer: o, costs: s.costs}, nil
}

func (l *improving) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	before := l.Improvements()
	v, err := l.Optimizer.Run(ctx, effort)
	l.spent += effort
	if l.Improvements() > before {
		l.costs.improvedAt, l.costs.improvedTo = l.spent, l.costs.ranking.Cutoff()
	}
	return v, err
}

// branching is branch and bound on linear programs.
type branching struct {
	*branchbound.Search
	costs *costs
	nodes uint64 // of the searches that this one has replaced
}

func startBranchAndBound(s *scheduler, with resources) (search.Engine, error) {
	tree, err := branchbound.New(s.lifetime, s.model, s.costs.ranking, s.costs.taxes, with.threads, with.memory)
	return &branching{Search: tree, costs: s.costs}, err
}

func (b *branching) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	v, err := b.Search.Run(ctx, effort)
	if b.costs.prices != nil {
		b.costs.branching.record(effort, b.Bound())
	}
	if prices := b.Prices(); prices != nil {
		b.costs.prices = prices
	}
	v.Done = b.costs.ranking.Proven()
	if err != nil || v.Done {
		return v, err
	}
	finer, err := b.Refined(ctx)
	if finer != nil {
		var stats cover.Stats
		b.Close(&stats)
		b.Search, b.nodes = finer, stats.Nodes
	}
	return v, err
}

func (b *branching) Close(stats *cover.Stats) {
	b.Search.Close(stats)
	stats.Nodes += b.nodes
}

// widening is dynamic programming with ever wider tables. A narrow run finds good
// solutions, whose cutoff shrinks the tables of the next, until one is wide enough.
type widening struct {
	search.Engine
	resources
	costs  *costs
	bound  int64
	states uint64
}

func startWidening(s *scheduler, with resources) (search.Engine, error) {
	w := &widening{resources: with, costs: s.costs, bound: -optimum.Beyond}
	w.Engine = search.Paced(func(spend func(int) bool) (search.Verdict, error) { return w.widen(s.lifetime, spend) })
	return w, nil
}

func (w *widening) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	v, err := w.Engine.Run(ctx, effort)
	if w.costs.prices != nil {
		w.costs.widening.record(effort, w.bound)
	}
	v.Done = w.costs.ranking.Proven()
	return v, err
}

func (w *widening) widen(ctx context.Context, spend func(int) bool) (_ search.Verdict, err error) {
	const firstWidth, growth = 64, 4
	var plan *frontier.Plan
	ranking := w.costs.ranking
	for width := firstWidth; spend(20 * w.costs.model.Entries()); {
		guess, final := w.costs.guess(), w.costs.prices != nil
		cutoff, prices := ranking.Cutoff(), ranking.Prices(w.costs.model, guess)
		w.bound = max(w.bound, prices.Bound(0))
		m := prices.Within(cutoff)
		if plan == nil || m.Entries() < plan.Entries()/2 {
			plan, err = frontier.ChooseForCosts(ctx, m, spend)
			if plan == nil {
				break
			}
		}
		outdated := func() bool { return !final && w.costs.prices != nil }
		run := plan.Start(w.threads, w.memory, func(effort int) bool { return spend(effort) && !outdated() })
		bound, err := run.Cheapest(ranking, ranking.Prices(plan.Model, guess), width)
		run.Close()
		w.states += run.States
		switch {
		case outdated():
			width = max(firstWidth, width/growth/growth)
			continue
		case err != nil: // it is too wide, or is being closed
			return search.Verdict{GaveUp: true}, nil //nolint:nilerr // the others go on
		}
		w.bound = max(w.bound, bound)
		ranking.Raise(bound)
		if ranking.Proven() {
			break
		}
		if ranking.Cutoff() == cutoff || width == firstWidth {
			width = min(growth*width, math.MaxInt32/growth)
		}
	}
	return search.Verdict{}, err
}

func (w *widening) Close(stats *cover.Stats) {
	w.Engine.Close(stats)
	stats.Nodes += w.states
}

// A costListing has the engines that know nothing of costs look for a first solution, and then
// list all those of the options that are cheap enough. It is for problems where solutions
// are hard to find. Each try starts afresh, with twice the effort and the latest cutoff.
type costListing struct {
	*scheduler
	nodes uint64
}

func startCostListing(s *scheduler, _ resources) (search.Engine, error) {
	return &costListing{scheduler: s}, nil
}

func (l *costListing) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	ranking := l.costs.ranking
	m := ranking.Prices(l.model, l.costs.guess()).Within(ranking.Cutoff())
	offer := func(s cover.Solution) bool {
		for j, o := range s {
			s[j] = int(m.ID[o])
		}
		ranking.Offer(s)
		return true
	}
	r := search.Request{Goal: search.List, Emit: offer, Limit: effort, Watch: l.call.Watch, Interval: l.call.Interval}
	if ranking.Empty() {
		r.Goal = search.First
	}
	p, err := m.Problem()
	if err != nil {
		return search.Verdict{}, err
	}
	answer, err := search.Driver(l.solve).Run(cover.WithStats(ctx, nil), p, r)
	l.nodes, l.costs.listingLeft = l.nodes+answer.Stats.Nodes, 0
	if answer.Leader.Tree {
		l.costs.listingLeft = answer.Leader.Runner.Left()
	}
	switch {
	case answer.Found:
		offer(answer.Solution)
	case err == nil:
		ranking.Raise(optimum.Beyond)
	case errors.Is(err, cover.ErrTooLarge) || errors.Is(err, ErrNoEngine):
		return search.Verdict{GaveUp: true}, nil
	case !errors.Is(err, search.ErrLimit):
		return search.Verdict{}, err
	}
	return search.Verdict{Done: ranking.Proven(), Needs: 2 * effort}, nil
}

func (l *costListing) Close(stats *cover.Stats) { stats.Nodes += l.nodes }
