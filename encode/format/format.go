// Package format reads problems and puzzles in the formats that people have: DLX text and a
// dialect of it, puzzle files, matrices, JSON, "p ec" files, OR-Library's set partitioning and
// covering, DIMACS CNF, WCNF, OPB, BurrTools files, Sudokus, and the input of the Square Puzzle and of 2D-Nim.
// Any of them may be in gzip, xz or bzip2.
//
// The repository's docs/formats.md describes each.
package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/encode/sudoku"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/compressed"
	"github.com/dovetail/dovetail/internal/base/text"
)

// A row of the table is one format.
type row struct {
	name, title string
	endings     string
	puzzle      bool
	read        reader
	// looks guesses from the start of some text whether it is in this format. That is only for refusals.
	looks func(start) bool
}

// A reader returns a file's cases, numbered, or its one problem with the number 0.
type reader func(io.Reader, Options) ([]*File, error)

func table() []row {
	return []row{
		{"dlx", "DLX text", "", false, problemOnly(cover.ReadDLX), func(start) bool { return false }},
		{"toml", "a puzzle", ".toml", true, single(readPuzzle), looksLikePuzzle},
		{"burrtools", "a BurrTools file", ".xmpuzzle", true, single(readBurrTools), looksLikeBurrTools},
		{"json", "JSON", ".json", false, problemOnly(readJSON), looksLikeJSON},
		{"cnf", "DIMACS CNF", ".cnf", false, single(readCNF), hasHeader("cnf")},
		{"opb", "pseudo-Boolean constraints in OPB", ".opb", false, single(readOPB), looksLikeOPB},
		{"wcnf", "weighted MaxSAT in WCNF", ".wcnf", false, single(readWCNF), looksLikeWCNF},
		{"ec", `a "p ec" file`, ".ec", false, problemOnly(readEC), hasHeader("ec")},
		{"cover", "the DLX dialect of aaw/cover", ".xc .xcc .mcc", false, problemOnly(readDialect), looksLikeDialect},
		{"matrix", "a matrix", ".csv .tsv", false, problemOnly(readMatrix), looksLikeMatrix},
		{"scp", "OR-Library's set covering", ".scp", false, problemOnly(readSCP), looksLikeSCP},
		{"orlib", "a file of OR-Library", "", false, problemOnly(readORLibrary), looksLikeORLibrary},
		{"sudoku", "Sudoku", ".sdk .sdm", false, cases(sudoku.Read, func(g *sudoku.Grid) *File { return &File{Sudoku: g} }), looksLikeSudoku},
		{"square", "the Square Puzzle's input", "", true, cases(tiling.ReadSquares, func(p *tiling.Puzzle) *File { return &File{Puzzle: p} }), looksLikeContest(2)},
		{"nim", "2D-Nim's input", "", false, cases(nim.Read, func(c nim.Case) *File { return &File{Nim: &c} }), looksLikeContest(3)},
	}
}

func single(read func(io.Reader, Options) (*File, error)) reader {
	return func(r io.Reader, o Options) ([]*File, error) {
		file, err := read(r, o)
		return []*File{file}, err
	}
}

func problemOnly(read func(io.Reader) (*cover.Problem, error)) reader {
	return func(r io.Reader, _ Options) ([]*File, error) {
		p, err := read(r)
		return []*File{{Problem: p}}, err
	}
}

func readPuzzle(r io.Reader, o Options) (*File, error) {
	puzzle, err := tiling.ReadSizedPuzzle(r, o.Sides)
	return &File{Puzzle: puzzle}, err
}

func cases[C any](read func(io.Reader) ([]C, error), file func(C) *File) reader {
	return func(r io.Reader, _ Options) ([]*File, error) {
		all, err := read(r)
		files := make([]*File, len(all))
		for k, c := range all {
			files[k] = file(c)
			files[k].Case = k + 1
		}
		return files, err
	}
}

// Names lists the formats.
func Names() (names []string) {
	for _, r := range table() {
		names = append(names, r.name)
	}
	return names
}

// Options say how to read a file. The zero value reads DLX text.
type Options struct {
	Format string // one of [Names]; "" leaves it to the ending of Name
	Name   string // the file's, if it has one

	Case         int   // which case, or which problem of a BurrTools file, from 1; 0 for all
	IgnoreHeader bool  // the header of CNF, WCNF or OPB may have the wrong numbers
	Sides        []int // if not nil, a puzzle gets a board of this size, and its file needs none
}

// A File is what has been read, or one case of it. It has one of Problem, Puzzle, Nim and
// Sudoku. The last three have yet to be encoded.
type File struct {
	Format string
	Case   int // from 1; 0 if the format has no cases, as for a BurrTools file's problem

	Problem *cover.Problem
	Puzzle  *tiling.Puzzle
	Nim     *nim.Case
	Sudoku  *sudoku.Grid

	// In WCNF and OPB, variable v is true in option 2v - 2 and false in option 2v - 1. Any further
	// options pay for soft clauses and constants, and follow from those.
	Variables int
	Names     []string // of the variables, unless they are x1, x2 and so on
	Maximize  bool     // the file asks for the greatest cost

	Shown       []int // the variables that a formula is projected on, in order; nil if all of them count
	Uncountable error // if not nil, a formula can be solved, but this says why its models cannot be counted

	Warnings []string // what was accepted, but is suspicious
}

// IsPuzzle reports whether the file is to be read as a puzzle.
func (o Options) IsPuzzle() bool {
	f, _ := o.row()
	return f.puzzle
}

