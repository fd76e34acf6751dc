package factoring

import (
	"cmp"
	"slices"
)

// A formula that a tool has written is full of variables that are fixed, equal to others or
// defined by them, and of clauses that others imply. Each links parts that would otherwise fall apart.

const (
	maxRounds = 12
	// A pass may take this much effort for each literal of the formula. Propagation from
	// every variable is quadratic on a long chain.
	passEffort = 3000
)

// simplify keeps the number of models. It goes on while a round gains a twentieth.
func (f *formula) simplify(spend func(effort int) bool) {
	for range maxRounds {
		before := f.size()
		f.probe(limited(spend, before))
		f.shorten(limited(spend, before))
		f.eliminateGates(limited(spend, before))
		if !spend(0) || 20*f.size() >= 19*before {
			return
		}
	}
}

// limited returns a spend for one pass over a formula of this size. A pass may end at any point.
func limited(spend func(effort int) bool, size int) func(effort int) bool {
	left := passEffort * int64(size)
	return func(effort int) bool {
		left -= int64(effort)
		return spend(effort) && left > 0
	}
}

// probe tries both values of each variable. If one fails, the other is fixed. A literal that
// both force is fixed too, and one that follows the variable both ways is replaced by it.
func (f *formula) probe(spend func(effort int) bool) {
	p := newPropagator(f)
	same := make([]lit, 2*f.vars()) // for each literal, an equal one that stays, or itself
	for l := range same {
		same[l] = lit(l)
	}
	forcedBy := slices.Repeat([]int32{-1}, len(same)) // the latest variable that forced it by being true
	var fixed []lit
	for v := int32(0); v < f.vars() && !p.refuted && p.report(spend); v++ {
		l, root := positive(v), len(p.trail)
		if f.gone[v] || p.isSet(l) || same[l] != l {
			continue
		}
		fixed = fixed[:0]
		if !p.assume(l) {
			fixed = append(fixed, l^1)
		}
		for _, m := range p.trail[root:] {
			forcedBy[m] = v
		}
		p.undo(root)
		if len(fixed) == 0 && !p.assume(l^1) {
			fixed = append(fixed, l)
			p.undo(root)
		}
		for _, m := range p.trail[root:] {
			switch {
			case forcedBy[m] == v:
				fixed = append(fixed, m)
			case forcedBy[m^1] == v && variable(m) > v && same[m] == m:
				same[m], same[m^1] = l^1, l
			}
		}
		p.undo(root)
		for _, m := range fixed {
			p.refuted = p.refuted || !p.assume(m)
		}
	}
	f.adopt(p)
	f.replace(same)
}

// replace puts for each literal the one that it equals, and drops the clauses that then repeat.
//
// Two equal variables may since have been fixed. Propagation showed them equal, but need not
// have led from the one that goes to the one that stays, so such a pair is left as it is.
func (f *formula) replace(same []lit) {
	for v := range f.vars() {
		l := positive(v)
		if f.gone[v] || f.gone[variable(same[l])] {
			same[l], same[l^1] = l, l^1
		}
		f.gone[v] = f.gone[v] || same[l] != l
	}
	clauses := f.clauses
	f.clauses = clauses[:0]
	for _, clause := range clauses {
		for j, l := range clause {
			clause[j] = same[l]
		}
		f.add(clause)
	}
	slices.SortFunc(f.clauses, func(a, b []lit) int { return cmp.Or(len(b)-len(a), slices.Compare(a, b)) })
	f.clauses = slices.CompactFunc(f.clauses, slices.Equal)
}

// shorten takes each clause out, and makes its literals false one by one (vivification, of Cédric
// Piette, Youssef Hamadi and Lakhdar Saïs). At a conflict the others imply the clause, which stays
// out. Otherwise it goes back without the literals that were false before their turn.
func (f *formula) shorten(spend func(effort int) bool) {
	p := newPropagator(f)
	for c := int32(0); int(c) < len(p.clauses) && !p.refuted && p.report(spend); c++ {
		if p.clauses[c] == nil {
			continue
		}
		clause, root, implied := p.detach(c), len(p.trail), false
		kept := clause[:0]
		for j := 0; j < len(clause) && !implied; j++ {
			l := clause[j]
			if !p.isTrue[l^1] {
				kept = append(kept, l)
				implied = !p.assume(l ^ 1)
			}
		}
		p.undo(root)
		switch {
		case implied:
		case len(kept) >= 2:
			p.attach(c, kept)
		default:
			p.refuted = len(kept) == 0 || !p.assume(kept[0])
		}
	}
	f.adopt(p)
}

// adopt takes the clauses that a propagator's trail leaves.
func (f *formula) adopt(p *propagator) {
	if p.refuted {
		f.clauses = [][]lit{{}}
		return
	}
	for _, l := range p.trail {
		f.gone[variable(l)] = true
	}
	f.clauses = f.clauses[:0]
	for _, clause := range p.clauses {
		if clause != nil && !slices.ContainsFunc(clause, func(l lit) bool { return p.isTrue[l] }) {
			f.add(slices.DeleteFunc(clause, p.isSet))
		}
	}
}
