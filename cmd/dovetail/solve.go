package main

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/picture"
	"github.com/dovetail/dovetail/internal/svg"
)

type solveCmd struct {
	File   string      `arg:"" optional:"" help:"A .dlx or .toml file (default: DLX text on standard input)."`
	Search searchFlags `embed:""`
	SVG    string      `group:"Output" placeholder:"FILE" help:"Draw a puzzle's solution there."`
}

func (c *solveCmd) Run(ctx context.Context, out *output) error {
	if c.SVG != "" && !isPuzzleFile(c.File) {
		return usagef("--svg needs a .toml puzzle: DLX text has no board to draw")
	}
	ctx, stop := c.Search.limit(ctx)
	defer stop()
	solver, err := c.Search.solver()
	if err != nil {
		return err
	}
	var solution cover.Solution
	var found bool
	in, err := loadInstance(ctx, c.File)
	if err == nil {
		solution, found, err = solveChecked(c.Search.measure(ctx, in.problem, in.encode), solver, in.problem)
	}
	switch {
	case cutShort(err):
		return errors.Join(err, printUnknown(out, c.Search.JSON))
	case err != nil:
		return err
	case found:
		err = in.print(out, solution, c.Search.JSON)
	default:
		err = in.printNone(out, c.Search.JSON)
	}
	if err != nil || c.SVG == "" {
		return err
	}
	return c.draw(in, solution, found)
}

func (c *solveCmd) draw(in *instance, solution cover.Solution, found bool) error {
	title := filepath.Base(c.File)
	if !found {
		return writeSVG(c.SVG, &svg.Sheet{Title: title, Panels: picture.EmptyBoard(in.puzzle), Notes: []string{"no solution"}})
	}
	placements, err := in.decode(solution)
	if err != nil {
		return err
	}
	return writeSVG(c.SVG, picture.New(in.puzzle, placements).Sheet(title))
}
