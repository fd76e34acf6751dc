package scaling

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/internal/search"
)

type searcher struct {
	*Engine
	scaler
	finisher search.Searcher
	task     *search.Task

	levels  []*node
	chosen  []int32 // options of the model
	dropped []int32 // likewise: those that the task or the weights rule out
	sizes   []float32
	degrees []int32

	count            *big.Int
	nodes            uint64
	effort, nextPoll int
	signal           search.Signal
	pausedAt         int           // the effort when the signal came
	path             []search.Fork // deepest first
}

func (s *searcher) Search(t *search.Task) search.Result {
	if t.Expand {
		return s.finisher.Search(t)
	}
	s.task, s.count, s.nodes, s.signal, s.path = t, new(big.Int), 0, search.Continue, nil
	s.effort, s.nextPoll = 0, s.nextPoll-s.effort
	if n := s.enter(t); n != nil {
		s.visit(n, 0)
	}
	slices.Reverse(s.path)
	if s.signal == search.Pause && len(s.path) == 0 { // it got to the end first
		s.signal = search.Continue
	}
	return search.Result{Cost: search.Cost{Nodes: s.nodes, Effort: float64(s.effort)}, Count: s.count, Signal: s.signal, Path: s.path}
}

func (s *searcher) level(depth int) *node {
	if depth == len(s.levels) {
		s.levels = append(s.levels, new(node))
	}
	return s.levels[depth]
}

// enter returns the task's own node, or nil if it has no solution.
func (s *searcher) enter(t *search.Task) *node {
	var ok bool
	s.chosen, s.dropped, ok = s.Admit(t.With, t.Without)
	if !ok || !s.possible {
		return nil
	}
	n := s.level(0)
	n.room, n.out = append(n.room[:0], s.Max...), append(n.out[:0], s.root.out...)
	for _, o := range s.dropped {
		insert(n.out, s.number[o])
	}
	for _, o := range s.chosen {
		if has(s.root.out, s.number[o]) {
			return nil
		}
		s.take(n, n, s.number[o])
	}
	stored, _ := s.starts.LoadAndDelete(hash(s.chosen))
	n.rows, ok = stored.([]int32)
	if ok {
		return n
	}
	n.rows = s.root.rows
	if !s.scale(n, entrySteps) {
		return nil
	}
	return n
}

// hash is the sum of those of the options.
func hash(options []int32) (sum uint64) {
	for _, o := range options {
		x := uint64(o+1) * 0x9e3779b97f4a7c15
		sum += (x ^ x>>32) * 0xd6e8feb86659fd93
	}
	return sum
}

// spend counts some effort, and polls the task as often as that makes due.
func (s *searcher) spend(effort int) {
	s.effort += effort
	for ; s.effort >= s.nextPoll && s.signal == search.Continue; s.nextPoll += search.PollEffort {
		s.signal, s.pausedAt = s.task.Poll(), s.effort
	}
	s.nextPoll = max(s.nextPoll, s.effort)
}

// overdue reports whether no more trials are to begin. A node that is to pause first tries its
// children if it can, since each of them as a task of its own would leave all but one lane idle.
func (s *searcher) overdue() bool {
	return s.signal == search.Quit || s.signal == search.Pause && s.effort > s.pausedAt+maxOvertime
}

// visit searches below a node. If that is cut short by a pause, the path is not empty afterwards.
func (s *searcher) visit(n *node, depth int) {
	dropped := len(s.dropped)
	defer func() { s.dropped = s.dropped[:dropped] }()
	if !s.settle(n) {
		return
	}
	item := s.choose(n)
	if item == none {
		s.finish()
		return
	}
	children, child := s.children(n, item), s.level(depth+1)
	for j, t := range children {
		if s.signal == search.Continue {
			s.take(child, n, t.option)
			child.rows = t.rows
			s.chosen = append(s.chosen, s.original[t.option])
			s.visit(child, depth+1)
			s.chosen = s.chosen[:len(s.chosen)-1]
			if len(s.path) == 0 {
				continue
			}
		}
		if s.signal == search.Pause {
			s.unwind(children, j)
		}
		return
	}
}

// children tries an item's options, and returns those that are not refuted.
func (s *searcher) children(n *node, item int32) (trials []trial) {
	for j, o := range n.options {
		if has(s.column(item), o) {
			trials = append(trials, trial{option: o, rows: n.rows, entropy: int64(n.weights[j])})
		}
	}
	// The heaviest options take the most steps, so the lanes end together if those begin first.
	byEntropy := func(a, b trial) int { return cmp.Compare(b.entropy, a.entropy) }
	slices.SortFunc(trials, byEntropy)
	s.prepare(n)
	s.try(n, trials, trialSteps)
	trials = slices.DeleteFunc(trials, func(t trial) bool { return t.refuted })
	slices.SortFunc(trials, byEntropy)
	return trials
}

// unwind records a fork, and keeps the weights of the children that have not been entered.
func (s *searcher) unwind(children []trial, at int) {
	fork, own, sum := search.Fork{At: at}, hash(s.chosen), 0.0
	for j, t := range children {
		fork.Options = append(fork.Options, s.original[t.option])
		fork.Shares = append(fork.Shares, subtree(t.entropy, children[0].entropy))
		sum += fork.Shares[j]
		if j > at || j == at && len(s.path) == 0 {
			s.starts.Store(own+hash(fork.Options[j:]), t.rows)
		}
	}
	for j := range fork.Shares {
		fork.Shares[j] /= sum
	}
	s.path = append(s.path, fork)
}

// finish hands the current node to the other search.
func (s *searcher) finish() {
	r := s.finisher.Search(&search.Task{With: s.chosen, Without: s.dropped, Emit: s.task.Emit, Poll: s.task.Poll})
	if r.Count != nil {
		s.count.Add(s.count, r.Count)
	}
	s.nodes += r.Nodes
	s.effort += int(r.Effort)
	s.nextPoll += int(r.Effort) // it has polled for itself
	s.signal, s.path = max(s.signal, r.Signal), r.Path
	slices.Reverse(s.path)
}
