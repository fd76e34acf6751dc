package outline

import (
	"cmp"
	"slices"
	"sort"
)

// A shape is a region that is ready to be tried in many places.
type shape struct {
	edges boundary
	hull  hull
	// parts is nil if the shape is convex. Otherwise its second half is convex parts that make the shape
	// up, and the rest is a binary tree above them, in which parts[i] holds parts[2i] and parts[2i+1].
	parts []hull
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
	// The tree is tight if neighbours in it are neighbours in the plane. The parts come from the bottom up, which is wrong for tall ones.
	tallness := 0.0
	for _, p := range s.parts {
		tallness += float64(p[2] + p[6] - p[0] - p[4])
	}
	if tallness > 0 {
		slices.SortFunc(s.parts, func(a, b hull) int { return cmp.Compare(a[0], b[0]) })
	}
	s.parts = append(make([]hull, len(s.parts)), s.parts...)
	for i := len(s.inner) - 1; i > 0; i-- {
		s.parts[i] = s.parts[2*i].union(s.parts[2*i+1])
	}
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
		if wall := b[i].hull.shifted(shift.times(-1)); s.meets(&wall, 1) {
			return false
		}
	}
	for _, p := range s.inner {
		if !b.encloses(p.plus(shift.times(8))) {
			return false
		}
	}
	return true
}

// meets reports whether a wall overlaps one of the parts below a node of the tree.
func (s *shape) meets(wall *hull, node int) bool {
	return wall.overlap(&s.parts[node]) > 0 && (2*node >= len(s.parts) || s.meets(wall, 2*node) || s.meets(wall, 2*node+1))
}

// A bank is an edge that is not horizontal, as the left or the right side of trapezoids.
type bank struct {
	low        Point
	slope, top int64
	left       bool
	opposite   *bank // across the trapezoid that it now bounds, or nil
	part       int
}

func (k *bank) at(y int64) Point { return Point{k.low.X + k.slope*(y-k.low.Y), y} }

// near returns, in eighths, where the bank is a quarter of a unit above y, or with -1 below it.
func (k *bank) near(y, above int64) int64 { return 8*k.at(y).X + 2*above*k.slope }

// trapezoids cuts a region along horizontal lines, and returns the parts, and a point inside each, in eighths.
// A line moves upwards, and a part lasts while the same two banks are neighbours on it.
func trapezoids(b boundary) (parts []hull, inner []Point) {
	var starting []*bank
	for i := range b {
		if s := b[i].segment; s.from.Y > s.to.Y {
			starting = append(starting, &bank{low: s.to, slope: -s.dir.step().X, top: s.from.Y, left: true})
		} else if s.from.Y < s.to.Y {
			starting = append(starting, &bank{low: s.from, slope: s.dir.step().X, top: s.to.Y})
		}
	}
	ending := slices.Clone(starting)
	slices.SortFunc(starting, func(a, b *bank) int { return cmp.Compare(a.low.Y, b.low.Y) })
	slices.SortFunc(ending, func(a, b *bank) int { return cmp.Compare(a.top, b.top) })

	var crossed []*bank // from left to right
	for len(ending) > 0 {
		y := ending[0].top
		if len(starting) > 0 {
			y = min(y, starting[0].low.Y)
		}
		place := func(k *bank, above int64) int {
			return sort.Search(len(crossed), func(i int) bool { return crossed[i].near(y, above) >= k.near(y, above) })
		}
		var single []*bank
		endPart := func(k *bank) {
			if other := k.opposite; other != nil {
				parts[k.part].include(k.at(y))
				parts[k.part].include(other.at(y))
				k.opposite, other.opposite, single = nil, nil, append(single, k, other)
			}
		}
		for ; len(ending) > 0 && ending[0].top == y; ending = ending[1:] {
			endPart(ending[0])
			i := place(ending[0], -1)
			crossed = slices.Delete(crossed, i, i+1)
		}
		for ; len(starting) > 0 && starting[0].low.Y == y; starting = starting[1:] {
			i := place(starting[0], 1)
			if i > 0 && crossed[i-1].left {
				endPart(crossed[i-1])
			}
			crossed, single = slices.Insert(crossed, i, starting[0]), append(single, starting[0])
		}
		single = slices.DeleteFunc(single, func(k *bank) bool { return k.top == y })
		slices.SortFunc(single, func(a, b *bank) int { return cmp.Compare(a.near(y, 1), b.near(y, 1)) })
		for pair := range slices.Chunk(single, 2) {
			l, r := pair[0], pair[1]
			l.opposite, r.opposite, l.part, r.part = r, l, len(parts), len(parts)
			parts = append(parts, hullOf(l.at(y)))
			parts[l.part].include(r.at(y))
			inner = append(inner, Point{(l.near(y, 1) + r.near(y, 1)) / 2, 8*y + 2})
		}
	}
	return parts, inner
}
