package bitsets

import "math/bits"

const (
	// pruneRatio is how many nodes a subtree must be expected to have, for each live
	// option, to be worth pruning.
	pruneRatio = 24
	// A pass that drops one option in so many is followed by another.
	fruitfulPass = 20
	// Pruning that no past subtree speaks for may take one part in so many of the effort.
	ventureShare = 16
)

func (s *searcher) canPrune(f *frame, options int) bool {
	return s.weights == nil && int64(options)*f.cost < maxBuildCost && s.engine.Omit&Pruning == 0
}

// worthPruning reports whether to prune a node with so many live options and nodes below it.
// Those are unbounded near the root, where no subtree has been finished. Pruning gains the most there,
// unless the search is about to end. So it waits until the search has paid for it.
func (s *searcher) worthPruning(f *frame, options int, nodes float32) bool {
	if !s.canPrune(f, options) {
		return false
	}
	if nodes < unbounded {
		return nodes > pruneRatio*float32(options)
	}
	return s.venture(int64(options) * f.cost)
}

// venture reports whether so much more effort can be risked, and if so counts it.
func (s *searcher) venture(effort int64) bool {
	if ventureShare*float64(s.ventured+effort) > s.lifetime.Effort+float64(s.effort) {
		return false
	}
	s.ventured += effort
	return true
}

// prune drops the live options that would at once leave some item with none. Each
// would be found dead again and again in a large subtree, and meanwhile make its
// items look better supplied than they are. It returns what is left, and chooses
// afresh. No solution is lost, so the state still describes the node.
//
// To drop one option can doom others, so it goes on while that is fruitful. At the end the node
// would be domain consistent.
func (s *searcher) prune(f *frame, live []uint64, open int32) (left []uint64, item, degree int32) {
	l := s.levels[len(s.chosen)]
	l.pruned = append(l.pruned[:0], live...)
	until := s.effort + maxBuildCost
	for again := true; again && s.effort < until; {
		again = s.dropDead(f, l, l.pruned, open)
	}
	key, alive := s.assess(f, l.pruned, open)
	if !alive {
		return nil, noItem, 0
	}
	item, degree = s.choose(f, l.pruned, open, key)
	return l.pruned, item, degree
}

// dropDead makes one pass over the live options, and reports whether it was fruitful.
func (s *searcher) dropDead(f *frame, l *level, live []uint64, open int32) bool {
	l.candidates = members(l.candidates[:0], live, live)
	dropped := 0
	for at := 0; at < len(l.candidates); at += f.batch {
		batch := l.candidates[at:min(at+f.batch, len(l.candidates))]
		for dead := ^s.sift(f, l, live, batch, open) & (1<<len(batch) - 1); dead != 0; dead &= dead - 1 {
			remove(live, batch[bits.TrailingZeros64(dead)])
			dropped++
		}
	}
	return dropped*fruitfulPass > len(l.candidates)
}

// rootOptions returns the options that every task starts from. They are pruned a pass at a time,
// as the search pays for it. This is the rule by which Donald Knuth's DLX-PRE removes options.
func (s *searcher) rootOptions() []uint64 {
	f := s.frames[0]
	if s.viable == nil {
		s.viable = f.everything(nil)
	}
	if !s.rootIsPruned && !s.task.Expand && s.canPrune(f, int(f.size)) && s.venture(int64(f.size)*f.cost) {
		s.rootIsPruned = !s.dropDead(f, s.levels[0], s.viable, s.Exact)
	}
	return s.viable
}
