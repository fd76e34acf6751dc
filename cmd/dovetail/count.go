package main

import "context"

type countCmd struct {
	File   string      `arg:"" optional:"" help:"A .dlx or .toml file (default: DLX text on standard input)."`
	Search searchFlags `embed:""`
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
	n, err := solver.Count(c.Search.measure(ctx, in.problem, in.encode), in.problem)
	if err != nil {
		return err
	}
	out.printf("%s\n", n)
	return nil
}
