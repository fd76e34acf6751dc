package dovetail

import (
	"cmp"
	"context"
	"errors"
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
	name  string
	file  *format.File
	rules NimRules

	// What has been worked out so far.
	encoded  atomic.Pointer[view.View]
	divided  atomic.Pointer[view.View] // the encoding of a puzzle without its common factor
	numbered atomic.Pointer[tiling.Numbering]
	surveyed atomic.Pointer[survey]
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

// Maximizes reports whether the file asks for the greatest cost, as "max:" does in OPB. [Options.Maximize] is then taken as set.
func (in *Instance) Maximizes() bool { return in.file.Maximize }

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
// For a puzzle that is too large to encode, it is that of [tiling.Puzzle.Divide], if there is one.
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
// differ. It returns "" if only a search can tell. Of a large puzzle, it makes no encoding
// to look for one.
func (in *Instance) Impossible(ctx context.Context) (string, error) {
	if in.Puzzle() == nil {
		return "", nil
	}
	s, err := in.survey(ctx)
	if err == nil && s.small() {
		_, err = in.view(ctx)
	}
	made := cmp.Or(in.encoded.Load(), in.divided.Load())
	if err != nil || made == nil {
		return "", err
	}
	return (*made).(view.Tiling).Impossible(), nil
}

// view encodes the instance, unless that has been done.
func (in *Instance) view(ctx context.Context) (view.View, error) {
	return in.once(ctx, &in.encoded, func() (view.View, error) { return in.encode(ctx) })
}

// dividedView is view for the puzzle without its common factor.
func (in *Instance) dividedView(ctx context.Context, d *tiling.Division) (view.View, error) {
	return in.once(ctx, &in.divided, func() (view.View, error) { return encodeDivided(ctx, d) })
}

func (in *Instance) once(ctx context.Context, slot *atomic.Pointer[view.View], encode func() (view.View, error)) (view.View, error) {
	if done := slot.Load(); done != nil {
		return *done, nil
	}
	v, err := abandon.Value(ctx, encode)
	if err != nil { // such as a pin that is not on the board
		return nil, in.refuse(err)
	}
	slot.Store(&v)
	return v, nil
}

// refuse blames the instance for an error, unless that only says that the time is up.
func (in *Instance) refuse(err error) error {
	if CutShort(err) {
		return err
	}
	return refusef("%s: %w", in.Name(), err)
}

// encodePuzzle divides a puzzle only if it is past the limits. So no option changes its
// number, and a stored file that names one keeps its meaning.
func encodePuzzle(ctx context.Context, p *tiling.Puzzle) (view.View, error) {
	e, err := p.Encode(ctx)
	if !errors.Is(err, cover.ErrTooLarge) {
		return view.Tiling{Puzzle: p, Encoding: e}, err
	}
	if _, malformed := p.Impossible(); malformed != nil {
		return nil, err
	}
	d := p.Divide()
	switch {
	case d == nil:
		return nil, wayOut(p, err)
	case errors.Is(err, tiling.ErrLimit):
		return encodeDivided(ctx, d)
	}
	return nil, wayOut(d.Puzzle, err)
}

func encodeDivided(ctx context.Context, d *tiling.Division) (view.View, error) {
	e, err := d.Puzzle.Encode(ctx)
	if errors.Is(err, cover.ErrTooLarge) {
		err = wayOut(d.Puzzle, err)
	}
	return view.Tiling{Puzzle: d.Puzzle, Encoding: e, Division: d}, err
}

func (in *Instance) encode(ctx context.Context) (view.View, error) {
	f := in.file
	switch {
	case f.Puzzle != nil:
		return encodePuzzle(ctx, f.Puzzle)
	case f.Nim != nil:
		return in.rules.encode(ctx, *f.Nim)
	case f.Sudoku != nil:
		p, err := f.Sudoku.Problem()
		return view.Sudoku{Options: view.Options{Of: p}, Grid: f.Sudoku}, err
	case f.Format == "cnf":
		return view.Formula{Of: f.Problem, Variables: f.Problem.NumOptions() / 2}, nil
	case f.Format == "wcnf" || f.Format == "opb":
		return view.Formula{Of: f.Problem, Variables: f.Variables, Named: f.Format == "opb", Names: f.Names}, nil
	case f.Format == "scp":
		return view.Columns{Of: f.Problem}, nil
	default:
		return view.Options{Of: f.Problem, AnyNames: f.Format == "json" || f.Format == "matrix"}, nil
	}
}
