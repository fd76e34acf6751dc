// Generate writes the vector kernels. Run it with "go generate".
package main

import (
	"fmt"
	"unsafe"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // avo's instructions are meant to read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"

	"github.com/dovetail/dovetail/internal/kernel"
)

func main() {
	lanes := GLOBL("lanes", RODATA|NOPTR)
	for i := range 16 {
		DATA(4*i, U32(i))
	}
	nibbles := GLOBL("nibbles", RODATA|NOPTR) // the population counts of 0 to 15, twice
	for i := range 2 {
		DATA(16*i, U64(0x0302020102010100))
		DATA(16*i+8, U64(0x0403030203020201))
	}
	sift("siftAVX2", &avx2{table: nibbles}, lanes)
	sift("siftAVX512", avx512{}, lanes)
	Generate()
}

// most is how many vectors an inner loop handles at once, to share its overhead.
const most = 4

// groups emits a loop over the bytes from at to end in vectors of the given
// size: groups of most, then one group of what is left.
func groups(name string, at reg.GPVirtual, end Op, size int, body func(name string, vectors int)) {
	left := GP64()
	Label(name)
	MOVQ(end, left)
	SUBQ(at, left)
	for n := 1; n < most; n++ {
		CMPQ(left, U32(n*size))
		JEQ(LabelRef(fmt.Sprint(name, n)))
	}
	JLT(LabelRef(name + "Done"))
	body(fmt.Sprint(name, most), most)
	ADDQ(U32(most*size), at)
	JMP(LabelRef(name))
	for n := most - 1; n > 0; n-- {
		Label(fmt.Sprint(name, n))
		body(fmt.Sprint(name, n), n)
		if n > 1 {
			JMP(LabelRef(name + "Done"))
		}
	}
	Label(name + "Done")
}

// while emits "for ; at < end; at += step { body }".
func while(name string, at reg.GPVirtual, end Op, step uint8, body func()) {
	CMPQ(at, end)
	JGE(LabelRef(name + "End"))
	Label(name + "Loop")
	body()
	ADDQ(U8(step), at)
	CMPQ(at, end)
	JLT(LabelRef(name + "Loop"))
	Label(name + "End")
}

func load(from Op) reg.GPVirtual {
	r := GP64()
	MOVQ(from, r)
	return r
}

func load32(from Mem) reg.GPVirtual {
	r := GP64()
	MOVL(from, r.As32())
	return r
}

func zero() reg.GPVirtual {
	r := GP64()
	XORL(r.As32(), r.As32())
	return r
}

// A routine holds the registers and locals of the kernel being written.
type routine struct {
	isa
	matrix, child reg.Register
	strideBytes   Mem
	rowBytes      Mem
	wordsEnd      Mem // the end of the list in Scratch
	shift, step   reg.VecVirtual
}

func (r *routine) field(offset uintptr) Mem { return Mem{Base: r.matrix, Disp: int(offset)} }

