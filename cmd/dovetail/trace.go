package main

import (
	"context"
	"fmt"
	"io"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/view"
)

type traceCmd struct {
	File    string      `arg:"" optional:"" help:"A problem or a puzzle (default: DLX text on standard input)."`
	Solver  string      `default:"dlx" enum:"${tracedSolvers}" help:"One of ${enum}."`
	All     bool        `help:"Go on after the first solution, as list and count do."`
	Limit   *int        `placeholder:"N" help:"Stop after N steps."`
	Timeout timeoutFlag `embed:""`
	Input   inputFlags  `embed:""`
	Assume  assumeFlags `embed:""`
	JSON    bool        `group:"Output" help:"Print one JSON object a line."`
}

// A traceEnd is the last line of a trace.
type traceEnd struct {
	Status    status `json:"status"`
	Steps     int    `json:"steps"`
	Solutions int    `json:"solutions"`
	Finished  bool   `json:"finished"`
	Reason    string `json:"reason,omitzero"`
}

func (c *traceCmd) Run(ctx context.Context, con *console) error {
	if c.Limit != nil && *c.Limit < 1 {
		return usagef("--limit must be at least 1")
	}
	ctx, stop := c.Timeout.limit(ctx)
	defer stop()
	in, err := c.Input.loadFor(ctx, con, c.File, "")
	if err != nil {
		return unknownIfCut(con, c.JSON, err)
	}
	return con.stream(func(lines io.Writer) error {
		end, stopped := c.printSteps(ctx, in, lines)
		if stopped == nil && end.Steps == 0 {
			end.Reason, stopped = in.Impossible(ctx)
		}
		if stopped != nil && !dovetail.CutShort(stopped) {
			return stopped
		}
		end.Status = statusOf(end.Solutions > 0, nil)
		if end.Solutions == 0 && !end.Finished {
			end.Status = statusUnknown
		}
		if err := c.print(lines, end, end.String); err != nil {
			return err
		}
		return stopped
	})
}

// printSteps looks one step past --limit, to know whether the search ends just there.
func (c *traceCmd) printSteps(ctx context.Context, in *instance, lines io.Writer) (end traceEnd, _ error) {
	for step, err := range in.Trace(ctx, dovetail.Options{Solver: c.Solver, With: c.Assume.With, Without: c.Assume.Without}) {
		if err != nil || c.Limit != nil && step.Number > *c.Limit {
			return end, err
		}
		if err := c.print(lines, step, func() string { return step.Text(view.Style(in.con.style)) }); err != nil {
			return end, err
		}
		end.Steps++
		if step.Solved {
			end.Solutions++
		}
		if step.Solved && !c.All {
			break
		}
	}
	end.Finished = true
	return end, nil
}

func (c *traceCmd) print(lines io.Writer, value any, text func() string) error {
	if !c.JSON {
		_, err := fmt.Fprintln(lines, text())
		return err
	}
	line, err := jsonLine(value)
	if err == nil {
		_, err = lines.Write(line)
	}
	return err
}

func (e traceEnd) String() string {
	switch {
	case e.Reason != "":
		return noSolution + ", and no search is needed: " + e.Reason
	case e.Finished:
		return fmt.Sprintf("steps: %d; solutions: %d", e.Steps, e.Solutions)
	}
	return fmt.Sprintf("steps: %d; solutions: %d; stopped before the end", e.Steps, e.Solutions)
}
