package optimum

import (
	"cmp"
	"container/heap"
	"iter"
	"slices"

	"github.com/dovetail/dovetail/cover"
)

// Combine brings r up to date with the rankings of its model's components. A solution
// is the forced options and one solution of each. Only the best is put together now: the
// others are far larger than the rankings that they come from, and are left to [Ranking.All].
func (r *Ranking) Combine(forced []int32, parts []*Ranking) {
	base, bound, proven, known, solved := cover.Solution{}, r.defaults.total, true, true, true
	for _, id := range forced {
		base, bound = append(base, int(id)), bound+r.partCost(id)
	}
	best := slices.Clone(base)
	for _, part := range parts {
		// The bound is read first, so that the solutions are all that it speaks of.
		final, least := part.Proven(), part.Bound()
		switch {
		case !part.Empty():
			best = append(best, part.First().Solution...)
		case final:
			r.Raise(Beyond)
			return
		default:
			solved = false
		}
		proven, known = proven && final, known && max(least, -least) < Beyond
		if known {
			bound = max(-Beyond, min(bound+least, Beyond))
		}
	}
	if solved {
		r.Offer(r.defaults.complete(best))
		r.mu.Lock()
		r.forced, r.parts = base, parts
		r.mu.Unlock()
	}
	if proven {
		r.Raise(Beyond)
	} else if known {
		r.Raise(bound)
	}
}

// sums yields the cheapest solutions that the forced options and the parts make.
func (r *Ranking) sums(forced cover.Solution, parts []*Ranking, yield func(Entry) bool) {
	var lists [][]kept // of the parts that have a choice
	fixed := slices.Clone(forced)
	for _, part := range parts {
		list := part.sorted()
		if len(list) == 1 {
			fixed = list[0].solution.appendTo(fixed)
		} else {
			lists = append(lists, list)
		}
	}
	slices.SortStableFunc(lists, func(a, b []kept) int { return cmp.Compare(a[1].cost-a[0].cost, b[1].cost-b[0].cost) })
	picks, left, length := make([]int32, len(lists)), r.size, 0
	for c := range cheapestChoices(lists) {
		clear(picks)
		for ; c != nil; c = c.before {
			picks[c.list] = c.pick
		}
		s := append(make(cover.Solution, 0, length), fixed...)
		for j, pick := range picks {
			s = lists[j][pick].solution.appendTo(s)
		}
		s = r.defaults.complete(s)
		left, length = left-1, len(s)
		if !yield(Entry{r.costOf(s), s}) || left == 0 {
			return
		}
	}
}

// A choice takes the first solution of each list, but for the picks along its chain, whose
// lists come ever earlier. The nil choice takes every first one.
type choice struct {
	extra      int64 // its cost, less that of the nil choice
	list, pick int32
	before     *choice
}

// cheapestChoices yields the ways to take one solution from each list, cheapest first. Each list
// is sorted, and the lists are in the order of what their second solution adds to their first.
//
// It is Eugene Lawler's scheme: each choice follows from just one that is no dearer, so a heap
// need hold only the successors of those yielded. A choice's last pick can move on in its list,
// or be joined by the next list's second, or, if it is a second itself, give way to that.
func cheapestChoices(lists [][]kept) iter.Seq[*choice] {
	return func(yield func(*choice) bool) {
		var next choices
		add := func(before *choice, list, pick int32) {
			if int(list) == len(lists) || int(pick) == len(lists[list]) {
				return
			}
			c := &choice{lists[list][pick].cost - lists[list][0].cost, list, pick, before}
			if before != nil {
				c.extra += before.extra
			}
			heap.Push(&next, c)
		}
		if !yield(nil) {
			return
		}
		add(nil, 0, 1)
		for len(next) > 0 {
			c := heap.Pop(&next).(*choice)
			if !yield(c) {
				return
			}
			add(c.before, c.list, c.pick+1)
			add(c, c.list+1, 1)
			if c.pick == 1 {
				add(c.before, c.list+1, 1)
			}
		}
	}
}

// choices is a [heap.Interface] with the cheapest first.
type choices []*choice

func (h choices) Len() int           { return len(h) }
func (h choices) Less(i, j int) bool { return h[i].extra < h[j].extra }
func (h choices) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *choices) Push(c any)        { *h = append(*h, c.(*choice)) }

func (h *choices) Pop() any {
	last := len(*h) - 1
	c := (*h)[last]
	*h = (*h)[:last]
	return c
}
