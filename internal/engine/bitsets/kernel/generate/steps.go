package main

import (
	"unsafe"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // avo's instructions are meant to read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"

	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
)

// A routine holds the registers and locals of the kernel being written.
type routine struct {
	isa
	matrix, child         reg.Register
	strideBytes           Mem
	rowBytes              Mem
	blockBytes            Mem // of one block's marks
	shift, step, firstKey reg.VecVirtual
}

func (r *routine) field(offset uintptr) Mem { return Mem{Base: r.matrix, Disp: int(offset)} }

// newRoutine emits what every routine starts with. It has a parameter m.
func newRoutine() *routine {
	r := &routine{strideBytes: AllocLocal(8), matrix: Load(Param("m"), GP64())}
	stride := load(r.field(unsafe.Offsetof(kernel.Matrix{}.Stride)))
	SHLQ(U8(3), stride)
	MOVQ(stride, r.strideBytes)
	return r
}

// begin starts a routine that counts. It has parameters m and live.
func begin(set isa, lanes Mem) *routine {
	var m kernel.Matrix
	r := newRoutine()
	r.isa, r.rowBytes, r.blockBytes = set, AllocLocal(8), AllocLocal(8)
	row := load(r.field(unsafe.Offsetof(m.Lanes)))
	SHLQ(U8(2), row)
	MOVQ(row, r.rowBytes)
	block := load(r.field(unsafe.Offsetof(m.Words)))
	ADDQ(U8(63), block)
	SHRQ(U8(6), block)
	SHLQ(U8(3), block)
	MOVQ(block, r.blockBytes)
	r.markWords()

	Comment("The first keys are lane - 1<<Shift, to which count<<Shift is added.")
	set.prepare()
	r.shift, r.step = set.vector(), splat(set, uint32(set.bytes()/4))
	VPBROADCASTD(r.field(unsafe.Offsetof(m.Shift)), r.shift)
	r.firstKey = splat(set, 1<<32-1)
	VPSLLVD(r.shift, r.firstKey, r.firstKey)
	VPADDD(lanes, r.firstKey, r.firstKey)
	return r
}

// option turns an option's number into its address.
func (r *routine) option(number reg.GPVirtual) (exact Mem) {
	SHLQ(U8(4), number)
	ADDQ(r.field(unsafe.Offsetof(kernel.Matrix{}.Options)), number)
	return Mem{Base: number, Disp: int(unsafe.Offsetof(kernel.Option{}.Exact))}
}

// markWords sets a bit of Scratch for each word of live that is not zero. All the candidates
// use these marks, so their loops have the same lengths.
func (r *routine) markWords() {
	Comment("Mark the words that are not zero.")
	live, marks := Load(Param("live"), GP64()), load(r.field(unsafe.Offsetof(kernel.Matrix{}.Scratch)))
	at, nothing := zero(), new(avx2).zero()
	while("mark", at, r.strideBytes, 32, func() {
		equal, eight := YMM(), GP32()
		VPCMPEQD(Mem{Base: live, Index: at, Scale: 1}, nothing, equal)
		VMOVMSKPS(equal, eight)
		NOTL(eight)
		MOVB(eight.As8(), Mem{Base: marks})
		INCQ(marks)
	})
}

// eachWord emits a loop over the marked words that have options of some blocks of lanes. The first
// block's marks are at blocks, which is left at the next one's.
func (r *routine) eachWord(name string, blocks reg.GPVirtual, n int, body func(word reg.GPVirtual)) {
	first, marks := zero(), load(r.field(unsafe.Offsetof(kernel.Matrix{}.Scratch)))
	while(name, first, r.field(unsafe.Offsetof(kernel.Matrix{}.Words)), 64, func() {
		words := load(Mem{Base: blocks})
		if n > 1 {
			next := load(blocks)
			ADDQ(r.blockBytes, next)
			ORQ(Mem{Base: next}, words)
		}
		ADDQ(U8(8), blocks)
		ADDQ(U8(8), marks)
		ANDQ(Mem{Base: marks, Disp: -8}, words)
		JEQ(LabelRef(name + "Next"))
		Label(name + "Word")
		word := GP64()
		TZCNTQ(words, word)
		ADDQ(first, word)
		body(word)
		BLSRQ(words, words)
		JNE(LabelRef(name + "Word"))
		Label(name + "Next")
	})
	if n > 1 {
		ADDQ(r.blockBytes, blocks)
	}
}

