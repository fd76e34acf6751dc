package main

import (
	"context"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
)

// measure returns a context under which each search prints what --stats and --engines ask for.
func (f *searchFlags) measure(ctx context.Context, in *instance) context.Context {
	return f.measureAfter(ctx, in.con, nil, in.took)
}

// measureAfter takes the time that was spent before the question, and the problem if no instance knows it.
func (f *searchFlags) measureAfter(ctx context.Context, con *console, p *cover.Problem, took time.Duration) context.Context {
	if !f.Stats && !f.Engines {
		return ctx
	}
	return cover.WithStats(ctx, func(s cover.Stats) {
		s.Encode += took
		if p != nil {
			s.Items, s.Options = p.NumItems(), p.NumOptions()
		}
		con.showStats(f, s)
	})
}

// watch has a question show its progress on a line, if standard error is a terminal. Call
// done after it: that clears the line, and only then passes on the statistics.
func (con *console) watch(ctx context.Context, o *dovetail.Options) (_ context.Context, done func()) {
	if !con.progressLine {
		return ctx, func() {}
	}
	line := newProgressLine(con.stderr)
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
func watched[T any](ctx context.Context, con *console, o dovetail.Options, ask func(context.Context, dovetail.Options) (T, error)) (T, error) {
	ctx, done := con.watch(ctx, &o)
	defer done()
	return ask(ctx, o)
}
