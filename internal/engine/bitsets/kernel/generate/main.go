// Generate writes the vector kernels. Run it with "go generate".
package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // avo's instructions are meant to read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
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
	ones := GLOBL("ones", RODATA|NOPTR) // a vector of bytes, and one of 16-bit words
	for i := range 4 {
		DATA(8*i, U64(0x0101010101010101))
	}
	for i := range 4 {
		DATA(32+8*i, U64(0x0001000100010001))
	}
	sift("siftAVX2", &avx2{table: nibbles, ones: ones}, lanes)
	sift("siftFoldedAVX2", &folded{avx2{table: nibbles, ones: ones}}, lanes)
	sift("siftAVX512", avx512{}, lanes)
	flood("floodFoldedAVX2", &folded{avx2{table: nibbles, ones: ones}}, lanes)
	flood("floodAVX512", avx512{}, lanes)
	strike()
	tally(&avx2{table: nibbles, ones: ones}, lanes)
	pack()
	Generate()
}
