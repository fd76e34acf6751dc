package view

import (
	"strconv"

	"github.com/dovetail/dovetail/encode/tiling"
)

// maxListed is the most cells that an inventory lists for a rectangle, a box or a polygon.
const maxListed = 100_000

// An Inventory is a puzzle's board and pieces as JSON.
type Inventory struct {
	Grid   string           `json:"grid,omitzero"`
	Solid  bool             `json:"solid,omitzero"`
	Areas  tiling.Areas     `json:"areas"`
	Reason string           `json:"reason,omitzero"`
	Board  shape            `json:"board"`
	Pieces []inventoryPiece `json:"pieces"`
	Merged [][]int          `json:"merged,omitzero"` // the groups of pieces that are copies of one
	More   int              `json:"more,omitzero"`   // how many pieces are left out
}

type inventoryPiece struct {
	Name   string `json:"name,omitzero"`
	Table  int    `json:"table,omitzero"`
	Member string `json:"member,omitzero"`
	Moves  string `json:"moves"`
	Least  int    `json:"least"`
	Most   int    `json:"most,omitzero"`
	shape
	Pin Region `json:"pin,omitzero"`
}

type shape struct {
	Area  string   `json:"area"`
	Frame [2][]int `json:"frame"`
	Region
	Marks []mark `json:"marks,omitzero"`
}

type mark struct {
	Cell     []int `json:"cell"`
	Color    uint8 `json:"color,omitzero"`
	Optional bool  `json:"optional,omitzero"`
}

// TakeInventory describes a puzzle that is not malformed, with at most so many of its pieces.
// If it is brief, a shape has no cells if it has a polygon or is huge.
func TakeInventory(p *tiling.Puzzle, limit int, brief bool) Inventory {
	pieces := p.Pieces[:min(limit, len(p.Pieces))]
	inventory := Inventory{
		Grid: gridName(p), Solid: p.Board.Solid(), Areas: p.Areas(), Board: describeShape(p.Board, brief),
		Pieces: make([]inventoryPiece, len(pieces)), More: len(p.Pieces) - len(pieces),
	}
	for j, piece := range pieces {
		described := inventoryPiece{
			Name: piece.Name, Table: piece.Table, Member: piece.Member,
			Moves: piece.Moves.String(), Least: piece.Least(), shape: describeShape(piece.Shape, brief),
		}
		if piece.Max != tiling.Unlimited {
			described.Most = max(1, piece.Max)
		}
		for _, c := range piece.Pin {
			described.Pin.add(c, p.Board.Solid())
		}
		inventory.Pieces[j] = described
	}
	return inventory
}

func describeShape(s tiling.Shape, brief bool) shape {
	low, high := s.Frame()
	described := shape{Area: s.Area(), Frame: [2][]int{coordinates(low, s.Solid()), coordinates(high, s.Solid())}}
	described.Polygon = pairs(s.Vertices())
	area, _ := strconv.ParseFloat(described.Area, 64) // it is a decimal number
	spared := brief && (described.Polygon != nil || area > maxListed)
	if spared || !s.CanList(maxListed) {
		return described
	}
	described.Cells = [][]int{}
	for c, m := range s.Marks() {
		described.add(c, s.Solid())
		if m != (tiling.Mark{}) {
			described.Marks = append(described.Marks, mark{coordinates(c, s.Solid()), m.Color, m.Optional})
		}
	}
	return described
}
