package outline

import (
	"cmp"
	"math/bits"
	"slices"
)

// A segment is a directed edge, with the inside of its region on the left.
type segment struct {
	from, to Point
	length   int64
	dir      angle
}

func newSegment(from, to Point) segment {
	dir, length := measure(to.minus(from))
	return segment{from, to, length, dir}
}

func (s *segment) reversed() segment { return segment{s.to, s.from, s.length, s.dir.plus(straight)} }

func (s *segment) shifted(by Point) segment {
	return segment{s.from.plus(by), s.to.plus(by), s.length, s.dir}
}

// passes reports whether p lies on s, and is neither of its ends.
func (s *segment) passes(p Point) bool {
	step, v := s.dir.step(), p.minus(s.from)
	return step.cross(v) == 0 && step.dot(v) > 0 && step.dot(s.to.minus(p)) > 0
}

// An edge is a segment in its place on a boundary.
type edge struct {
	segment
	// hull reaches one unit too far on the right, outside the region. So whatever lies against
	// the edge on that side overlaps it.
	hull        hull
	prev, next  int32
	first, last angle // the inner angles at from and at to
}

func newEdge(s segment) edge {
	a, b := s.from, s.to
	sum, sum2, diff, diff2 := a.X+a.Y, b.X+b.Y, a.Y-a.X, b.Y-b.X
	e := edge{segment: s, hull: hull{
		max(a.X, b.X), max(sum, sum2), max(a.Y, b.Y), max(diff, diff2),
		-min(a.X, b.X), -min(sum, sum2), -min(a.Y, b.Y), -min(diff, diff2),
	}}
	e.hull[s.dir.plus(fullTurn-right)]++
	return e
}

// closed reports whether both corners are convex. Nothing inside the region can then overhang the edge.
func (e *edge) closed() bool { return e.first < straight && e.last < straight }

// A boundary is the edges of a region, in any order. Edges meet only at their ends, and two that are
// alone at a point make a corner there. So a region has just one set of edges.
type boundary []edge

// newBoundary returns the boundary of a region, in O(k log k) time for k vertices.
func newBoundary(r Region) boundary {
	// Every vertex is a stop on the four lines through it. The level changes at the ends of an edge,
	// and between two stops it says which way the edges run that have not cancelled.
	type stop struct {
		dir         angle
		line, along int64
		at          Point
		change      int
	}
	var stops []stop
	for _, loop := range r {
		for i, p := range loop {
			for dir := range straight {
				s := stop{dir: dir, line: dir.step().cross(p), along: dir.step().dot(p), at: p}
				if dir.step().cross(loop[(i+1)%len(loop)]) == s.line {
					s.change++
				}
				if dir.step().cross(loop[(i+len(loop)-1)%len(loop)]) == s.line {
					s.change--
				}
				stops = append(stops, s)
			}
		}
	}
	slices.SortFunc(stops, func(a, b stop) int {
		return cmp.Or(cmp.Compare(a.dir, b.dir), cmp.Compare(a.line, b.line), cmp.Compare(a.along, b.along))
	})
	var parts []segment
	meeting := map[Point]int{}
	level := 0
	for i, s := range stops {
		if level != 0 && stops[i-1].at != s.at {
			parts = append(parts, newSegment(stops[i-1].at, s.at))
			if level < 0 {
				parts[len(parts)-1] = parts[len(parts)-1].reversed()
			}
			meeting[stops[i-1].at]++
			meeting[s.at]++
		}
		level += s.change
	}
	var b boundary
	for _, s := range parts {
		if n := len(b) - 1; n >= 0 && b[n].dir == s.dir {
			switch {
			case b[n].to == s.from && meeting[s.from] == 2:
				s, b = newSegment(b[n].from, s.to), b[:n]
			case b[n].from == s.to && meeting[s.to] == 2:
				s, b = newSegment(s.from, b[n].to), b[:n]
			}
		}
		b = append(b, newEdge(s))
	}
	new(cutter).link(b)
	return b
}

// area returns twice the region's area.
func (b boundary) area() (area int64) {
	for i := range b {
		area += b[i].from.cross(b[i].to)
	}
	return area
}

// loops appends twice the area inside each loop, which is negative for a hole.
func (b boundary) loops(areas []int64, seen []bool) []int64 {
	clear(seen)
	for start := range b {
		area := int64(0)
		for i := start; !seen[i]; i = int(b[i].next) {
			seen[i] = true
			area += b[i].from.cross(b[i].to)
		}
		if area != 0 {
			areas = append(areas, area)
		}
	}
	return areas
}

func (b boundary) hull() hull {
	h := emptyHull
	for i := range b {
		h.include(b[i].from)
	}
	return h
}

// blocks reports whether an edge enters the convex set h, or has it on its outer side.
func (b boundary) blocks(h *hull) bool {
	for i := range b {
		if b[i].hull.overlap(h) > 0 {
			return true
		}
	}
	return false
}

// encloses reports whether p/8 is in the region. It must lie on no edge, and on no horizontal line of the grid.
func (b boundary) encloses(p Point) (inside bool) {
	for i := range b {
		from, to := b[i].from.times(8), b[i].to.times(8)
		if (from.Y < p.Y) != (to.Y < p.Y) && (b[i].dir.step().cross(p.minus(from)) > 0) == (from.Y < to.Y) {
			inside = !inside
		}
	}
	return inside
}

// mapped returns the boundary whose segments are the images of those of b.
func (b boundary) mapped(image func(*segment) segment) boundary {
	out := make(boundary, len(b))
	for i := range b {
		out[i] = newEdge(image(&b[i].segment))
	}
	new(cutter).link(out)
	return out
}

// complement returns the boundary of all that is outside the region.
func (b boundary) complement() boundary { return b.mapped((*segment).reversed) }

// moved returns the region's image under a motion, with its origin at (0, 0), and the shift that took it there.
func (b boundary) moved(m motion) (boundary, Point) {
	h := emptyHull
	for i := range b {
		h.include(m.apply(b[i].from))
	}
	shift := Point{h[4], h[6]}
	return b.mapped(func(s *segment) segment {
		image := newSegment(m.apply(s.from).plus(shift), m.apply(s.to).plus(shift))
		if m.reflects() {
			return image.reversed()
		}
		return image
	}), shift
}

// A cutter takes shapes out of regions. It only holds memory to use again.
type cutter struct {
	old, added []segment
	table      []int32
}

// cut appends to out the boundary of b without a shape, which must lie inside it.
func (c *cutter) cut(out, b boundary, s *shape, shift Point) boundary {
	// Only the edges that touch the shape can change.
	around := s.hull.shifted(shift)
	old, added := c.old[:0], c.added[:0]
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
