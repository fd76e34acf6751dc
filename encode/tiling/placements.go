package tiling

import (
	"context"
	"encoding/binary"
	"slices"
)

// A placer finds where the pieces can lie.
type placer struct {
	*Encoding
	uses []cellUses // until the end, how each differs from the one before
	size tally
	pace pacer

	// Two orientations or anchors can give one region if the board wraps, or if they differ
	// only in their colours. For such a kind this has the option of each region so far.
	regions map[string]int
	parts   []uint64
}

// findPlacements gives each orientation its anchors, and returns how the
// placements use each cell.
func (e *Encoding) findPlacements(ctx context.Context) ([]cellUses, error) {
	p := placer{Encoding: e, uses: make([]cellUses, len(e.board.cells)+1)}
	for _, k := range e.kinds {
		colored := e.puzzle.Pieces[k.pieces[0]].Shape.colored
		p.regions = nil
		if e.board.wraps() || colored {
			p.regions = map[string]int{}
		}
		for _, o := range k.orientations {
			if err := p.slide(ctx, o, k.pins, colored); err != nil {
				return nil, err
			}
			if len(o.anchors) > 0 {
				e.orientations = append(e.orientations, o)
			}
		}
	}
	for i := range e.board.cells {
		for part, n := range p.uses[i] {
			p.uses[i+1][part] += n
		}
	}
	return p.uses[:len(e.board.cells)], nil
}

func (p *placer) slide(ctx context.Context, o *orientation, pins pins, colored bool) error {
	o.option = p.size.options
	low, high := boundingBox(o.form)
	// These anchors keep it in the bounding box.
	low, high = p.puzzle.Board.low.Minus(low).Plus(o.form[0].At), p.puzzle.Board.high.Minus(high).Plus(o.form[0].At)
	s, wraps := p.board.slider(o.form), p.board.wraps()
	for anchor, c := range pins.anchors(p.board.cells) {
		if err := p.pace.did(ctx, len(o.form)); err != nil {
			return err
		}
		if !wraps && (!within(low, c.At) || !within(c.At, high)) || !s.fits(anchor) || !pins.allow(s) ||
			colored && !p.colorsFit(s) || p.regions != nil && !p.isNew(o, s) {
			continue
		}
		if err := p.size.add(1, len(o.form)); err != nil {
			return err
		}
		o.anchors = append(o.anchors, int32(anchor))
		for _, r := range s.runs {
			p.uses[r.under][o.form[r.first].Part]++
			p.uses[r.under+r.length][o.form[r.first].Part]--
		}
	}
	return nil
}

func (p *placer) colorsFit(s *slider) bool {
	for j, i := range s.covered() {
		if !p.puzzle.colorFits(s.cells[j].Color, p.board.cells[i].Color) {
			return false
		}
	}
	return true
}

// isNew reports whether a fit is a further placement: one that neither meets itself round
// the board, nor lies on the region of an earlier one.
func (p *placer) isNew(o *orientation, s *slider) bool {
	const colorShift, cellShift = 4, 12 // the quarters are below those
	p.parts = p.parts[:0]
	for j, i := range s.covered() {
		c := s.cells[j]
		part := uint64(i)<<cellShift | uint64(Part(c.Part).quarters())
		if p.puzzle.ColorsApart {
			part |= uint64(c.Color) << colorShift
		}
		p.parts = append(p.parts, part)
	}
	slices.Sort(p.parts)
	var key []byte
	for j := 0; j < len(p.parts); j++ {
		part := p.parts[j]
		for ; j+1 < len(p.parts) && p.parts[j+1]>>cellShift == part>>cellShift; j++ { // two halves may share a cell
			if quarters(part&p.parts[j+1])&Whole.quarters() != 0 {
				return false
			}
			part |= p.parts[j+1]
		}
		key = binary.AppendUvarint(key, part)
	}
	earlier, repeated := p.regions[string(key)]
	switch {
	case !repeated:
		p.regions[string(key)] = p.size.options
	case o.repeats == nil:
		o.repeats = map[int32]int{int32(s.runs[0].under): earlier}
	default:
		o.repeats[int32(s.runs[0].under)] = earlier
	}
	return !repeated
}

// optionAt returns the placement of an orientation at an anchor where it fits.
func (o *orientation) optionAt(anchor int) int {
	if n, found := slices.BinarySearch(o.anchors, int32(anchor)); found {
		return o.option + n
	}
	return o.repeats[int32(anchor)]
}
