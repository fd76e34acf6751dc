package outline

import (
	"cmp"
	"encoding/binary"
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

func newBoundary(r Region) boundary {
	var segments []segment
	for _, loop := range r {
		for i, p := range loop {
			if next := loop[(i+1)%len(loop)]; next != p {
				segments = append(segments, newSegment(p, next))
			}
		}
	}
	return sumOf(segments)
}

// sumOf returns the boundary that some closed loops of segments add up to, in O(k log k) time for k of them.
func sumOf(segments []segment) boundary {
	// Every vertex is a stop on the four lines through it. The level changes at the ends of a segment,
	// and between two stops it says which way the segments run that have not cancelled.
	type stop struct {
		along, line int64
		at          Point
		change      int32
		dir         angle
	}
	stops := make([]stop, 0, 5*len(segments))
	add := func(dir angle, p Point, change int32) {
		stops = append(stops, stop{dir.step().dot(p), dir.step().cross(p), p, change, dir})
	}
	for _, s := range segments {
		for k := range straight {
			add((s.dir+k)%straight, s.from, int32(1-min(k, 1)))
		}
		add(s.dir%straight, s.to, -1)
	}
	slices.SortFunc(stops, func(a, b stop) int {
		return cmp.Or(cmp.Compare(a.dir, b.dir), cmp.Compare(a.line, b.line), cmp.Compare(a.along, b.along))
	})
	var parts []segment
	meeting := map[Point]int{}
	level := int32(0)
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

// appendKey appends bytes that two boundaries share only if their regions are the same.
// Each edge ends where the next vertex on its line is, so its start and direction are enough.
func (b boundary) appendKey(key []byte) []byte {
	order := make([]*edge, len(b))
	for i := range b {
		order[i] = &b[i]
	}
	slices.SortFunc(order, func(e, f *edge) int {
		return cmp.Or(cmp.Compare(e.from.X, f.from.X), cmp.Compare(e.from.Y, f.from.Y), cmp.Compare(e.dir, f.dir))
	})
	for _, e := range order {
		key = binary.AppendVarint(binary.AppendVarint(key, e.from.X), e.from.Y*int64(fullTurn)+int64(e.dir))
	}
	return key
}
