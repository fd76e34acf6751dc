package picture

import (
	"bytes"
	"fmt"

	"github.com/dovetail/dovetail/cover"
)

const (
	lineWidth = 80
	layerGap  = 4          // columns between layers
	maxPlaces = 40_000_000 // cells and blanks in one picture
)

// Text draws the tiling with a letter for each placement and '.' for an empty
// cell, then a legend. A cut cell is "A/B" or "A\B", and in colour shows a
// triangle. Layers stand side by side. No line is blank, so that a blank line can
// part one picture from the next.
func (p *Picture) Text(color bool) ([]byte, error) {
	if p.size.x*p.size.y > maxPlaces/p.size.z {
		return nil, fmt.Errorf("the picture is %w to draw as text: the limit is %d cells and blanks", cover.ErrTooLarge, maxPlaces)
	}
	t := terminal{Picture: p, color: color}
	width := p.size.x * t.cellWidth()
	if p.puzzle.Board.Solid() {
		width = max(width, len(p.layerName(0)), len(p.layerName(p.size.z-1)))
	}
	across := max((lineWidth+layerGap)/(width+layerGap), 1)
	for first := 0; first < p.size.z; first += across {
		end := min(first+across, p.size.z)
		if p.puzzle.Board.Solid() {
			for z := first; z < end; z++ {
				t.out = fmt.Appendf(t.out, "%-*s", width+layerGap, p.layerName(z))
			}
			t.endLine()
		}
		for y := p.size.y - 1; y >= 0; y-- {
			for z := first; z < end; z++ {
				for x := range p.size.x {
					t.cell(p.at(place{x, y, z}))
				}
				t.paint(outside)
				t.out = fmt.Appendf(t.out, "%*s", width+layerGap-p.size.x*t.cellWidth(), "")
			}
			t.endLine()
		}
	}
	for _, line := range p.legend(lineWidth) {
		t.out = append(t.out, line...)
		t.endLine()
	}
	return t.out, nil
}

// A terminal is a picture being turned into text.
type terminal struct {
	*Picture
	color   bool
	out     []byte
	painted int // 1 + the piece whose colour is in force, or 0
}

func (t *terminal) cellWidth() int {
	if t.halves {
		return 3
	}
	return 2
}

func (t *terminal) cell(s sides) {
	t.letter(s.left)
	switch {
	case !t.halves:
		t.out = append(t.out, ' ')
		return
	case s.left == s.right:
		t.letter(s.left)
	default:
		t.diagonal(s)
	}
	t.letter(s.right)
}

func (t *terminal) letter(owner int) {
	t.paint(owner)
	switch owner {
	case outside:
		t.out = append(t.out, ' ')
	case empty:
		t.out = append(t.out, '.')
	default:
		t.out = append(t.out, t.pieces[owner].letter)
	}
}

// diagonal draws the middle of a cut cell. In colour that is a triangle for one
// piece, on the background of the other side.
func (t *terminal) diagonal(s sides) {
	plain, left, right := `\`, "◣", "◥"
	if s.rising {
		plain, left, right = "/", "◤", "◢"
	}
	front, back, triangle := s.right, s.left, right
	if front < 0 {
		front, back, triangle = s.left, s.right, left
	}
	if !t.color || front < 0 {
		t.out = append(t.out, plain...)
		return
	}
	t.paint(back)
	t.out = fmt.Appendf(t.out, "\x1b[38;5;%dm%s\x1b[0m", t.pieces[front].color.Terminal(), triangle)
	t.painted = 0
}

// paint changes to black on a piece's colour, or back to the terminal's own.
func (t *terminal) paint(owner int) {
	want := max(owner+1, 0)
	switch {
	case !t.color || want == t.painted:
	case want == 0:
		t.out = append(t.out, "\x1b[0m"...)
	default:
		t.out = fmt.Appendf(t.out, "\x1b[38;5;16;48;5;%dm", t.pieces[owner].color.Terminal())
	}
	t.painted = want
}

// endLine drops trailing spaces, and marks a line that would be blank.
func (t *terminal) endLine() {
	if t.out = bytes.TrimRight(t.out, " "); len(t.out) == 0 || t.out[len(t.out)-1] == '\n' {
		t.out = append(t.out, '~')
	}
	t.out = append(t.out, '\n')
}
