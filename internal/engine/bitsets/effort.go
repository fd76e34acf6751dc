package bitsets

import (
	"math"

	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
)

// The engine weighs its choices in effort: a count of work, scaled so that a
// unit takes about a nanosecond on a current processor. Unlike a clock it is
// free to read and the same on every run.
const (
	nodeCost  = 60  // a node of the search over options, apart from sifting
	fitCost   = 28  // a node of the search with fit tables, apart from look-ups
	probeCost = 100 // to look a state up in the memo and store it
)

// siftCost returns the effort to sift one candidate in a frame with so many
// items and words, of which nonzero 32-bit ones are live.
func (l *Layout) siftCost(items, nonzero, stride int) int64 {
	width := l.kernel.Width()
	vectors := int64((items + width - 1) / width)
	filter := l.meanAtoms * int64(stride+4) / 16
	if items*nonzero > 1<<20 { // the matrix streams from main memory
		return filter + int64(items)*int64(nonzero)/4
	}
	switch l.kernel {
	case kernel.AVX512:
		return 8 + filter + vectors*int64(nonzero+2)*2/3
	case kernel.AVX2:
		return 8 + filter + vectors*int64(nonzero+8)/4
	}
	return 8 + 8*filter + vectors*int64(nonzero+6)*2/3
}

// tallyCost returns the effort to compare so many needs with the live options, in a frame of so many words.
func (l *Layout) tallyCost(items, words int) int64 {
	return 10 + int64(min(items*(words+4)/4, (items+7)/8*(words+1)*4/5))
}

// fittedCost is siftCost in a frame made for just so many open items and options.
func (l *Layout) fittedCost(open int32, options int) int64 {
	return l.siftCost(int(open), (options+31)/32, (options+255)/256*4)
}

// scatterCost returns the effort to fill a frame's columns option by option.
func (l *Layout) scatterCost(options, atoms int) int64 {
	return int64(options)*l.meanAtoms + int64(options/64+8)*int64(atoms)/2
}

// packCost returns the effort to fill them from a frame with so many words.
func (l *Layout) packCost(options, words, atoms int) int64 {
	if !l.kernel.PacksFast() {
		return math.MaxInt64
	}
	return int64(atoms) * int64(min(words, options)+options/64+8) * 2 / 3
}

// finishCost returns the effort of the rest of building a frame.
func finishCost(options, items int) int64 {
	return 100 + 2*int64(options) + int64(options/64+1)*int64(items)
}

// weighCost returns the effort that the Weighted rule adds to a node.
func weighCost(items int) int64 { return 30 + 2*int64(items) }

// enterCost returns the effort to choose so many options at the root.
func (l *Layout) enterCost(options int) int64 {
	return int64(options) * l.meanAtoms * int64(l.root.Stride+8) / 2
}

// strikeCost returns the effort to remove so many columns from a set.
func strikeCost(atoms, stride int) int64 { return 10 + int64(atoms*(stride+4))/16 }
