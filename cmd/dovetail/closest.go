package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/text"
)

// closestCases is solve with --closest.
func (c *solveCmd) closestCases(ctx context.Context, con *console, cases []instance) error {
	switch {
	case c.Certificate != "":
		return usagef("--closest cannot go with --certificate")
	case len(cases) != 1:
		return errManyCases(c.File, cases, "--closest")
	}
	in := &cases[0]
	if err := in.introduce(c.SVG); err != nil {
		return err
	}
	if c.SVG != "" && in.Puzzle() == nil {
		return usagef("--closest --svg needs a puzzle")
	}
	closest, stopped := watched(c.Search.measure(ctx, in), con, c.options(con), in.Closest)
	if closest == nil {
		return unknownIfCut(con, c.Search.Form.JSON, stopped)
	}
	text, err := in.appendSolution(context.WithoutCancel(ctx), nil, closest.Solution, c.Search.Form, closeAnswer(closest))
	if err != nil {
		return err
	}
	if !c.Search.Form.JSON && !closest.Found {
		text = fmt.Appendln(text, in.closeLine(closest))
	}
	_, _ = con.Write(text)
	if c.SVG != "" {
		err = in.drawSoFar(ctx, c.SVG, []dovetail.Solution{closest.Solution}, nil)
	}
	return cmp.Or(err, stopped)
}

// closeAnswer returns what --json says beside the options.
func closeAnswer(c *dovetail.Closest) answer {
	a := answer{Status: statusUnknown, Unmet: &c.Unmet, UnmetBound: &c.Bound, Open: append([]dovetail.Shortfall{}, c.Open...), Proven: &c.Proven}
	if c.Found || c.Refuted {
		a.Status = statusOf(c.Found, nil)
	}
	return a
}

// closeLine says what is left open, and whether less could be.
func (in *instance) closeLine(c *dovetail.Closest) string {
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	line, unmet, open := string(statusUnknown), "a demand of %s unmet", ": "
	if c.Refuted {
		line = noSolution
	}
	if p := in.Puzzle(); p != nil {
		unmet, open = unmetSpace(p), ", and is short of the piece "
		if len(c.Open) > 1 {
			open = ", and is short of the pieces "
		}
	}
	line += "; the closest leaves " + fmt.Sprintf(unmet, number(c.Unmet))
	var names []string
	for _, s := range c.Open {
		names = append(names, s.String())
	}
	if len(names) > 0 {
		line += open + text.Enumerate(names, "and")
	}
	if c.Proven {
		return line + "; proven least"
	}
	return line + "; not proven least, bound " + number(c.Bound)
}

// unmetSpace returns a format for what a puzzle's closest packing leaves.
func unmetSpace(p *tiling.Puzzle) string {
	measure := "an area of %s"
	if p.Board.Solid() {
		measure = "a volume of %s"
	}
	if p.Gaps { // then it is the pieces that are measured, and not the board
		return measure + " unplaced"
	}
	return measure + " uncovered"
}
