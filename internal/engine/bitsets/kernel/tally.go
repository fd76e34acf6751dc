package kernel

import "math/bits"

// Satisfied is the key from [Kernel.Tally] when no lane needs an option.
const Satisfied = ^uint32(0)

// Tally serves a matrix whose lanes are items that must each get so many more options. needs has
// an entry for each of the Lanes, which is under 1 where none is needed.
//
// If an item needs k of its n live options, any of the first n-k+1 may be the first that it gets.
// Tally returns the least of branches<<Shift | lane, where that many branches are 0 if n < k.
func (k Kernel) Tally(m *Matrix, live []uint64, needs []int32) uint32 {
	return k.tally(m, live, needs)
}

func tallyPortable(m *Matrix, live []uint64, needs []int32) uint32 {
	best := Satisfied
	for lane, a := range m.Items {
		if needs[lane] <= 0 {
			continue
		}
		branches := 1 - int(needs[lane])
		for w, x := range m.Columns[m.Offsets[a]:][:m.Stride] {
			branches += bits.OnesCount64(x & live[w])
		}
		best = min(best, uint32(max(0, branches))<<(m.Shift&31)|uint32(lane))
	}
	return best
}
