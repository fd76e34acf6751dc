package outline

import "math"

// A Point is a corner of the grid, or the step from one to another.
type Point struct{ X, Y int64 }

func (p Point) plus(q Point) Point  { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k int64) Point { return Point{p.X * k, p.Y * k} }
func (p Point) dot(q Point) int64   { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) int64 { return p.X*q.Y - p.Y*q.X }

// hash mixes a point's coordinates, so that the high bits depend on both.
func (p Point) hash() uint64 {
	h := uint64(p.X)*0x9e3779b97f4a7c15 + uint64(p.Y)*0xc2b2ae3d27d4eb4f
	return (h ^ h>>32) * 0xd6e8feb86659fd93
}

// An angle is a number of eighths of a turn, anticlockwise. A direction is the angle from east.
type angle uint8

const (
	right    angle = 2
	straight angle = 4
	fullTurn angle = 8
)

// steps has the shortest step in each direction. Lengths are counted in these steps.
var steps = [fullTurn]Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

func (a angle) step() Point        { return steps[a%fullTurn] }
func (a angle) plus(b angle) angle { return (a + b) % fullTurn }

// slant is 1 for a diagonal direction, and otherwise 0. No motion of the grid changes it.
func (a angle) slant() int { return int(a & 1) }

// measure returns the direction and the length of a step, which must not be zero.
func measure(v Point) (dir angle, length int64) {
	compass := [3][3]angle{{5, 4, 3}, {6, 0, 2}, {7, 0, 1}}
	sign := func(n int64) int64 { return max(-1, min(1, n)) }
	return compass[sign(v.X)+1][sign(v.Y)+1], max(v.X, -v.X, v.Y, -v.Y)
}

// A hull says how far a set reaches in each direction: the greatest dot product with that direction's step.
// A convex polygon with our eight directions is exactly its hull, and so is an edge.
type hull [fullTurn]int64

var emptyHull = hull{math.MinInt64, math.MinInt64, math.MinInt64, math.MinInt64, math.MinInt64, math.MinInt64, math.MinInt64, math.MinInt64}

func hullOf(p Point) hull {
	return hull{p.X, p.X + p.Y, p.Y, p.Y - p.X, -p.X, -p.X - p.Y, -p.Y, p.X - p.Y}
}

func (h *hull) include(p Point) {
	for k, reach := range hullOf(p) {
		h[k] = max(h[k], reach)
	}
}

func (h *hull) union(g hull) hull {
	for k := range g {
		g[k] = max(g[k], h[k])
	}
	return g
}

func (h *hull) shifted(by Point) hull {
	sum, diff := by.X+by.Y, by.Y-by.X
	return hull{h[0] + by.X, h[1] + sum, h[2] + by.Y, h[3] + diff, h[4] - by.X, h[5] - sum, h[6] - by.Y, h[7] - diff}
}

// overlap is positive if the insides of two hulls meet, and negative if they do not even touch.
// Two convex sets that are apart have a line between them that is parallel to an edge of one,
// so these eight directions are the only ones to try.
func (h *hull) overlap(g *hull) int64 {
	return min(h[0]+g[4], h[1]+g[5], h[2]+g[6], h[3]+g[7], h[4]+g[0], h[5]+g[1], h[6]+g[2], h[7]+g[3])
}

func (h *hull) holds(p Point) bool {
	point := hullOf(p)
	return h.overlap(&point) >= 0
}

// canHold reports whether g is nowhere wider than h.
func (h *hull) canHold(g *hull) bool {
	for k := range straight {
		if g[k]+g[k+straight] > h[k]+h[k+straight] {
			return false
		}
	}
	return true
}

// A motion is one of the eight that keep the grid and the origin: from 4 on a reflection
// in the x axis, and then so many quarter turns.
type motion uint8

const motions motion = 8

func (m motion) reflects() bool { return m >= 4 }

func (m motion) apply(p Point) Point {
	if m.reflects() {
		p.Y = -p.Y
	}
	for range m % 4 {
		p = Point{-p.Y, p.X}
	}
	return p
}
