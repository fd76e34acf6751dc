package dovetail

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/sat/formula"
	"github.com/dovetail/dovetail/internal/view"
)

// Decode reads what another solver printed for the cnf, opb or lp of [Instance.Encode], and
// returns its solution, checked. That there is none is only the solver's word. If it gave
// no verdict, the error wraps [ErrGaveUp]. The answer may also be one line of the command's --json.
func (in *Instance) Decode(ctx context.Context, answer io.Reader, o Options) (s Solution, found bool, err error) {
	ctx, q, err := in.begin(ctx, o, kind{name: "decode", costs: true, noSolver: true})
	if err != nil {
		return s, false, err
	}
	defer q.done()
	lines := bufio.NewReader(text.Decode(cancellable{ctx, answer}))
	start, err := abandon.Value(ctx, func() ([]byte, error) { return lines.Peek(lines.Size()) })
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return s, false, refuse(err)
	case bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")):
		return q.decodeJSON(ctx, lines)
	}
	return q.decodeModel(ctx, lines)
}

func (q *question) decodeJSON(ctx context.Context, answer io.Reader) (s Solution, found bool, err error) {
	claims, err := abandon.Value(ctx, func() (view.Claims, error) { return view.ReadClaims(answer) })
	switch {
	case err != nil && claims.Certificate == nil: // an object with no status is taken for a certificate
		return s, false, refuse(err)
	case len(claims.Printed) != 1:
		return s, false, refusef(`an answer in JSON must be one line of --json, with its "status"`)
	}
	printed := claims.Printed[0]
	switch {
	case printed.Status == "unsat":
		return s, false, nil
	case printed.Status == "sat" || printed.Cost != "":
	case printed.Status == "unknown":
		return s, false, ErrGaveUp
	default:
		return s, false, refusef(`"status" must be sat, unsat or unknown, not %s`, text.Quote(printed.Status))
	}
	verdict, err := q.judge(ctx, claims)
	switch {
	case err != nil:
		return s, false, err
	case verdict.Fault != nil:
		return s, false, fmt.Errorf("it is not a solution of %s: %w", q.in.Name(), verdict.Fault)
	}
	s, err = q.solutionOf(ctx, printed)
	return s, err == nil, err
}

// solutionOf takes a line that [question.judge] has passed, with or without an encoding.
func (q *question) solutionOf(ctx context.Context, p view.Printed) (Solution, error) {
	if q.view == nil {
		placements, err := p.Tiling(q.in.Puzzle())
		if err != nil {
			return Solution{}, err
		}
		return q.acceptTiling(ctx, placements)
	}
	options, err := q.optionsIn(p)
	return q.priced(slices.Sorted(slices.Values(options))), err
}

func (q *question) decodeModel(ctx context.Context, answer io.Reader) (s Solution, found bool, err error) {
	if err := q.encode(ctx); err != nil {
		return s, false, err
	}
	// Only the options' variables matter, so any encoding's answer will do.
	said, err := abandon.Value(ctx, func() (formula.Answer, error) { return formula.ReadAnswer(answer, math.MaxInt32) })
	switch {
	case err != nil:
		return s, false, refuse(err)
	case said.Status == formula.Unknown:
		return s, false, ErrGaveUp
	case said.Status == formula.Unsatisfiable:
		return s, false, nil
	}
	options := said.Model.Solution(q.problem)
	err = q.problem.Check(options)
	if err != nil && q.in.file.Shown != nil { // in a projection, the other options mean something else
		shown := q.in.shownOptions()
		options, err = q.extend(ctx, slices.DeleteFunc(options, func(k int) bool { return !shown[k] }))
	}
	if err != nil {
		return s, false, fmt.Errorf("the model is not a solution of %s: %w", q.in.Name(), err)
	}
	s, err = q.accept(ctx, options)
	return s, err == nil, err
}
