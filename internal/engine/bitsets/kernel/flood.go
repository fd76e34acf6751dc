package kernel

import "math/bits"

// A Node is a live node of the search that is not a solution.
type Node struct {
	Key    uint32 // names the item to branch on
	Open   int32  // exact items
	Offset int32  // where its live set starts, in words
}

// A Wave is room for the children of some nodes.
type Wave struct {
	Nodes    []Node
	Children []uint64
	Pairs    []uint64 // scratch
}

const (
	// WaveSize is the most children that a wave holds.
	WaveSize = 256
	// MaxFloodWords is the most Words that a flooded matrix may have.
	MaxFloodWords = 31
)

// Fit makes w large enough for sets of so many words.
func (w *Wave) Fit(stride int) {
	if w.Nodes == nil {
		w.Nodes, w.Pairs = make([]Node, WaveSize+1), make([]uint64, 3*(WaveSize+MaxFloodWords))
	}
	if len(w.Children) < WaveSize*stride {
		w.Children = make([]uint64, WaveSize*stride)
	}
}

// Flood sifts the candidates of many parents in one go. Their live sets are in
// lives, each a subset of live. It takes the first parents whose candidates are at most WaveSize. The
// children that are alive and not solutions become w.Nodes[:survivors], with
// their sets in w.Children.
//
// Sift's caller waits for each result, and cannot predict how many candidates
// or survivors there will be. Here no candidate depends on another and no branch
// depends on the data, so the processor runs at its full width.
func (k Kernel) Flood(m *Matrix, live []uint64, parents []Node, lives []uint64, w *Wave) (taken, tried, survivors, solutions int) {
	return k.flood(m, live, parents, lives, w)
}

func floodPortable(m *Matrix, parents []Node, lives []uint64, w *Wave) (taken, tried, survivors, solutions int) {
	for _, parent := range parents {
		live := lives[parent.Offset:][:m.Stride]
		column := m.Columns[m.Offsets[m.Items[parent.Key&(1<<m.Shift-1)]]:]
		room := WaveSize - tried
		for word, x := range live {
			room -= bits.OnesCount64(x & column[word])
		}
		if room < 0 {
			break
		}
		taken++
		for word, x := range live {
			for x &= column[word]; x != 0; x &= x - 1 {
				candidate, key := [1]int32{int32(word<<6 + bits.TrailingZeros64(x))}, [1]uint32{}
				alive := siftPortable(m, live, candidate[:], parent.Open, w.Children[tried*m.Stride:], key[:]) != 0
				if open := parent.Open - m.Options[candidate[0]].Exact; open == 0 {
					solutions++
				} else if alive {
					w.Nodes[survivors] = Node{key[0], open, int32(tried * m.Stride)}
					survivors++
				}
				tried++
			}
		}
	}
	return taken, tried, survivors, solutions
}
