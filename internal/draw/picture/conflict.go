package picture

import (
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/draw/svg"
)

// Conflict draws the board with the cells of some items shaded, and after it the pieces of the others.
// Of the words it has the first line, since the picture says the rest.
func Conflict(title string, puzzle *tiling.Puzzle, e *tiling.Encoding, items []int, words string) (*svg.Sheet, error) {
	heading, _, _ := strings.Cut(words, "\n")
	notes := strings.Split(wordwrap.WrapString(heading, noteWidth), "\n")
	if e.Impossible() != "" {
		return &svg.Sheet{Title: title, Panels: Panels(puzzle, nil), Notes: notes}, nil
	}
	w := &Weighed{Picture: New(puzzle, nil), dark: map[place]bool{}, plain: true}
	var pieces []tiling.Piece
	for _, i := range items {
		if c, _, isCell := e.ItemCell(i); isCell {
			w.dark[placeOf(w.drawn(c))] = true
			continue
		}
		number, _ := e.ItemPiece(i)
		shown := puzzle.Pieces[number]
		shown.Name = w.name(piece{index: number})
		pieces = append(pieces, shown)
	}
	portraits, err := Portraits(pieces)
	sheet := w.Sheet(title)
	sheet.Panels, sheet.Notes = append(sheet.Panels, portraits...), notes
	return sheet, err
}
