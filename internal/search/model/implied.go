package model

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
)

// WithImplied returns m with further exact items that three of its own imply, or m itself if it
// finds none. The options keep their numbers, and the solutions are the same.
//
// Suppose that every option of c holds a or b, and that those which hold both hold c. Then each option
// is in the sum a + b − c once or not at all, and a solution is in it 1 + 1 − 1 times. An encoder may
// well leave such an item out, and so hide a symmetry that maps it to one of the three.
//
// Items can be so related by chance too, and those sums would hide the symmetry again. So a sum is taken
// only if none of its three items is in another whose items are more alike. The rule treats all items
// in one way, so a symmetry of m is one of the result. For that reason, a search that takes too long adds nothing.
func (m *Model) WithImplied(ctx context.Context) (*Model, error) {
	f := implier{Model: m, words: int(m.Options()+63) / 64, budget: 64*m.Entries() + 10_000}
	if int(m.Exact)*f.words > f.budget/32 {
		return m, nil
	}
	f.layOut()
	for c := range m.Exact {
		f.subtracting(c)
		if f.budget < 0 || ctx.Err() != nil {
			return m, ctx.Err()
		}
	}
	implied := f.closest()
	if implied.Len() == 0 {
		return m, nil
	}
	return m.withExact(implied), nil
}

// A sum is the item a + b − c.
type sum struct {
	a, b, c int32
	spread  int // the number of options in which c differs from a or from b, whichever is more
}

type implier struct {
	*Model
	words  int
	sets   []uint64 // for each exact item, its options
	budget int      // how many more words may be looked at
	sums   []sum
}

func (f *implier) layOut() {
	f.sets = make([]uint64, int(f.Exact)*f.words)
	for o := range f.Options() {
		for _, e := range f.exactOf(o) {
			f.set(e.Item)[o>>6] |= 1 << (o & 63)
		}
	}
}

func (f *implier) set(i int32) []uint64 { return f.sets[int(i)*f.words:][:f.words] }

func (m *Model) exactOf(o int32) []cover.Entry {
	n, _ := m.place(o, m.Exact)
	return m.Option(o)[:n]
}

// subtracting finds the sums a + b − c. Any option of c holds one of the two, which we call a. All those
// that lack a must hold b, and if there are none b may be any item.
func (f *implier) subtracting(c int32) {
	for _, a := range f.shortest(c) {
		first, last := f.ends(c, a.Item)
		if first > last {
			for b := int32(0); b < f.Exact && a.Item != c; b++ {
				f.consider(a.Item, b, c)
			}
			continue
		}
		for _, b := range f.exactOf(first) {
			if b.Item != c && f.set(b.Item)[last>>6]>>(last&63)&1 != 0 {
				f.consider(a.Item, b.Item, c)
			}
		}
	}
}

// shortest returns the exact entries of an item's shortest option.
func (f *implier) shortest(c int32) []cover.Entry {
	best := int32(-1)
	for w, x := range f.set(c) {
		for ; x != 0; x &= x - 1 {
			o := int32(w<<6 + bits.TrailingZeros64(x))
			if best < 0 || len(f.Option(o)) < len(f.Option(best)) {
				best = o
			}
		}
	}
	if best < 0 {
		return nil
	}
	return f.exactOf(best)
}

// ends returns the first and the last option of c that lack a. If there is none, first is the greater.
func (f *implier) ends(c, a int32) (first, last int32) {
	first, inA := f.Options(), f.set(a)
	for w, x := range f.set(c) {
		if x &^= inA[w]; x != 0 {
			first, last = min(first, int32(w<<6+bits.TrailingZeros64(x))), int32(w<<6+bits.Len64(x)-1)
		}
	}
	f.budget -= f.words
	return first, last
}

// consider notes a + b − c if it is an item, a and b have options in common, and each differs from c,
// but in fewer options than c has.
func (f *implier) consider(a, b, c int32) {
	var size, fromA, fromB int
	var shared uint64
	inA, inB := f.set(a), f.set(b)
	for w, x := range f.set(c) {
		f.budget--
		if x&^(inA[w]|inB[w])|inA[w]&inB[w]&^x != 0 {
			return
		}
		shared |= inA[w] & inB[w]
		size += bits.OnesCount64(x)
		fromA, fromB = fromA+bits.OnesCount64(x^inA[w]), fromB+bits.OnesCount64(x^inB[w])
	}
	if shared != 0 && fromA > 0 && fromB > 0 && max(fromA, fromB) < size {
		f.sums = append(f.sums, sum{a, b, c, max(fromA, fromB)})
	}
}

// closest returns the columns of the sums that are to be taken, other than those which are items already.
func (f *implier) closest() (columns lists.Flat) {
	least := slices.Repeat([]int{math.MaxInt}, int(f.Exact))
	for _, s := range f.sums {
		for _, i := range []int32{s.a, s.b, s.c} {
			least[i] = min(least[i], s.spread)
		}
	}
	var column []int32
	known := map[uint64]bool{} // by a hash; a collision only loses an item
	isNew := func(a, b, c int32) bool {
		column = column[:0]
		for w, x := range f.set(c) {
			for x ^= f.set(a)[w] ^ f.set(b)[w]; x != 0; x &= x - 1 {
				column = append(column, int32(w<<6+bits.TrailingZeros64(x)))
			}
		}
		hash := hashColumn(column)
		defer func() { known[hash] = true }()
		return !known[hash]
	}
	for i := 0; i < int(f.Exact) && len(f.sums) > 0; i++ {
		isNew(int32(i), int32(i), int32(i))
	}
	for _, s := range f.sums {
		if s.spread == min(least[s.a], least[s.b], least[s.c]) && isNew(s.a, s.b, s.c) {
			columns.Append(column)
		}
	}
	return columns
}

// withExact returns m with more exact items, after its own, whose columns are given.
func (m *Model) withExact(columns lists.Flat) *Model {
	n := columns.Len()
	var held lists.Flat
	held.Transpose(columns, m.Options())
	ones := slices.Repeat([]int32{1}, int(n))
	r := &Model{
		Exact: m.Exact + n, Primary: m.Primary + n, Items: m.Items + n, ID: m.ID, Forced: m.Forced,
		Min: slices.Concat(ones, m.Min), Max: slices.Concat(ones, m.Max),
		entries: make([]cover.Entry, 0, m.Entries()+len(columns.Values)), starts: make([]int32, 1, len(m.starts)),
	}
	for o := range m.Options() {
		exact := m.exactOf(o)
		r.entries = append(r.entries, exact...)
		for _, j := range held.At(o) {
			r.entries = append(r.entries, cover.Entry{Item: m.Exact + j})
		}
		for _, e := range m.Option(o)[len(exact):] {
			r.entries = append(r.entries, cover.Entry{Item: e.Item + n, Color: e.Color})
		}
		r.starts = append(r.starts, int32(len(r.entries)))
	}
	return r
}
