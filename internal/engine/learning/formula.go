package learning

import (
	"context"
	"fmt"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
)

// A Lit is a variable, from 0, or its negation: twice the variable, plus 1 if it is negated.
type Lit = int32

type lit = Lit

func yes(v int32) lit      { return 2 * v }
func no(v int32) lit       { return 2*v + 1 }
func variable(l lit) int32 { return l >> 1 }

func negated(l lit) bool { return l&1 == 1 }

// A Formula is what a [Solver] works on. It is immutable, so solvers can share it.
type Formula struct {
	vars     int32
	options  int32   // the first variables stand for these
	optionOf []int32 // for each of those variables, its option; nil if that has the same number

	implied  lists.Flat // for each literal, those that follow from it alone
	groups   lists.Flat // at least all but one of a group's literals are true
	groupsOf lists.Flat // for each literal, the groups that hold its negation
	quotas   lists.Flat // all but spare[q] of a quota's literals are true
	spare    []int32
	quotasOf lists.Flat // like groupsOf
	clauses  lists.Flat // those of three literals and more
	units    []lit
	refuted  bool // it has the empty clause

	// A need is a clause with no negation, such as "some option covers this item".
	// They are listed again here, to guide the guesses.
	needs   lists.Flat
	needsOf lists.Flat // like groupsOf
}

// option returns the option that a variable stands for.
func (f *Formula) option(v int32) int32 {
	if f.optionOf == nil {
		return v
	}
	return f.optionOf[v]
}

// A builder collects constraints. A variable must not come twice in one of them.
type builder struct {
	Formula
	pairs []lit // the clauses of two literals, one after another
}

func newBuilder(options int32) *builder {
	return &builder{Formula: Formula{vars: options, options: options}}
}

// allBut says that no more than spare of the literals are false. Clauses and
// "at most one" are the two ends of that, and each has a quicker form of its own.
func (b *builder) allBut(spare int, lits ...lit) {
	if spare > 0 && spare == len(lits)-1 && !slices.ContainsFunc(lits, negated) {
		b.needs.Append(lits)
	}
	switch {
	case spare >= len(lits):
	case spare < 0:
		b.refuted = true
	case spare == 0:
		b.units = append(b.units, lits...)
	case len(lits) == 2:
		b.pairs = append(b.pairs, lits...)
	case spare == len(lits)-1:
		b.clauses.Append(lits)
	case spare == 1 && len(lits) == 3:
		b.pairs = append(b.pairs, lits[0], lits[1], lits[0], lits[2], lits[1], lits[2])
	case spare == 1:
		b.groups.Append(lits)
	default:
		b.quotas.Append(lits)
		b.spare = append(b.spare, int32(spare))
	}
}

func (b *builder) clause(lits ...lit) { b.allBut(len(lits)-1, lits...) }

// maxLiterals keeps every clause's place in the store within a reason's bits.
const maxLiterals = 1 << 27

func (b *builder) finish(ctx context.Context) (*Formula, error) {
	n := max(len(b.pairs), len(b.clauses.Values), int(b.vars))
	if n > maxLiterals {
		return nil, fmt.Errorf("the problem is %w for clause learning: it needs %d literals, and the limit is %d", cover.ErrTooLarge, n, maxLiterals)
	}
	f := b.Formula
	f.implied = lists.Group(2*f.vars, func(add func(list, value int32)) {
		for j := 0; j < len(b.pairs) && (j&pollMask != 0 || ctx.Err() == nil); j++ {
			add(b.pairs[j]^1, b.pairs[j^1])
		}
	})
	f.groupsOf, f.quotasOf = holders(ctx, f.groups, f.vars), holders(ctx, f.quotas, f.vars)
	f.needsOf = holders(ctx, f.needs, f.vars)
	return &f, ctx.Err()
}

// holders returns, for each literal, the constraints that hold its negation.
func holders(ctx context.Context, constraints lists.Flat, vars int32) lists.Flat {
	return lists.Group(2*vars, func(add func(list, value int32)) {
		for c := int32(0); c < constraints.Len() && (c&pollMask != 0 || ctx.Err() == nil); c++ {
			for _, l := range constraints.At(c) {
				add(l^1, c)
			}
		}
	})
}

// pollMask spaces out the looks at a context.
const pollMask = 1<<8 - 1
