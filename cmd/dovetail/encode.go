package main

import (
	"context"

	"github.com/dovetail/dovetail"
)

type encodeCmd struct {
	File       string      `arg:"" optional:"" help:"A problem or a puzzle (default: DLX text on standard input)."`
	To         string      `required:"" enum:"dlx,json,cnf,opb,lp" placeholder:"dlx|json|cnf|opb|lp" help:"The format to write."`
	Costs      *bool       `negatable:"" help:"Whether to write costs (default: yes, but dlx and opb leave out a puzzle's default costs if every tiling has as many pieces)."`
	Maximize   bool        `help:"With --to opb or --to lp: ask for the greatest cost."`
	LongColors bool        `help:"With --to dlx: keep the colours' names, which are otherwise cut to the one byte that Knuth's programs take."`
	OldHeader  bool        `help:"With --to opb: write the header from before 2024, which clasp 3.3 needs."`
	Encoding   amoFlag     `embed:""`
	Input      inputFlags  `embed:""`
	Assume     assumeFlags `embed:""`
	Limit      timeoutFlag `embed:""`
}

func (*encodeCmd) Help() string {
	return "In CNF, OPB and LP, variable k is option k, counted from 1. The decode command reads a solver's answer back."
}

func (c *encodeCmd) Run(ctx context.Context, con *console) error {
	if c.Encoding.AMO != nil && c.To != "cnf" {
		con.warnf("--amo has no effect on --to %s, which states bounds directly", c.To)
	}
	ctx, stop := c.Limit.limit(ctx)
	defer stop()
	in, err := c.Input.load(ctx, con, c.File)
	if err != nil {
		return err
	}
	in.warnIfUncountable()
	// The writers have their own buffers. Giving them the file itself lets a
	// write to a stalled pipe be abandoned.
	return in.Encode(ctx, con.stdout,
		dovetail.Output{Format: c.To, Costs: c.Costs, LongColors: c.LongColors, OldHeader: c.OldHeader},
		dovetail.Options{With: c.Assume.With, Without: c.Assume.Without, Maximize: c.Maximize, AMO: given(c.Encoding.AMO)})
}
