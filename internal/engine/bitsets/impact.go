package bitsets

import "math/bits"

// The item with the fewest options has the fewest branches, but another's branches may each rule out
// far more. So the searcher learns, for each exact item, how much of a node's work one of its branches
// leaves, and above the foot of the tree it takes the item that leaves the least in all. This is a
// form of Philippe Refalo's impact-based search.

const (
	guidedNodes = 30      // a smaller subtree is not worth the choosing
	guidedGain  = 1.5     // past this gain from the memo, a steady order of the items is worth more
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
	if s.residues.of == nil || nodes <= guidedNodes || degree == 0 || s.gain() > guidedGain {
		return s.recount(f, live, open, item, degree, nodes)
	}
	item, degree = s.countExactly(f, live, open)
	if degree <= 1 || item >= s.Exact {
		return item, degree
	}
	s.effort += int64(len(f.Items))
	usual := s.residues.all.mean(1)
	work := func(item int32, branches uint32) float32 {
		const floor = 1e-4 // even a dead branch costs something
		return float32(branches) * (s.residues.of[item].mean(usual) + floor)
	}
	least := work(item, uint32(degree))
	for lane, count := range f.Counts[:len(f.Items)] {
		if count == 0 { // it is covered
			continue
		}
		if w := work(f.Items[lane], count); w < least {
			item, degree, least = f.Items[lane], int32(count), w
		}
	}
	return item, degree
}

// learn takes note of a batch of an item's branches, which have just been sifted into l.
// A forced move says little of what the item does when there is a choice.
func (s *searcher) learn(f *frame, l *level, live []uint64, item int32, branches int, alive uint64) {
	if s.residues.of == nil || len(l.candidates) < 2 {
		return
	}
	sum := float32(0)
	if alive != 0 {
		s.effort += int64((1 + bits.OnesCount64(alive)) * f.Stride / 2)
		whole := float32(common(live, live))
		for ; alive != 0; alive &= alive - 1 {
			child := l.children[bits.TrailingZeros64(alive)*f.Stride:][:f.Stride]
			kept := float32(common(child, child)) / whole
			sum += kept * kept * kept
		}
	}
	s.residues.of[item].add(sum, float32(branches))
	s.residues.all.add(sum, float32(branches))
}
