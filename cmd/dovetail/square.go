package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/picture"
	"github.com/dovetail/dovetail/internal/svg"
)

type squareCmd struct {
	File   string      `arg:"" optional:"" help:"Contest input (default: standard input)."`
	Search searchFlags `embed:""`
	SVG    string      `group:"Output" placeholder:"FILE" help:"Draw every case there."`
}

// A squareResult is the outcome of one case.
type squareResult struct {
	status     status
	placements []tiling.Placement
	reason     string
}

func (r squareResult) word() string {
	return map[status]string{statusSat: "yes", statusUnsat: "no", statusUnknown: "unknown"}[r.status]
}

func (c *squareCmd) Run(ctx context.Context, out *output) error {
	ctx, stop := c.Search.limit(ctx)
	defer stop()
	solver, err := c.Search.solver()
	if err != nil {
		return err
	}
	puzzles, err := readFile(ctx, c.File, tiling.ReadSquares)
	if cutShort(err) {
		return errors.Join(err, printUnknown(out, c.Search.JSON))
	} else if err != nil {
		return err
	}

	answers := stream{out: out}
	defer answers.flush()
	var toDraw []squareResult
	var stopped error // once set, the remaining cases are unknown
	for k, puzzle := range puzzles {
		result := squareResult{status: statusUnknown}
		if stopped == nil {
			if result, stopped = c.decide(ctx, solver, puzzle); stopped != nil && !cutShort(stopped) {
				return fmt.Errorf("%s: case %d: %w", displayName(c.File), k+1, stopped)
			}
		}
		if err := answers.write(func(out *output) error { return c.print(out, k+1, result) }); err != nil {
			return err
		}
		if c.SVG != "" {
			toDraw = append(toDraw, result)
		}
	}
	if c.SVG == "" || stopped != nil {
		return stopped
	}
	return within(ctx, func() error {
		sheet := &svg.Sheet{Title: "Square Puzzle", Columns: 4}
		for k, result := range toDraw {
			sheet.Panels = append(sheet.Panels, squarePanel(k+1, puzzles[k], result))
		}
		return writeSVG(c.SVG, sheet)
	})
}

func (c *squareCmd) decide(ctx context.Context, solver cover.Solver, puzzle *tiling.Puzzle) (squareResult, error) {
	unknown := squareResult{status: statusUnknown}
	in, err := encodePuzzle(ctx, puzzle)
	if err != nil {
		return unknown, err
	}
	if reason := in.encoding.Impossible(); reason != "" {
		if c.Search.Stats {
			c.Search.printStats(in.problem, in.encode, cover.Stats{Method: "not needed, since " + reason})
		}
		return squareResult{status: statusUnsat, reason: reason}, nil
	}
	solution, found, err := solver.Solve(c.Search.measure(ctx, in.problem, in.encode), in.problem)
	if err != nil {
		return unknown, err
	}
	if !found {
		return squareResult{status: statusUnsat}, nil
	}
	placements, err := in.decode(solution)
	return squareResult{status: statusSat, placements: placements}, err
}

func (c *squareCmd) print(out *output, number int, r squareResult) error {
	if !c.Search.JSON {
		out.printf("%s\n", r.word())
		return nil
	}
	a := answer{Case: number, Status: r.status, Reason: r.reason}
	for _, p := range r.placements {
		a.Placements = append(a.Placements, outlineJSON(p))
	}
	return out.json(a)
}

func squarePanel(number int, puzzle *tiling.Puzzle, r squareResult) (panel svg.Panel) {
	if r.status == statusSat {
		panel = picture.New(puzzle, r.placements).Panels()[0]
	} else if board := picture.EmptyBoard(puzzle); board != nil {
		panel = board[0]
	}
	panel.Caption = fmt.Sprintf("case %d: %s", number, r.word())
	return panel
}
