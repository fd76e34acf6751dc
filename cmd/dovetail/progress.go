package main

import (
	"context"
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"golang.org/x/term"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
)

// measure returns a context under which each search prints what --stats and --engines ask for.
func (f *searchFlags) measure(ctx context.Context, in *instance) context.Context {
	return f.measureAfter(ctx, nil, in.took)
}

// measureAfter takes the time that was spent before the question, and the problem if no instance knows it.
func (f *searchFlags) measureAfter(ctx context.Context, p *cover.Problem, took time.Duration) context.Context {
	if !f.Stats && !f.Engines {
		return ctx
	}
	return cover.WithStats(ctx, func(s cover.Stats) {
		s.Encode += took
		if p != nil {
			s.Items, s.Options = p.NumItems(), p.NumOptions()
		}
		if f.Stats {
			f.printStats(s)
		}
		f.printEngines(s)
	})
}

func (f *searchFlags) printStats(s cover.Stats) {
	conflicts := ""
	if s.Conflicts > 0 {
		conflicts = fmt.Sprintf(", %d conflicts", s.Conflicts)
	}
	if s.Formula.Encoding != "" {
		s.Method += fmt.Sprintf(", %d variables, %d clauses", s.Formula.Variables, s.Formula.Clauses)
	}
	fmt.Fprintf(os.Stderr, "%d items, %d options; encode %.3fs, setup %.3fs, solve %.3fs; %d nodes%s; %s: %s\n",
		s.Items, s.Options, s.Encode.Seconds(), s.Setup.Seconds(), s.Search.Seconds(), s.Nodes, conflicts, f.Solver, s.Method)
}

func (f *searchFlags) printEngines(s cover.Stats) {
	if !f.Engines {
		return
	}
	table := tabwriter.NewWriter(os.Stderr, 0, 0, 2, ' ', 0)
	rows := "engine\teffort\ttime\tanswered\n"
	for _, e := range s.Engines {
		answered := "no"
		if e.Answered {
			answered = "yes"
		}
		rows += fmt.Sprintf("%s\t%.3g\t%.3fs\t%s\n", e.Name, e.Effort, e.Time.Seconds(), answered)
	}
	_, _ = table.Write([]byte(rows))
	_ = table.Flush()
}

// watch has a question show its progress on a line, if standard error is a terminal. Call
// done after it: that clears the line, and only then passes on the statistics.
func watch(ctx context.Context, o *dovetail.Options) (_ context.Context, done func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) || os.Getenv("TERM") == "dumb" {
		return ctx, func() {}
	}
	line := newProgressLine(os.Stderr)
	o.Progress = func(p dovetail.Progress) {
		switch {
		case p.Best == nil:
			line.Show(p.Progress)
		case len(p.Best.Solutions) == 0:
			line.ShowBound(p.Best.Bound)
		default:
			line.ShowGap(p.Best.Solutions[0].Cost, p.Best.Bound)
		}
	}
	var stats *cover.Stats
	return cover.WithStats(ctx, func(s cover.Stats) { stats = &s }), func() {
		line.Clear()
		if stats != nil {
			cover.ReportStats(ctx, *stats)
		}
	}
}

// watched asks a question under watch.
func watched[T any](ctx context.Context, o dovetail.Options, ask func(context.Context, dovetail.Options) (T, error)) (T, error) {
	ctx, done := watch(ctx, &o)
	defer done()
	return ask(ctx, o)
}
