package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/longrun/shard"
)

type mergeCmd struct {
	Dir   string      `arg:"" help:"A job folder that split wrote."`
	Limit timeoutFlag `embed:""`
	JSON  bool        `group:"Output" help:"Print one JSON object."`
	Stats bool        `group:"Output" help:"Print the shards' nodes and times to standard error."`
}

func (c *mergeCmd) Run(ctx context.Context, con *console) error {
	ctx, stop := c.Limit.limit(ctx)
	defer stop()
	job, err := dovetail.OpenJob(c.Dir)
	if err != nil {
		return err
	}
	var o dovetail.Options
	con.observe(&o)
	t, err := watched(ctx, con, o, job.Merge)
	if err != nil {
		return unknownIfCut(con, c.JSON, err)
	}
	c.describe(con, job, t)
	if len(t.Missing) > 0 {
		return c.incomplete(con, job, t)
	}
	return exactCount(t.Count).print(con, c.JSON)
}

func (c *mergeCmd) describe(con *console, job *dovetail.Job, t dovetail.Tally) {
	for _, err := range t.Refused {
		con.notef("left out %s", printable(err.Error()))
	}
	if t.Copies > 0 {
		con.notef("left out %d of the files, as copies of a shard's result", t.Copies)
	}
	if len(t.Distrusted) > 0 {
		con.notef("left out the results of shards %s, which an earlier release may have overcounted; work counts them again", shard.Ranges(t.Distrusted))
	}
	if c.Stats {
		con.remarkf("%d of %d shards finished; %d nodes; %.3fs in all, %.3fs on average, %.3fs for the longest\n",
			job.Shards()-len(t.Missing), job.Shards(), t.Nodes, t.Seconds, t.Seconds/float64(job.Shards()), t.Longest)
	}
}

// printable escapes a message that holds names found in a folder.
func printable(message string) string {
	quoted := fmt.Sprintf("%q", message)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
}

// incomplete reports a job with missing shards. Its exit status tells whether
// more work will do, or some file needs a look first.
func (c *mergeCmd) incomplete(con *console, job *dovetail.Job, t dovetail.Tally) error {
	con.notef("missing %d of %d shards: %s", len(t.Missing), job.Shards(), shard.Ranges(t.Missing))
	answer := con.partialCount(t.AtLeast, job.Distinct())
	answer.Missing = t.Missing
	if err := answer.print(con, c.JSON); err != nil {
		return err
	}
	if len(t.Refused) > 0 {
		return exitStatus(exitBadInput)
	}
	return exitStatus(exitLimit)
}
