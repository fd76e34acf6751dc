package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/bench/plan"
	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/bench/report"
	"github.com/dovetail/dovetail/internal/bench/runner"
)

type benchCmd struct {
	Files []string `arg:"" optional:"" name:"file" help:"Problems, puzzles or, with --from, contest input (default: a short tour of the solvers)."`

	Suite      string `group:"Instances" xor:"source" placeholder:"NAME" help:"A built-in suite: first (the default), quick, full, comparison, puzzles or field."`
	Experiment string `group:"Instances" xor:"source" placeholder:"FILE" help:"A TOML file of instances, solvers and limits. Flags override it."`
	From       string `group:"Instances" placeholder:"FORMAT" help:"The files' format: ${formats}. Each case is an instance."`
	Pairs      string `group:"Instances" placeholder:"order|all" help:"The encoding of --from nim (default: order)."`
	Moves      string `group:"Instances" placeholder:"fixed|rotate|flip" help:"What a cluster of --from nim may do (default: flip)."`
	Assemble   bool   `group:"Instances" help:"With --from nim: pack the first board's clusters to make the second."`
	Copies     string `group:"Instances" placeholder:"together|apart" help:"apart makes each copy of a puzzle's piece an item of its own."`
	Label      string `group:"Instances" placeholder:"NAME" help:"Make the files one family, which is plotted against their numbers of options."`
	Task       string `group:"Instances" placeholder:"solve|count|optimize" help:"What to do with the files (default: solve)."`

	Solvers    []string `group:"Solvers" placeholder:"NAME" help:"Built-in solvers, or the experiment's (default: all of those, or auto, bitset, dlx, sat and backtrack)."`
	Threads    int      `group:"Solvers" placeholder:"N" help:"Threads for each solver but sat (default: 1)."`
	Symmetry   string   `group:"Solvers" placeholder:"on|off" help:"Whether auto may use symmetries."`
	Disable    []string `group:"Solvers" placeholder:"NAME" help:"Engines and techniques that auto does without."`
	AMO        amoFlag  `group:"Solvers" embed:""`
	SATCommand string   `group:"Solvers" name:"sat-command" placeholder:"'cadical -q'" help:"Run this SAT solver in place of gophersat."`

	Timeout    string `group:"Runs" placeholder:"10s" help:"Wall time for each run (default: the suite's, or 10s)."`
	CPUTimeout string `group:"Runs" name:"cpu-timeout" placeholder:"10s" help:"CPU time for each run, which is fairer on a busy machine. --timeout is then five times that by default."`
	Memory     string `group:"Runs" placeholder:"4GiB" help:"Memory for each run, with its child processes (default: 4GiB)."`
	Repeats    *int   `group:"Runs" placeholder:"N" help:"Runs of each solver on each instance (default: 1)."`
	Shuffles   *int   `group:"Runs" placeholder:"N" help:"Run N seeded shuffles of each instance, beside the order given."`

	Out    string      `group:"Output" placeholder:"DIR" help:"Keep results.jsonl and the report here, and resume from them."`
	Report reportFlags `group:"Output" embed:""`
}

func (c *benchCmd) Run(ctx context.Context, con *console) (err error) {
	p, err := c.plan(ctx, con)
	if err != nil {
		return err
	}
	for _, warning := range p.Warnings {
		con.warnf("%s", report.Printable(warning))
	}
	// A report's options are tried now, rather than after hours of runs.
	var entrants []record.Result
	for _, s := range p.Solvers {
		entrants = append(entrants, record.Result{Solver: s.Name, Settings: s.Settings})
	}
	if _, err := c.Report.build(entrants); err != nil {
		return err
	}

	options := runner.Options{Supervise: "bench-supervise", Work: "bench-work"}
	if c.Out != "" {
		options.Log, err = record.Open(c.Out)
		if err != nil {
			return usageError{err}
		}
		defer func() { err = errors.Join(err, options.Log.Close()) }()
	}
	progress, endProgress := con.observeRuns()
	options.Progress = progress
	outcome, err := runner.Run(ctx, p, options)
	endProgress()
	if outcome.Reused > 0 {
		con.notef("reused %d of %d results from %s", outcome.Reused, len(outcome.Results), filepath.Join(c.Out, record.FileName))
	}
	if _, bad := errors.AsType[plan.InputError](err); bad {
		err = usageError{err}
	}
	if err != nil {
		if c.Out != "" && dovetail.CutShort(err) {
			con.notef("the finished runs are saved in %s; the same command resumes", c.Out)
		}
		return err
	}
	return c.Report.publish(ctx, con, outcome.Results, c.Out)
}

func (c *benchCmd) plan(ctx context.Context, con *console) (*plan.Plan, error) {
	e, err := c.experiment(ctx, con)
	if err != nil {
		return nil, err
	}
	if c.CPUTimeout != "" {
		e.CPUTimeout, e.Timeout = c.CPUTimeout, ""
	}
	e.Timeout, e.Memory, e.Repeats = cmp.Or(c.Timeout, e.Timeout), cmp.Or(c.Memory, e.Memory), cmp.Or(c.Repeats, e.Repeats)
	e.AllShuffles = c.Shuffles
	e.Open = func(path string) (io.ReadCloser, string, error) { return con.open(ctx, path) }
	if len(c.Files) > 0 {
		e.UseFiles(plan.Group{Files: c.Files, From: c.From, Rules: c.rules(), Label: c.Label, Task: record.Task(c.Task)})
	}
	tuning := plan.Tuning{Threads: c.Threads, Symmetry: c.Symmetry, Disable: c.Disable, AMO: given(c.AMO.AMO), SATCommand: c.SATCommand}
	if err := e.Choose(c.Solvers, tuning); err != nil {
		return nil, usageError{err}
	}
	p, err := abandon.Value(ctx, e.Plan)
	switch {
	case err != nil && c.Experiment != "":
		return nil, usagef("%s: %w", displayName(c.Experiment), err)
	case err != nil:
		return nil, usageError{err}
	}
	return p, nil
}

func (c *benchCmd) rules() plan.Rules {
	return plan.Rules{Copies: c.Copies, Pairs: c.Pairs, Moves: c.Moves, Assemble: c.Assemble}
}

func (c *benchCmd) experiment(ctx context.Context, con *console) (*plan.Experiment, error) {
	switch {
	case len(c.Files) == 0 && (c.From+c.Label+c.Task != "" || c.rules() != plan.Rules{}):
		return nil, usagef("--from, --pairs, --moves, --assemble, --copies, --label and --task apply to files, and none is given (- is standard input)")
	case len(c.Files) > 0 && c.Suite != "":
		return nil, usagef("give files or --suite, not both")
	case c.Experiment != "":
		e, err := readFile(ctx, con, c.Experiment, plan.Read)
		if err == nil {
			e.Dir = filepath.Dir(c.Experiment)
		}
		return e, err
	case len(c.Files) > 0:
		return new(plan.Experiment), nil
	}
	e, err := plan.Suite(cmp.Or(c.Suite, "first"))
	if err != nil {
		return nil, usageError{err}
	}
	return e, nil
}
