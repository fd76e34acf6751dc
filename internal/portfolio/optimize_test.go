package portfolio_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/auto"
	"github.com/dovetail/dovetail/cover/optimize"
)

// cheapest returns the least cost, and the effort of the proof.
func cheapest(t *testing.T, b *cover.Builder) (cost int64, effort float64) {
	t.Helper()
	p, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	ctx := cover.WithStats(t.Context(), func(s cover.Stats) {
		for _, e := range s.Engines {
			effort += e.Effort
		}
	})
	r, err := optimize.Optimizer{Solver: auto.Solver{Threads: 1, Disable: []string{"frontier"}}}.Optimize(ctx, p)
	if err != nil || !r.Proven || len(r.Solutions) == 0 {
		t.Fatalf("got %+v, %v", r, err)
	}
	return r.Bound, effort
}

// Every solution pays each item's surcharge once, so surcharges change neither the best one nor its proof.
func TestLargeCostsAreNoHarder(t *testing.T) {
	const items = 26
	for seed := range uint64(4) {
		partition := func(surcharge func(item int) int64) (b *cover.Builder, total int64) {
			b, r := new(cover.Builder), rand.New(rand.NewPCG(seed, 1))
			for i := range items {
				b.OptionWithCost(1500+surcharge(i), b.Primary(strconv.Itoa(i)))
				total += surcharge(i)
			}
			for range 400 {
				var option []cover.Entry
				cost := 500 + r.Int64N(1000)
				for _, i := range r.Perm(items)[:2+r.IntN(4)] {
					option, cost = append(option, cover.Entry{Item: int32(i)}), cost+surcharge(i)
				}
				b.OptionWithCost(cost, option...)
			}
			return b, total
		}
		plain, _ := partition(func(int) int64 { return 0 })
		want, easy := cheapest(t, plain)
		dear, total := partition(func(i int) int64 { return 1e12 * int64(1+i*int(seed)%5) })
		if got, effort := cheapest(t, dear); got != want+total || effort > 5*easy+1e8 {
			t.Errorf("seed %d: cost %d after %g, want %d after about %g", seed, got, effort, want+total, easy)
		}
	}
}

func TestManyOptionsOfOneItem(t *testing.T) {
	const options, half = 10_000, 5000
	for _, c := range []struct{ least, sign, want int64 }{
		{half, 1, half * (half + 1) / 2},
		{0, -1, -half * (3*half + 1) / 2},
	} {
		var b cover.Builder
		item := b.Bounded("a", int(c.least), half)
		for _, k := range rand.New(rand.NewPCG(1, 1)).Perm(options) {
			b.OptionWithCost(c.sign*int64(k+1), item)
		}
		if got, effort := cheapest(t, &b); got != c.want || effort > 5e7 {
			t.Errorf("cost %d after %g, want %d", got, effort, c.want)
		}
	}
}
