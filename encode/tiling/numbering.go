package tiling

import (
	"context"
	"errors"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/deadline"
	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// A Numbering knows which option of a puzzle's [Encoding] each placement is. It lists no option's
// items, so its memory follows the cells and the placements, and not their product.
type Numbering struct {
	planned *Encoding // which has no problem
	kinds   []*kind   // of each piece
}

// Number takes a puzzle whose board does not wrap, and whose copies are not told apart. It fails
// where [Puzzle.Encode] would, and where that finds a reason why there is no tiling.
func (p *Puzzle) Number(ctx context.Context) (*Numbering, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	if p.Wrap != 0 || p.CopiesApart {
		return nil, unsupported("placements are numbered only if the board does not wrap, and copies are not told apart")
	}
	e := &Encoding{puzzle: *p, reason: p.plainReason()}
	if e.reason == "" {
		if err := e.plan(deadline.Polled(ctx)); err != nil {
			return nil, err
		}
	}
	if e.reason != "" {
		return nil, errors.New(e.reason)
	}
	n := &Numbering{e, make([]*kind, len(p.Pieces))}
	for _, k := range e.kinds {
		for _, piece := range k.pieces {
			n.kinds[piece] = k
		}
	}
	return n, nil
}

// Options is the inverse of [Encoding.Decode], for a tiling that is right. It also returns the
// tiling again, as Decode would give it.
func (n *Numbering) Options(tiling []Placement) (cover.Solution, []Placement) {
	board := n.planned.board
	options := make(cover.Solution, len(tiling))
	for i, p := range tiling {
		cells, choices := p.Shape.list(), n.kinds[p.Piece].orientations
		f, first := formOf(board.grid, cells, grid.Identity(), board.scan)
		j, _ := slices.BinarySearchFunc(choices, f.key(), compareKey)
		anchor, _ := board.find(cells[first].At)
		options[i] = choices[j].optionAt(anchor)
	}
	slices.Sort(options)
	return options, n.planned.decode(options)
}
