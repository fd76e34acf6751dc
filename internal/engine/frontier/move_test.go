package frontier

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/covertest"
)

// covering has items with only lower bounds, and options with few enough of them to be merged or too many.
func covering(r *rand.Rand) *cover.Problem {
	var b cover.Builder
	items := []cover.Entry{b.Primary("once"), b.Bounded("few", 1, 3)}
	for j := range 8 {
		items = append(items, b.Bounded(fmt.Sprint("i", j), r.IntN(3)+r.IntN(2), 99))
	}
	for range 12 {
		var option []cover.Entry
		for _, j := range r.Perm(len(items))[:2+r.IntN(7)] {
			option = append(option, items[j])
		}
		b.Option(option...)
	}
	p, _ := b.Build()
	return p
}

func TestSaturatingCountsAgainstBruteForce(t *testing.T) {
	r, solvable := rand.New(rand.NewPCG(1, 4)), 0
	for range covertest.Cases(300) {
		p := covering(r)
		s, want := subjectOf(t, p), covertest.BruteForce(p)
		plan := s.plan(layout{items: identity(s.Primary)}, maxExponent, always)
		trace, err := plan.Start(1, memory.NewBudget(1<<24), always).Trace()
		if err != nil || trace.Total.Int64() != int64(len(want)) {
			t.Fatalf("got %v, %v; want %d\n%s", trace.Total, err, len(want), covertest.Text(p))
		}
		solvable += min(1, len(want))
		for rank := range min(3, len(want)) {
			found, err := trace.Unrank([]*big.Int{big.NewInt(int64(rank))})
			if err != nil {
				t.Fatal(err)
			}
			slices.Sort(found[0])
			same := func(s cover.Solution) bool {
				return slices.EqualFunc(s, found[0], func(a int, b int32) bool { return a == int(b) })
			}
			if !slices.ContainsFunc(want, same) {
				t.Fatalf("%v is no solution of\n%s", found[0], covertest.Text(p))
			}
		}
	}
	if solvable < covertest.Cases(300)/10 {
		t.Errorf("only %d problems had a solution", solvable)
	}
}

func TestLowerBoundCostsFewStates(t *testing.T) {
	const options = 200
	var b cover.Builder
	item := b.Bounded("some", 2, options)
	for range options {
		b.Option(item)
	}
	p, _ := b.Build()
	r := subjectOf(t, p).plan(layout{}, maxExponent, always).Start(1, memory.NewBudget(1<<20), always)
	want := new(big.Int).Lsh(big.NewInt(1), options)
	want.Sub(want, big.NewInt(1+options))
	if got, err := r.Count(); err != nil || got.Cmp(want) != 0 || r.States > 3*options+2 {
		t.Errorf("got %v, %v, with %d states; want %v", got, err, r.States, want)
	}
}
