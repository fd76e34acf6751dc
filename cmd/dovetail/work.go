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

func (c *workCmd) Run(ctx context.Context, out *output) error {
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
		return c.fail(out, c.Shard, err)
	}
	ctx = c.Search.measureAfter(ctx, p, time.Since(began))
	step := min(cmp.Or(c.Step, job.Shards()), job.Shards())
	for i := c.Shard; i == c.Shard || i < job.Shards(); i += step {
		n, err := watched(ctx, c.Search.options(), func(ctx context.Context, o dovetail.Options) (*big.Int, error) { return job.Work(ctx, i, o) })
		if err != nil {
			return c.fail(out, i, err)
		}
		if err := c.print(out, i, exactCount(n)); err != nil {
			return err
		}
	}
	return nil
}

func (c *workCmd) fail(out *output, i int, err error) error {
	if !dovetail.CutShort(err) {
		return err
	}
	return errors.Join(err, c.print(out, i, partialCount(foundBefore(err), false)))
}

// print labels a shard's number, so that nobody takes it for the job's.
func (c *workCmd) print(out *output, i int, result countJSON) error {
	result.Shard = &i
	if !c.Search.JSON {
		out.printf("shard %d: ", i)
	}
	return errors.Join(result.print(out, c.Search.JSON), out.Flush())
}
