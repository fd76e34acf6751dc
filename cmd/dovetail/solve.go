package main

import "context"

type solveCmd struct {
	File   string      `arg:"" optional:"" help:"A .dlx or .toml file (default: DLX text on standard input)."`
	Search searchFlags `embed:""`
}

func (c *solveCmd) Run(ctx context.Context, out *output) error {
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
	solution, found, err := solveChecked(c.Search.measure(ctx, in.problem, in.encode), solver, in.problem)
	if err != nil {
		return err
	}
	if !found {
		out.printf("no solution\n")
	}
	in.print(out, solution)
	return nil
}
