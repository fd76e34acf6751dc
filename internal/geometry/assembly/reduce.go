package assembly

import (
	"context"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/encode/nim"
)

// maxRounds keeps the time linear. What a further round would settle is left to the solver.
const maxRounds = 10

// reduce settles the pieces that need no search, and returns the shapes that are left.
func (e *Encoding) reduce(ctx context.Context, shapes []shape, keep Keep) (_ []shape, possible bool, err error) {
	for range maxRounds {
		if sparePieces(shapes) < 0 {
			return nil, false, nil
		}
		free, settled, possible := e.settle(ctx, shapes, keep)
		if !possible || !settled || ctx.Err() != nil {
			return shapes, possible, ctx.Err()
		}
		var unsettled []nim.Point
		for i, cluster := range e.clusters {
			if e.parts[i] == nil {
				unsettled = append(unsettled, cluster.Points...)
			}
		}
		shapes, err = e.classify(ctx, unsettled, free)
		if err != nil {
			return nil, false, err
		}
	}
	return shapes, true, nil
}

// sparePieces returns how many are left if each hole has a piece of its own shape, or else two pieces.
func sparePieces(shapes []shape) (spare int) {
	for _, s := range shapes {
		spare += len(s.pieces) - len(s.holes) - max(0, len(s.holes)-len(s.pieces))
	}
	return spare
}

// settle goes once through the shapes, from the largest down, and returns the points that stay free.
//
// If there is an assembly, then there is one in which a piece fills any given hole of its own
// shape: whatever fills that hole can move, as a whole, to where the piece was. To keep the count,
// that is done only where all assemblies do it: if no piece is spare, or these fit nowhere else.
// A piece that fits in just one place is put there.
func (e *Encoding) settle(ctx context.Context, shapes []shape, keep Keep) (free []nim.Point, settled, possible bool) {
	var open []*region // the holes so far that no piece has filled, by falling size
	tight := sparePieces(shapes) == 0
	for _, s := range slices.SortedStableFunc(slices.Values(shapes), func(a, b shape) int { return b.size - a.size }) {
		n := min(len(s.pieces), len(s.holes))
		if n > 0 && (keep == Existence || tight || len(e.places(ctx, s.pieces[0], open, 1)) == 0) {
			for i, hole := range s.holes[:n] {
				e.parts[s.pieces[i]] = hole
			}
			if keep == Count {
				e.choices.Mul(e.choices, new(big.Int).Binomial(int64(len(s.holes)), int64(n)))
			}
			s.pieces, s.holes, settled = s.pieces[n:], s.holes[n:], true
		}
		for _, hole := range s.holes {
			open = insert(open, hole)
		}
		if len(s.pieces) == 0 {
			continue
		}
		places := e.places(ctx, s.pieces[0], open, 2)
		switch {
		case len(places) == 2:
			continue
		case len(places) < len(s.pieces):
			return nil, false, false
		}
		k := places[0].region
		part, rest := open[k].split(places[0].under)
		e.parts[s.pieces[0]], settled = part, true
		open = insert(slices.Delete(open, k, k+1), rest)
	}
	for _, r := range open {
		free = append(free, r.points...)
	}
	return free, settled, true
}

// insert adds a region of these points, if there are any, to a list by falling size.
func insert(regions []*region, points []nim.Point) []*region {
	if len(points) == 0 {
		return regions
	}
	k := len(regions)
	for k > 0 && len(regions[k-1].points) < len(points) {
		k--
	}
	return slices.Insert(regions, k, newRegion(points))
}

// A place is some points of a region, in increasing order.
type place struct {
	region int
	under  []int32
}

// places returns the different places where a cluster fits, but no more than the most, which is 1 or 2.
func (e *Encoding) places(ctx context.Context, cluster int, regions []*region, most int) (found []place) {
	if len(regions) == 0 || ctx.Err() != nil {
		return nil
	}
	p := newPiece(e.clusters[cluster].Points)
	for _, m := range e.motions {
		for k := range p.fits(ctx, regions, m) {
			under := slices.Sorted(slices.Values(p.under))
			if found == nil || found[0].region != k || !slices.Equal(found[0].under, under) {
				found = append(found, place{k, under})
			}
			if len(found) == most {
				return found
			}
		}
	}
	return found
}

// split returns the points with these increasing numbers, and the others.
func (r *region) split(numbers []int32) (part, rest []nim.Point) {
	for i, p := range r.points {
		if len(part) < len(numbers) && int(numbers[len(part)]) == i {
			part = append(part, p)
		} else {
			rest = append(rest, p)
		}
	}
	return part, rest
}
