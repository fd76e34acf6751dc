package tiling

import (
	"fmt"
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// pins are a piece's Covers, Avoids and Pin, with the board's cells by number.
type pins struct {
	covers, avoids []int // increasing
	// within has the parts of the Pin in each of its cells. The Pin has the piece's area,
	// so a copy that lies within it lies exactly on it.
	within map[int][]Part
}

// Pinned reports whether Covers, Avoids or Pin restrict where the piece may lie.
func (p Piece) Pinned() bool { return len(p.Covers)+len(p.Avoids)+len(p.Pin) > 0 }

// validatePin lets two halves share a cell, as those of one piece can round a narrow board.
func (p Piece) validatePin() error {
	taken, area := map[vec]quarters{}, int64(0)
	for _, c := range p.Pin {
		switch {
		case c.Part > UpperRight:
			return fmt.Errorf("the pin has the unknown part %d of a cell", c.Part)
		case taken[c.at()]&c.Part.quarters() != 0:
			return fmt.Errorf("the pin has the cell %s twice", format(c.at(), c.Z != 0))
		}
		taken[c.at()] |= c.Part.quarters()
		area += int64(c.Part.quarters().count() / 2)
	}
	if area > 0 && big.NewInt(area).Cmp(p.Shape.area) != 0 {
		return fmt.Errorf("the pin has the area %s, but the piece has %s", formatArea(big.NewInt(area)), formatArea(p.Shape.area))
	}
	return nil
}

// mayLie reports whether the pins allow a copy on a flat shape after a slide.
func (p Piece) mayLie(s Shape, slide vec) bool {
	covered := func(c Cell) bool { return s.Has(Cell{X: c.X - slide[0], Y: c.Y - slide[1]}) }
	missed := func(c Cell) bool { return !covered(c) }
	if slices.ContainsFunc(p.Covers, missed) || slices.ContainsFunc(p.Avoids, covered) {
		return false
	}
	return len(p.Pin) == 0 || covered(p.Pin[0]) && p.withinPin(s, slide)
}

func (p Piece) withinPin(s Shape, slide vec) bool {
	pin := map[vec]quarters{}
	for _, c := range p.Pin {
		pin[c.at()] |= c.Part.quarters()
	}
	for c := range s.Cells() {
		if c.Part.quarters()&^pin[c.at().Plus(slide)] != 0 {
			return false
		}
	}
	return true
}

// findPins gives each kind its pins.
func (e *Encoding) findPins() (err error) {
	for _, k := range e.kinds {
		piece := e.puzzle.Pieces[k.pieces[0]]
		k.pins.covers, err = e.number(piece.Covers)
		if err != nil {
			return fmt.Errorf("%s: covers: %w", e.puzzle.describe(k.pieces[0]), err)
		}
		k.pins.avoids, err = e.number(piece.Avoids)
		if err != nil {
			return fmt.Errorf("%s: avoids: %w", e.puzzle.describe(k.pieces[0]), err)
		}
		k.pins.within, err = e.numberParts(piece.Pin)
		if err != nil {
			return fmt.Errorf("%s: pin: %w", e.puzzle.describe(k.pieces[0]), err)
		}
	}
	e.findOrigins()
	return nil
}

// An origin describes a piece with pins as it was before they split it into several kinds. A symmetry
// keeps origins, so it moves such kinds together, and never takes one piece's pin to an equal piece's.
// It is zero for a piece with no pins, and for one that is not from a file, which no pin has split.
type origin struct {
	copies bounds
	pins   int
	rank   int // among the pieces that differ only in where their pins lie
}

func (e *Encoding) findOrigins() {
	if !slices.ContainsFunc(e.kinds, func(k *kind) bool { return k.pins.within != nil }) {
		return
	}
	ranks := map[role]int{}
	for _, family := range e.families() {
		var o origin
		for _, k := range family {
			o.copies = o.copies.plus(k.copies)
			if k.pins.within != nil {
				o.pins++
			}
		}
		if o.pins == 0 {
			continue
		}
		unpinned := *family[0]
		unpinned.copies, unpinned.pins.within, unpinned.origin = bounds{}, nil, o
		alike := e.role(&unpinned, unpinned.orientations[0].key, grid.Identity(), unmoved)
		o.rank = ranks[alike]
		ranks[alike]++
		for _, k := range family {
			k.origin = o
		}
	}
}

// families groups the kinds of each piece of a file. A copy that is told apart is a family of its own.
func (e *Encoding) families() (families [][]*kind) {
	var last Piece
	for _, k := range e.kinds {
		piece := e.puzzle.Pieces[k.pieces[0]]
		if piece.Table == 0 {
			continue
		}
		if piece.Table != last.Table || piece.Member != last.Member || e.puzzle.CopiesApart {
			families = append(families, nil)
		}
		families[len(families)-1] = append(families[len(families)-1], k)
		last = piece
	}
	return families
}

func (e *Encoding) numberParts(cells []Cell) (map[int][]Part, error) {
	if len(cells) == 0 {
		return nil, nil
	}
	parts := map[int][]Part{}
	for _, c := range cells {
		i, found := e.board.seek(0, c.at())
		if !found {
			return nil, e.puzzle.noCell(c)
		}
		parts[i] = append(parts[i], c.Part)
	}
	return parts, nil
}

func (e *Encoding) number(cells []Cell) (numbers []int, _ error) {
	for _, c := range cells {
		i, found := e.board.seek(0, c.at())
		if !found {
			return nil, e.puzzle.noCell(c)
		}
		numbers = append(numbers, i)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), nil
}

func (p *Puzzle) noCell(c Cell) error {
	room := p.Board
	return fmt.Errorf("the board has no cell %s; it reaches from %s to %s",
		format(c.at(), room.solid || c.Z != 0), format(room.low, room.solid), format(room.high, room.solid))
}

// anchors yields, in order, the board's cells on which a copy's first cell might lie. Those of a Pin are few,
// so a puzzle with thousands of pins need not slide each over the whole board.
func (p pins) anchors(board []cell) iter.Seq2[int, cell] {
	return func(yield func(int, cell) bool) {
		if p.within == nil {
			slices.All(board)(yield)
			return
		}
		for _, i := range slices.Sorted(maps.Keys(p.within)) {
			if !yield(i, board[i]) {
				return
			}
		}
	}
}

// allow reports whether a copy may lie where a slider has put it.
func (p pins) allow(s *slider) bool {
	if p.none() {
		return true
	}
	cells := s.covered()
	if p.within != nil && !p.contain(cells, s.cells) {
		return false
	}
	missed := func(i int) bool { return !slices.Contains(cells, i) }
	avoided := func(i int) bool {
		_, found := slices.BinarySearch(p.avoids, i)
		return found
	}
	return !slices.ContainsFunc(p.covers, missed) && (p.avoids == nil || !slices.ContainsFunc(cells, avoided))
}

func (p pins) none() bool { return p.covers == nil && p.avoids == nil && p.within == nil }

// contain reports whether a piece's own cells are within the Pin, when they lie on these of the board.
func (p pins) contain(under []int, own []cell) bool {
	for j, i := range under {
		outside := Part(own[j].Part).quarters()
		for _, part := range p.within[i] {
			outside &^= part.quarters()
		}
		if outside != 0 {
			return false
		}
	}
	return true
}

// key is the same for pins that are equal after a motion, which renumbers the cells.
func (p pins) key(g *grid.Grid, m grid.Motion, renumber func(int) int) string {
	if p.none() {
		return ""
	}
	lists := [][]int{slices.Clone(p.covers), slices.Clone(p.avoids)}
	for _, list := range lists {
		for j, i := range list {
			list[j] = renumber(i)
		}
		slices.Sort(list)
	}
	within := map[int]quarters{}
	for i, parts := range p.within {
		for _, part := range parts {
			within[renumber(i)] |= Part(g.Move(m, cell{Part: grid.Part(part)}).Part).quarters()
		}
	}
	return fmt.Sprint(lists, within) // which sorts the map
}

// checkPins is what findPins checks, without listing the cells of a polygon.
func (p *Puzzle) checkPins() error {
	has := p.Board.Has
	if p.Board.outline == nil && p.Board.cells != nil && slices.ContainsFunc(p.Pieces, Piece.Pinned) {
		drawn := map[vec]bool{} // Has would go through them all for each pin
		for _, c := range p.Board.cells {
			drawn[c.At] = true
		}
		has = func(c Cell) bool { return drawn[c.at()] }
	}
	for i, piece := range p.Pieces {
		for j, cells := range [...][]Cell{piece.Covers, piece.Avoids, piece.Pin} {
			for _, c := range cells {
				if !has(c) {
					return fmt.Errorf("%s: %s: %w", p.describe(i), [...]string{"covers", "avoids", "pin"}[j], p.noCell(c))
				}
			}
		}
	}
	return nil
}
