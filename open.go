package dovetail

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/dovetail/dovetail/encode/format"
	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/internal/base/abandon"
)

// Open reads a file in the format that its name's ending gives. See [Input] for more choices.
func Open(path string) (*Instance, error) { return Input{}.Open(context.Background(), path) }

// Formats lists the names for [Input.Format].
func Formats() []string { return format.Names() }

// An Input says how to read a file. The zero value goes by the file's name.
type Input struct {
	Format       string // one of [Formats]; "" leaves it to the ending of the name
	Case         int    // which case, or which problem of a BurrTools file, from 1
	IgnoreHeader bool   // a formula's header may have the wrong numbers

	Size         []int // unless nil, a puzzle gets a board with these sides
	MirrorsApart bool  // only turns make a puzzle's tilings equal, for [Options.Distinct]
	CopiesApart  bool  // each copy of a puzzle's piece is an item of its own; see [tiling.Puzzle]

	Nim NimRules
}

// NimRules say what is asked of a case of 2D-Nim. The zero value is the contest's question.
type NimRules struct {
	Moves nim.Moves
	// Pairing says which pairs of equal clusters are options. By default equal clusters
	// are paired in order, so that all matchings are one solution.
	Pairing nim.Pairing
	// Assemble asks whether the first board's clusters can be packed to make the second board.
	Assemble bool
	// Reduce, with Assemble, first settles the clusters that need no search, which is often all
	// of them. The problem then has a solution just if there is an assembly, but it has fewer,
	// and other items and options.
	Reduce bool

	keepCount bool // Reduce settles only what is forced
}

// Open reads a file that has just one case, or the case that i names.
func (i Input) Open(ctx context.Context, path string) (*Instance, error) {
	cases, err := i.OpenCases(ctx, path)
	return only(path, cases, err)
}

// Read is [Input.Open] for any reader. The name is for its ending, and for messages.
func (i Input) Read(ctx context.Context, name string, r io.Reader) (*Instance, error) {
	cases, err := i.ReadCases(ctx, name, r)
	return only(name, cases, err)
}

func only(name string, cases []*Instance, err error) (*Instance, error) {
	switch {
	case err != nil:
		return nil, err
	case len(cases) == 0:
		return nil, refusef("%s has no cases", name)
	case len(cases) > 1:
		return nil, refusef("%s has %d cases: choose one with --case", name, len(cases))
	}
	return cases[0], nil
}

// OpenCases reads every case of a contest's input or of a list of Sudokus, or only the one
// that i names. Any other file is one instance.
func (i Input) OpenCases(ctx context.Context, path string) ([]*Instance, error) {
	return abandon.Value(ctx, func() ([]*Instance, error) { // a named pipe may block for ever
		file, err := os.Open(path)
		if err != nil {
			return nil, refusal{err}
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.IsDir() {
			return nil, refusef("%s is a folder, not a file", path)
		}
		return i.ReadCases(ctx, path, file)
	})
}

// ReadCases is [Input.OpenCases] for any reader. It returns as soon as the context ends,
// even if a read of r is still blocked.
func (i Input) ReadCases(ctx context.Context, name string, r io.Reader) ([]*Instance, error) {
	options := format.Options{Format: i.Format, Name: name, Case: i.Case, IgnoreHeader: i.IgnoreHeader, Sides: i.Size}
	if err := i.validate(options); err != nil {
		return nil, err
	}
	files, err := abandon.Value(ctx, func() ([]*format.File, error) { return format.ReadAll(cancellable{ctx, r}, options) })
	if CutShort(err) {
		return nil, err
	} else if err != nil {
		return nil, refusef("%s: %w", name, err)
	}
	cases := make([]*Instance, len(files))
	for k, file := range files {
		if i.Size != nil && file.Format != "toml" {
			return nil, errSizeNeedsPuzzle
		}
		if i.MirrorsApart && file.Puzzle != nil {
			file.Puzzle.MirrorsApart = true
		}
		if i.CopiesApart && file.Puzzle == nil {
			return nil, refusef("--copies needs a puzzle, and %s is not one", name)
		} else if i.CopiesApart {
			file.Puzzle.CopiesApart = true
		}
		cases[k] = &Instance{name: name, file: file, rules: i.Nim}
	}
	return cases, nil
}

var errSizeNeedsPuzzle = refusef("--size needs a .toml puzzle, whose board it replaces")

func (i Input) validate(options format.Options) error {
	switch {
	case i.Format != "" && !slices.Contains(Formats(), i.Format):
		return refusef("--from must be one of %s, not %q", strings.Join(Formats(), ", "), i.Format)
	case i.Size != nil && !options.IsPuzzle():
		return errSizeNeedsPuzzle
	case i.Size != nil && (len(i.Size) < 2 || len(i.Size) > 3 || slices.Min(i.Size) < 1):
		return refusef("--size needs two or three sides, each at least 1")
	case i.Case < 0:
		return refusef("--case is counted from 1")
	case i.Nim != NimRules{} && i.Format != "nim":
		return refusef("--moves, --pairs and --assemble need --from nim")
	case i.Nim.Assemble && i.Nim.Pairing == nim.AllPairs:
		return refusef("--pairs all is about matchings, so it cannot go with --assemble")
	}
	return nil
}

// A cancellable reader fails once its context has ended, which ends a parser that
// nobody waits for any more.
type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}
