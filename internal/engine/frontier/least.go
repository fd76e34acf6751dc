package frontier

import (
	"math"
	"slices"

	"github.com/dovetail/dovetail/internal/search/optimum"
)

// A scoring turns a run into a search for the cheapest solutions. A table then has, in
// place of a state's count, the least penalty of any way to reach it. Penalties only
// grow, so a state above the allowance is dropped, which may leave very few.
//
// A table that is still larger than the width keeps only its best states. The run is
// then a beam search, and has missed no solution below the least penalty that it dropped.
type scoring struct {
	*optimum.Prices
	allowance uint64
	width     int
	dropped   uint64 // the least penalty that the width has cost, or noPenalty
	sample    []uint64
}

const noPenalty = math.MaxInt64

// total returns the least penalty of the ways that take an edge.
func (e edge) total(from, other *table) uint64 {
	if other != nil {
		return from.counts[e.state] + other.counts[e.other]
	}
	return from.counts[e.state] + e.penalty
}

// listMoves makes the moves of a step, with their penalties.
func (r *Run) listMoves(s step) error {
	// Many options with a wide frontier take more room than the tables.
	const moveBytes, ruleBytes, free = 64, 48, 1 << 20
	bytes := int64(r.mostMoves(s))*int64(moveBytes+ruleBytes*r.words) - free
	if bytes > r.moveBytes {
		if !r.memory.Take(bytes - r.moveBytes) {
			return ErrTooWide
		}
		r.moveBytes = bytes
	}
	if !r.list(r.Plan, s, r.spend) {
		return ErrStopped
	}
	if r.scoring == nil {
		return nil
	}
	forgone := int64(0) // the penalty for choosing none of the options
	for _, o := range s.options {
		forgone -= min(0, r.scoring.Net[o])
	}
	own := r.fields[s.item]
	for j := range r.moves {
		m, penalty := &r.moves[j], forgone
		if m.option >= 0 {
			penalty += r.scoring.Net[m.option]
		}
		times := m.rules[own.word].want & own.mask() >> own.shift
		if m.option >= 0 {
			times++
		}
		if s.kind != offer {
			penalty += r.scoring.Penalty(s.item, int64(times))
		}
		m.penalty = uint64(penalty)
	}
	r.moves = slices.DeleteFunc(r.moves, func(m move) bool { return m.penalty > r.scoring.allowance })
	return nil
}

// admitCheap is admit for the states that can bear the move's penalty.
func (w *worker) admitCheap(move, from, to int) {
	rules, words, most := w.moves[move].rules, w.from.words, w.scoring.allowance-w.moves[move].penalty
	change, penalties := rules[w.lead].add-rules[w.lead].sub, w.from.counts
	for ; from < to; from += block {
		keys := w.from.keys[from*words : min(from+block, to)*words]
		w.effort += 2
		if refusesAll(rules, keys[:words], keys[len(keys)-words:]) {
			continue
		}
		w.effort += len(keys) / words * min(words, 2)
	states:
		for k := from; len(keys) > 0; k, keys = k+1, keys[words:] {
			if penalties[k] > most {
				continue
			}
			for j := range rules {
				if rules[j].refusal(keys[j]) != 0 {
					continue states
				}
			}
			w.arrivals = append(w.arrivals, arrival{keys[w.lead] + change, uint32(k), uint32(move)})
		}
	}
}

// writeLeast is write for penalties.
func (w *worker) writeLeast(arrivals []arrival, at int) {
	to, words := w.to, w.to.words
	at--
	for j, a := range arrivals {
		penalty := w.from.counts[a.state] + w.moves[a.move].penalty
		if j > 0 && a.lead == arrivals[j-1].lead && (words == 1 || w.compare(arrivals[j-1], a) == 0) {
			to.counts[at] = min(to.counts[at], penalty)
			continue
		}
		at++
		to.keys[at*words], to.counts[at] = a.lead, penalty
		if words > 1 {
			for i := range words {
				to.keys[at*words+i] = w.word(a, i)
			}
		}
	}
	w.effort += len(arrivals) * (3 + 4*(words-1))
}

// trim cuts a table that is wider than the beam down to about its width.
func (s *scoring) trim(t *table, step int) (effort int) {
	if t.n <= s.width {
		return 0
	}
	// A state's rank is its penalty, and among equals a number that is as good as random.
	const tieBits, samples = 12, 128
	shift := 0
	for top := slices.Max(t.counts[:t.n]); top>>shift >= 1<<(64-tieBits); {
		shift++
	}
	rank := func(k int) uint64 {
		return t.counts[k]>>shift<<tieBits | uint64(k+step)*0x9e3779b97f4a7c15>>(64-tieBits)
	}
	every := max(1, s.width/samples)
	s.sample = s.sample[:0]
	for k := 0; k < t.n; k += every {
		s.sample = append(s.sample, rank(k))
	}
	slices.Sort(s.sample)
	worst, n := s.sample[s.width/every-1], 0
	for k := range t.n {
		if rank(k) > worst {
			s.dropped = min(s.dropped, t.counts[k])
			continue
		}
		for i := range t.words {
			t.keys[n*t.words+i] = t.keys[k*t.words+i]
		}
		t.counts[n] = t.counts[k]
		n++
	}
	effort, t.n = 5*t.n+50*len(s.sample), n
	return effort
}
