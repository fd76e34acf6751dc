package dovetail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/geometry/tilecheck"
	"github.com/dovetail/dovetail/internal/view"
)

// A Verdict is what [Instance.Check] makes of an answer.
type Verdict struct {
	Fault       error // why the answer does not hold, or nil if it does
	Certificate bool  // the answer is a certificate that there is no solution, and not a solution
}

// Check reads an answer and verifies it. That is a certificate, or what the commands solve,
// square, optimize or sat print, as text or JSON. Any cost that it states must be right, but whether
// that cost is the best is not checked.
func (in *Instance) Check(ctx context.Context, answer io.Reader, o Options) (Verdict, error) {
	ctx, q, err := in.begin(ctx, o, kind{name: "check", costs: true, noSolver: true})
	if err != nil {
		return Verdict{}, err
	}
	defer q.done()
	claims, err := abandon.Value(ctx, func() (view.Claims, error) { return view.ReadClaims(cancellable{ctx, answer}) })
	if err != nil {
		return Verdict{}, refuse(err)
	}
	return q.judge(ctx, claims)
}

// judge encodes the instance only if the claims need that.
func (q *question) judge(ctx context.Context, claims view.Claims) (Verdict, error) {
	verify := q.verifyPlacements
	byPlacements, err := q.checksPlacements(ctx, claims)
	if err == nil && !byPlacements {
		verify, err = q.verify, q.encode(ctx)
	}
	if err != nil {
		return Verdict{}, err
	}
	fault := abandon.Run(ctx, func() error { return verify(ctx, claims) })
	if CutShort(fault) {
		return Verdict{}, fault
	}
	return Verdict{fault, claims.Certificate != nil}, nil
}

// checksPlacements reports whether some claims are verified with no encoding. That is so if they give
// nothing but placements, or give those too and the encoding is large.
func (q *question) checksPlacements(ctx context.Context, c view.Claims) (bool, error) {
	puzzle, alone := q.in.Puzzle(), c.ArePlacements()
	unplaced := func(p view.Printed) bool { return p.Placements == nil }
	switch {
	case puzzle == nil:
		return false, nil
	case alone && q.assumes():
		return false, refusef("--with and --without name options, but the answer has only placements")
	case !alone && (q.assumes() || c.Printed == nil || slices.ContainsFunc(c.Printed, unplaced)):
		return false, nil
	}
	s, err := q.in.survey(ctx) // which finds a malformed puzzle
	return err == nil && (alone || !s.small() && s.showsCells() && puzzle.HasOutlines() == nil), err
}

var errUnproved = errors.New("it gives neither a solution nor a certificate; solve --certificate writes one, if one exists")

// verify returns nil if all the claims hold, and otherwise says why not.
func (q *question) verify(ctx context.Context, c view.Claims) error {
	if c.Certificate != nil {
		return q.problem.CheckCertificate(*c.Certificate)
	}
	if c.Printed != nil {
		return verifyEach(c.Printed, func(p view.Printed) error { return q.verifyJSON(ctx, p) })
	}
	fault := verifyEach(view.SplitAtCosts(c.Lines), func(p view.Priced) error { return q.verifyText(ctx, p) })
	_, plain := q.view.(view.Options)
	if plain && fault != nil && q.verifyText(ctx, view.Priced{Lines: c.Lines}) == nil {
		return nil // an option is spelt like a cost
	}
	if fault != nil && slices.ContainsFunc(c.Lines, saysNone) {
		return errUnproved
	}
	return fault
}

var errNotItsOptions = errors.New("its lines or placements are not those of its options")

