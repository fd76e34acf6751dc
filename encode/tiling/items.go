package tiling

import (
	"context"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/cover"
)

// quarters is a set of the four triangles into which the diagonals cut a cell.
type quarters uint8

const (
	south quarters = 1 << iota
	east
	north
	west
)

const sideLetters = "senw"

func (p Part) quarters() quarters {
	return [...]quarters{
		Whole:     south | east | north | west,
		LowerLeft: south | west, LowerRight: south | east,
		UpperLeft: north | west, UpperRight: north | east,
	}[p]
}

func (q quarters) count() int { return bits.OnesCount8(uint8(q)) }

// cellUses counts the placements that cover each Part of a cell.
type cellUses [UpperRight + 1]int32

// cellItems are the items of one cell: one for each quarter in kept, numbered
// from first.
type cellItems struct {
	first int32
	kept  quarters
}

// keptQuarters chooses as few quarters as tell right from wrong in a cell of the
// board that is the given part.
//
// One will do if no placement cuts the cell, and one on each side if only one
// diagonal does. With both diagonals and no gaps the west can be left out: the
// east is covered by the whole cell or by a half, and the north or south that a
// half leaves is covered, without the east, only by the opposite half. With gaps
// it cannot, for the two left halves overlap nowhere else.
func keptQuarters(part Part, uses cellUses, gaps bool) quarters {
	falling, rising := uses[LowerLeft]+uses[UpperRight] > 0, uses[LowerRight]+uses[UpperLeft] > 0
	switch {
	case part != Whole:
		return part.quarters() & (south | north)
	case falling && rising && gaps:
		return Whole.quarters()
	case falling && rising:
		return south | east | north
	case falling || rising:
		return south | north
	}
	return south
}

// appendTo adds the items that a part of the cell covers to an option.
func (c cellItems) appendTo(option []cover.Entry, part Part) []cover.Entry {
	item, covered := c.first, part.quarters()
	for rest := c.kept; rest != 0; rest &= rest - 1 {
		if rest&-rest&covered != 0 {
			option = append(option, cover.Entry{Item: item})
		}
		item++
	}
	return option
}

// planItems numbers the cells' items, and refuses a problem that would be too large.
func (e *Encoding) planItems(uses []cellUses) error {
	e.items = make([]cellItems, len(uses))
	next, entries := 0, 0
	for i, c := range e.board.cells {
		kept := keptQuarters(Part(c.Part), uses[i], e.puzzle.mayStayEmpty(c))
		e.items[i] = cellItems{int32(next), kept}
		next += kept.count()
		for part, n := range uses[i] {
			entries += int(n) * (kept & Part(part).quarters()).count()
		}
	}
	for _, k := range e.kinds {
		if _, watched := e.watch(k); watched {
			entries += k.placements()
		}
	}
	return new(tally).add(1, entries)
}

func (k *kind) placements() (n int) {
	for _, o := range k.orientations {
		n += len(o.anchors)
	}
	return n
}

// room is an upper bound on the copies of a kind that the board can hold.
func (e *Encoding) room(k *kind) int {
	return min(k.placements(), int(e.puzzle.Board.area.Int64())/k.area)
}

// watch returns the bounds of a kind's item, or false if it needs none because
// the board alone keeps the number of copies within bounds. The sole kind on a
// board without gaps is such a case, since the areas have been compared.
func (e *Encoding) watch(k *kind) (copies bounds, watched bool) {
	room := e.room(k)
	if k.copies.least == 0 && k.copies.most >= room || len(e.kinds) == 1 && !e.puzzle.hasGaps() {
		return bounds{}, false
	}
	return bounds{k.copies.least, min(k.copies.most, room)}, true
}

// declareCells declares the items that planItems numbered.
func (e *Encoding) declareCells(ctx context.Context, b *cover.Builder) error {
	declare := e.cellDeclarer(b)
	var pace pacer
	for i, items := range e.items {
		if err := pace.did(ctx, 8); err != nil {
			return err
		}
		name := e.cellName(i)
		if items.kept.count() == 1 {
			declare(i, name)
			continue
		}
		for q, letter := range sideLetters {
			if items.kept>>q&1 != 0 {
				declare(i, name+string(letter))
			}
		}
	}
	return nil
}

// cellDeclarer returns the way to declare an item of one of the board's cells. Cells that
// may stay empty are secondary, unless that could leave the options of an unwatched
// kind with no primary item.
func (e *Encoding) cellDeclarer(b *cover.Builder) func(cell int, name string) cover.Entry {
	unwatched := slices.ContainsFunc(e.kinds, func(k *kind) bool {
		_, watched := e.watch(k)
		return !watched && k.placements() > 0
	})
	return func(cell int, name string) cover.Entry {
		switch {
		case !e.puzzle.mayStayEmpty(e.board.cells[cell]):
			return b.Primary(name)
		case unwatched:
			return b.Bounded(name, 0, 1)
		}
		return b.Secondary(name)
	}
}

// cellName is "x,y" or "x,y,z" if that leaves one of the 8 bytes for a quarter's
// letter, and otherwise the cell's number in hexadecimal.
func (e *Encoding) cellName(i int) string {
	at := e.board.cells[i].At
	name := strconv.Itoa(at[0]) + "," + strconv.Itoa(at[1])
	if e.puzzle.Board.solid {
		name += "," + strconv.Itoa(at[2])
	}
	if len(name) > 7 {
		return strings.ToUpper(strconv.FormatInt(int64(i), 16))
	}
	return name
}