func (o Options) row() (row, error) {
	ending := compressed.Ending(o.Name)
	for _, f := range table() {
		if f.name == o.Format || o.Format == "" && slices.Contains(strings.Fields(f.endings), ending) {
			return f, nil
		}
	}
	if o.Format != "" {
		return row{}, fmt.Errorf("unknown format %s; the formats are %s", text.Quote(o.Format), strings.Join(Names(), ", "))
	}
	return table()[0], nil
}

// Read reads a file that has one case, or the case that o names. See [ReadAll].
func Read(r io.Reader, o Options) (*File, error) {
	files, err := ReadAll(r, o)
	switch {
	case err != nil:
		return nil, err
	case len(files) == 0:
		return nil, errors.New("it has no cases")
	case len(files) > 1:
		return nil, fmt.Errorf("it has %d cases: choose one with --case", len(files))
	}
	return files[0], nil
}

// ReadAll reads every case of a file, or only the one that o names. A format without cases
// gives one File. So does a BurrTools file, which needs o.Case if it has several problems.
//
// An error names the place and the cause, and if the file looks like another format, names that.
func ReadAll(r io.Reader, o Options) ([]*File, error) {
	f, err := o.row()
	if err != nil {
		return nil, err
	}
	if o.IgnoreHeader && f.name == "matrix" { // where it could be meant to skip the first row
		return nil, fmt.Errorf("--ignore-header is for the line \"p cnf\" of a formula, and this is read as %s", f.title)
	}
	files, err := f.readWhole(r, o)
	if err != nil {
		return nil, err
	}
	files, err = f.choose(files, o.Case)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		file.Format = f.name
		if file.Puzzle != nil && o.Sides != nil {
			file.Puzzle.Board = file.Puzzle.Board.Grid().Sized(o.Sides...)
		}
		if file.Problem != nil {
			file.review()
		}
	}
	return files, nil
}

// readWhole reads to the end, where a compressed file has its checksum, wherever the format's reader stops.
func (f row) readWhole(r io.Reader, o Options) ([]*File, error) {
	r, err := compressed.Open(r)
	if err != nil {
		return nil, err
	}
	seen := recording{limit: startBytes}
	files, err := f.read(io.TeeReader(r, &seen), o)
	if err == nil {
		_, err = io.Copy(io.Discard, r)
	}
	if err != nil {
		return nil, f.withHint(err, startOf(seen.Bytes()), o.Name)
	}
	if f.name == "dlx" && o.Format == "" {
		return files, f.checkGuess(files[0].Problem, startOf(seen.Bytes()), o.Name)
	}
	return files, nil
}

// choose keeps the case with this number, or all for 0.
func (f row) choose(files []*File, number int) ([]*File, error) {
	switch {
	case number == 0 || f.name == "burrtools": // its reader has chosen
		return files, nil
	case len(files) == 1 && files[0].Case == 0:
		return nil, fmt.Errorf("--case needs a format that has cases, which burrtools, sudoku, square and nim do; this is read as %s", f.title)
	case number < 0 || number > len(files):
		return nil, fmt.Errorf("it has no case %d: they are counted from 1, and it has %d", number, len(files))
	}
	return []*File{files[number-1]}, nil
}

// review adds the warnings about a problem.
func (file *File) review() {
	file.Warnings = append(file.Warnings, file.Problem.Warnings()...)
	if file.Problem.NumOptions() == 0 && file.Format != "cnf" {
		file.Warnings = append(file.Warnings, "the problem has no options")
	}
	if file.Format == "json" { // DLX text says this by line
		file.reviewOptions()
	}
}

// reviewOptions warns of the first option whose items are all secondary. A matrix may well have empty rows, so those pass.
func (file *File) reviewOptions() {
	p := file.Problem
	for k := range p.NumOptions() {
		idle := false
		for e := range p.Option(k) {
			idle = p.Item(int(e.Item)).Secondary
			if !idle {
				break
			}
		}
		if idle {
			file.Warnings = append(file.Warnings, fmt.Sprintf("option %d has only secondary items, so it is never chosen", k))
			return
		}
	}
}

// A recording keeps the first so many bytes.
type recording struct {
	bytes.Buffer
	limit int
}

func (r *recording) Write(p []byte) (int, error) {
	r.Buffer.Write(p[:min(len(p), r.limit-r.Len())])
	return len(p), nil
}

// maxWhole is the size of the longest file in a format that is held in memory as a whole.
const maxWhole = 1 << 30

var errTooLong = fmt.Errorf("the file is %w: the limit is %d bytes", cover.ErrTooLarge, maxWhole)

// rewrite returns the text that edit makes of each line, so that another parser can take it.
func rewrite(r io.Reader, edit func(out *bytes.Buffer, line []byte)) (*bytes.Buffer, error) {
	out, lines := new(bytes.Buffer), text.NewLines(r)
	for lines.Next() {
		edit(out, lines.Bytes())
		if out.Len() > maxWhole {
			return nil, errTooLong
		}
	}
	return out, lines.Err()
}

// eachLine gives read the lines of a file, without the space round them, and returns the number of the
// last. An error is given its line, and a file with only blank lines is refused.
func eachLine(r io.Reader, read func(line []byte) error) (last int, _ error) {
	lines, blank := text.NewLines(r), true
	for lines.Next() {
		line := bytes.TrimSpace(lines.Bytes())
		blank = blank && len(line) == 0
		err := read(line)
		if err != nil && lines.Err() == nil {
			return 0, fmt.Errorf("line %d: %w", lines.Number(), err)
		}
	}
	if blank && lines.Err() == nil {
		return 0, errors.New("the input is empty")
	}
	return lines.Number(), lines.Err()
}
