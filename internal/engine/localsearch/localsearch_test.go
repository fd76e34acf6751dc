package localsearch

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// brokenWeight works out from scratch what the search keeps up to date.
func brokenWeight(s *Search) (sum int64) {
	usage := s.NewUsage()
	for _, o := range s.chosen() {
		usage.Add(o, 1)
	}
	for i, n := range usage.Times[:s.Primary] {
		sum += s.items[i].weight * int64(max(0, s.Min[i]-n, n-s.Max[i]))
	}
	return sum
}

func TestMovesGainWhatWasForetold(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		p := covertest.Random(r)
		s := must(New(t.Context(), must(model.New(t.Context(), p)), 1))
		for step := 0; step < 40 && s.Options() > 0; step++ {
			if len(s.broken.members) > 0 {
				s.raise(s.broken.members[0])
			}
			o := r.Int32N(s.Options())
			foretold := -s.options[o].loss
			if !s.options[o].chosen {
				foretold, _ = s.gain(o)
			}
			before, victims := brokenWeight(s), len(s.victims)
			s.flip(o)
			// Several victims that share an item are only guessed at.
			if got := before - brokenWeight(s); got != foretold && victims <= 1 {
				t.Fatalf("option %d gains %d, not %d, in\n%v", o, got, foretold, p)
			}
		}
	}
}

func TestFindsASolutionIfThereIsOne(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 1))
	for range 500 {
		p := covertest.Random(r)
		m := must(model.New(t.Context(), p))
		v := must(must(New(t.Context(), m, 1)).Run(t.Context(), 3e5))
		if v.Found != (len(covertest.BruteForce(p)) > 0) || v.Found && !m.Solves(v.Solution) {
			t.Fatalf("got %+v for\n%v", v, p)
		}
	}
}

// reach returns the least cost that an optimiser reaches with so much effort, and its bound. It stops at a goal.
func reach(t *testing.T, p *cover.Problem, threads int, goal int64, effort float64) (cost, bound int64) {
	t.Helper()
	m := must(model.New(t.Context(), p))
	ranking := optimum.NewRanking(m, func(id int32) int64 { return p.Cost(int(id)) }, 1)
	o := must(NewOptimizer(t.Context(), m, ranking, threads, memory.NewBudget(1<<30)))
	defer o.Close(new(cover.Stats))
	for ; effort > 0 && ranking.Cutoff() >= goal; effort -= 1e6 {
		must(o.Run(t.Context(), 1e6))
	}
	if ranking.Empty() {
		return optimum.Beyond, ranking.Bound()
	}
	if err := p.Check(ranking.First().Solution); err != nil {
		t.Fatalf("%v in\n%v", err, p)
	}
	return ranking.First().Cost, ranking.Bound()
}

func TestReachesTheOptimumOfSmallProblems(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 1))
	for n := range 200 {
		p := must(covertest.Random(r).WithCosts(func(int) int64 { return r.Int64N(20) - 7 }))
		var costs []int64
		for _, s := range covertest.BruteForce(p) {
			costs = append(costs, p.Cost(s...))
		}
		if costs == nil {
			continue
		}
		want := slices.Min(costs)
		if got, bound := reach(t, p, 1+n%2, want, 5e7); got != want || bound > want {
			t.Fatalf("cost %d and bound %d, want %d, for\n%v", got, bound, want, p)
		}
	}
}

// hitting asks for points that meet each line of the affine space of four dimensions over three
// elements. It is Fulkerson, Nemhauser and Trotter's problem of Steiner triples.
func hitting() *cover.Problem {
	const points = 81
	var b cover.Builder
	lines := make([][]cover.Entry, points)
	for x := range points {
		for y := range x {
			z := 0
			for place := 1; place < points; place *= 3 {
				z += (6 - x/place%3 - y/place%3) % 3 * place
			}
			if z < y {
				line := b.Bounded(strconv.Itoa(x*points+y), 1, 3)
				lines[x], lines[y], lines[z] = append(lines[x], line), append(lines[y], line), append(lines[z], line)
			}
		}
	}
	for _, option := range lines {
		b.OptionWithCost(1, option...)
	}
	return must(b.Build())
}

// planted hides a partition of the items, of the given cost for each, among options that cost more for each.
func planted(least, most int, cost int64) *cover.Problem {
	const items, length = 240, 6
	r := rand.New(rand.NewPCG(4, 1))
	var b cover.Builder
	all := make([]cover.Entry, items)
	for i := range all {
		all[i] = b.Bounded(strconv.Itoa(i), least, most)
	}
	for range 3000 {
		r.Shuffle(items, func(i, j int) { all[i], all[j] = all[j], all[i] })
		n := 2 + r.IntN(length)
		b.OptionWithCost(int64(n)*cost+1+r.Int64N(30), all[:n]...)
	}
	for option := range slices.Chunk(all, length) {
		b.OptionWithCost(length*cost, option...)
	}
	return must(b.Build())
}

func TestReachesKnownOptima(t *testing.T) {
	for name, c := range map[string]struct {
		problem *cover.Problem
		want    int64
	}{
		"unit costs": {hitting(), 61}, // the largest cap has 20 points
		"covering":   {planted(1, 1000, 10), 2400},
		"packing":    {planted(0, 1, -10), -2400},
	} {
		if got, _ := reach(t, c.problem, 1, c.want, 3e8); got != c.want {
			t.Errorf("%s: cost %d, want %d", name, got, c.want)
		}
	}
}

func TestKeepsToItsMemory(t *testing.T) {
	m := must(model.New(t.Context(), hitting()))
	ranking := optimum.NewRanking(m, func(int32) int64 { return 1 }, 1)
	if _, err := NewOptimizer(t.Context(), m, ranking, 1, memory.NewBudget(1000)); err == nil {
		t.Error("it starts with no room")
	}
	o := must(NewOptimizer(t.Context(), m, ranking, 4, memory.NewBudget(250_000)))
	defer o.Close(new(cover.Stats))
	must(o.Run(t.Context(), 3e7))
	if len(o.threads) != 1 || o.keeps || ranking.Empty() {
		t.Errorf("%d threads, keeping searches: %v, cutoff %d", len(o.threads), o.keeps, ranking.Cutoff())
	}
}
