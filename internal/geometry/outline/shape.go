package outline

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// A shape is a region that is ready to be tried in many places.
type shape struct {
	edges boundary
	hull  hull
	parts []hull // convex parts that make it up, or nil if it is convex
	// inner has a point of each part, in eighths, if the shape's inside is not connected.
	inner []Point
}

func newShape(b boundary) shape {
	s := shape{edges: b, hull: b.hull()}
	loops := b.loops(nil, make([]bool, len(b)))
	if len(loops) == 1 && !slices.ContainsFunc(b, func(e edge) bool { return e.first >= straight }) {
		return s
	}
	s.parts, s.inner = trapezoids(b)
	if outer := slices.DeleteFunc(loops, func(area int64) bool { return area < 0 }); len(outer) == 1 {
		s.inner = nil
	}
	return s
}

// fits reports whether the shifted shape lies inside b, given that some of its inside does.
// A connected shape can leave the region only by crossing an edge.
func (s *shape) fits(b boundary, shift Point) bool {
	around := s.hull.shifted(shift)
	for i := range b {
		if b[i].hull.overlap(&around) <= 0 {
			continue
		}
		if s.parts == nil {
			return false
		}
		wall := b[i].hull.shifted(shift.times(-1))
		for j := range s.parts {
			if wall.overlap(&s.parts[j]) > 0 {
				return false
			}
		}
	}
	for _, p := range s.inner {
		if !b.encloses(p.plus(shift.times(8))) {
			return false
		}
	}
	return true
}

// trapezoids cuts a region along horizontal lines, and returns the parts, and a point inside each, in eighths.
// A line moves upwards, and a part lasts while the same two edges are neighbours on it.
func trapezoids(b boundary) (parts []hull, inner []Point) {
	type side struct {
		low        Point
		slope, top int64
		partner    *side // the right side of the part of which this is the left one
		part       int
	}
	var waiting []*side
	var levels []int64
	for i := range b {
		if s := b[i].segment; s.from.Y != s.to.Y {
			if s.from.Y > s.to.Y {
				s = s.reversed()
			}
			waiting = append(waiting, &side{low: s.from, slope: s.dir.step().X, top: s.to.Y})
			levels = append(levels, s.from.Y, s.to.Y)
		}
	}
	slices.SortFunc(waiting, func(a, b *side) int { return cmp.Compare(a.low.Y, b.low.Y) })
	slices.Sort(levels)
	levels = slices.Compact(levels)

	var crossed []*side
	for k, y := range levels[:len(levels)-1] {
		at := func(s *side, y int64) Point { return Point{s.low.X + s.slope*(y-s.low.Y), y} }
		justAbove := func(s *side) int64 { return 8*at(s, y).X + 2*s.slope }
		crossed = slices.DeleteFunc(crossed, func(s *side) bool { return s.top == y })
		for ; len(waiting) > 0 && waiting[0].low.Y == y; waiting = waiting[1:] {
			i, _ := slices.BinarySearchFunc(crossed, justAbove(waiting[0]), func(s *side, x int64) int { return cmp.Compare(justAbove(s), x) })
			crossed = slices.Insert(crossed, i, waiting[0])
		}
		for i := 0; i < len(crossed); i += 2 {
			l, r := crossed[i], crossed[i+1]
			if l.partner != r || parts[l.part][right] != y {
				l.partner, l.part = r, len(parts)
				parts = append(parts, hullOf(at(l, y)))
				parts[l.part].include(at(r, y))
				inner = append(inner, Point{(justAbove(l) + justAbove(r)) / 2, 8*y + 2})
			}
			parts[l.part].include(at(l, levels[k+1]))
			parts[l.part].include(at(r, levels[k+1]))
		}
	}
	return parts, inner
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
