package bitsets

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
	// With gains of 1 the kernel's tally sees nearly as much, and very many small quotas are slow to add up.
	if q.maxGain < 2 || len(q.items)*int(q.maxGain) > l.Entries() {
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
