package frontier

import (
	"context"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/covertest/structured"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// A run with narrow tables may miss solutions, but none that is below its bound.
func TestNarrowRunsKeepTheirWord(t *testing.T) {
	ctx, missed := context.Background(), 0
	structured.Check(t, 50, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(1, rapid.Uint64().Draw(t, "costs")))
		p, top := covertest.Priced(structured.Problem(t), r), 1+r.IntN(3)
		want, ok := structured.Cheapest(p, top)
		m, err := model.New(ctx, p)
		if !ok || err != nil {
			t.SkipNow()
		}
		plan, err := ChooseForCosts(ctx, m, always)
		if plan == nil {
			t.Skip(err)
		}
		ranking, budget := optimum.NewRanking(m, func(id int32) int64 { return p.Cost(int(id)) }, top), memory.NewBudget(1<<26)
		defer budget.Close()
		for width := 1; !ranking.Proven(); width *= 4 {
			run := plan.Start(2, budget, always)
			bound, err := run.Cheapest(ranking, ranking.Prices(m, ranking.Taxes(m)), width)
			run.Close()
			if err != nil {
				t.Fatal(err)
			}
			ranking.Raise(bound)
			got := ranking.Best()
			for k, cost := range want {
				if k < len(got) && got[k].Cost == cost && p.Check(got[k].Solution) == nil {
					continue
				}
				missed++
				if cost < bound {
					t.Fatalf("width %d: got %v and the bound %d, want %v, for\n%s", width, got, bound, want, covertest.Text(p))
				}
			}
		}
	})
	if missed == 0 {
		t.Error("no table was ever too narrow")
	}
}
