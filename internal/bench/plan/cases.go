package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// A Case is an instance that has been read, but perhaps not encoded.
type Case struct {
	*dovetail.Instance
	// Text is kept for a puzzle or a contest's case, which need not be encoded. Input reads this case from it.
	Text  []byte
	Input dovetail.Input

	parsing time.Duration // if to parse is to encode
}

func timed(open func() (*dovetail.Instance, error)) (*Case, error) {
	began := time.Now()
	in, err := open()
	return &Case{Instance: in, parsing: time.Since(began)}, err
}

// check finds the faults that would otherwise show only in encoding. To be too large is no fault.
func (c *Case) check(task record.Task) error {
	if puzzle := c.Puzzle(); puzzle != nil {
		if _, err := puzzle.Impossible(); err != nil && !errors.Is(err, cover.ErrTooLarge) {
			return fmt.Errorf("%s: %w", c.Name(), err)
		}
	}
	if task == record.Count {
		return c.Countable()
	}
	return nil
}

// Encode makes the problem of a case of the instance, and says how long that took. It has
// costs only if the task needs them, and then the least is best.
func (in Instance) Encode(ctx context.Context, c *Case) (*cover.Problem, time.Duration, error) {
	problem := c.Problem
	switch in.Task {
	case record.Optimize:
		problem = c.ProblemWithCosts
	case record.Count:
		problem = c.ProblemToCount
	}
	began := time.Now()
	p, err := problem(ctx)
	took, given := c.parsing+time.Since(began), p
	switch {
	case err != nil:
	case in.Task != record.Optimize:
		p, err = p.WithCosts(nil)
	case c.Maximizes() && !in.Maximize:
		err = fmt.Errorf("%s asks for the greatest cost, so it needs maximize = true", c.Name())
	case in.Maximize:
		p, err = p.WithCosts(func(k int) int64 { return -given.Cost(k) })
	}
	return p, took, err
}

// A source is the text of one or more cases: a file, or what a generator writes.
type source struct {
	name, format string
	open         func() (text io.ReadCloser, format string, err error) // the format is "" unless the text comes with one
	once         bool                                                  // the text cannot be read again
}

// maxPuzzleText is the most text that is kept for a solver that needs no encoding.
const maxPuzzleText = 64 << 20

// A copier keeps what is written to it, unless that is more than maxPuzzleText.
type copier struct {
	text []byte
	size int
}

func (c *copier) Write(p []byte) (int, error) {
	c.size += len(p)
	if c.size <= maxPuzzleText {
		c.text = append(c.text, p...)
	} else {
		c.text = nil
	}
	return len(p), nil
}

func (s source) read(ctx context.Context, input dovetail.Input) ([]*Case, error) {
	r, known, err := s.open()
	if err != nil {
		return nil, err
	}
	input.Format = cmp.Or(input.Format, known)
	var kept copier
	began := time.Now()
	all, err := input.ReadCases(ctx, s.name, io.TeeReader(r, &kept))
	parsing := time.Since(began)
	if err := errors.Join(err, r.Close()); err != nil {
		return nil, err
	}
	cases := make([]*Case, len(all))
	for i, in := range all {
		c := &Case{Instance: in, Input: input}
		c.Input.Format, c.Input.Case = in.Format(), in.Case()
		if in.Puzzle() != nil || in.Case() > 0 {
			c.Text = kept.text
		} else {
			c.parsing = parsing
		}
		cases[i] = c
	}
	return cases, nil
}

// addCases adds an instance for each case in a source.
func (b *builder) addCases(like Instance, rules Rules, s source) error {
	input, err := rules.input(s.format)
	if err != nil {
		return err
	}
	cases, err := s.read(context.Background(), input)
	if err != nil {
		return err
	}
	for i, c := range cases {
		if err := c.check(like.Task); err != nil {
			return err
		}
		for _, warning := range c.Warnings() {
			b.plan.Warnings = append(b.plan.Warnings, like.Name+": "+warning)
		}
		in := like
		if len(cases) > 1 {
			in.Name += fmt.Sprintf(" case %d", i+1)
		}
		in.Name, in.Open = cmp.Or(b.name, in.Name), s.opener(input, i, c)
		if err := b.add(in); err != nil {
			return err
		}
	}
	return nil
}

// opener returns the way to open case i, which has been read as held. So that a long
// experiment holds one problem at a time, a case is let go as soon as it has a problem,
// and is read again if it is needed.
func (s source) opener(input dovetail.Input, i int, held *Case) func(context.Context) (*Case, error) {
	if held.parsing > 0 && !s.once {
		held = nil
	}
	return func(ctx context.Context) (*Case, error) {
		c := held
		if !s.once {
			held = nil
		}
		if c != nil {
			return c, nil
		}
		cases, err := s.read(ctx, input)
		if i >= len(cases) {
			return nil, cmp.Or(err, errors.New("the file has changed"))
		}
		return cases[i], nil
	}
}
