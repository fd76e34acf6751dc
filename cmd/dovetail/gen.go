package main

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/bench/gen"
)

type genCmd struct {
	Family string     `arg:"" help:"One of the families above, or shuffle."`
	Args   []string   `arg:"" optional:"" help:"SIZE and any NAME=VALUE parameters; for shuffle, a problem or a puzzle."`
	Seed   uint64     `default:"1" placeholder:"1" help:"The same seed gives the same bytes, in every release."`
	From   string     `placeholder:"FORMAT" help:"For shuffle: the file's format, whatever its ending."`
	Case   *int       `placeholder:"K" help:"For shuffle: which of the file's problems or cases, counted from 1."`
	Copies copiesFlag `embed:""`
	JSON   bool       `help:"Print one JSON object with the text, its format, and the status and count if known."`
}

// Help is called by kong, which leaves indented lines as they are.
func (*genCmd) Help() string {
	var help strings.Builder
	help.WriteString("For example: dovetail gen square 30 side=16 style=ragged --seed 2\n\n")
	for _, f := range gen.Families() {
		fmt.Fprintf(&help, "\t%s %s (%d to %d; writes %s)\n\t    %s\n", f.Name, strings.ToUpper(f.Size.Name), f.Size.Min, f.Size.Max, f.Format, f.Help)
		for _, p := range f.Params {
			values := strings.Join(p.Choices, "|")
			if p.Choices == nil {
				values = p.Default
				if values == "" {
					values = "N"
				}
			}
			fmt.Fprintf(&help, "\t    %-22s %s\n", p.Name+"="+values, p.Help)
		}
	}
	help.WriteString("\tshuffle FILE (writes dlx)\n\t    The file's items, options and entries in a random order.\n")
	return help.String()
}

func (c *genCmd) Run(ctx context.Context, con *console) error {
	in, err := abandon.Value(ctx, func() (gen.Instance, error) {
		if c.Family == "shuffle" {
			return c.shuffle(ctx, con)
		}
		return c.generate()
	})
	if err != nil {
		return err
	}
	if !c.JSON {
		_, err = con.Write(in.Text)
		return err
	}
	answer := struct {
		Format gen.Format `json:"format"`
		Status gen.Status `json:"status"`
		Count  string     `json:"count,omitempty"`
		Text   string     `json:"text"`
	}{Format: in.Format, Status: in.Status, Text: string(in.Text)}
	if in.Count != nil {
		answer.Count = in.Count.String()
	}
	return con.json(answer)
}

func (c *genCmd) generate() (gen.Instance, error) {
	if c.Copies.Copies != nil {
		return gen.Instance{}, usagef("--copies is for shuffle, and for the commands that read what gen writes")
	}
	spec, err := c.spec()
	if err != nil {
		return gen.Instance{}, usagef("%w (see dovetail gen --help)", err)
	}
	in, err := gen.Make(spec)
	if err != nil {
		return in, usageError{err}
	}
	return in, nil
}

func (c *genCmd) spec() (gen.Spec, error) {
	spec := gen.Spec{Family: c.Family, Seed: c.Seed, Params: map[string]string{}}
	f, err := gen.Lookup(c.Family)
	if err != nil {
		return spec, err
	}
	if len(c.Args) == 0 {
		return spec, fmt.Errorf("%s needs a size: %s, from %d to %d", f.Name, f.Size.Name, f.Size.Min, f.Size.Max)
	}
	spec.Size, err = strconv.Atoi(c.Args[0])
	if err != nil {
		return spec, fmt.Errorf("%s: the size comes first, and %s is not an integer from %d to %d", f.Name, text.Quote(c.Args[0]), f.Size.Min, f.Size.Max)
	}
	for _, arg := range c.Args[1:] {
		name, value, ok := strings.Cut(arg, "=")
		if !ok {
			return spec, fmt.Errorf("%s: %s is not of the form NAME=VALUE", f.Name, text.Quote(arg))
		}
		if _, repeated := spec.Params[name]; repeated {
			return spec, fmt.Errorf("%s: %s is given twice", f.Name, text.Quote(name))
		}
		spec.Params[name] = value
	}
	return spec, nil
}

func (c *genCmd) shuffle(ctx context.Context, con *console) (gen.Instance, error) {
	if len(c.Args) > 1 {
		return gen.Instance{}, usagef("shuffle takes one file")
	}
	in, err := (&inputFlags{From: c.From, Case: c.Case, Copies: c.Copies}).load(ctx, con, strings.Join(c.Args, ""))
	if err != nil {
		return gen.Instance{}, err
	}
	problem := in.ProblemToCount
	if in.warnIfUncountable() {
		problem = in.Problem
	}
	p, err := problem(ctx)
	if err == nil {
		p, err = gen.Shuffle(p, c.Seed)
	}
	if err != nil {
		return gen.Instance{}, err
	}
	var dlx bytes.Buffer
	err = p.WriteDLX(&dlx)
	return gen.Instance{Format: gen.DLX, Text: dlx.Bytes(), Status: gen.Unknown}, err
}
