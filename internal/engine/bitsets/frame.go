package bitsets

import (
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
)

// A frame numbers some of the options from 0, so that a set of them is a short
// bitset. The root frame has them all. Deeper in the search few are left, and
// the searcher builds a smaller frame for just those.
type frame struct {
	kernel.Matrix
	size    int32    // options; Options[size] is an extra one that kills nothing
	active  []int32  // the atoms that its options use, in increasing order
	bounded []int32  // where each bounded item's column starts; 0 is the empty column
	all     []uint64 // the set of all its options
	wants   wants
	counted *uint64 // the first word of the set that Counts describes

	plan []kernel.PackStep // scratch

	cost  int64 // effort to sift one candidate
	batch int   // how many to sift at once
}

// prepare makes room for the columns of f.Options, whose atoms are among atoms.
func (f *frame) prepare(l *Layout, atoms []int32) {
	f.size = int32(len(f.Options))
	f.Options = append(f.Options, kernel.Option{})
	f.Atoms = l.atoms
	f.Words = int(f.size+31) / 32
	f.Stride = max(4, int(f.size+255)/256*4)
	f.Offsets = lists.Sized(f.Offsets, len(l.itemOf))
	for j, a := range atoms {
		f.Offsets[a] = int32((j + 1) * f.Stride)
	}
	f.Columns = lists.Sized(f.Columns, (len(atoms)+1)*f.Stride)
	clear(f.Columns)
	f.active = f.active[:0]
}

func (f *frame) column(atom int32) []uint64 { return f.Columns[f.Offsets[atom]:][:f.Stride] }

// scatter fills the columns option by option, unless stop says to give up.
func (f *frame) scatter(l *Layout, atoms []int32, stop func() bool) {
	offsets := f.Offsets
	for n, option := range f.Options {
		if n&1023 == 1023 && stop() {
			return
		}
		words, bit := f.Columns[n>>6:], uint64(1)<<(n&63)
		for _, a := range l.atoms[option.Start:option.End] {
			words[offsets[a]] |= bit
		}
	}
	// So far a column holds the options that use its atom. An item kills those
	// of all its colours too, and a colour kills all of those but its own.
	plain, _ := slices.BinarySearch(atoms, l.Items)
	for _, a := range atoms[plain:] {
		all := f.column(l.itemOf[a])
		for w, x := range f.column(a) {
			all[w] |= x
		}
	}
	for _, a := range atoms {
		column, used := f.column(a), uint64(0)
		for _, x := range column {
			used |= x
		}
		if used != 0 {
			f.active = append(f.active, a)
		}
		if a >= l.Items {
			for w, x := range f.column(l.itemOf[a]) {
				column[w] = x &^ column[w]
			}
		}
	}
}

// pack fills the columns from those of a larger frame, keeping the bits of its
// live options.
func (f *frame) pack(l *Layout, from *frame, live []uint64) {
	f.plan = kernel.PackPlan(f.plan[:0], live)
	for _, a := range from.active {
		offset := from.Offsets[a]
		if a >= l.Exact && a < l.Primary {
			offset = from.bounded[a-l.Exact]
		}
		// A colour that kills nothing may still be in use, as long as its item is.
		if l.kernel.Pack(f.plan, from.Columns[offset:], f.Columns[f.Offsets[a]:]) || a >= l.Items && f.holds(l.itemOf[a]) {
			f.active = append(f.active, a)
		}
	}
}

func (f *frame) holds(atom int32) bool {
	_, found := slices.BinarySearch(f.active, atom)
	return found
}

// finish works out the rest from the columns, unless stop says to give up.
func (f *frame) finish(l *Layout, stop func() bool) {
	exact, _ := slices.BinarySearch(f.active, l.Exact)
	f.Items = f.active[:exact]
	f.bounded = lists.Sized(f.bounded, int(l.Primary-l.Exact))
	clear(f.bounded)
	for _, a := range f.active[exact:] {
		if a >= l.Primary {
			break
		}
		f.bounded[a-l.Exact] = f.Offsets[a]
	}
	f.Transpose(l.kernel, stop)
	f.Folded = l.kernel == kernel.AVX2
	f.cost = l.siftCost(len(f.Items), f.Words, f.Stride)
	f.batch = 1 // with large bitsets a call's overhead is nothing, and a first solution comes sooner
	if f.cost < 1000 {
		f.batch = maxBatch
	}
}

// private returns a copy of f that shares the large arrays, for another thread.
func (f *frame) private() *frame {
	c := *f
	c.Offsets, c.Counts, c.Scratch = slices.Clone(f.Offsets), slices.Clone(f.Counts), slices.Clone(f.Scratch)
	c.wants.needs, c.wants.Scratch = slices.Clone(f.wants.needs), slices.Clone(f.wants.Scratch)
	return &c
}

// everything returns the set of all of f's options, in dst's array if it fits.
func (f *frame) everything(dst []uint64) []uint64 {
	dst = lists.Sized(dst, f.Stride)
	clear(dst)
	for w := range f.size / 64 {
		dst[w] = ^uint64(0)
	}
	if f.size%64 != 0 {
		dst[f.size/64] = 1<<(f.size%64) - 1
	}
	return dst
}

// unpack returns the item that a key from the kernel names, and its options.
func (f *frame) unpack(key uint32) (item, degree int32) {
	return f.Items[key&(1<<(f.Shift&31)-1)], int32(key>>(f.Shift&31)) + 1
}
