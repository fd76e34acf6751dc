package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/encode/nim"
)

// inputFlags say how FILE is read.
type inputFlags struct {
	From   string     `group:"Input" placeholder:"FORMAT" help:"FILE's format, whatever its ending: ${formats}."`
	Size   sides      `group:"Input" placeholder:"6x10" help:"Give a puzzle a board of this size."`
	Case   *int       `group:"Input" placeholder:"K" help:"Which of the file's problems or cases, counted from 1."`
	Copies copiesFlag `group:"Input" embed:""`
	Header headerFlag `group:"Input" embed:""`
	Nim    nimFlags   `group:"With --from nim" embed:""`

	mirrors string // from a mirrorsFlag
}

type headerFlag struct {
	IgnoreHeader bool `help:"Read a CNF, WCNF or OPB file whose header has the wrong numbers."`
}

type copiesFlag struct {
	Copies *string `enum:"together,apart" placeholder:"apart" help:"apart makes each copy of a puzzle's piece an item of its own, for solvers without multiplicities. Exchanging copies then gives another solution."`
}

// nimFlags say what is asked of a Nim case.
type nimFlags struct {
	Moves    string `default:"flip" enum:"fixed,rotate,flip" help:"What a cluster may do besides sliding: fixed, rotate, or flip (turn and reflect)."`
	Pairs    string `default:"order" enum:"order,all" help:"Which pairs of equal clusters are options: those in the same order, or all."`
	Assemble bool   `help:"Ask instead whether the first board's clusters can be packed together to make the second board."`

	reduce bool
}

func (f nimFlags) rules() dovetail.NimRules {
	return dovetail.NimRules{
		Moves:    map[string]nim.Moves{"fixed": nim.Fixed, "rotate": nim.Rotate, "flip": nim.Flip}[f.Moves],
		Pairing:  map[string]nim.Pairing{"order": nim.InOrder, "all": nim.AllPairs}[f.Pairs],
		Assemble: f.Assemble,
		Reduce:   f.reduce,
	}
}

// assumeFlags narrow a question to some of the solutions.
type assumeFlags struct {
	With    []int `group:"Assumptions" placeholder:"K" help:"Only the solutions that hold these options, numbered from 0."`
	Without []int `group:"Assumptions" placeholder:"K" help:"Only the solutions that hold none of these options."`
}

// mirrorsFlag goes with --distinct.
type mirrorsFlag struct {
	Mirrors *string `enum:"together,apart" placeholder:"apart" help:"With --distinct: apart leaves out the reflections, so that only turns make tilings equal."`
}

func (f mirrorsFlag) apply(distinct bool, input *inputFlags) error {
	if f.Mirrors != nil && !distinct {
		return usagef("--mirrors needs --distinct")
	}
	input.mirrors = given(f.Mirrors)
	return nil
}

// given returns a flag's value, or its zero value if it was left out.
func given[T any](flag *T) (value T) {
	if flag != nil {
		value = *flag
	}
	return value
}

// An instance is a FILE argument, or one case of it.
type instance struct {
	*dovetail.Instance
	con   *console
	took  time.Duration // before the question, to read it and perhaps to encode it
	noted bool          // its reason for having no solution has been given
}

// readCases reads a FILE argument, and prints its warnings. Nothing is encoded yet.
func (f *inputFlags) readCases(ctx context.Context, con *console, path string) (cases []instance, err error) {
	switch {
	case f.Size.grow():
		return nil, usagef("a --size with N is for the command series")
	case f.Case != nil && *f.Case < 1:
		return nil, usagef("--case is counted from 1")
	}
	input := dovetail.Input{
		Format: f.From, Case: given(f.Case), IgnoreHeader: f.Header.IgnoreHeader,
		Size: f.Size, MirrorsApart: f.mirrors == "apart", CopiesApart: given(f.Copies.Copies) == "apart", Nim: f.Nim.rules(),
	}
	began := time.Now()
	file, known, err := con.open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	input.Format = cmp.Or(input.Format, known)
	all, err := input.ReadCases(ctx, displayName(path), file)
	for _, in := range all {
		if f.mirrors == "together" && in.Puzzle() != nil && in.Puzzle().MirrorsApart {
			return nil, usagef(`--mirrors together contradicts the file's mirrors = "apart"`)
		}
		for _, warning := range in.Warnings() {
			con.warnf("%s: %s", in.Name(), warning)
		}
		cases = append(cases, instance{Instance: in, con: con})
	}
	if len(cases) == 1 {
		cases[0].took = time.Since(began)
	}
	return cases, err
}

