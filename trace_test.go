package dovetail_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
)

// traced returns all the steps of a search.
func traced(t *testing.T, in *dovetail.Instance, o dovetail.Options) (steps []dovetail.Step) {
	t.Helper()
	for step, err := range in.Trace(t.Context(), o) {
		if err != nil {
			t.Fatal(err)
		}
		steps = append(steps, step)
	}
	return steps
}

// paths returns, for each step that is solved, the options that were tried on the way to it.
func paths(steps []dovetail.Step) (solved [][]*dovetail.Tried) {
	var path []*dovetail.Tried
	for _, step := range steps {
		path = append(path[:step.Depth], step.Tried)
		if step.Solved {
			solved = append(solved, slices.DeleteFunc(slices.Clone(path), func(t *dovetail.Tried) bool { return t == nil }))
		}
	}
	return solved
}

// checkTrace holds the steps to the solver's own statistics, and each to its number of branches.
func checkTrace(t *testing.T, in *dovetail.Instance, o dovetail.Options, steps []dovetail.Step) {
	t.Helper()
	var stats cover.Stats
	ctx := cover.WithStats(t.Context(), func(s cover.Stats) { stats = s })
	first := slices.IndexFunc(steps, func(s dovetail.Step) bool { return s.Solved }) + 1
	_, found, err := in.Solve(ctx, o)
	if err != nil || found != (first > 0) || found && int(stats.Nodes) != first {
		t.Errorf("Solve gave %v, %v in %d nodes; the first solution is step %d", found, err, stats.Nodes, first)
	}
	if _, err := in.Count(ctx, o); err != nil || int(stats.Nodes) != len(steps) {
		t.Errorf("Count gave %v in %d nodes; there are %d steps", err, stats.Nodes, len(steps))
	}
	children := make([]int, len(steps))
	var path []int
	for j, step := range steps {
		path = append(path[:step.Depth], j)
		if step.Depth > 0 {
			children[path[step.Depth-1]]++
		}
	}
	for j, step := range steps {
		if children[j] != step.Branches || step.Number != j+1 || step.Solved != (step.Item == nil) {
			t.Fatalf("step %d has %d children: %+v", j+1, children[j], step)
		}
	}
}

func TestTraceIsTheSolversOwnSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 0))
	for k := range 400 {
		p := covertest.Random(r)
		if k%2 == 0 {
			p = covertest.Tight(r)
		}
		want := covertest.BruteForce(p)
		slices.SortFunc(want, slices.Compare)
		for _, solver := range []string{"dlx", "backtrack"} {
			in, o := dovetail.New(p), dovetail.Options{Solver: solver}
			steps := traced(t, in, o)
			checkTrace(t, in, o, steps)
			var got []cover.Solution
			for _, path := range paths(steps) {
				s := cover.Solution{}
				for _, tried := range path {
					s = append(s, tried.Option)
				}
				slices.Sort(s)
				got = append(got, s)
			}
			slices.SortFunc(got, slices.Compare)
			if !slices.EqualFunc(got, want, slices.Equal) || t.Failed() {
				t.Fatalf("%s traced %v, want %v, of\n%s", solver, got, want, covertest.Text(p))
			}
		}
	}
}

func TestTraceTakesEveryKindOfInstance(t *testing.T) {
	for _, s := range samples() {
		for _, o := range []dovetail.Options{{Solver: "dlx"}, {Solver: "backtrack"}, {Solver: "dlx", With: []int{0}}} {
			in := s.open(t)
			if s.name == "projected.cnf" { // whose count searches another problem
				continue
			}
			t.Run(s.name+" "+o.Solver, func(t *testing.T) { checkTrace(t, in, o, traced(t, in, o)) })
		}
	}
}

// The two equal pieces share their options, and the puzzle is searched at a tenth of its size.
func TestTracePlacesEachPieceOnceOnTheWholeBoard(t *testing.T) {
	const square = "1  3 20  4 0 0 10 0 10 10 0 10  4 0 0 10 0 10 10 0 10  4 0 0 20 0 20 10 0 10"
	in := sample{name: "tenfold", text: square, input: dovetail.Input{Format: "square"}}.open(t)
	steps := traced(t, in, dovetail.Options{Solver: "backtrack"})
	if item := steps[0].Item; item.Span != 10 || fmt.Sprint(item.Cell) != "[0 0]" {
		t.Errorf("the first item is %+v", item)
	}
	solved := paths(steps)
	for _, path := range solved {
		var pieces []int
		farthest := 0
		for _, tried := range path {
			pieces = append(pieces, tried.Placement.Piece)
			for _, vertex := range tried.Placement.Polygon {
				farthest = max(farthest, vertex[0])
			}
		}
		slices.Sort(pieces)
		if !slices.Equal(pieces, []int{0, 1, 2}) || farthest != 20 {
			t.Errorf("a tiling has the pieces %v, and reaches to %d", pieces, farthest)
		}
	}
	if len(solved) != 4 {
		t.Errorf("%d tilings, want one for each side", len(solved))
	}
}

func TestTraceStops(t *testing.T) {
	in := dovetail.New(covertest.Hard())
	if steps := traced(t, in, dovetail.Options{Limit: 50}); len(steps) != 50 {
		t.Errorf("%d steps under a limit of 50", len(steps))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range in.Trace(ctx, dovetail.Options{Solver: "backtrack"}) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("a cancelled trace ended with %v", last)
	}
}
