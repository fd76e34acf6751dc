package bitsearch

import (
	"context"
	"fmt"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/kernel"
	"github.com/dovetail/dovetail/internal/memo"
	"github.com/dovetail/dovetail/internal/model"
	"github.com/dovetail/dovetail/internal/work"
)

// fixed is a solver with one strategy and no presolve. It pauses at every poll.
func fixed(k kernel.Kernel, rule Rule, fitHalves int32, memory int64) work.Driver {
	return func(ctx context.Context, p *cover.Problem, c *work.Call) error {
		m, err := model.New(ctx, p)
		if err != nil {
			return err
		}
		l, err := NewLayout(ctx, m, k)
		if err != nil {
			return err
		}
		s := Strategy{Rule: rule}
		if fitHalves > 0 && l.CanFit() {
			s.FitFrom = m.Exact * fitHalves / 2
		}
		if memory > 0 {
			s.Memory = memo.NewBudget(memory)
		}
		r := work.NewRunner(work.NewPool(l.NewEngine(s).Plan(), 1), c.State)
		for finished := false; !finished && err == nil; {
			finished, err = c.Advance(ctx, r, true, work.PollEffort)
		}
		return err
	}
}

func TestEveryCombination(t *testing.T) {
	for _, k := range kernel.Available() {
		for _, rule := range []Rule{Fewest, First, Weighted} {
			for fitHalves := range int32(3) {
				for _, memory := range []int64{0, 1 << 20} {
					if fitHalves == 2 && (rule != First || k != kernel.Portable) {
						continue // all the same search
					}
					t.Run(fmt.Sprintf("%v/%v/fit %d halves/memo %d", k, rule, fitHalves, memory), func(t *testing.T) {
						t.Parallel()
						covertest.RunRandom(t, fixed(k, rule, fitHalves, memory), 300)
						covertest.RunMedium(t, fixed(k, rule, fitHalves, memory))
					})
				}
			}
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
	s, task := l.NewEngine(Strategy{}).newSearcher(), work.Task{Poll: func() work.Signal { return work.Continue }}
	var r work.Result
	if allocs := testing.AllocsPerRun(5, func() { r = s.Search(&task) }); allocs > 5 || r.Nodes < 10_000 {
		t.Errorf("%v allocations for %d nodes", allocs, r.Nodes)
	}
}