// read is readCases for a command that takes one case.
func (f *inputFlags) read(ctx context.Context, con *console, path string) (*instance, error) {
	cases, err := f.readCases(ctx, con, path)
	switch {
	case err != nil:
		return nil, err
	case len(cases) == 0:
		return nil, usagef("%s has no cases", displayName(path))
	case len(cases) > 1:
		return nil, usagef("%s has %d cases: choose one with --case", displayName(path), len(cases))
	}
	return &cases[0], nil
}

// load reads one case. If that is a puzzle that plainly has no solution, it says why.
func (f *inputFlags) load(ctx context.Context, con *console, path string) (*instance, error) {
	in, err := f.loadFor(ctx, con, path, "")
	if err != nil {
		return nil, err
	}
	return in, in.noteReason(ctx)
}

// loadFor reads one case for a command that has --svg, and that says for itself when there is no solution.
func (f *inputFlags) loadFor(ctx context.Context, con *console, path, svg string) (*instance, error) {
	if err := con.checkDestination("--svg", svg, path); err != nil {
		return nil, err
	}
	in, err := f.read(ctx, con, path)
	if err != nil {
		return nil, err
	}
	return in, in.introduce(svg)
}

// introduce comes before a question. It fails if --svg names a file and there is nothing to draw.
func (in *instance) introduce(svg string) error {
	if svg != "" && in.Drawable() != nil {
		return in.Drawable()
	}
	if in.Format() == "burrtools" {
		in.con.notef("%s: a solution here is an assembly; whether it comes apart is not tested", in.Name())
	}
	return nil
}

// noteReason says, once, why a puzzle has no solution, if that is plain.
func (in *instance) noteReason(ctx context.Context) error {
	began := time.Now()
	reason, err := in.Impossible(ctx)
	in.took += time.Since(began)
	if reason == "" || in.noted {
		return err
	}
	if in.Format() == "toml" && in.Puzzle().NeedsGaps() {
		reason += "; every cell must be covered, unless the file has gaps = true"
	}
	in.con.notef("%s: %s", in.Name(), reason)
	in.noted = true
	return nil
}

// warnIfUncountable is for a command that writes the problem, and so drops a formula's weights.
func (in *instance) warnIfUncountable() bool {
	err := in.Countable()
	if err != nil {
		in.con.warnf("%v; only its clauses are written", err)
	}
	return err != nil
}

// moves lists the moves that a puzzle allows its pieces, each once.
func (in *instance) moves() (moves []string) {
	if in.Puzzle() == nil {
		return nil
	}
	for _, piece := range in.Puzzle().Pieces {
		if m := piece.Moves.String(); !slices.Contains(moves, m) {
			moves = append(moves, m)
		}
	}
	return moves
}

// noteCauses follows the answer that a puzzle has no solution. A common cause is
// that its author took flipping for granted. A contest leaves no such choice.
func (in *instance) noteCauses(ctx context.Context) {
	_ = in.noteReason(ctx) // the answer stands without it
	moves := in.moves()
	if len(moves) == 0 || in.Case() > 0 {
		return
	}
	meaning := map[string]string{"fixed": "neither turned nor flipped", "rotate": "turned, never flipped", "flip": "turned and flipped"}
	for i, m := range moves {
		moves[i] = fmt.Sprintf("%s (%s)", m, meaning[m])
	}
	in.con.notef("moves allowed: %s", strings.Join(moves, " or, by piece, "))
}
