package assembly

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/dovetail/dovetail/encode/nim"
)

func byRow(p, q nim.Point) int {
	if p.Y != q.Y {
		return cmp.Compare(p.Y, q.Y)
	}
	return cmp.Compare(p.X, q.X)
}

func byColumn(p, q nim.Point) int { return byRow(nim.Point{X: p.Y, Y: p.X}, nim.Point{X: q.Y, Y: q.X}) }

func minus(p, q nim.Point) nim.Point { return nim.Point{X: p.X - q.X, Y: p.Y - q.Y} }

// motions lists those that the moves allow, but for their shifts, with the turns first.
func motions(moves nim.Moves) []nim.Motion {
	list := make([]nim.Motion, [...]int{nim.Flip: 8, nim.Rotate: 4, nim.Fixed: 1}[moves])
	for i := range list {
		list[i] = nim.Motion{Flip: i >= 4, Turns: i % 4}
	}
	return list
}

// A box is the smallest rectangle around some points, by its extreme corners.
type box struct{ low, high nim.Point }

func boxAround(points ...nim.Point) box {
	b := box{points[0], points[0]}
	for _, p := range points {
		b.low = nim.Point{X: min(b.low.X, p.X), Y: min(b.low.Y, p.Y)}
		b.high = nim.Point{X: max(b.high.X, p.X), Y: max(b.high.Y, p.Y)}
	}
	return b
}

func (b box) moved(m nim.Motion) box { return boxAround(m.Apply(b.low), m.Apply(b.high)) }

func (b box) holds(p nim.Point) bool {
	return b.low.X <= p.X && p.X <= b.high.X && b.low.Y <= p.Y && p.Y <= b.high.Y
}

// A window has a bit for each place that is within reach of a point on both axes.
type window uint32

const reach = 2

func bit(offset nim.Point) window { return 1 << ((offset.Y+reach)*(2*reach+1) + offset.X + reach) }

func (w window) moved(m nim.Motion) (image window) {
	for ; w != 0; w &= w - 1 {
		place := bits.TrailingZeros32(uint32(w))
		image |= bit(m.Apply(nim.Point{X: place%(2*reach+1) - reach, Y: place/(2*reach+1) - reach}))
	}
	return image
}

// A region is some points in which to place pieces.
type region struct {
	points []nim.Point // sorted by row
	near   []window    // the points around each
	next   [][4]int32  // each one's neighbour to the right, above, to the left and below, or -1
	box    box
}

func newRegion(points []nim.Point) *region {
	r := &region{points, make([]window, len(points)), slices.Repeat([][4]int32{{-1, -1, -1, -1}}, len(points)), boxAround(points...)}
	for below := range reach + 1 {
		first := 0 // the first point, so many rows below, that is not out of reach to the left
		for i, p := range points {
			for byRow(points[first], nim.Point{X: p.X - reach, Y: p.Y - below}) < 0 {
				first++
			}
			for j := first; j <= i && points[j].Y == p.Y-below && points[j].X <= p.X+reach; j++ {
				r.meet(int32(j), int32(i))
			}
		}
	}
	return r
}

// meet records that point j is within reach of point i, and does not come before it.
func (r *region) meet(i, j int32) {
	p, q := r.points[i], r.points[j]
	r.near[i] |= bit(minus(q, p))
	r.near[j] |= bit(minus(p, q))
	switch minus(q, p) {
	case nim.Point{X: 1}:
		r.next[i][0], r.next[j][2] = j, i
	case nim.Point{Y: 1}:
		r.next[i][1], r.next[j][3] = j, i
	}
}

// A piece is a cluster as a spanning tree. To lay it on a region is to follow the same steps
// there, and a motion only changes their directions. So a fit needs no look-up of coordinates.
// The root is the point with the fullest window, so that one comparison rules out most places.
type piece struct {
	steps []step  // step j leads to point j+1 of the tree
	box   box     // with point 0, the root, at the origin
	near  window  // the root's
	under []int32 // after a fit, the region's point under each of the tree's
}

type step struct {
	from      int32
	direction uint8
}

func newPiece(points []nim.Point) *piece {
	r, root := newRegion(points), 0
	for i, w := range r.near {
		if bits.OnesCount32(uint32(w)) > bits.OnesCount32(uint32(r.near[root])) {
			root = i
		}
	}
	p := &piece{box: box{minus(r.box.low, points[root]), minus(r.box.high, points[root])}, near: r.near[root], under: []int32{int32(root)}}
	reached := make([]bool, len(points))
	reached[root] = true
	for from := 0; from < len(p.under); from++ {
		for direction, i := range r.next[p.under[from]] {
			if i >= 0 && !reached[i] {
				reached[i] = true
				p.under, p.steps = append(p.under, i), append(p.steps, step{int32(from), uint8(direction)})
			}
		}
	}
	return p
}

// lay puts the root on a point of r, and returns how many steps it can follow.
func (p *piece) lay(r *region, m nim.Motion, root int32) int {
	sign, turns := uint8(1), uint8(m.Turns)
	if m.Flip { // which exchanges right and left
		sign, turns = 3, turns+2
	}
	p.under[0] = root
	for j, s := range p.steps {
		i := r.next[p.under[s.from]][(sign*s.direction+turns)%4]
		if i < 0 {
			return j
		}
		p.under[j+1] = i
	}
	return len(p.steps)
}

// pollEvery is how many steps are taken between looks at the context.
const pollEvery = 1 << 16

// fits yields each region in which the piece fits after a motion, once for each place, which
// is then in p.under. The regions are sorted by falling size. It stops early if the context ends.
func (p *piece) fits(ctx context.Context, regions []*region, m nim.Motion) iter.Seq[int] {
	return func(yield func(int) bool) {
		own, near, work := p.box.moved(m), p.near.moved(m), 0
		for k, r := range regions {
			if len(r.points) < len(p.under) {
				return
			}
			roots := box{minus(r.box.low, own.low), minus(r.box.high, own.high)} // these keep it in r's box
			if !roots.holds(roots.low) {
				continue
			}
			for root, around := range r.near {
				if near&^around != 0 || !roots.holds(r.points[root]) {
					continue
				}
				steps := p.lay(r, m, int32(root))
				if steps == len(p.steps) && !yield(k) {
					return
				}
				work += 1 + steps
				if work > pollEvery && ctx.Err() != nil {
					return
				}
				work %= pollEvery + 1
			}
		}
	}
}
