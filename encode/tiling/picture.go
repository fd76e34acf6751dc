package tiling

import (
	"fmt"
	"strings"
	"unicode"
)

// Picture returns the flat shape drawn in s, a row a line, top row first. '#'
// is a cell, '.' or a space is none, and ◢ ◣ ◤ ◥ are half-cells. Indentation
// that all rows share is ignored.
func Picture(s string) Shape { return drawn([]string{s}, false) }

// Layers returns the solid shape whose layer z is drawn in layers[z], as for
// [Picture] but without half-cells. The layers' first lines lie over each other.
func Layers(layers ...string) Shape { return drawn(layers, true) }

func drawn(layers []string, solid bool) Shape {
	indent := commonIndent(layers)
	var cells []cell
	bottom := 0
	for z, layer := range layers {
		row := 0
		for line := range strings.Lines(layer) {
			x := 0
			for _, r := range strings.TrimPrefix(strings.TrimRightFunc(line, unicode.IsSpace), indent) {
				part, isCell := partDrawnAs(r)
				switch {
				case isCell && len(cells) == maxCells:
					return Shape{err: tooLarge("the number of cells", maxCells)}
				case isCell:
					cells = append(cells, cell{vec{x, -row, z}, part})
					bottom = max(bottom, row)
				case r != '.' && !unicode.Is(unicode.Zs, r):
					where := "the picture"
					if solid {
						where = fmt.Sprintf("layer %d", z+1)
					}
					return Shape{err: fmt.Errorf("row %d of %s has %q; use # for a cell, . or a space for none, and ◢ ◣ ◤ ◥ for half-cells",
						row+1, where, r)}
				}
				x++
			}
			row++
		}
	}
	for i := range cells {
		cells[i].at[1] += bottom
	}
	return listed(cells, solid)
}

func partDrawnAs(r rune) (part Part, isCell bool) {
	switch r {
	case '◣':
		return LowerLeft, true
	case '◢':
		return LowerRight, true
	case '◤':
		return UpperLeft, true
	case '◥':
		return UpperRight, true
	}
	return Whole, r == '#'
}

// commonIndent returns the spaces and tabs that begin every line that is not blank.
func commonIndent(layers []string) string {
	indent, first := "", true
	for _, layer := range layers {
		for line := range strings.Lines(layer) {
			if strings.TrimSpace(line) == "" {
				continue
			}
			if first {
				indent, first = line[:len(line)-len(strings.TrimLeft(line, " \t"))], false
			}
			n := 0
			for n < min(len(indent), len(line)) && indent[n] == line[n] {
				n++
			}
			indent = indent[:n]
		}
	}
	return indent
}
