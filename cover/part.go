package cover

import "slices"

// Part returns the problem that has only some of p's items and options, with no costs. Each list has
// different numbers, which become 0, 1, 2 and so on. The other items are struck from the options.
func (p *Problem) Part(items, options []int) *Problem {
	q := &Problem{colors: p.colors, escaped: p.escaped, byName: new(nameIndex), ends: make([]int32, 0, len(options))}
	next := make([]int32, len(p.items)) // each item's new number, plus 1
	for j, i := range items {
		q.items, next[i] = append(q.items, p.items[i]), int32(j+1)
	}
	for _, k := range options {
		for _, e := range p.option(k) {
			if next[e.Item] > 0 {
				q.entries = append(q.entries, Entry{Item: next[e.Item] - 1, Color: e.Color})
			}
		}
		q.ends = append(q.ends, int32(len(q.entries)))
	}
	return q
}

// WithMinimums returns p with another lower bound for each primary item, which is kept between 0 and the item's Max.
// The two problems share their options, so this is quick.
func (p *Problem) WithMinimums(least func(item int) int) *Problem {
	q := *p
	q.items = slices.Clone(p.items)
	for i, item := range q.items {
		if !item.Secondary {
			q.items[i].Min = min(max(0, least(i)), item.Max)
		}
	}
	return &q
}
