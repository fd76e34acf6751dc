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

// descend searches below a node that branches on item, in the way that suits the
// size of its subtree, to judge by past ones with as many live options.
//
// It moves to a smaller frame if the cheaper sifting should repay the building,
// and floods the subtree if that is small and its frame is too.
func (s *searcher) descend(f *frame, live []uint64, open, item int32) {
	options := int(common(live, live))
	yield, nodes, top := &s.yield[yieldStep(options)], s.nodes, s.top
	if cost := s.siftCost(int(open), (options+31)/32, (options+255)/256*4); float64(cost)*minShrink <= float64(f.cost) {
		scatter, pack := s.scatterCost(options, len(f.active)), s.packCost(options, f.Words/2, len(f.active))
		build := min(scatter, pack) + finishCost(options, int(open))
		if build < maxBuildCost && (!yield.seen || yield.mean*float32(f.cost-cost) > minPayback*float32(build)) {
			s.effort += build
			f = s.renumber(f, live, pack < scatter)
			live = f.all
		}
	}
	if !yield.seen || yield.mean >= s.floodLimit || !s.flood(f, live, open) {
		s.branch(f, live, open, item)
	}
	s.top = top
	if yield.seen {
		yield.mean += (float32(s.nodes-nodes) - yield.mean) / 16
	} else {
		yield.mean, yield.seen = float32(s.nodes-nodes), true
	}
}

const (
	minShrink    = 1.5        // a new frame must cut the cost of sifting by this factor
	minPayback   = 2          // and be expected to repay its building so many times
	maxBuildCost = 30_000_000 // no poll is made while building
)

// renumber pushes a frame of the live options of f.
func (s *searcher) renumber(f *frame, live []uint64, pack bool) *frame {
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
	never := func() bool { return false }
	if g.prepare(s.Layout, f.active); pack && len(options) > 0 {
		g.pack(s.Layout, f, live)
	} else {
		g.scatter(s.Layout, f.active, never)
	}
	g.finish(s.Layout, never)
	g.batch = min(g.batch, s.engine.batch)
	g.all = g.everything(g.all)
	return g
}
