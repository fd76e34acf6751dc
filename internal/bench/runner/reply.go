package runner

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/bench/claim"
	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/sat/formula"
)

// A reply is what a solver said: a claim, or else a status that says why there is none.
type reply struct {
	claim.Claim
	Status record.Status
	Detail string

	Timing           record.Timing
	Setup            float64
	Nodes, Conflicts *uint64
	Method           string
	Formula          cover.FormulaStats
	Peak             int64
}

// describe gives a result the solver's own figures.
func (said reply) describe(r *record.Result) {
	r.Timing, r.Setup, r.Nodes, r.Conflicts, r.Method = said.Timing, said.Setup, said.Nodes, said.Conflicts, said.Method
	r.Timing.Launches = r.Timing.Calls > 0 && len(r.Settings.Command) > 0
	r.Encoding, r.Variables, r.Clauses = said.Formula.Encoding, said.Formula.Variables, said.Formula.Clauses
	if r.Settings.Engine != record.External {
		r.Solve = said.Timing.Wall
	}
}

// fail puts an error, if there is one, in place of the claim.
func (said *reply) fail(err error) {
	switch {
	case err == nil:
		return
	case errors.Is(err, formula.ErrFalseModel), errors.Is(err, dovetail.ErrFalseSolution):
		said.Status = record.Wrong
	case errors.Is(err, dovetail.ErrGaveUp), errors.Is(err, claim.ErrUnknown):
		said.Status = record.Unknown
	case errors.Is(err, claim.ErrUnsupported), errors.Is(err, errors.ErrUnsupported),
		errors.Is(err, dovetail.ErrRefused), errors.Is(err, cover.ErrTooLarge):
		said.Status = record.Unsupported
	default:
		said.Status = record.Crash
	}
	said.Claim, said.Detail = claim.Claim{}, err.Error()
}

// dlxReply reads the output of a DLX program. p is the problem as that has read it.
func dlxReply(result *record.Result, p *cover.Problem, stdout, stderr []string) reply {
	s := result.Settings
	output := claim.DLX{Problem: p, Stdout: stdout, Stderr: stderr, CountPattern: s.CountPattern, PrintsSolution: s.PrintsSolution}
	read := output.Count
	if result.Task == record.Solve {
		read = output.Solve
	}
	c, err := read()
	said := reply{Claim: c, Nodes: claim.Nodes(s.NodesPattern, slices.Concat(stderr, stdout))}
	said.fail(err)
	return said
}

// settle takes the reply of a solver that finished, and checks the solution that it shows. p is
// nil if the solver had a puzzle's outlines, which the front door has checked in its process.
func (said reply) settle(result *record.Result, p *cover.Problem) {
	switch {
	case said.Status != "":
		result.Status, result.Detail = said.Status, said.Detail
	case !said.Answer.Valid() || said.Answer == "":
		result.Status, result.Detail = record.Crash, "no answer"
	case !said.Shown:
		result.Answered(said.Answer)
	case p == nil:
		result.Answered(said.Answer)
		result.Checked = true
	default:
		if err := p.Check(said.Solution); err != nil {
			result.Refute(fmt.Sprintf("a false solution: %v", err))
			return
		}
		result.Answered(said.Answer)
		result.Checked = true
		if result.Task == record.Optimize {
			result.Cost = new(p.Cost(said.Solution...))
			if result.Maximize {
				*result.Cost *= -1
			}
		}
	}
}
