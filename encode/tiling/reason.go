package tiling

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// Impossible returns a reason why the puzzle has no tiling, if the areas or a piece's bounding
// box show one, and otherwise "". It takes no time to speak of, however large the shapes are.
// It fails if the puzzle is malformed.
func (p *Puzzle) Impossible() (string, error) {
	if err := p.validate(); err != nil {
		return "", err
	}
	if reason := p.plainReason(); reason != "" {
		return reason, nil
	}
	return "", p.checkPins()
}

// plainReason says why p has no tiling, if areas and bounding boxes show it, and
// otherwise returns "". It looks at no cell, so sizes do not matter to it.
func (p *Puzzle) plainReason() string {
	if reason := p.areaReason(); reason != "" {
		return reason
	}
	if p.Board.grid != SquareGrid || p.Wrap != 0 { // a box then turns into no box, or holds more than it seems to
		return ""
	}
	motions, room := newMotionTable(p.Board.geometry()), p.Board.size()
	for i, piece := range p.Pieces {
		fits := func(m grid.Motion) bool {
			size := m.Apply(piece.Shape.size())
			return within(size, room) && within(vec{}.Minus(size), room)
		}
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
	reason := p.describe(piece) + " fits nowhere on the board"
	if len(p.Pieces[piece].Pin) > 0 {
		reason = p.describe(piece) + " cannot lie where it is pinned"
	} else if p.Pieces[piece].Pinned() {
		reason += " that its covers and avoids allow"
	}
	if p.Pieces[piece].Shape.colored {
		reason += "; its letters are colours, which lie only on the same letter"
	}
	return reason
}

// NeedsGaps reports whether the pieces' area is wrong for the board, but would do if cells
// might stay empty.
func (p *Puzzle) NeedsGaps() bool {
	loose := *p
	loose.Gaps = true
	return p.areaReason() != "" && loose.areaReason() == ""
}

// Areas compares the area of a board with that of its pieces. Each is a decimal number of cells, such as "7.5".
type Areas struct {
	Board string `json:"board"`
	Least string `json:"least"`
	Most  string `json:"most,omitzero"` // empty if some piece never runs out
	Agree bool   `json:"agree"`         // whether the areas alone leave a tiling possible
}

// Areas returns those of a puzzle that is not malformed; see [Puzzle.Impossible].
func (p *Puzzle) Areas() Areas {
	least, most, _, unlimited := p.piecesArea()
	a := Areas{Board: formatArea(p.Board.area), Least: formatArea(least), Agree: p.areaReason() == ""}
	if !unlimited {
		a.Most = formatArea(most)
	}
	return a
}

// piecesArea says that the pieces cover between least and most, and least plus a multiple of step.
func (p *Puzzle) piecesArea() (least, most, step *big.Int, unlimited bool) {
	least, most, step = new(big.Int), new(big.Int), new(big.Int)
	var n big.Int
	for _, piece := range p.Pieces {
		copies, area := piece.copies(), piece.Shape.area
		least.Add(least, n.Mul(n.SetInt64(int64(copies.least)), area))
		most.Add(most, n.Mul(n.SetInt64(int64(copies.most)), area))
		if copies.least < copies.most {
			step.GCD(nil, nil, step, area)
		}
		unlimited = unlimited || copies.most == Unlimited
	}
	return least, most, step, unlimited
}

func (p *Puzzle) areaReason() string {
	least, most, step, unlimited := p.piecesArea()
	var n big.Int
	board, exact := p.Board.area, step.Sign() == 0
	optional := big.NewInt(int64(p.Board.optional))
	required, covers := new(big.Int).Sub(board, optional), ""
	over := least.Cmp(board)
	switch {
	case over <= 0 && (p.Gaps || least.Cmp(required) >= 0):
		return ""
	case exact:
		covers = formatArea(least)
	case over > 0:
		covers = "at least " + formatArea(least)
	case !unlimited && most.Cmp(required) < 0:
		covers = "at most " + formatArea(most)
	case n.Mod(n.Sub(board, least), step).Cmp(optional) <= 0:
		return ""
	case least.Sign() == 0:
		covers = "a multiple of " + formatArea(step)
	default:
		covers = formatArea(least) + " plus a multiple of " + formatArea(step)
	}
	measure := "area"
	if p.Board.solid {
		measure = "volume"
	}
	size := formatArea(board)
	if optional.Sign() > 0 {
		size = fmt.Sprintf("%s, or %s without its optional cells", size, formatArea(required))
	}
	return fmt.Sprintf("the board's %s is %s, but the pieces' is %s", measure, size, covers)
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
	for i, c := range e.board.cells {
		if uses[i] == (cellUses{}) && !e.puzzle.mayStayEmpty(c) {
			return "no piece can cover the cell at " + format(c.At, e.puzzle.Board.solid)
		}
	}
	for _, k := range e.kinds {
		room := e.room(k)
		if k.copies.least > room {
			return fmt.Sprintf("there is room for at most %d of the %d copies of %s",
				room, k.copies.least, e.puzzle.describe(k.pieces[0]))
		}
	}
	return ""
}
