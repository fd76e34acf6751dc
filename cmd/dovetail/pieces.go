package main

import (
	"context"

	"github.com/dovetail/dovetail"
)

type piecesCmd struct {
	File  string      `arg:"" optional:"" help:"A puzzle (default: standard input, with --from)."`
	Input inputFlags  `embed:""`
	Limit timeoutFlag `embed:""`
	SVG   string      `group:"Output" placeholder:"FILE" help:"Draw them there too."`
}

func (c *piecesCmd) Run(ctx context.Context, con *console) error {
	if err := con.checkDestination("--svg", c.SVG, c.File); err != nil {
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
	for j, piece := range in.Puzzle().Pieces {
		text, err := in.DrawPiece(ctx, j, con.style)
		if err != nil {
			return err
		}
		con.printf("%s\n%s\n", con.harmless(piece.Name), text)
	}
	if c.SVG == "" {
		return nil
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
