package model

// OnlySwitches reports whether no exact item has more than two options, as in a problem about
// the subsets of something.
func (m *Model) OnlySwitches() bool {
	sizes := make([]uint8, m.Exact)
	for _, e := range m.entries {
		if e.Item >= m.Exact {
			continue
		}
		sizes[e.Item]++
		if sizes[e.Item] > 2 {
			return false
		}
	}
	return true
}
