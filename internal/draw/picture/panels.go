package picture

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/draw/svg"
)

// Sheet draws the tiling as a figure, with a panel for each layer. A solid one is also
// seen from a corner, whole and exploded.
func (p *Picture) Sheet(title string) *svg.Sheet {
	width := int(math.Ceil(p.point(p.high).X))
	sheet := &svg.Sheet{Title: title, Columns: max(24/(width+1), 1), Panels: p.Panels(), Beside: p.views()}
	if sheet.Beside != nil { // the layers then stand in a tall block
		sheet.Columns = min(sheet.Columns, int(math.Ceil(math.Sqrt(float64(p.size.z*p.size.y)/float64(p.size.x)/2))))
	}
	if !p.labelByName() {
		sheet.Notes = p.legend(max(5*min(sheet.Columns, p.size.z)*width, 40))
	}
	return sheet
}

// seamWords says which edges are joined, or is empty.
func (p *Picture) seamWords() string {
	return [...]string{"", "left and right are joined", "top and bottom are joined", "opposite edges are joined"}[p.puzzle.Wrap&3]
}

// Panels draws each layer. A flat board has one.
func (p *Picture) Panels() []svg.Panel {
	panels := make([]svg.Panel, p.size.z)
	for _, cells := range byLayer(p.board) {
		z := cells[0].Z
		panels[z] = svg.Panel{
			Width: p.point(p.high).X, Height: p.point(p.high).Y,
			Regions: []svg.Region{{Rings: p.outline(cells), Fill: svg.Background, Faint: true}},
		}
		if p.puzzle.Board.Solid() {
			panels[z].Caption = p.layerName(z)
		}
	}
	byName := p.labelByName()
	obvious := len(p.puzzle.Pieces) == 1 && p.size.z == 1
	for _, piece := range p.pieces {
		label := p.labelOf(piece, byName)
		for _, cells := range byLayer(piece.cells) {
			panel := &panels[cells[0].Z]
			panel.Regions = append(panel.Regions, svg.Region{Rings: p.outline(cells), Fill: piece.color, Title: p.name(piece)})
			if obvious {
				continue
			}
			for _, part := range p.connected(cells) {
				panel.Labels = append(panel.Labels, p.label(part, label))
			}
		}
	}
	p.shadeColors(panels)
	panels[0].Caption = strings.Trim(panels[0].Caption+"; "+p.seamWords(), "; ")
	return panels
}

func (p *Picture) labelOf(piece piece, byName bool) string {
	if byName {
		return p.name(piece)
	}
	return string(piece.letter)
}

// shadeColors darkens the board's coloured cells, each colour by another amount. If all
// have a colour, the first stays light.
func (p *Picture) shadeColors(panels []svg.Panel) {
	const darkest = 0.25
	cells := map[uint8][]tiling.Cell{}
	for c, mark := range p.puzzle.Board.Marks() {
		cells[mark.Color] = append(cells[mark.Color], p.drawn(c))
	}
	for rank, color := range slices.Sorted(maps.Keys(cells))[1:] {
		for _, layer := range byLayer(cells[color]) {
			panel := &panels[layer[0].Z]
			panel.Regions = append(panel.Regions, svg.Region{Rings: p.outline(layer), Shadow: darkest * float64(rank+1) / float64(len(cells)-1)})
		}
	}
}

// labelByName reports whether the pieces' names can serve as labels. They must
// be short, and across layers they must tell the placements apart.
func (p *Picture) labelByName() bool {
	const longest = 5
	seen := map[string]bool{}
	for _, piece := range p.pieces {
		name := p.name(piece)
		if utf8.RuneCountInString(name) > longest || seen[name] && p.size.z > 1 {
			return false
		}
		seen[name] = true
	}
	return true
}

// byLayer groups cells by their Z, in increasing order.
func byLayer(cells []tiling.Cell) (layers [][]tiling.Cell) {
	cells = slices.Clone(cells)
	slices.SortStableFunc(cells, func(a, b tiling.Cell) int { return a.Z - b.Z })
	start := 0
	for i, c := range cells {
		if i+1 == len(cells) || cells[i+1].Z != c.Z {
			layers, start = append(layers, cells[start:i+1]), i+1
		}
	}
	return layers
}

// drawable reports whether a shape that has not been encoded is small enough to draw.
func drawable(s tiling.Shape) bool {
	cells := 0
	for range s.Cells() {
		cells++
		if cells > maxUnencoded {
			return false
		}
	}
	return true
}

const maxUnencoded = 1 << 16

// Alone lays out a piece by itself.
func Alone(piece tiling.Piece) (*Picture, error) {
	if !drawable(piece.Shape) {
		return nil, fmt.Errorf("a piece is %w to draw: the limit is %d cells", cover.ErrTooLarge, maxUnencoded)
	}
	p := New(&tiling.Puzzle{Board: piece.Shape, Pieces: []tiling.Piece{piece}}, []tiling.Placement{{Shape: piece.Shape}})
	p.pieces[0].letter = '#'
	return p, nil
}

// portrait draws a piece that is alone in one panel.
func (p *Picture) portrait(caption string) svg.Panel {
	if p.size.z > 1 {
		return p.view(caption, []spot{{}}, false)
	}
	panel := p.Panels()[0]
	panel.Caption = caption
	return panel
}
