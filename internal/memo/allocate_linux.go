package memo

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate asks for huge pages for a large array. The table is read at random,
// so with small pages most of its time goes on page faults and TLB misses.
func allocate(words int) []uint64 {
	array := make([]uint64, words)
	if bytes := 8 * words; bytes >= 4<<20 {
		// It is only advice, and a kernel may decline it.
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&array[0])), bytes), unix.MADV_HUGEPAGE)
	}
	return array
}
