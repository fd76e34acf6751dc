package outline

import (
	"math/bits"
	"slices"
)

// A cutter takes shapes out of regions. It only holds memory to use again.
type cutter struct {
	old, added []segment
	table      []int32
}

// manyPairs of edges take longer to compare than all the edges take to sort.
const manyPairs = 5000

// cut returns the boundary of b without a shape, which must lie inside it. It may use the memory of out.
func (c *cutter) cut(out, b boundary, s *shape, shift Point) boundary {
	// Only the edges that touch the shape can change.
	around := s.hull.shifted(shift)
	out, old, added := out[:0], c.old[:0], c.added[:0]
	for i := range b {
		if b[i].hull.overlap(&around) < 0 {
			out = append(out, b[i])
		} else {
			old = append(old, b[i].segment)
		}
	}
	for i := range s.edges {
		moved := s.edges[i].shifted(shift)
		added = append(added, moved.reversed())
	}
	if len(old)*len(added) > manyPairs {
		for i := range out {
			old = append(old, out[i].segment)
		}
		return sumOf(append(old, added...))
	}
	// Once each side is split at the other's vertices, edges that overlap are equal and opposite.
	touching := len(old)
	for i := range added {
		old = split(old, added[i].from)
	}
	for i := range touching {
		added = split(added, old[i].from)
	}
	for _, a := range added {
		if i := slices.IndexFunc(old, func(o segment) bool { return o.from == a.to && o.to == a.from }); i >= 0 {
			old[i] = old[len(old)-1]
			old = old[:len(old)-1]
		} else {
			old = append(old, a)
		}
	}
	old = straighten(old, &around)
	for _, s := range old {
		out = append(out, newEdge(s))
	}
	c.old, c.added = old, added
	c.link(out)
	return out
}

// split makes two of the segment that passes through p, if there is one.
func split(segments []segment, p Point) []segment {
	for i := range segments {
		if s := &segments[i]; s.passes(p) {
			rest := newSegment(p, s.to)
			s.to, s.length = p, s.length-rest.length
			return append(segments, rest)
		}
	}
	return segments
}

// straighten joins segments that run on in one direction, at points of around where no others meet.
// All the edges at those points must be among the segments.
func straighten(segments []segment, around *hull) []segment {
	for i := 0; i < len(segments); {
		s := &segments[i]
		next, leaving := 0, 0
		for j := range segments {
			if segments[j].from == s.to {
				next, leaving = j, leaving+1
			}
		}
		if leaving != 1 || segments[next].dir != s.dir || !around.holds(s.to) {
			i++
			continue
		}
		s.to, s.length = segments[next].to, s.length+segments[next].length
		segments[next] = segments[len(segments)-1]
		segments = segments[:len(segments)-1]
		i = min(i, next)
	}
	return segments
}

// link finds each edge's neighbours and angles, with a hash table of the edges by their ends.
// Where a region touches itself, an edge's neighbour is the one that makes the narrowest corner with it.
func (c *cutter) link(b boundary) {
	width := bits.Len(uint(len(b))) + 2
	c.table = append(c.table[:0], make([]int32, 1<<width)...)
	table, mask := c.table, uint64(len(c.table)-1)
	for i := range b {
		slot := b[i].to.hash() >> (64 - width)
		for table[slot] != 0 {
			slot = (slot + 1) & mask
		}
		table[slot] = int32(i + 1)
	}
	for i := range b {
		e := &b[i]
		e.first = fullTurn
		for slot := e.from.hash() >> (64 - width); table[slot] != 0; slot = (slot + 1) & mask {
			before := &b[table[slot]-1]
			if corner := before.dir.plus(straight - e.dir); before.to == e.from && corner < e.first {
				e.prev, e.first = table[slot]-1, corner
			}
		}
		b[e.prev].next, b[e.prev].last = int32(i), e.first
	}
}
