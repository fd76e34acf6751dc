package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/view"
)

type squareCmd struct {
	ContestFlags
	Closest bool       `help:"After a no, draw the packing that covers the most area."`
	Copies  copiesFlag `group:"Input" embed:""`
}

func (c *squareCmd) Run(ctx context.Context, con *console) error {
	return c.run(ctx, con, inputFlags{From: "square", Copies: c.Copies}, c.decide)
}

func (c *squareCmd) decide(ctx context.Context, in *instance) ([]byte, error) {
	if c.Closest {
		return c.pack(ctx, in)
	}
	s, found, err := c.solve(ctx, in)
	if err != nil {
		return nil, err
	}
	return c.line(ctx, in, s, answer{Status: statusOf(found, nil)})
}

// line returns the verdict, or for JSON also the placements of s.
func (c *squareCmd) line(ctx context.Context, in *instance, s dovetail.Solution, a answer) (_ []byte, err error) {
	if !c.Search.Form.JSON {
		return fmt.Appendln(nil, map[status]string{statusSat: "yes", statusUnsat: "no", statusUnknown: "unknown"}[a.Status]), nil
	}
	a.Case = in.Case()
	var placements []tiling.Placement
	if a.Status == statusSat || c.Closest {
		placements, err = s.Placements()
	}
	for _, p := range placements {
		a.Placements = append(a.Placements, view.Outline(p))
	}
	if a.Status == statusUnsat && err == nil {
		a.Reason, err = in.Impossible(ctx)
	}
	if err != nil {
		return nil, err
	}
	return jsonLine(a)
}

// pack follows a "no" with the closest packing. It gives the best so far beside the error if it is cut short.
func (c *squareCmd) pack(ctx context.Context, in *instance) ([]byte, error) {
	closest, stopped := in.Closest(ctx, c.Search.options(in.con))
	if closest == nil {
		return nil, stopped
	}
	regardless := context.WithoutCancel(ctx)
	text, err := c.line(regardless, in, closest.Solution, closeAnswer(closest))
	if err == nil && !c.Search.Form.JSON && !closest.Found {
		text, err = closest.AppendStyled(text, in.con.style)
		text = fmt.Appendln(text, in.closeLine(closest))
	}
	if err == nil && c.SVG != "" {
		c.drawsSoFar = true
		err = c.picture.AddClosest(regardless, in.Instance, closest)
	}
	return text, cmp.Or(err, stopped)
}
