package frontier

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A Solver works through the subproblems of a state, each with a plan of its own. One
// whose tables outgrow the memory is cut in smaller ones, by the options of an item.
type Solver struct {
	Model   *model.Model
	State   *search.State // it is kept true
	Threads int
	Memory  *memory.Budget
	Spend   func(effort int) bool
	Stash   *search.Stash // if not nil, a count saves its work there

	States    uint64  // in all the tables of the runs that have ended
	running   *uint64 // in those of the run in progress, or nil
	chooser   chooser
	keeper    keeper
	left      func() float64 // for the latest run
	inStep    float64        // the effort on its step in progress
	joins     bool           // its plan has some
	byBuckets bool           // bucket elimination has won, and gets the remaining subproblems
}

// Draft guesses at the effort of the best plan so far, or returns 0 before the first.
// Unlike Left, it is known while a plan is being chosen, but it may yet fall a long way.
func (s *Solver) Draft() float64 {
	if len(s.chooser.plans) == 0 {
		return 0
	}
	return s.chooser.least()
}

// Left guesses at the effort to go, or returns 0 while it has no plan.
func (s *Solver) Left() float64 {
	if s.left == nil {
		return 0
	}
	return max(s.left(), s.inStep) // a step that has outrun the guess may well go on as long again
}

// Rough reports whether Left may be wrong by orders of magnitude. A sweep's tables change
// slowly, and those of bucket elimination are known, but a join can multiply two sizes.
func (s *Solver) Rough() bool { return s.left == nil || s.joins }

// errEnough says that emit has returned false.
var errEnough = errors.New("no more solutions are wanted")

// errOutOfRoom is [ErrTooWide] for a subproblem that cannot be cut, since some of its solutions have been given out.
var errOutOfRoom = fmt.Errorf("the list is %w for the memory that is left", cover.ErrTooLarge)

// List gives emit every solution, until it returns false.
func (s *Solver) List(ctx context.Context, emit func(cover.Solution) bool) error {
	const stepBytes, rankBytes = 8, 200 // about, for each solution that a pass finds
	held := int(min(max(s.Memory.Total()/8, 1<<20), 32<<20))
	err := s.eachRun(ctx, forTrace, func(r *Run) (*big.Int, error) {
		t, err := r.Trace()
		if err != nil {
			return nil, err
		}
		for rank, batch := new(big.Int), 1; rank.Cmp(t.Total) < 0; batch = min(4*batch, 1+held/(rankBytes+stepBytes*len(r.steps))) {
			var ranks []*big.Int
			first := rank.Sign() == 0
			for ; len(ranks) < batch && rank.Cmp(t.Total) < 0; rank = new(big.Int).Add(rank, big.NewInt(1)) {
				ranks = append(ranks, rank)
			}
			solutions, err := t.Unrank(ranks)
			if errors.Is(err, ErrTooWide) && !first {
				return nil, errOutOfRoom
			} else if err != nil {
				return nil, err
			}
			for _, options := range solutions {
				if !emit(search.Solution(r.Model, options)) {
					return nil, errEnough
				}
			}
		}
		return t.Total, nil
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// An outcome is the count of a subproblem or, if that is nil, the parts into which it has been cut.
type outcome struct {
	count *big.Int
	parts []search.Subproblem
}

// each gives solve every subproblem in turn, with the model that is left of it.
func (s *Solver) each(ctx context.Context, solve func(search.Subproblem, *model.Model) (outcome, error)) error {
	for len(s.State.Pending) > 0 {
		last := len(s.State.Pending) - 1
		p, rest := s.State.Pending[last], s.State.Pending[:last:last]
		m, err := s.restrict(ctx, p)
		if err != nil {
			return err
		}
		if !s.Spend(30 * s.Model.Entries()) {
			return ErrStopped
		}
		o, err := solve(p, m)
		switch {
		case err != nil:
			return err
		case o.count == nil:
			*s.State = search.State{Count: s.State.Count, Pending: append(rest, o.parts...)}
		default:
			n := new(big.Int).Mul(o.count, p.Weight)
			*s.State = search.State{Count: n.Add(n, s.State.Count), Pending: rest}
		}
	}
	return nil
}

// restrict returns what a subproblem leaves of the model.
func (s *Solver) restrict(ctx context.Context, p search.Subproblem) (*model.Model, error) {
	with, without, possible := p.In(s.Model)
	if !possible {
		return model.Impossible(), nil
	}
	return s.Model.Reduce(ctx, with, without)
}

// eachRun gives count a run for each subproblem.
func (s *Solver) eachRun(ctx context.Context, use purpose, count func(*Run) (*big.Int, error)) error {
	return s.each(ctx, func(p search.Subproblem, m *model.Model) (outcome, error) {
		plan, err := s.chooser.choose(ctx, m, use, s.Spend)
		if plan == nil {
			return outcome{}, cmp.Or(err, ErrStopped)
		}
		return s.sweep(p, plan.Start(s.Threads, s.Memory, s.Spend), count)
	})
}

// sweep gives count a run. If that fails with [ErrTooWide], it must have had no effect.
func (s *Solver) sweep(p search.Subproblem, r *Run, count func(*Run) (*big.Int, error)) (outcome, error) {
	rival := s.chooser.rivalCost()
	s.joins = slices.ContainsFunc(r.steps, func(t step) bool { return t.kind == join })
	s.left = func() float64 {
		return min(s.forecast(r), rival) + float64(len(s.State.Pending)-1)*min(r.cost(0, r.scale), rival)
	}
	s.running = &r.States
	n, err := count(r)
	r.Close()
	s.States, s.running = s.States+r.States, nil
	if errors.Is(err, ErrTooWide) && r.bottleneck() >= 0 {
		return outcome{parts: r.branches(p)}, nil
	}
	return outcome{count: n}, err
}

// Nodes is States with the run in progress.
func (s *Solver) Nodes() uint64 {
	if s.running == nil {
		return s.States
	}
	return s.States + *s.running
}

// forecast is a run's Left, with what that leaves out.
func (s *Solver) forecast(r *Run) float64 {
	const doubtedAt = 5e5           // states; a run that has joins and has not ended by then gets no more benefit of the doubt
	left := r.Left() * r.overflow() // the cases of a count that does not fit repeat most of its work
	if r.stepPart > 0 {
		left = max(left, s.inStep*(1/r.stepPart-1))
	}
	if s.joins && s.States+r.States > doubtedAt {
		left = max(left, r.cost(r.done, credible))
	}
	return min(left, math.Exp(maxExponent))
}

// branches cuts a subproblem in two: its solutions without the first option of the
// bottleneck, and those with it. An item that must be covered once is cut by all its options.
func (r *Run) branches(p search.Subproblem) (branches []search.Subproblem) {
	item := r.bottleneck()
	options := r.columns.At(item)
	if item >= r.Exact {
		p.Share /= 2
		return []search.Subproblem{p.Without(r.ID[options[0]]), p.With(r.ID[options[0]])}
	}
	p.Share /= float64(len(options))
	for _, o := range slices.Backward(options) {
		branches = append(branches, p.With(r.ID[o]))
	}
	return branches
}
