package main

import (
	"context"
	"os"

	"github.com/dovetail/dovetail/internal/bench/proc"
	"github.com/dovetail/dovetail/internal/bench/runner"
)

type benchCommands struct {
	Bench  benchCmd  `cmd:"" group:"Benchmark" help:"Compare solvers on a built-in suite, an experiment or your files."`
	Report reportCmd `cmd:"" group:"Benchmark" help:"Make tables, plots and a web page from saved results."`

	// The processes that bench starts for each run.
	BenchSupervise superviseCmd `cmd:"" hidden:""`
	BenchWork      benchWorkCmd `cmd:"" hidden:""`
}

type superviseCmd struct {
	Request string `arg:""`
}

func (c *superviseCmd) Run(ctx context.Context) error { return proc.Supervise(ctx, c.Request) }

type benchWorkCmd struct {
	Request string `arg:""`
}

func (c *benchWorkCmd) Run(ctx context.Context, out *output) error {
	return runner.Work(ctx, c.Request, os.Stdin, out)
}
