package kernel

import "math/bits"

// Sift tries 1 to 64 candidates in turn at a node that has the live options and
// so many open exact items. For candidate j it writes the options that stay
// live to children[j*Stride:], and the least key to keys[j]. Bit j of the
// result says that every item left open still has an option; if any is left,
// keys[j] then names the one to branch on.
//
// A covered item has no live options, like a dead one. So the test needs no
// record of which items are open, only of how many: that many lanes must be
// non-zero.
func (k Kernel) Sift(m *Matrix, live []uint64, candidates []int32, open int32, children []uint64, keys []uint32) uint64 {
	return k.sift(m, live, candidates, open, children, keys)
}

// siftPortable defines [Kernel.Sift]. It has no use for Rows.
func siftPortable(m *Matrix, live []uint64, candidates []int32, open int32, children []uint64, keys []uint32) (alive uint64) {
	words := m.Scratch[:0]
	for w, x := range live {
		if x != 0 {
			words = append(words, uint64(w))
		}
	}
	for j, c := range candidates {
		option := &m.Options[c]
		child := children[j*m.Stride:][:m.Stride]
		copy(child, live)
		for _, a := range m.Atoms[option.Start:option.End] {
			column := m.Columns[m.Offsets[a]:][:len(child)]
			for _, w := range words {
				child[w] &^= column[w]
			}
		}
		best, missing := ^uint32(0), open-option.Exact
		for lane, a := range m.Items {
			column, count, folded := m.Columns[m.Offsets[a]:][:len(child)], 0, uint64(0)
			if m.Folded {
				for _, w := range words {
					folded |= child[w] & column[w]
				}
				count = bits.OnesCount32(uint32(folded | folded>>32))
			} else {
				for _, w := range words {
					count += bits.OnesCount64(child[w] & column[w])
				}
			}
			m.Counts[lane] = uint32(count)
			missing -= int32(min(count, 1))
			best = min(best, uint32(count-1)<<(m.Shift&31)|uint32(lane))
		}
		keys[j] = best
		if missing == 0 {
			alive |= 1 << j
		}
	}
	return alive
}

// Strike writes to child the live options that none of the atoms kills. There must be an atom, and child may be live.
func (k Kernel) Strike(m *Matrix, live []uint64, atoms []int32, child []uint64) {
	k.strike(m, live, atoms, child)
}

func strikePortable(m *Matrix, live []uint64, atoms []int32, child []uint64) {
	copy(child, live[:m.Stride])
	for _, a := range atoms {
		for w, x := range m.Columns[m.Offsets[a]:][:m.Stride] {
			child[w] &^= x
		}
	}
}
