package portfolio

import (
	"context"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/symmetry"
)

// symmetrySetup is the least effort for each entry that can find any symmetry.
const symmetrySetup = 40

// smallEnoughForSymmetry reports whether a step of the search for symmetries is short enough to
// notice the context's end in time.
func smallEnoughForSymmetry(s *scheduler) bool { return s.model.Entries() <= 4<<20 }

// mayRestart reports whether the call can be restated by other first branches. A list needs every
// solution itself, and only a single subproblem has the model's symmetries.
func (s *scheduler) mayRestart() bool {
	return s.call.Goal != search.List && (len(s.whole.Pending) == 1 || s.maySplitAfresh())
}

// maySplit reports whether symmetry can serve the call.
func maySplit(s *scheduler) bool {
	if !s.mayRestart() {
		return false
	}
	if !smallEnoughForSymmetry(s) {
		s.trees.notes += "; too large to look for symmetries"
		return false
	}
	return true
}

// maySplitAfresh reports whether a count was stopped soon after its start, before any split.
func (s *scheduler) maySplitAfresh() bool {
	left := 0.0
	for _, p := range s.whole.Pending {
		if p.Weight.BitLen() > 1 {
			return false
		}
		left += p.Share
	}
	return s.call.Young && s.call.Goal == search.Count && left > 0.75
}

// undivided returns the state with one subproblem from which a search may start afresh, if maySplit.
func (s *scheduler) undivided() search.State {
	if len(s.whole.Pending) != 1 {
		return search.Start(search.Whole())
	}
	return s.whole
}

// symmetries returns those of the model, which are found only once, or nil if spend stops that.
func (s *scheduler) symmetries(spend func(effort int) bool) (*symmetry.Symmetries, error) {
	if s.trees.symmetries != nil {
		return s.trees.symmetries, nil
	}
	g, err := symmetry.Find(s.lifetime, s.model, spend)
	if g != nil {
		s.trees.symmetries = g
	}
	return g, err
}

func (s *scheduler) symmetriesWithin(limit float64) (g *symmetry.Symmetries, spent float64, err error) {
	g, err = s.symmetries(func(effort int) bool {
		spent += float64(effort)
		return spent < limit
	})
	return g, spent, err
}

// longFinding is the effort after which symmetries that are still to be found are likely to be the
// many small ones that swap twin items, which save little.
const longFinding = 2e8

// symmetryShare is large and early, since a split divides all the time to come. Once the leader is
// past halfway, a fresh start would not pay.
func symmetryShare(s *scheduler, e *engine) share {
	if s.trees.leader == nil || s.scalingLeads() {
		return share{}
	}
	if leader := s.trees.leader.tree(); leader.Left() < leader.Cost.Effort {
		return share{}
	}
	sh := share{pace: 2, limit: min(0.3*s.leaderTotal(), maxTrials)}
	if s.trees.symmetries == nil && e.given > longFinding {
		sh = share{pace: 0.5, limit: sh.limit / 16}
	}
	if e.earned == 0 {
		sh.pace += maxStep / s.slice // a head start
	}
	return sh
}

// A splitter tries to restate the search as a smaller one, with weights. Each attempt starts afresh.
type splitter struct{ *scheduler }

func startSymmetry(s *scheduler, _ resources) (search.Engine, error) {
	return &splitter{scheduler: s}, nil
}

// Run makes an attempt. Another must have four times the effort, so that all the earlier ones
// together cost less than the last.
func (p *splitter) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	split, err := p.attempt(ctx, effort)
	return search.Verdict{Spent: max(1, split.Spent), Needs: 4 * effort, GaveUp: !split.Retry}, err
}

func (*splitter) Close(*cover.Stats) {}

func (p *splitter) attempt(ctx context.Context, effort float64) (symmetry.Result, error) {
	favourite := p.trees.favourite.tree()
	sample := func(subproblems []search.Subproblem) (search.Estimate, error) {
		return favourite.Sample(ctx, subproblems, min(effort/24, p.leaderTotal()/500, maxForecast))
	}
	g, spent, err := p.symmetriesWithin(effort)
	if g == nil {
		return symmetry.Result{Retry: true, Spent: spent}, err
	}
	split, err := g.Split(ctx, p.undivided(), sample, effort-spent)
	split.Spent += spent
	// A later split throws away the work on an earlier one, so it must be clearly better.
	if err != nil || split.State == nil || p.trees.split != "" && split.Worth < p.trees.worth+0.5 {
		return split, err
	}
	p.trees.worth, p.trees.start, p.trees.split = split.Worth, *split.State, split.Method
	return split, p.restart(ctx)
}

// restart starts the favourite afresh on the latest split. The subproblems of a split share few
// states, so where a memo pays it only gets trials, as a further engine.
func (s *scheduler) restart(ctx context.Context) error {
	e := s.trees.favourite
	fresh := s.newTree(e.tree().Pool)
	if e.tree().Gain() > memoPays {
		// The two share their threads and memo, and are closed together.
		s.engines = append(s.engines, &engine{row: e.row, resources: e.resources, Engine: fresh, needs: minTrial})
		return nil
	}
	e.Engine = fresh
	_, err := fresh.forecast(ctx, 0)
	return err
}
