package view

import (
	"context"
	"errors"
	"fmt"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/draw/picture"
)

// Tiling shows a solution of a puzzle's encoding.
type Tiling struct {
	Puzzle *tiling.Puzzle // that was encoded
	*tiling.Encoding

	// Division, unless nil, made that puzzle from the one that is to be shown.
	Division *tiling.Division
}

// Impossible is that of the encoding, in the terms of the puzzle that is shown.
func (v Tiling) Impossible() string {
	reason := v.Encoding.Impossible()
	if reason != "" && v.Division != nil {
		return fmt.Sprintf("%s, once every length is divided by %d", reason, v.Division.Factor)
	}
	return reason
}

// Layout returns a solution's tiling.
func (v Tiling) Layout(s cover.Solution) (Layout, error) {
	placements, err := v.Decode(s)
	return v.layoutOf(placements), FalseSolution(err)
}

func (v Tiling) layoutOf(placements []tiling.Placement) Layout {
	if v.Division != nil {
		return Layout{v.Division.Whole, v.Division.Multiply(placements), true}
	}
	return Layout{v.Puzzle, placements, false}
}

// AppendText implements [View].
func (v Tiling) AppendText(b []byte, s cover.Solution, style Style) ([]byte, error) {
	l, err := v.Layout(s)
	if err != nil {
		return b, err
	}
	return l.AppendText(b, style)
}

// Describe implements [View].
func (v Tiling) Describe(a *Answer) error {
	l, err := v.Layout(a.Options)
	l.Describe(a)
	return err
}

// Parse implements [View]. It reads only a picture; see [Claims.Placed] for the other form.
func (v Tiling) Parse(ctx context.Context, t Text) (cover.Solution, error) {
	if reason := v.Impossible(); reason != "" {
		return nil, errors.New(reason)
	}
	if v.Division != nil {
		return nil, errors.New("it does not give each placement on a line, as solve does for a puzzle so large")
	}
	choose := func(readings *cover.Problem) (cover.Solution, bool, error) { return t.choose(ctx, readings) }
	return picture.Read(v.Puzzle, v.Encoding, t.Problem, t.Lines, choose)
}
