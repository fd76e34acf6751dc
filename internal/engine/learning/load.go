package learning

import (
	"context"
	"iter"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/order"
)

// FromModel returns the formula whose models are m's solutions, one for each.
//
// The variables are numbered along a sweep of the model, and until the first conflict the guesses go by
// number. So a board is filled from one corner, however its file was ordered. A formula keeps its own order.
func FromModel(ctx context.Context, m *model.Model) (*Formula, error) {
	atoms, err := m.Atoms(ctx)
	if err != nil {
		return nil, err
	}
	l := loader{builder: newBuilder(m.Options()), Model: m, atoms: atoms}
	if !m.IsFormula() {
		l.optionOf, err = order.Options(ctx, m)
		if err != nil {
			return nil, err
		}
	}
	l.users = lists.Group(int32(len(atoms.ItemOf)), func(add func(list, value int32)) {
		for v := int32(0); v < m.Options() && (v&pollMask != 0 || ctx.Err() == nil); v++ {
			for _, a := range atoms.OfOption.At(l.option(v)) {
				add(a, v)
			}
		}
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	l.colors = lists.Group(m.Items, func(add func(list, value int32)) {
		for a := m.Items; int(a) < len(atoms.ItemOf); a++ {
			add(atoms.ItemOf[a], a)
		}
	})
	l.vars += int32(len(atoms.ItemOf)) - m.Items
	for i := int32(0); i < m.Items && (i&pollMask != 0 || ctx.Err() == nil); i++ {
		l.item(i)
	}
	if len(atoms.ItemOf) > int(m.Items) {
		l.supports(ctx)
	}
	return l.finish(ctx)
}

type loader struct {
	*builder
	*model.Model
	atoms  model.Atoms
	users  lists.Flat // for each atom, the variables of its options
	colors lists.Flat // for each item, its coloured atoms
	lits   []lit
}

// color returns the variable of a coloured atom.
func (l *loader) color(atom int32) int32 { return l.options + atom - l.Items }

// signed returns the options as literals, in scratch space.
func (l *loader) signed(sign func(int32) lit, options []int32) []lit {
	l.lits = l.lits[:0]
	for _, o := range options {
		l.lits = append(l.lits, sign(o))
	}
	return l.lits
}

func (l *loader) item(i int32) {
	options := l.users.At(i)
	if i < l.Primary {
		l.allBut(len(options)-int(l.Min[i]), l.signed(yes, options)...)
		l.allBut(int(l.Max[i]), l.signed(no, options)...)
		return
	}
	// An item has a colour exactly when some option gives it that colour.
	for _, a := range l.colors.At(i) {
		for _, o := range l.users.At(a) {
			l.clause(no(o), yes(l.color(a)))
		}
		l.lits = append(l.signed(yes, l.users.At(a)), no(l.color(a)))
		l.clause(l.lits...)
	}
	l.signed(no, options)
	for _, a := range l.colors.At(i) {
		l.lits = append(l.lits, no(l.color(a)))
	}
	l.allBut(1, l.lits...)
}

// supports adds clauses that follow from the others, but that propagation would not
// find (Ian Gent's support encoding). Suppose that item i must be covered, and that
// each of its options colours item s. Then s has one of those colours, and whichever
// it has, one of the options of i that give it that colour is chosen.
func (l *loader) supports(ctx context.Context) {
	hits := make([]int, l.Items)                 // how many options of i colour each item
	givers := make([][]lit, len(l.atoms.ItemOf)) // and which give each atom
	colored := make([]bool, l.Items)             // the item is known to have some colour
	for i, room := int32(0), 4*l.Entries(); i < l.Primary && room > 0 && ctx.Err() == nil; i++ {
		if l.Min[i] == 0 {
			continue
		}
		var items []int32
		for _, o := range l.users.At(i) {
			for _, a := range l.atoms.OfOption.At(l.option(o)) {
				s := l.atoms.ItemOf[a]
				if a >= l.Items {
					hits[s]++
					if hits[s] == 1 {
						items = append(items, s)
					}
					givers[a] = append(givers[a], yes(o))
				}
			}
		}
		for _, s := range items {
			always := hits[s] == len(l.users.At(i))
			l.lits = l.lits[:0]
			for _, a := range l.colors.At(s) {
				if always {
					l.clause(append(givers[a], no(l.color(a)))...)
				}
				room -= 1 + len(givers[a])
				l.lits, givers[a] = append(l.lits, yes(l.color(a))), givers[a][:0]
			}
			if always && !colored[s] {
				l.clause(l.lits...)
				colored[s] = true
			}
			hits[s] = 0
		}
	}
}

// FromConstraints returns the formula of some constraints on DIMACS literals, of
// which the first variables are the options. Each is a clause or, where its flag is
// set, says that at most one literal is true. A proof for this formula is one for
// those very constraints.
func FromConstraints(ctx context.Context, options, vars int, constraints iter.Seq2[bool, []int32]) (*Formula, error) {
	b := newBuilder(int32(options))
	b.vars = int32(vars)
	var lits []lit
	n := 0
	for atMostOne, numbers := range constraints {
		n++
		if n&pollMask == 0 && ctx.Err() != nil {
			break
		}
		lits = lits[:0]
		for _, x := range numbers {
			if x > 0 != atMostOne {
				lits = append(lits, yes(max(x, -x)-1))
			} else {
				lits = append(lits, no(max(x, -x)-1))
			}
		}
		if atMostOne {
			b.allBut(1, lits...)
		} else {
			b.clause(lits...)
		}
	}
	return b.finish(ctx)
}

// FromClauses returns the formula of some clauses, none of which has a variable twice.
// Every variable counts as an option.
func FromClauses(ctx context.Context, vars int32, clauses iter.Seq[[]Lit]) (*Formula, error) {
	b := newBuilder(vars)
	n := 0
	for clause := range clauses {
		n++
		if n&pollMask == 0 && ctx.Err() != nil {
			break
		}
		b.clause(clause...)
	}
	return b.finish(ctx)
}
