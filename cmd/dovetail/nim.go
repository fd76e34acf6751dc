package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/nim"
)

type nimCmd struct {
	File   string      `arg:"" optional:"" help:"Contest input (default: standard input)."`
	Moves  string      `default:"flip" enum:"fixed,rotate,flip" help:"How a cluster may move besides sliding: fixed, rotate or flip (turn and reflect)."`
	Pairs  string      `default:"order" enum:"order,all" help:"The options: equal clusters paired in order, or all pairs of them."`
	Search searchFlags `embed:""`
}

func (c *nimCmd) config() nim.Config {
	config := nim.Config{Moves: map[string]nim.Moves{"fixed": nim.Fixed, "rotate": nim.Rotate, "flip": nim.Flip}[c.Moves]}
	if c.Pairs == "all" {
		config.Pairing = nim.AllPairs
	}
	return config
}

func (c *nimCmd) Run(ctx context.Context, out *output) error {
	ctx, stop := c.Search.limit(ctx)
	defer stop()
	solver, err := c.Search.solver()
	if err != nil {
		return err
	}
	cases, err := readFile(ctx, c.File, nim.Read)
	if err != nil {
		return err
	}
	for k, one := range cases {
		yes, err := c.match(ctx, solver, one)
		if err != nil {
			return fmt.Errorf("%s: case %d: %w", displayName(c.File), k+1, err)
		}
		out.printf("%s\n", map[bool]string{true: "YES", false: "NO"}[yes])
	}
	return nil
}

func (c *nimCmd) match(ctx context.Context, solver cover.Solver, one nim.Case) (bool, error) {
	began := time.Now()
	e, err := abandonable(ctx, func() (*nim.Encoding, error) { return nim.Encode(ctx, one, c.config()) })
	if err != nil {
		return false, err
	}
	_, found, err := solveChecked(c.Search.measure(ctx, e.Problem(), time.Since(began)), solver, e.Problem())
	if _, unmatched := e.Unmatched(); err == nil && !found && !unmatched {
		return false, errors.New("the solver found no matching, but there is one")
	}
	return found, err
}
