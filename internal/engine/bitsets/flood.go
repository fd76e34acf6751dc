package bitsets

import (
	"slices"

	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/engine/bitsets/memo"
)

// A flood counts a small subtree a level at a time, in waves of many nodes, which
// the kernel does several times as fast as a depth-first search can feed it. It
// keeps no path, so it cannot pause, list solutions or use the memo. If the
// subtree proves large, the flood is abandoned and the node searched as usual.
type flood struct {
	*searcher
	frame     *frame
	live      []uint64 // at its root
	tried     int
	solutions int
}

const (
	maxFloodNodes = 1500   // the largest subtree to flood, by its expected size
	floodPatience = 30_000 // how many nodes a flood tries before it gives up
	maxFloodCost  = 150    // in a dearer frame it is better to go on renumbering
)

// flood reports whether it has dealt with the node.
func (s *searcher) flood(f *frame, live []uint64, open, item int32) bool {
	if f.cost > maxFloodCost || f.Words > kernel.MaxFloodWords {
		return false
	}
	// When solutions are wanted, a flood can only show that there are none.
	if s.task.Emit != nil && s.total.Small*64 > s.nodes {
		return false
	}
	lane, _ := slices.BinarySearch(f.Items, item)
	fl := flood{searcher: s, frame: f, live: live}
	root := [1]kernel.Node{{Key: uint32(lane), Open: open}}
	complete := fl.run(0, root[:], live)
	s.nodes += uint64(fl.tried)
	s.effort += int64(fl.tried) * f.cost
	if !complete || s.task.Emit != nil && fl.solutions > 0 {
		return false
	}
	s.total.Add(memo.Count{Small: uint64(fl.solutions)})
	return true
}

func (fl *flood) run(depth int, parents []kernel.Node, lives []uint64) (complete bool) {
	if depth == len(fl.waves) {
		fl.waves = append(fl.waves, new(kernel.Wave))
	}
	wave, m := fl.waves[depth], &fl.frame.Matrix
	wave.Fit(m.Stride)
	for len(parents) > 0 {
		n, tried, survivors, solutions := fl.kernel.Flood(m, fl.live, parents, lives, wave)
		if n == 0 || fl.tried > floodPatience {
			return false
		}
		fl.tried, fl.solutions, fl.effort = fl.tried+tried, fl.solutions+solutions, fl.effort+nodeCost
		if survivors > 0 && !fl.run(depth+1, wave.Nodes[:survivors], wave.Children) {
			return false
		}
		parents = parents[n:]
	}
	return true
}

// reviewFlood sets the size of subtree to flood. The more the memo saves, the
// more is lost by doing without it.
func (s *searcher) reviewFlood() {
	if s.engine.Omit&Flooding != 0 || s.kernel == kernel.Portable || s.engine.Rule != Fewest || s.Primary > s.Exact {
		return
	}
	gain := s.gain()
	s.floodLimit = float32(maxFloodNodes / (gain * gain * gain))
}
