package main

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/dovetail/dovetail"
)

type workCmd struct {
	Dir    string      `arg:"" help:"A job folder that split wrote."`
	Shard  int         `required:"" placeholder:"I" help:"The shard to count, from 0."`
	Step   int         `placeholder:"N" help:"Go on to shards I+N, I+2N and so on."`
	Search searchFlags `embed:""`
}

func (c *workCmd) Run(ctx context.Context, con *console) error {
	if c.Step < 0 {
		return usagef("--step must not be negative")
	}
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	began := time.Now()
	job, err := dovetail.OpenJob(c.Dir)
	if err != nil {
		return err
	}
	p, err := job.Problem(ctx)
	if err != nil {
		return c.fail(con, c.Shard, err)
	}
	ctx = c.Search.measureAfter(ctx, con, p, time.Since(began))
	step := min(cmp.Or(c.Step, job.Shards()), job.Shards())
	for i := c.Shard; i == c.Shard || i < job.Shards(); i += step {
		n, err := watched(ctx, con, c.Search.options(con), func(ctx context.Context, o dovetail.Options) (*big.Int, error) { return job.Work(ctx, i, o) })
		if err != nil {
			return c.fail(con, i, err)
		}
		if err := c.print(con, i, exactCount(n)); err != nil {
			return err
		}
	}
	return nil
}

func (c *workCmd) fail(con *console, i int, err error) error {
	if !dovetail.CutShort(err) {
		return err
	}
	return errors.Join(err, c.print(con, i, con.partialCount(foundBefore(err), false)))
}

// print labels a shard's number, so that nobody takes it for the job's.
func (c *workCmd) print(con *console, i int, result countJSON) error {
	result.Shard = &i
	if !c.Search.Form.JSON {
		con.printf("shard %d: ", i)
	}
	return errors.Join(result.print(con, c.Search.Form.JSON), con.Flush())
}
