package main

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"strings"

	"github.com/dovetail/dovetail"
)

type countCmd struct {
	Files      []string    `arg:"" optional:"" name:"file" sep:"none" help:"Problems or puzzles (default: DLX text on standard input). Each case gets a line. With several files, each count is followed by its file's name."`
	Distinct   bool        `help:"Count a puzzle's tilings up to the board's symmetries."`
	Mirrors    mirrorsFlag `embed:""`
	By         *string     `placeholder:"NAME" help:"Print k and a count for each number k of times that solutions use this piece or item."`
	EachOption bool        `help:"Print k and a count for each option k: the solutions that hold it."`
	Checkpoint *string     `placeholder:"FILE" help:"Save progress there about once a second, and resume from it."`
	QuestionFlags
}

// A countJSON is the --json of count, work and merge.
type countJSON struct {
	File    string `json:"file,omitzero"` // if there are several
	Case    int    `json:"case,omitzero"`
	Shard   *int   `json:"shard,omitzero"`
	Status  status `json:"status"`
	Count   string `json:"count,omitzero"`
	Partial string `json:"partial,omitzero"` // a lower bound, in place of the count
	Missing []int  `json:"missing,omitzero"`
}

func exactCount(n *big.Int) countJSON {
	return countJSON{Status: statusOf(n.Sign() > 0, nil), Count: n.String()}
}

// partialCount also says on standard error how far the count came. Standard
// output never has a bare number that is not the answer.
func (con *console) partialCount(found *big.Int, distinct bool) countJSON {
	if distinct {
		con.notef("partial result, not the count: at least %v tilings, before symmetric ones are merged", found)
		return countJSON{Status: statusUnknown}
	}
	con.notef("partial result, not the count: at least %v solutions", found)
	return countJSON{Status: statusUnknown, Partial: found.String()}
}

// foundBefore returns the solutions that were known when err cut a count short.
func foundBefore(err error) *big.Int {
	if unfinished, ok := errors.AsType[*dovetail.Unfinished](err); ok {
		return unfinished.AtLeast
	}
	return new(big.Int)
}

func (c countJSON) line(con *console, asJSON bool) []byte {
	if asJSON {
		line, _ := jsonLine(c) // which has only strings and integers
		return line
	}
	line := cmp.Or(c.Count, string(c.Status))
	if c.File != "" {
		line += " " + con.harmless(c.File)
	}
	return []byte(line + "\n")
}

func (c countJSON) print(con *console, asJSON bool) error {
	_, err := con.Write(c.line(con, asJSON))
	return err
}

func (c *countCmd) Run(ctx context.Context, con *console) error {
	o := c.options(con)
	o.Distinct, o.Checkpoint = c.Distinct, given(c.Checkpoint)
	if err := cmp.Or(c.validate(), con.checkOnDisk("--checkpoint", o.Checkpoint), c.Mirrors.apply(c.Distinct, &c.Input), o.Validate()); err != nil {
		return err
	}
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	switch {
	case c.tabled():
		return unknownIfCut(con, c.Search.Form.JSON, c.table(ctx, con, strings.Join(c.Files, ""), o))
	case len(c.Files) <= 1:
		return c.countFile(ctx, con, strings.Join(c.Files, ""), o)
	}
	// A file that is refused does not hold up the others.
	var refusal error
	for _, path := range c.Files {
		err := cmp.Or(c.countFile(ctx, con, path, o), con.Flush())
		if refused(err) {
			con.note(err.Error())
			refusal = exitStatus(exitBadInput)
		} else if err != nil {
			return err
		}
	}
	return refusal
}

func (c *countCmd) tabled() bool { return c.By != nil || c.EachOption }

func (c *countCmd) validate() error {
	switch {
	case c.tabled() && (c.By != nil && c.EachOption || c.Distinct || c.Checkpoint != nil):
		return usagef("--by and --each-option cannot go with each other, nor with --distinct or --checkpoint")
	case len(c.Files) > 1 && (c.tabled() || c.Checkpoint != nil):
		return usagef("--by, --each-option and --checkpoint take one file")
	case c.Checkpoint != nil && isStdin(*c.Checkpoint): // an unset shell variable must not turn saving off
		return usagef("--checkpoint needs the name of a file")
	}
	return nil
}

// countFile prints a line for each of the file's cases. Once a count is cut short, the
// remaining ones are unknown.
func (c *countCmd) countFile(ctx context.Context, con *console, path string, o dovetail.Options) error {
	cases, stopped := c.Input.readCases(ctx, con, path)
	switch {
	case dovetail.CutShort(stopped):
		con.printf("%s", c.line(con, path, 0, con.partialCount(new(big.Int), c.Distinct)))
		return stopped
	case stopped != nil:
		return stopped
	case len(cases) > 1 && (c.Checkpoint != nil || len(o.With)+len(o.Without) > 0):
		return errManyCases(path, cases, "--checkpoint", "--with", "--without")
	}
	unknown := func(in *instance) []byte { return c.line(con, path, in.Case(), countJSON{Status: statusUnknown}) }
	return answerCases(con, cases, unknown, func(in *instance) ([]byte, error) {
		counted, err := c.count(ctx, in, o)
		return c.line(con, path, in.Case(), counted), err
	})
}

// line takes a case's number, or 0.
func (c *countCmd) line(con *console, path string, number int, counted countJSON) []byte {
	counted.Case = number
	if len(c.Files) > 1 {
		counted.File = path
	}
	return counted.line(con, c.Search.Form.JSON)
}

func (c *countCmd) count(ctx context.Context, in *instance, o dovetail.Options) (countJSON, error) {
	var n *big.Int
	err := in.introduce("")
	if err == nil {
		n, err = watched(c.Search.measure(ctx, in), in.con, o, in.Count)
	}
	switch {
	case dovetail.CutShort(err):
		return in.con.partialCount(foundBefore(err), c.Distinct), err
	case err != nil:
		return countJSON{}, err
	case n.Sign() == 0:
		in.noteCauses(ctx)
	}
	return exactCount(n), nil
}

// table is count with --by or --each-option.
func (c *countCmd) table(ctx context.Context, con *console, path string, o dovetail.Options) error {
	in, err := c.Input.load(ctx, con, path)
	if err != nil {
		return err
	}
	var counts []*big.Int
	if c.EachOption {
		counts, err = in.CountEachOption(c.Search.measure(ctx, in), o)
	} else {
		counts, err = in.CountBy(c.Search.measure(ctx, in), *c.By, o)
	}
	if err == nil && c.By != nil && len(counts) == 0 {
		return in.noteNone(ctx, c.Search.Form.JSON)
	}
	for k := 0; k < len(counts) && err == nil; k++ {
		if counts[k] != nil && (c.EachOption || counts[k].Sign() > 0) {
			_, _ = con.Write(numberedLine("k", k, counts[k], c.Search.Form.JSON))
		}
		if k < len(counts)-1 {
			err = ctx.Err() // very long numbers are slow to print
		}
	}
	return err
}
