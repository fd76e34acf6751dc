package bitsets

import (
	"math/bits"
	"slices"
)

// The item with the fewest options has the fewest branches, but another's branches may each rule out
// far more. So the searcher learns, for each exact item, how much of a node's work one of its branches
// leaves, and above the foot of the tree it takes the item that leaves the least in all. This is a
// form of Philippe Refalo's impact-based search.

const (
	guidedNodes = 30      // a smaller subtree is not worth the choosing
	guidedGain  = 1.5     // past this gain from the memo, a steady order of the items is worth more
	lookRatio   = 30      // nodes for each branch, above which two items are compared by looking ahead
	maxBranches = 1 << 14 // about how many branches a residue remembers
)

// A residue is a running mean of how much of its node's work a branch leaves. That is taken to be 0
// for a dead branch, and otherwise the cube of the part of the live options that it keeps.
type residue struct{ sum, branches float32 }

func (r *residue) add(sum, branches float32) {
	r.sum += sum
	r.branches += branches
	if r.branches > maxBranches {
		r.sum /= 2
		r.branches /= 2
	}
}

// mean counts a guess as one more branch.
func (r residue) mean(guess float32) float32 { return (r.sum + guess) / (r.branches + 1) }

// residues are what a searcher has learnt.
type residues struct {
	of  []residue // for each exact item; nil if the searcher does not learn
	all residue
}

// guide chooses afresh at a node that is expected to have so many nodes below it.
func (s *searcher) guide(f *frame, live []uint64, open, item, degree int32, nodes float32) (int32, int32) {
	if s.residues.of == nil || nodes <= guidedNodes || degree == 0 || item >= s.Exact || s.gain() > guidedGain {
		return s.recount(f, live, open, item, degree, nodes)
	}
	item, degree = s.countExactly(f, live, open)
	if degree <= 1 || item >= s.Exact {
		return item, degree
	}
	rival, branches, lead := s.leastResidue(f, item, degree, nodes)
	if rival == item {
		return item, degree
	}
	// What an item did at other nodes can mislead. Above a large subtree, it is cheap to look, and
	// what is seen there counts as much.
	cheap := nodes > lookRatio*float32(branches) && int64(branches)*f.cost < maxBuildCost
	if cheap && s.lookAhead(f, live, open, rival) > lead*s.lookAhead(f, live, open, item) {
		return item, degree
	}
	return rival, branches
}

// leastResidue returns the item whose branches are expected to leave the least work, by the
// counts in f, and the factor by which it leads the given one.
func (s *searcher) leastResidue(f *frame, item, degree int32, nodes float32) (_, _ int32, lead float32) {
	s.effort += int64(len(f.Items))
	usual := s.residues.all.mean(1)
	// Even a dead branch costs a node or two, which in a shallow subtree is much of the work.
	perNode := float32(degree) * s.residues.of[item].mean(usual) / nodes
	floor := 2*perNode + 1e-4
	work := func(item int32, branches uint32) float32 {
		return float32(branches) * (s.residues.of[item].mean(usual) + floor)
	}
	given := work(item, uint32(degree))
	least := given
	for lane, count := range f.Counts[:len(f.Items)] {
		if count == 0 { // it is covered
			continue
		}
		if w := work(f.Items[lane], count); w < least {
			item, degree, least = f.Items[lane], int32(count), w
		}
	}
	return item, degree, given / least
}

// lookAhead returns the work that an item's branches leave at this very node.
func (s *searcher) lookAhead(f *frame, live []uint64, open, item int32) (work float32) {
	l := s.levels[len(s.chosen)]
	l.candidates = members(l.candidates[:0], live, f.column(item))
	for batch := range slices.Chunk(l.candidates, f.batch) {
		alive := s.sift(f, l, live, batch, open)
		work += s.learn(f, l, live, item, len(batch), alive)
	}
	return work
}

// learn takes note of a batch of an item's branches, which have just been sifted into l, and returns
// the work that they leave. A forced move says little of what the item does when there is a choice.
func (s *searcher) learn(f *frame, l *level, live []uint64, item int32, branches int, alive uint64) (work float32) {
	if s.residues.of == nil || len(l.candidates) < 2 {
		return 0
	}
	if alive != 0 {
		s.effort += int64((1 + bits.OnesCount64(alive)) * f.Stride / 2)
		whole := float32(common(live, live))
		for ; alive != 0; alive &= alive - 1 {
			child := l.children[bits.TrailingZeros64(alive)*f.Stride:][:f.Stride]
			kept := float32(common(child, child)) / whole
			work += kept * kept * kept
		}
	}
	s.residues.of[item].add(work, float32(branches))
	s.residues.all.add(work, float32(branches))
	return work
}
