package dovetail

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/solvers"
)

// solveBySeed gives the solver the options in a random order, which decides its ties. But some engines
// work out an order of their own. So it then looks for a solution without a random part of the options,
// and makes that part smaller while this fails, or takes much longer than the first search.
func (q *question) solveBySeed(ctx context.Context) (cover.Solution, bool, error) {
	if q.Seed == 0 {
		return q.solver.Solve(q.watching(ctx), q.problem)
	}
	var stats cover.Stats
	defer func(ctx context.Context) { cover.ReportStats(ctx, stats) }(ctx)
	ctx = cover.WithStats(ctx, stats.Add)
	r := rand.New(rand.NewPCG(q.Seed, 0))
	order := r.Perm(q.problem.NumOptions())
	first, found, err := q.solveAmong(q.watching(ctx), q.solver, order)
	if !found || solvers.Driver(q.solver) == nil { // without a driver, a search cannot be limited
		return first, found, err
	}
	hurried := solvers.Limited(q.solver, 300*float64(50_000+q.problem.NumEntries())+2*stats.Effort())
	for part := 6; part <= 4*len(first); part *= 4 {
		kept := slices.DeleteFunc(slices.Clone(order), func(int) bool { return r.IntN(part) == 0 })
		s, found, err := q.solveAmong(ctx, hurried, kept)
		switch {
		case found:
			return s, true, nil
		case err != nil && !errors.Is(err, search.ErrLimit): // the first solution is none the worse
			return first, true, nil
		}
	}
	return first, true, nil
}

// solveAmong searches some of the options, in the given order.
func (q *question) solveAmong(ctx context.Context, solver cover.Solver, options []int) (cover.Solution, bool, error) {
	s, found, err := solver.Solve(ctx, q.problem.Part(lists.Numbers(q.problem.NumItems()), options))
	for j, k := range s {
		s[j] = -1 // for the checker to report
		if k >= 0 && k < len(options) {
			s[j] = options[k]
		}
	}
	slices.Sort(s)
	return s, found, err
}
