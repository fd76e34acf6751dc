package kernel

import (
	"math/bits"

	"github.com/dovetail/dovetail/internal/base/lists"
)

// Transpose gives each of the Items a lane for kernel k, unless stop says to give up.
// It needs the columns, Stride and Words, and fills in the fields that depend on those.
func (m *Matrix) Transpose(k Kernel, stop func() bool) {
	width := k.Width()
	m.Lanes = (len(m.Items) + width - 1) / width * width
	m.Shift = bits.Len(uint(max(1, m.Lanes) - 1))
	m.Counts, m.Scratch = lists.Sized(m.Counts, m.Lanes), lists.Sized(m.Scratch, m.Stride)
	if k == Portable { // which reads the columns
		return
	}
	pairs, marks := (m.Words+1)/2, (m.Words+63)/64
	m.Rows = lists.Sized(m.Rows, 2*pairs*m.Lanes)
	m.Blocks = lists.Sized(m.Blocks, (m.Lanes+BlockLanes-1)/BlockLanes*marks)
	clear(m.Blocks)
	for w := range pairs {
		if w&63 == 63 && stop() {
			return
		}
		low, high, words := m.Rows[2*w*m.Lanes:][:m.Lanes], m.Rows[(2*w+1)*m.Lanes:][:m.Lanes], m.Columns[w:]
		for first := 0; first < len(m.Items); first += BlockLanes {
			used := uint64(0)
			for lane, a := range m.Items[first:min(first+BlockLanes, len(m.Items))] {
				x := words[m.Offsets[a]]
				low[first+lane], high[first+lane] = uint32(x), uint32(x>>32)
				used |= x
			}
			m.Blocks[first/BlockLanes*marks+w/32] |= (min(1, used<<32) | min(1, used>>32)<<1) << (w % 32 * 2)
		}
		clear(low[len(m.Items):])
		clear(high[len(m.Items):])
	}
}
