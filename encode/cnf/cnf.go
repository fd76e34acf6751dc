// Package cnf encodes an exact-cover problem as clauses, and writes the DIMACS,
// OPB and LP formats.
//
// Variable k is true when option k is chosen, counting options from 1. Helper
// variables follow. The models, restricted to the options, are exactly the
// solutions; one solution may have several models, so count over the options.
//
// A literal is a variable's number, or minus that for its negation. Clauses are
// made as they are asked for and never stored, so memory is linear in the size
// of the problem whatever the size of the formula.
package cnf

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/deadline"
)

// An AMO is a way to say that at most one of n literals is true. The empty
// string stands for the default, which is [Native].
type AMO string

// The at-most-one encodings. In each, unit propagation from one true literal
// makes all the others false.
const (
	Pairwise   AMO = "pairwise"   // n(n-1)/2 clauses and no helper variables
	Sequential AMO = "sequential" // Carsten Sinz's: 3n clauses and n helpers
	Commander  AMO = "commander"  // Will Klieber and Gihwon Kwon's: 3.5n clauses and n/2 helpers
	Product    AMO = "product"    // Jingchao Chen's: about 2n clauses and 2√n helpers
	Native     AMO = "native"     // one constraint for a solver that has them; as clauses, Product
)

// AMOs lists the at-most-one encodings.
func AMOs() []AMO { return []AMO{Pairwise, Sequential, Commander, Product, Native} }

// AsClauses returns the encoding that a solver gets if it takes only clauses.
func (a AMO) AsClauses() AMO {
	if a == Native || a == "" {
		return Product
	}
	return a
}

const (
	maxVars    = 500_000_000
	maxClauses = 1_000_000_000
	// maxPairs is about 4 GB in gophersat, and half a gigabyte of DIMACS.
	maxPairs = 30_000_000
	// pollMask spaces out the looks at a context.
	pollMask = 1<<12 - 1
)

// A Formula is the encoding of a problem. It is immutable.
type Formula struct {
	table         *table
	amo           AMO
	vars, clauses int
}

// Encode measures the formula for p and returns it. A formula beyond the limits
// is refused with [cover.ErrTooLarge].
func Encode(ctx context.Context, p *cover.Problem, amo AMO) (*Formula, error) {
	return EncodeWithin(ctx, p, amo, cover.MaxCosts)
}

// EncodeWithin is [Encode] for the solutions that cost at most so much.
func EncodeWithin(ctx context.Context, p *cover.Problem, amo AMO, cost int64) (*Formula, error) {
	ctx = deadline.Polled(ctx)
	amo = cmp.Or(amo, Native)
	if !slices.Contains(AMOs(), amo) {
		return nil, fmt.Errorf("unknown at-most-one encoding %q; the encodings are %v", amo, AMOs())
	}
	t, err := newTable(ctx, p)
	if err != nil {
		return nil, err
	}
	t.maxCost = max(cost, -cover.MaxCosts-1)
	f := &Formula{table: t, amo: amo}
	e := newEncoder(t, amo)
	e.emit = func(kind Kind, lits []int32) bool {
		if kind == AtMostOne {
			f.clauses += pairs(len(lits))
			return ctx.Err() == nil
		}
		f.clauses++
		return f.clauses&pollMask != 0 || ctx.Err() == nil && f.clauses <= maxClauses && e.vars <= maxVars
	}
	e.whole = amo == Pairwise // pairs are counted by arithmetic, so that refusal is quick
	e.run()
	f.vars = int(e.vars)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case e.pairs > maxPairs:
		return nil, fmt.Errorf("the pairwise encoding is %w: it needs %d clauses and the limit is %d; use %s or %s, which are linear in size",
			cover.ErrTooLarge, e.pairs, maxPairs, Product, Sequential)
	case f.vars > maxVars || f.clauses > maxClauses:
		return nil, fmt.Errorf("the formula is %w: the limits are %d variables and %d clauses", cover.ErrTooLarge, maxVars, maxClauses)
	}
	return f, nil
}

// AMO returns the formula's at-most-one encoding. It is never empty.
func (f *Formula) AMO() AMO { return f.amo }

// NumVars returns the number of variables: the options, then the helpers.
func (f *Formula) NumVars() int { return f.vars }

// NumClauses returns the number of clauses that [Formula.Clauses] yields.
func (f *Formula) NumClauses() int { return f.clauses }

// Clauses yields the formula in conjunctive normal form. No clause has a
// variable twice. A clause is valid until the next, and must not be changed.
func (f *Formula) Clauses() iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		e := newEncoder(f.table, f.amo)
		e.emit = func(_ Kind, lits []int32) bool { return yield(lits) }
		e.run()
	}
}

// A Kind says what a constraint asks of its literals.
type Kind int

// The kinds of constraint.
const (
	AtLeastOne Kind = iota // a clause
	AtMostOne
)

// Constraints is [Formula.Clauses] for a solver that has at-most-one
// constraints of its own: under [Native] it yields those whole, unless they are
// very large. Variables keep their numbers, and whatever unit propagation derives
// here it also derives from the clauses, so a RUP proof for this form is also
// one for the clauses.
func (f *Formula) Constraints() iter.Seq2[Kind, []int32] {
	return func(yield func(Kind, []int32) bool) {
		e := newEncoder(f.table, f.amo)
		e.emit, e.whole = yield, f.amo == Native
		e.run()
	}
}
