package conflict

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/auto"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/engine/learning"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

const memory = 1 << 26

// solvable strikes the other items with a builder, and tries every set of options.
func solvable(t *testing.T, p *cover.Problem, items []int) bool {
	var b cover.Builder
	kept := map[int32]cover.Entry{}
	for _, i := range items {
		if item := p.Item(i); item.Secondary {
			kept[int32(i)] = b.Secondary(item.Name)
		} else {
			kept[int32(i)] = b.Bounded(item.Name, item.Min, item.Max)
		}
	}
	for k := range p.NumOptions() {
		var option []cover.Entry
		for e := range p.Option(k) {
			if entry, ok := kept[e.Item]; ok && e.Color != 0 {
				option = append(option, b.Colored(entry, p.Color(e)))
			} else if ok {
				option = append(option, entry)
			}
		}
		b.Option(option...)
	}
	part, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return len(covertest.BruteForce(part)) > 0
}

// dense returns a problem in which every item has options, so that conflicts have several.
func dense(r *rand.Rand) *cover.Problem {
	var b cover.Builder
	options := make([][]cover.Entry, 6+r.IntN(6))
	for i := range 4 + r.IntN(8) {
		name, least := strconv.Itoa(i), []int{0, 1, 1, 1, 2}[r.IntN(5)]
		secondary := r.IntN(3) == 0
		var item cover.Entry
		if secondary {
			item = b.Secondary(name)
		} else {
			item = b.Bounded(name, least, max(1, least+r.IntN(3)/2))
		}
		for _, k := range r.Perm(len(options))[:least+1+r.IntN(3)] {
			if color := r.IntN(3); secondary && color > 0 {
				options[k] = append(options[k], b.Colored(item, strconv.Itoa(color)))
			} else {
				options[k] = append(options[k], item)
			}
		}
	}
	for _, option := range options {
		b.Option(option...)
	}
	p, _ := b.Build()
	return p
}

// plain hides a solver's driver.
type plain struct{ cover.Solver }

func TestConflictsAreLeast(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	sizes := map[int]int{}
	for n := range covertest.Cases(3000) {
		p := []func(*rand.Rand) *cover.Problem{dense, dense, covertest.Random, covertest.Tight}[n%4](r)
		c, err := Find(t.Context(), p, []cover.Solver{auto.Solver{Threads: 1}, dlx.Solver{}, plain{dlx.Solver{}}}[n%3], memory)
		if err != nil || (c == nil) != (len(covertest.BruteForce(p)) > 0) {
			t.Fatalf("got %v, %v for\n%s", c, err, covertest.Text(p))
		}
		if c == nil {
			continue
		}
		sizes[min(4, len(c.Items))]++
		if !c.Least || solvable(t, p, c.Items) {
			t.Fatalf("%v is no conflict of\n%s", c, covertest.Text(p))
		}
		for j, i := range c.Items {
			if !solvable(t, p, slices.Delete(slices.Clone(c.Items), j, j+1)) {
				t.Fatalf("item %d of %v can be spared in\n%s", i, c, covertest.Text(p))
			}
		}
	}
	if min(sizes[1], sizes[2], sizes[3], sizes[4]) < 10 {
		t.Errorf("the conflicts had the sizes %v", sizes)
	}
}

// A certificate is tried first, so this has clause learning alone.
func TestLearntCoresHaveNoSolution(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range covertest.Cases(2000) {
		p := dense(r)
		m, _ := model.New(t.Context(), p)
		used, err := learning.Core(t.Context(), m, memory, 1e9)
		var items []int
		for i, number := range m.ItemNumbers() {
			if slices.Contains(used, number) {
				items = append(items, i)
			}
		}
		if err != nil || solvable(t, p, items) != (len(covertest.BruteForce(p)) > 0) {
			t.Fatalf("got %v, %v for\n%s", items, err, covertest.Text(p))
		}
	}
}

// counted is a solver that counts its calls, and may spoil their answers.
type counted struct {
	cover.Solver
	calls int
	after func(calls int, s *cover.Solution)
}

func (c *counted) Solve(ctx context.Context, p *cover.Problem) (cover.Solution, bool, error) {
	s, found, err := c.Solver.Solve(ctx, p)
	c.calls++
	if c.after != nil {
		c.after(c.calls, &s)
	}
	return s, found, err
}

// A board with an odd number of cells has one more of one colour, and every cell is needed to show it.
func TestRotationSavesSearches(t *testing.T) {
	solver := &counted{Solver: auto.Solver{Threads: 1}}
	c, err := Find(t.Context(), covertest.Dominoes(31, 31), solver, memory)
	if err != nil || !c.Least || len(c.Items) != 31*31 || solver.calls > 10 {
		t.Errorf("got %d items after %d searches, and %v", len(c.Items), solver.calls, err)
	}
}

func TestCutShort(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p := covertest.Queens(3)
	c, err := Find(ctx, p, &counted{Solver: dlx.Solver{}, after: func(int, *cover.Solution) { cancel() }}, memory)
	if !errors.Is(err, context.Canceled) || c == nil || c.Least || solvable(t, p, c.Items) {
		t.Errorf("got %v, %v", c, err)
	}
}

func TestFalseSolution(t *testing.T) {
	liar := &counted{Solver: dlx.Solver{}, after: func(_ int, s *cover.Solution) { *s = nil }}
	for _, p := range []*cover.Problem{covertest.Dominoes(3, 3), covertest.Dominoes(2, 3)} {
		if c, err := Find(t.Context(), p, liar, memory); !errors.Is(err, optimum.ErrFalseSolution) {
			t.Errorf("got %v, %v", c, err)
		}
	}
}
