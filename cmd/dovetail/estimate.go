package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/longrun/estimate"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/solvers"
)

type estimateCmd struct {
	File string        `arg:"" optional:"" help:"A problem or a puzzle (default: DLX text on standard input)."`
	Time time.Duration `default:"2s" help:"How long to sample. Four times as long halves the error."`
	Seed uint64        `default:"1" help:"Seed of the random descents."`
	QuestionFlags
}

type estimateJSON struct {
	Status    status           `json:"status"`
	Count     string           `json:"count,omitzero"`
	Nodes     *estimate.Figure `json:"nodes,omitzero"`
	Solutions *estimate.Figure `json:"solutions,omitzero"`
	Seconds   *estimate.Figure `json:"seconds,omitzero"`
	Range     estimate.Range   `json:"range"`
	Forecast  float64          `json:"forecast,omitzero"`
	Samples   int              `json:"samples,omitzero"`
}

func (c *estimateCmd) Run(ctx context.Context, con *console) error {
	if c.Search.Threads > 1 {
		con.notef("estimate predicts the time on one thread, whatever --threads says")
	}
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	var e dovetail.Prediction
	in, err := c.Input.load(ctx, con, c.File)
	if err == nil {
		o := c.options(con)
		o.Seed = c.Seed
		e, err = in.Estimate(c.Search.measure(ctx, in), c.Time, o)
	}
	if err != nil {
		return unknownIfCut(con, c.Search.Form.JSON, err)
	}
	if !c.Search.Form.JSON {
		c.print(con, e)
		return nil
	}
	answer := estimateJSON{statusOf(e.Solutions.Mean > 0, nil), "", &e.Nodes, &e.Solutions, &e.Seconds, e.Range, e.Forecast, e.Samples}
	if e.Count != nil {
		answer.Count = e.Count.String()
	} else if answer.Status == statusUnsat {
		answer.Status = statusUnknown // only a complete search says so
	}
	return con.json(answer)
}

func (c *estimateCmd) print(con *console, e estimate.Prediction) {
	if e.Count != nil {
		con.printf("nodes      %.0f\nsolutions  %v\ntime       %s on one thread\n", e.Nodes.Mean, e.Count, duration(e.Seconds.Mean))
		con.notef("these are measured: the search ended in its trial run")
		return
	}
	solutions := withError(e.Solutions, 1)
	if e.Solutions.Mean == 0 {
		solutions = "none met; there may still be some"
	}
	size, unit := timeUnit(e.Seconds.Mean)
	con.printf("nodes      %s\nsolutions  %s\ntime       %s %s on one thread\n", withError(e.Nodes, 1), solutions, withError(e.Seconds, size), unit)
	if e.Forecast > 0 {
		con.printf("forecast   %s with the memo and the choice of method, roughly\n", duration(e.Forecast))
	}
	con.printf("range      %s to %s\n", roughly(e.Range.Low), roughly(e.Range.High))
	con.notef("± is one standard error, from %d samples; the range is where the count's CPU time is likely to lie, and is no bound", e.Samples)
	if solvers.Can(c.Search.Solver, solvers.Adaptive) {
		con.notef("nodes and time are those of a plain tree search; the range allows for the memo and other methods")
	}
}

// roughly writes seconds to two digits.
func roughly(seconds float64) string {
	size, unit := timeUnit(seconds)
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", seconds/size), 64)
	return fmt.Sprintf("%.3g %s", rounded, unit)
}

func withError(f estimate.Figure, unit float64) string {
	if f.Mean > search.Huge/2 {
		return fmt.Sprintf("over %.0e", search.Huge/10/unit)
	}
	return fmt.Sprintf("%.3g ± %.2g", f.Mean/unit, f.Error/unit)
}
