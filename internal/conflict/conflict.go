// Package conflict explains why a problem has no solution, by a set of its items that cannot all be satisfied.
//
// To spare an item is to strike it from every option. Sparing never takes a solution away. So if
// a set of items has no solution, and has one whenever one of them is spared, no part of it conflicts.
//
// The method is deletion: spare some items, and keep the smaller set if it still has no solution. Two
// things save most of the searches. A refutation often uses only a core of the items, and the rest
// can go at once (trial.go). And a solution that shows one item to be needed can often be changed
// into one that shows it of another (rotate.go).
package conflict

import (
	"context"
	"errors"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search"
)

// A Conflict is some items that have no solution, even with all the others spared.
type Conflict struct {
	Items []int // in increasing order
	Least bool  // none of them can be spared
}

// firstEffort, for each entry, is what a search may take in the first round. One that needs more is
// put off, so that the easy ones have shrunk the set by then, or by the time limit.
const firstEffort = 20_000

// Find returns nil if p has a solution. If the context ends after p has been refuted, it
// returns the conflict so far beside the error. memory is for the clauses that it learns.
func Find(ctx context.Context, p *cover.Problem, solver cover.Solver, memory int64) (*Conflict, error) {
	f := &finder{solver: solver, memory: memory, problem: p, needed: make([]bool, p.NumItems())}
	defer func() { cover.ReportStats(ctx, f.stats) }()
	t, err := f.try(ctx, lists.Numbers(p.NumItems()), 0)
	if t.core == nil {
		return nil, err
	}
	f.items = t.core
	for effort := firstEffort * float64(100+p.NumEntries()); err == nil && len(f.untried()) > 0; effort *= 8 {
		err = f.round(ctx, effort)
	}
	return &Conflict{Items: f.items, Least: len(f.untried()) == 0}, err
}

type finder struct {
	solver  cover.Solver
	memory  int64
	problem *cover.Problem
	stats   cover.Stats

	items  []int  // they have no solution
	needed []bool // for each item: without it, the others of items have one
}

// untried returns the items that are not known to be needed.
func (f *finder) untried() []int {
	return slices.DeleteFunc(slices.Clone(f.items), func(i int) bool { return f.needed[i] })
}

// round tries to spare each item. It takes twice as many at a time after a success, and half as many after a failure.
func (f *finder) round(ctx context.Context, effort float64) error {
	for queue, step := f.untried(), 1; len(queue) > 0; {
		kept := len(queue) - min(step, len(queue))
		spared := queue[kept:]
		t, err := f.try(ctx, slices.DeleteFunc(slices.Clone(f.items), among(spared)), effort)
		if t.core != nil {
			f.items = t.core
		}
		switch {
		case err != nil && !errors.Is(err, search.ErrLimit):
			return err
		case t.core != nil:
			step = 2 * len(spared)
		case len(spared) > 1:
			step = len(spared) / 2
		default:
			queue = queue[:kept]
		}
		if t.solved {
			f.rotate(ctx, t.solution)
		}
		inConflict := among(f.items)
		queue = slices.DeleteFunc(queue, func(i int) bool { return f.needed[i] || !inConflict(i) })
	}
	return nil
}

// among returns a test for the members of an increasing list.
func among(items []int) func(int) bool {
	return func(i int) bool {
		_, found := slices.BinarySearch(items, i)
		return found
	}
}