func sift(name string, set isa, lanes Mem) {
	var m kernel.Matrix
	TEXT(name, NOSPLIT, "func(m *byte, live *uint64, candidates *int32, n, open int, children *uint64, keys *uint32) uint64")
	r := routine{isa: set, strideBytes: AllocLocal(8), rowBytes: AllocLocal(8), wordsEnd: AllocLocal(8)}
	r.matrix, r.child = Load(Param("m"), GP64()), Load(Param("children"), GP64())
	stride, row := load(r.field(unsafe.Offsetof(m.Stride))), load(r.field(unsafe.Offsetof(m.Lanes)))
	SHLQ(U8(3), stride)
	MOVQ(stride, r.strideBytes)
	SHLQ(U8(2), row)
	MOVQ(row, r.rowBytes)
	r.listWords()

	Comment("firstKey holds lane - 1<<Shift, which turns count<<Shift into a key.")
	set.prepare()
	r.shift, r.step = set.vector(), splat(set, uint32(set.bytes()/4))
	VPBROADCASTD(r.field(unsafe.Offsetof(m.Shift)), r.shift)
	firstKey := splat(set, 1<<32-1)
	VPSLLVD(r.shift, firstKey, firstKey)
	VPADDD(lanes, firstKey, firstKey)

	alive, j := zero(), zero()
	Label("candidate")
	option := load32(Mem{Base: Load(Param("candidates"), GP64()), Index: j, Scale: 4})
	SHLQ(U8(4), option)
	ADDQ(r.field(unsafe.Offsetof(m.Options)), option)
	r.filter(option)

	Comment("The child is alive if its empty lanes number Lanes - (open - Exact).")
	empty := Load(Param("open"), GP64())
	SUBQ(load32(Mem{Base: option, Disp: int(unsafe.Offsetof(kernel.Option{}.Exact))}), empty)
	SUBQ(r.field(unsafe.Offsetof(m.Lanes)), empty)
	best := r.count(firstKey, empty)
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

// listWords lists the non-zero words of live, without a branch on them. All the
// candidates use this one list, so their loops' lengths are predictable.
func (r *routine) listWords() {
	var m kernel.Matrix
	Comment("List each non-zero word's number and the offset of its row.")
	live, list := Load(Param("live"), GP64()), load(r.field(unsafe.Offsetof(m.Scratch)))
	w, row := zero(), zero()
	while("list", w, r.field(unsafe.Offsetof(m.Words)), 1, func() {
		MOVL(w.As32(), Mem{Base: list})
		MOVL(row.As32(), Mem{Base: list, Disp: 4})
		ADDQ(r.rowBytes, row)
		next := GP64()
		LEAQ(Mem{Base: list, Disp: 8}, next)
		CMPL(Mem{Base: live, Index: w, Scale: 4}, U8(0))
		CMOVQNE(next, list)
	})
	MOVQ(list, r.wordsEnd)
}

// filter writes the child: live, less the columns that the option kills.
func (r *routine) filter(option reg.Register) {
	var m kernel.Matrix
	Comment("Filter.")
	at := zero()
	groups("filter", at, r.strideBytes, 32, func(name string, vectors int) {
		killed := make([]reg.VecVirtual, vectors)
		for v := range killed {
			killed[v] = new(avx2).zero()
		}
		columns := load(r.field(unsafe.Offsetof(m.Columns)))
		ADDQ(at, columns)
		atoms, offsets := load(r.field(unsafe.Offsetof(m.Atoms))), load(r.field(unsafe.Offsetof(m.Offsets)))
		a, end := load32(Mem{Base: option}), load32(Mem{Base: option, Disp: int(unsafe.Offsetof(kernel.Option{}.End))})
		while(name, a, end, 1, func() {
			column := load32(Mem{Base: atoms, Index: a, Scale: 4})
			MOVL(Mem{Base: offsets, Index: column, Scale: 4}, column.As32())
			for v, k := range killed {
				VPOR(Mem{Base: columns, Index: column, Scale: 8, Disp: 32 * v}, k, k)
			}
		})
		live := Load(Param("live"), GP64())
		for v, k := range killed {
			VPANDN(Mem{Base: live, Index: at, Scale: 1, Disp: 32 * v}, k, k)
			VMOVDQU(k, Mem{Base: r.child, Index: at, Scale: 1, Disp: 32 * v})
		}
	})
}

// count counts the child's options in every lane. It adds the number of empty
// lanes to empty, and returns the least key.
func (r *routine) count(firstKey reg.VecVirtual, empty reg.Register) reg.Register {
	var m kernel.Matrix
	Comment("Count.")
	best, key, at := r.vector(), r.vector(), zero()
	r.move(firstKey, best) // the keys of empty lanes
	r.move(firstKey, key)
	groups("count", at, r.rowBytes, r.bytes(), func(name string, vectors int) {
		counts := make([]reg.VecVirtual, vectors)
		for v := range counts {
			counts[v] = r.zero()
		}
		rows, list := load(r.field(unsafe.Offsetof(m.Rows))), load(r.field(unsafe.Offsetof(m.Scratch)))
		ADDQ(at, rows)
		while(name, list, r.wordsEnd, 8, func() {
			word := r.vector()
			VPBROADCASTD(Mem{Base: r.child, Index: load32(Mem{Base: list}), Scale: 4}, word)
			r.accumulate(word, Mem{Base: rows, Index: load32(Mem{Base: list, Disp: 4}), Scale: 1}, counts)
		})
		out := load(r.field(unsafe.Offsetof(m.Counts)))
		for v, c := range counts {
			r.move(c, Mem{Base: out, Index: at, Scale: 1, Disp: r.bytes() * v})
			zeros := r.zeroMask(c)
			POPCNTL(zeros.As32(), zeros.As32())
			ADDQ(zeros, empty)
			VPSLLVD(r.shift, c, c)
			VPADDD(key, c, c)
			VPMINUD(c, best, best)
			VPADDD(r.step, key, key)
		}
	})

	other := YMM()
	r.fold(best)
	VEXTRACTI128(U8(1), best.AsY(), other.AsX())
	VPMINUD(other.AsX(), best.AsX(), best.AsX())
	for _, swap := range []uint8{0x4e, 0xb1} {
		VPSHUFD(U8(swap), best.AsX(), other.AsX())
		VPMINUD(other.AsX(), best.AsX(), best.AsX())
	}
	return best.AsX()
}
