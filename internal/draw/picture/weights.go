package picture

import (
	"fmt"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/draw/coloring"
	"github.com/dovetail/dovetail/internal/draw/svg"
)

// A Weighed board shows a colouring argument.
type Weighed struct {
	*Picture
	words  string
	labels map[place]string // the weights of a cell's items, or its colour
	dark   map[place]bool
	plain  bool // the labels are colours
	width  int  // of the longest label
}

const darkMark, lightMark = "#", "."

// Weigh lays out an argument about a puzzle.
func Weigh(puzzle *tiling.Puzzle, e *tiling.Encoding, a coloring.Argument) *Weighed {
	w := &Weighed{Picture: New(puzzle, nil), words: a.Words, labels: map[place]string{}, dark: map[place]bool{}, plain: a.Dark != nil}
	for i, weight := range a.Weights {
		c, side, _ := e.ItemCell(i)
		at, label := placeOf(w.drawn(c)), weight.String()
		w.dark[at] = weight.Sign() > 0
		if a.Dark != nil {
			w.dark[at], label = a.Dark[i], lightMark
			if a.Dark[i] {
				label = darkMark
			}
		}
		if side != 0 {
			label, w.plain = w.labels[at]+string(side)+label, false
		}
		w.labels[at], w.width = label, max(w.width, len(label))
	}
	return w
}

// maxWeighedText is the most characters across or lines down that are worth printing.
const maxWeighedText = 130

// Text returns the board, or "" if it is too large to take in, and the words.
func (w *Weighed) Text() (board, words string) {
	t := terminal{Picture: w.Picture}
	if w.Stamps != nil {
		w.stamps().writeLabels(&t, w.labels, w.width)
	} else if g := w.layout(1, w.width+1); g.drawn <= maxWeighedText && (w.size.z+g.across-1)/g.across*w.size.y <= maxWeighedText {
		t.layers(g, func(x, y, z int) { t.out = fmt.Appendf(t.out, "%*s ", w.width, w.labels[place{x, y, z}]) })
	}
	return string(t.out), w.words
}

// noteWidth is the most characters in a line of words below a picture.
const noteWidth = 70

// Sheet draws the board with its dark or heavy cells shaded, above the words.
func (w *Weighed) Sheet(title string) *svg.Sheet {
	const shade = svg.Color(0x87afd7)
	sheet := w.Picture.Sheet(title)
	for _, c := range w.board {
		panel, cell := &sheet.Panels[c.Z], []tiling.Cell{c}
		region := svg.Region{Rings: w.outline(cell), Fill: svg.Background, Faint: true}
		if w.dark[placeOf(c)] {
			region.Fill = shade
		}
		panel.Regions = append(panel.Regions, region)
		if !w.plain {
			panel.Labels = append(panel.Labels, w.label(cell, w.labels[placeOf(c)]))
		}
	}
	sheet.Notes = strings.Split("no solution\n"+wordwrap.WrapString(w.words, noteWidth), "\n")
	return sheet
}
