package main

import (
	"context"
	"io"
	"iter"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/base/abandon"
)

// An answer is a line of --json from solve, list, optimize or square.
type answer struct {
	Case   int    `json:"case,omitzero"`
	Status status `json:"status"`
	dovetail.Description
	Reason string   `json:"reason,omitzero"`
	Moves  []string `json:"moves,omitzero"`

	// From --closest.
	Unmet      *float64             `json:"unmet,omitzero"`
	UnmetBound *float64             `json:"unmet_bound,omitzero"`
	Open       []dovetail.Shortfall `json:"open,omitzero"`

	// From optimize; the last is from --closest too.
	Cost   string `json:"cost,omitzero"`
	Bound  string `json:"bound,omitzero"`
	Proven *bool  `json:"proven,omitzero"`
}

const noSolution = "no solution"

// A form says how a solution is printed.
type form struct {
	JSON  bool `group:"Output" help:"Print one JSON object a line."`
	Brief bool `group:"Output" help:"With --json, give a solution's options, but not what they stand for."`
}

func (f form) check() error {
	if f.Brief && !f.JSON {
		return usagef("--brief needs --json")
	}
	return nil
}

// appendSolution appends a solution as solve prints it. For JSON, the rest of the line is given.
// It stops when ctx ends, since a huge tiling takes seconds to draw.
func (in *instance) appendSolution(ctx context.Context, b []byte, s dovetail.Solution, form form, rest answer) ([]byte, error) {
	rest.Case = in.Case()
	if form.Brief && s.Options != nil {
		rest.Options = s.Options
		return jsonLine(rest)
	}
	spell := func() (_ []byte, err error) {
		if !form.JSON {
			return s.AppendStyled(b, in.con.style)
		}
		rest.Description, err = s.Describe()
		if err != nil {
			return nil, err
		}
		return jsonLine(rest)
	}
	if s.Short() {
		return spell()
	}
	return abandon.Value(ctx, spell)
}

// verdict returns what solve prints: a solution, or that there is none.
func (in *instance) verdict(ctx context.Context, s dovetail.Solution, found bool, form form) ([]byte, error) {
	if found {
		return in.appendSolution(ctx, nil, s, form, answer{Status: statusSat})
	}
	in.noteCauses(ctx)
	if !form.JSON {
		return []byte(noSolution + "\n"), nil
	}
	reason, err := in.Impossible(ctx)
	if err != nil {
		return nil, err
	}
	return jsonLine(answer{Case: in.Case(), Status: statusUnsat, Reason: reason, Moves: in.moves()})
}

func (in *instance) printVerdict(ctx context.Context, s dovetail.Solution, found bool, form form) error {
	text, err := in.verdict(ctx, s, found, form)
	if err == nil {
		_, err = in.con.Write(text)
	}
	return err
}

// noteNone says that there is no solution, and as text leaves standard output empty.
func (in *instance) noteNone(ctx context.Context, asJSON bool) error {
	if asJSON {
		return in.printVerdict(ctx, dovetail.Solution{}, false, form{JSON: true})
	}
	_ = in.noteReason(ctx) // as in noteCauses, but before the verdict
	in.con.notef("%s", noSolution)
	in.noteCauses(ctx)
	return nil
}

// printEach prints solutions as list does, or that there is none. It returns the first so
// many that it has printed, even with an error.
func (in *instance) printEach(ctx context.Context, solutions iter.Seq2[dovetail.Solution, error], keep int, form form) (kept []dovetail.Solution, err error) {
	var text []byte
	err = in.con.stream(func(answers io.Writer) error {
		for s, err := range solutions {
			if err == nil {
				text, err = in.appendSolution(ctx, text[:0], s, form, answer{Status: statusSat})
			}
			if err != nil {
				return err
			}
			if !form.JSON {
				text = append(text, '\n')
			}
			if _, err := answers.Write(text); err != nil {
				return err
			}
			if len(kept) < keep {
				kept = append(kept, s)
			}
		}
		return nil
	})
	if err == nil && len(text) == 0 {
		return nil, in.noteNone(ctx, form.JSON)
	}
	return kept, err
}
