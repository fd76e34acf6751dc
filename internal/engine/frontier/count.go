package frontier

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/dovetail/dovetail/internal/engine/frontier/buckets"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// Count finishes the state, with the frontier's tables or by bucket elimination.
func (s *Solver) Count(ctx context.Context) error {
	spend := s.Spend
	defer func() { s.Spend = spend }()
	s.keeper.open(s)
	defer s.keeper.close()
	err := s.each(ctx, func(p search.Subproblem, m *model.Model) (outcome, error) {
		plan, rival, parts := s.keeper.beginCase(ctx, p, m)
		if parts != nil {
			return outcome{parts: parts}, nil
		}
		if plan == nil && rival == nil {
			var err error
			plan, rival, err = s.choosePlans(ctx, m)
			if err != nil {
				return outcome{}, err
			}
		}
		if plan == nil {
			return s.eliminate(ctx, p, rival)
		}
		s.chooser.rival = rival
		return s.countByCheaper(ctx, p, plan, rival)
	})
	if err != nil && ctx.Err() != nil {
		s.keeper.saveAtStop()
	}
	return err
}

// choosePlans returns a plan of either kind or of both.
func (s *Solver) choosePlans(ctx context.Context, m *model.Model) (*Plan, *buckets.Plan, error) {
	s.chooser, s.keeper.planning = chooser{}, true
	if s.byBuckets {
		s.chooser.rival = buckets.Choose(ctx, m, s.Spend)
	}
	if s.chooser.rival != nil {
		s.chooser.rival = s.chooser.rival.Refine(math.Inf(1), s.Spend)
		if !s.Spend(0) {
			return nil, nil, ErrStopped
		}
		return nil, s.chooser.rival, nil
	}
	plan, err := s.chooser.choose(ctx, m, forCount, s.Spend)
	if plan == nil {
		return nil, nil, cmp.Or(err, ErrStopped)
	}
	return plan, s.chooser.rival, nil
}

// countByCheaper counts a subproblem by a plan, or by its rival, which may be nil.
//
// The cost of the latter is known, but the former can take far less than its guess. So
// it goes first, for a small part of that cost, and for as long as it then looks faster.
func (s *Solver) countByCheaper(ctx context.Context, p search.Subproblem, plan *Plan, rival *buckets.Plan) (outcome, error) {
	r, rivalCost := plan.Start(s.Threads, s.Memory, s.Spend), s.chooser.rivalCost()
	period := min(rivalCost/trialPart, maxTrial)
	trial, beaten := period, false
	r.spend = func(effort int) bool {
		trial, s.inStep = trial-float64(effort), s.inStep+float64(effort)
		if trial < 0 && !beaten {
			trial, beaten = period, r.Left() > rivalCost
		}
		return s.Spend(effort) && !beaten
	}
	r.afterStep = func() {
		s.inStep = 0
		s.keeper.afterStep()
	}
	defer func() { s.inStep = 0 }()
	o, err := s.sweep(p, r, func(r *Run) (*big.Int, error) {
		if s.Stash == nil {
			return r.countInParts()
		}
		return s.keeper.count(ctx, r, plan, rival, r.halves)
	})
	if beaten && s.Spend(0) || o.parts != nil && r.Left() > rivalCost {
		return s.eliminate(ctx, p, rival)
	}
	return o, err
}

const (
	trialPart = 16  // a run is judged each time that it has had this part of its rival's cost,
	maxTrial  = 3e8 // or this much effort
)

// Where the parts of a subproblem would repeat little work, it is cut even if there is memory
// to spare. Each part's choice rules out values of the neighbours, and small tables stay in the cache.
const (
	cutWidest  = 1 << 20 // entries in a table
	cutShared  = 0.85    // see [buckets.Plan.Split]
	entryBytes = 24      // about, for each entry of the largest table, with the others that are in use
)

// eliminate counts a subproblem by bucket elimination, or cuts it if its tables are too large.
func (s *Solver) eliminate(ctx context.Context, p search.Subproblem, plan *buckets.Plan) (outcome, error) {
	r := buckets.Run{Plan: plan, Threads: s.Threads, Memory: s.Memory, Spend: s.Spend, AfterStep: s.keeper.afterStep}
	defer r.Rewind()
	var others float64 // the pending subproblems, in units of this one
	for _, q := range s.State.Pending[:len(s.State.Pending)-1] {
		others += q.Share / cmp.Or(p.Share, 1)
	}
	s.byBuckets, s.joins = true, false
	s.left = func() float64 { return max(1, plan.Cost-r.Done) + others*plan.Cost }
	parts, needed := s.split(p, plan)
	if !needed {
		s.running = &r.Entries
		n, err := s.keeper.count(ctx, &r, nil, plan, func() []search.Subproblem {
			own, _ := plan.Split(search.Whole())
			return own
		})
		s.States, s.running = s.States+r.Entries, nil
		if err == nil {
			return outcome{count: n}, nil
		}
		if !errors.Is(err, buckets.ErrTooWide) {
			return outcome{}, ErrStopped
		}
	}
	if parts != nil {
		return outcome{parts: parts}, nil
	}
	return outcome{}, ErrTooWide
}

// split returns the parts of a subproblem that has this plan, and whether to count them in its place.
func (s *Solver) split(p search.Subproblem, plan *buckets.Plan) (parts []search.Subproblem, needed bool) {
	parts, shared := plan.Split(p)
	fits := entryBytes*plan.Widest <= float64(s.Memory.Left())
	return parts, parts != nil && (!fits || plan.Widest > cutWidest && shared >= cutShared)
}
