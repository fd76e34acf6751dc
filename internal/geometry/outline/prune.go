package outline

import "slices"

// This file has the tests that show that the pieces in stock cannot fill the free region.

// These are the most totals to list.
const (
	lengthRoom = 2048
	areaRoom   = 256
)

// manyPieces is how many are too many to go through for each move.
const manyPieces = 64

// cornersFillable notes the sharpest angle in stock, and reports whether no corner is sharper.
func (s *search) cornersFillable(free boundary) bool {
	s.sharpest = straight
	for _, i := range s.bySharpest {
		if s.stock[i].left > 0 {
			s.sharpest = s.pieces[i].sharpest
			break
		}
	}
	for i := range free {
		if free[i].first < s.sharpest {
			return false
		}
	}
	return true
}

// lengthSums has, for each slant, the lengths that sides of different pieces can make together.
type lengthSums [2]sums

func (l *lengthSums) effort() int64 { return l[0].effort + l[1].effort }

// cover reports whether each closed edge has such a length.
func (l *lengthSums) cover(free boundary) bool {
	for i := range free {
		if e := &free[i]; e.closed() && !l[e.dir.slant()].has(e.length) {
			return false
		}
	}
	return true
}

// sumLengths works out the sums for the pieces in stock, as far as the longest closed edges.
func (s *search) sumLengths(free boundary, into *lengthSums) {
	var longest [2]int64
	for i := range free {
		if e := &free[i]; e.closed() {
			longest[e.dir.slant()] = max(longest[e.dir.slant()], e.length)
		}
	}
	for slant := range into {
		lengths := &into[slant]
		lengths.reset(longest[slant], lengthRoom, &s.scratch)
		if longest[slant] == 0 {
			continue
		}
		// Large pieces go first: they make few totals, so the list stays short for longer. But of very
		// many pieces, the small ones soon bring the limit down below the others.
		for k, i := range s.byArea {
			if len(s.byArea) > manyPieces {
				i = s.byArea[len(s.byArea)-1-k]
			}
			if piece, left := &s.pieces[i], s.stock[i].left; left > 0 {
				lengths.offer(piece.lengths[slant], min(left, manyTimes)*piece.collinear)
			}
		}
	}
	s.effort += into.effort()
}

// areasFillable reports whether the smallest part of the free region has the area of some pieces together.
func (s *search) areasFillable(free boundary) bool {
	if !s.connected {
		return true
	}
	s.seen = slices.Grow(s.seen[:0], len(free))[:len(free)]
	s.loops = free.loops(s.loops[:0], s.seen)
	smallest := slices.Min(s.loops)
	if len(s.loops) == 1 || smallest < 0 { // with a hole, a loop is not a part
		return true
	}
	s.areas.reset(smallest, areaRoom, &s.scratch)
	for _, i := range s.byArea {
		s.areas.offer([]int64{s.pieces[i].area}, s.stock[i].left)
	}
	s.effort += s.areas.effort
	return s.areas.has(smallest)
}

// A valley is a rectangle with a floor and two walls. Only pieces that are no wider than the floor can
// enter it, so if it is free, they must have its area.
type valley struct {
	from         Point
	along, up    angle
	width, depth int64
}

func (s *search) valleysFillable(free boundary) bool {
	for i := range free {
		if e := &free[i]; e.first == right && e.last == right {
			v := valley{e.from, e.dir, e.dir.plus(right), e.length, min(free[e.prev].length, free[e.next].length)}
			if s.starves(free, &v, nil) {
				return false
			}
		}
	}
	return true
}

// leavesBadValley reports whether a convex piece, laid in a corner with a side along a wall, becomes the wall of
// a valley that cannot be filled. Seeing that now saves cutting the piece out.
func (s *search) leavesBadValley(free boundary, a *anchor, at Point, side, wall *arm) bool {
	var v valley
	switch {
	case side.length < wall.length && side.far == right && wall.far == right: // the floor is the rest of the wall
		v = valley{at.plus(wall.dir.step().times(side.length)), wall.dir, wall.secondDir, wall.length - side.length, min(side.second, wall.second)}
	case side.length > wall.length && wall.far == straight+right && wall.farther == right: // it is the edge after the wall
		v = valley{at.plus(wall.dir.step().times(wall.length)), wall.secondDir, wall.dir, wall.second, min(side.length-wall.length, wall.third)}
	default:
		return false
	}
	return s.poses[a.pose].parts == nil && s.starves(free, &v, &s.pieces[a.piece])
}

// A supply is the area of a piece's copies in stock. The search keeps them with the narrowest piece first.
type supply struct{ narrowest, area int64 }

// restock brings a piece's supply up to date.
func (s *search) restock(i int32) {
	p, left := &s.pieces[i], int64(s.stock[i].left)
	s.supplies[p.rank] = supply{p.narrowest, min(left, p.room) * p.area}
}

// starves reports whether a valley is free, and too large for the pieces that can enter it, less one copy of a piece that lies beside it.
func (s *search) starves(free boundary, v *valley, beside *piece) bool {
	if v.along.slant() == 1 {
		return false
	}
	need := 2 * v.width * v.depth
	if beside != nil && beside.narrowest <= v.width {
		need += beside.area
	}
	for k, supply := range s.supplies {
		if supply.narrowest > v.width {
			break
		}
		if need -= supply.area; need <= 0 || k == manyPieces {
			return false
		}
	}
	floor, wall := v.along.step().times(v.width), v.up.step().times(v.depth)
	box := hullOf(v.from)
	box.include(v.from.plus(floor))
	box.include(v.from.plus(wall))
	box.include(v.from.plus(floor).plus(wall))
	return !free.blocks(&box)
}
