package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // avo's instructions are meant to read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// An isa emits the steps in which the instruction sets differ.
type isa interface {
	bytes() int
	vector() reg.VecVirtual
	zero() reg.VecVirtual
	move(from, to Op)
	// prepare loads constants.
	prepare()
	// accumulate adds to counts[v] the population of word AND vector v of row.
	accumulate(word reg.VecVirtual, row Mem, counts []reg.VecVirtual)
	// widen finishes a count that accumulate has made.
	widen(count reg.VecVirtual)
	// zeroMask returns a bit for each lane that is zero.
	zeroMask(v reg.VecVirtual) reg.GPVirtual
	// narrow leaves the least lane of v in its low 256 bits.
	narrow(v reg.VecVirtual)
}

func splat(set isa, value uint32) reg.VecVirtual {
	scalar, v := GP32(), set.vector()
	MOVL(U32(value), scalar)
	VMOVD(scalar, v.AsX())
	VPBROADCASTD(v.AsX(), v)
	return v
}

type avx512 struct{}

func (avx512) bytes() int             { return 64 }
func (avx512) vector() reg.VecVirtual { return ZMM() }
func (avx512) move(from, to Op)       { VMOVDQU32(from, to) }
func (avx512) widen(reg.VecVirtual)   {}
func (avx512) prepare()               {}

func (avx512) zero() reg.VecVirtual {
	v := ZMM()
	VPXORD(v, v, v)
	return v
}

func (avx512) accumulate(word reg.VecVirtual, row Mem, counts []reg.VecVirtual) {
	for v, count := range counts {
		x := ZMM()
		VPANDD(row.Offset(64*v), word, x)
		VPOPCNTD(x, x)
		VPADDD(x, count, count)
	}
}

func (avx512) zeroMask(v reg.VecVirtual) reg.GPVirtual {
	k, mask := K(), GP64()
	VPTESTNMD(v, v, k)
	KMOVW(k, mask.As32())
	return mask
}

func (avx512) narrow(v reg.VecVirtual) {
	high := YMM()
	VEXTRACTI64X4(U8(1), v, high)
	VPMINUD(high, v.AsY(), v.AsY())
}

// avx2 has no population count, so it looks up each nibble's with a byte
// shuffle, a method of Wojciech Muła's.
type avx2 struct {
	table, ones Mem
	counts, low reg.VecVirtual
}

func (*avx2) bytes() int             { return 32 }
func (*avx2) vector() reg.VecVirtual { return YMM() }
func (*avx2) move(from, to Op)       { VMOVDQU(from, to) }
func (*avx2) narrow(reg.VecVirtual)  {}
func (*avx2) widen(reg.VecVirtual)   {}

func (*avx2) zero() reg.VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}

func (a *avx2) prepare() {
	a.counts = YMM()
	VMOVDQU(a.table, a.counts)
	a.low = splat(a, 0x0f0f0f0f)
}

func (a *avx2) accumulate(word reg.VecVirtual, row Mem, counts []reg.VecVirtual) {
	lowWord, highWord := YMM(), YMM()
	VPAND(a.low, word, lowWord)
	VPANDN(word, a.low, highWord)
	for v, count := range counts {
		low, high := YMM(), YMM()
		VPAND(row.Offset(32*v), lowWord, low)
		VPSHUFB(low, a.counts, low)
		VPAND(row.Offset(32*v), highWord, high)
		VPSRLD(U8(4), high, high)
		VPSHUFB(high, a.counts, high)
		VPADDB(high, low, low)
		a.addBytes(low)
		VPADDD(low, count, count)
	}
}

// addBytes replaces each lane by the sum of its four bytes.
func (a *avx2) addBytes(v reg.VecVirtual) {
	VPMADDUBSW(a.ones.Offset(0), v, v)
	VPMADDWD(a.ones.Offset(32), v, v)
}

func (a *avx2) zeroMask(v reg.VecVirtual) reg.GPVirtual {
	equal, mask := a.zero(), GP64()
	VPCMPEQD(v, equal, equal)
	VMOVMSKPS(equal, mask.As32())
	return mask
}

// folded is AVX2 for folded counts: it gathers a lane's words with OR, and counts the bits just once.
type folded struct{ avx2 }

func (*folded) accumulate(word reg.VecVirtual, row Mem, counts []reg.VecVirtual) {
	for v, count := range counts {
		x := YMM()
		VPAND(row.Offset(32*v), word, x)
		VPOR(x, count, count)
	}
}

func (f *folded) widen(count reg.VecVirtual) {
	high := YMM()
	VPSRLD(U8(4), count, high)
	for _, nibbles := range []reg.VecVirtual{count, high} {
		VPAND(f.low, nibbles, nibbles)
		VPSHUFB(nibbles, f.counts, nibbles)
	}
	VPADDB(high, count, count)
	f.addBytes(count)
}
