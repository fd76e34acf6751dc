package bitsets

import (
	"math/bits"
	"slices"
)

// rations is one searcher's working memory for the quotas.
type rations struct {
	*quotas
	unmet   []uint64
	options []ration
	counts  []int32 // for each quota and gain, how many live options have it
	least   []int32 // for each quota, the least of the gains that fill it; 0 if none do
}

// A ration is a live option that belongs to a quota.
type ration struct{ option, quota, gain int32 }

func (q *quotas) newRations() *rations {
	if q == nil {
		return nil
	}
	return &rations{quotas: q, unmet: make([]uint64, q.words), counts: make([]int32, len(q.items)*int(q.maxGain+1)), least: make([]int32, len(q.items))}
}

// decide is choose, after which the quotas have their say. A gate at each depth stops asking where they seldom cut much.
func (s *searcher) decide(f *frame, live []uint64, open int32, key uint32) (item, degree int32) {
	item, degree = s.choose(f, live, open, key)
	if s.rations == nil || degree == 0 || item == noItem {
		return item, degree
	}
	g := &s.levels[len(s.chosen)].rationing
	if !g.open() {
		return item, degree
	}
	dropped, possible := s.ration(f, live)
	g.note(!possible || 4*dropped > len(s.rations.options))
	if dropped > 0 && open > 0 {
		s.effort += f.cost
		key, possible = s.assess(f, live, open)
	}
	switch {
	case !possible:
		return noItem, 0
	case dropped > 0:
		return s.choose(f, live, open, key)
	}
	return item, degree
}

// ration removes from live the options that gain too little to be in any solution.
func (s *searcher) ration(f *frame, live []uint64) (dropped int, possible bool) {
	r := s.rations
	needed := r.findUnmet(&f.wants)
	if needed == 0 {
		return 0, true
	}
	r.weigh(f, live)
	s.updateRoom(f)
	s.effort += int64(2*len(f.wants.Items) + len(r.options)*(4+r.words) + 2*len(r.counts))
	spare := -needed
	for quota, item := range r.items {
		room := int32(1)
		if item >= s.Exact {
			room = s.room[item-s.Exact]
		}
		spare += r.fill(quota, room)
	}
	if spare < 0 || spare >= int(slices.Max(r.least)) {
		return 0, spare >= 0
	}
	for _, o := range r.options {
		// It would take the place of the least gain of its quota. The sign bit says that this loses too much.
		drop := uint64(int64(spare)-int64(r.least[o.quota]-o.gain)) >> 63
		live[o.option>>6] &^= drop << (o.option & 63)
		dropped += int(drop)
	}
	return dropped, true
}

// findUnmet notes the counted items that need an option, and returns the sum of their needs.
func (r *rations) findUnmet(w *wants) (needed int) {
	unmet, bitOf, needs := r.unmet, r.bit, w.needs[:len(w.Items)]
	clear(unmet)
	for lane, b := range w.Items {
		if bit := bitOf[b]; bit >= 0 {
			need := needs[lane] &^ (needs[lane] >> 31) // at least 0, without a branch
			unmet[bit>>6] |= uint64(uint32(-need)>>31) << (bit & 63)
			needed += int(need)
		}
	}
	return needed
}

// weigh finds the gain of each live option.
func (r *rations) weigh(f *frame, live []uint64) {
	counts, options, unmet, gains := r.counts, r.options[:0], r.unmet, r.maxGain+1
	clear(counts)
	for w, x := range live {
		for ; x != 0; x &= x - 1 {
			n := int32(w<<6 + bits.TrailingZeros64(x))
			o := f.Options[n].ID
			if quota := r.of[o]; quota >= 0 {
				gain := common(unmet, r.serves[int(o)*len(unmet):])
				counts[quota*gains+gain]++
				options = append(options, ration{n, quota, gain})
			}
		}
	}
	r.options = options
}

// fill returns the sum of a quota's greatest gains, and notes the least of them.
func (r *rations) fill(quota int, room int32) (sum int) {
	counts := r.counts[quota*int(r.maxGain+1):][:r.maxGain+1]
	r.least[quota] = 0
	for gain := r.maxGain; gain > 0 && room > 0; gain-- {
		taken := min(room, counts[gain])
		sum += int(taken) * int(gain)
		room -= taken
		if room == 0 {
			r.least[quota] = gain
		}
	}
	return sum
}
