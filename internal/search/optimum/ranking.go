// Package optimum has what the engines share when they look for the cheapest solutions:
// the best ones so far (ranking.go), prices that turn costs into penalties which are
// never negative (prices.go), better ones (ascent.go), and a presolve that knows of costs
// (presolve.go, defaults.go).
package optimum

import (
	"cmp"
	"container/heap"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search/model"
)

// Beyond is more than any solution costs, and less than that is no bound at all.
const Beyond = cover.MaxCosts + 1

// ErrFalseSolution is wrapped by the error for a solver that has offered one.
var ErrFalseSolution = errors.New("the solver gave a false solution")

// An Entry is a solution and its cost.
type Entry struct {
	Cost     int64
	Solution cover.Solution
}

// A Ranking keeps the cheapest few of the solutions that it is offered, and a bound on
// those that it has not been. It is safe for concurrent use, so engines that run side
// by side prune with each other's solutions.
type Ranking struct {
	cost func(id int32) int64
	size int
	step int64 // divides the cost of every solution

	cutoff, bound atomic.Int64

	room     *room // shared with its parts
	defaults defaults

	mu      sync.Mutex
	kept    dearestFirst
	best    kept
	present map[packed]bool // those kept; nil if just one is wanted
	// Once it has been combined, these stand for its solutions.
	forced cover.Solution
	parts  []*Ranking
}

type kept struct {
	cost     int64
	solution packed
}

// bytes returns about what it takes to keep a solution.
func (k kept) bytes() int64 { return 100 + int64(len(k.solution)) }

// room is the memory for all but the first solution of each of some rankings.
type room struct {
	left atomic.Int64
	full func()
}

// NewRanking returns an empty ranking of so many solutions of m. cost takes an option's
// number in the problem.
func NewRanking(m *model.Model, cost func(id int32) int64, size int) *Ranking {
	r := &Ranking{cost: cost, size: size}
	if size > 1 {
		r.present = map[packed]bool{}
	}
	for _, id := range slices.Concat(m.Forced, m.ID) {
		for rest := max(cost(id), -cost(id)); rest != 0 && r.step != 1; {
			r.step, rest = rest, r.step%rest
		}
	}
	r.step = max(1, r.step)
	r.cutoff.Store(Beyond - 1)
	r.bound.Store(-Beyond)
	return r
}

// Part returns an empty ranking like r, for a component of its model.
func (r *Ranking) Part(m *model.Model) *Ranking {
	cost := r.cost
	if r.defaults.pairs != nil {
		cost = r.partCost
	}
	part := NewRanking(m, cost, r.size)
	part.room = r.room
	return part
}

// Limit has full called, on any goroutine, when the solutions of r and of its later parts take
// more than so many bytes. It should end the search.
func (r *Ranking) Limit(bytes int64, full func()) {
	r.room = &room{full: full}
	r.room.left.Store(bytes)
}

// Size returns how many solutions are wanted.
func (r *Ranking) Size() int { return r.size }

// Step returns a number that divides the cost of every solution.
func (r *Ranking) Step() int64 { return r.step }

// Costs returns the cost of each option of m, and the sum for its Forced options.
func (r *Ranking) Costs(m *model.Model) (costs []int64, forced int64) {
	costs = make([]int64, m.Options())
	for o, id := range m.ID {
		costs[o] = r.cost(id)
	}
	for _, id := range m.Forced {
		forced += r.cost(id)
	}
	return costs, forced
}

// Cutoff returns the most that a solution may cost and still be of interest. It only falls.
func (r *Ranking) Cutoff() int64 { return r.cutoff.Load() }

func (r *Ranking) costOf(s cover.Solution) (cost int64) {
	for _, id := range s {
		cost += r.cost(int32(id))
	}
	return cost
}

