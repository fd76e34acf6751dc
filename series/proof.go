package series

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/deadline"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/portfolio"
)

// ErrNotEstablished is wrapped by the error of [Table.Recurrence] when it has proved none.
// There may be one all the same.
var ErrNotEstablished = errors.New("no linear recurrence was established")

// The limits of a proof.
const (
	maxStates = 2_000_000
	// freeEffort is what may be spent on terms beyond the table's last. One is about a nanosecond.
	freeEffort = 5_000_000_000
)

var (
	errSeveralSides  = fmt.Errorf("%w: more than one side grows", ErrNotEstablished)
	errPinned        = fmt.Errorf("%w: a piece has covers, avoids or pins", ErrNotEstablished)
	errCopiesApart   = fmt.Errorf("%w: the proof takes the copies of a piece as interchangeable", ErrNotEstablished)
	errTooWide       = fmt.Errorf("%w: the board is too wide, or a piece too long", ErrNotEstablished)
	errTooManyStates = fmt.Errorf("%w: the transfer matrix has too many states", ErrNotEstablished)
	errMemory        = fmt.Errorf("%w: the proof needs more memory", ErrNotEstablished)
	errFewTerms      = fmt.Errorf("%w: the proof needs more terms", ErrNotEstablished)
)

// A budget is what a proof may use, and the effort that it has.
type budget struct {
	ctx    context.Context
	bytes  int64
	effort int64
}

// check returns an error if the time is up, or there is no room for so many bytes.
func (b *budget) check(bytes int) error {
	if int64(bytes) > b.bytes {
		return errMemory
	}
	return b.ctx.Err()
}

// Recurrence returns the shortest linear recurrence that holds for all the terms, also those
// beyond To. It returns one only if it has proved it, as the package's comment explains.
//
// It computes as many terms as the proof needs, if they are no more than To or take only
// a few seconds. A recurrence of order k needs at least 2k + 2.
func (t Table) Recurrence(ctx context.Context) (*Recurrence, error) {
	if err := t.validate(); err != nil {
		return nil, err
	}
	axis := slices.Index(t.Sides, N)
	switch {
	case slices.Contains(t.Sides[axis+1:], N):
		return nil, errSeveralSides
	case slices.ContainsFunc(t.Puzzle.Pieces, tiling.Piece.Pinned):
		return nil, errPinned
	case t.Puzzle.CopiesApart:
		return nil, errCopiesApart
	}
	ctx = deadline.Polled(ctx)
	if _, err := t.encode(ctx, 1); err != nil { // the puzzle is malformed
		return nil, err
	}
	b := &budget{ctx: ctx, bytes: min(cmp.Or(t.Memory, portfolio.DefaultMemory), memory.Headroom()-memory.Margin)}
	m, irregular, err := t.transferMatrix(axis, b)
	if err != nil {
		return nil, err
	}
	terms, err := m.enoughTerms(t.To, irregular, b)
	if err != nil {
		return nil, err
	}
	for i := range irregular {
		terms[i], err = t.apart(ctx, i+1)
		if err != nil {
			return nil, err
		}
	}
	r, err := FindRecurrence(ctx, terms)
	if r == nil {
		return nil, cmp.Or(err, errFewTerms)
	}
	r.Proved, r.Confirmed = true, max(0, t.To-2*(r.From-1))
	return r, nil
}

// transferMatrix also returns how many of the first terms the matrix may get wrong. On a short
// ring two placements can lie on the same cells, and then they count as one. That takes two
// cells a whole turn apart, each within reach of a third.
func (t Table) transferMatrix(axis int, b *budget) (_ *matrix, irregular int, _ error) {
	s, err := t.newStrip(b.ctx, axis)
	if err != nil {
		return nil, 0, err
	}
	starts := []window{{}}
	if t.Puzzle.Wrap.Joins(axis) {
		irregular = 2 * (s.reach - 1)
		starts, err = s.seams(b)
		if err != nil {
			return nil, 0, err
		}
	}
	g, err := s.explore(starts, b)
	if err != nil {
		return nil, 0, err
	}
	m, err := g.matrix(b)
	return m, irregular, err
}

// enoughTerms returns 2(k + irregular) + 2 terms or more, where the vectors x Mⁿ are proved to
// obey a recurrence of order k. Beyond the term paid, it stops when the free effort is spent.
func (m *matrix) enoughTerms(paid, irregular int, b *budget) (terms []*big.Int, _ error) {
	var samples []*big.Int
	v, held := m.zero(), 0
	v.addToStarts(big.NewInt(1))
	for nextTry := 8 + 2*irregular; ; {
		if err := v.step(b); err != nil {
			return nil, err
		}
		sample := v.sample()
		terms, samples = append(terms, v.count()), append(samples, sample)
		held += sample.BitLen() / 2 // bytes, with the term and garbage
		if err := b.check(held); err != nil {
			return nil, err
		}
		if len(terms) <= paid {
			b.effort = 0
		}
		last := b.effort > freeEffort
		if len(terms) < nextTry && !last {
			continue
		}
		nextTry += nextTry / 4
		proved, err := m.obeysFit(samples[:max(0, len(samples)-2*irregular)], b)
		switch {
		case proved || err != nil:
			return terms, err
		case last:
			return nil, errFewTerms
		}
	}
}

// sample returns a weighted sum of the entries, with random weights that are the same in every
// call. The samples of a sequence of vectors almost surely obey no recurrence that the vectors do not.
func (v *vector) sample() *big.Int {
	random := rand.NewPCG(1, 2)
	var sum, product big.Int
	for i := range v.entries {
		product.SetUint64(random.Uint64())
		sum.Add(&sum, product.Mul(&product, &v.entries[i]))
	}
	return &sum
}

// obeysFit reports whether the vectors obey a recurrence that fits their samples. It evaluates
// the recurrence's polynomial q by Horner's rule, and sees if x q(M) M is exactly 0.
func (m *matrix) obeysFit(samples []*big.Int, b *budget) (bool, error) {
	const fitEffort = 200 // for each pair of samples
	b.effort += fitEffort * int64(len(samples)) * int64(len(samples))
	r, err := FindRecurrence(b.ctx, samples)
	if r == nil {
		return false, err
	}
	v, q := m.zero(), r.denominator()
	for j := range r.From {
		if j < len(q) {
			v.addToStarts(q[j])
		}
		if err := v.step(b); err != nil {
			return false, err
		}
	}
	return v.isZero(), nil
}
