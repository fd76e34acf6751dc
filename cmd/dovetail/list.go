package main

import (
	"cmp"
	"context"
	"strconv"

	"github.com/dovetail/dovetail"
)

type listCmd struct {
	File     string      `arg:"" optional:"" help:"A problem or a puzzle (default: DLX text on standard input)."`
	Limit    *int        `placeholder:"N" help:"Stop after N solutions."`
	Distinct bool        `help:"Print one tiling of each class that the puzzle's symmetries make."`
	Mirrors  mirrorsFlag `embed:""`
	QuestionFlags
	SVG string `group:"Output" placeholder:"FILE" help:"Draw a puzzle's solutions there, up to 1000 of them."`
}

func (c *listCmd) Run(ctx context.Context, con *console) error {
	o := c.options(con)
	o.Distinct, o.Limit = c.Distinct, given(c.Limit)
	if c.Limit != nil && *c.Limit < 1 {
		return usagef("--limit must be at least 1")
	}
	if err := cmp.Or(c.Mirrors.apply(c.Distinct, &c.Input), o.Validate()); err != nil {
		return err
	}
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	return unknownInJSON(con, c.Search.Form.JSON, c.list(ctx, con, o))
}

// list draws the solutions so far even if the search is cut short.
func (c *listCmd) list(ctx context.Context, con *console, o dovetail.Options) error {
	in, err := c.Input.loadFor(ctx, con, c.File, c.SVG)
	if err != nil {
		return err
	}
	keep := 0
	if c.SVG != "" {
		keep = dovetail.MaxDrawn + 1
	}
	kept, stopped := in.printEach(ctx, in.List(c.Search.measure(ctx, in), o), keep, c.Search.Form)
	if c.SVG == "" || stopped != nil && (!dovetail.CutShort(stopped) || len(kept) == 0) {
		return stopped
	}
	if len(kept) > dovetail.MaxDrawn {
		kept = kept[:dovetail.MaxDrawn]
		con.notef("--svg has the first %d solutions", dovetail.MaxDrawn)
	}
	numbers := make([]string, len(kept))
	for k := range numbers {
		numbers[k] = strconv.Itoa(k + 1)
	}
	return cmp.Or(in.drawSoFar(ctx, c.SVG, kept, numbers), stopped)
}

// drawSoFar is draw for solutions that are worth a moment even after the time limit.
func (in *instance) drawSoFar(ctx context.Context, path string, solutions []dovetail.Solution, captions []string) error {
	return in.con.drawSoFar(ctx, path, func(ctx context.Context) (*dovetail.Picture, error) { return in.Draw(ctx, solutions, captions) })
}

func (con *console) drawSoFar(ctx context.Context, path string, draw func(context.Context) (*dovetail.Picture, error)) error {
	later, stop := withGrace(ctx)
	defer stop()
	picture, err := draw(later)
	if err == nil {
		err = con.writeSVG(later, path, picture)
	}
	if dovetail.CutShort(err) {
		con.notef("there was no time to draw %s", path)
		return ctx.Err()
	}
	return err
}
