package tiling

import (
	"fmt"
	"slices"
)

// pins are a piece's Covers and Avoids, as increasing numbers of the board's cells.
type pins struct{ covers, avoids []int }

func (p Piece) pinned() bool { return len(p.Covers)+len(p.Avoids) > 0 }

// mayLie reports whether the pins allow a copy on a flat shape after a slide.
func (p Piece) mayLie(s Shape, slide vec) bool {
	covered := func(c Cell) bool { return s.Has(Cell{X: c.X - slide[0], Y: c.Y - slide[1]}) }
	missed := func(c Cell) bool { return !covered(c) }
	return !slices.ContainsFunc(p.Covers, missed) && !slices.ContainsFunc(p.Avoids, covered)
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
	}
	return nil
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

// allow reports whether a copy may lie where a slider has put it.
func (p pins) allow(s *slider) bool {
	if p.covers == nil && p.avoids == nil {
		return true
	}
	cells := s.covered()
	missed := func(i int) bool { return !slices.Contains(cells, i) }
	avoided := func(i int) bool {
		_, found := slices.BinarySearch(p.avoids, i)
		return found
	}
	return !slices.ContainsFunc(p.covers, missed) && (p.avoids == nil || !slices.ContainsFunc(cells, avoided))
}

// key is the same for pins that are equal once the cells are renumbered.
func (p pins) key(renumber func(int) int) string {
	if p.covers == nil && p.avoids == nil {
		return ""
	}
	lists := [][]int{slices.Clone(p.covers), slices.Clone(p.avoids)}
	for _, list := range lists {
		for j, i := range list {
			list[j] = renumber(i)
		}
		slices.Sort(list)
	}
	return fmt.Sprint(lists)
}

// checkPins is what findPins checks, without listing the cells of a polygon.
func (p *Puzzle) checkPins() error {
	has := p.Board.Has
	if p.Board.outline == nil && p.Board.cells != nil && slices.ContainsFunc(p.Pieces, Piece.pinned) {
		drawn := map[vec]bool{} // Has would go through them all for each pin
		for _, c := range p.Board.cells {
			drawn[c.At] = true
		}
		has = func(c Cell) bool { return drawn[c.at()] }
	}
	for i, piece := range p.Pieces {
		for j, c := range slices.Concat(piece.Covers, piece.Avoids) {
			key := "covers"
			if j >= len(piece.Covers) {
				key = "avoids"
			}
			if !has(c) {
				return fmt.Errorf("%s: %s: %w", p.describe(i), key, p.noCell(c))
			}
		}
	}
	return nil
}
