package bitsets

import (
	"context"
	"fmt"
	"testing"

	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// fixed is a solver with one strategy and no presolve. It pauses at every poll.
func fixed(k kernel.Kernel, rule Rule, fit bool, bytes int64, omit Technique) search.Driver {
	return func(ctx context.Context, m *model.Model, c *search.Call) error {
		l, err := NewLayout(ctx, m, k)
		if err != nil {
			return err
		}
		s := Strategy{Rule: rule, Omit: omit, Fit: fit && l.CanFit()}
		if bytes > 0 {
			s.Memory = memory.NewBudget(bytes)
		}
		r := search.NewRunner(search.NewPool(l.NewEngine(s).Plan(), 1), c.State)
		for finished := false; !finished && err == nil; {
			finished, err = c.Advance(ctx, r, true, search.PollEffort)
		}
		return err
	}
}

func TestEveryCombination(t *testing.T) {
	for _, k := range kernel.Available() {
		for _, rule := range []Rule{Fewest, First, Weighted} {
			for _, memory := range []int64{0, 1 << 20} {
				t.Run(fmt.Sprintf("%v/%v/memo %d", k, rule, memory), func(t *testing.T) {
					t.Parallel()
					covertest.RunRandom(t, fixed(k, rule, false, memory, 0), 150)
					covertest.RunMedium(t, fixed(k, rule, false, memory, 0))
				})
			}
		}
	}
}

func TestFitTables(t *testing.T) {
	for _, memory := range []int64{0, 1 << 20} {
		covertest.RunRandom(t, fixed(kernel.Portable, First, true, memory, 0), 300)
		covertest.RunMedium(t, fixed(kernel.Portable, First, true, memory, 0))
	}
}

func TestEachTechniqueApart(t *testing.T) {
	for omit := Technique(1); omit <= Guiding; omit *= 2 {
		covertest.RunMedium(t, fixed(kernel.Best(), Fewest, false, 1<<20, omit))
		covertest.RunMedium(t, fixed(kernel.Best(), Fewest, false, 1<<20, ^omit))
	}
}

// Only large subtrees are pruned, so this tells the searcher to expect them.
func TestPruning(t *testing.T) {
	for _, rule := range []Rule{Fewest, First} {
		var nodes [2]uint64
		for j, omit := range []Technique{0, Pruning} {
			eager := search.Driver(func(ctx context.Context, m *model.Model, c *search.Call) error {
				l, err := NewLayout(ctx, m, kernel.Best())
				if err != nil {
					return err
				}
				s := l.NewEngine(Strategy{Rule: rule, Omit: omit, Memory: memory.NewBudget(1 << 20)}).newSearcher()
				for size := range s.yields {
					s.yields[size] = 1e6
				}
				defer func() { nodes[j] += c.Stats.Nodes }()
				return c.Finish(ctx, &search.Plan{Model: m, NewSearcher: func() (search.Searcher, error) { return s, nil }}, 1)
			})
			covertest.RunRandom(t, eager, 300)
			covertest.RunMedium(t, eager)
		}
		if nodes[0] == nodes[1] && !testing.Short() { // few cases may have nothing to prune
			t.Errorf("%v: nothing was pruned", rule)
		}
	}
}

func TestNodesAllocateNothing(t *testing.T) {
	m, err := model.New(t.Context(), covertest.Queens(10))
	if err != nil {
		t.Fatal(err)
	}
	l, err := NewLayout(t.Context(), m, kernel.Best())
	if err != nil {
		t.Fatal(err)
	}
	s, task := l.NewEngine(Strategy{}).newSearcher(), search.Task{Poll: func() search.Signal { return search.Continue }}
	var r search.Result
	if allocs := testing.AllocsPerRun(5, func() { r = s.Search(&task) }); allocs > 5 || r.Nodes < 10_000 {
		t.Errorf("%v allocations for %d nodes", allocs, r.Nodes)
	}
}
