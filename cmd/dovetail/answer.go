package main

import (
	"context"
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

// appendSolution appends a solution as solve prints it. For JSON, the rest of the line is given.
// It stops when ctx ends, since a huge tiling takes seconds to draw.
func (in *instance) appendSolution(ctx context.Context, b []byte, s dovetail.Solution, asJSON bool, rest answer) ([]byte, error) {
	spell := func() (_ []byte, err error) {
		if !asJSON {
			return s.AppendStyled(b, style())
		}
		rest.Case = in.Case()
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
func (in *instance) verdict(ctx context.Context, s dovetail.Solution, found, asJSON bool) ([]byte, error) {
	if found {
		return in.appendSolution(ctx, nil, s, asJSON, answer{Status: statusSat})
	}
	in.noteCauses(ctx)
	if !asJSON {
		return []byte(noSolution + "\n"), nil
	}
	reason, err := in.Impossible(ctx)
	if err != nil {
		return nil, err
	}
	return jsonLine(answer{Case: in.Case(), Status: statusUnsat, Reason: reason, Moves: in.moves()})
}

func (in *instance) printVerdict(ctx context.Context, out *output, s dovetail.Solution, found, asJSON bool) error {
	text, err := in.verdict(ctx, s, found, asJSON)
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}

// noteNone says that there is no solution, and as text leaves standard output empty.
func (in *instance) noteNone(ctx context.Context, out *output, asJSON bool) error {
	if asJSON {
		return in.printVerdict(ctx, out, dovetail.Solution{}, false, true)
	}
	_ = in.noteReason(ctx) // as in noteCauses, but before the verdict
	notef("%s", noSolution)
	in.noteCauses(ctx)
	return nil
}

// printEach prints solutions as list does, or that there is none. It returns the first so
// many that it has printed, even with an error.
func (in *instance) printEach(ctx context.Context, out *output, solutions iter.Seq2[dovetail.Solution, error], keep int, asJSON bool) (kept []dovetail.Solution, _ error) {
	answers := stream{out: out}
	defer answers.flush()
	var text []byte
	for s, err := range solutions {
		if err == nil {
			text, err = in.appendSolution(ctx, text[:0], s, asJSON, answer{Status: statusSat})
		}
		if err != nil {
			return kept, err
		}
		if !asJSON {
			text = append(text, '\n')
		}
		if err := answers.writeBytes(text); err != nil {
			return kept, err
		}
		if len(kept) < keep {
			kept = append(kept, s)
		}
	}
	if len(text) == 0 {
		return nil, in.noteNone(ctx, out, asJSON)
	}
	return kept, nil
}
