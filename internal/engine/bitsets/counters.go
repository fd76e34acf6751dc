package bitsets

import (
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
)

// The two bounds of an item are kept apart, so that each costs nothing where it cannot bind. Both
// are counters that change when an option is taken, and only for that option's items.
//
// An upper bound is the item's room. Its atom points at its column while there is room for just
// one more option, and else at the empty column. So the kernel sifts without knowing of bounds.
//
// A lower bound is the item's need, which has a lane in a second matrix. One call of the kernel
// compares every need with the options that are left.

// bounds lists, for each option, its bounded items, numbered from 0.
type bounds struct {
	capped lists.Flat // those that have more options than room
	needy  lists.Flat // those that must have an option
	room   []int32    // at the start; 0 for an item that is not capped
}

func (l *Layout) newBounds() bounds {
	b := bounds{room: make([]int32, l.Primary-l.Exact)}
	if len(b.room) == 0 {
		return b
	}
	each := func(visit func(o, item int32)) {
		for o := range l.Options() {
			for _, e := range l.Option(o)[l.options[o].Exact:] {
				if e.Item < l.Primary {
					visit(o, e.Item)
				}
			}
		}
	}
	options := make([]int32, l.Primary)
	each(func(_, item int32) { options[item]++ })
	those := func(keep func(item int32) bool) lists.Flat {
		return lists.Group(l.Options(), func(add func(list, value int32)) {
			each(func(o, item int32) {
				if keep(item) {
					add(o, item-l.Exact)
				}
			})
		})
	}
	for item := l.Exact; item < l.Primary; item++ {
		if l.Max[item] < options[item] {
			b.room[item-l.Exact] = l.Max[item]
		}
	}
	b.capped = those(func(item int32) bool { return b.room[item-l.Exact] > 0 })
	b.needy = those(func(item int32) bool { return l.Min[item] > 0 })
	return b
}

// wants are the bounded items that still needed options when their frame was made.
type wants struct {
	kernel.Matrix         // its Items are numbered from 0, and its Offsets are the frame's bounded
	needs         []int32 // for each lane, and one more for all the items without a lane
	lanes         []int32 // for each bounded item
	cost          int64   // of a tally
}

// listWants gives a lane to each of the items that has a need.
func (f *frame) listWants(l *Layout, items, needs []int32, stop func() bool) {
	w := &f.wants
	w.Items, w.needs = w.Items[:0], w.needs[:0]
	for j, b := range items {
		if needs[j] > 0 {
			w.Items, w.needs = append(w.Items, b), append(w.needs, needs[j])
		}
	}
	w.Columns, w.Offsets, w.Stride, w.Words = f.Columns, f.bounded, f.Stride, f.Words
	w.Transpose(l.kernel, stop)
	w.needs = append(w.needs, make([]int32, w.Lanes+1-len(w.needs))...)
	w.lanes = lists.Sized(w.lanes, len(f.bounded))
	for _, b := range f.boundedItems(l) {
		w.lanes[b-l.Exact] = int32(w.Lanes)
	}
	for lane, b := range w.Items {
		w.lanes[b] = int32(lane)
	}
	w.cost = l.tallyCost(len(w.Items), f.Words)
}

// boundedItems returns those that the frame's options hold.
func (f *frame) boundedItems(l *Layout) []int32 {
	end, _ := slices.BinarySearch(f.active, l.Primary)
	return f.active[len(f.Items):end]
}

// startCounters makes f ready for bounded items that have so much room, and some of which have needs.
func (f *frame) startCounters(l *Layout, room, items, needs []int32, stop func() bool) {
	f.listWants(l, items, needs, stop)
	for _, item := range f.boundedItems(l) {
		f.Offsets[item] = armed(f.bounded[item-l.Exact], room[item-l.Exact])
	}
}

// armed returns the offset of a column if the room is 1, and else 0. A branch here would often be mispredicted.
func armed(column, room int32) int32 { return column & (((room ^ 1) - 1) >> 31) }

// resetCounters goes back to the root of the search.
func (s *searcher) resetCounters() {
	f := s.frames[0]
	s.roomed = 0
	copy(s.room, s.bounds.room)
	copy(f.Offsets[s.Exact:s.Primary], s.root.Offsets[s.Exact:])
	copy(f.wants.needs, s.root.wants.needs)
}

// take adds option o to the chosen ones. Only f's counters follow, so it must be put back in the same frame.
func (s *searcher) take(f *frame, o int32) {
	s.push(o)
	if len(f.wants.Items) > 0 {
		s.addNeeds(f, o, -1)
	}
}

// putBack undoes the latest take.
func (s *searcher) putBack(f *frame) {
	if len(s.room) > 0 {
		s.uncount(f)
	}
	s.pop()
}

func (s *searcher) uncount(f *frame) {
	o := s.chosen[len(s.chosen)-1]
	if len(f.wants.Items) > 0 {
		s.addNeeds(f, o, 1)
	}
	if s.roomed == len(s.chosen) {
		s.addRoom(f, o, 1)
		s.roomed--
	}
}

// updateRoom takes the chosen options out of the rooms. That waits until a node has
// children, since about half of the nodes fail on a need.
func (s *searcher) updateRoom(f *frame) {
	for ; len(s.room) > 0 && s.roomed < len(s.chosen); s.roomed++ {
		s.addRoom(f, s.chosen[s.roomed], -1)
	}
}

func (s *searcher) addRoom(f *frame, o, by int32) {
	capped, room := s.bounds.capped.At(o), s.room
	columns, offsets := f.bounded[:len(room)], f.Offsets[s.Exact:][:len(room)]
	for _, b := range capped {
		room[b] += by
		offsets[b] = armed(columns[b], room[b])
	}
	s.effort += int64(len(capped))
}

func (s *searcher) addNeeds(f *frame, o, by int32) {
	needy, needs, lanes := s.bounds.needy.At(o), f.wants.needs, f.wants.lanes
	for _, b := range needy {
		needs[lanes[b]] += by
	}
	s.effort += int64(len(needy))
}

// need returns how many more options bounded item b must have, or less than 1.
func (f *frame) need(b int32) int32 {
	lane := f.wants.lanes[b]
	if int(lane) == f.wants.Lanes {
		return 0
	}
	return f.wants.needs[lane]
}
