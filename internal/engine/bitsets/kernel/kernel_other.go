//go:build !amd64

package kernel

// Available lists the kernels that this processor can run, slowest first.
func Available() []Kernel { return []Kernel{Portable} }

// PacksFast reports whether [Kernel.Pack] takes about a cycle for each step.
func (Kernel) PacksFast() bool { return false }

func (Kernel) sift(m *Matrix, live []uint64, candidates []int32, open int32, children []uint64, keys []uint32) uint64 {
	return siftPortable(m, live, candidates, open, children, keys)
}

func (Kernel) flood(m *Matrix, _ []uint64, parents []Node, lives []uint64, w *Wave) (taken, tried, survivors, solutions int) {
	return floodPortable(m, parents, lives, w)
}

func (Kernel) strike(m *Matrix, live []uint64, atoms []int32, child []uint64) {
	strikePortable(m, live, atoms, child)
}

func (Kernel) tally(m *Matrix, live []uint64, needs []int32) uint32 {
	return tallyPortable(m, live, needs)
}

func (Kernel) pack(plan []PackStep, from, to []uint64) uint64 { return packPortable(plan, from, to) }
