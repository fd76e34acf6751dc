package bitsets

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A Layout is a model turned into bits. Threads and strategies share it.
//
// Its unit is the atom (see [model.Atoms]). Choosing an option kills the options
// that clash with one of its atoms.
type Layout struct {
	*model.Model
	kernel kernel.Kernel

	options   []kernel.Option
	atoms     []int32 // the options' atoms, one option after another
	itemOf    []int32 // for each atom
	meanAtoms int64   // in an option

	root   frame   // all the options
	inRoot []int32 // each option's number there

	bounds    bounds
	quotas    func() *quotas
	state     stateFormat
	relevance func() relevance
	fitTables func() *fitTables
}

// The most bits that the columns may take, and the live sets along one path.
const (
	maxMatrixBits = 1 << 31
	maxPathBits   = 1 << 34
)

// NewLayout lays out m for kernel k, or refuses with [cover.ErrTooLarge].
func NewLayout(ctx context.Context, m *model.Model, k kernel.Kernel) (*Layout, error) {
	l := &Layout{Model: m, kernel: k}
	if err := l.checkSize(int(m.Items)); err != nil {
		return nil, err
	}
	if err := l.listOptions(ctx); err != nil {
		return nil, err
	}
	if err := l.checkSize(len(l.itemOf)); err != nil {
		return nil, err
	}
	l.meanAtoms = int64(m.Entries()) / int64(max(1, m.Options()))
	l.bounds, l.state = l.newBounds(), newStateFormat(l)
	l.quotas = sync.OnceValue(l.newQuotas)
	l.relevance = sync.OnceValue(l.newRelevance)
	l.fitTables = sync.OnceValue(l.newFitTables)

	// Options with the same first item tend to die together. Numbering them
	// together makes whole words zero, which the kernel skips.
	l.inRoot = make([]int32, m.Options())
	for n, o := range l.byFirstItem().Values {
		l.root.Options = append(l.root.Options, l.options[o])
		l.inRoot[o] = int32(n)
	}
	all := make([]int32, len(l.itemOf))
	for a := range all {
		all[a] = int32(a)
	}
	stop := func() bool { return ctx.Err() != nil }
	l.root.prepare(l, all)
	l.root.scatter(l, all, stop)
	if !stop() {
		l.root.finish(l, stop)
		l.root.startCounters(l, l.bounds.room, all[:l.Primary-l.Exact], l.Min[l.Exact:], stop)
	}
	return l, ctx.Err()
}

// NodeCost guesses at the effort of a node of m near the root.
func NodeCost(m *model.Model) float64 {
	l := Layout{Model: m, kernel: kernel.Best(), meanAtoms: int64(m.Entries()) / int64(max(1, m.Options()))}
	return float64(l.siftCost(int(m.Exact), int(m.Options())/32, int(m.Options())/64))
}

// PathBits bounds the bits that one live set for each depth of a search takes.
func PathBits(m *model.Model) int64 {
	options, depth := int64(m.Options())+256, int64(0)
	for _, most := range m.Max {
		depth += int64(most)
	}
	return options * min(depth, options)
}

func (l *Layout) checkSize(atoms int) error {
	matrix, path := (int64(l.Options())+256)*int64(atoms+1), PathBits(l.Model)
	// There are the columns and their transpose, for the file's order and one other.
	if matrix >= maxMatrixBits || path > maxPathBits || memory.Need((4*matrix+path)/8) != nil {
		return fmt.Errorf("a problem of %d items and %d options is %w for bitsets; use auto or dlx",
			l.Items, l.Options(), cover.ErrTooLarge)
	}
	return nil
}

// listOptions describes each option to the kernel.
func (l *Layout) listOptions(ctx context.Context) error {
	atoms, err := l.Atoms(ctx)
	if err != nil {
		return err
	}
	l.itemOf, l.options = atoms.ItemOf, make([]kernel.Option, l.Options())
	// Where lengths differ little, pad the options to one length with repeats.
	// A loop over atoms then never mispredicts its end.
	length := 0
	for o := range l.Options() {
		length = max(length, len(l.Option(o)))
	}
	if (length-maxPadding)*int(l.Options()) > l.Entries() {
		length = 0
	}
	l.atoms = make([]int32, 0, max(l.Entries(), length*int(l.Options())))
	for o := range l.Options() {
		if o%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		option, own := kernel.Option{Start: int32(len(l.atoms)), ID: o}, atoms.OfOption.At(o)
		exact, _ := slices.BinarySearchFunc(l.Option(o), l.Exact, func(e cover.Entry, i int32) int { return int(e.Item - i) })
		l.atoms = append(l.atoms, own...)
		for range length - len(own) {
			l.atoms = append(l.atoms, own[0])
		}
		option.End, option.Exact = int32(len(l.atoms)), int32(exact)
		l.options[o] = option
	}
	return nil
}

// maxPadding is the most repeats that the mean option is given.
const maxPadding = 4

func (l *Layout) atomsOf(o int32) []int32 { return l.atoms[l.options[o].Start:][:len(l.Option(o))] }

func (l *Layout) byFirstItem() lists.Flat {
	return lists.Group(l.Primary, func(add func(list, value int32)) {
		for o := range l.Options() {
			add(l.Option(o)[0].Item, o)
		}
	})
}

func has(set []uint64, i int32) bool { return set[i>>6]>>(i&63)&1 != 0 }
func insert(set []uint64, i int32)   { set[i>>6] |= 1 << (i & 63) }
func remove(set []uint64, i int32)   { set[i>>6] &^= 1 << (i & 63) }

// members appends the members of both a and b to dst.
func members(dst []int32, a, b []uint64) []int32 {
	b = b[:len(a)]
	for w, x := range a {
		for x &= b[w]; x != 0; x &= x - 1 {
			dst = append(dst, int32(w<<6+bits.TrailingZeros64(x)))
		}
	}
	return dst
}

// common returns the number of members of both a and b.
func common(a, b []uint64) (n int32) {
	b = b[:len(a)]
	for w, x := range a {
		n += int32(bits.OnesCount64(x & b[w]))
	}
	return n
}
