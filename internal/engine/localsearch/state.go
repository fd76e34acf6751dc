package localsearch

import (
	"slices"

	"github.com/dovetail/dovetail/cover"
)

type item struct {
	weight int64
	stake  int64 // what it loses with one holder fewer
	look   int64 // the last look at an option that holds it
	holder int32 // one of the chosen options that hold it, or -1
	color  int32 // that its holders give it
}

type option struct {
	loss     int64 // while it is chosen: the sum of its items' stakes
	moved    int64 // the step at which it last went in or out
	look     int64 // the last look that counted it as in the way
	from, to int32 // its entries of bounded items
	tenure   int32 // it stays as it is for so many steps after it has moved
	chosen   bool
	wide     bool // it has a wide item
	plain    bool // it has none, and its items are all bounded
}

// A set of numbers has constant time to add, remove and pick one.
type set struct {
	members []int32
	place   []int32 // for each number, 1 more than where it is in members, or 0
}

func newSet(n int32) set { return set{place: make([]int32, n)} }

// keep makes x a member, or not.
func (s *set) keep(x int32, member bool) {
	at := s.place[x]
	switch {
	case member && at == 0:
		s.members = append(s.members, x)
		s.place[x] = int32(len(s.members))
	case !member && at != 0:
		last := s.members[len(s.members)-1]
		s.members[at-1], s.place[last] = last, at
		s.members, s.place[x] = s.members[:len(s.members)-1], 0
	}
}

func (s *Search) isBounded(i int32) bool { return s.Exact <= i && i < s.Primary }

// blocks reports whether an exact or secondary item's holders are in the way of an entry.
func (it *item) blocks(e cover.Entry) bool {
	return it.holder >= 0 && (e.Color == 0 || e.Color != it.color)
}

// flip takes a chosen option out, and puts any other in.
func (s *Search) flip(o int32) {
	if s.options[o].chosen {
		s.takeOut(o)
	} else {
		s.putIn(o)
	}
}

// putIn chooses an option, and throws out those in its way.
func (s *Search) putIn(o int32) {
	entries := s.Option(o)
	for _, e := range entries {
		for !s.isBounded(e.Item) && s.items[e.Item].blocks(e) {
			s.takeOut(s.items[e.Item].holder)
		}
	}
	loss := int64(0)
	for _, e := range entries {
		it := &s.items[e.Item]
		s.holders[e.Item] = append(s.holders[e.Item], o)
		it.holder, it.color = o, e.Color
		s.update(e.Item)
		loss += it.stake
	}
	s.options[o].loss = loss
	s.note(o, true, 2+s.random.Int32N(2))
}

func (s *Search) takeOut(o int32) {
	for _, e := range s.Option(o) {
		holders := s.holders[e.Item]
		last := len(holders) - 1
		holders[slices.Index(holders, o)] = holders[last]
		s.holders[e.Item] = holders[:last]
		s.items[e.Item].holder = -1
		if last > 0 {
			s.items[e.Item].holder = holders[0]
		}
		s.effort += last / 2
		s.update(e.Item)
	}
	s.note(o, false, 3+s.random.Int32N(s.tabuSpread))
}

// note records that an option has gone in or out.
func (s *Search) note(o int32, chosen bool, tenure int32) {
	op := &s.options[o]
	op.chosen, op.moved, op.tenure = chosen, s.steps, tenure
	if s.budget != nil {
		s.budget.follow(o, chosen)
	}
}

// update follows a change in an item's holders or in its weight.
func (s *Search) update(i int32) {
	s.effort += 12
	if i >= s.Primary {
		return
	}
	it, holders := &s.items[i], s.holders[i]
	if i < s.Exact { // its weight changes only while it has no holder
		s.broken.keep(i, len(holders) == 0)
		it.stake = it.weight
		return
	}
	n, least, most := int32(len(holders)), s.Min[i], s.Max[i]
	s.broken.keep(i, n < least || n > most)
	s.setOffer(i, it.worth(n+1, least, most))
	change := it.worth(n, least, most) - it.stake
	if change == 0 {
		return
	}
	it.stake += change
	for _, o := range holders {
		s.options[o].loss += change
	}
	s.effort += 2 * len(holders)
}

// setOffer passes a change in what a bounded item offers on to its options, unless it is wide.
func (s *Search) setOffer(i int32, offer int64) {
	change := offer - s.offers[i]
	s.offers[i] = offer
	if change == 0 || s.isWide(i) {
		return
	}
	column := s.columns.At(i)
	for _, o := range column {
		s.offered[o] += change
	}
	s.effort += 10 + len(column)
}

// A wide item has too many options to tell each of them whenever it changes. They ask it instead.
func (s *Search) isWide(i int32) bool { return len(s.columns.At(i)) > maxLooks }

// worth returns what its nth holder is worth to an item with these bounds.
func (it *item) worth(n, least, most int32) int64 {
	switch {
	case n <= least:
		return it.weight
	case n > most:
		return -it.weight
	}
	return 0
}
