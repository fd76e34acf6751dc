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
func partialCount(found *big.Int, distinct bool) countJSON {
	if distinct {
		notef("partial result, not the count: at least %v tilings, before symmetric ones are merged", found)
		return countJSON{Status: statusUnknown}
	}
	notef("partial result, not the count: at least %v solutions", found)
	return countJSON{Status: statusUnknown, Partial: found.String()}
}

// foundBefore returns the solutions that were known when err cut a count short.
func foundBefore(err error) *big.Int {
	if unfinished, ok := errors.AsType[*dovetail.Unfinished](err); ok {
		return unfinished.AtLeast
	}
	return new(big.Int)
}

func (c countJSON) print(out *output, asJSON bool) error {
	if asJSON {
		return out.json(c)
	}
	out.printf("%s", cmp.Or(c.Count, string(c.Status)))
	if c.File != "" {
		out.printf(" %s", harmless(c.File))
	}
	return out.WriteByte('\n')
}

func (c *countCmd) Run(ctx context.Context, out *output) error {
	o := c.options()
	o.Distinct, o.Checkpoint = c.Distinct, given(c.Checkpoint)
	if err := cmp.Or(c.validate(), c.Mirrors.apply(c.Distinct, &c.Input), o.Validate()); err != nil {
		return err
	}
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	switch {
	case c.tabled():
		return unknownIfCut(out, c.Search.JSON, c.table(ctx, out, strings.Join(c.Files, ""), o))
	case len(c.Files) <= 1:
		return c.countFile(ctx, out, strings.Join(c.Files, ""), o)
	}
	// A file that is refused does not hold up the others.
	var refusal error
	for _, path := range c.Files {
		err := cmp.Or(c.countFile(ctx, out, path, o), out.Flush())
		if refused(err) {
			refusal = exitStatus(exit(err))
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
func (c *countCmd) countFile(ctx context.Context, out *output, path string, o dovetail.Options) error {
	cases, stopped := c.Input.readCases(ctx, path)
	switch {
	case dovetail.CutShort(stopped):
		return errors.Join(stopped, c.print(out, path, partialCount(new(big.Int), c.Distinct)))
	case stopped != nil:
		return stopped
	case len(cases) > 1 && (c.Checkpoint != nil || len(o.With)+len(o.Without) > 0):
		return usagef("%s has %d cases, but --checkpoint, --with and --without are about one: choose it with --case", displayName(path), len(cases))
	}
	lines := stream{out: out}
	defer lines.flush()
	for k, in := range cases {
		cases[k] = instance{} // so that only one encoding is held at a time
		line := countJSON{Status: statusUnknown}
		if stopped == nil {
			line, stopped = c.count(ctx, &in, o)
		}
		if stopped != nil && !dovetail.CutShort(stopped) {
			return stopped
		}
		line.Case = in.Case()
		if err := lines.write(func(out *output) error { return c.print(out, path, line) }); err != nil {
			return err
		}
	}
	return stopped
}

func (c *countCmd) print(out *output, path string, line countJSON) error {
	if len(c.Files) > 1 {
		line.File = path
	}
	return line.print(out, c.Search.JSON)
}

func (c *countCmd) count(ctx context.Context, in *instance, o dovetail.Options) (countJSON, error) {
	var n *big.Int
	err := in.introduce("")
	if err == nil {
		n, err = watched(c.Search.measure(ctx, in), o, in.Count)
	}
	switch {
	case dovetail.CutShort(err):
		return partialCount(foundBefore(err), c.Distinct), err
	case err != nil:
		return countJSON{}, err
	case n.Sign() == 0:
		in.noteCauses(ctx)
	}
	return exactCount(n), nil
}

// table is count with --by or --each-option.
func (c *countCmd) table(ctx context.Context, out *output, path string, o dovetail.Options) error {
	in, err := c.Input.load(ctx, path)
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
		return in.noteNone(ctx, out, c.Search.JSON)
	}
	for k := 0; k < len(counts) && err == nil; k++ {
		if counts[k] != nil && (c.EachOption || counts[k].Sign() > 0) {
			printNumbered(out, "k", k, counts[k], c.Search.JSON)
		}
		if k < len(counts)-1 {
			err = ctx.Err() // very long numbers are slow to print
		}
	}
	return err
}
