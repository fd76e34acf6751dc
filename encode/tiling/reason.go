package tiling

import (
	"fmt"
	"math/big"
	"slices"
)

// plainReason says why p has no tiling, if areas and bounding boxes show it, and
// otherwise returns "". It looks at no cell, so sizes do not matter to it.
func (p *Puzzle) plainReason() string {
	if reason := p.areaReason(); reason != "" {
		return reason
	}
	motions, room := newMotionTable(p.Board.solid), p.Board.size()
	for i, piece := range p.Pieces {
		fits := func(m motion) bool { return within(m.size(piece.Shape.size()), room) }
		if piece.copies().least > 0 && !slices.ContainsFunc(motions[piece.Moves], fits) {
			return p.fitsNowhere(i)
		}
	}
	return ""
}

func within(size, room vec) bool {
	return size[0] <= room[0] && size[1] <= room[1] && size[2] <= room[2]
}

func (p *Puzzle) fitsNowhere(piece int) string {
	return p.describe(piece) + " fits nowhere on the board"
}

func (p *Puzzle) areaReason() string {
	// The pieces cover between least and most, and least plus a multiple of step.
	var least, most, step, n big.Int
	unlimited := false
	for _, piece := range p.Pieces {
		copies, area := piece.copies(), piece.Shape.area
		least.Add(&least, n.Mul(n.SetInt64(int64(copies.least)), area))
		most.Add(&most, n.Mul(n.SetInt64(int64(copies.most)), area))
		if copies.least < copies.most {
			step.GCD(nil, nil, &step, area)
		}
		unlimited = unlimited || copies.most == Unlimited
	}
	board, exact := p.Board.area, step.Sign() == 0
	covers := ""
	switch over := least.Cmp(board); {
	case over == 0 || over < 0 && p.Gaps:
		return ""
	case exact:
		covers = formatArea(&least)
	case over > 0:
		covers = "at least " + formatArea(&least)
	case !unlimited && most.Cmp(board) < 0:
		covers = "at most " + formatArea(&most)
	case n.Mod(n.Sub(board, &least), &step).Sign() == 0:
		return ""
	case least.Sign() == 0:
		covers = "a multiple of " + formatArea(&step)
	default:
		covers = formatArea(&least) + " plus a multiple of " + formatArea(&step)
	}
	measure := "area"
	if p.Board.solid {
		measure = "volume"
	}
	return fmt.Sprintf("the board's %s is %s, but the pieces' is %s", measure, formatArea(board), covers)
}

// formatArea writes a number of half-cells in cells.
func formatArea(halves *big.Int) string {
	return new(big.Rat).SetFrac(halves, big.NewInt(2)).FloatString(int(halves.Bit(0)))
}

// placementReason says why there is no tiling, if a piece or a cell that needs a
// placement has none, and otherwise returns "".
func (e *Encoding) placementReason(uses []cellUses) string {
	for _, k := range e.kinds {
		if k.copies.least > 0 && k.placements() == 0 {
			return e.puzzle.fitsNowhere(k.pieces[0])
		}
	}
	if i := slices.Index(uses, cellUses{}); i >= 0 && !e.puzzle.Gaps {
		return "no piece can cover the cell at " + e.board.cells[i].at.format(e.puzzle.Board.solid)
	}
	for _, k := range e.kinds {
		if room := e.room(k); k.copies.least > room {
			return fmt.Sprintf("there is room for at most %d of the %d copies of %s",
				room, k.copies.least, e.puzzle.describe(k.pieces[0]))
		}
	}
	return ""
}
