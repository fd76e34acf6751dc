package tiling

import (
	"context"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/deadline"
)

// An Encoding is a puzzle as an exact-cover problem, and the way back. It is
// immutable, so any number of goroutines may use it at once.
type Encoding struct {
	puzzle  Puzzle
	problem *cover.Problem
	reason  string

	// These mean nothing if there is a reason.
	board        *board
	kinds        []*kind
	orientations []*orientation // those that fit somewhere, in option order
	items        []cellItems    // for each cell of the board
}

// Problem returns the problem whose solutions are the puzzle's tilings.
//
// The board's items come first, in an order that suits plain backtracking, and
// then one for each piece whose number of copies needs watching. Their names
// are at most 8 bytes long. Its options have costs only if some piece has a Cost.
func (e *Encoding) Problem() *cover.Problem { return e.problem }

// ProblemWithCosts is Problem with costs in any case. Unless some piece has a Cost, the
// cheapest tiling is then one with the fewest pieces.
func (e *Encoding) ProblemWithCosts() (*cover.Problem, error) {
	return e.problem.WithCosts(func(option int) int64 {
		return e.puzzle.Pieces[e.kinds[e.orientationOf(option).kind].pieces[0]].cost()
	})
}

// SameNumberOfPieces reports whether the pieces' counts and areas show that all tilings
// have equally many pieces.
func (e *Encoding) SameNumberOfPieces() bool {
	area := 0 // of the pieces whose number is free
	for _, k := range e.kinds {
		if k.copies.least == k.copies.most {
			continue
		}
		if e.puzzle.hasGaps() || area != 0 && k.area != area {
			return false
		}
		area = k.area
	}
	return true
}

// Impossible returns a simple reason why the puzzle has no tiling, in words for
// people: the areas differ, say, or a piece fits nowhere. The problem is then
// just one item that no option covers. If only a search can tell, it returns "".
func (e *Encoding) Impossible() string { return e.reason }

// Encode makes the puzzle's exact-cover problem. It fails if the puzzle is
// malformed or too large, or if the context ends.
func (p *Puzzle) Encode(ctx context.Context) (*Encoding, error) {
	ctx = deadline.Polled(ctx)
	if err := p.validate(); err != nil {
		return nil, err
	}
	e := &Encoding{puzzle: *p, reason: p.plainReason()}
	e.puzzle.Pieces = slices.Clone(p.Pieces)
	var b cover.Builder
	if e.reason == "" {
		if err := e.encode(ctx, &b); err != nil {
			return nil, err
		}
	}
	if e.reason != "" {
		b.Primary("unsat")
	}
	var err error
	e.problem, err = b.Build()
	if err == nil && p.HasCosts() {
		e.problem, err = e.ProblemWithCosts()
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}

// encode fills b, or else leaves it empty and sets e.reason.
func (e *Encoding) encode(ctx context.Context, b *cover.Builder) error {
	if err := e.plan(ctx); err != nil || e.reason != "" {
		return err
	}
	if err := e.declareCells(ctx, b); err != nil {
		return err
	}
	return e.addOptions(ctx, b)
}

// plan numbers the options and the items, or else sets e.reason.
func (e *Encoding) plan(ctx context.Context) (err error) {
	if err := e.puzzle.checkCells(); err != nil {
		return err
	}
	if err := e.puzzle.checkPolygons(ctx); err != nil {
		return err
	}
	e.kinds, err = findKinds(ctx, &e.puzzle, scanFor(e.puzzle.Board.size()))
	if err != nil {
		return err
	}
	if err := e.checkPlacements(); err != nil {
		return err
	}
	e.board = newBoard(&e.puzzle)
	if err := e.findPins(); err != nil {
		return err
	}
	uses, err := e.findPlacements(ctx)
	if err != nil {
		return err
	}
	e.reason = e.placementReason(uses)
	if e.reason != "" {
		return nil
	}
	return e.planItems(uses)
}

// checkEvery is how many cells are handled between looks at the context.
const checkEvery = 1 << 14

// A pacer looks at the context once enough work has been done.
type pacer struct{ work int }

func (p *pacer) did(ctx context.Context, work int) error {
	p.work += work
	if p.work < checkEvery {
		return nil
	}
	p.work = 0
	return ctx.Err()
}

func (e *Encoding) addOptions(ctx context.Context, b *cover.Builder) error {
	var option []cover.Entry
	var pace pacer
	for _, k := range e.kinds {
		var supply []cover.Entry
		if copies, watched := e.watch(k); watched {
			supply = append(supply, e.declareSupply(b, k, copies))
		}
		for _, o := range k.orientations {
			s := e.board.slider(o.form)
			for _, anchor := range o.anchors {
				if err := pace.did(ctx, len(o.form)); err != nil {
					return err
				}
				s.fits(int(anchor))
				option = option[:0]
				for j, i := range s.covered() {
					option = e.items[i].appendTo(option, Part(o.form[j].Part))
				}
				option = append(option, supply...)
				b.Option(option...)
			}
		}
	}
	return nil
}
