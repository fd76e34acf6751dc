package solvers_test

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/solvers"
)

func TestDLXMedium(t *testing.T) {
	covertest.RunMedium(t, dlx.Solver{})
	covertest.RunMedium(t, dlx.Solver{Threads: 3})
}

// After the first choice every move is forced, and far away in the item order.
func TestDLXLongShuffledRing(t *testing.T) {
	covertest.Long(t)
	const n = 100_000
	var b cover.Builder
	cells := make([]cover.Entry, n)
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(n) {
		cells[i] = b.Primary(strconv.Itoa(i))
	}
	for i, cell := range cells {
		b.Option(cell, cells[(i+1)%n])
	}
	p, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	covertest.WantCount(t, dlx.Solver{}, p, "2")
}

// To choose among so many items costs far more than the work between two polls.
func TestDLXKeepsToALimitOnEffortWithCostlyNodes(t *testing.T) {
	const items, limit = 300_000, 2e7
	var b cover.Builder
	for i := range items {
		item := b.Primary(strconv.Itoa(i))
		b.Option(item)
		b.Option(item)
	}
	p, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	effort := 0.0
	ctx := cover.WithStats(t.Context(), func(s cover.Stats) { effort = s.Effort() })
	_, _, err = solvers.Limited(dlx.Solver{}, limit).Solve(ctx, p)
	if !errors.Is(err, search.ErrLimit) || effort > 1.5*limit {
		t.Errorf("stopped after an effort of %g, with %v", effort, err)
	}
}
