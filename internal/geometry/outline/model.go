package outline

import (
	"cmp"
	"math"
	"slices"
)

// A model is a puzzle as the search reads it. Every region has the corner of its bounding box at
// (0, 0), areas are doubled, and lengths are divided by their common factor.
type model struct {
	board   boundary
	area    int64
	dueArea int64 // of the copies that must be used
	pieces  []piece
	poses   []pose
	// anchors lists the convex corners of all poses by the direction of the edge that leaves them, largest piece first.
	anchors [fullTurn][]anchor
	// These list the pieces: the largest first, and the sharpest first.
	byArea, bySharpest []int32
	connected          bool // every piece is
	allows             func(move) bool
}

type piece struct {
	min, max int
	area     int64
	poses    []int32
	sharpest angle
	// lengths has, for each slant, those of the piece's closed edges. One copy can lay at most
	// collinear of them on one line.
	lengths   [2][]int64
	collinear int
	// narrowest is the shortest line across the piece that is parallel to an axis, or less.
	narrowest int64
	rank      int   // its place in the order by narrowest
	room      int64 // how many copies the board has the area for
}

// A pose is a piece in one orientation.
type pose struct {
	shape
	piece int32
}

// A move lays a pose on the board.
type move struct {
	pose  int32
	shift Point
}

// An anchor is a convex corner of a pose, with the edges that leave it and that come to it.
type anchor struct {
	piece, pose int32
	at          Point
	corner      angle
	out, in     arm
}

// An arm is the boundary as seen from a corner, going one way: three edges, and the angles between them.
type arm struct {
	length, second, third int64
	far, farther          angle
	dir, secondDir        angle // in which the first two lead away
}

// arms returns those of the corner at which the edge with this index starts: along that edge, and back along the one before.
func (b boundary) arms(i int) (out, in arm) {
	e := &b[i]
	after, before := &b[e.next], &b[e.prev]
	earlier := &b[before.prev]
	return arm{e.length, after.length, b[after.next].length, e.last, after.last, e.dir, after.dir},
		arm{before.length, earlier.length, b[earlier.prev].length, before.first, earlier.first, before.dir.plus(straight), earlier.dir.plus(straight)}
}

func newModel(board boundary) *model {
	return &model{board: board, area: board.area(), connected: true}
}

// add adds a piece, and numbers its poses after those that are there.
func (m *model) add(shapes []shape, least, most int) {
	p := piece{min: least, max: most, sharpest: fullTurn, narrowest: math.MaxInt64}
	for _, s := range shapes {
		index := int32(len(m.poses))
		m.poses = append(m.poses, pose{s, int32(len(m.pieces))})
		p.poses = append(p.poses, index)
		p.area = s.edges.area()
		p.narrowest = min(p.narrowest, s.narrowest())
		m.connected = m.connected && s.inner == nil
		onLine := map[[2]int64]int{}
		for i := range s.edges {
			e := &s.edges[i]
			if e.first < straight {
				out, in := s.edges.arms(i)
				m.anchors[e.dir] = append(m.anchors[e.dir], anchor{int32(len(m.pieces)), index, e.from, e.first, out, in})
				p.sharpest = min(p.sharpest, e.first)
			}
			if e.closed() {
				line := [2]int64{int64(e.dir), e.dir.step().cross(e.from)}
				onLine[line]++
				p.collinear = max(p.collinear, onLine[line])
				p.lengths[e.dir.slant()] = append(p.lengths[e.dir.slant()], e.length)
			}
		}
	}
	for slant, lengths := range p.lengths {
		slices.Sort(lengths)
		p.lengths[slant] = slices.Compact(lengths)
	}
	m.pieces = append(m.pieces, p)
}

// narrowest returns a length that no line across the shape falls short of, if it is parallel to an axis.
func (s *shape) narrowest() int64 {
	if s.parts != nil || slices.ContainsFunc(s.edges, func(e edge) bool { return e.dir.slant() == 1 }) {
		return 0
	}
	return min(s.hull[0]+s.hull[4], s.hull[2]+s.hull[6])
}

// finish orders the anchors and the pieces. It returns false if the areas show that there is no tiling.
func (m *model) finish() bool {
	for _, anchors := range m.anchors {
		slices.SortStableFunc(anchors, func(a, b anchor) int { return cmp.Compare(m.pieces[b.piece].area, m.pieces[a.piece].area) })
	}
	by := func(key func(*piece) int64) (order []int32) {
		for i := range m.pieces {
			if len(m.pieces[i].poses) > 0 {
				order = append(order, int32(i))
			}
		}
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(key(&m.pieces[a]), key(&m.pieces[b])) })
		return order
	}
	m.byArea = by(func(p *piece) int64 { return -p.area })
	m.bySharpest = by(func(p *piece) int64 { return int64(p.sharpest) })
	for rank, i := range by(func(p *piece) int64 { return p.narrowest }) {
		m.pieces[i].rank, m.pieces[i].room = rank, m.area/m.pieces[i].area
	}
	uncovered := m.area
	for _, p := range m.pieces {
		if len(p.poses) == 0 && p.min == 0 {
			continue
		}
		if len(p.poses) == 0 || int64(p.min) > (m.area-m.dueArea)/p.area {
			return false
		}
		m.dueArea += int64(p.min) * p.area
		if int64(p.max) > uncovered/p.area {
			uncovered = 0
		} else {
			uncovered -= int64(p.max) * p.area
		}
	}
	return uncovered == 0
}

// A scaling takes the moves of a model back to the placements of its puzzle.
type scaling struct {
	factor int64
	poses  []Placement // each with the shift that puts its origin on the board's
}

func (s *scaling) placement(m move) Placement {
	p := s.poses[m.pose]
	p.Shift = p.Shift.plus(m.shift.times(s.factor))
	return p
}

// prepare returns the puzzle's model. Dividing by a common factor loses no tiling: the search finds
// them all, and it only ever puts a vertex on a vertex.
func (p *Puzzle) prepare() (*model, *scaling) {
	var scale scaling
	normal := func(r Region) (boundary, Point) {
		b, shift := newBoundary(r).moved(0)
		for i := range b {
			scale.factor = gcd(gcd(scale.factor, b[i].from.X), b[i].from.Y)
		}
		return b, shift
	}
	reduced := func(b boundary) boundary {
		return b.mapped(func(s *segment) segment {
			k := scale.factor
			return newSegment(Point{s.from.X / k, s.from.Y / k}, Point{s.to.X / k, s.to.Y / k})
		})
	}
	board, boardShift := normal(p.Board)
	outlines := make([][]boundary, len(p.Pieces))
	for i, piece := range p.Pieces {
		for j, r := range piece.Orientations {
			b, shift := normal(r)
			outlines[i] = append(outlines[i], b)
			scale.poses = append(scale.poses, Placement{i, j, shift.minus(boardShift)})
		}
	}
	m := newModel(reduced(board))
	for i, piece := range p.Pieces {
		var shapes []shape
		for _, b := range outlines[i] {
			shapes = append(shapes, newShape(reduced(b)))
		}
		m.add(shapes, piece.Min, piece.Max)
	}
	if p.Allows != nil {
		m.allows = func(mv move) bool { return p.Allows(scale.placement(mv)) }
	}
	return m, &scale
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
