package bitsets

import (
	"math"
	"slices"
)

// A Rule picks the item to branch on. Every rule takes an item with a single
// option if there is one.
type Rule uint8

// The rules.
const (
	// Fewest takes the first item with the fewest options, which keeps the tree small. Above
	// a large subtree it weighs them by how much they have ruled out (see [searcher.guide]).
	Fewest Rule = iota
	// First takes the first open item. The tree is larger, but the covered
	// items keep a narrow frontier, so many paths meet in the memo.
	First
	// Weighted divides each item's options by how often it has run out of them,
	// which draws the search to the hard core of a problem. It is the dom/wdeg
	// rule of Boussemart, Hemery, Lecoutre and Sais.
	Weighted
)

func (r Rule) String() string {
	return [...]string{"fewest options", "first open item", "failure-weighted"}[r]
}

const noItem = -1

// choose returns the item to branch on and how many branches it has: 0 at a dead
// end. At a solution the item is noItem.
func (s *searcher) choose(f *frame, live []uint64, open int32, key uint32) (item, degree int32) {
	item, degree = noItem, math.MaxInt32
	if open > 0 {
		item, degree = f.unpack(key)
	}
	if len(f.bounded) > 0 {
		item, degree = s.chooseBounded(f, live, item, degree)
	}
	if s.engine.Rule != Fewest && degree > 1 && uint32(item) < uint32(s.Exact) {
		if s.engine.Rule == First {
			return firstOpen(s.stateAt(len(s.chosen))), degree
		}
		return s.heaviest(f), degree
	}
	return item, degree
}

// heaviest applies the Weighted rule. Under it candidates are sifted one at a
// time, so f.Counts describes the current node.
func (s *searcher) heaviest(f *frame) (item int32) {
	s.effort += weighCost(len(f.Items))
	count, weight := float32(1), float32(0)
	for lane, i := range f.Items {
		c := float32(f.Counts[lane])
		if c > 0 && c*weight < count*s.weights[i] {
			item, count, weight = i, c, s.weights[i]
		}
	}
	return item
}

// blame adds weight to an item that a candidate has left without options.
func (s *searcher) blame(f *frame, candidate int32) {
	s.effort += weighCost(len(f.Items))
	state, own := s.stateAt(len(s.chosen)), s.atomsOf(f.Options[candidate].ID)
	for lane, i := range f.Items {
		if f.Counts[lane] == 0 && !has(state, i) && !slices.Contains(own, i) {
			s.weights[i]++
			return
		}
	}
}
