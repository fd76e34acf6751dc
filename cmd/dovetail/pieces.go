package main

import (
	"context"

	"github.com/dovetail/dovetail"
)

type piecesCmd struct {
	File  string      `arg:"" optional:"" help:"A puzzle (default: standard input, with --from)."`
	Input inputFlags  `embed:""`
	Limit timeoutFlag `embed:""`
	First *int        `name:"limit" placeholder:"N" help:"Print only the first N pieces."`
	JSON  bool        `group:"Output" help:"Print one JSON object, which has the board and the areas too."`
	Brief bool        `group:"Output" help:"With --json, leave out the cells of a shape that has a polygon, or is huge."`
	SVG   string      `group:"Output" placeholder:"FILE" help:"Draw them there too."`
}

func (c *piecesCmd) Run(ctx context.Context, con *console) error {
	if err := con.checkDestination("--svg", c.SVG, c.File); err != nil {
		return err
	}
	if given(c.First) < 0 {
		return usagef("--limit must not be negative")
	}
	if err := (form{JSON: c.JSON, Brief: c.Brief}).check(); err != nil {
		return err
	}
	ctx, stop := c.Limit.limit(ctx)
	defer stop()
	in, err := c.Input.read(ctx, con, c.File)
	if err != nil {
		return err
	}
	if in.Puzzle() == nil {
		return usagef("pieces needs a puzzle: a problem alone has none")
	}
	err = c.print(ctx, con, in)
	if err != nil || c.SVG == "" {
		return err
	}
	if len(in.Puzzle().Pieces) > dovetail.MaxDrawn {
		con.notef("--svg has the first %d pieces", dovetail.MaxDrawn)
	}
	picture, err := in.DrawPieces(ctx)
	if err != nil {
		return err
	}
	return con.writeSVG(ctx, c.SVG, picture)
}

func (c *piecesCmd) print(ctx context.Context, con *console, in *instance) error {
	pieces := in.Puzzle().Pieces
	if c.First != nil {
		pieces = pieces[:min(*c.First, len(pieces))]
	}
	if c.JSON {
		inventory, err := in.Inventory(ctx, len(pieces), c.Brief)
		if err != nil {
			return err
		}
		return con.json(inventory)
	}
	for j, piece := range pieces {
		text, err := in.DrawPiece(ctx, j, con.style)
		if err != nil {
			return err
		}
		con.printf("%s\n%s\n", con.harmless(piece.Name), text)
	}
	return nil
}
