package outline

import (
	"cmp"
	"math"
	"os"
	"slices"
	"strconv"
)

func knob(name string, v int) int {
	if n, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return n
	}
	return v
}

var (
	kRoom    = knob("ROOM", 2048)
	kCorners = knob("CORNERS", 100)
	kValley  = knob("VALLEY", 1)
	kAreas   = knob("AREAS", 256)
)

// A pruner holds what branch works out about the pieces that are left.
type pruner struct {
	lengths  [2]sums // of edges, by slant
	areas    sums
	sharpest angle
	corners  []corner
	moves    []move
	loops    []int64
	seen     []bool
	valleys  []valley
}

// A corner is a convex one of the free region, named by the edge that leaves it.
type corner struct {
	edge  int
	width int64 // the length of its shorter closed edge
}

// branch appends the moves at the corner of the free region that has the fewest. Every tiling has exactly one of them.
func (s *search) branch(free boundary, moves []move) []move {
	if !s.valleysFillable(free) || !s.edgesFillable(free) || !s.areasFillable(free) {
		return moves
	}
	p := &s.pruner
	p.corners = p.corners[:0]
	for i := range free {
		if e := &free[i]; e.first < straight {
			c := corner{i, math.MaxInt64}
			if e.closed() {
				c.width = 2 * e.length
			}
			if before := &free[e.prev]; before.closed() {
				c.width = min(c.width, 2*before.length)
			}
			p.corners = append(p.corners, c)
		}
	}
	// Narrow corners come first, since the count at a later one can stop when it is no lower.
	slices.SortStableFunc(p.corners, func(a, b corner) int { return cmp.Compare(a.width, b.width) })
	fewest := math.MaxInt
	for _, c := range p.corners[:min(len(p.corners), kCorners)] {
		p.moves = s.movesAt(free, c.edge, p.moves[:0], fewest)
		if len(p.moves) < fewest {
			moves, fewest = append(moves[:0], p.moves...), len(p.moves)
		}
		if fewest <= 1 {
			break
		}
	}
	return moves
}

// movesAt appends the moves that put a corner of a piece at the start of an edge, with a side along
// that edge. It stops when it has enough. Those that end flush with the region's edges come first.
func (s *search) movesAt(free boundary, i int, moves []move, enough int) []move {
	e, p := &free[i], &s.pruner
	out, in := free.arms(i)
	outSums, inSums := &p.lengths[e.dir.slant()], &p.lengths[free[e.prev].dir.slant()]
	flush, anchors := 0, s.anchors[e.dir]
	s.effort += 3 * int64(len(anchors))
	for k := range anchors {
		a := &anchors[k]
		st := s.stock[a.piece]
		switch {
		case st.left == 0,
			a.corner != e.first && a.corner+p.sharpest > e.first,
			!p.liesAlong(a.out, out, outSums),
			a.corner == e.first && !p.liesAlong(a.in, in, inSums),
			st.due == 0 && s.pieces[a.piece].area > s.free-s.due:
			continue
		}
		m := move{a.pose, e.from.minus(a.at)}
		s.effort += 10 + 3*int64(len(free))
		switch {
		case !s.poses[a.pose].fits(free, m.shift),
			slices.Contains(s.barred[m.pose], m.shift),
			s.allows != nil && !s.allows(m):
			continue
		}
		moves = append(moves, m)
		if len(moves) == enough {
			break
		}
		if a.out.length == out.length || a.corner == e.first && a.in.length == in.length {
			copy(moves[flush+1:], moves[flush:])
			moves[flush] = m
			flush++
		}
	}
	return moves
}

// liesAlong reports whether a side of a piece may lie along a wall, if they start together in a corner.
func (p *pruner) liesAlong(side, wall arm, lengths *sums) bool {
	switch {
	case side.length > wall.length:
		return wall.far == straight || straight+p.sharpest <= wall.far
	case side.length == wall.length:
		return side.far == wall.far || side.far+p.sharpest <= wall.far
	}
	return side.far+p.sharpest <= straight && (wall.far >= straight || lengths.has(wall.length-side.length))
}

// edgesFillable reports whether every corner is wide enough for some piece, and every closed edge is as
// long as some sides of pieces together.
func (s *search) edgesFillable(free boundary) bool {
	p := &s.pruner
	p.sharpest = fullTurn
	for i, st := range s.stock {
		if st.left > 0 {
			p.sharpest = min(p.sharpest, s.pieces[i].sharpest)
		}
	}
	var longest [2]int64
	for i := range free {
		e := &free[i]
		if e.first < min(p.sharpest, straight) {
			return false
		}
		if e.closed() {
			longest[e.dir.slant()] = max(longest[e.dir.slant()], e.length)
		}
	}
	for slant := range p.lengths {
		lengths := &p.lengths[slant]
		lengths.reset(longest[slant], kRoom)
		if longest[slant] == 0 {
			continue
		}
		for i, st := range s.stock {
			if piece := &s.pieces[i]; st.left > 0 {
				lengths.offer(piece.lengths[slant], min(st.left, manyTimes)*piece.collinear)
			}
		}
		s.effort += lengths.effort
		for i := range free {
			if e := &free[i]; e.closed() && e.dir.slant() == slant && !lengths.has(e.length) {
				return false
			}
		}
	}
	return true
}

// areasFillable reports whether the smallest part of the free region has the area of some pieces together.
func (s *search) areasFillable(free boundary) bool {
	p := &s.pruner
	if !s.connected || kAreas == 0 {
		return true
	}
	p.seen = slices.Grow(p.seen[:0], len(free))[:len(free)]
	p.loops = free.loops(p.loops[:0], p.seen)
	smallest := slices.Min(p.loops)
	if len(p.loops) == 1 || smallest < 0 { // with a hole, a loop is not a part
		return true
	}
	p.areas.reset(smallest, kAreas)
	for i, st := range s.stock {
		p.areas.offer([]int64{s.pieces[i].area}, st.left)
	}
	s.effort += p.areas.effort
	return p.areas.has(smallest)
}

// A valley is a free rectangle with walls on three sides.
type valley struct {
	width, area int64
}

// valleysFillable reports whether the pieces that are narrow enough for each valley have its area.
func (s *search) valleysFillable(free boundary) bool {
	if kValley == 0 {
		return true
	}
	for i := range free {
		e := &free[i]
		if e.first != right || e.last != right || e.dir.slant() == 1 {
			continue
		}
		depth := min(free[e.prev].length, free[e.next].length)
		need := 2 * depth * e.length
		for j, st := range s.stock {
			if p := &s.pieces[j]; p.narrowest <= e.length && st.left > 0 {
				if st.left > 1 && int64(st.left) > need/p.area {
					need = 0
				} else {
					need -= int64(st.left) * p.area
				}
				if need <= 0 {
					break
				}
			}
		}
		if need > 0 {
			up := e.dir.plus(right).step().times(depth)
			box := hullOf(e.from)
			box.include(e.to)
			box.include(e.from.plus(up))
			box.include(e.to.plus(up))
			if !free.blocks(&box) {
				return false
			}
		}
	}
	return true
}
