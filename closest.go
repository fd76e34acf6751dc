package dovetail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/closest"
	"github.com/dovetail/dovetail/internal/solvers"
	"github.com/dovetail/dovetail/internal/view"
)

// Closest is a solution, or else some options that break no upper bound and leave the least demand unmet.
type Closest struct {
	// Solution has those options. For a puzzle it is a packing, and they are those of [tiling.Puzzle.Pack].
	Solution
	Found   bool // it is a solution, and the fields below are empty
	Refuted bool // there is known to be none

	// Unmet is the sum of what the items lack of their lower bounds. For a puzzle it is the area of the board
	// that stays empty, or with gaps that of the pieces that are left out.
	Unmet float64
	// Bound is an amount that Unmet cannot be brought below, and Proven says that the two are equal.
	Bound  float64
	Proven bool
	Open   []Shortfall
}

// A Shortfall is how many more times an item should be covered, or a piece be placed.
type Shortfall = view.Shortfall

// Closest is [Instance.Solve], but makes the best of a problem that has no solution. If it is cut
// short, it returns the best so far beside the error.
func (in *Instance) Closest(ctx context.Context, o Options) (*Closest, error) {
	switch {
	case o.names(solvers.Outline):
		return nil, refusal{unsupported{errors.New("--closest needs the cells, so it cannot go with --solver outline")}}
	case in.Puzzle() != nil && o.assumes():
		return nil, refusef("--closest cannot go with --with or --without on a puzzle; use pins, covers or avoids in the file")
	}
	ctx, done := o.limit(ctx)
	defer done()
	o.Timeout = 0
	var stats cover.Stats
	defer func(ctx context.Context) { cover.ReportStats(ctx, stats) }(ctx)
	ctx = cover.WithStats(ctx, func(s cover.Stats) {
		stats.Method, stats.Items, stats.Options = s.Method, s.Items, s.Options
		stats.Add(s)
	})

	// The engines that solve are far quicker to find a solution, or to rule one out, than those that optimise.
	early, stop := halfTime(ctx)
	s, found, err := in.Solve(early, o)
	stop()
	if found {
		return &Closest{Solution: s, Found: true, Proven: true}, nil
	} else if err != nil && (!CutShort(err) || ctx.Err() != nil) {
		return nil, err
	}
	o.Proof = ""
	search := closest.Search{Memory: o.Memory, Refuted: err == nil}
	search.Solver, _ = o.solver()
	var c *Closest
	if in.Puzzle() != nil {
		c, err = in.closestPacking(ctx, search)
	} else {
		c, err = in.closestOptions(ctx, search, o)
	}
	if c == nil || err != nil && !CutShort(err) {
		return nil, blame(err)
	}
	c.Found, c.Refuted, c.Proven = c.Unmet == 0 && len(c.Open) == 0, search.Refuted || c.Bound > 0, c.Bound == c.Unmet
	if c.Proven && (c.Found || c.Refuted) {
		return c, nil
	}
	return c, cmp.Or(err, context.DeadlineExceeded) // a full board that leaves a piece out does not settle it
}

func halfTime(ctx context.Context) (context.Context, context.CancelFunc) {
	if end, limited := ctx.Deadline(); limited {
		return context.WithTimeout(ctx, time.Until(end)/2)
	}
	return context.WithCancel(ctx)
}

func (in *Instance) closestOptions(ctx context.Context, search closest.Search, o Options) (*Closest, error) {
	v, err := in.view(ctx)
	if err != nil {
		return nil, err
	}
	p := v.Problem()
	r, err := search.Fill(ctx, p, o.With, o.Without)
	if r == nil {
		return nil, refuse(err)
	}
	c := &Closest{Unmet: float64(r.Unmet), Bound: float64(r.Bound)}
	c.Solution = Solution{Options: append(cover.Solution{}, r.Options...), Cost: p.Cost(r.Options...), view: v}
	for i, times := range closest.Covered(p, r.Options) {
		if item := p.Item(i); times < item.Min {
			c.Open = append(c.Open, Shortfall{Name: item.Name, Missing: item.Min - times})
		}
	}
	switch v.(type) {
	case view.Sudoku, view.Nim: // which can show only a whole solution
		if len(c.Open) > 0 {
			c.view = view.Options{Of: p}
		}
	}
	return c, err
}

func (in *Instance) closestPacking(ctx context.Context, search closest.Search) (*Closest, error) {
	packing, err := abandon.Value(ctx, func() (*tiling.Packing, error) { return in.Puzzle().Pack(ctx) })
	if err != nil {
		return nil, in.refuse(fmt.Errorf("--closest needs the cells: %w", err))
	}
	r, stopped := search.Pack(ctx, packing)
	v := view.Tiling{Puzzle: packing.Puzzle, Encoding: packing.Encoding}
	layout, err := v.Layout(r.Options)
	if err != nil {
		return nil, err
	}
	c := &Closest{Unmet: float64(r.Unmet) / 2, Bound: float64(r.Bound) / 2, Open: view.LeftOut(in.Puzzle(), layout.Placements)}
	c.Solution = Solution{Options: append(cover.Solution{}, r.Options...), view: v}
	return c, stopped
}
