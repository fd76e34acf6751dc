package kernel

import "golang.org/x/sys/cpu"

// Available lists the kernels that this processor can run, slowest first.
func Available() []Kernel {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT:
		return []Kernel{Portable}
	case !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512VL || !cpu.X86.HasAVX512VPOPCNTDQ:
		return []Kernel{Portable, AVX2}
	}
	return []Kernel{Portable, AVX2, AVX512}
}

// Sift tries 1 to 64 candidates in turn at a node that has the live options and
// so many open exact items. For candidate j it writes the options that stay
// live to children[j*Stride:], and the least key to keys[j]. Bit j of the
// result says that every item left open still has an option; if any is left,
// keys[j] then names the one to branch on.
//
// A covered item has no live options, like a dead one. So the test needs no
// record of which items are open, only of how many: that many lanes must be
// non-zero.
func (k Kernel) Sift(m *Matrix, live []uint64, candidates []int32, open int32, children []uint64, keys []uint32) uint64 {
	switch k {
	case AVX512:
		return siftAVX512(m, &live[0], &candidates[0], len(candidates), int(open), &children[0], &keys[0])
	case AVX2:
		return siftAVX2(m, &live[0], &candidates[0], len(candidates), int(open), &children[0], &keys[0])
	}
	return siftPortable(m, live, candidates, open, children, keys)
}

//go:noescape
func siftAVX2(m *Matrix, live *uint64, candidates *int32, n, open int, children *uint64, keys *uint32) uint64

//go:noescape
func siftAVX512(m *Matrix, live *uint64, candidates *int32, n, open int, children *uint64, keys *uint32) uint64
