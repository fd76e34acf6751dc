package frontier

import (
	"math/bits"
	"slices"
)

// A move is one way for a step to go from a state to the next.
//
// Without paints or rises, it adds the same number to every key that it admits. So it keeps
// sorted keys in order, which is what lets a step merge streams.
type move struct {
	option  int32  // that it chooses, or -1
	rules   []rule // for each word of a key
	paints  []paint
	rises   []rise
	penalty uint64 // in a search for the cheapest solutions
}

// A rule admits a word w if w&mask == want and (w+bias)&guard == 0, and then makes it
// w + add - sub. The second test is for counts: the bias is such that a count which has
// reached its limit overflows into its spare bit.
type rule struct{ mask, want, bias, guard, add, sub uint64 }

func (r *rule) refusal(w uint64) uint64 { return (w&r.mask ^ r.want) | (w+r.bias)&r.guard }

// A paint admits a field that is empty or has the colour, and gives it the colour.
type paint struct {
	field
	item  int32
	color uint64
}

// A rise adds 1 to a count that saturates, unless it has reached its limit.
type rise struct {
	field
	limit uint64
}

// apply writes the next key, and reports whether the move admits this one.
func (m *move) apply(key, next []uint64) bool {
	for w, word := range key {
		r := &m.rules[w]
		if r.refusal(word) != 0 {
			return false
		}
		next[w] = word + r.add - r.sub
	}
	for _, p := range m.paints {
		has := p.of(key)
		if has != 0 && has != p.color {
			return false
		}
		next[p.word] |= p.color << p.shift
	}
	for _, r := range m.rises {
		_, below := bits.Sub64(r.of(key), r.limit, 0)
		next[r.word] += below << r.shift
	}
	return true
}

// increase makes a rule add 1 to a count, and refuse one that has reached its limit.
func (r *rule) increase(f field, limit uint64) {
	r.add |= 1 << f.shift
	if f.size == 1 {
		r.mask |= f.mask()
		return
	}
	spare := uint64(1) << bits.Len64(limit)
	r.bias, r.guard = r.bias|(spare-limit)<<f.shift, r.guard|spare<<f.shift
}

// require makes a rule admit only one value of a field.
func (r *rule) require(f field, value uint64) {
	r.mask, r.want = r.mask|f.mask(), r.want|value<<f.shift
}

// take makes a rule admit only one value of a field, and clear it.
func (r *rule) take(f field, value uint64) {
	r.require(f, value)
	r.sub |= value << f.shift
}

// add writes what the next key would be, if the move admitted this one.
func (m *move) add(key, next []uint64) {
	for w, word := range key {
		next[w] = word + m.rules[w].add - m.rules[w].sub
	}
}

// A moveList is the moves of one step. Its arrays are reused for the next.
type moveList struct {
	moves  []move
	rules  []rule
	paints []paint
	rises  []rise
}

// ways returns at least as many as a step's moves, if it merges.
func (p *Plan) ways(s step) int {
	if s.kind == forget {
		least, most := p.limits(s.item)
		return int(max(least, most)-least) + 1
	}
	ways := 2
	for _, o := range s.options {
		ways += 1 << min(p.rising[o], maxRises+1)
	}
	return ways
}

// mostMoves returns at least as many as a step's moves.
func (p *Plan) mostMoves(s step) int {
	if p.merges(s) {
		return p.ways(s)
	}
	return len(s.options) + 2
}

// list makes the moves of a step that has one table. It reports false if spend stops it.
func (l *moveList) list(p *Plan, s step, spend func(effort int) bool) bool {
	merges, most := p.merges(s), p.mostMoves(s)
	l.moves, l.paints, l.rises = slices.Grow(l.moves[:0], most), l.paints[:0], l.rises[:0]
	l.rules = append(l.rules[:0], make([]rule, most*p.words)...)
	own := p.fields[s.item]
	least, limit := p.limits(s.item)
	if s.kind == offer {
		l.fresh(p, -1)
	} else { // the item is covered often enough already
		for times := least; times <= limit; times++ {
			l.fresh(p, -1).rules[own.word].take(own, times)
		}
	}
	for _, o := range s.options {
		l.choose(p, s, o)
		if merges {
			l.splitRises(p)
		}
	}
	for _, i := range s.others { // either the move covers it, or it is covered already
		f := p.fields[i]
		if len(l.moves) > maxMerged && !spend(len(l.moves)) {
			return false
		}
		for _, m := range l.moves {
			if r := &m.rules[f.word]; r.add&f.mask() != 0 {
				r.add &^= f.mask()
			} else {
				r.take(f, 1)
			}
		}
	}
	return true
}

// fresh adds a move that admits every key, and leaves it as it is.
func (l *moveList) fresh(p *Plan, option int32) *move {
	l.moves = append(l.moves, move{option: option, rules: l.rules[len(l.moves)*p.words:][:p.words]})
	return &l.moves[len(l.moves)-1]
}

// choose adds the move that chooses an option.
func (l *moveList) choose(p *Plan, s step, o int32) {
	m, paints, rises := l.fresh(p, o), len(l.paints), len(l.rises)
	for j, e := range p.Option(o) {
		f := p.fields[e.Item]
		r := &m.rules[f.word]
		_, most := p.limits(e.Item)
		switch {
		case e.Color != 0:
			l.paints = append(l.paints, paint{f, e.Item, uint64(p.shade[p.atoms.OfOption.At(o)[j]-p.Items])})
		case e.Item == s.item && s.kind == settle:
			r.require(f, 0)
		case p.colors[e.Item] > 0:
			r.mask, r.add = r.mask|f.mask(), r.add|f.mask()
		case !p.saturates[e.Item]:
			r.increase(f, most)
		case most > 0:
			l.rises = append(l.rises, rise{f, most})
		}
	}
	m.paints, m.rises = l.paints[paints:], l.rises[rises:]
}

// splitRises replaces the last move by several without rises, so that they can be merged. Each rise
// doubles them: one half admits the counts that are at the limit, and the other adds to those below it.
func (l *moveList) splitRises(p *Plan) {
	first := len(l.moves) - 1
	rises := l.moves[first].rises
	l.moves[first].rises = nil
	for _, r := range rises {
		for _, below := range l.moves[first:] {
			full := l.fresh(p, below.option)
			copy(full.rules, below.rules)
			full.rules[r.word].require(r.field, r.limit)
			below.rules[r.word].increase(r.field, r.limit)
		}
	}
}
