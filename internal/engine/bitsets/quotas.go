package bitsets

import "math/bits"

// quotas bound how much need the options still to be chosen can meet. It is the counting argument of
// covering: ten discs of thirteen cells cannot cover 140, however they lie.
//
// Each option that meets some need belongs to one quota, which is an item of it that has an upper
// bound. An option's gain is how many items with a need it holds. A quota with room r can meet at
// most its r greatest gains, and all the quotas together must meet the sum of the needs.
type quotas struct {
	items   []int32  // for each quota
	of      []int32  // for each option, its quota; -1 if it meets no need
	serves  []uint64 // for each option, so many words: the counted items that it holds
	words   int
	bit     []int32 // for each bounded item, its bit there; -1 if its need is not counted
	maxGain int32
}

// newQuotas returns nil if the argument does not apply.
func (l *Layout) newQuotas() *quotas {
	if len(l.root.wants.Items) < 2 {
		return nil
	}
	scarcest := l.scarcestItems()
	q := &quotas{of: make([]int32, l.Options()), bit: make([]int32, l.Primary-l.Exact)}
	// A need is not counted if an option meets it without a quota, or if the item is itself a quota.
	for o, item := range scarcest {
		for _, b := range l.bounds.needy.At(int32(o)) {
			if item < 0 || item == l.Exact+b {
				q.bit[b] = -1
			}
		}
	}
	counted := int32(0)
	for b, bit := range q.bit {
		q.bit[b] = -1
		if bit == 0 && l.Min[int(l.Exact)+b] > 0 {
			q.bit[b] = counted
			counted++
		}
	}
	q.words = int(counted+63) / 64
	q.serves = make([]uint64, q.words*int(l.Options()))
	number := map[int32]int32{}
	for o, item := range scarcest {
		gain := int32(0)
		for _, b := range l.bounds.needy.At(int32(o)) {
			if q.bit[b] >= 0 {
				insert(q.serves[o*q.words:], q.bit[b])
				gain++
			}
		}
		q.of[o], q.maxGain = -1, max(q.maxGain, gain)
		if gain == 0 {
			continue
		}
		if _, known := number[item]; !known {
			number[item] = int32(len(q.items))
			q.items = append(q.items, item)
		}
		q.of[o] = number[item]
	}
	if q.maxGain < 2 { // the kernel's tally sees nearly as much
		return nil
	}
	return q
}

// scarcestItems returns, for each option, its item that has the most options for its room, or -1 if none has an upper bound.
func (l *Layout) scarcestItems() []int32 {
	crowding := make([]float32, l.Primary)
	for o := range l.Options() {
		for _, e := range l.Option(o) {
			if e.Item < l.Exact || e.Item < l.Primary && l.bounds.room[e.Item-l.Exact] > 0 {
				crowding[e.Item] += 1 / float32(l.Max[e.Item])
			}
		}
	}
	scarcest := make([]int32, l.Options())
	for o := range l.Options() {
		best, most := int32(-1), float32(0)
		for _, e := range l.Option(o) {
			if e.Item < l.Primary && crowding[e.Item] > most {
				best, most = e.Item, crowding[e.Item]
			}
		}
		scarcest[o] = best
	}
	return scarcest
}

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

// decide is choose, after the quotas have had their say.
func (s *searcher) decide(f *frame, live []uint64, open int32, key uint32) (item, degree int32) {
	if s.rations == nil {
		return s.choose(f, live, open, key)
	}
	if g := &s.levels[len(s.chosen)].rationing; g.open() {
		dropped, possible := s.ration(f, live)
		g.note(dropped || !possible)
		if dropped && open > 0 {
			s.effort += f.cost
			key, possible = s.assess(f, live, open)
		}
		if !possible {
			return noItem, 0
		}
	}
	return s.choose(f, live, open, key)
}

// ration removes from live the options that gain too little to be in any solution.
func (s *searcher) ration(f *frame, live []uint64) (dropped, possible bool) {
	r := s.rations
	needed := r.findUnmet(&f.wants)
	if needed == 0 {
		return false, true
	}
	r.weigh(f, live)
	s.effort += int64(len(f.wants.Items) + len(r.options)*(4+r.words) + len(r.counts))
	spare := -needed
	for quota, item := range r.items {
		room := int32(1)
		if item >= s.Exact {
			room = s.room[item-s.Exact]
		}
		spare += r.fill(quota, room)
	}
	if spare < 0 {
		return false, false
	}
	for _, o := range r.options {
		// It would take the place of the least gain of its quota.
		if int(r.least[o.quota]-o.gain) > spare {
			remove(live, o.option)
			dropped = true
		}
	}
	return dropped, true
}

// findUnmet notes the counted items that need an option, and returns the sum of their needs.
func (r *rations) findUnmet(w *wants) (needed int) {
	clear(r.unmet)
	for lane, b := range w.Items {
		if bit := r.bit[b]; bit >= 0 {
			need := max(0, w.needs[lane])
			r.unmet[bit>>6] |= uint64(min(need, 1)) << (bit & 63)
			needed += int(need)
		}
	}
	return needed
}

// weigh finds the gain of each live option.
func (r *rations) weigh(f *frame, live []uint64) {
	clear(r.counts)
	r.options = r.options[:0]
	for w, x := range live {
		for ; x != 0; x &= x - 1 {
			n := int32(w<<6 + bits.TrailingZeros64(x))
			o := f.Options[n].ID
			if quota := r.of[o]; quota >= 0 {
				gain := common(r.unmet, r.serves[int(o)*r.words:])
				r.counts[quota*(r.maxGain+1)+gain]++
				r.options = append(r.options, ration{n, quota, gain})
			}
		}
	}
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
