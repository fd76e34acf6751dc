package assembly

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/internal/geometry/squeeze"
)

// An encoder makes an item of each free point and of each shape, and an option of each placement.
//
// Stored checkpoints, solutions and certificates refer to their names and order, which must
// never change. They are those that package tiling gave the puzzle in the first releases.
type encoder struct {
	*Encoding
	order   func(p, q nim.Point) int // of the items, with the shorter side changing fastest
	x, y    squeeze.Axis
	holes   []*region // by falling size
	items   [][]int32 // for each point of each hole
	options int
	entries int
}

// A pose is a piece after a motion, and the places where it then fits.
type pose struct {
	*piece
	motion nim.Motion
	roots  []root // by item
}

type root struct{ item, hole, point int32 }

// encode returns nil if a piece or a point has too few placements.
func (e *Encoding) encode(ctx context.Context, shapes []shape, keep Keep) (*cover.Problem, error) {
	c := newEncoder(e, shapes)
	shapes = slices.DeleteFunc(shapes, func(s shape) bool { return len(s.pieces) == 0 })
	// Single points fill whatever the others leave. Where they are many, a search that had to
	// place them would only waste them, so the points may stay empty instead.
	isFiller := func(s shape) bool { return keep == Existence && s.size == 1 && 5*len(s.pieces) > len(e.points) }
	gaps := slices.ContainsFunc(shapes, isFiller)
	shapes = slices.DeleteFunc(shapes, isFiller)

	poses, covered := make([][]pose, len(shapes)), make([]bool, len(e.points))
	for k, s := range shapes {
		before := c.options
		var err error
		poses[k], err = c.place(ctx, e.clusters[s.pieces[0]].Points, covered)
		if err != nil || c.options-before < len(s.pieces) {
			return nil, err
		}
		e.supplies = append(e.supplies, s.pieces)
	}
	if !gaps && slices.Contains(covered, false) {
		return nil, nil
	}

	var b cover.Builder
	for i := range e.points {
		if gaps {
			b.Secondary(c.name(i))
		} else {
			b.Primary(c.name(i))
		}
	}
	b.Grow(c.options, c.entries+c.options)
	for k, s := range shapes {
		var copies []cover.Entry
		if gaps || len(shapes) > 1 { // or else the area settles their number
			copies = append(copies, b.Bounded("p"+strconv.Itoa(s.pieces[0]), len(s.pieces), len(s.pieces)))
		}
		for _, p := range poses[k] {
			if err := c.addOptions(ctx, &b, p, copies); err != nil {
				return nil, err
			}
		}
	}
	return b.Build()
}

func newEncoder(e *Encoding, shapes []shape) *encoder {
	c := &encoder{Encoding: e, order: byRow}
	for _, s := range shapes {
		for _, hole := range s.holes {
			e.points, c.holes = append(e.points, hole...), append(c.holes, newRegion(hole))
		}
	}
	slices.SortStableFunc(c.holes, func(a, b *region) int { return len(b.points) - len(a.points) })
	c.x, c.y = squeeze.Axes(e.points)
	if c.x.Len() > c.y.Len() {
		c.order = byColumn
	}
	slices.SortFunc(e.points, c.order)
	for _, hole := range c.holes {
		items := make([]int32, len(hole.points))
		for i, p := range hole.points {
			item, _ := slices.BinarySearchFunc(e.points, p, c.order)
			items[i] = int32(item)
		}
		c.items = append(c.items, items)
	}
	return c
}

// name is "x,y" on the squeezed board if that is short, and otherwise the item's number in hexadecimal.
func (c *encoder) name(item int) string {
	p := c.points[item]
	name := strconv.Itoa(c.x.Squeezed(p.X)) + "," + strconv.Itoa(c.y.Squeezed(p.Y))
	if len(name) > 7 {
		return strings.ToUpper(strconv.FormatInt(int64(item), 16))
	}
	return name
}

// place finds a cluster's placements, and marks the items that they cover.
func (c *encoder) place(ctx context.Context, points []nim.Point, covered []bool) (poses []pose, err error) {
	piece := newPiece(points)
	for _, m := range c.distinctMotions(points) {
		p := pose{piece: piece, motion: m}
		for k := range piece.fits(ctx, c.holes, m) {
			c.options, c.entries = c.options+1, c.entries+len(points)
			if c.options > cover.MaxOptions || c.entries > cover.MaxEntries {
				return nil, fmt.Errorf("the assembly is %w: the limits are %d placements, with %d points in all",
					cover.ErrTooLarge, cover.MaxOptions, cover.MaxEntries)
			}
			for _, i := range piece.under {
				covered[c.items[k][i]] = true
			}
			p.roots = append(p.roots, root{c.items[k][piece.under[0]], int32(k), piece.under[0]})
		}
		slices.SortFunc(p.roots, func(a, b root) int { return int(a.item - b.item) })
		poses = append(poses, p)
	}
	return poses, ctx.Err()
}

// distinctMotions returns a motion for each different image of the points, in the order of their options.
func (c *encoder) distinctMotions(points []nim.Point) (motions []nim.Motion) {
	var keys [][]byte
	image := make([]nim.Point, len(points))
	for _, m := range c.motions {
		for i, p := range points {
			image[i] = m.Apply(p)
		}
		slices.SortFunc(image, c.order)
		var key []byte
		for _, p := range image {
			p = minus(p, image[0])
			key = binary.AppendVarint(binary.AppendVarint(key, int64(p.X)), int64(p.Y))
		}
		if i, known := slices.BinarySearchFunc(keys, key, bytes.Compare); !known {
			keys, motions = slices.Insert(keys, i, key), slices.Insert(motions, i, m)
		}
	}
	return motions
}

func (c *encoder) addOptions(ctx context.Context, b *cover.Builder, p pose, copies []cover.Entry) error {
	var sorted []int // the tree's points in the order of the items, which a shift does not change
	var option []cover.Entry
	for n, r := range p.roots {
		p.lay(c.holes[r.hole], p.motion, r.point)
		items := c.items[r.hole]
		if n == 0 {
			for j := range p.under {
				sorted = append(sorted, j)
			}
			slices.SortFunc(sorted, func(i, j int) int { return int(items[p.under[i]] - items[p.under[j]]) })
		}
		option = option[:0]
		for _, j := range sorted {
			option = append(option, cover.Entry{Item: items[p.under[j]]})
		}
		option = append(option, copies...)
		b.Option(option...)
		if n%(1+pollEvery/len(option)) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return b.Err()
}
