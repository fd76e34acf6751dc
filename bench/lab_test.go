//go:build unix

package bench_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/bench"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/internal/covertest"
)

// A liar is Dancing Links, but for its first solution.
type liar struct{ dlx.Solver }

func (liar) Solve(context.Context, *cover.Problem) (cover.Solution, bool, error) {
	fmt.Println("what a solver prints does no harm")
	return cover.Solution{0}, true, nil
}

var lab *bench.Lab

func TestMain(m *testing.M) {
	lab = bench.Start(bench.Entrant{Name: "honest", Version: "1.2", Solver: dlx.Solver{}}, bench.Entrant{Name: "liar", Solver: liar{}})
	os.Exit(m.Run())
}

func TestOwnSolversAndInstances(t *testing.T) {
	queens := func(context.Context) (*cover.Problem, error) {
		return covertest.Queens(6).WithCosts(func(k int) int64 { return int64(k * k % 7) })
	}
	out := t.TempDir()
	report, err := lab.Run(t.Context(), bench.Experiment{Rivals: []string{"sat"}, Out: out, Instances: []bench.Instance{
		{Name: "find", Problem: queens},
		{Name: "count", Task: "count", Answer: "4", Problem: queens},
		{Name: "best", Task: "optimize", Problem: queens},
	}})
	if err != nil {
		t.Fatal(err)
	}
	if faults := report.Faults(); len(faults) != 1 || !strings.HasPrefix(faults[0], "find: liar is wrong: the solver gave a false solution") {
		t.Errorf("the faults are %q", faults)
	}
	if text := strings.Join(strings.Fields(report.Text()), " "); !strings.Contains(text, "9 runs of 3 solvers") || !strings.Contains(text, "Unchecked: 3 of 8") {
		t.Errorf("the report is %s", text)
	}
	if page, err := os.ReadFile(filepath.Join(out, "report.md")); err != nil || !strings.Contains(string(page), "honest: version 1.2") {
		t.Errorf("%v; the page is %s", err, page)
	}
}

func TestMistakes(t *testing.T) {
	if _, err := new(bench.Lab).Run(t.Context(), bench.Experiment{Suite: "first"}); err == nil {
		t.Error("a Lab runs without Start")
	}
	for _, e := range []bench.Experiment{{}, {Suite: "none"}, {Suite: "first", Rivals: []string{"none"}}, {Instances: []bench.Instance{{Name: "a"}}}} {
		if _, err := lab.Run(t.Context(), e); err == nil {
			t.Errorf("%+v is accepted", e)
		}
	}
}

func TestFamiliesAndSweeps(t *testing.T) {
	queens := func(context.Context) (*cover.Problem, error) { return covertest.Queens(3), nil }
	out := t.TempDir()
	_, err := lab.Run(t.Context(), bench.Experiment{
		Rivals: []string{}, Out: out,
		Instances: []bench.Instance{
			{Name: "a", Task: "count", Family: "mine", Problem: queens},
			{Name: "b", Task: "count", Family: "sized", Size: 3, SizeName: "queens", Problem: queens},
		},
		Sweeps: []bench.Sweep{{Family: "coloring", Task: "count", Sizes: []int{4}, Params: map[string][]any{"degree": {0.5, 1}}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	results, err := os.ReadFile(filepath.Join(out, "results.jsonl"))
	for _, want := range []string{
		`"family":"mine","size":9,"size_name":"options"`, `"family":"sized","size":3,"size_name":"queens"`,
		`"instance":"coloring degree=0.5 4 seed 1","solver":"honest","task":"count","status":"sat","answer":"54"`,
	} {
		if err != nil || !strings.Contains(string(results), want) {
			t.Errorf("%v; no %s in %s", err, want, results)
		}
	}
}
