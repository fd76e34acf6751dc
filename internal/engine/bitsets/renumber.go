package bitsets

import "math/bits"

// shrink moves to a smaller frame if the cheaper sifting should repay the
// building, given that the node has so many live options and nodes below it.
func (s *searcher) shrink(f *frame, live []uint64, open int32, options int, nodes float32) (*frame, []uint64) {
	if nodes*float32(f.cost) < minPayback*float32(finishCost(options, 0)) { // as at most nodes
		return f, live
	}
	cost := s.fittedCost(open, options)
	if float64(cost)*minShrink > float64(f.cost) {
		return f, live
	}
	scatter, pack := s.scatterCost(options, len(f.active)), s.packCost(options, f.Words/2, len(f.active))
	build := min(scatter, pack) + finishCost(options, int(open))
	if build > maxBuildCost || nodes*float32(f.cost-cost) < minPayback*float32(build) {
		return f, live
	}
	s.effort += build
	f = s.renumber(f, live, pack < scatter)
	return f, f.all
}

const (
	minShrink    = 1.5        // a new frame must cut the cost of sifting by this factor
	minPayback   = 2          // and be expected to repay its building so many times
	maxBuildCost = 30_000_000 // no poll is made while building
)

// renumber pushes a frame of the live options of f.
func (s *searcher) renumber(f *frame, live []uint64, pack bool) *frame {
	s.updateRoom(f)
	s.top++
	if s.top == len(s.frames) {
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
	g.prepare(s.Layout, f.active)
	if pack && len(options) > 0 {
		g.pack(s.Layout, f, live)
	} else {
		g.scatter(s.Layout, f.active, never)
	}
	g.finish(s.Layout, never)
	if len(s.room) > 0 {
		g.startCounters(s.Layout, s.room, f.wants.Items, f.wants.needs, never)
	}
	g.batch = min(g.batch, s.engine.batch)
	g.all = g.everything(g.all)
	return g
}