// Offer keeps a copy of a solution, whose options are in order, if it is new and among the best.
func (r *Ranking) Offer(s cover.Solution) {
	cost := r.costOf(s)
	if cost > r.Cutoff() {
		return
	}
	k := kept{cost, pack(s)}
	r.mu.Lock()
	defer r.mu.Unlock()
	if cost > r.Cutoff() || r.present[k.solution] {
		return
	}
	if len(r.kept) == 0 || compare(k, r.best) < 0 {
		r.best = k
	}
	more := k.bytes()
	if len(r.kept) < r.size {
		heap.Push(&r.kept, k)
	} else {
		more -= r.kept[0].bytes()
		delete(r.present, r.kept[0].solution)
		r.kept[0] = k
		heap.Fix(&r.kept, 0)
	}
	if len(r.kept) == r.size {
		r.cutoff.Store(r.kept[0].cost - r.step)
	}
	if r.present != nil {
		r.present[k.solution] = true
	}
	if len(r.kept) > 1 && r.room != nil && r.room.left.Add(-more) < 0 {
		r.room.full()
	}
}

// Raise records that every solution which costs less than bound, and no more than the
// cutoff, has been offered.
func (r *Ranking) Raise(bound int64) {
	bound = max(-Beyond, min(bound, Beyond))
	if max(bound, -bound) < Beyond {
		bound = min(Beyond, bound+(r.step-bound%r.step)%r.step)
	}
	for old := r.bound.Load(); bound > old && !r.bound.CompareAndSwap(old, bound); {
		old = r.bound.Load()
	}
}

// Proven reports whether the ranking is final.
func (r *Ranking) Proven() bool { return r.bound.Load() > r.Cutoff() }

// Bound returns a cost that no solution is below. It is -Beyond if none is known, and
// Beyond if there is no solution.
func (r *Ranking) Bound() int64 {
	bound := r.bound.Load()
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.kept) > 0 {
		bound = min(bound, r.best.cost)
	}
	return bound
}

// All yields the solutions so far, cheapest first. The caller owns each.
func (r *Ranking) All(yield func(Entry) bool) {
	r.mu.Lock()
	forced, parts := r.forced, r.parts
	r.mu.Unlock()
	if parts != nil {
		r.sums(forced, parts, yield)
		return
	}
	for _, k := range r.sorted() {
		if !yield(k.entry()) {
			return
		}
	}
}

// Best is All as a list.
func (r *Ranking) Best() []Entry { return slices.Collect(r.All) }

// sorted puts ties in the order of their options.
func (r *Ranking) sorted() []kept {
	r.mu.Lock()
	list := slices.Clone(r.kept)
	r.mu.Unlock()
	slices.SortFunc(list, compare)
	return list
}

func (k kept) entry() Entry { return Entry{k.cost, k.solution.appendTo(cover.Solution{})} }

// First returns the best solution so far. There must be one.
func (r *Ranking) First() Entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.best.entry()
}

// Incumbent returns those options of the best solution so far that m has, if there is one.
func (r *Ranking) Incumbent(m *model.Model) (options []int32) {
	for _, id := range r.First().Solution {
		o, ok := m.Find(int32(id))
		if ok {
			options = append(options, o)
		}
	}
	return options
}

// Empty reports whether no solution is known.
func (r *Ranking) Empty() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.kept) == 0
}

// Ceil returns the least integer that is not below a bound, within ±Beyond.
func Ceil(bound float64) int64 {
	switch {
	case bound > cover.MaxCosts:
		return Beyond
	case bound >= -cover.MaxCosts:
		return int64(math.Ceil(bound))
	}
	return -Beyond // also for NaN
}

func compare(a, b kept) int {
	if a.cost != b.cost {
		return cmp.Compare(a.cost, b.cost)
	}
	return cmp.Compare(a.solution, b.solution)
}

// dearestFirst is a [heap.Interface] that never shrinks.
type dearestFirst []kept

func (h dearestFirst) Len() int           { return len(h) }
func (h dearestFirst) Less(i, j int) bool { return compare(h[i], h[j]) > 0 }
func (h dearestFirst) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *dearestFirst) Push(e any)        { *h = append(*h, e.(kept)) }
func (h *dearestFirst) Pop() any          { return nil }
