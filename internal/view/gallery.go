package view

import (
	"context"
	"fmt"
	"math"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/draw/picture"
	"github.com/dovetail/dovetail/internal/draw/svg"
)

// Gallery draws some tilings on one sheet, or for none the empty board. captions is
// empty, or has words for each.
func Gallery(ctx context.Context, title string, p *tiling.Puzzle, tilings [][]tiling.Placement, captions []string) (*svg.Sheet, error) {
	if len(tilings) == 0 {
		return &svg.Sheet{Title: title, Panels: picture.Panels(p, nil), Notes: []string{"no solution"}}, nil
	}
	var sheet *svg.Sheet
	for k, placements := range tilings {
		first := 0
		switch {
		case len(tilings) == 1:
			sheet = picture.Sheet(title, p, placements)
		case k == 0:
			sheet = grid(title, picture.Panels(p, placements), len(tilings))
		default:
			first = len(sheet.Panels)
			sheet.Panels = append(sheet.Panels, picture.Panels(p, placements)...)
		}
		if len(captions) > 0 {
			prefixCaption(&sheet.Panels[first], captions[k])
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return sheet, nil
}

// CasePanels draws a case of the Square Puzzle, with a caption that has its number and verdict.
func CasePanels(p *tiling.Puzzle, number int, placements []tiling.Placement, found bool) []svg.Panel {
	panels, verdict := picture.Panels(p, placements), "no"
	if found {
		verdict = "yes"
	}
	if len(panels) == 0 { // the board is too large to draw
		panels = []svg.Panel{{}}
	}
	panels[0].Caption = fmt.Sprintf("case %d: %s", number, verdict)
	return panels
}

func prefixCaption(p *svg.Panel, words string) {
	if p.Caption != "" {
		words += "; " + p.Caption
	}
	p.Caption = words
}

// SmallCell is the side of a cell, in pixels, on a sheet of many pictures.
const SmallCell = 24

// grid begins a sheet for n groups of panels like these. It is about square, and no row
// breaks a group. It has no legend, since letters differ from one tiling to the next.
func grid(title string, first []svg.Panel, n int) *svg.Sheet {
	across := math.Sqrt(float64(n) * (first[0].Height + 2) / (float64(len(first)) * (first[0].Width + 1)))
	return &svg.Sheet{Title: title, Panels: first, Columns: len(first) * max(1, int(math.Round(across))), Cell: SmallCell}
}
