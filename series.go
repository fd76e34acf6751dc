package dovetail

import (
	"errors"
	"slices"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/solvers"
	"github.com/dovetail/dovetail/series"
)

// Series returns the table of a puzzle's counts on boards that grow. sides has [series.N]
// for each side that does, and to is the last N. Read the puzzle with an [Input.Size] of as
// many sides, if its file has no board. The table's methods heed only their context's deadline.
func (in *Instance) Series(sides []int, to int, o Options) (series.Table, error) {
	puzzle := in.Puzzle()
	solid := func(p tiling.Piece) bool { return p.Shape.Solid() }
	switch {
	case puzzle == nil:
		return series.Table{}, errSizeNeedsPuzzle
	case o.names(solvers.Outline):
		return series.Table{}, refusal{unsupported{errors.New("--solver outline can solve, count and list, but cannot go with series")}}
	case o.Distinct || o.assumes():
		return series.Table{}, refusef("series cannot go with --distinct, --with or --without")
	case puzzle.Board.Err() != nil:
		return series.Table{}, refusef("--size: %w", puzzle.Board.Err())
	case slices.ContainsFunc(puzzle.Pieces, tiling.Piece.Pinned):
		return series.Table{}, refusef("%s has covers, avoids or pins, which name the cells of one board", in.Name())
	case len(sides) == 2 && slices.ContainsFunc(puzzle.Pieces, solid):
		return series.Table{}, refusef("%s has solid pieces, so --size needs three sides", in.Name())
	}
	solver, err := o.solver()
	a := o.asker(solver)
	return series.Table{Puzzle: puzzle, Sides: sides, To: to, Threads: a.Threads, Memory: o.Memory, Apart: a.Memory < 0, Solver: solver}, err
}
