package tiling

import (
	"context"
	"math"
)

// A Size is about how large a puzzle's encoding would be.
type Size struct {
	Cells   float64 // of the board
	Options float64
	Entries float64 // the items of all the options together
}

// Estimate returns the size of the encoding of a valid puzzle, from the areas and bounding boxes
// of its shapes. It lists no cell. It errs upwards: little for large polygons on a rectangle, and
// more where the encoding is tiny. If the shapes alone have too many cells, Entries is infinite.
func (p *Puzzle) Estimate(ctx context.Context) (Size, error) {
	const tiny = 1e5 // entries, which take about as long to make as the outlines do to compare
	rough, err := p.estimate(ctx, func(Piece) bool { return false })
	if err != nil || rough.Entries < tiny {
		return rough, err
	}
	return p.estimate(ctx, func(piece Piece) bool { return piece.Shape.hasVertices() && !p.Board.solid })
}

// estimate knows which orientations are equal only of the pieces whose outlines it traces.
// Any other counts as if it lay at each cell after each motion.
func (p *Puzzle) estimate(ctx context.Context, traced func(Piece) bool) (size Size, _ error) {
	room, cells := p.Board.size(), p.Board.cellCount()
	itemsPerCell := 1.0
	add := func(s Shape, orientations int) {
		places := 1.0
		for axis, side := range s.size() {
			places *= float64(max(room[axis]-side+1, 0))
		}
		places = float64(orientations) * min(places, cells)
		size.Options, size.Entries = size.Options+places, size.Entries+places*s.cellCount()
		if s.halves {
			itemsPerCell = 3
		}
	}
	kinds, err := p.outlineKinds(ctx, traced)
	for _, k := range kinds {
		for _, o := range k.orientations {
			add(o.shapes[0][0], 1)
		}
	}
	motions := newMotionTable(p.Board.geometry())
	for _, piece := range p.Pieces {
		if !traced(piece) {
			add(Shape{area: piece.Shape.area, halves: piece.Shape.halves}, len(motions[piece.Moves]))
		}
	}
	size.Cells, size.Entries = cells, (size.Entries+cells)*itemsPerCell
	if p.checkCells() != nil {
		size.Entries = math.Inf(1)
	}
	return size, err
}

func (s Shape) cellCount() float64 {
	halves, _ := s.area.Float64()
	return halves / 2
}
