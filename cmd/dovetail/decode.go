package main

import (
	"context"
	"io"

	"github.com/dovetail/dovetail"
)

type decodeCmd struct {
	File   string      `arg:"" help:"The file that was given to encode."`
	Answer string      `arg:"" optional:"" help:"The solver's output, with its s and v lines, or a line of --json (default: standard input)."`
	Input  inputFlags  `embed:""`
	Limit  timeoutFlag `embed:""`
	JSON   bool        `group:"Output" help:"Print one JSON object."`
	SVG    string      `group:"Output" placeholder:"FILE" help:"Draw a puzzle's solution there."`
}

func (*decodeCmd) Help() string {
	return "For example: dovetail encode p.toml --to cnf | cadical -q | dovetail decode p.toml."
}

func (c *decodeCmd) Run(ctx context.Context, con *console) error {
	if isStdin(c.File) && isStdin(c.Answer) {
		return errBothOnStdin
	}
	if err := con.checkDestination("--svg", c.SVG, c.Answer); err != nil {
		return err
	}
	ctx, stop := c.Limit.limit(ctx)
	defer stop()
	in, err := c.Input.loadFor(ctx, con, c.File, c.SVG)
	if err != nil {
		return unknownIfCut(con, c.JSON, err)
	}
	var solutions []dovetail.Solution
	s, err := withInput(ctx, con, c.Answer, func(r io.Reader) (dovetail.Solution, error) {
		s, found, err := in.Decode(ctx, r, dovetail.Options{})
		if found {
			solutions = append(solutions, s)
		}
		return s, err
	})
	if err != nil {
		return unknownIfCut(con, c.JSON, err)
	}
	if solutions == nil {
		con.notef("that there is no solution is the solver's word: only a proof could check it")
	}
	if err := in.printVerdict(ctx, s, solutions != nil, form{JSON: c.JSON}); err != nil || c.SVG == "" {
		return err
	}
	return in.draw(ctx, c.SVG, solutions)
}
