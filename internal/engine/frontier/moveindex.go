package frontier

import (
	"math/bits"
	"slices"
)

// A moveIndex files moves by the colour that they give one item. A state that has a
// colour there then need not try them all, which would be quadratic in the colours.
type moveIndex struct {
	field
	all, others []*move
	byColor     map[uint64][]*move
	sieve       *sieve // in place of those, or nil
}

func indexMoves(moves []move) moveIndex {
	const worthIndexing = 8
	var index moveIndex
	painters, item := map[int32]int{}, int32(-1)
	for j := range moves {
		index.all = append(index.all, &moves[j])
		for _, p := range moves[j].paints {
			painters[p.item]++
			if painters[p.item] > max(worthIndexing, painters[item]) {
				item, index.field = p.item, p.field
			}
		}
	}
	if item < 0 {
		index.sieve = newSieve(moves)
		return index
	}
	index.byColor = map[uint64][]*move{}
	for _, m := range index.all {
		if j := slices.IndexFunc(m.paints, func(p paint) bool { return p.item == item }); j >= 0 {
			index.byColor[m.paints[j].color] = append(index.byColor[m.paints[j].color], m)
		} else {
			index.others = append(index.others, m)
		}
	}
	return index
}

// open returns the moves that may admit a key.
func (index *moveIndex) open(key []uint64) (lists [2][]*move, effort int) {
	color := index.of(key)
	switch {
	case color != 0:
		lists = [2][]*move{index.others, index.byColor[color]}
	case index.sieve != nil:
		lists[0], effort = index.sieve.sift(index.all, key)
	default:
		lists[0] = index.all
	}
	return lists, effort
}

// A sieve has, for each bit of a key, the set of the moves that need it to be 0. A state then
// strikes out 64 moves at a time, and tries only the few that are left.
type sieve struct {
	refused [][]uint64 // nil for a bit that no move minds
	struck  []uint64
	left    []*move
}

// newSieve returns nil if there are too few moves to pay for one.
func newSieve(moves []move) *sieve {
	if len(moves) < 64 {
		return nil
	}
	s := &sieve{refused: make([][]uint64, 64*len(moves[0].rules)), struck: make([]uint64, (len(moves)+63)/64)}
	for j, m := range moves {
		for w, r := range m.rules {
			for zeros := r.mask &^ r.want; zeros != 0; zeros &= zeros - 1 {
				bit := 64*w + bits.TrailingZeros64(zeros)
				if s.refused[bit] == nil {
					s.refused[bit] = make([]uint64, len(s.struck))
				}
				s.refused[bit][j/64] |= 1 << (j % 64)
			}
		}
	}
	return s
}

// sift returns those of the moves that no bit of a key refuses. They are valid until it is called again.
func (s *sieve) sift(moves []*move, key []uint64) (left []*move, effort int) {
	clear(s.struck)
	for w, ones := range key {
		for ; ones != 0; ones &= ones - 1 {
			refused := s.refused[64*w+bits.TrailingZeros64(ones)]
			for k, word := range refused {
				s.struck[k] |= word
			}
			effort += 2 + len(refused)
		}
	}
	s.left = s.left[:0]
	for k, word := range s.struck {
		for open := ^word; open != 0; open &= open - 1 {
			j := 64*k + bits.TrailingZeros64(open)
			if j < len(moves) {
				s.left = append(s.left, moves[j])
			}
		}
	}
	return s.left, effort + len(s.struck)
}
