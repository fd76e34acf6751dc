package main

import (
	"context"
	"io"

	"github.com/dovetail/dovetail"
)

type checkCmd struct {
	File   string      `arg:"" help:"A problem or a puzzle."`
	Answer string      `arg:"" optional:"" help:"A certificate, or the output of solve, optimize or sat (default: standard input)."`
	Input  inputFlags  `embed:""`
	Assume assumeFlags `embed:""`
	Limit  timeoutFlag `embed:""`
	JSON   bool        `group:"Output" help:"Print one JSON object."`
}

func (*checkCmd) Help() string {
	return "The exit status is 0 if the answer holds, and 1 if it does not."
}

type verdictJSON struct {
	Holds  bool   `json:"holds"`
	Status status `json:"status"` // as far as the answer shows
	Reason string `json:"reason,omitzero"`
}

var errBothOnStdin = usagef("the problem and the answer cannot both come from standard input")

func (c *checkCmd) Run(ctx context.Context, con *console) error {
	if isStdin(c.File) && isStdin(c.Answer) {
		return errBothOnStdin
	}
	ctx, stop := c.Limit.limit(ctx)
	defer stop()
	in, err := c.Input.load(ctx, con, c.File)
	if err != nil {
		return err
	}
	v, err := withInput(ctx, con, c.Answer, func(r io.Reader) (dovetail.Verdict, error) {
		return in.Check(ctx, r, dovetail.Options{With: c.Assume.With, Without: c.Assume.Without})
	})
	if err != nil {
		return err
	}
	line, words := verdictJSON{Holds: true, Status: statusSat}, "the solution holds"
	switch {
	case v.Fault != nil:
		line, words = verdictJSON{Status: statusUnknown, Reason: v.Fault.Error()}, "the answer does not hold: "+v.Fault.Error()
	case v.Certificate:
		line.Status, words = statusUnsat, "the certificate holds: there is no solution"
	}
	if c.JSON {
		err = con.json(line)
	} else {
		con.printf("%s\n", words)
	}
	if err == nil && v.Fault != nil {
		return exitStatus(exitFailure)
	}
	return err
}
