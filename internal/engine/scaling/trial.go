package scaling

import (
	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search"
)

// A trial scales one child of a node, or with the option none the node itself.
type trial struct {
	option int32

	refuted        bool
	rows           []int32 // the weights that it ended with, unless it was refuted
	slack, entropy int64
}

// A lane is the progress of a trial.
type lane struct {
	*trial // nil if the lane is idle
	steps  int
	run    int     // steps since the momentum was last dropped
	before int64   // the slack two steps ago
	needs  []int32 // for each group
}

// A scaler runs the trials of one node at a time.
type scaler struct {
	batch
	lanes [lanes]lane
	out   []uint64 // scratch
	cost  int      // of a step
}

// prepare lays out the equations over the options of a node.
func (s *searcher) prepare(n *node) {
	b, options := &s.batch, int32(len(n.options))
	b.weights, b.previous = lists.Sized(b.weights, len(n.options)+1+len(s.rows)), lists.Sized(b.previous, len(n.options)+1+len(s.rows))
	b.targets, b.tops = lists.Sized(b.targets, len(s.rows)), lists.Sized(b.tops, len(s.groups))
	b.groupEnds, b.starts = lists.Sized(b.groupEnds, len(s.groups)), lists.Sized(b.starts, 2*len(s.rows)+2)
	b.origins, b.lacks = lists.Sized(b.origins, len(n.options)), lists.Sized(b.lacks, 2*s.words)
	clear(b.groupEnds)
	clear(b.starts)
	next := b.starts[1:] // first the lists' lengths, then where each goes on, and at last where it ends
	for j, o := range n.options {
		b.origins[j] = origin{n.weights[j] + bias, stride * (o >> 5), 1 << (o & 31)}
		b.groupEnds[s.groupOf[o]] = int32(j + 1)
		for _, term := range s.terms.At(o) {
			next[term]++
		}
	}
	for g := 1; g < len(b.groupEnds); g++ {
		b.groupEnds[g] = max(b.groupEnds[g], b.groupEnds[g-1])
	}
	size := int32(0)
	for term, length := range next {
		next[term], size = size, size+(length+3)&^3
	}
	b.members = lists.Sized(b.members, int(size))
	for j, o := range n.options {
		for _, term := range s.terms.At(o) {
			b.members[next[term]] = stride * int32(j)
			next[term]++
		}
	}
	for term := range next {
		for ; next[term]&3 != 0; next[term]++ {
			b.members[next[term]] = stride * options
		}
	}
	s.cost = stepCost(len(b.members), len(b.weights), len(s.rows))
	s.spend(3 * len(b.members))
}

// try runs trials at the node that was last prepared, each for at most so many steps. It returns how
// many of them it began, which is all unless the search is to stop.
func (s *searcher) try(n *node, trials []trial, most int) (begun int) {
	for {
		busy := 0
		for l := range s.lanes {
			if s.lanes[l].trial == nil && begun < len(trials) && !s.overdue() {
				s.load(l, n, &trials[begun])
				begun++
			}
			if s.lanes[l].trial != nil {
				busy++
			}
		}
		if busy == 0 || s.signal == search.Quit {
			return begun
		}
		step(&s.batch)
		s.fresh = vector{}
		s.spend(s.cost)
		for l := range s.lanes {
			if s.lanes[l].trial != nil && s.review(l, n, most) {
				s.lanes[l].trial, s.momentum[l] = nil, 0
			}
		}
	}
}

// scale improves the weights of a node, and reports whether it may have a solution.
func (s *searcher) scale(n *node, steps int) bool {
	if !s.settle(n) {
		return false
	}
	s.prepare(n)
	own := []trial{{option: none, rows: n.rows}}
	s.try(n, own, steps)
	n.rows = own[0].rows
	return !own[0].refuted && s.settle(n)
}

// load starts a trial in lane l, from the node's weights.
func (s *searcher) load(l int, n *node, t *trial) {
	l &= lanes - 1
	lane := &s.lanes[l]
	lane.trial, lane.steps, lane.run, lane.needs = t, 0, 0, lane.needs[:0]
	rows := s.weights[len(n.options)+1:]
	for r, w := range n.rows {
		rows[r][l], s.targets[r][l] = w, n.targets[r]
	}
	for _, g := range s.groups {
		need := g.need(n.room)
		if t.option != none && g.item != none && has(s.column(g.item), t.option) {
			need--
		}
		lane.needs = append(lane.needs, need)
	}
	out := lists.Sized(s.out, s.words)
	s.out = out
	clear(out)
	if t.option != none {
		s.strike(out, n.room, t.option)
		for _, term := range s.terms.At(t.option) {
			s.targets[term>>1][l] -= sign(term)
		}
	}
	for w, x := range out {
		s.lacks[2*w][l], s.lacks[2*w+1][l] = int32(x), int32(x>>32)
	}
	s.fresh[l] = -1
	s.nodes++
	s.spend(loadCost * (4*s.words + len(n.rows)))
}

// review looks at lane l after a step, and reports whether its trial is over.
func (s *searcher) review(l int, n *node, most int) bool {
	lane := &s.lanes[l]
	entropy := -int64(s.total[l])
	slack := entropy
	for j, g := range s.groups {
		slack += int64(lane.needs[j]) * g.allowance(s.tops[j][l]-bias)
	}
	lane.steps++
	lane.run++
	if lane.steps > 1 && entropy > lane.entropy { // the momentum has carried it too far
		lane.run = 1
		if lane.option == none { // which may be far from its goal, where moves swing widely
			lane.run = -2
		}
	}
	s.momentum[l] = 0
	if lane.run > 1 {
		s.momentum[l] = -1
	}
	lane.slack, lane.entropy = slack, entropy
	slow := false
	if lane.steps%2 == 0 {
		slow = lane.steps > 2 && (lane.before-slack)/2*patience < slack && lane.option != none
		lane.before = slack
	}
	if slack >= 0 && !slow && lane.steps < most {
		return false
	}
	s.conclude(l, n)
	return true
}

// conclude ends a trial. The kernel's sums wrap round, so they prove nothing unless the rows'
// weights are too small for that.
func (s *searcher) conclude(l int, n *node) {
	lane, rows := &s.lanes[l], s.weights[len(n.options)+1:]
	entropy, largest := int64(0), int64(0)
	for r := range rows {
		w := int64(rows[r][l])
		entropy, largest = entropy-w*int64(s.targets[r][l]), max(largest, w, -w)
	}
	switch {
	case largest > int64(s.maxWeight):
		lane.rows, lane.slack, lane.entropy = n.rows, n.slack, n.entropy
	case lane.slack+entropy-lane.entropy < 0:
		lane.refuted = true
	default:
		lane.rows = make([]int32, len(rows))
		for r := range rows {
			lane.rows[r] = rows[r][l]
		}
	}
}