// verifyPlacements is verify with no encoding.
func (q *question) verifyPlacements(ctx context.Context, c view.Claims) error {
	puzzle := q.in.Puzzle()
	checker, unfit := tilecheck.New(puzzle)
	tilings, unread := c.Placements()
	if err := cmp.Or(unfit, unread); err != nil {
		return err
	}
	return verifyEach(tilings, func(p view.Printed) error {
		if p.Status != "sat" && p.Cost == "" {
			return errUnproved
		}
		placements, err := p.Tiling(puzzle)
		if err == nil {
			err = checker.Check(placements)
		}
		if err == nil && p.Options != nil {
			var options cover.Solution
			options, _, err = q.in.optionsOf(ctx, placements)
			if err == nil && !slices.Equal(options, slices.Sorted(slices.Values(p.Options))) {
				err = errNotItsOptions
			}
		}
		if err != nil || p.Cost == "" {
			return err
		}
		actual, err := puzzle.Cost(placements)
		if err == nil && p.Cost != strconv.FormatInt(actual, 10) {
			return fmt.Errorf("its pieces cost %d, not %s", actual, text.Quote(p.Cost))
		}
		return err
	})
}

func saysNone(line string) bool {
	return slices.Contains([]string{"no solution", "unknown", "s UNSATISFIABLE", "s UNKNOWN"}, strings.TrimSpace(line))
}

func verifyEach[Claim any](claims []Claim, verify func(Claim) error) error {
	for k, claim := range claims {
		err := verify(claim)
		if err != nil && len(claims) > 1 {
			return fmt.Errorf("solution %d: %w", k+1, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (q *question) verifyText(ctx context.Context, p view.Priced) error {
	t := view.Text{Lines: p.Lines, Problem: q.problem, With: q.With}
	if cost, err := strconv.ParseInt(p.Cost, 10, 64); err == nil {
		t.Cost = &cost
	}
	solution, err := q.view.Parse(ctx, t)
	if err != nil {
		return err
	}
	return q.verifySolution(ctx, solution, p.Cost)
}

// verifyJSON also holds what the answer says of its options to their numbers.
func (q *question) verifyJSON(ctx context.Context, p view.Printed) (err error) {
	if p.Status != "sat" && p.Cost == "" {
		return errUnproved
	}
	options, err := q.optionsIn(p)
	if err != nil {
		return err
	}
	if _, isFormula := q.view.(view.Formula); isFormula && p.Options == nil {
		p.True = nil // they gave the options, and may be in any order
	}
	p.Options = options
	if err := q.verifySolution(ctx, p.Options, p.Cost); err != nil {
		return err
	}
	want := view.Answer{Options: p.Options}
	if err := q.view.Describe(&want); err != nil {
		return err
	}
	if !agrees(p.Lines, want.Lines) || !agrees(p.True, want.True) || !agrees(p.Items, want.Items) || !agrees(p.Columns, want.Columns) ||
		!agrees(p.Placements, want.Placements) || cmp.Or(p.Sudoku, want.Sudoku) != want.Sudoku {
		return errNotItsOptions
	}
	return nil
}

// optionsIn returns the options of a line of --json. The command sat gives only the true variables.
func (q *question) optionsIn(p view.Printed) (cover.Solution, error) {
	if formula, ok := q.view.(view.Formula); ok && p.Options == nil {
		return formula.Model(p.True)
	}
	return p.Options, nil
}

// agrees reports whether a list was left out, or is right.
func agrees[T any](given, want []T) bool { return given == nil || reflect.DeepEqual(given, want) }

// verifySolution takes a cost of "" for none.
func (q *question) verifySolution(ctx context.Context, solution cover.Solution, cost string) (err error) {
	if q.in.isProjected(solution) {
		solution, err = q.extend(ctx, solution)
	}
	if err != nil {
		return err
	}
	// The problem knows a forced option only by an item of its own, and a barred one as an empty option.
	held := slices.Sorted(slices.Values(solution))
	for _, k := range q.With {
		if _, found := slices.BinarySearch(held, k); !found {
			return fmt.Errorf("it lacks option %d, which --with asks for", k)
		}
	}
	for _, k := range q.Without {
		if _, found := slices.BinarySearch(held, k); found {
			return fmt.Errorf("it holds option %d, which --without bars", k)
		}
	}
	if err := q.problem.Check(solution); err != nil {
		return err
	}
	actual := strconv.FormatInt(q.problem.Cost(solution...), 10)
	if cost != "" && cost != actual {
		return fmt.Errorf("its options cost %s, not %s", actual, text.Quote(cost))
	}
	return nil
}
