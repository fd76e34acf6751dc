package bitsearch

import "github.com/dovetail/dovetail/internal/kernel"

// The engine weighs its choices in effort: a count of work, scaled so that a
// unit takes about a nanosecond on a current processor. Unlike a clock it is
// free to read and the same on every run.
const (
	nodeCost  = 25  // a node of the search over options, apart from sifting
	fitCost   = 22  // a node of the search with fit tables, apart from look-ups
	probeCost = 100 // to look a state up in the memo and store it
	pollEvery = 100_000
)

// siftCost returns the effort to sift one candidate in a frame with so many
// items and words, of which nonzero 32-bit ones are live.
func (l *Layout) siftCost(items, nonzero, stride int) int64 {
	width := l.kernel.Width()
	vectors := int64((items + width - 1) / width)
	filter := l.meanAtoms * int64(stride+4) / 16
	switch l.kernel {
	case kernel.AVX512:
		return 8 + filter + vectors*int64(nonzero+2)*2/3
	case kernel.AVX2:
		return 8 + filter + vectors*int64(nonzero+1)
	}
	return 8 + 4*filter + vectors*int64(nonzero+6)/3
}

// buildCost returns the effort to build a frame.
func (l *Layout) buildCost(options, items, atoms int) int64 {
	words := int64(options/64 + 1)
	return 100 + int64(options)*(3+l.meanAtoms) + words*int64(items) + (words+8)*int64(atoms)/2
}

// weighCost returns the effort that the Weighted rule adds to a node.
func weighCost(items int) int64 { return 30 + 2*int64(items) }
