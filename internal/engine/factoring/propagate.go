package factoring

import "slices"

// A propagator has some literals that are true, and finds those that they force.
//
// A clause watches its first two literals, and is looked at only when one of them becomes false
// (Matthew Moskewicz and others, in Chaff). So to take values back costs nothing more.
type propagator struct {
	clauses [][]lit   // its own copies, in any order; one that is nil is left out
	watches [][]watch // for each literal
	isTrue  []bool    // for each literal
	trail   []lit     // those that are, in the order in which they became so
	refuted bool      // the clauses have no model
	effort  int       // that has yet to be reported
}

type watch struct {
	clause  int32
	blocker lit // if this is true, so is the clause
	binary  bool
}

// newPropagator has propagated the formula's units. Its clauses have the same numbers.
func newPropagator(f *formula) *propagator {
	p := &propagator{clauses: make([][]lit, len(f.clauses)), watches: make([][]watch, 2*f.vars()), isTrue: make([]bool, 2*f.vars())}
	space := make([]lit, 0, f.size())
	for c, clause := range f.clauses {
		if len(clause) >= 2 {
			space = append(space, clause...)
			p.attach(int32(c), space[len(space)-len(clause):])
		}
	}
	for _, clause := range f.clauses {
		if len(clause) == 0 || len(clause) == 1 && !p.assume(clause[0]) {
			p.refuted = true
			break
		}
	}
	p.effort += 30 * (len(space) + int(f.vars()))
	return p
}

func (p *propagator) isSet(l lit) bool { return p.isTrue[l] || p.isTrue[l^1] }

// attach enters a clause whose first two literals are not false.
func (p *propagator) attach(c int32, clause []lit) {
	p.clauses[c] = clause
	for j, l := range clause[:2] {
		p.watches[l] = append(p.watches[l], watch{c, clause[1-j], len(clause) == 2})
	}
}

// detach takes a clause out, and returns it.
func (p *propagator) detach(c int32) []lit {
	clause := p.clauses[c]
	p.clauses[c] = nil
	for _, l := range clause[:2] {
		watches := p.watches[l]
		j := slices.IndexFunc(watches, func(w watch) bool { return w.clause == c })
		watches[j] = watches[len(watches)-1]
		p.watches[l] = watches[:len(watches)-1]
		p.effort += 10 + j
	}
	return clause
}

func (p *propagator) set(l lit) {
	p.isTrue[l] = true
	p.trail = append(p.trail, l)
}

// assume makes a literal true, with all that it forces. It reports false at a conflict.
func (p *propagator) assume(l lit) bool {
	if p.isSet(l) {
		return p.isTrue[l]
	}
	p.set(l)
	for next := len(p.trail) - 1; next < len(p.trail); next++ {
		if !p.falsify(p.trail[next] ^ 1) {
			return false
		}
	}
	return true
}

// falsify looks at the clauses that watch a literal which has become false.
func (p *propagator) falsify(l lit) bool {
	watches := p.watches[l]
	p.effort += 15 + 2*len(watches)
	for j := 0; j < len(watches); j++ {
		w := &watches[j]
		if p.isTrue[w.blocker] {
			continue
		}
		if !w.binary && p.rewatch(l, w) {
			*w = watches[len(watches)-1]
			watches = watches[:len(watches)-1]
			p.watches[l] = watches
			j--
			continue
		}
		if p.isTrue[w.blocker^1] {
			return false
		}
		if !p.isTrue[w.blocker] {
			p.set(w.blocker)
		}
	}
	return true
}

// rewatch reports whether a long clause now watches another literal in place of l. If it
// does not, the blocker is the only one that may be true.
func (p *propagator) rewatch(l lit, w *watch) bool {
	clause := p.clauses[w.clause]
	w.blocker = clause[0] ^ clause[1] ^ l
	p.effort += 10 + len(clause)/2
	if p.isTrue[w.blocker] {
		return false
	}
	for k := 2; k < len(clause); k++ {
		next := clause[k]
		if !p.isTrue[next^1] {
			clause[0], clause[1], clause[k] = w.blocker, next, l
			p.watches[next] = append(p.watches[next], *w)
			return true
		}
	}
	return false
}

// undo goes back to a trail of this length.
func (p *propagator) undo(length int) {
	for _, l := range p.trail[length:] {
		p.isTrue[l] = false
	}
	p.trail = p.trail[:length]
}

// report passes its effort on, and returns what spend does.
func (p *propagator) report(spend func(effort int) bool) bool {
	effort := p.effort
	p.effort = 0
	return spend(effort)
}
