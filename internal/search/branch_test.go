package search_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/engine/dancinglinks"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// An item may come twice, or be covered by the option of an earlier one.
func TestBranchOnKeepsCounts(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	solver := search.Driver(func(ctx context.Context, m *model.Model, c *search.Call) error {
		columns, err := m.Columns(ctx)
		if err != nil {
			return err
		}
		for range min(3, m.Exact) {
			c.State.Pending = search.BranchOn(m, c.State.Pending, columns.At(r.Int32N(m.Exact)))
		}
		plan, err := dancinglinks.Plan(ctx, m)
		if err != nil {
			return err
		}
		return c.Finish(ctx, plan, 1)
	})
	for p, solutions := range covertest.Small {
		covertest.WantCount(t, solver, p, fmt.Sprint(len(solutions)))
	}
}

func TestSmallestSpendsItsBudgetOnTheCloseRivals(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 20; n++ {
		want, spent, total := r.IntN(n), make([]float64, n), 0.0
		got, err := search.Smallest(n, 1000, func(j int, effort float64) (float64, error) {
			spent[j], total = spent[j]+effort, total+effort
			return float64((j+n-want)%n) + r.Float64(), nil
		})
		if err != nil || got != want || total > 1001 || n > 2 && spent[want] <= spent[(want+n-1)%n] {
			t.Errorf("of %d it chose %d (%v), want %d, and spent %v", n, got, err, want, spent)
		}
	}
}
