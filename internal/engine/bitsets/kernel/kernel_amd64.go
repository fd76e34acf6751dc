package kernel

import "golang.org/x/sys/cpu"

// Available lists the kernels that this processor can run, slowest first.
func Available() []Kernel {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2:
		return []Kernel{Portable}
	case !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512VL || !cpu.X86.HasAVX512VPOPCNTDQ:
		return []Kernel{Portable, AVX2}
	}
	return []Kernel{Portable, AVX2, AVX512}
}

// PacksFast reports whether [Kernel.Pack] takes about a cycle for each step. AMD's processors before
// Zen 3 take hundreds for PEXT. Of those with AVX2, they are also the ones that lack ERMS.
func (k Kernel) PacksFast() bool { return k == AVX512 || k == AVX2 && cpu.X86.HasERMS }

func (k Kernel) sift(m *Matrix, live []uint64, candidates []int32, open int32, children []uint64, keys []uint32) uint64 {
	switch {
	case k != Portable && m.Folded:
		return siftFoldedAVX2(m, &live[0], &candidates[0], len(candidates), int(open), &children[0], &keys[0])
	case k == AVX512:
		return siftAVX512(m, &live[0], &candidates[0], len(candidates), int(open), &children[0], &keys[0])
	case k == AVX2:
		return siftAVX2(m, &live[0], &candidates[0], len(candidates), int(open), &children[0], &keys[0])
	}
	return siftPortable(m, live, candidates, open, children, keys)
}

func (k Kernel) flood(m *Matrix, live []uint64, parents []Node, lives []uint64, w *Wave) (taken, tried, survivors, solutions int) {
	switch {
	case k != Portable && m.Folded:
		return floodFoldedAVX2(m, &live[0], &parents[0], len(parents), &lives[0], w)
	case k == AVX512:
		return floodAVX512(m, &live[0], &parents[0], len(parents), &lives[0], w)
	}
	return floodPortable(m, parents, lives, w)
}

func (k Kernel) strike(m *Matrix, live []uint64, atoms []int32, child []uint64) {
	if k == Portable {
		strikePortable(m, live, atoms, child)
		return
	}
	strikeAVX2(m, &live[0], &atoms[0], len(atoms), &child[0])
}

func (k Kernel) tally(m *Matrix, live []uint64, needs []int32) uint32 {
	if k == Portable || len(m.Items) <= 2 { // a vector would be mostly padding
		return tallyPortable(m, live, needs)
	}
	return tallyAVX2(m, &live[0], &needs[0])
}

func (k Kernel) pack(plan []PackStep, from, to []uint64) uint64 {
	if k == Portable {
		return packPortable(plan, from, to)
	}
	return packBMI2(&plan[0], len(plan), &from[0], &to[0])
}

//go:noescape
func floodAVX512(m *Matrix, live *uint64, parents *Node, n int, lives *uint64, w *Wave) (taken, tried, survivors, solutions int)

//go:noescape
func packBMI2(plan *PackStep, n int, from, to *uint64) uint64

//go:noescape
func siftAVX2(m *Matrix, live *uint64, candidates *int32, n, open int, children *uint64, keys *uint32) uint64

//go:noescape
func siftAVX512(m *Matrix, live *uint64, candidates *int32, n, open int, children *uint64, keys *uint32) uint64

//go:noescape
func strikeAVX2(m *Matrix, live *uint64, atoms *int32, n int, child *uint64)

//go:noescape
func tallyAVX2(m *Matrix, live *uint64, needs *int32) uint32

//go:noescape
func floodFoldedAVX2(m *Matrix, live *uint64, parents *Node, n int, lives *uint64, w *Wave) (taken, tried, survivors, solutions int)

//go:noescape
func siftFoldedAVX2(m *Matrix, live *uint64, candidates *int32, n, open int, children *uint64, keys *uint32) uint64
