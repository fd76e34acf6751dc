package tiling

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// Picture returns the flat shape drawn in s, a row a line, top row first. '#'
// is a cell, '.' or a space is none, and ◢ ◣ ◤ ◥ are half-cells. '+' is a cell
// that may stay empty, and a to z are coloured ones; see [Mark]. Indentation
// that all rows share is ignored.
func Picture(s string) Shape { return SquareGrid.Picture(s) }

// Layers returns the solid shape whose layer z is drawn in layers[z], as for
// [Picture] but without half-cells. The layers' first lines lie over each other.
func Layers(layers ...string) Shape { return SquareGrid.drawn(layers, true) }

// Picture is like the function, on this grid. Hexagons have a space between them, and
// each row is one character off the next. Triangles are a character each, and point up
// and down by turns. A is one that points up, and V down; if the picture has neither,
// its first triangle points up.
//
//	 # #        A
//	# # #      AVA
//	 # #       VAV
func (g Grid) Picture(s string) Shape { return g.drawn([]string{s}, false) }

// A sketch is a picture being read.
type sketch struct {
	*grid.Grid
	of Grid
	// Until the end, x is a character's column and y is minus its row.
	cells  []cell
	dots   []vec
	bottom int // the row of the lowest cell
	phase  int // what is left of a cell's column when its x and y are taken off, or -1
}

func (g Grid) drawn(layers []string, solid bool) Shape {
	s, indent := sketch{Grid: g.geometry(solid), of: g, phase: -1}, commonIndent(layers)
	for z, layer := range layers {
		row := 0
		for line := range strings.Lines(layer) {
			column := 0
			for _, r := range strings.TrimPrefix(strings.TrimRightFunc(line, unicode.IsSpace), indent) {
				fault := s.add(r, vec{column, -row, z})
				if fault != "" && solid {
					return Shape{err: fmt.Errorf("row %d of layer %d has %q%s", row+1, z+1, r, fault)}
				} else if fault != "" {
					return Shape{err: fmt.Errorf("row %d of the picture has %q%s", row+1, r, fault)}
				}
				column++
				if len(s.cells) > maxCells || len(s.dots) > 2*maxCells {
					return Shape{err: tooLarge("the number of cells", maxCells)}
				}
			}
			row++
		}
	}
	return s.shape(solid)
}

// add takes one character, or says what is wrong with it.
func (s *sketch) add(r rune, at vec) (fault string) {
	c, half := cell{At: at}, halfOf(r)
	kind := slices.IndexFunc(s.Pointers, func(pointers string) bool { return strings.ContainsRune(pointers, r) })
	switch {
	case r == '#' || kind >= 0:
	case r == '+':
		c.Optional = true
	case 'a' <= r && r <= 'z':
		c.Color = uint8(r - 'a' + 1)
	case half != Whole && s.of == SquareGrid:
		c.Part = grid.Part(half)
	case r == '.':
		s.addDot(at)
		return ""
	case unicode.Is(unicode.Zs, r):
		return ""
	default:
		return "; use " + [...]string{
			SquareGrid:   "# for a cell, . or a space for none, and ◢ ◣ ◤ ◥ for half-cells",
			HexGrid:      "# for a hexagon, and . or a space for none",
			TriangleGrid: "A or V for a triangle that points up or down, # for either, and . or a space for none",
		}[s.of] + "; + may stay empty, and a to z are colours"
	}
	s.cells, s.bottom = append(s.cells, c), max(s.bottom, -at[1])
	if s.Step == 1 {
		kind = 0
	}
	phase := s.phaseOf(at, kind)
	if kind >= 0 && s.phase < 0 {
		s.phase = phase
	} else if kind >= 0 && phase != s.phase {
		return [...]string{
			HexGrid:      " out of step: put a space between hexagons, and begin each row one character off the row above",
			TriangleGrid: " out of step: A and V take turns, along a row and down a column",
		}[s.of]
	}
	return ""
}

// halfOf returns the half-cell that a character stands for, or else Whole.
func halfOf(r rune) Part { return Part(1 + slices.Index([]rune{'◣', '◢', '◤', '◥'}, r)) }

// addDot keeps just the ends of a row's dots on squares, where only the extent matters.
func (s *sketch) addDot(at vec) {
	n := len(s.dots)
	if s.of == SquareGrid && n >= 2 && s.dots[n-2][1] == at[1] && s.dots[n-2][2] == at[2] {
		s.dots = s.dots[:n-1]
	}
	s.dots = append(s.dots, at)
}

func (s *sketch) phaseOf(at vec, kind int) int {
	return grid.Mod(at[0]-s.Lean*at[1]-s.Pitch*kind, s.Pitch*s.Step)
}

// shape turns columns and rows into coordinates. On a slanted grid the least x is as near 0 as it can be.
func (s *sketch) shape(solid bool) Shape {
	if len(s.cells) == 0 {
		return Shape{}
	}
	if s.phase < 0 {
		s.phase = s.phaseOf(s.cells[0].At, 0)
	}
	places, n := s.cells, len(s.cells)
	for _, at := range s.dots {
		if (at[0]-s.Lean*at[1]-s.phase)%s.Pitch == 0 { // else it only parts two hexagons
			places = append(places, cell{At: at})
		}
	}
	for i, c := range places {
		places[i].At = vec{(c.At[0] - s.Lean*c.At[1] - s.phase) / s.Pitch, c.At[1] + s.bottom, c.At[2]}
	}
	low, high := boundingBox(places)
	shift := vec{s.Lean * (low[0] - s.Kind(low))}
	for i := range n {
		places[i].At = places[i].At.Minus(shift)
	}
	shape := s.of.listed(places[:n:n], solid)
	shape.frame = &frame{low.Minus(shift), high.Minus(shift), len(places)}
	return shape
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
