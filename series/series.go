package series

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"runtime"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/auto"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/deadline"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/engine/frontier"
	"github.com/dovetail/dovetail/internal/geometry/grid"
	"github.com/dovetail/dovetail/internal/portfolio"
	"github.com/dovetail/dovetail/internal/search/model"
)

// N stands for the term's number among the sides of a [Table].
const N = 0

// A Table asks for the tilings of a rectangle or a box, for N from 1 up.
type Table struct {
	Puzzle *tiling.Puzzle // of its own board, only the grid counts
	Sides  []int          // width, height and perhaps depth; at least one is [N]
	To     int            // the last term

	Threads int   // 0 means all cores
	Memory  int64 // the most bytes for tables; 0 means 1 GiB, and less than 0 none, which also rules out a proof
	Apart   bool  // count each board by itself, even where one pass would give all the terms
	// Solver counts the boards that are counted apart. nil means that of package auto.
	Solver cover.Solver
}

// Terms yields the counts in order. An error is yielded last.
//
// If just one side grows, and every piece may be used any number of times, a single pass
// of dynamic programming along the longest board gives them all: a shorter board's
// count is that of the state in which no piece reaches past it.
func (t Table) Terms(ctx context.Context) iter.Seq2[*big.Int, error] {
	return func(yield func(*big.Int, error) bool) {
		if err := t.validate(); err != nil {
			yield(nil, err)
			return
		}
		n, wanted := 1, true
		emit := func(count *big.Int) bool {
			n, wanted = n+1, yield(count, nil)
			return wanted
		}
		err := t.inOnePass(deadline.Polled(ctx), emit)
		for err == nil && wanted && n <= t.To {
			var count *big.Int
			count, err = t.apart(ctx, n)
			if err == nil {
				emit(count)
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

func (t Table) validate() error {
	if len(t.Sides) < 2 || len(t.Sides) > 3 || slices.Min(t.Sides) != N {
		return fmt.Errorf("the sides %v are not two or three, with an N and nothing negative", t.Sides)
	}
	return nil
}

func (t Table) encode(ctx context.Context, n int) (*tiling.Encoding, error) {
	p, sides := *t.Puzzle, slices.Clone(t.Sides)
	for j, side := range sides {
		sides[j] = cmp.Or(side, n)
	}
	p.Board = p.Board.Grid().Sized(sides...)
	return p.Encode(ctx)
}

func (t Table) apart(ctx context.Context, n int) (*big.Int, error) {
	e, err := t.encode(ctx, n)
	if err != nil {
		return nil, err
	}
	return cmp.Or[cover.Solver](t.Solver, auto.Solver{Threads: t.Threads, Memory: t.Memory}).Count(ctx, e.Problem())
}

// maxLonger is how much longer than the last term's the board of a pass may be.
const maxLonger = 64

// inOnePass gives emit as many of the terms as one pass can, which may be none.
func (t Table) inOnePass(ctx context.Context, emit func(*big.Int) bool) error {
	axis := slices.Index(t.Sides, N)
	limited := func(p tiling.Piece) bool {
		return p.Min > 0 || p.Max != tiling.Unlimited || p.Pinned()
	}
	if t.To < 1 || t.Apart || t.Memory < 0 || t.Puzzle.Wrap.Joins(axis) || slices.Contains(t.Sides[axis+1:], N) || slices.ContainsFunc(t.Puzzle.Pieces, limited) {
		return nil
	}
	for length := t.To; length <= t.To+maxLonger; length++ {
		e, err := t.encode(ctx, length)
		if err != nil {
			return err
		}
		if e.Impossible() == "" { // else it has no options, as where the areas disagree
			return t.sweep(ctx, e, axis, emit)
		}
	}
	return nil
}

// layers returns the items of each layer of a board whose pieces have no items.
func (t Table) layers(e *tiling.Encoding, axis, length int) [][]int {
	layers, step := make([][]int, length), grid.Named(t.Puzzle.Board.Grid().String(), false).Step
	for item := range e.Problem().NumItems() {
		c, _, _ := e.ItemCell(item)
		along := [...]int{c.X / step, c.Y, c.Z}[axis]
		layers[along] = append(layers[along], item)
	}
	return layers
}

func (t Table) sweep(ctx context.Context, e *tiling.Encoding, axis int, emit func(*big.Int) bool) error {
	m, err := model.New(ctx, e.Problem())
	if err != nil {
		return err
	}
	layers, numbers := make([][]int32, t.To+maxLonger), m.ItemNumbers()
	for along, items := range t.layers(e, axis, len(layers)) {
		for _, item := range items {
			layers[along] = append(layers[along], numbers[item])
		}
	}
	plan, err := frontier.Sweep(ctx, m, slices.Concat(layers...))
	if err != nil {
		return err
	}
	budget := memory.NewBudget(cmp.Or(t.Memory, portfolio.DefaultMemory))
	defer budget.Close()
	run := plan.Start(cmp.Or(max(0, t.Threads), runtime.GOMAXPROCS(0)), budget, func(int) bool { return ctx.Err() == nil })
	for _, layer := range layers[:t.To] {
		count, err := run.CountThrough(layer[len(layer)-1])
		if errors.Is(err, frontier.ErrTooWide) {
			return nil
		}
		if err != nil || !emit(count) {
			return ctx.Err()
		}
	}
	return nil
}
