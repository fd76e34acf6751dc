package bitsets

import (
	"math"
	"math/bits"

	"github.com/dovetail/dovetail/internal/search"
)

// A yield is a running mean of how many nodes a subtree has had; 0 if none has
// been seen.
type yield float32

// yields has one for each number of live options, on a scale of four steps to a
// doubling.
type yields [128]yield

func (y *yields) at(options int) *yield {
	n := bits.Len(uint(options) | 4)
	return &y[4*n+options>>(n-3)&3]
}

// unbounded is what is expected of a subtree unlike any that has been finished.
const unbounded = math.MaxFloat32

func (y *yield) expected() float32 {
	if *y == 0 {
		return unbounded
	}
	return float32(*y)
}

func (y *yield) note(nodes uint64) {
	if *y == 0 {
		*y = yield(nodes)
	}
	*y += (yield(nodes+1) - *y) / 16
}

// descend searches below a node that branches on item, in the way that suits the
// size of its subtree, to judge by past ones with as many live options. A large
// subtree is worth pruning, a middling one renumbering, and a small one flooding.
func (s *searcher) descend(f *frame, live []uint64, open, item, degree int32) {
	options := int(common(live, live))
	y, nodes, top := s.yields.at(options), s.nodes, s.top
	expected := y.expected()
	if item < s.Exact && s.worthPruning(f, options, expected) {
		live, item, degree = s.prune(f, live, open)
		options = int(common(live, live))
	}
	item, degree = s.guide(f, live, open, item, degree, expected)
	if degree > 0 {
		if s.engine.Omit&Renumbering == 0 {
			f, live = s.shrink(f, live, open, options, expected)
		}
		if expected >= s.floodLimit || !s.flood(f, live, open, item) {
			s.branch(f, live, open, item)
		}
	}
	s.top = top
	// A subtree that was cut short says only that such a one can be at least so large.
	below := s.nodes - nodes
	if s.signal == search.Continue || float32(below) > expected {
		y.note(below)
	}
}
