package search_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/auto"
	"github.com/dovetail/dovetail/cover/backtrack"
	"github.com/dovetail/dovetail/cover/bitset"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/solvers"
)

type engine struct {
	*search.Plan
	search.Searcher
}

// engines returns what each solver would search p with.
func engines(t *testing.T, p *cover.Problem) (all []engine) {
	for _, s := range []cover.Solver{dlx.Solver{}, backtrack.Solver{}, bitset.Solver{}} {
		survey, err := solvers.Driver(s).Run(t.Context(), p, search.Request{Goal: search.Survey})
		if err != nil {
			t.Fatal(err)
		}
		plan := survey.Outline.Trees[0].Plan
		searcher, err := plan.NewSearcher()
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, engine{plan, searcher})
	}
	return all
}

// A subproblem means the same to every engine, so they can take turns at random.
func TestEnginesTakeUpOneAnothersSubproblems(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	count := func(p *cover.Problem, expansions int) *big.Int {
		all, total, share := engines(t, p), new(big.Int), 0.0
		for stack := []search.Subproblem{search.Whole()}; len(stack) > 0; expansions-- {
			e, j := all[r.IntN(len(all))], r.IntN(len(stack))
			var out search.Outcome
			if expansions > 0 {
				out = e.Expand(e.Searcher, stack[j])
			} else {
				out = e.Plan.Search(e.Searcher, stack[j], func() search.Signal { return search.Pause }, nil)
			}
			total.Add(total, out.Count)
			share += out.Share
			stack[j] = stack[len(stack)-1]
			stack = append(stack[:len(stack)-1], out.Rest...)
		}
		if math.Abs(share-1) > 1e-9 {
			t.Errorf("the shares add up to %v", share)
		}
		return total
	}
	for p, solutions := range covertest.Small {
		if got := count(p, r.IntN(30)); got.Int64() != int64(len(solutions)) {
			t.Fatalf("count %v, want %d\n%s", got, len(solutions), covertest.Text(p))
		}
	}
	// These have more options on a bounded item than a fork lists.
	for dlx, want := range map[string]int64{"2|a": 200 * 199 / 2, "0:2|a": 1 + 200 + 200*199/2} {
		for _, expansions := range []int{0, 50} {
			if got := count(covertest.Parse(t, dlx+strings.Repeat("\na", 200)), expansions); got.Int64() != want {
				t.Errorf("%s: count %v, want %d", dlx, got, want)
			}
		}
	}
	if got := count(covertest.Parse(t, "a"+strings.Repeat("\na", 40_000)), 3); got.Int64() != 40_000 {
		t.Errorf("one item with very many options: count %v", got)
	}
	for p, want := range covertest.Medium {
		if got := count(p, r.IntN(5)); got.Cmp(want) != 0 {
			t.Fatalf("count %v, want %v\n%s", got, want, covertest.Text(p))
		}
	}
}

// Subproblems come from files too, so they may repeat or contradict themselves.
func TestArbitrarySubproblems(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for p, solutions := range covertest.Small {
		if p.NumOptions() == 0 {
			continue
		}
		subproblem, want := search.Whole(), int64(0)
		for range r.IntN(4) {
			subproblem.Last = &search.Decision{Prev: subproblem.Last, Option: r.Int32N(int32(p.NumOptions())), Take: r.IntN(2) == 0}
		}
		for _, s := range solutions {
			agrees := true
			for d := subproblem.Last; d != nil; d = d.Prev {
				agrees = agrees && slices.Contains(s, int(d.Option)) == d.Take
			}
			if agrees {
				want++
			}
		}
		for copies := 1; copies <= 2; copies++ { // one subproblem alone is presolved
			from := search.Start(slices.Repeat([]search.Subproblem{subproblem}, copies)...)
			for _, s := range []cover.Solver{auto.Solver{}, bitset.Solver{}, dlx.Solver{}, backtrack.Solver{}} {
				answer, err := solvers.Driver(s).Run(t.Context(), p, search.Request{Goal: search.Count, From: &from})
				if got := answer.State.Count; err != nil || got.Int64() != want*int64(copies) {
					with, without := subproblem.Decisions()
					t.Fatalf("%T counts %v, %v with %v without %v; want %d × %d\n%s", s, got, err, with, without, copies, want, covertest.Text(p))
				}
			}
		}
	}
}

func TestEstimateIsUnbiased(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, e := range engines(t, covertest.Queens(9)) {
		exact := e.Plan.Search(e.Searcher, search.Whole(), func() search.Signal { return search.Continue }, nil)
		var nodes, solutions float64
		const runs = 100
		for range runs {
			estimate := e.Estimate(e.Searcher, []search.Subproblem{search.Whole()}, 16, r, func() bool { return false })
			nodes, solutions = nodes+estimate.Nodes/runs, solutions+estimate.Solutions/runs
		}
		tolerance := 0.1
		if e.Name == "bitset" { // which learns where to branch, so its tree is not always the same
			tolerance = 0.25
		}
		if math.Abs(nodes/float64(exact.Nodes)-1) > tolerance || math.Abs(solutions/352-1) > 0.15 {
			t.Errorf("%s: %.0f nodes of %d, %.0f solutions of 352", e.Method, nodes, exact.Nodes, solutions)
		}
	}
}

// Dancing Links branches in one way on any thread, so more threads must give much the same estimate.
func TestThreadsShareASample(t *testing.T) {
	plan := engines(t, covertest.Queens(12))[0].Plan
	var estimates []search.Estimate
	for _, threads := range []int{1, 4} {
		r := search.NewRunner(search.NewPool(plan, threads), search.Start(search.Whole()))
		if _, err := r.RunTo(t.Context(), search.Limit{Time: search.Forever, Effort: 2e7}, nil); err != nil {
			t.Fatal(err)
		}
		var e search.Estimate
		for range 2 { // the first is narrow, and shows what a walk costs
			var err error
			e, err = r.Sample(t.Context(), []search.Subproblem{search.Whole()}, 1e7)
			if err != nil {
				t.Fatal(err)
			}
		}
		estimates = append(estimates, e)
	}
	if a, b := estimates[0], estimates[1]; !a.Complete || !b.Complete || math.Abs(a.Nodes/b.Nodes-1) > 0.2 {
		t.Errorf("one thread gave %+v, and four %+v", a, b)
	}
}

func TestNothingIsLeftRunning(t *testing.T) {
	before := runtime.NumGoroutine()
	s := auto.Solver{Threads: 4}
	ctx, stop := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer stop()
	if _, _, err := s.Solve(ctx, covertest.Hard()); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	func() {
		defer func() { _ = recover() }()
		for _, err := range s.All(t.Context(), covertest.Dominoes(12, 12)) {
			panic(fmt.Sprint("from the loop's body: ", err))
		}
	}()
	// A goroutine that has been waited for may still be on its way out.
	for range 1000 {
		if runtime.NumGoroutine() <= before {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
	t.Errorf("%d goroutines, from %d", runtime.NumGoroutine(), before)
}

// Symmetry can leave nothing to search. A forecast that was not a number then
// passed every limit.
func TestForecastOfNothing(t *testing.T) {
	r := search.NewRunner(search.NewPool(engines(t, covertest.Queens(4))[0].Plan, 1), search.Start())
	if _, err := r.Forecast(t.Context(), 0); err != nil || r.Left() != 0 {
		t.Errorf("%v left, %v", r.Left(), err)
	}
}
