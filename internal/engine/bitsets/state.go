package bitsets

import (
	"math/bits"
	"slices"
)

// A stateFormat packs what the chosen options have used up into a few words.
// Two nodes with one state have the same solutions below them, so a state is the
// memo's key, and it indexes the fit tables.
//
// Exact item i is bit i, and the next bit is always 0. Each secondary atom has
// a bit after those. Last, each bounded item has a counter, which starts so that
// it carries into its top bit when the item is full.
type stateFormat struct {
	words    int
	start    []uint64
	bit      []int32   // for each atom: the bit that says it kills its options
	counters []counter // for each bounded item
}

type counter struct {
	word, shift int32
	full        uint64 // the top bit, before shifting
}

func newStateFormat(l *Layout) stateFormat {
	f := stateFormat{bit: make([]int32, len(l.itemOf))}
	for i := range l.Exact {
		f.bit[i] = i
	}
	// Keep the colours of one item together, so that few bytes concern an option.
	var secondary []int32
	for a := l.Primary; int(a) < len(l.itemOf); a++ {
		secondary = append(secondary, a)
	}
	slices.SortStableFunc(secondary, func(a, b int32) int { return int(l.itemOf[a] - l.itemOf[b]) })
	next := l.Exact + 1
	for _, a := range secondary {
		f.bit[a] = next
		next++
	}
	for i := l.Exact; i < l.Primary; i++ {
		width := int32(bits.Len32(uint32(l.Max[i]-1))) + 1
		if next%64+width > 64 {
			next += 64 - next%64
		}
		f.counters = append(f.counters, counter{next / 64, next % 64, 1 << (width - 1)})
		next += width
		f.bit[i] = next - 1
	}
	f.words = int(next+63) / 64
	f.start = make([]uint64, f.words)
	for b, c := range f.counters {
		f.start[c.word] |= (c.full - uint64(l.Max[int(l.Exact)+b])) << c.shift
	}
	return f
}

// room returns how many more times bounded item b may be covered.
func (f *stateFormat) room(state []uint64, b int) int32 {
	c := f.counters[b]
	return int32(c.full - state[c.word]>>(c.shift&63)&(2*c.full-1))
}

// apply adds option o to a state.
func (l *Layout) apply(state []uint64, o int32) {
	for _, a := range l.atomsOf(o) {
		if a < l.Exact || a >= l.Primary {
			insert(state, l.state.bit[a])
		} else {
			c := l.state.counters[a-l.Exact]
			state[c.word] += 1 << c.shift
		}
	}
}

// firstOpen returns the first exact item that is not covered, or Exact.
func firstOpen(state []uint64) int32 {
	w := 0
	for state[w] == ^uint64(0) {
		w++
	}
	return int32(w<<6 + bits.TrailingZeros64(^state[w]))
}

// relevance says which bits of a state still matter. Once every item before i is
// covered, so is the first item of many options, and a secondary item that only
// those options hold is history. Forgetting it lets more states meet in the memo.
//
// Nor does it matter by how much an item with no upper bound has passed its lower one.
type relevance struct {
	masks  []uint64 // a state's worth for each first open item; nil keeps every bit
	floors []floor
}

// A floor is the counter of an item with no upper bound, and its value at the lower bound.
type floor struct {
	counter
	enough uint64
}

const maxRelevanceWords = 1 << 22

func (l *Layout) newRelevance() relevance {
	r := relevance{masks: l.historyMasks()}
	for b, c := range l.state.counters {
		if i := int(l.Exact) + b; l.bounds.room[b] == 0 {
			r.floors = append(r.floors, floor{c, c.full - uint64(l.Max[i]-l.Min[i])})
		}
	}
	return r
}

func (l *Layout) historyMasks() []uint64 {
	words := l.state.words
	if l.Items == l.Primary || int(l.Exact+1)*words > maxRelevanceWords {
		return nil
	}
	last := make([]int32, l.Items) // the latest first item among an item's options
	for o := range l.Options() {
		option := l.Option(o)
		for _, e := range option {
			last[e.Item] = max(last[e.Item], option[0].Item)
		}
	}
	masks := slices.Repeat([]uint64{^uint64(0)}, int(l.Exact+1)*words)
	for a := l.Primary; int(a) < len(l.itemOf); a++ {
		if i := last[l.itemOf[a]] + 1; i <= l.Exact {
			remove(masks[int(i)*words:], l.state.bit[a])
		}
	}
	for w := words; w < len(masks); w++ {
		masks[w] &= masks[w-words]
	}
	return masks
}

// forget clears the bits of state that no longer matter.
func (r relevance) forget(state []uint64) {
	if r.masks != nil {
		for w, mask := range r.masks[int(firstOpen(state))*len(state):][:len(state)] {
			state[w] &= mask
		}
	}
	for _, f := range r.floors {
		value := state[f.word] >> (f.shift & 63) & (2*f.full - 1)
		state[f.word] -= (value - min(value, f.enough)) << (f.shift & 63)
	}
}

// stateAt returns the state of the current node's ancestor at that depth. States
// are worked out only when asked for, because most nodes never need one.
func (s *searcher) stateAt(depth int) []uint64 {
	for ; s.known < depth; s.known++ {
		next := s.levels[s.known+1].state
		copy(next, s.levels[s.known].state)
		s.apply(next, s.chosen[s.known])
	}
	return s.levels[depth].state
}
