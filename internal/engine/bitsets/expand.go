package bitsets

import (
	"math/bits"

	"github.com/dovetail/dovetail/internal/search"
)

// expand pauses with the branches of one node, leaving out those that die at
// once. The effort is set to what the node would cost in the course of a search,
// where it would have a frame of about its own size.
func (s *searcher) expand(f *frame, live []uint64, open int32, key uint32) {
	entered := s.effort
	item, degree := s.decide(f, live, open, key)
	choosing := s.effort - entered // with many bounded items, that is most of a node
	if degree > 1 && uint32(item) < uint32(s.Exact) {
		expected := s.yields.at(int(common(live, live))).expected()
		if expected > s.floodLimit/4 { // a smaller subtree would be well inside a flood
			item, degree = s.guide(f, live, open, item, degree, expected)
		}
	}
	var fork search.Fork
	state := s.stateAt(len(s.chosen))
	switch {
	case degree == 0:
		return
	case item == noItem:
		s.solution()
		return
	case open > 0 && s.engine.Fit && s.exclusions == 0:
		slot := &s.fit.slots[firstOpen(state)]
		fork.Options = slot.options(nil, state)
		s.effort = int64(len(fork.Options)) * slot.cost
	case item >= s.Exact:
		b := item - s.Exact
		fork = s.boundedFork(live, f.Columns[f.bounded[b]:], f.need(b), 0)
		for j, n := range fork.Options {
			fork.Options[j] = f.Options[n].ID
		}
	default:
		fork.Options = s.survivors(f, live, open, item)
		options := 3 * int(common(live, live)) / 2
		cost := min(f.cost, s.fittedCost(open, options))
		s.effort = choosing + int64(s.nodes-1)*cost
		if s.floodLimit < 100 || cost > maxFloodCost {
			s.effort += nodeCost
		}
		if s.weights != nil {
			s.effort += int64(s.nodes-1) * weighCost(int(open))
		}
		s.nodes -= uint64(len(fork.Options)) // each counts itself when its turn comes
	}
	if len(fork.Options) > 0 {
		s.signal, s.path = search.Pause, []search.Fork{fork}
	}
}

// survivors returns the options of an exact item that leave the node alive.
func (s *searcher) survivors(f *frame, live []uint64, open, item int32) (options []int32) {
	l := s.levels[len(s.chosen)]
	l.candidates = members(l.candidates[:0], live, f.column(item))
	for at := 0; at < len(l.candidates); at += f.batch {
		batch := l.candidates[at:min(at+f.batch, len(l.candidates))]
		if s.effort > maxBuildCost { // enough: the rest go unexamined
			for _, n := range batch {
				options = append(options, f.Options[n].ID)
			}
			s.nodes += uint64(len(batch))
			continue
		}
		alive := s.sift(f, l, live, batch, open)
		s.learn(f, l, live, item, len(batch), alive)
		for ; alive != 0; alive &= alive - 1 {
			options = append(options, f.Options[batch[bits.TrailingZeros64(alive)]].ID)
		}
	}
	return options
}

// branches returns how many branches expand has found.
func (s *searcher) branches() int {
	if len(s.path) == 0 {
		return 0
	}
	return len(s.path[0].Options)
}
