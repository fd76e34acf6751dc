package main

import (
	"context"
	"math/big"
)

type countCmd struct {
	File     string      `arg:"" optional:"" help:"A .dlx or .toml file (default: DLX text on standard input)."`
	Distinct bool        `help:"Count a puzzle's tilings up to the board's symmetries."`
	Search   searchFlags `embed:""`
}

func (c *countCmd) Run(ctx context.Context, out *output) error {
	ctx, stop := c.Search.limit(ctx)
	defer stop()
	solver, err := c.Search.solver()
	if err != nil {
		return err
	}
	in, err := loadInstance(ctx, c.File)
	if err != nil {
		return err
	}
	ctx = c.Search.measure(ctx, in.problem, in.encode)
	var n *big.Int
	if c.Distinct {
		n, err = in.countDistinct(ctx, solver)
	} else {
		n, err = solver.Count(ctx, in.problem)
	}
	if err != nil {
		return err
	}
	if n.Sign() == 0 {
		in.noteMoves()
	}
	out.printf("%s\n", n)
	return nil
}
