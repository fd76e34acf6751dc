package factoring

import (
	"math/big"

	"github.com/dovetail/dovetail/internal/base/memory"
)

// A memo has the counts of components, by their keys, in two generations. When the young one
// has half the room, the old one is forgotten, but for those counts that have been asked for since.
type memo struct {
	young, old           map[string]*big.Int
	youngBytes, oldBytes int64 // that the budget is charged
	budget               *memory.Budget
}

// find returns a count that must not be changed, or nil.
func (m *memo) find(key []byte) *big.Int {
	n := m.young[string(key)]
	if n == nil {
		n = m.old[string(key)]
		if n != nil {
			m.store(key, n)
		}
	}
	return n
}

func (m *memo) store(key []byte, n *big.Int) {
	const entryBytes = 120
	bytes := 2 * int64(entryBytes+len(key)+n.BitLen()/8) // as much again for the collector
	if m.youngBytes > m.budget.Total()/4 || !m.budget.Take(bytes) {
		m.age()
		return
	}
	m.young[string(key)] = n
	m.youngBytes += bytes
}

// age forgets the old generation.
func (m *memo) age() {
	m.budget.Take(-m.oldBytes)
	m.old, m.oldBytes = m.young, m.youngBytes
	m.young, m.youngBytes = map[string]*big.Int{}, 0
}
