// Generate writes the AVX2 version of scaling's stepPortable. Run it with "go generate".
package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // avo's instructions are meant to read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// The offsets of a batch's fields, and of a slice's length.
const (
	weights = 24 * iota
	previous
	targets
	starts
	members
	groupEnds
	tops
	origins
	lacks
	fresh
	momentum = fresh + 32
	total    = momentum + 32
	length   = 8
)

// As in package scaling.
const (
	unit    = 1 << 10
	toFloat = 13
)

func main() {
	TEXT("stepAVX2", NOSPLIT, "func(b *byte)")
	b := Mem{Base: Load(Param("b"), GP64())}
	extrapolate(b)
	scale(b)
	findTops(b)
	VZEROUPPER()
	RET()
	Generate()
}

// extrapolate also starts the fresh lanes, to spare a pass over the weights.
func extrapolate(b Mem) {
	at, before, origin, set := load(b.Offset(weights)), load(b.Offset(previous)), load(b.Offset(origins)), load(b.Offset(lacks))
	moving, starting := YMM(), YMM()
	VMOVDQU(b.Offset(momentum), moving)
	VMOVDQU(b.Offset(fresh), starting)
	advance := func(now reg.VecVirtual) {
		move := YMM()
		VPSUBD(Mem{Base: before}, now, move)
		VMOVDQU(now, Mem{Base: before})
		VPAND(moving, move, move)
		VPADDD(move, now, now)
		VMOVDQU(now, Mem{Base: at})
		ADDQ(U8(32), before)
	}
	while("options", at, vectorAt(b.Offset(weights), load(b.Offset(origins+length))), 32, func() {
		now, start, bit, lacked := YMM(), YMM(), YMM(), YMM()
		VMOVDQU(Mem{Base: at}, now)
		VPBROADCASTD(Mem{Base: origin}, start)
		VPBROADCASTD(Mem{Base: origin, Disp: 8}, bit)
		VPAND(Mem{Base: set, Index: load32(Mem{Base: origin, Disp: 4}), Scale: 8}, bit, lacked)
		VPCMPEQD(bit, lacked, lacked)
		VPSLLD(U8(30), lacked, lacked) // which makes -1 into -absent
		VPADDD(lacked, start, start)
		VBLENDVPS(starting, start, now, now)
		advance(now)
		ADDQ(U8(12), origin)
	})
	while("rest", at, vectorAt(b.Offset(weights), load(b.Offset(weights+length))), 32, func() {
		now := YMM()
		VMOVDQU(Mem{Base: at}, now)
		advance(now)
	})
}

