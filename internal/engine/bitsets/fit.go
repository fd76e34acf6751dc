package bitsets

import (
	"math/bits"
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search"
)

// fitTables serve a search that keeps no live options, only the state, and
// always branches on the first open item. Every earlier item is covered, so only
// the options that begin with that item can fit. For each byte of the state that
// concerns them, a table gives the set that the byte allows, and the AND of a
// few look-ups lists the moves. A node costs a fraction of a sift, but dead ends
// are seen later.
type fitTables struct {
	slots  []fitSlot // for each exact item
	deltas []fitDelta
}

// A fitSlot has an item's moves, in groups of 64. For group g and probe p of n,
// the 256 sets start at sets[(g*n+p)*256].
type fitSlot struct {
	probes []fitProbe
	moves  []fitMove
	sets   []uint64
	cost   int64
}

// A fitProbe names one byte of the state.
type fitProbe struct{ word, shift int32 }

type fitMove struct{ option, start, end int32 } // its changes are deltas[start:end]

// A fitDelta changes one word of the state to (word | set) + add.
type fitDelta struct {
	set, add uint64
	word     int
}

const (
	maxFitWords   = 1 << 23
	maxStateWords = 512
)

// newFitTables returns nil if they would be too large, or some option has no
// exact item.
func (l *Layout) newFitTables() *fitTables {
	filed := l.byFirstItem()
	if filed.Starts[l.Exact] < l.Options() || l.state.words > maxStateWords || l.Entries() > maxFitWords/8 {
		return nil
	}
	atomsOfItem := lists.Group(l.Items, func(add func(list, value int32)) {
		for a, i := range l.itemOf {
			add(i, int32(a))
		}
	})
	t := &fitTables{slots: make([]fitSlot, l.Exact)}
	size := 0
	for i := range l.Exact {
		options, slot := filed.At(i), &t.slots[i]
		// blockers calls f with each state bit that rules option o out.
		blockers := func(o int32, f func(bit int32)) {
			for _, own := range l.atomsOf(o) {
				for _, a := range atomsOfItem.At(l.itemOf[own]) {
					if a != own || a < l.Items {
						f(l.state.bit[a])
					}
				}
			}
		}
		var bytes []int32
		for _, o := range options {
			slot.moves = append(slot.moves, t.newMove(l, o))
			blockers(o, func(bit int32) {
				if j, seen := slices.BinarySearch(bytes, bit/8); !seen {
					bytes = slices.Insert(bytes, j, bit/8)
				}
			})
		}
		tables := (len(options) + 63) / 64 * len(bytes)
		size += 256 * tables
		if size > maxFitWords {
			return nil
		}
		for _, b := range bytes {
			slot.probes = append(slot.probes, fitProbe{b / 8, b % 8 * 8})
		}
		slot.cost, slot.sets = fitCost+int64(tables), make([]uint64, 256*tables)
		blocked := make([][8]uint64, tables) // by each bit of a byte
		for n, o := range options {
			blockers(o, func(bit int32) {
				p, _ := slices.BinarySearch(bytes, bit/8)
				blocked[n/64*len(bytes)+p][bit%8] |= 1 << (n % 64)
			})
		}
		for table, by := range blocked {
			sets := slot.sets[256*table:][:256]
			sets[0] = ^uint64(0) >> max(0, 64*(table/len(bytes)+1)-len(options))
			for b := 1; b < 256; b++ {
				sets[b] = sets[b&(b-1)] &^ by[bits.TrailingZeros(uint(b))]
			}
		}
	}
	return t
}

func (t *fitTables) newMove(l *Layout, o int32) fitMove {
	start := len(t.deltas)
	at := func(word int32) *fitDelta {
		j := slices.IndexFunc(t.deltas[start:], func(d fitDelta) bool { return d.word == int(word) })
		if j < 0 {
			j, t.deltas = len(t.deltas)-start, append(t.deltas, fitDelta{word: int(word)})
		}
		return &t.deltas[start+j]
	}
	for _, a := range l.atomsOf(o) {
		bit := l.state.bit[a]
		if a < l.Exact || a >= l.Primary {
			at(bit / 64).set |= 1 << (bit % 64)
		} else {
			at(bit / 64).add += 1 << l.state.counters[a-l.Exact].shift
		}
	}
	return fitMove{o, int32(start), int32(len(t.deltas))}
}

// fitting returns the moves of one group that fit the state.
func (slot *fitSlot) fitting(state []uint64, group int) uint64 {
	sets, fits := slot.sets[256*group*len(slot.probes):], ^uint64(0)
	for p, probe := range slot.probes {
		fits &= sets[p<<8|int(uint8(state[probe.word]>>(probe.shift&63)))]
	}
	return fits
}

// options lists the options of the moves that fit the state.
func (slot *fitSlot) options(dst []int32, state []uint64) []int32 {
	for group := 0; group<<6 < len(slot.moves); group++ {
		for fits := slot.fitting(state, group); fits != 0; fits &= fits - 1 {
			dst = append(dst, slot.moves[group<<6+bits.TrailingZeros64(fits)].option)
		}
	}
	return dst
}

// enterFit searches below the current node with fit tables.
func (s *searcher) enterFit() {
	depth := len(s.chosen)
	s.fitNode(s.stateAt(depth))
	s.known = depth
}

func (s *searcher) fitNode(state []uint64) {
	item := firstOpen(state)
	if item == s.Exact {
		if s.satisfied(state) {
			s.solution()
		}
		return
	}
	slot := &s.fit.slots[item]
	s.effort += slot.cost
	if len(slot.moves) == 0 {
		return
	}
	fits := slot.fitting(state, 0)
	if fits == 0 && len(slot.moves) <= 64 || s.effort >= s.nextPoll && s.interrupted() {
		return
	}
	l := s.levels[len(s.chosen)]
	if fits&(fits-1) == 0 && len(slot.moves) <= 64 || !l.gate.open() {
		s.fitBranch(state, slot, fits)
	} else if m, hit := s.recall(l, state); !hit {
		s.fitBranch(state, slot, fits)
		s.remember(l, m)
	}
}

// fitBranch tries each move that fits; fits has those of the first group.
func (s *searcher) fitBranch(state []uint64, slot *fitSlot, fits uint64) {
	depth := len(s.chosen)
	s.push(0)
	child := s.levels[depth+1].state[:len(state)]
	for group := 0; ; {
		for ; fits != 0; fits &= fits - 1 {
			move := slot.moves[group<<6+bits.TrailingZeros64(fits)]
			for w, x := range state { //nolint:staticcheck // a call to copy costs more than a few words do
				child[w] = x
			}
			for _, d := range s.fit.deltas[move.start:move.end] {
				child[d.word] = (child[d.word] | d.set) + d.add
			}
			s.chosen[depth] = move.option
			s.nodes++
			s.fitNode(child)
			if s.signal != search.Continue {
				options := slot.options(nil, state)
				s.path = append(s.path, search.Fork{Options: options, At: slices.Index(options, move.option)})
				s.pop()
				return
			}
		}
		group++
		if group<<6 >= len(slot.moves) {
			s.pop()
			return
		}
		fits = slot.fitting(state, group)
	}
}

// satisfied reports whether every bounded item has enough options.
func (l *Layout) satisfied(state []uint64) bool {
	for b := range l.state.counters {
		i := int(l.Exact) + b
		if l.Max[i]-l.state.room(state, b) < l.Min[i] {
			return false
		}
	}
	return true
}
