package outline

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAgainstCells(t *testing.T) {
	cases, solvable, unsolvable := knob("CASES", 2000), 0, 0
	if testing.Short() {
		cases /= 5
	}
	for seed := range uint64(cases) {
		rng := rand.New(rand.NewPCG(seed, 1))
		c := randomPuzzle(rng)
		want, ok := c.tilings()
		if !ok {
			continue
		}
		scale := []int64{1, 1, 400_000_000}[rng.IntN(3)]
		p, o := c.outlines(scale), Options{Threads: 1 + rng.IntN(3)}
		var got []string
		_, err := p.List(t.Context(), o, func(tiling []Placement) bool {
			got = append(got, nameOf(tiling, scale))
			return true
		})
		slices.Sort(got)
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d: listed %d tilings (%v), want %d", seed, len(got), err, len(want))
		}
		count, _, err := p.Count(t.Context(), o)
		if err != nil || count.Int64() != int64(len(want)) {
			t.Fatalf("seed %d: counted %v (%v), want %d", seed, count, err, len(want))
		}
		tiling, found, _, err := p.Find(t.Context(), o)
		if err != nil || found != (len(want) > 0) || found && !slices.Contains(want, nameOf(tiling, scale)) {
			t.Fatalf("seed %d: found %v (%v, %v) of %d tilings", seed, tiling, found, err, len(want))
		}
		if found {
			solvable++
		} else {
			unsolvable++
		}
	}
	if solvable < cases/3 || unsolvable < cases/20 {
		t.Errorf("only %d cases have a tiling, and %d have none", solvable, unsolvable)
	}
}
