package dovetail_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/bench"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/auto"
)

// watchUntilRising asks a question that would take very long, and stops it once its nodes have risen a few times.
func watchUntilRising(t *testing.T, o dovetail.Options, ask func(context.Context, dovetail.Options) error) {
	t.Helper()
	var stats cover.Stats
	ctx, cancel := context.WithCancel(cover.WithStats(t.Context(), func(s cover.Stats) { stats = s }))
	defer cancel()
	var last dovetail.Progress
	rises := 0
	o.Interval, o.Timeout = time.Millisecond, time.Minute
	o.Progress = func(p dovetail.Progress) {
		if p.Nodes < last.Nodes || p.Seconds < last.Seconds {
			t.Errorf("%+v came after %+v", p.Progress, last.Progress)
		}
		if p.Nodes > last.Nodes {
			rises++
		}
		if rises == 4 {
			cancel()
		}
		last = p
	}
	if err := ask(ctx, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("it ended with %v after %d rises", err, rises)
	}
	if stats.Nodes < last.Nodes || stats.Search == 0 {
		t.Errorf("the statistics are %+v, after %d nodes were reported", stats, last.Nodes)
	}
}

// nearMiss returns a puzzle that takes any solver far longer than a test.
func nearMiss(t *testing.T) *dovetail.Instance {
	return must(must(bench.Generate("square-miss", 40, 1, map[string]any{"style": "ragged"})).Open(t.Context()))
}

func TestEverySolverReportsRisingNodes(t *testing.T) {
	in := nearMiss(t)
	for name, o := range map[string]dovetail.Options{
		"auto": {Threads: 1}, "two threads": {Threads: 2}, "outline": {Solver: "outline"},
		"dlx": {Solver: "dlx"}, "backtrack": {Solver: "backtrack"}, "sat": {Solver: "sat"}, "learn": {Solver: "learn"},
	} {
		t.Run(name, func(t *testing.T) {
			watchUntilRising(t, o, func(ctx context.Context, o dovetail.Options) error {
				_, _, err := in.Solve(ctx, o)
				return err
			})
			watchUntilRising(t, o, func(ctx context.Context, o dovetail.Options) error {
				_, err := in.Count(ctx, o)
				return err
			})
		})
	}
}

// A sweep of this board takes far longer than the test, so its nodes must be told before it ends.
func TestDynamicProgrammingReportsRisingNodes(t *testing.T) {
	in := sample{name: "wide.toml", text: dominoes, input: dovetail.Input{Size: []int{22, 200}}}.open(t)
	watchUntilRising(t, dovetail.Options{Solver: "frontier", Threads: 2}, func(ctx context.Context, o dovetail.Options) error {
		_, err := in.Count(ctx, o)
		return err
	})
}

// The beam search and clause learning are no tree searches, and tell their nodes in another way.
func TestAutoReportsTheNodesOfItsOtherEngines(t *testing.T) {
	in := nearMiss(t)
	others := slices.DeleteFunc(auto.Techniques(), func(name string) bool { return name == "beam" || name == "learning" })
	watchUntilRising(t, dovetail.Options{Threads: 1, Disable: others}, func(ctx context.Context, o dovetail.Options) error {
		_, _, err := in.Solve(ctx, o)
		return err
	})
}
