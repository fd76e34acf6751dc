package bitsets

// trustedNodes is the largest subtree, times its branches, whose item is chosen by folded counts.
const trustedNodes = 60

// recount chooses afresh by exact counts, if a node is expected to have enough nodes below it.
//
// Without a vector population count, exact counts take three times as long as folded ones (see
// kernel.Matrix). Those still tell a dead end for certain, and are nearly always right where they are
// small. So they serve at the foot of the tree, which has most of the nodes.
func (s *searcher) recount(f *frame, live []uint64, open, item, degree int32, nodes float32) (int32, int32) {
	if !f.Folded || s.engine.Rule == First || degree == 0 || nodes*float32(degree) <= trustedNodes {
		return item, degree
	}
	return s.countExactly(f, live, open)
}

// countExactly leaves the node's exact counts in f.Counts, and chooses by them.
func (s *searcher) countExactly(f *frame, live []uint64, open int32) (item, degree int32) {
	folded := f.Folded
	f.Folded = false
	key, _ := s.assess(f, live, open)
	f.Folded = folded
	s.effort += f.cost
	if folded {
		s.effort += 2 * f.cost
	}
	return s.choose(f, live, open, key)
}
