package main

import (
	"unsafe"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // avo's instructions are meant to read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"

	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
)

func sift(name string, set isa, lanes Mem) {
	TEXT(name, NOSPLIT, "func(m *byte, live *uint64, candidates *int32, n, open int, children *uint64, keys *uint32) uint64")
	r := begin(set, lanes)
	r.child = Load(Param("children"), GP64())
	alive, j := zero(), zero()
	Label("candidate")
	option := load32(Mem{Base: Load(Param("candidates"), GP64()), Index: j, Scale: 4})
	exact := r.option(option)
	r.filter(option, func() reg.Register { return Load(Param("live"), GP64()) })

	Comment("The child is alive if its empty lanes number Lanes - (open - Exact).")
	empty := Load(Param("open"), GP64())
	SUBQ(load32(exact), empty)
	SUBQ(r.field(unsafe.Offsetof(kernel.Matrix{}.Lanes)), empty)
	best := r.count(empty, true)
	VMOVD(best, Mem{Base: Load(Param("keys"), GP64()), Index: j, Scale: 4})
	with := load(alive)
	BTSQ(j, with)
	TESTQ(empty, empty)
	CMOVQEQ(with, alive)

	ADDQ(r.strideBytes, r.child)
	INCQ(j)
	CMPQ(j, Load(Param("n"), GP64()))
	JLT(LabelRef("candidate"))
	Store(alive, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func strike() {
	TEXT("strikeAVX2", NOSPLIT, "func(m *byte, live *uint64, atoms *int32, n int, child *uint64)")
	r := newRoutine()
	r.child = Load(Param("child"), GP64())
	r.strike(func() reg.Register { return Load(Param("live"), GP64()) }, func() (atoms, start, end reg.GPVirtual) {
		atoms, end = GP64(), GP64()
		Load(Param("atoms"), atoms)
		Load(Param("n"), end)
		return atoms, zero(), end
	})
	VZEROUPPER()
	RET()
}

func tally(set *avx2, lanes Mem) {
	TEXT("tallyAVX2", NOSPLIT, "func(m *byte, live *uint64, needs *int32) uint32")
	r := begin(set, lanes)
	r.child = Load(Param("live"), GP64())
	best, key := splat(set, 1<<32-1), r.vector()
	r.move(lanes, key)
	r.eachCount(func(counts []reg.VecVirtual, at reg.GPVirtual) {
		needs := Load(Param("needs"), GP64())
		for v, c := range counts {
			others := r.vector() // need - 1, which is negative once the lane has enough
			VPCMPEQD(others, others, others)
			VPADDD(Mem{Base: needs, Index: at, Scale: 1, Disp: r.bytes() * v}, others, others)
			VPMAXSD(others, c, c)
			VPSUBD(others, c, c)
			VPSLLVD(r.shift, c, c)
			VPADDD(key, c, c)
			VPSRAD(U8(31), others, others)
			VPOR(others, c, c)
			VPMINUD(c, best, best)
			VPADDD(r.step, key, key)
		}
	})
	least := GP32()
	VMOVD(r.least(best), least)
	Store(least, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// The layout of a kernel.Node, and of an entry of Wave.Pairs: some candidates
// from one word, the number of that word's first option, and their parent's
// Open and Offset.
const (
	nodeKey, nodeOpen, nodeOffset, nodeSize = 0, 4, 8, 12

	pairBits, pairFirst, pairOpen, pairOffset, pairSize = 0, 8, 12, 16, 24
)

// wave returns a field of the flood routine's Wave.
func wave(offset uintptr) Mem { return Mem{Base: Load(Param("w"), GP64()), Disp: int(offset)} }

// advanceIf adds step to at, on the condition of a conditional move.
func advanceIf(at reg.GPVirtual, step int, cmov func(from, to Op)) {
	next := GP64()
	LEAQ(Mem{Base: at, Disp: step}, next)
	cmov(next, at)
}

func flood(name string, set isa, lanes Mem) {
	var w kernel.Wave
	TEXT(name, NOSPLIT, "func(m *byte, live *uint64, parents *byte, n int, lives *uint64, w *byte) (taken, tried, survivors, solutions int)")
	r := begin(set, lanes)
	pairsEnd, solutions, tried, parent, open := AllocLocal(8), AllocLocal(8), AllocLocal(8), AllocLocal(8), AllocLocal(8)
	end, taken := r.listPairs()
	MOVQ(end, pairsEnd)
	Store(taken, Return("taken"))
	MOVQ(U32(0), solutions)
	MOVQ(U32(0), tried)
	r.child = load(wave(unsafe.Offsetof(w.Children)))
	pair, out := load(wave(unsafe.Offsetof(w.Pairs))), load(wave(unsafe.Offsetof(w.Nodes)))
	CMPQ(pair, pairsEnd)
	JEQ(LabelRef("done"))

	Label("candidate")
	Comment("Take the lowest candidate of the pair, and move on if it was the last.")
	bits, option, live := load(Mem{Base: pair, Disp: pairBits}), GP64(), Load(Param("lives"), GP64())
	TZCNTQ(bits, option)
	ADDL(Mem{Base: pair, Disp: pairFirst}, option.As32())
	LEAQ(Mem{Base: live, Index: load32(Mem{Base: pair, Disp: pairOffset}), Scale: 8}, live)
	MOVQ(live, parent)
	left := load32(Mem{Base: pair, Disp: pairOpen})
	SUBL(r.option(option), left.As32())
	MOVQ(left, open)
	BLSRQ(bits, bits)
	MOVQ(bits, Mem{Base: pair, Disp: pairBits})
	advanceIf(pair, pairSize, CMOVQEQ)

	r.filter(option, func() reg.Register { return load(parent) })
	empty := load(open)
	SUBQ(r.field(unsafe.Offsetof(kernel.Matrix{}.Lanes)), empty)
	best := r.count(empty, false)

	Comment("Write the node, and keep it if it is alive and not a solution.")
	VMOVD(best, Mem{Base: out, Disp: nodeKey})
	left, offset := load(open), load(r.child)
	MOVL(left.As32(), Mem{Base: out, Disp: nodeOpen})
	SUBQ(wave(unsafe.Offsetof(w.Children)), offset)
	SHRQ(U8(3), offset)
	MOVL(offset.As32(), Mem{Base: out, Disp: nodeOffset})
	DECQ(left)
	SHRQ(U8(63), left)
	ADDQ(left, solutions)
	ORQ(left, empty)
	advanceIf(out, nodeSize, CMOVQEQ)

	ADDQ(r.strideBytes, r.child)
	INCQ(tried)
	CMPQ(pair, pairsEnd)
	JLT(LabelRef("candidate"))

	Label("done")
	Comment("Divide by the size of a node, exactly.")
	SUBQ(wave(unsafe.Offsetof(w.Nodes)), out)
	IMUL3Q(U32((1<<24+nodeSize-1)/nodeSize), out, out)
	SHRQ(U8(24), out)
	Store(load(tried), Return("tried"))
	Store(out, Return("survivors"))
	Store(load(solutions), Return("solutions"))
	VZEROUPPER()
	RET()
}

// listPairs lists the parents' candidates word by word, for as many parents as a wave has room for.
// It returns the list's end, and how many those were.
func (r *routine) listPairs() (end, taken reg.GPVirtual) {
	var m kernel.Matrix
	Comment("List the candidates.")
	end, taken = load(wave(unsafe.Offsetof(kernel.Wave{}.Pairs))), zero()
	node, listed := Load(Param("parents"), GP64()), zero()
	Label("parent")
	pair, column, live := load(end), load32(Mem{Base: node, Disp: nodeKey}), Load(Param("lives"), GP64())
	BZHIQ(load(r.field(unsafe.Offsetof(m.Shift))), column, column)
	MOVL(Mem{Base: load(r.field(unsafe.Offsetof(m.Items))), Index: column, Scale: 4}, column.As32())
	MOVL(Mem{Base: load(r.field(unsafe.Offsetof(m.Offsets))), Index: column, Scale: 4}, column.As32())
	LEAQ(Mem{Base: load(r.field(unsafe.Offsetof(m.Columns))), Index: column, Scale: 8}, column)
	LEAQ(Mem{Base: live, Index: load32(Mem{Base: node, Disp: nodeOffset}), Scale: 8}, live)
	openAndOffset, word := load(Mem{Base: node, Disp: nodeOpen}), zero()
	while("pairs", word, r.field(unsafe.Offsetof(m.Words)), 2, func() {
		bits, first := load(Mem{Base: live, Index: word, Scale: 4}), load(word)
		SHLQ(U8(5), first)
		ANDQ(Mem{Base: column, Index: word, Scale: 4}, bits)
		MOVQ(bits, Mem{Base: pair, Disp: pairBits})
		MOVL(first.As32(), Mem{Base: pair, Disp: pairFirst})
		MOVQ(openAndOffset, Mem{Base: pair, Disp: pairOpen})
		advanceIf(pair, pairSize, CMOVQNE)
		POPCNTQ(bits, bits)
		ADDQ(bits, listed)
	})
	CMPQ(listed, U32(kernel.WaveSize))
	JGT(LabelRef("full"))
	MOVQ(pair, end)
	ADDQ(U8(nodeSize), node)
	INCQ(taken)
	CMPQ(taken, Load(Param("n"), GP64()))
	JLT(LabelRef("parent"))
	Label("full")
	return end, taken
}

// pack emits the routine that keeps some bits of a column, closed up.
func pack() {
	TEXT("packBMI2", NOSPLIT, "func(plan *byte, n int, from, to *uint64) uint64")
	var s kernel.PackStep
	step, n := Load(Param("plan"), GP64()), Load(Param("n"), GP64())
	from, to := Load(Param("from"), GP64()), Load(Param("to"), GP64())
	field := func(offset uintptr) Mem { return Mem{Base: step, Disp: int(offset)} }
	word, used := zero(), zero()
	Label("step")
	bits := load(Mem{Base: from, Index: load32(field(unsafe.Offsetof(s.From))), Scale: 8})
	PEXTQ(field(unsafe.Offsetof(s.Mask)), bits, bits)
	ORQ(bits, used)
	SHLXQ(load32(field(unsafe.Offsetof(s.Shift))), bits, bits)
	ANDQ(field(unsafe.Offsetof(s.Keep)), word)
	ORQ(bits, word)
	MOVQ(word, Mem{Base: to, Index: load32(field(unsafe.Offsetof(s.To))), Scale: 8})
	ADDQ(U8(unsafe.Sizeof(s)), step)
	DECQ(n)
	JNE(LabelRef("step"))
	Store(used, ReturnIndex(0))
	RET()
}
