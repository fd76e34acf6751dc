package main

import (
	"context"

	"github.com/dovetail/dovetail/internal/view"
)

type squareCmd struct {
	ContestFlags
	Copies copiesFlag `group:"Input" embed:""`
}

func (c *squareCmd) Run(ctx context.Context, out *output) error {
	return c.run(ctx, out, inputFlags{From: "square", Copies: c.Copies}, c.decide)
}

func (c *squareCmd) decide(ctx context.Context, in *instance) ([]byte, error) {
	s, found, err := c.solve(ctx, in)
	if err != nil {
		return nil, err
	}
	word, a := "no\n", answer{Case: in.Case(), Status: statusOf(found, nil)}
	if found {
		word = "yes\n"
		placements, err := s.Placements()
		if err != nil {
			return nil, err
		}
		for _, p := range placements {
			a.Placements = append(a.Placements, view.Outline(p))
		}
	}
	if !c.Search.JSON {
		return []byte(word), nil
	}
	if !found {
		a.Reason, err = in.Impossible(ctx)
	}
	if err != nil {
		return nil, err
	}
	return jsonLine(a)
}