func scale(b Mem) {
	base, list, start, target := load(b.Offset(weights)), load(b.Offset(members)), load(b.Offset(starts)), load(b.Offset(targets))
	options := load(b.Offset(weights + length))
	SUBQ(b.Offset(targets+length), options)
	row, spare := vectorAt(b.Offset(weights), options), GP64()
	LEAQ(Mem{Base: row, Disp: -32}, spare)
	faintest, tiny, sum := constant(64*unit), constant(math.Float32bits(1.0/(1<<30))), constant(0)
	half, rounding, most, least := constant(math.Float32bits(0.5)), constant(1<<(toFloat-1)), constant(8*unit), constant(1<<32-8*unit)

	// each emits a loop over list j of the row, whose body has four members' weights.
	each := func(name string, j int, body func([4]Mem)) {
		at, end := load32(Mem{Base: start, Disp: 4 * j}), load32(Mem{Base: start, Disp: 4*j + 4})
		while(name, at, end, 4, func() {
			var four [4]Mem
			for k := range four {
				four[k] = Mem{Base: base, Index: load32(Mem{Base: list, Index: at, Scale: 4, Disp: 4 * k}), Scale: 8}
			}
			body(four)
		})
	}
	addUp := func(name string, j int) reg.VecVirtual {
		s := YMM()
		VMOVDQA(tiny, s)
		each(name, j, func(four [4]Mem) {
			var x [4]reg.VecVirtual
			for k, weight := range four {
				x[k] = YMM()
				VPMAXSD(weight, faintest, x[k])
				VPSLLD(U8(toFloat), x[k], x[k])
			}
			VADDPS(x[1], x[0], x[0])
			VADDPS(x[3], x[2], x[2])
			VADDPS(x[2], x[0], x[0])
			VADDPS(x[0], s, s)
		})
		return s
	}
	add := func(name string, j int, step reg.VecVirtual) {
		each(name, j, func(four [4]Mem) {
			for _, weight := range four {
				x := YMM()
				VPADDD(weight, step, x)
				VMOVDQU(x, weight)
			}
		})
	}

	while("row", target, vectorAt(b.Offset(targets), load(b.Offset(targets+length))), 32, func() {
		CMPL(load32(Mem{Base: start}).As32(), Mem{Base: start, Disp: 8})
		JEQ(LabelRef("empty"))
		zero := YMM()
		VPXOR(faintest, faintest, zero)
		VMOVDQU(zero, Mem{Base: spare})
		p, n := addUp("sumPlus", 0), addUp("sumMinus", 1)
		t, h, root, up, down := YMM(), YMM(), YMM(), YMM(), YMM()
		VMOVDQU(Mem{Base: target}, t)
		VPABSD(t, h)
		VCVTDQ2PS(h, h)
		VMULPS(half, h, h)
		VMULPS(h, h, root)
		VMULPS(p, n, up)
		VADDPS(up, root, root)
		VSQRTPS(root, root)
		VADDPS(h, root, root)
		VPSUBD(p, root, up)
		VPSUBD(root, n, down)
		VBLENDVPS(t, down, up, up)
		VPADDD(rounding, up, up)
		VPSRAD(U8(toFloat), up, up)
		VPMAXSD(least, up, up)
		VPMINSD(most, up, up)
		VPADDD(Mem{Base: row}, up, h)
		VMOVDQU(h, Mem{Base: row})
		VPMULLD(t, h, h)
		VPADDD(h, sum, sum)
		VPSIGND(least, up, down)
		add("addPlus", 0, up)
		add("addMinus", 1, down)
		Label("empty")
		ADDQ(U8(8), start)
		ADDQ(U8(32), row)
	})
	VMOVDQU(sum, b.Offset(total))
}

func findTops(b Mem) {
	at, end, top, none := load(b.Offset(weights)), load(b.Offset(groupEnds)), load(b.Offset(tops)), constant(1<<32-1<<30)
	while("group", top, vectorAt(b.Offset(tops), load(b.Offset(groupEnds+length))), 32, func() {
		x := YMM()
		VMOVDQA(none, x)
		while("top", at, vectorAt(b.Offset(weights), load32(Mem{Base: end})), 32, func() { VPMAXSD(Mem{Base: at}, x, x) })
		VMOVDQU(x, Mem{Base: top})
		ADDQ(U8(4), end)
	})
}

// while emits "for ; at < end; at += step { body }".
func while(name string, at, end reg.GPVirtual, step uint8, body func()) {
	JMP(LabelRef(name + "Test"))
	Label(name)
	body()
	ADDQ(U8(step), at)
	Label(name + "Test")
	CMPQ(at, end)
	JCS(LabelRef(name))
}

// vectorAt turns an index into the address of that element of a slice of vectors.
func vectorAt(slice Mem, index reg.GPVirtual) reg.GPVirtual {
	SHLQ(U8(5), index)
	ADDQ(slice, index)
	return index
}

func constant(bits uint32) reg.VecVirtual {
	r, x := GP32(), YMM()
	MOVL(U32(bits), r)
	VMOVD(r, x.AsX())
	VPBROADCASTD(x.AsX(), x)
	return x
}

func load(from Mem) reg.GPVirtual {
	r := GP64()
	MOVQ(from, r)
	return r
}

func load32(from Mem) reg.GPVirtual {
	r := GP64()
	MOVL(from, r.As32())
	return r
}
