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
// of its shapes. It lists no cell. It is near for large polygons on a rectangle, and
// for other shapes it errs upwards. If the shapes alone have too many cells, Entries is infinite.
func (p *Puzzle) Estimate(ctx context.Context) (Size, error) {
	const tiny = 1e5 // entries, which take about as long to make as the outlines do to compare
	rough, err := p.estimate(ctx, func(Piece) bool { return false })
	if err != nil || rough.Entries < tiny {
		return rough, err
	}
	return p.estimate(ctx, func(piece Piece) bool { return piece.Shape.hasVertices() && !p.Board.solid })
}

// estimate knows which orientations are equal only of the pieces whose outlines it traces.
// Any other counts once for each motion.
func (p *Puzzle) estimate(ctx context.Context, traced func(Piece) bool) (size Size, _ error) {
	room, cells := p.Board.size(), p.Board.cellCount()
	itemsPerCell := 1.0
	add := func(s Shape, box vec) {
		places := 1.0
		for axis, side := range box {
			places *= float64(max(room[axis]-max(side, -side)+1, 0))
		}
		if p.Board.grid != SquareGrid || p.Wrap != 0 || places > cells { // the first two have no use for boxes
			places = cells
		}
		size.Options, size.Entries = size.Options+places, size.Entries+places*s.cellCount()
		if s.halves {
			itemsPerCell = 3
		}
	}
	kinds, err := p.outlineKinds(ctx, traced)
	for _, k := range kinds {
		for _, o := range k.orientations {
			add(o.shapes[0][0], o.shapes[0][0].size())
		}
	}
	motions := newMotionTable(p.Board.geometry())
	for _, piece := range p.Pieces {
		if traced(piece) {
			continue
		}
		for _, m := range motions[piece.Moves] {
			add(piece.Shape, m.Apply(piece.Shape.size()))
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
