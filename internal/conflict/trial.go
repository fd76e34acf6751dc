package conflict

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/engine/learning"
	"github.com/dovetail/dovetail/internal/portfolio"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
	"github.com/dovetail/dovetail/internal/solvers"
)

// A trial is what a search has found out about some items.
type trial struct {
	solved   bool
	solution []int // options of the whole problem
	core     []int // unless nil, some of the items that have no solution
}

// try searches for a solution of some items. A core is right even beside an error.
func (f *finder) try(ctx context.Context, items []int, effort float64) (t trial, _ error) {
	options := f.useful(items)
	part := f.problem.Part(items, options)
	var stats cover.Stats
	solution, found, err := solvers.Limited(f.solver, effort).Solve(cover.WithStats(ctx, func(s cover.Stats) { stats = s }), part)
	f.stats.Add(stats)
	switch {
	case err != nil:
		return t, err
	case found && part.Check(solution) != nil:
		return t, fmt.Errorf("%w: %w", optimum.ErrFalseSolution, part.Check(solution))
	case found:
		return trial{solved: true, solution: pick(options, solution)}, nil
	}
	core, err := f.core(ctx, part, stats)
	if core == nil {
		return trial{core: items}, err
	}
	return trial{core: pick(items, core)}, nil
}

func pick(values, places []int) []int {
	picked := make([]int, len(places))
	for j, place := range places {
		picked[j] = values[place]
	}
	return picked
}

// useful returns the options that a solution of some items may need. Sparing makes many options
// equal, and a search would try each. But no more are of use than one of their items asks for.
func (f *finder) useful(items []int) (options []int) {
	kept := make([]bool, f.problem.NumItems())
	for _, i := range items {
		kept[i] = true
	}
	copies := map[string]int{}
	var key []byte
	for k := range f.problem.NumOptions() {
		wanted := 0
		key = key[:0]
		for e := range f.problem.Option(k) {
			if kept[e.Item] {
				wanted = max(wanted, f.problem.Item(int(e.Item)).Min)
				key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(e.Item)), uint64(e.Color))
			}
		}
		if copies[string(key)] < wanted {
			copies[string(key)]++
			options = append(options, k)
		}
	}
	return options
}

// core returns the items, in increasing order, of a colouring argument or of a refutation by clause learning. It spends
// a few times the effort of the search that refuted p, and returns nil if that is too little.
func (f *finder) core(ctx context.Context, p *cover.Problem, refutation cover.Stats) (items []int, _ error) {
	effort := 2000*float64(1000+p.NumEntries()) + 2*refutation.Effort()
	certificate, err := portfolio.Certify(ctx, p, effort)
	if certificate != nil {
		for i := range p.NumItems() {
			if w := certificate.Weights[p.Item(i).Name]; w != nil && w.Sign() != 0 {
				items = append(items, i)
			}
		}
	}
	if items != nil || err != nil {
		return items, err
	}
	m, err := model.New(ctx, p)
	if err != nil {
		return nil, err
	}
	used, err := learning.Core(ctx, m, f.memory, effort)
	if errors.Is(err, cover.ErrTooLarge) {
		return nil, nil
	}
	slices.Sort(used)
	for i, number := range m.ItemNumbers() {
		if _, found := slices.BinarySearch(used, number); found {
			items = append(items, i)
		}
	}
	return items, err
}
