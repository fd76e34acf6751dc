package bitsets

import (
	"math/bits"
	"slices"

	"github.com/dovetail/dovetail/internal/search"
)

// force takes at once every option that is the last of some item, and reports whether it has
// dealt with the node. Taken one at a time, each would cost a count of all the lanes. And two
// that clash show a dead end with no count at all.
func (s *searcher) force(f *frame, live []uint64, open int32) bool {
	if s.engine.Omit&Forcing != 0 || f.counted != &live[0] {
		return false
	}
	depth := len(s.chosen)
	l := s.levels[depth]
	open, possible := s.takeForced(f, l, live, open)
	if len(s.chosen) == depth { // folded counts were too low
		return false
	}
	if possible {
		s.effort += f.cost
		if key, alive := s.assess(f, l.live, open); alive {
			s.node(f, l.live, open, key)
		}
	}
	for len(s.chosen) > depth {
		if s.signal == search.Pause {
			s.path = append(s.path, search.Fork{Options: slices.Clone(s.chosen[len(s.chosen)-1:])})
		}
		s.putBack(f)
	}
	return true
}

// takeForced leaves the other options in l.live, and returns how many items stay open. It stops
// at a forced option that an earlier one has killed.
func (s *searcher) takeForced(f *frame, l *level, live []uint64, open int32) (left int32, possible bool) {
	l.live, l.pruned = append(l.live[:0], live...), append(l.pruned[:0], live...)
	untaken := l.pruned
	s.effort += int64(len(f.Items) / 2)
	for lane, count := range f.Counts[:len(f.Items)] {
		if count != 1 {
			continue
		}
		item := f.Items[lane]
		s.effort += int64(f.Stride / 2)
		n := only(live, f.column(item))
		if n < 0 || !has(untaken, n) {
			continue
		}
		if !has(l.live, n) {
			if s.weights != nil {
				s.weights[item]++
			}
			return 0, false
		}
		option := &f.Options[n]
		remove(untaken, n)
		s.updateRoom(f)
		s.kernel.Strike(&f.Matrix, l.live, f.Atoms[option.Start:option.End], l.live)
		s.take(f, option.ID)
		s.nodes++
		s.effort += strikeCost(int(option.End-option.Start), f.Stride)
		open -= option.Exact
	}
	return open, true
}

// only returns the member of both a and b if there is just one, and else -1.
func only(a, b []uint64) int32 {
	member := int32(-1)
	for w, x := range b[:len(a)] {
		x &= a[w]
		if x == 0 {
			continue
		}
		if member >= 0 || x&(x-1) != 0 {
			return -1
		}
		member = int32(w<<6 + bits.TrailingZeros64(x))
	}
	return member
}
