package bitsets

import (
	"math/bits"

	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/search"
)

// chooseBounded checks that each bounded item can still get enough options, and
// prefers one to the given item if it has fewer branches.
func (s *searcher) chooseBounded(f *frame, live []uint64, item, degree int32) (int32, int32) {
	if w := &f.wants; len(w.Items) > 0 {
		s.effort += w.cost
		key := s.kernel.Tally(&w.Matrix, live, w.needs)
		if branches := int32(key >> (w.Shift & 31)); key != kernel.Satisfied && branches < degree {
			return s.Exact + w.Items[key&(1<<(w.Shift&31)-1)], branches
		}
	}
	if item != noItem {
		return item, degree
	}
	// Nothing more is needed, so no branch fails, and one item is as good as another.
	for w, x := range live {
		if x != 0 {
			item = s.Option(f.Options[w<<6+bits.TrailingZeros64(x)].ID)[0].Item
			return item, 1 + common(live, f.Columns[f.bounded[item-s.Exact]:])
		}
	}
	return noItem, degree
}

// branchBounded branches on which of a bounded item's options is the first in
// the solution, or, if it needs no more, on its having none.
func (s *searcher) branchBounded(f *frame, live []uint64, open, item int32) {
	depth, b := len(s.chosen), item-s.Exact
	column, need := f.Columns[f.bounded[b]:], f.need(b)
	l := s.levels[depth]
	l.live = append(l.live[:0], live...)
	s.exclusions++
	defer func() { s.exclusions-- }()
	at, count := 0, common(live, column)
	for w := 0; int32(at) <= count-max(1, need); at++ {
		if s.effort >= s.nextPoll && at > 0 && s.poll() {
			s.unwind(f, s.boundedFork(live, column, need, at))
			return
		}
		for l.live[w]&column[w] == 0 {
			w++
		}
		l.candidates = append(l.candidates[:0], int32(w<<6+bits.TrailingZeros64(l.live[w]&column[w])))
		remove(l.live, l.candidates[0])
		if s.sift(f, l, l.live, l.candidates, open) != 0 {
			option := &f.Options[l.candidates[0]]
			s.take(f, option.ID)
			s.node(f, l.children[:f.Stride], open-option.Exact, l.keys[0])
			s.putBack(f)
		}
		if s.signal != search.Continue {
			s.unwind(f, s.boundedFork(live, column, need, at))
			return
		}
	}
	if need > 0 {
		return
	}
	// The last branch chooses nothing, so it stays at this depth. Give it a
	// level of its own for the time being, since l is still in use.
	s.levels[depth] = s.borrowLevel(l)
	if key, alive := s.assess(f, l.live, open); alive {
		s.node(f, l.live, open, key)
	}
	s.spare, s.levels[depth] = append(s.spare, s.levels[depth]), l
	if s.signal != search.Continue {
		s.unwind(f, s.boundedFork(live, column, need, at))
	}
}

// boundedFork describes the branching on a bounded item's column.
func (s *searcher) boundedFork(live, column []uint64, need int32, at int) search.Fork {
	fork := search.Fork{At: at, Bounded: true, Optional: need <= 0}
	for w, x := range live {
		for x &= column[w]; x != 0 && len(fork.Options) <= max(at, s.task.Listed()); x &= x - 1 {
			fork.Options = append(fork.Options, int32(w<<6+bits.TrailingZeros64(x)))
		}
		fork.More += bits.OnesCount64(x)
	}
	return fork
}

// borrowLevel returns an unused level with the same state as l.
func (s *searcher) borrowLevel(l *level) *level {
	if len(s.spare) == 0 {
		s.spare = append(s.spare, new(level))
	}
	other := s.spare[len(s.spare)-1]
	s.spare, other.state = s.spare[:len(s.spare)-1], l.state
	return other
}
