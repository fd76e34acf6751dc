package tiling

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"math/big"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/deadline"
	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// CountDistinct counts the tilings up to symmetry: each class of tilings that the
// puzzle's symmetries turn into one another counts once.
//
// A symmetry is a turn, a reflection or a shift round a wrapped board. It maps the board
// onto itself, with its marks, and the pieces onto themselves, with their moves,
// numbers of copies, Covers, Avoids and Pin. It may exchange a piece with its mirror image,
// but never with an equal piece. See also [Puzzle.MirrorsApart].
//
// No tiling is listed: the solver counts the terms of [Encoding.Classes].
func (e *Encoding) CountDistinct(ctx context.Context, solver cover.Solver) (*big.Int, error) {
	classes, err := e.Classes(ctx)
	if err != nil {
		return nil, err
	}
	return classes.Count(ctx, solver)
}

// Classes returns the number that [Encoding.CountDistinct] gives, as problems to count.
//
// By Burnside's lemma it is the average, over the symmetries, of the number of tilings
// that each leaves unchanged. The identity gives the problem itself, and any other
// symmetry one about half its size or less.
func (e *Encoding) Classes(ctx context.Context) (cover.Sum, error) {
	if e.Impossible() != "" {
		return cover.SumOf(e.problem), nil
	}
	ctx = deadline.Polled(ctx)
	group, err := e.symmetries(ctx)
	if err != nil {
		return cover.Sum{}, err
	}
	// Two symmetries share a term if they are conjugate, or if they cut the placements
	// into the same orbits. A motion and its inverse do that, and on a board of one
	// layer so do a motion and its mirror image in it.
	sum, first := cover.Sum{Divisor: int64(len(group))}, e.board.cells[0].At
	byAction := map[action]int{}
	byOrbits := map[[sha256.Size]byte]int{}
	for i, g := range group {
		if term, known := byAction[action{g.motion, e.board.move(g, first)}]; known {
			sum.Terms[term].Weight++
			continue
		}
		options, err := e.mapOptions(ctx, g)
		if err != nil {
			return cover.Sum{}, err
		}
		orbits := options.hashCycles()
		term, known := byOrbits[orbits]
		if !known {
			unchanged := e.problem
			if i > 0 {
				unchanged, err = e.quotient(ctx, g, options)
			}
			if err != nil {
				return cover.Sum{}, err
			}
			term, byOrbits[orbits] = len(sum.Terms), len(sum.Terms)
			sum.Terms = append(sum.Terms, cover.Term{Problem: unchanged})
		}
		sum.Terms[term].Weight++
		for _, h := range group {
			byAction[e.board.conjugate(g, h)] = term
		}
	}
	return sum, nil
}

// An action identifies a symmetry, by its motion and where it takes the board's first cell.
type action struct {
	motion grid.Motion
	first  vec
}

// conjugate returns the symmetry that undoes h, does g, and does h again. It takes the image of
// any cell under h to the image under g and h, which gives its slide.
func (b *board) conjugate(g, h symmetry) action {
	first, k := b.cells[0].At, symmetry{motion: h.motion.After(g.motion).After(h.motion.Inverse())}
	k.slide = b.move(h, b.move(g, first)).Minus(b.grid.Place(k.motion, b.move(h, first)))
	return action{k.motion, b.move(k, first)}
}

// hashCycles is the same for permutations whose cycles are the same sets.
func (p permutation) hashCycles() [sha256.Size]byte {
	labels := make([]byte, 0, 4*len(p))
	for _, leader := range p.leaders() {
		labels = binary.LittleEndian.AppendUint32(labels, uint32(leader))
	}
	return sha256.Sum256(labels)
}
