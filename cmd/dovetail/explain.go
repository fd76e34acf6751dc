package main

import (
	"cmp"
	"context"
)

type explainCmd struct {
	File string `arg:"" optional:"" help:"A problem or a puzzle (default: DLX text on standard input)."`
	QuestionFlags
	SVG string `group:"Output" placeholder:"FILE" help:"Draw a puzzle's cells and pieces that conflict."`
}

func (*explainCmd) Help() string {
	return "The items have no solution even if nothing is asked of the others, and none of them can be spared. " +
		"At the time limit it prints the conflict so far."
}

// An explanation is the line of --json.
type explanation struct {
	Case   int      `json:"case,omitzero"`
	Status status   `json:"status"`
	Items  []string `json:"items,omitzero"`
	With   []int    `json:"with,omitzero"`
	Least  *bool    `json:"least,omitzero"`
	Reason string   `json:"reason,omitzero"`
}

func (c *explainCmd) Run(ctx context.Context, con *console) error {
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	in, err := c.Input.loadFor(ctx, con, c.File, c.SVG)
	if err != nil {
		return unknownIfCut(con, c.Search.Form.JSON, err)
	}
	if c.SVG != "" && in.Puzzle() == nil {
		return usagef("explain --svg needs a puzzle; nim --certificate shows why Nim boards do not match")
	}
	conflict, stopped := in.Explain(c.Search.measure(ctx, in), c.options(con))
	switch {
	case conflict == nil && stopped != nil:
		return unknownIfCut(con, c.Search.Form.JSON, stopped)
	case conflict == nil && c.Search.Form.JSON:
		return con.json(explanation{Case: in.Case(), Status: statusSat})
	case conflict == nil:
		con.printf("There is a solution, so nothing conflicts.\n")
		return nil
	case c.Search.Form.JSON:
		err = con.json(explanation{in.Case(), statusUnsat, conflict.Items, conflict.With, &conflict.Least, conflict.Words})
	default:
		con.printf("%s", conflict.Words)
	}
	if err == nil && c.SVG != "" {
		err = con.drawSoFar(ctx, c.SVG, conflict.Draw)
	}
	return cmp.Or(err, stopped)
}
