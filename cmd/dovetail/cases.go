package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/base/text"
)

// answerCases prints what decide gives for each case, as soon as it is known. Once a search
// is cut short, the remaining cases are unknown.
func answerCases(con *console, cases []instance, unknown func(*instance) []byte, decide func(*instance) ([]byte, error)) error {
	return con.stream(func(answers io.Writer) (stopped error) {
		for k, in := range cases {
			cases[k] = instance{} // so that only one encoding is held at a time
			var text []byte
			if stopped == nil {
				text, stopped = decide(&in)
			}
			switch {
			case dovetail.CutShort(stopped) && text != nil: // the best so far
			case dovetail.CutShort(stopped):
				text = unknown(&in)
			case stopped != nil && !refused(stopped) && in.Case() > 0:
				return fmt.Errorf("%s: %w", in.Name(), stopped)
			case stopped != nil:
				return stopped
			}
			if _, err := answers.Write(text); err != nil {
				return err
			}
		}
		return stopped
	})
}

// unknown is the usual line for a case that has no answer.
func (f form) unknown(in *instance) []byte { return unknownLine(in.Case(), f.JSON) }

// errManyCases refuses a file for the flags that need a single case.
func errManyCases(path string, cases []instance, flags ...string) error {
	return usagef("%s has %d cases, but %s can be about only one: choose it with --case", displayName(path), len(cases), text.Enumerate(flags, "and"))
}

// ContestFlags are those of the commands square and nim.
type ContestFlags struct {
	File   string      `arg:"" optional:"" help:"Contest input (default: standard input)."`
	Case   *int        `placeholder:"K" help:"Answer only this case, counted from 1."`
	Search searchFlags `embed:""`
	SVG    string      `group:"Output" placeholder:"FILE" help:"Draw every case there."`

	picture    dovetail.Picture
	aboutOne   string // a flag that was given, and that cannot go with several cases
	drawsSoFar bool   // the picture is worth having even if the search is cut short
}

// run answers each case of a contest's input. decide is given a context that reports statistics.
func (c *ContestFlags) run(ctx context.Context, con *console, input inputFlags, decide func(context.Context, *instance) ([]byte, error)) error {
	if err := con.checkDestination("--svg", c.SVG, c.File); err != nil {
		return err
	}
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	input.Case = c.Case
	cases, err := input.readCases(ctx, con, c.File)
	if err != nil {
		return unknownIfCut(con, c.Search.Form.JSON, err)
	}
	if c.aboutOne != "" && len(cases) > 1 {
		return errManyCases(c.File, cases, c.aboutOne)
	}
	err = answerCases(con, cases, c.Search.Form.unknown, func(in *instance) ([]byte, error) {
		return decide(c.Search.measure(ctx, in), in)
	})
	if c.SVG == "" || err != nil && (!c.drawsSoFar || !dovetail.CutShort(err)) {
		return err
	}
	if err == nil {
		return con.writeSVG(ctx, c.SVG, &c.picture)
	}
	return cmp.Or(con.drawSoFar(ctx, c.SVG, func(context.Context) (*dovetail.Picture, error) { return &c.picture, nil }), err)
}

// solve also draws the case, if that is wanted.
func (c *ContestFlags) solve(ctx context.Context, in *instance) (dovetail.Solution, bool, error) {
	s, found, err := in.Solve(ctx, c.Search.options(in.con))
	if err == nil && c.SVG != "" {
		err = c.picture.AddCase(ctx, in.Instance, s, found)
	}
	return s, found, err
}
