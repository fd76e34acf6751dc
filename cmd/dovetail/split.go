package main

import (
	"context"
	"os"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/longrun/shard"
)

type splitCmd struct {
	File     string      `arg:"" optional:"" help:"A problem or a puzzle (default: DLX text on standard input)."`
	Shards   int         `required:"" placeholder:"N" help:"How many shards to make."`
	Out      string      `required:"" placeholder:"DIR" help:"The job folder, which must be new or empty."`
	Distinct bool        `help:"Count a puzzle's tilings up to the board's symmetries."`
	Mirrors  mirrorsFlag `embed:""`
	MaxArray *int        `placeholder:"N" help:"Most tasks in the Slurm array; each then counts several shards (default: the site's MaxArraySize)."`
	QuestionFlags
}

type splitJSON struct {
	Job         string `json:"job"`
	Shards      int    `json:"shards"`
	Subproblems int    `json:"pieces"`
	Script      string `json:"script"`
}

func (c *splitCmd) Run(ctx context.Context, con *console) error {
	if c.MaxArray != nil && *c.MaxArray < 1 {
		return usagef("--max-array must be at least 1")
	}
	if err := c.Mirrors.apply(c.Distinct, &c.Input); err != nil {
		return err
	}
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	summary, err := c.split(ctx, con)
	if err != nil {
		return unknownInJSON(con, c.Search.Form.JSON, err)
	}
	return c.report(con, summary)
}

func (c *splitCmd) split(ctx context.Context, con *console) (dovetail.JobSummary, error) {
	program, err := os.Executable()
	if err != nil {
		return dovetail.JobSummary{}, err
	}
	in, err := c.Input.load(ctx, con, c.File)
	if err != nil {
		return dovetail.JobSummary{}, err
	}
	o := c.options(con)
	o.Distinct = c.Distinct
	return in.Split(c.Search.measure(ctx, in), dovetail.Split{Dir: c.Out, Shards: c.Shards, Program: program, MaxTasks: given(c.MaxArray)}, o)
}

func (c *splitCmd) report(con *console, made dovetail.JobSummary) error {
	switch {
	case c.Search.Form.JSON:
		return con.json(splitJSON{made.ID, made.Shards, made.Subproblems, made.Script})
	case made.Empty > 0 && made.Indivisible:
		con.notef("more shards would only repeat each other's work, so %d of %d are empty; give the others threads and memory instead, or cut a plain tree search with --disable frontier,memo,learning", made.Empty, made.Shards)
	case made.Empty > 0:
		con.notef("the search is too small to fill every shard: %d of %d are empty", made.Empty, made.Shards)
	}
	con.notef("wrote shards 0 to %d; run sbatch %s, or work on each, then dovetail merge %s", made.Shards-1, shard.Quote(made.Script), shard.Quote(c.Out))
	return nil
}
