package bitsearch

import "math/bits"

// yields records how many nodes a subtree has had, by its number of live
// options, on a scale of four steps to each doubling.
type yields [128]struct {
	mean float32
	seen bool
}

func yieldStep(options int) int {
	n := bits.Len(uint(options) | 4)
	return 4*n + options>>(n-3)&3
}

// descend branches on item, first moving to a smaller frame if that should pay:
// that is, if past subtrees of this size were large enough for the cheaper
// sifting to repay the building.
func (s *searcher) descend(f *frame, live []uint64, open, item int32) {
	if f.cost < minRenumberCost {
		s.branch(f, live, open, item)
		return
	}
	options := int(common(live, live))
	cost := s.siftCost(int(open), (options+31)/32, (options+255)/256*4)
	yield, nodes := &s.yield[yieldStep(options)], s.nodes
	build := s.buildCost(options, int(open), len(f.active))
	if float64(cost)*Shrink <= float64(f.cost) && (!yield.seen || yield.mean*float32(f.cost-cost) > Payback*float32(build)) && build < maxBuildCost {
		s.effort += build
		f = s.renumber(f, live)
		s.branch(f, f.all, open, item)
		s.top--
	} else {
		s.branch(f, live, open, item)
	}
	if yield.seen {
		yield.mean += (float32(s.nodes-nodes) - yield.mean) / 16
	} else {
		yield.mean, yield.seen = float32(s.nodes-nodes), true
	}
}

const (
	minRenumberCost = 20
	maxBuildCost    = 30_000_000 // no poll is made while building
)

var Shrink, Payback = 2.0, float32(2)

// renumber pushes a frame of the live options of f.
func (s *searcher) renumber(f *frame, live []uint64) *frame {
	if s.top++; s.top == len(s.frames) {
		s.frames = append(s.frames, new(frame))
	}
	g := s.frames[s.top]
	options := g.Options[:0]
	for w, x := range live {
		for ; x != 0; x &= x - 1 {
			options = append(options, f.Options[w<<6+bits.TrailingZeros64(x)])
		}
	}
	g.Options = options
	g.build(s.Layout, f.active, nil)
	g.batch = min(g.batch, s.engine.batch)
	g.all = g.everything(g.all)
	return g
}
