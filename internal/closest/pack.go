package closest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/optimize"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/optimum"
	"github.com/dovetail/dovetail/internal/solvers"
)

// Pack returns the packing that covers the most of the wanted area. Unmet is the rest of that, in half-cells.
// If the context ends, it returns the best so far beside the error.
//
// The optimiser does well where pieces are many and alike. With a few awkward ones its linear programs
// always fill the board, and prove nothing. But then few selections of the pieces could be better than
// the best so far, and whether one fits is a question for the engines that solve. So the two take
// turns, each time for longer.
func (s Search) Pack(ctx context.Context, p *tiling.Packing) (*Result, error) {
	w := packer{Search: s, Packing: p, Result: Result{Options: p.Kept, Unmet: p.Wanted + p.Priced.Cost(p.Kept...)}}
	w.left, w.beyond = selections(p, s.Refuted)
	var err error
	for effort := 1000 * float64(100+p.Priced.NumEntries()); err == nil && w.Bound < w.Unmet; effort *= 4 {
		err = w.trySelections(ctx, effort)
		if err == nil && w.Bound < w.Unmet {
			err = w.optimize(ctx, effort*float64(len(w.left))/4)
		}
	}
	return &w.Result, err
}

type packer struct {
	Search
	*tiling.Packing
	Result
	left   []selection // those that may be better and are undecided, the fullest first
	beyond int64       // no selection that was never listed leaves less unmet
}

func (w *packer) offer(options cover.Solution) {
	if unmet := w.Wanted + w.Priced.Cost(options...); unmet < w.Unmet {
		w.Options, w.Unmet = options, unmet
	}
}

// optimize has no limit for an effort of 0.
func (w *packer) optimize(ctx context.Context, effort float64) error {
	best, err := optimize.Optimizer{Solver: solvers.Limited(w.Solver, effort), Memory: w.Memory}.Optimize(ctx, w.Priced)
	if len(best.Solutions) > 0 {
		w.offer(best.Solutions[0])
		w.raise(w.Wanted + best.Bound)
	}
	if errors.Is(err, search.ErrLimit) {
		return nil
	}
	return err
}

func (w *packer) raise(bound int64) { w.Bound = min(w.Unmet, max(w.Bound, bound)) }

func (w *packer) trySelections(ctx context.Context, effort float64) (err error) {
	w.left = slices.DeleteFunc(w.left, func(s selection) (decided bool) {
		if s.unmet < w.Bound || s.unmet >= w.Unmet {
			return true
		}
		if err == nil {
			decided, err = w.try(ctx, s, effort)
		}
		return decided
	})
	if len(w.left) > 0 {
		w.raise(w.left[0].unmet)
	} else {
		w.raise(w.beyond)
	}
	return err
}

func (w *packer) try(ctx context.Context, s selection, effort float64) (decided bool, _ error) {
	p, err := w.Exactly(s.copies)
	if err != nil {
		return false, err
	}
	options, found, err := solvers.Limited(w.Solver, effort).Solve(ctx, p)
	if errors.Is(err, search.ErrLimit) {
		return false, nil
	}
	if found {
		if fault := cmp.Or(p.Check(options), w.Priced.Check(options)); fault != nil {
			return false, fmt.Errorf("%w: %w", optimum.ErrFalseSolution, fault)
		}
		w.offer(options)
	}
	return err == nil, err
}
