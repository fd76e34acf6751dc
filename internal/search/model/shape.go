package model

import "context"

// Clashes returns about how many options one option rules out, on average.
func (m *Model) Clashes() float64 {
	sizes, sum := make([]int32, m.Items), 0.0
	for _, e := range m.entries {
		sizes[e.Item]++
	}
	for i, n := range sizes {
		if int32(i) >= m.Primary || m.Max[i] == 1 {
			sum += float64(n) * float64(n-1)
		}
	}
	return sum / float64(max(1, m.Options()))
}

// Span returns how many options, each sharing a primary item with the last, it takes to
// get from the first item to the one furthest from it. That is large on a board, and
// small in a Latin square.
func (m *Model) Span(ctx context.Context) int {
	columns, err := m.Columns(ctx)
	if err != nil || m.Primary == 0 {
		return 0
	}
	steps, met := make([]int, m.Primary), make([]bool, m.Options()) // steps are plus 1
	queue := []int32{0}
	steps[0] = 1
	for next := 0; next < len(queue) && (next&pollMask != 0 || ctx.Err() == nil); next++ {
		for _, o := range columns.At(queue[next]) {
			if met[o] {
				continue
			}
			met[o] = true
			for _, e := range m.Option(o) {
				if e.Item < m.Primary && steps[e.Item] == 0 {
					steps[e.Item], queue = steps[queue[next]]+1, append(queue, e.Item)
				}
			}
		}
	}
	return steps[queue[len(queue)-1]] - 1
}

// Range returns how often an item must and may be covered, if it is given no colour.
func (m *Model) Range(i int32) (least, most int64) {
	if i >= m.Primary {
		return 0, 1
	}
	return int64(m.Min[i]), int64(m.Max[i])
}

// Colored reports, for each item, whether any option gives it a colour.
func (m *Model) Colored() []bool {
	colored := make([]bool, m.Items)
	for _, e := range m.entries {
		colored[e.Item] = colored[e.Item] || e.Color != 0
	}
	return colored
}

// IsGraph reports whether no option has more than two entries.
func (m *Model) IsGraph() bool {
	for o := range m.Options() {
		if m.starts[o+1]-m.starts[o] > 2 {
			return false
		}
	}
	return true
}

// IsFormula reports whether most of m is clauses, which are items that must be covered and
// that all their options may cover. A covering with a bound on its size is no formula, since
// clauses cannot count.
func (m *Model) IsFormula() bool {
	sizes, inClauses := make([]int32, m.Items), 0
	for _, e := range m.entries {
		sizes[e.Item]++
	}
	for i, n := range sizes[:m.Primary] {
		if n == m.Options() && m.Max[i] > 1 && m.Max[i] < n {
			return false
		}
		if n > 1 && m.Min[i] == 1 && m.Max[i] >= n {
			inClauses += int(n)
		}
	}
	return 2*inClauses > len(m.entries)
}

// HasRation reports whether an item that may be covered several times has as many options as
// half the exact items, and allows under half of them.
func (m *Model) HasRation() bool {
	sizes := make([]int32, m.Primary-m.Exact)
	for _, e := range m.entries {
		if e.Item >= m.Exact && e.Item < m.Primary {
			sizes[e.Item-m.Exact]++
		}
	}
	for k, n := range sizes {
		if most := m.Max[m.Exact+int32(k)]; most > 1 && most < n/2 && n >= m.Exact/2 {
			return m.Exact > m.Primary/2
		}
	}
	return false
}
