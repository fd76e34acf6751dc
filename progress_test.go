package dovetail_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/bench"
	"github.com/dovetail/dovetail/cover"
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

func TestEverySolverReportsRisingNodes(t *testing.T) {
	made, err := bench.Generate("square-miss", 40, 1, map[string]any{"style": "ragged"})
	if err != nil {
		t.Fatal(err)
	}
	in, err := made.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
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
