package gen

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

// The families here cut a square along a few long lines. They never list a cell, so the
// side costs nothing. One seed gives much the same figure at any side.

func longCuts(a args) (Instance, error) {
	return longSquares(a, Sat, func([][]point) bool { return true })
}

// longMisses changes one piece and keeps its area. The result may still have a solution.
func longMisses(a args) (Instance, error) {
	return longSquares(a, Unknown, func(pieces [][]point) bool {
		return mirrorOne(pieces) || stretchOne(pieces, a.numbers["side"])
	})
}

// longSquares writes cut squares that change has accepted.
func longSquares(a args, status Status, change func([][]point) bool) (Instance, error) {
	side := a.numbers["side"]
	return contest(a, a.size, status, func(out []byte) ([]byte, error) {
		for range 50 {
			pieces := cutLong(a.rand, a.choices["kind"], a.size, side)
			shuffle(a.rand, pieces)
			if len(pieces) == a.size && change(pieces) {
				return appendSquare(out, a.rand, side, pieces), nil
			}
		}
		return nil, errors.New("found no such pieces; try a larger side, or another number of pieces")
	})
}

// cutLong returns n anticlockwise outlines, or another number if it gets stuck.
func cutLong(r *rand.Rand, kind string, n, side int) [][]point {
	normals, joins := []point{{1, 0}, {0, 1}}, 0
	switch kind {
	case "convex":
		normals = append(normals, point{1, 1}, point{1, -1})
	case "notched":
		joins = (n + 1) / 3
	}
	pieces := [][]point{{{0, 0}, {side, 0}, {side, side}, {0, side}}}
	for tries := 0; len(pieces) < n+joins && tries < 100*n; tries++ {
		// The largest of three is cut, so that the pieces come out of like size.
		i := r.IntN(len(pieces))
		for range 2 {
			j := r.IntN(len(pieces))
			if halves(pieces[j]) > halves(pieces[i]) {
				i = j
			}
		}
		below, above := cutAcross(r, pieces[i], normals[r.IntN(len(normals))])
		if below != nil {
			pieces[i] = below
			pieces = append(pieces, above)
		}
	}
	shuffle(r, pieces)
	return joinPairs(pieces, joins)
}

func (p point) dot(q point) int { return p.x*q.x + p.y*q.y }

// cutAcross cuts a convex outline in the middle half of its extent along a normal. It
// returns nil if no line there meets the outline at lattice points.
func cutAcross(r *rand.Rand, outline []point, normal point) (below, above []point) {
	low, high := outline[0].dot(normal), outline[0].dot(normal)
	for _, p := range outline {
		low, high = min(low, p.dot(normal)), max(high, p.dot(normal))
	}
	const scale = 1 << 30
	first := low + (high-low)*(scale/4+r.IntN(scale/2))/scale
	for level := max(first, low+1); level < min(first+2, high); level++ {
		below, above = clip(outline, normal, level), clip(outline, point{-normal.x, -normal.y}, -level)
		if below != nil {
			return below, above
		}
	}
	return nil, nil
}

// clip returns the part of a convex outline that is at most at a level along a normal, or
// nil if a vertex of it would be off the lattice.
func clip(outline []point, normal point, level int) (part []point) {
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		here, there := level-p.dot(normal), level-q.dot(normal)
		if here >= 0 {
			part = append(part, p)
		}
		if min(here, there) >= 0 || max(here, there) <= 0 {
			continue
		}
		way := direction(p, q)
		if here%way.dot(normal) != 0 {
			return nil
		}
		steps := here / way.dot(normal)
		part = append(part, point{p.x + steps*way.x, p.y + steps*way.y})
	}
	return part
}

func direction(from, to point) point {
	return point{min(max(to.x-from.x, -1), 1), min(max(to.y-from.y, -1), 1)}
}

// joinPairs makes up to n notched pieces, each of two rectangles.
func joinPairs(rectangles [][]point, n int) (pieces [][]point) {
	for len(rectangles) > 0 {
		piece := rectangles[0]
		rectangles = rectangles[1:]
		for j := 0; j < len(rectangles) && n > 0; j++ {
			joined := join(piece, rectangles[j])
			if len(joined) > 4 {
				piece, rectangles, n = joined, slices.Delete(rectangles, j, j+1), n-1
				break
			}
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// join returns the outline of two rectangles that share a stretch of an edge, turned so
// that they stand side by side. For any other two it returns nil.
func join(left, right []point) []point {
	for turn := range turns {
		a, b := span(left, turn)
		c, d := span(right, turn)
		if b.x != c.x || max(a.y, c.y) >= min(b.y, d.y) {
			continue
		}
		ring := slices.Compact([]point{a, {b.x, a.y}, c, {d.x, c.y}, d, {c.x, d.y}, b, {a.x, b.y}})
		var outline []point
		for i, p := range ring {
			if direction(ring[(i+len(ring)-1)%len(ring)], p) != direction(p, ring[(i+1)%len(ring)]) {
				outline = append(outline, p)
			}
		}
		return outline
	}
	return nil
}

// span returns the lower left and upper right corners of a rectangle after a turn.
func span(rectangle []point, turn int) (low, high point) {
	p, q := rectangle[0].under(turn), rectangle[2].under(turn)
	return point{min(p.x, q.x), min(p.y, q.y)}, point{max(p.x, q.x), max(p.y, q.y)}
}

// stretchOne makes a rectangle longer and narrower, by as small a ratio as it can.
func stretchOne(pieces [][]point, side int) bool {
	for k := 100; k >= 1; k-- {
		for i, outline := range pieces {
			low, high := span(outline, 0)
			w, h := high.x-low.x, high.y-low.y
			if len(outline) != 4 || halves(outline) != 2*w*h || w%k != 0 || h%(k+1) != 0 {
				continue
			}
			w, h = w/k*(k+1), h/(k+1)*k
			if w <= side && w != high.y-low.y {
				pieces[i] = []point{{0, 0}, {w, 0}, {w, h}, {0, h}}
				return true
			}
		}
	}
	return false
}

// appendSquare writes a case of the Square Puzzle, with each piece turned at random.
func appendSquare(out []byte, r *rand.Rand, side int, pieces [][]point) []byte {
	out = fmt.Appendln(out, len(pieces), side)
	for _, outline := range pieces {
		out = fmt.Appendf(out, "%d ", len(outline))
		out = appendPoints(out, image(outline, r.IntN(turns)))
	}
	return out
}
