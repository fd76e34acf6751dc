package frontier

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A join pairs each state of one table with those of the other that agree with it about
// the items that both hold. Most pairs do not: they cover an item twice, give it two
// colours, or leave it uncovered for good. So the second table is filed in a trie, with a
// level for each shared item, and a state follows only the branches that agree with it.

func (r *Run) join(s step) error {
	other := r.top()
	r.stack = r.stack[:len(r.stack)-1]
	size := r.top().bits() + other.bits() + bits.Len(uint(r.top().n)) + bits.Len(uint(other.n))
	if err := r.replaceTop(size, func(from, to *table) error { return r.hash(s, from, other, to) }); err != nil {
		r.stack = append(r.stack, other)
		return err
	}
	other.free(r.memory)
	return nil
}

// A meeting says when two states agree about an item.
type meeting struct {
	field
	colors      uint64 // how many it has. If none, the two fields are counts,
	least, most uint64 // and their sum must lie between these,
	saturates   bool   // unless it stops at the most
}

// admits returns the values that may meet a: those from low to high, and 0 if orZero.
func (m meeting) admits(a uint64) (low, high uint64, orZero bool) {
	switch {
	case m.saturates:
		return m.least - min(a, m.least), m.most, false
	case m.colors == 0:
		return m.least - min(a, m.least), m.most - a, false
	case a == 0:
		return 0, math.MaxUint64, false
	case a > m.colors: // a use without colour
		return 0, 0, false
	}
	return a, a, true
}

// A pairing finds the partners of states in the second table of a join.
type pairing struct {
	other  *table
	levels []meeting
	states []int32 // those below a node are together
	nodes  []node  // the root comes first

	// The trie only narrows the search. These decide: the one-bit fields that at most one
	// state may set, those that at least one must, and all other fields.
	single, closed []uint64
	rest           []meeting

	open []node
}

type node struct {
	value    uint32 // of its parent's field
	level    int32  // by which it branches, or leaf
	from, to int32  // its children, by rising value; for a leaf, its states
}

const (
	leaf     = -1
	leafSize = 6 // so few states are quicker to try than to tell apart
)

// needsTrie reports whether a table has enough states to repay a trie of its partner.
func needsTrie(t *table) bool { return t.n > leafSize }

// pairingBytes returns about the room that a pairing takes, with as much again for the collector.
func pairingBytes(t, other *table) int64 {
	if needsTrie(t) {
		return 64 * int64(other.n)
	}
	return 8 * int64(other.n)
}

// newPairing returns nil if the run is stopped.
func (r *Run) newPairing(s step, t, other *table) *pairing {
	p := &pairing{other: other, states: identity(int32(other.n)), single: make([]uint64, other.words), closed: make([]uint64, other.words)}
	for j, i := range s.others {
		m := meeting{field: r.fields[i], colors: uint64(r.colors[i]), saturates: r.saturates[i]}
		m.least, m.most = r.limits(i)
		if j >= s.closed {
			m.least = 0
		}
		if !m.saturates || m.least > 0 { // otherwise it rules out no pair
			p.levels = append(p.levels, m)
		}
		if m.size > 1 {
			p.rest = append(p.rest, m)
			continue
		}
		if !m.saturates {
			p.single[m.word] |= m.mask()
		}
		p.closed[m.word] |= m.least << m.shift
	}
	p.nodes = []node{{level: leaf, to: int32(other.n)}}
	if needsTrie(t) && !p.grow(r.spend) {
		return nil
	}
	return p
}

// grow splits the leaves level by level, until the trie has as many nodes as states.
// It reports false if spend stops it.
func (p *pairing) grow(spend func(effort int) bool) bool {
	first := 0
	for level, m := range p.levels {
		valueOf := func(state int32) uint32 { return uint32(m.of(p.other.key(int(state)))) }
		for last := len(p.nodes); first < last; first++ {
			n := p.nodes[first]
			states := p.states[n.from:n.to]
			if len(states) <= leafSize {
				continue
			}
			going := spend(20 * len(states))
			if !going || len(p.nodes) > len(p.states) {
				return going
			}
			slices.SortFunc(states, func(a, b int32) int { return cmp.Compare(valueOf(a), valueOf(b)) })
			children := int32(len(p.nodes))
			for j, state := range states {
				at := n.from + int32(j)
				if j == 0 || valueOf(state) != p.nodes[len(p.nodes)-1].value {
					p.nodes = append(p.nodes, node{valueOf(state), leaf, at, at})
				}
				p.nodes[len(p.nodes)-1].to++
			}
			p.nodes[first] = node{n.value, int32(level), children, int32(len(p.nodes))}
		}
	}
	return true
}

// edges visits those of the state with a key, until visit returns false.
func (p *pairing) edges(key []uint64, e *edge, visit func(edge) bool) (effort int, more bool) {
	for p.open = append(p.open[:0], p.nodes[0]); len(p.open) > 0; effort += nodeCost {
		n := p.open[len(p.open)-1]
		p.open = p.open[:len(p.open)-1]
		if n.level != leaf {
			p.descend(n, key)
			continue
		}
		for _, state := range p.states[n.from:n.to] {
			e.other = int(state)
			if p.unite(key, p.other.key(e.other), e.key) && !visit(*e) {
				return effort, false
			}
		}
		effort += trialCost * int(n.to-n.from)
	}
	return effort, true
}

// The effort of visiting a node, and of trying a pair.
const nodeCost, trialCost = 12, 8

// descend opens the children of a node that agree with a key.
func (p *pairing) descend(n node, key []uint64) {
	m, children := &p.levels[n.level], p.nodes[n.from:n.to]
	low, high, orZero := m.admits(m.of(key))
	if orZero && children[0].value == 0 {
		p.open = append(p.open, children[0])
	}
	if len(children) > leafSize {
		at, _ := slices.BinarySearchFunc(children, low, func(n node, v uint64) int { return cmp.Compare(uint64(n.value), v) })
		children = children[at:]
	}
	for _, child := range children {
		if uint64(child.value) > high {
			break
		} else if uint64(child.value) >= low {
			p.open = append(p.open, child)
		}
	}
}

// unite writes the key that two make, and reports whether they agree.
func (p *pairing) unite(first, second, key []uint64) bool {
	for w, word := range second {
		key[w] = word | first[w]
		if word&first[w]&p.single[w] != 0 || p.closed[w]&^key[w] != 0 {
			return false
		}
	}
	for _, m := range p.rest {
		a, b := m.of(first), m.of(second)
		low, high, orZero := m.admits(a)
		if (b < low || b > high) && (b != 0 || !orZero) {
			return false
		}
		if m.colors == 0 {
			key[m.word] = key[m.word]&^m.mask() | min(a+b, m.most)<<m.shift
		}
	}
	return true
}
