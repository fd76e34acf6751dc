package outline

import (
	"math/bits"
	"slices"
	"sort"
)

// A sums is the set of totals that a choice of numbers can have, as far as a limit. Beyond the
// limit every total counts as possible, so the set never rules out a true one.
//
// While the totals are few they are a sorted list, whose size does not depend on theirs. Once they
// are dense they are a bitset. If there is room for neither, the limit comes down.
type sums struct {
	limit int64
	room  int // the most words to use
	dense bool
	list  []int64
	bits  []uint64
	*sumsScratch
	effort int64
}

// sumsScratch is memory that a sums needs only while it grows.
type sumsScratch struct {
	base, merged []int64
	old          []uint64
}

// wordsPerTotal is how many words of the bitset take as long to update as one entry of the list.
const wordsPerTotal = 8

// reset leaves only the total 0.
func (s *sums) reset(limit int64, room int, scratch *sumsScratch) {
	s.sumsScratch = scratch
	s.limit, s.room, s.dense, s.list, s.effort = limit, room, false, append(s.list[:0], 0), 0
	s.makeRoom()
}

func (s *sums) has(total int64) bool {
	switch {
	case total > s.limit:
		return true
	case s.dense:
		return s.bits[total>>6]>>(total&63)&1 != 0
	}
	_, found := slices.BinarySearch(s.list, total)
	return found
}

// manyTimes is how often a number must be on offer to be treated as if it never ran out.
const manyTimes = 8

// offer lets the totals grow by one of the numbers, which are sorted, and that so many times.
func (s *sums) offer(numbers []int64, times int) {
	if len(numbers) == 0 || numbers[0] > s.limit {
		return
	}
	if times < manyTimes {
		for range times {
			s.add(numbers)
		}
		return
	}
	for _, n := range numbers {
		for ; n <= s.limit; n *= 2 { // every multiple is a sum of some of these
			s.add([]int64{n})
			if n > s.limit/2 {
				break
			}
		}
	}
}

func (s *sums) add(numbers []int64) {
	switch {
	case s.dense && len(s.bits) == 1:
		old := s.bits[0]
		for _, n := range numbers {
			s.bits[0] |= old << uint64(n)
		}
		s.effort += 4
	case s.dense:
		s.old = append(s.old[:0], s.bits...)
		for _, n := range numbers {
			if n <= s.limit {
				orShifted(s.bits[n>>6:], s.old, uint(n&63))
				s.effort += 8 + (s.limit-n)>>6
			}
		}
		// Large totals are the first to become nearly all possible, and are then not worth keeping.
		for n := len(s.bits); n > 4 && bits.OnesCount64(s.bits[n-2]&s.bits[n-3]&s.bits[n-4]) >= 48; n-- {
			s.bits, s.limit = s.bits[:n-1], int64(n-1)<<6-1
		}
	default:
		s.base = append(s.base[:0], s.list...)
		base := s.base
		for _, n := range numbers {
			within := sort.Search(len(base), func(i int) bool { return base[i] > s.limit-n })
			s.list, s.merged = merge(s.merged[:0], s.list, base[:within], n), s.list
			s.effort += 30 + 3*int64(len(s.list))
			s.list = s.list[:min(len(s.list), s.room+1)]
		}
		s.makeRoom()
	}
}

// makeRoom turns the list into a bitset if that is quicker, or else cuts it down to size.
func (s *sums) makeRoom() {
	if len(s.list) > s.room {
		s.limit, s.list = s.list[s.room]-1, s.list[:s.room]
	}
	words := s.limit>>6 + 1
	if words > int64(min(wordsPerTotal*len(s.list), wordsPerTotal*s.room)) {
		return
	}
	s.dense, s.bits = true, append(s.bits[:0], make([]uint64, words)...)
	for _, total := range s.list {
		s.bits[total>>6] |= 1 << (total & 63)
	}
}

// orShifted sets the bits of to that are those of from, moved up by less than a word.
func orShifted(to, from []uint64, by uint) {
	from = from[:len(to)]
	carry := uint64(0)
	for i, word := range from {
		to[i] |= word<<(by&63) | carry
		carry = word >> 1 >> (^by & 63)
	}
}

// merge appends the totals of a, and those of b plus n, in order and once each.
func merge(out, a, b []int64, n int64) []int64 {
	i := 0
	for _, total := range b {
		total += n
		for ; i < len(a) && a[i] < total; i++ {
			out = append(out, a[i])
		}
		if i == len(a) || a[i] != total {
			out = append(out, total)
		}
	}
	return append(out, a[i:]...)
}
