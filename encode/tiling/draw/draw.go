// Package draw makes pictures of tilings, as the dovetail command does.
package draw

import (
	"io"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/draw/picture"
)

// Text draws a tiling with a letter for each placement, and then a legend. The
// placements are those that [tiling.Encoding.Decode] gave for the puzzle.
func Text(w io.Writer, p *tiling.Puzzle, placements []tiling.Placement) error {
	text, err := picture.New(p, placements).Text(false)
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

// SVG draws a tiling as an SVG document with a title, and a panel for each layer.
func SVG(w io.Writer, title string, p *tiling.Puzzle, placements []tiling.Placement) error {
	return picture.Sheet(title, p, placements).Write(w)
}
