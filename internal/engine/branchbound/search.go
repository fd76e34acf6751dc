package branchbound

import (
	"container/heap"
	"context"
	"slices"
	"sync"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// A Search is a [search.Engine] that reports to a ranking. Its workers are goroutines
// which sleep, wherever they are, when the effort that it was given is used up.
type Search struct {
	*relaxation
	ranking *optimum.Ranking
	threads int
	memory  *memory.Budget
	partial bool // its model has only some of the solutions that the ranking is for

	refinedAt int64 // the cutoff at the last try of [Search.Refined]

	mu      sync.Mutex
	changed sync.Cond
	running sync.WaitGroup
	workers []*worker
	open    queue
	busy    int // workers that hold a node
	awake   int
	credit  float64
	ended   func() error // of the context of the last Run
	closed  bool
	prices  []float64 // of the items, at the root
	bound   int64
	nodes   uint64
}

// New returns a search that has not begun. guess has a first price for each item.
func New(ctx context.Context, m *model.Model, ranking *optimum.Ranking, guess []float64, threads int, budget *memory.Budget) (*Search, error) {
	r, err := newRelaxation(ctx, m, ranking, guess)
	if err != nil {
		return nil, err
	}
	n := r.columns.Len()
	root := &state{live: newSet(n), taken: newSet(n), prices: make([]float64, len(r.rows))}
	for j := range n {
		root.live.add(j)
	}
	for i, price := range guess {
		root.prices[i] = (price - float64(r.rebates[i])) / r.unit
	}
	s := &Search{relaxation: r, ranking: ranking, threads: max(1, threads), memory: budget, bound: -optimum.Beyond, refinedAt: optimum.Beyond}
	s.changed.L, s.open = &s.mu, queue{{parent: root, decision: noDecision, bound: -optimum.Beyond}}
	return s, nil
}

// Run implements [search.Engine]. Its verdict is the ranking's.
func (s *Search) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.credit, s.ended = s.credit+effort, ctx.Err
	if len(s.workers) == 0 {
		s.addWorker()
	}
	for s.changed.Broadcast(); s.awake > 0 || s.credit > 0 && (s.busy > 0 || len(s.open) > 0); {
		s.changed.Wait()
	}
	s.raise()
	return search.Verdict{}, ctx.Err()
}

// Close implements [search.Engine].
func (s *Search) Close(stats *cover.Stats) {
	s.mu.Lock()
	s.closed = true
	s.changed.Broadcast()
	s.mu.Unlock()
	s.running.Wait()
	for _, n := range s.open {
		s.memory.Take(-n.charged)
	}
	stats.Nodes += s.nodes
}

// Prices returns those of the items at the root's optimum, or nil if that is not known yet.
func (s *Search) Prices() []float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.prices
}

// Bound returns the one that this search has shown.
func (s *Search) Bound() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.bound
}

// raise passes on the least bound of the nodes that are left.
func (s *Search) raise() {
	bound := int64(optimum.Beyond)
	for _, n := range s.open {
		bound = min(bound, n.bound)
	}
	for _, w := range s.workers {
		bound = min(bound, w.bound)
	}
	s.bound = bound
	if !s.partial {
		s.ranking.Raise(bound)
	}
}

func (s *Search) addWorker() {
	w := s.newWorker()
	s.workers, s.awake = append(s.workers, w), s.awake+1
	s.running.Go(w.work)
}

// sleep waits until there is credit and ready is true, or reports false once the search is closed.
func (s *Search) sleep(ready func() bool) bool {
	s.awake--
	if s.awake == 0 {
		s.changed.Broadcast()
	}
	for !s.closed && (s.credit <= 0 || !ready()) {
		s.changed.Wait()
	}
	s.awake++
	return !s.closed
}

// charge takes a worker's effort from the credit, and reports whether it may go on.
func (s *Search) charge(effort int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.credit -= float64(effort)
	if s.ended() != nil || s.ranking.Proven() {
		s.credit = min(s.credit, 0)
	}
	return s.credit > 0 || s.sleep(func() bool { return true })
}

// solved notes that a worker has the optimum of a node's relaxation.
func (s *Search) solved(w *worker, n node) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.nodes++
	if n.decision == noDecision {
		w.bound = n.bound
	}
	if s.prices == nil {
		for i, price := range w.prices[:s.Items] {
			s.prices = append(s.prices, price*s.unit+float64(s.rebates[i]))
		}
	}
}

// young reports whether the tree has only its first few nodes.
func (s *Search) young() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.nodes < 4
}

// work takes open nodes until the search is closed.
func (w *worker) work() {
	s := w.search
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.sleep(func() bool { return len(s.open) > 0 }) {
		n := heap.Pop(&s.open).(node)
		s.memory.Take(-n.charged)
		s.busy++
		// The nodes in hand are searched depth first, which takes little memory.
		for hand := []node{n}; len(hand) > 0 && !w.stopped; hand = s.share(hand) {
			n, hand = hand[len(hand)-1], hand[:len(hand)-1]
			w.bound = n.bound
			if len(hand) > 0 {
				w.bound = hand[0].bound // the oldest is the least
			}
			if n.bound <= w.ranking.Cutoff() {
				s.mu.Unlock()
				hand = append(hand, w.expand(n)...)
				s.mu.Lock()
			}
		}
		s.busy, w.bound = s.busy-1, optimum.Beyond
	}
}

// share opens nodes to all workers, as far as memory allows, and returns the rest. It keeps
// the last if that is not far behind the best, since a dive down the tree finds solutions.
func (s *Search) share(hand []node) []node {
	keep := 0
	if len(hand) > 0 && s.worthFollowing(hand[len(hand)-1]) {
		keep = 1
	}
	for len(hand) > keep {
		// The budget must be left with room to work in.
		n := hand[0]
		n.charged = 2 * n.parent.bytes()
		if s.memory.Left() < s.memory.Total()/2 || !s.memory.Take(n.charged) {
			break
		}
		heap.Push(&s.open, n)
		hand = slices.Delete(hand, 0, 1)
		if len(s.workers) < s.threads && s.busy == len(s.workers) {
			s.addWorker()
		}
		s.changed.Broadcast()
	}
	return hand
}

func (s *Search) worthFollowing(n node) bool {
	if len(s.open) == 0 {
		return true
	}
	best, cutoff := s.open[0].guess, float64(s.ranking.Cutoff()-s.forced)/s.unit
	return n.guess-best <= (cutoff-best)/2
}

// A queue is a [heap.Interface] with the most promising node first.
type queue []node

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].guess < q[j].guess }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(n any)        { *q = append(*q, n.(node)) }

func (q *queue) Pop() any {
	last := len(*q) - 1
	n := (*q)[last]
	(*q)[last], *q = node{}, (*q)[:last]
	return n
}
