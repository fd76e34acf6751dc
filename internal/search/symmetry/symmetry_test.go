package symmetry

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/covertest/squares"
	"github.com/dovetail/dovetail/internal/engine/dancinglinks"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

func flatten(t *testing.T, p *cover.Problem) *model.Model {
	m, err := model.New(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func graphOf(t *testing.T, p *cover.Problem) *graph {
	g, err := newGraph(t.Context(), flatten(t, p))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestGroupOrders(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		problem *cover.Problem
		order   float64
	}{
		{covertest.Dominoes(4, 7), 4},
		{covertest.Dominoes(6, 6), 8},
		{covertest.Queens(8), 8},
		{covertest.Latin(4), 24 * 24 * 24 * 6},
		{covertest.Parse(t, "a 2|b\na\nb"), 1},                                   // bounds differ
		{covertest.Parse(t, "a | x\na x:1\na x:2"), 2},                           // colours swap
		{covertest.Parse(t, "a b | x\na x:1\nb x"), 1},                           // a colour is not no colour
		{covertest.Parse(t, "a b\na\na\nb"), 1},                                  // equal options count
		{covertest.Parse(t, "a b c d e f g h i j k l\n"+cycles), 12 * 6 * 6 * 2}, // refining alone cannot tell these apart
	} {
		g := graphOf(t, covertest.Shuffled(c.problem, r))
		if _, order, complete := find(g, &meter{ctx: t.Context(), left: 1e9}); order != c.order || !complete {
			t.Errorf("order %v, want %v\n%.200s", order, c.order, covertest.Text(c.problem))
		}
	}
}

// cycles is a hexagon and two triangles.
const cycles = "a b\nb c\nc d\nd e\ne f\nf a\ng h\nh i\ni g\nj k\nk l\nl j"

func TestCheckRefusesWhatIsNoSymmetry(t *testing.T) {
	for dlx, swaps := range map[string]bool{
		"a b c\na c\nb c":      true,
		"a b c\na c\nb":        false,
		"a b c\na c\na c\nb c": false,
		"a 2|b 2|c\na c\nb c":  false,
		"a | b c\na c\na b":    false,
	} {
		if got := graphOf(t, covertest.Parse(t, dlx)).check([]int32{1, 0, 2}) != nil; got != swaps {
			t.Errorf("swapping a and b in %q: %v", dlx, got)
		}
	}
}

func TestSplitKeepsCounts(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	restated := 0
	// Samples are random, so that every kind of branching gets picked.
	sample := func([]search.Subproblem) (search.Estimate, error) {
		return search.Estimate{Effort: 1e9 * r.ExpFloat64(), Complete: true}, t.Context().Err()
	}
	solver := search.Driver(func(ctx context.Context, m *model.Model, c *search.Call) error {
		g, err := Find(ctx, m, func(int) bool { return true })
		if err != nil {
			return err
		}
		split, err := g.Split(ctx, c.State, sample, float64(int(1e5)<<r.IntN(12)))
		if err != nil {
			return err
		}
		if split.State != nil {
			c.State = *split.State
			restated++
		}
		plan, err := dancinglinks.Plan(ctx, m)
		if err != nil {
			return err
		}
		return c.Finish(ctx, plan, 1)
	})
	for p, solutions := range covertest.Small {
		if n, err := solver.Count(t.Context(), p); err != nil || n.Int64() != int64(len(solutions)) {
			t.Fatalf("count %v, %v; want %d\n%s", n, err, len(solutions), covertest.Text(p))
		}
	}
	for p, count := range covertest.Medium {
		covertest.WantCount(t, solver, p, count.String())
	}
	for range 10 {
		covertest.WantCount(t, solver, covertest.Latin(4), "576")
		covertest.WantCount(t, solver, covertest.Queens(6), "4") // each solution is symmetric
		covertest.WantCount(t, solver, covertest.Dominoes(6, 6), "6728")
	}
	if restated < covertest.Cases(50) {
		t.Errorf("only %d problems were restated", restated)
	}
}

// guards returns the ways to put so many guards on a board, so that each cell has one on it or next to it.
// With shifts, the board is a torus.
func guards(t *testing.T, side, n int, shifts bool) *cover.Problem {
	items, options := fmt.Sprintf("%d|guards", n), ""
	for c := range side * side {
		x, y := c%side, c/side
		items += fmt.Sprintf(" 1:5|%d", c)
		options += fmt.Sprint("\nguards ", c)
		for _, d := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			u, v := x+d[0], y+d[1]
			if shifts || min(u, v) >= 0 && max(u, v) < side {
				options += fmt.Sprint(" ", (v+side)%side*side+(u+side)%side)
			}
		}
	}
	return covertest.Parse(t, items+options)
}

func TestSplitServesBoundedItems(t *testing.T) {
	for _, p := range []*cover.Problem{guards(t, 4, 6, false), guards(t, 5, 8, false), guards(t, 4, 5, true), guards(t, 5, 7, true)} {
		m := flatten(t, p)
		g, err := Find(t.Context(), m, func(int) bool { return true })
		if err != nil {
			t.Fatal(err)
		}
		split, err := g.Split(t.Context(), search.Start(search.Whole()), nil, 1e9)
		if err != nil || split.State == nil {
			t.Fatalf("%v symmetries made no split: %v", g.Order(), err)
		}
		plan, err := dancinglinks.Plan(t.Context(), m)
		if err != nil {
			t.Fatal(err)
		}
		var runs []*search.Runner
		for _, from := range []search.State{search.Start(search.Whole()), *split.State} {
			r := search.NewRunner(search.NewPool(plan, 1), from)
			if _, err := r.Run(t.Context(), search.Forever, nil); err != nil {
				t.Fatal(err)
			}
			runs = append(runs, r)
		}
		plain, parted := runs[0], runs[1]
		if plain.State.Count.Sign() == 0 || plain.State.Count.Cmp(parted.State.Count) != 0 || parted.Cost.Nodes >= plain.Cost.Nodes {
			t.Errorf("%v in %d nodes, and after the split %v in %d", plain.State.Count, plain.Cost.Nodes, parted.State.Count, parted.Cost.Nodes)
		}
	}
}

// The encoder leaves out a quarter of each cell, so the board's turns show only with the implied items.
func TestFindSeesASquaresTurns(t *testing.T) {
	for seed := range uint64(8) {
		g, err := Find(t.Context(), flatten(t, squares.Cut(t, 10, seed)), func(int) bool { return true })
		if err != nil || g.Order() < 4 {
			t.Errorf("seed %d: %v symmetries, %v", seed, g.Order(), err)
		}
	}
}

func TestBranchAndNarrowKeepCounts(t *testing.T) {
	r, restated := rand.New(rand.NewPCG(5, 6)), 0
	for _, restate := range []func(*Symmetries, context.Context, search.Subproblem, int32) []search.Subproblem{(*Symmetries).Branch, (*Symmetries).Narrow} {
		solver := search.Driver(func(ctx context.Context, m *model.Model, c *search.Call) error {
			g, err := Find(ctx, m, func(int) bool { return true })
			if err != nil {
				return err
			}
			if m.Exact > 0 {
				if parts := restate(g, ctx, search.Whole(), r.Int32N(m.Exact)); parts != nil {
					c.State = search.Start(parts...)
					restated++
				}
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
		for range 10 {
			covertest.WantCount(t, solver, covertest.Latin(4), "576")
			covertest.WantCount(t, solver, covertest.Queens(7), "40")
			covertest.WantCount(t, solver, covertest.Dominoes(5, 6), "1183")
		}
	}
	if restated < 60 {
		t.Errorf("only %d problems were restated", restated)
	}
}
