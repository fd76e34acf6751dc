package outline

import (
	"encoding/binary"
	"math/big"
)

// A memo holds the numbers of tilings below states that have been searched. States come up again
// because a few pieces can often fill the same region in several ways, as strips do in any order.
//
// It is looked up by a hash, and a hit counts only if the whole state is the same. When the newer
// of its two tables is full, the older is dropped.
type memo struct {
	newer, older map[uint64]entry
	bytes, room  int
	key          []byte
}

type entry struct {
	key   string
	count *big.Int
}

// entryBytes is what an entry takes beside its key.
const entryBytes = 96

// hash returns that of the search's state, in which the free region is given.
func (s *search) hash(free boundary) uint64 {
	h := s.stockHash
	for i := range free {
		h += free[i].from.hash() >> (free[i].dir & 7)
	}
	return h
}

// key returns the whole state: the free region and the stock of pieces.
func (s *search) key(free boundary) []byte {
	key := s.memo.key[:0]
	for _, st := range s.stock {
		key = binary.AppendUvarint(key, uint64(st.left))
		if st.left > 0 {
			key = binary.AppendUvarint(key, uint64(st.due))
		}
	}
	s.memo.key = free.appendKey(key)
	return s.memo.key
}

func (s *search) recall(hash uint64, free boundary) (count *big.Int, known bool) {
	e, known := s.memo.newer[hash]
	if !known {
		e, known = s.memo.older[hash]
	}
	return e.count, known && e.key == string(s.key(free))
}

func (s *search) remember(hash uint64, free boundary, count *big.Int) {
	m := &s.memo
	if m.newer == nil || m.bytes > m.room/2 {
		m.older, m.newer, m.bytes = m.newer, map[uint64]entry{}, 0
	}
	m.newer[hash] = entry{string(s.key(free)), count}
	m.bytes += entryBytes + len(m.key)
}