// filter writes the child: the set at from, less the columns that the option kills.
func (r *routine) filter(option reg.Register, from func() reg.Register) {
	r.strike(from, func() (atoms, start, end reg.GPVirtual) {
		atoms = load(r.field(unsafe.Offsetof(kernel.Matrix{}.Atoms)))
		return atoms, load32(Mem{Base: option}), load32(Mem{Base: option, Disp: int(unsafe.Offsetof(kernel.Option{}.End))})
	})
}

// strike writes the child: the set at from, less the columns of atoms[start:end].
func (r *routine) strike(from func() reg.Register, list func() (atoms, start, end reg.GPVirtual)) {
	var m kernel.Matrix
	Comment("Filter.")
	at := zero()
	groups("filter", at, r.strideBytes, 32, func(name string, vectors int) {
		// avo might pick registers that only AVX-512's instructions can name.
		killed := []reg.VecPhysical{reg.Y0, reg.Y1, reg.Y2, reg.Y3}[:vectors]
		for _, k := range killed {
			VPXOR(k, k, k)
		}
		columns, offsets := load(r.field(unsafe.Offsetof(m.Columns))), load(r.field(unsafe.Offsetof(m.Offsets)))
		ADDQ(at, columns)
		atoms, a, end := list()
		while(name, a, end, 1, func() {
			column := load32(Mem{Base: atoms, Index: a, Scale: 4})
			MOVL(Mem{Base: offsets, Index: column, Scale: 4}, column.As32())
			for v, k := range killed {
				VPOR(Mem{Base: columns, Index: column, Scale: 8, Disp: 32 * v}, k, k)
			}
		})
		live := from()
		for v, k := range killed {
			VPANDN(Mem{Base: live, Index: at, Scale: 1, Disp: 32 * v}, k, k)
			VMOVDQU(k, Mem{Base: r.child, Index: at, Scale: 1, Disp: 32 * v})
		}
	})
}

// eachCount counts the child's options in every lane, and gives use a few vectors of counts at a time,
// with the offset in bytes of their first lane.
func (r *routine) eachCount(use func(counts []reg.VecVirtual, at reg.GPVirtual)) {
	var m kernel.Matrix
	Comment("Count.")
	at, blocks := zero(), load(r.field(unsafe.Offsetof(m.Blocks)))
	groups("count", at, r.rowBytes, r.bytes(), func(name string, vectors int) {
		counts := make([]reg.VecVirtual, vectors)
		for v := range counts {
			counts[v] = r.zero()
		}
		ADDQ(r.field(unsafe.Offsetof(m.Rows)), at)
		r.eachWord(name, blocks, (vectors*r.bytes()/4+kernel.BlockLanes-1)/kernel.BlockLanes, func(w reg.GPVirtual) {
			word := r.vector()
			VPBROADCASTD(Mem{Base: r.child, Index: w, Scale: 4}, word)
			IMULQ(r.rowBytes, w)
			r.accumulate(word, Mem{Base: at, Index: w, Scale: 1}, counts)
		})
		SUBQ(r.field(unsafe.Offsetof(m.Rows)), at)
		for _, c := range counts {
			r.widen(c)
		}
		use(counts, at)
	})
}

// count counts the child's options in every lane. It adds the number of empty
// lanes to empty, and returns the least key. store fills in Counts.
func (r *routine) count(empty reg.Register, store bool) reg.Register {
	best, key := r.vector(), r.vector()
	r.move(r.firstKey, best) // the keys of empty lanes
	r.move(r.firstKey, key)
	r.eachCount(func(counts []reg.VecVirtual, at reg.GPVirtual) {
		if store {
			out := load(r.field(unsafe.Offsetof(kernel.Matrix{}.Counts)))
			for v, c := range counts {
				r.move(c, Mem{Base: out, Index: at, Scale: 1, Disp: r.bytes() * v})
			}
		}
		for _, c := range counts {
			zeros := r.zeroMask(c)
			POPCNTL(zeros.As32(), zeros.As32())
			ADDQ(zeros, empty)
			VPSLLVD(r.shift, c, c)
			VPADDD(key, c, c)
			VPMINUD(c, best, best)
			VPADDD(r.step, key, key)
		}
	})
	return r.least(best)
}

// least returns a register whose lowest lane is the least of best.
func (r *routine) least(best reg.VecVirtual) reg.Register {
	other := YMM()
	r.narrow(best)
	VEXTRACTI128(U8(1), best.AsY(), other.AsX())
	VPMINUD(other.AsX(), best.AsX(), best.AsX())
	for _, swap := range []uint8{0x4e, 0xb1} {
		VPSHUFD(U8(swap), best.AsX(), other.AsX())
		VPMINUD(other.AsX(), best.AsX(), best.AsX())
	}
	return best.AsX()
}
