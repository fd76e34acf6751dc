package main

import (
	"context"

	"github.com/dovetail/dovetail"
)

type sampleCmd struct {
	File  string `arg:"" optional:"" help:"A problem or a puzzle (default: DLX text on standard input)."`
	Limit int    `default:"1" placeholder:"N" help:"How many to draw (default: 1). The same solution may come twice."`
	Seed  uint64 `default:"1" help:"The same seed gives the same solutions."`
	QuestionFlags
	SVG string `group:"Output" placeholder:"FILE" help:"Draw a puzzle's solutions there."`
}

func (c *sampleCmd) Run(ctx context.Context, con *console) error {
	switch {
	case c.Limit < 1 || c.Limit > dovetail.MaxSamples:
		return usagef("--limit must be between 1 and %d", dovetail.MaxSamples)
	case c.SVG != "" && c.Limit > dovetail.MaxDrawn:
		return usagef("--svg draws at most %d solutions", dovetail.MaxDrawn)
	}
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	return unknownInJSON(con, c.Search.Form.JSON, c.sample(ctx, con))
}

func (c *sampleCmd) sample(ctx context.Context, con *console) error {
	in, err := c.Input.loadFor(ctx, con, c.File, c.SVG)
	if err != nil {
		return err
	}
	o, keep := c.options(con), 0
	o.Limit, o.Seed = c.Limit, c.Seed
	if c.SVG != "" {
		keep = c.Limit
	}
	kept, err := in.printEach(ctx, in.Sample(c.Search.measure(ctx, in), o), keep, c.Search.Form)
	if err != nil || c.SVG == "" {
		return err
	}
	return in.draw(ctx, c.SVG, kept)
}
