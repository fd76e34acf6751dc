package bitsets

import (
	"math/bits"
	"slices"

	"github.com/dovetail/dovetail/internal/search"
)

// minForceCost is the least cost of a sift at which it pays to look for more forced options.
const minForceCost = 150

// force takes at once every option that is the last of some item, and reports whether it has
// dealt with the node. Taken one at a time, each would cost a count of all the lanes. And two
// that clash show a dead end with no count at all.
func (s *searcher) force(f *frame, live []uint64, open int32) bool {
	if f.cost < s.engine.forceCost || f.counted != &live[0] {
		return false
	}
	depth := len(s.chosen)
	l := s.levels[depth]
	items := l.candidates[:0]
	for lane, count := range f.Counts[:len(f.Items)] {
		if count == 1 && (!f.Folded || common(live, f.column(f.Items[lane])) == 1) {
			items = append(items, f.Items[lane])
		}
	}
	l.candidates = items
	s.effort += int64(len(f.Items) / 2)
	if len(items) < 2 {
		return false
	}
	l.pruned, l.live = sized(l.pruned, f.Stride), append(l.live[:0], live...)
	s.kernel.Strike(&f.Matrix, live, items, l.pruned)
	s.effort += strikeCost(len(items), f.Stride)
	if open, possible := s.takeAll(f, l, live, open); possible {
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

// takeAll takes the options that are in live and not in l.pruned, and leaves the rest in l.live. It stops at one that an earlier one has killed.
func (s *searcher) takeAll(f *frame, l *level, live []uint64, open int32) (left int32, possible bool) {
	for w, x := range live {
		for x &^= l.pruned[w]; x != 0; x &= x - 1 {
			n := int32(w<<6 + bits.TrailingZeros64(x))
			if !has(l.live, n) {
				if s.weights != nil {
					s.blameOption(f, n)
				}
				return 0, false
			}
			option := &f.Options[n]
			s.kernel.Strike(&f.Matrix, l.live, f.Atoms[option.Start:option.End], l.live)
			s.take(f, option.ID)
			s.nodes++
			s.effort += strikeCost(int(option.End-option.Start), f.Stride)
			open -= option.Exact
		}
	}
	return open, true
}

// blameOption adds weight to an item whose last option was n.
func (s *searcher) blameOption(f *frame, n int32) {
	for lane, i := range f.Items {
		if f.Counts[lane] == 1 && has(f.column(i), n) {
			s.weights[i]++
			return
		}
	}
}
