package outline

import (
	"math"
)

const (
	// cheapSums is the effort below which the sums of lengths are worked out at every node.
	cheapSums = 1000
	// worthSums is the number of moves above which it pays to work out dearer sums again.
	worthSums = 16
	// patience is how often other corners may be no better than the narrowest, before they are looked at only once in so many times.
	patience = 32
	// mostCorners is how many are compared, and batch how many moves are listed at a time. So a node
	// of a puzzle with thousands of vertices or pieces takes no quadratic time or memory.
	mostCorners = 16
	batch       = 512
)

// A corner is a convex one of the free region, named by the edge that leaves it.
type corner struct {
	edge int
	rank int64 // the lowest is tried first
}

// branch sets a level's moves: those at one corner of its free region, of which every tiling has exactly one.
//
// The sums of lengths can take a hundred times as long as the rest of a node. Those of a level above include
// them, and serve while they leave few moves.
func (s *search) branch(here *level) {
	if here.sums != nil && here.sums.effort() > cheapSums {
		s.choose(here)
		if len(here.moves) <= worthSums {
			return
		}
	}
	here.moves, here.sums = here.moves[:0], &here.ownSums
	if s.areasFillable(here.free) {
		s.sumLengths(here.free, here.sums)
		s.choose(here)
	}
}

// choose looks for the corner with the fewest moves, and of those for the narrowest.
//
// Moves that are barred count too. They would draw the search to the far corners of the board, and
// work that stays in one place runs into its dead ends sooner.
func (s *search) choose(here *level) {
	here.moves = here.moves[:0]
	if !here.sums.cover(here.free) {
		return
	}
	here.hull = here.free.hull()
	corners := s.corners(here.free)
	here.edge = corners[0].edge
	here.moves, here.resume = s.movesAt(here, here.edge, 0, here.moves, batch)
	first := len(here.moves)
	if first <= 1 {
		return
	}
	if s.inVain++; s.inVain > patience && s.inVain%patience != 0 && !here.shared {
		return
	}
	for _, c := range corners[1:] {
		var end int
		s.moves, end = s.movesAt(here, c.edge, 0, s.moves[:0], len(here.moves))
		if len(s.moves) < len(here.moves) {
			here.moves, s.moves, here.edge, here.resume = s.moves, here.moves, c.edge, end
		}
		if len(here.moves) <= 1 {
			break
		}
	}
	if 2*len(here.moves) < first {
		s.inVain = 0
	}
}

// nextBatch replaces a level's moves, which have all been tried, and reports whether there were more.
func (s *search) nextBatch(here *level) bool {
	if len(here.moves) < batch {
		return false
	}
	s.cornersFillable(here.free) // for the sharpest angle
	here.moves, here.resume = s.movesAt(here, here.edge, here.resume, here.moves[:0], batch)
	here.tried = 0
	return len(here.moves) > 0
}

// corners lists the first convex corners by their shorter closed edge. Of that edge's two ends, the one with
// the shorter wall comes first, so that the taller wall still closes the gap that a piece leaves.
func (s *search) corners(free boundary) []corner {
	list := s.cornerList[:0]
	rank := func(floor, wall, otherWall *edge) int64 {
		switch {
		case !floor.closed():
			return math.MaxInt64
		case wall.length < otherWall.length:
			return 2 * floor.length
		}
		return 2*floor.length + 1
	}
	for i := range free {
		out := &free[i]
		if out.first >= straight {
			continue
		}
		in := &free[out.prev]
		c := corner{i, min(rank(out, in, &free[out.next]), rank(in, out, &free[in.prev]))}
		k := len(list)
		for list = append(list, c); k > 0 && list[k-1].rank > c.rank; k-- {
			list[k] = list[k-1]
		}
		list[k] = c
		list = list[:min(len(list), mostCorners)]
	}
	s.cornerList = list
	return list
}

// movesAt appends the moves that put a corner of a piece at the start of an edge, with a side along that edge.
// It begins with the k-th anchor, stops when it has enough, and returns where to go on.
// Those that end flush with a wall come first, and then the larger pieces.
func (s *search) movesAt(here *level, i, k int, moves []move, enough int) ([]move, int) {
	free := here.free
	e := &free[i]
	out, in := free.arms(i)
	outSums, inSums := &here.sums[e.dir.slant()], &here.sums[free[e.prev].dir.slant()]
	flush, anchors := 0, s.anchors[e.dir]
	for ; k < len(anchors) && len(moves) < enough && !s.stopped; k++ {
		a := &anchors[k]
		st, fills := s.stock[a.piece], a.corner == e.first
		s.effort += 5
		switch {
		case st.left == 0,
			!fills && a.corner+s.sharpest > e.first,
			!s.liesAlong(&a.out, &out, outSums),
			fills && !s.liesAlong(&a.in, &in, inSums),
			st.due == 0 && s.pieces[a.piece].area > s.free-s.due:
			continue
		}
		m := move{a.pose, e.from.minus(a.at)}
		if around := s.poses[a.pose].hull.shifted(m.shift); here.hull.union(around) != here.hull {
			continue
		}
		s.spend(20 + 3*len(free))
		switch {
		case s.leavesBadValley(free, a, e.from, &a.out, &out),
			fills && s.leavesBadValley(free, a, e.from, &a.in, &in),
			!s.poses[a.pose].fits(free, m.shift),
			s.allows != nil && !s.allows(m):
			continue
		}
		moves = append(moves, m)
		if a.out.length == out.length || fills && a.in.length == in.length {
			copy(moves[flush+1:], moves[flush:])
			moves[flush] = m
			flush++
		}
	}
	return moves, k
}

// liesAlong reports whether a side of a piece may lie along a wall, if they start together in a corner.
// What it leaves of an angle must hold some piece, and what it leaves of a closed wall must be a sum of sides.
func (s *search) liesAlong(side, wall *arm, lengths *sums) bool {
	switch {
	case side.length > wall.length:
		return wall.far == straight || straight+s.sharpest <= wall.far
	case side.length == wall.length:
		return side.far == wall.far || side.far+s.sharpest <= wall.far
	}
	return side.far+s.sharpest <= straight && (wall.far >= straight || lengths.has(wall.length-side.length))
}
