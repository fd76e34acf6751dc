package main

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/series"
)

type seriesCmd struct {
	File       string      `arg:"" optional:"" help:"A .toml puzzle. It needs no board."`
	From       *string     `enum:"toml" placeholder:"toml" help:"FILE is a puzzle, whatever its ending, or standard input is."`
	Size       sides       `required:"" placeholder:"4xN" help:"The board, with N for what grows: 4xN, NxN or 3x3xN."`
	To         int         `required:"" placeholder:"N" help:"The last term."`
	Recurrence bool        `help:"Also give the linear recurrence and the generating function, if they can be proved."`
	Copies     copiesFlag  `embed:""`
	Search     searchFlags `embed:""`
}

func (*seriesCmd) Help() string {
	return "The output is an OEIS b-file: a line of n and its count for each n from 1."
}

type recurrenceJSON struct {
	Text               string   `json:"text"`
	Coefficients       []string `json:"coefficients"`
	From               int      `json:"from"`
	Confirmed          int      `json:"confirmed"`
	Proved             bool     `json:"proved"`
	GeneratingFunction string   `json:"generating_function"`
}

const maxTerms = 10_000_000

func (c *seriesCmd) Run(ctx context.Context, con *console) error {
	switch {
	case !c.Size.grow():
		return usagef("--size needs an N for the side that grows, as in 4xN")
	case c.To < 1 || c.To > maxTerms:
		return usagef("--to must be between 1 and %d", maxTerms)
	}
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	first := slices.Repeat(sides{1}, len(c.Size)) // any board will do
	in, err := (&inputFlags{From: given(c.From), Size: first, Copies: c.Copies}).read(ctx, con, c.File)
	if err != nil {
		return err
	}
	table, err := in.Series(c.Size, c.To, c.Search.options(con))
	if err != nil {
		return err
	}
	ctx = cover.WithStats(ctx, func(s cover.Stats) {
		if c.Search.Stats {
			con.notef("%.3fs; %d nodes; %s", (s.Setup + s.Search).Seconds(), s.Nodes, s.Method)
		}
		if c.Search.Engines {
			con.showStats(&searchFlags{Engines: true}, s)
		}
	})
	err = unknownInJSON(con, c.Search.Form.JSON, c.printTerms(ctx, con, table))
	if err != nil || !c.Recurrence {
		return err
	}
	return c.printRecurrence(ctx, con, table)
}

func (c *seriesCmd) printTerms(ctx context.Context, con *console, table series.Table) error {
	return con.stream(func(lines io.Writer) error {
		n := 0
		for count, err := range table.Terms(ctx) {
			n++
			if err == nil {
				_, err = lines.Write(numberedLine("n", n, count, c.Search.Form.JSON))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// printRecurrence prints the recurrence, or why there is none. Only a time-out is then an error.
func (c *seriesCmd) printRecurrence(ctx context.Context, con *console, table series.Table) (stopped error) {
	var line struct {
		Recurrence *recurrenceJSON `json:"recurrence"`
		Reason     string          `json:"reason,omitempty"`
	}
	r, err := table.Recurrence(ctx)
	switch {
	case dovetail.CutShort(err):
		line.Reason, stopped = series.ErrNotEstablished.Error()+": the proof was cut short", err
	case errors.Is(err, series.ErrNotEstablished):
		line.Reason = err.Error()
	case err != nil:
		return err
	default:
		line.Recurrence = &recurrenceJSON{r.String(), []string{}, r.From, r.Confirmed, r.Proved, r.GeneratingFunction()}
		for _, coefficient := range r.Coefficients {
			line.Recurrence.Coefficients = append(line.Recurrence.Coefficients, coefficient.String())
		}
	}
	switch {
	case c.Search.Form.JSON:
		return errors.Join(stopped, con.json(line))
	case r == nil:
		con.printf("# %s\n", line.Reason)
	default:
		con.printf("# %v for n >= %d\n# generating function: %s\n# proved by the transfer-matrix method\n", r, r.From, r.GeneratingFunction())
	}
	return stopped
}
