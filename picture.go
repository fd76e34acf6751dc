package dovetail

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"path/filepath"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/draw/picture"
	"github.com/dovetail/dovetail/internal/draw/svg"
	"github.com/dovetail/dovetail/internal/view"
)

// MaxDrawn is the most solutions, or pieces, in one picture.
const MaxDrawn = 1000

// A Picture is a figure that can be written as SVG. The zero value is empty, and ready for
// [Picture.AddCase].
type Picture struct{ sheet svg.Sheet }

// SVG returns the picture as a document.
func (p *Picture) SVG(ctx context.Context) ([]byte, error) {
	return abandon.Value(ctx, func() ([]byte, error) {
		var document bytes.Buffer
		err := p.sheet.Write(&document)
		return document.Bytes(), err
	})
}

// Drawable returns nil for a puzzle or a Nim case, and for any other instance the
// refusal that [Instance.Draw] would give.
func (in *Instance) Drawable() error {
	if in.file.Puzzle == nil && in.file.Nim == nil {
		return refusef("--svg needs a puzzle or a contest's case: a problem alone has no board to draw")
	}
	return nil
}

func (in *Instance) title() string { return filepath.Base(in.name) }

// Draw pictures some of the instance's solutions, or for none its empty board. A tiling
// gets the caption at its index, if captions is not empty.
func (in *Instance) Draw(ctx context.Context, solutions []Solution, captions []string) (*Picture, error) {
	switch {
	case in.Drawable() != nil:
		return nil, in.Drawable()
	case len(solutions) > MaxDrawn:
		return nil, refusef("--svg draws at most %d solutions", MaxDrawn)
	case len(captions) > 0 && len(captions) != len(solutions):
		return nil, refusef("there are %d captions for %d solutions", len(captions), len(solutions))
	}
	if in.Puzzle() == nil {
		return in.drawCases(ctx, solutions)
	}
	sheet, err := abandon.Value(ctx, func() (_ *svg.Sheet, err error) {
		tilings := make([][]tiling.Placement, len(solutions))
		_, err = in.survey(ctx) // which finds a malformed puzzle
		for k := 0; k < len(tilings) && err == nil; k++ {
			tilings[k], err = in.placements(ctx, solutions[k], true)
		}
		if err != nil {
			return nil, err
		}
		return view.Gallery(ctx, in.title(), in.Puzzle(), tilings, captions)
	})
	if err != nil {
		return nil, err
	}
	return &Picture{*sheet}, nil
}

func (in *Instance) drawCases(ctx context.Context, solutions []Solution) (*Picture, error) {
	p := new(Picture)
	if len(solutions) == 0 {
		return p, p.AddCase(ctx, in, Solution{}, false)
	}
	for _, s := range solutions {
		if err := p.AddCase(ctx, in, s, true); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// AddCase draws a contest's case after those that the picture has, with its verdict and
// the solution that [Instance.Solve] gave.
func (p *Picture) AddCase(ctx context.Context, in *Instance, s Solution, found bool) error {
	if err := in.Drawable(); err != nil {
		return err
	}
	panels, err := abandon.Value(ctx, func() ([]svg.Panel, error) { return in.casePanels(ctx, s, found) })
	p.sheet.Title, p.sheet.Columns = "Square Puzzle", 4
	if in.file.Nim != nil {
		p.sheet.Title, p.sheet.Columns = "2D-Nim", 2
	}
	p.sheet.Panels = append(p.sheet.Panels, panels...)
	return err
}

// AddClosest is [Picture.AddCase] for what [Instance.Closest] gave of a puzzle.
func (p *Picture) AddClosest(ctx context.Context, in *Instance, c *Closest) error {
	first := len(p.sheet.Panels)
	if err := p.AddCase(ctx, in, c.Solution, true); err != nil || c.Found {
		return err
	}
	verdict := map[bool]string{true: "no", false: "unknown"}[c.Refuted]
	p.sheet.Panels[first].Caption = fmt.Sprintf("case %d: %s; %v uncovered", in.Case(), verdict, c.Unmet)
	return nil
}

func (in *Instance) casePanels(ctx context.Context, s Solution, found bool) ([]svg.Panel, error) {
	if in.Puzzle() != nil {
		placements, err := in.placements(ctx, s, found)
		if err != nil {
			return nil, err
		}
		return view.CasePanels(in.Puzzle(), in.Case(), placements, found), nil
	}
	v, err := in.view(ctx)
	if err != nil {
		return nil, err
	}
	return v.(view.Nim).CasePanels(ctx, in.Case(), s.Options, found)
}

// placements is [Solution.Placements] also for a solution that the caller has made of some
// options. If none was found, it fails only for a malformed puzzle.
func (in *Instance) placements(ctx context.Context, s Solution, found bool) (_ []tiling.Placement, err error) {
	switch {
	case !found:
		_, err = in.survey(ctx)
		return nil, err
	case s.layout == nil && s.view == nil:
		s.view, err = in.view(ctx)
	}
	if err != nil {
		return nil, err
	}
	return s.Placements()
}

// DrawPiece returns the puzzle's piece with that number, drawn as text. For a polygon that is
// too large for that, it returns a line with the vertices.
func (in *Instance) DrawPiece(ctx context.Context, number int, style Style) ([]byte, error) {
	if in.Puzzle() == nil {
		return nil, errNoPieces
	}
	if number < 0 || number >= len(in.Puzzle().Pieces) {
		return nil, refusef("the puzzle has no piece %d", number)
	}
	piece := in.Puzzle().Pieces[number]
	return abandon.Value(ctx, func() ([]byte, error) {
		drawing, err := picture.Alone(piece)
		if err != nil && piece.Shape.Vertices() != nil {
			return view.AppendShape(nil, piece.Shape), nil
		} else if err != nil {
			return nil, blame(err)
		}
		return drawing.Text(style.Color)
	})
}

// DrawPieces pictures the puzzle's pieces with their names, up to [MaxDrawn] of them.
func (in *Instance) DrawPieces(ctx context.Context) (*Picture, error) {
	if in.Puzzle() == nil {
		return nil, errNoPieces
	}
	pieces := in.Puzzle().Pieces[:min(len(in.Puzzle().Pieces), MaxDrawn)]
	panels, err := abandon.Value(ctx, func() ([]svg.Panel, error) { return picture.Portraits(pieces) })
	if err != nil {
		return nil, blame(err)
	}
	return &Picture{svg.Sheet{Title: in.title(), Cell: view.SmallCell, Columns: int(math.Ceil(math.Sqrt(float64(len(pieces))))), Panels: panels}}, nil
}

var errNoPieces = refusef("only a puzzle has pieces to draw")
