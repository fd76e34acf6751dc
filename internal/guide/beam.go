package guide

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// A beam is the memory of one search.
type beam struct {
	*Guide
	*meter
	rand *rand.Rand

	// For each primary item:
	worth  []float32 // what covering it earns
	weight []float32 // of its penalty
	delay  []float32 // how much it is put off as the item to branch on
	long   []bool    // whether it is costly to count

	penalty, log [plenty + 1]float32 // by an item's count

	root  *state
	spare []*state

	// Scratch space.
	moves         []move
	seen          map[uint64]struct{}
	rows          []int32
	fits          bitset
	rim, rimLinks []int32
	mark          []uint8
}

// A move is a way to extend a state.
type move struct {
	from, row     int32
	earned, score float32 // of the state that it leads to; the score is an estimate
}

func newBeam(g *Guide, m *meter, r *rand.Rand) *beam {
	b := &beam{Guide: g, meter: m, rand: r, seen: map[uint64]struct{}{}, fits: make(bitset, g.words())}
	b.worth, b.weight, b.delay = make([]float32, g.Primary), make([]float32, g.Primary), make([]float32, g.Primary)
	b.long, b.mark = make([]bool, g.Primary), make([]uint8, g.Primary)
	for n := 1; n <= plenty; n++ {
		b.log[n] = float32(math.Log(float64(n)))
		b.penalty[n] = float32(scarcity * (math.Pow(float64(n), -relief) - math.Pow(plenty, -relief)))
	}
	usual := len(g.bits) / max(1, len(g.size))
	for i := range g.Primary {
		b.long[i] = len(g.column(i).at) > 2*usual && len(g.neighbors.At(i)) == 0
		if b.weight[i] = 1; len(g.neighbors.At(i)) == 0 {
			b.weight[i] = loneWeight
		}
		b.delay[i] = sweepDelay * g.place[i]
		b.spend(1)
	}
	b.root = b.start()
	b.guessWorth()
	return b
}

// widest returns the greatest width whose states fit in the memory allowed.
func (b *beam) widest() float64 {
	return max(1, float64(128<<20)/float64(8*b.words()+int(b.Primary)+4*int(b.Primary-b.Exact)+1024))
}

// run returns a solved state, or nil if a beam of the given width dies out.
func (b *beam) run(width int) *state {
	states := []*state{b.clone(b.root)}
	if !b.assess(states[0], -1) {
		b.spare = append(b.spare, states...)
		return nil
	}
	for depth := 0; ; depth++ {
		if k := slices.IndexFunc(states, func(s *state) bool { return s.branch == solved }); k >= 0 {
			return states[k]
		}
		next := b.advance(states, width, depth)
		b.spare = append(b.spare, states...)
		if len(next) == 0 {
			b.learn(states)
			//Trace("W", width, "depth", depth, "nodes", b.nodes, "work", b.work>>20)
			return nil
		}
		states = next
	}
}

// advance returns the best states that have one option more than those given.
func (b *beam) advance(states []*state, width, depth int) []*state {
	b.listMoves(states)
	b.estimateMoves(states, int(float64(width)*estimated))
	slices.SortFunc(b.moves, func(x, y move) int { return cmp.Compare(y.score, x.score) })
	next := make([]*state, 0, width)
	for _, m := range b.moves {
		if float64(len(next)) >= float64(width)*assessed || b.closed {
			break
		}
		s := b.clone(states[m.from])
		b.choose(s, m.row)
		if s.earned = m.earned; b.assess(s, depth) {
			next = append(next, s)
		} else {
			b.spare = append(b.spare, s)
		}
	}
	slices.SortFunc(next, func(x, y *state) int { return cmp.Compare(y.score, x.score) })
	width = min(width, len(next))
	b.spare = append(b.spare, next[width:]...)
	return next[:width]
}

// listMoves finds the ways to cover each state's branch item, by increasing
// row. Of moves that leave the same problem it keeps one.
func (b *beam) listMoves(states []*state) {
	b.moves = b.moves[:0]
	clear(b.seen)
	for k, s := range states {
		b.rows = b.column(s.branch).appendRows(b.rows[:0], s.live)
		for _, r := range b.rows {
			n := len(b.seen)
			if b.seen[s.key+b.key[r]] = struct{}{}; len(b.seen) > n {
				b.moves = append(b.moves, move{from: int32(k), row: r})
			}
			b.spend(64)
		}
	}
	slices.SortFunc(b.moves, func(x, y move) int { return cmp.Compare(x.row, y.row) })
}

// estimateMoves scores each move from its row's items and their neighbours
// alone, and drops those that leave a neighbour no option.
func (b *beam) estimateMoves(states []*state, keep int) {
	kept := b.moves[:0]
	row, fitted := int32(-1), false
	var worth float32
	floor := float32(math.Inf(-1))
moves:
	for _, m := range b.moves {
		if m.row != row {
			row, fitted, worth = m.row, false, 0
			b.findRim(row)
			for _, e := range b.row(row) {
				if e.Item < b.Primary {
					worth += b.worth[e.Item]
				}
			}
		}
		s := states[m.from]
		exposed := len(b.rimLinks)
		for _, j := range b.rimLinks {
			if s.count[j] == done {
				exposed -= 2
			}
		}
		gain := worth - exposure*float32(exposed) + noise*b.rand.Float32()
		m.earned, m.score = s.earned+gain, s.score+gain
		for _, e := range b.row(row) {
			if e.Item < b.Exact {
				m.score += b.penalty[s.count[e.Item]] * b.weight[e.Item]
			}
		}
		if !b.spend(len(b.rimLinks)+len(b.row(row))) || m.score < floor {
			continue
		}
		if !fitted && len(b.rim) > 0 {
			copy(b.fits, b.root.live)
			b.exclude(b.fits, row)
			fitted = true
		}
		for _, j := range b.rim {
			if before := s.count[j]; before != done {
				c := b.column(j)
				n := c.countBoth(s.live, b.fits, int(before))
				b.spend(len(c.at))
				if m.score -= b.penalty[n] - b.penalty[before]; n == 0 || m.score < floor {
					continue moves
				}
			}
		}
		if kept = append(kept, m); len(kept) >= keep*3/2 {
			slices.SortFunc(kept, func(x, y move) int { return cmp.Compare(y.score, x.score) })
			kept = kept[:keep]
			floor = kept[keep-1].score
		}
	}
	b.moves = kept
}

// findRim lists the neighbours of row r's items that are not in it: once each in
// b.rim, and once for each link in b.rimLinks.
func (b *beam) findRim(r int32) {
	const inside, onRim = 1, 2
	row := b.row(r)
	for len(row) > 0 && row[len(row)-1].Item >= b.Exact {
		row = row[:len(row)-1]
	}
	for _, e := range row {
		b.mark[e.Item] = inside
	}
	b.rim, b.rimLinks = b.rim[:0], b.rimLinks[:0]
	for _, e := range row {
		for _, j := range b.neighbors.At(e.Item) {
			if b.mark[j] == 0 {
				b.mark[j], b.rim = onRim, append(b.rim, j)
			}
			if b.mark[j] == onRim {
				b.rimLinks = append(b.rimLinks, j)
			}
		}
	}
	for _, e := range row {
		b.mark[e.Item] = 0
	}
	for _, j := range b.rim {
		b.mark[j] = 0
	}
	b.spend(8 * len(row))
}
