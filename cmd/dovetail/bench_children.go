package main

import (
	"context"
	"os"

	"github.com/dovetail/dovetail/internal/bench/proc"
	"github.com/dovetail/dovetail/internal/bench/runner"
)

type superviseCmd struct {
	Request string `arg:""`
}

func (c *superviseCmd) Run(ctx context.Context, _ *console) error {
	return proc.Supervise(ctx, c.Request)
}

type benchWorkCmd struct {
	Request string `arg:""`
}

func (c *benchWorkCmd) Run(ctx context.Context, con *console) error {
	return runner.Work(ctx, c.Request, nil, os.Stdin, con)
}
