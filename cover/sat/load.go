package sat

import (
	"context"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/cnf"
	"github.com/dovetail/dovetail/internal/sat/formula"
)

// pollMask spaces out the looks at a context.
const pollMask = 1<<12 - 1

// load puts an encoding in memory. It goes over it twice, to refuse one that is
// too large before allocating.
func load(ctx context.Context, encoding *cnf.Formula, clausesOnly bool) (*formula.Formula, error) {
	if encoding.NumVars() > formula.MaxVars {
		return nil, formula.ErrTooLarge
	}
	each := func(visit func(cnf.Kind, []int32)) {
		n := 0
		next := func(kind cnf.Kind, lits []int32) bool {
			visit(kind, lits)
			n++
			return n&pollMask != 0 && len(lits) <= pollMask || ctx.Err() == nil
		}
		if clausesOnly {
			encoding.Clauses()(func(lits []int32) bool { return next(cnf.AtLeastOne, lits) })
		} else {
			encoding.Constraints()(next)
		}
	}
	var sizes [2]int
	each(func(kind cnf.Kind, lits []int32) { sizes[kind] += len(lits) + 1 })
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if sizes[cnf.AtLeastOne]+sizes[cnf.AtMostOne] > formula.MaxLiterals {
		return nil, formula.ErrTooLarge
	}
	var lists [2]formula.List
	for kind, size := range sizes {
		lists[kind] = make(formula.List, 0, size)
	}
	each(func(kind cnf.Kind, lits []int32) { lists[kind].Add(lits...) })
	return &formula.Formula{Vars: int32(encoding.NumVars()), Clauses: lists[cnf.AtLeastOne], AtMostOne: lists[cnf.AtMostOne]}, ctx.Err()
}

// size counts a formula's constraints, and its variables: the options, and the helpers that
// occur. The native encoding leaves the numbers of other helpers unused.
func size(f *formula.Formula, options int) (variables, constraints int) {
	seen := make([]bool, f.Vars+1)
	variables = options
	for _, list := range []formula.List{f.Clauses, f.AtMostOne} {
		for _, lit := range list {
			v := max(lit, -lit)
			switch {
			case v == 0:
				constraints++
			case int(v) > options && !seen[v]:
				seen[v] = true
				variables++
			}
		}
	}
	return variables, constraints
}

// projection tells solutions apart by their options. An option with an item
// whose bounds are equal can never be added to a solution; the others are loose.
// The result is incomplete if ctx has ended, but then no search will run.
func projection(ctx context.Context, p *cover.Problem) formula.Projection {
	result := formula.Projection{Shown: int32(p.NumOptions())}
	for k := range p.NumOptions() {
		if k&pollMask == 0 && ctx.Err() != nil {
			break
		}
		tight := false
		for e := range p.Option(k) {
			item := p.Item(int(e.Item))
			if item.Min == item.Max {
				tight = true
				break
			}
		}
		if !tight {
			result.Loose = append(result.Loose, int32(k+1))
		}
	}
	return result
}
