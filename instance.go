package dovetail

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/format"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/view"
)

// An Instance is a problem, with what is needed to show its solutions and with its
// symmetries. A puzzle or a case is encoded when it is first asked about. Any number of
// goroutines may ask questions at once.
type Instance struct {
	name    string
	file    *format.File
	rules   NimRules
	encoded atomic.Pointer[view.View]
}

// New returns the instance of a problem.
func New(p *cover.Problem) *Instance {
	return &Instance{name: "the problem", file: &format.File{Problem: p}}
}

// NewPuzzle returns the instance of a tiling puzzle, which must not change afterwards.
func NewPuzzle(p *tiling.Puzzle) *Instance {
	return &Instance{name: "the puzzle", file: &format.File{Puzzle: p}}
}

// Name returns the name of the instance's file, followed by the case if it is one.
func (in *Instance) Name() string {
	if in.Case() > 0 {
		return fmt.Sprintf("%s: case %d", in.name, in.Case())
	}
	return in.name
}

// Format returns the one of [Formats] that the instance was read in, or "" if it was not read.
func (in *Instance) Format() string { return in.file.Format }

// Case returns the number of a contest's case or of a Sudoku, from 1, and otherwise 0.
func (in *Instance) Case() int { return in.file.Case }

// Warnings describes what the reader accepted, but found suspicious.
func (in *Instance) Warnings() []string { return slices.Clone(in.file.Warnings) }

// Countable returns nil, except for a formula with weights or a faulty projection. For that it
// returns the refusal that [Instance.Count] would give.
func (in *Instance) Countable() error {
	if in.file.Uncountable != nil {
		return refusef("%s: %w", in.Name(), in.file.Uncountable)
	}
	return nil
}

// Puzzle returns the instance's tiling puzzle, or nil if it is not one. It must not be changed.
func (in *Instance) Puzzle() *tiling.Puzzle { return in.file.Puzzle }

// Problem returns the exact-cover problem. Solutions and assumptions name its options.
func (in *Instance) Problem(ctx context.Context) (*cover.Problem, error) {
	v, err := in.view(ctx)
	if err != nil {
		return nil, err
	}
	return v.Problem(), nil
}

// ProblemWithCosts is [Instance.Problem] with the costs that [Instance.Optimize] heeds. A
// puzzle's piece costs 1 unless it has a cost of its own.
func (in *Instance) ProblemWithCosts(ctx context.Context) (*cover.Problem, error) {
	v, err := in.view(ctx)
	if err != nil {
		return nil, err
	}
	if puzzle, ok := v.(view.Tiling); ok {
		p, err := puzzle.ProblemWithCosts()
		return p, refuse(err)
	}
	return v.Problem(), nil
}

// ProblemToCount returns a problem that has as many solutions as [Instance.Count] finds. That is
// [Instance.Problem], unless the instance is a formula with a projection.
func (in *Instance) ProblemToCount(ctx context.Context) (*cover.Problem, error) {
	_, q, err := in.ask(ctx, Options{}, kind{name: "count", counts: true})
	if err != nil {
		return nil, err
	}
	q.done()
	return q.problem, nil
}

// Impossible returns a simple reason why a puzzle has no tiling, such as that the areas
// differ. It returns "" if only a search can tell.
func (in *Instance) Impossible(ctx context.Context) (string, error) {
	v, err := in.view(ctx)
	if puzzle, ok := v.(view.Tiling); ok {
		return puzzle.Impossible(), nil
	}
	return "", err
}

// view encodes the instance, unless that has been done.
func (in *Instance) view(ctx context.Context) (view.View, error) {
	if done := in.encoded.Load(); done != nil {
		return *done, nil
	}
	v, err := abandon.Value(ctx, func() (view.View, error) { return in.encode(ctx) })
	if CutShort(err) {
		return nil, err
	} else if err != nil { // such as a pin that is not on the board
		return nil, refusef("%s: %w", in.Name(), err)
	}
	in.encoded.Store(&v)
	return v, nil
}

func (in *Instance) encode(ctx context.Context) (view.View, error) {
	f := in.file
	switch {
	case f.Puzzle != nil:
		e, err := f.Puzzle.Encode(ctx)
		return view.Tiling{Puzzle: f.Puzzle, Encoding: e}, err
	case f.Nim != nil:
		return in.rules.encode(ctx, *f.Nim)
	case f.Sudoku != nil:
		p, err := f.Sudoku.Problem()
		return view.Sudoku{Options: view.Options{Of: p}, Grid: f.Sudoku}, err
	case f.Format == "cnf":
		return view.Formula{Of: f.Problem}, nil
	default:
		return view.Options{Of: f.Problem, AnyNames: f.Format == "json" || f.Format == "matrix"}, nil
	}
}
