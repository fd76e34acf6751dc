package picture

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/draw/svg"
)

// A tiling with long sides is drawn from its vertices, and shrunk to one size. So its strokes
// and labels are the same at any scale, and no cell is listed.

const (
	panelSide = 16.0 // the longer side of such a board, in the units that are cells on other panels
	longSide  = 40   // cells, past which a side is long
)

// Sheet draws a tiling of any size as a figure.
func Sheet(title string, p *tiling.Puzzle, placements []tiling.Placement) *svg.Sheet {
	if hasLongSides(p, len(placements)) {
		return &svg.Sheet{Title: title, Panels: Panels(p, placements)}
	}
	return New(p, placements).Sheet(title)
}

// Panels draws a tiling of any size, or with no placements the empty board. An empty board
// that has no vertices may be far too large to list; it then gets no panel.
func Panels(p *tiling.Puzzle, placements []tiling.Placement) []svg.Panel {
	switch {
	case hasLongSides(p, len(placements)):
		return []svg.Panel{polygonPanel(p, placements, panelSide/boxOf(ringsOf(p.Board)).side())}
	case len(placements) == 0 && !drawable(p.Board):
		return nil
	}
	return New(p, placements).Panels()
}

// hasLongSides reports whether the board has vertices and a long side, and its pieces are large.
func hasLongSides(p *tiling.Puzzle, placements int) bool {
	const large = 50 // cells
	if p.Board.Vertices() == nil || p.Wrap != 0 && placements > 0 {
		return false
	}
	b := boxOf(ringsOf(p.Board))
	return b.side() > longSide && b.width()*b.height() > large*float64(placements)
}

// Portraits draws each of some pieces in a panel of its own, all to one scale.
func Portraits(pieces []tiling.Piece) (panels []svg.Panel, _ error) {
	side, flat := 0.0, true
	for _, piece := range pieces {
		if piece.Shape.Vertices() != nil {
			side = max(side, boxOf(ringsOf(piece.Shape)).side())
		} else {
			flat = flat && !piece.Shape.Solid() && piece.Shape.Grid() == tiling.SquareGrid
		}
	}
	for j, piece := range pieces {
		if flat && side > longSide {
			alone := &tiling.Puzzle{Board: piece.Shape, Pieces: pieces[j : j+1]}
			panel := polygonPanel(alone, []tiling.Placement{{Shape: piece.Shape}}, panelSide/2/side)
			panel.Caption = piece.Name
			panels = append(panels, panel)
			continue
		}
		drawing, err := Alone(piece)
		if err != nil {
			return nil, err
		}
		panels = append(panels, drawing.portrait(piece.Name))
	}
	return panels, nil
}

func polygonPanel(p *tiling.Puzzle, placements []tiling.Placement, scale float64) svg.Panel {
	board := boxOf(ringsOf(p.Board))
	shrunk := func(s tiling.Shape) [][]svg.Point {
		rings := ringsOf(s)
		for _, ring := range rings {
			for i, v := range ring {
				ring[i] = svg.Point{X: (v.X - board.low.X) * scale, Y: (v.Y - board.low.Y) * scale}
			}
		}
		return rings
	}
	panel := svg.Panel{
		Width: board.width() * scale, Height: board.height() * scale,
		Regions: []svg.Region{{Rings: shrunk(p.Board), Fill: svg.Background, Faint: true}},
	}
	pic, boxes := &Picture{puzzle: p}, make([]box, len(placements))
	for i, placed := range placements {
		pic.pieces = append(pic.pieces, piece{index: placed.Piece})
		region := svg.Region{Rings: shrunk(placed.Shape), Title: pic.name(pic.pieces[i])}
		panel.Regions, boxes[i] = append(panel.Regions, region), boxOf(region.Rings)
		label, legible := labelWithin(region.Rings, region.Title)
		if legible && len(p.Pieces) > 1 {
			panel.Labels = append(panel.Labels, label)
		}
	}
	pic.chooseColors(touching(boxes))
	for i, piece := range pic.pieces {
		panel.Regions[1+i].Fill = piece.color
	}
	return panel
}

// ringsOf returns the border of a flat shape on the square grid. Its coordinates are exact.
func ringsOf(s tiling.Shape) [][]svg.Point {
	var ring []svg.Point
	for _, v := range s.Vertices() {
		ring = append(ring, svg.Point{X: float64(v.X), Y: float64(v.Y)})
	}
	if ring == nil {
		return Outline(slices.Collect(s.Cells()))
	}
	return [][]svg.Point{ring}
}

type box struct{ low, high svg.Point }

func boxOf(rings [][]svg.Point) box {
	b := box{rings[0][0], rings[0][0]}
	for _, v := range slices.Concat(rings...) {
		b.low = svg.Point{X: min(b.low.X, v.X), Y: min(b.low.Y, v.Y)}
		b.high = svg.Point{X: max(b.high.X, v.X), Y: max(b.high.Y, v.Y)}
	}
	return b
}

func (b box) width() float64  { return b.high.X - b.low.X }
func (b box) height() float64 { return b.high.Y - b.low.Y }
func (b box) side() float64   { return max(b.width(), b.height()) }

// touching lists for each box those that it meets among the few hundred before it.
func touching(boxes []box) [][]int {
	const recent = 500
	lists := make([][]int, len(boxes))
	for i, a := range boxes {
		for j := max(i-recent, 0); j < i; j++ {
			b := boxes[j]
			if a.low.X <= b.high.X && b.low.X <= a.high.X && a.low.Y <= b.high.Y && b.low.Y <= a.high.Y {
				lists[i] = append(lists[i], j)
			}
		}
	}
	return lists
}

// labelWithin puts text at the point of a lattice that is furthest inside some rings, and
// as large as there is room for. Of equal points it takes the one nearest the middle.
func labelWithin(rings [][]svg.Point, text string) (label svg.Label, legible bool) {
	const steps, largest, smallest = 24, 0.5, 0.23
	b, room, best := boxOf(rings), 0.0, 0.0
	if min(b.width(), b.height()) < smallest {
		return label, false
	}
	for i := 1.0; i < steps; i++ {
		for j := 1.0; j < steps; j++ {
			at := svg.Point{X: b.low.X + b.width()*i/steps, Y: b.low.Y + b.height()*j/steps}
			depth := depthIn(rings, at)
			score := depth * (1 - 0.001*math.Hypot(i-steps/2, j-steps/2))
			if score > best {
				label.At, room, best = at, depth, score
			}
		}
	}
	// A character is about 0.6 wide and 0.8 high.
	label.Text, label.Size = text, min(largest, 2*room/math.Hypot(0.6*float64(utf8.RuneCountInString(text)), 0.8))
	return label, label.Size >= smallest
}

// depthIn returns the distance from a point to the nearest edge, or 0 for a point outside.
func depthIn(rings [][]svg.Point, at svg.Point) float64 {
	nearest, inside := math.Inf(1), false
	for _, ring := range rings {
		for i, from := range ring {
			to := ring[(i+1)%len(ring)]
			dx, dy, x, y := to.X-from.X, to.Y-from.Y, at.X-from.X, at.Y-from.Y
			if dx == 0 && dy == 0 { // an edge that has shrunk to nothing
				continue
			}
			along := min(max((x*dx+y*dy)/(dx*dx+dy*dy), 0), 1)
			nearest = min(nearest, math.Hypot(x-along*dx, y-along*dy))
			if (from.Y > at.Y) != (to.Y > at.Y) && x < dx*y/dy {
				inside = !inside
			}
		}
	}
	if !inside {
		return 0
	}
	return nearest
}
