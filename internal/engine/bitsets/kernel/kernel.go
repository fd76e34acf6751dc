// Package kernel is the inner loop of the bitset engine: given the live options
// and some candidates, it works out what each candidate would leave.
//
// There is a portable version, and AVX2 and AVX-512 versions that are generated
// with avo. All three give the same results, bit for bit. Routines that AVX-512
// would not speed up have only an AVX2 version, which both use.
package kernel

//go:generate go run ./generate -out kernel_amd64.s

// An Option is an option as the kernel sees it.
type Option struct {
	Start, End int32 // choosing it kills the columns Atoms[Start:End]
	Exact      int32 // how many exact items it covers
	ID         int32 // for the caller
}

// A Matrix holds some options, numbered from 0, as bitsets.
type Matrix struct {
	Options []Option
	Atoms   []int32

	// Columns[Offsets[a]:][:Stride] is the set of options that atom a kills.
	// Stride is a multiple of 4.
	Columns []uint64
	Offsets []int32
	Stride  int

	// Each open exact item has a lane, and Items[lane] is its atom. Rows is the
	// transpose of their columns, so that one vector counts for many items at
	// once: Rows[w*Lanes+lane] is 32-bit word w of that lane's column. Lanes is
	// len(Items) rounded up to the kernel's Width, and the padding is zero.
	Items []int32
	Rows  []uint32
	Words int // of 32 bits
	Lanes int

	// An option's items are often near each other, so much of Rows is zero. For each BlockLanes
	// lanes, Blocks has a bit for each word that says whether it holds an option of theirs. Each
	// block's bits start a new element.
	Blocks []uint64

	// A key is (count-1)<<Shift | lane, so the least key names the first item
	// with the fewest options, and a count of 0 wraps round to the top.
	// (Words*32+1)<<Shift must fit in 32 bits.
	Shift int

	// Folded asks for rough counts: the 32-bit words of a lane's live options are ORed into
	// one, and its bits are counted. Two options at the same place in different words then count as one.
	// So a count may be too low, but it is 0 only if the lane is empty.
	Folded bool

	// Counts receives each lane's number of options under the last candidate.
	Counts []uint32
	// Scratch has room for Stride values.
	Scratch []uint64
}

// BlockLanes is the number of lanes in a block.
const BlockLanes = 32

// A Kernel is one version of the inner loop.
type Kernel uint8

// The kernels.
const (
	Portable Kernel = iota
	AVX2
	AVX512
)

func (k Kernel) String() string { return [...]string{"portable", "AVX2", "AVX-512"}[k] }

// Width returns the number that a Matrix's Lanes must be a multiple of.
func (k Kernel) Width() int { return [...]int{1, 8, 16}[k] }

// Best returns the fastest kernel that this processor can run.
func Best() Kernel {
	all := Available()
	return all[len(all)-1]
}
