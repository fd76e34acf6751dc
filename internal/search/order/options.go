package order

import (
	"cmp"
	"container/heap"
	"context"
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search/model"
)

// Options returns the options in an order in which to build one solution, in about linear time.
//
// It goes through the items, and always takes the one on the frontier that has the fewest options left.
// On a board that starts in a corner and keeps the rest in one compact piece, so a search that follows it
// walls no cells in, and meets a mistake soon after making it. All kinds of item count, since secondary
// ones may be all that joins the others. One that is in options everywhere comes last, and does no harm.
func Options(ctx context.Context, m *model.Model) ([]int32, error) {
	columns, err := m.Columns(ctx)
	if err != nil {
		return nil, err
	}
	w := walk{Model: m, columns: columns, items: make([]walked, m.Items), spent: make([]bool, m.Options())}
	starts := make([]int32, m.Items)
	for i := range m.Items {
		starts[i], w.items[i] = i, walked{number: i, left: int32(len(columns.At(i)))}
	}
	slices.SortFunc(starts, func(a, b int32) int { return cmp.Or(int(w.items[a].left-w.items[b].left), int(a-b)) })
	for _, start := range starts {
		for i := start; i >= 0 && w.items[i].turn == 0; i = w.next() {
			if w.turns.Len()&turnsPerPoll == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			w.take(i)
		}
	}
	w.sortTurns(ctx)
	return w.turns.Values, ctx.Err()
}

// turnsPerPoll is a mask that spaces out the looks at a context.
const turnsPerPoll = 1<<4 - 1

// A walk takes items one at a time, and spends their options.
type walk struct {
	*model.Model
	columns  lists.Flat
	items    []walked
	spent    []bool     // for each option
	turns    lists.Flat // for each item taken, the options that it has spent
	frontier waiting
	arrivals int32

	fresh, touched []int32 // scratch
}

// walked is what a walk knows of an item. Times are from 1, and 0 is "not yet".
type walked struct {
	number  int32
	left    int32 // its options that are not spent
	arrival int32 // when it joined the frontier
	touched int32 // the last turn that spent one of its options
	turn    int32 // when it was taken
	rank    int64 // by left, and of equals the one that has waited longest, which makes rows and not a spiral
	place   int   // in the frontier
}

// take gives item i the next turn.
func (w *walk) take(i int32) {
	now := w.turns.Len() + 1
	w.items[i].turn = now
	w.fresh, w.touched = w.fresh[:0], w.touched[:0]
	for _, o := range w.columns.At(i) {
		if w.spent[o] {
			continue
		}
		w.spent[o], w.fresh = true, append(w.fresh, o)
		for _, e := range w.Option(o) {
			it := &w.items[e.Item]
			it.left--
			if it.touched != now && it.turn == 0 {
				it.touched, w.touched = now, append(w.touched, e.Item)
			}
		}
	}
	w.turns.Append(w.fresh)
	for _, j := range w.touched {
		it := &w.items[j]
		if it.arrival == 0 {
			w.arrivals++
			it.arrival, it.place = w.arrivals, len(w.frontier)
			w.frontier = append(w.frontier, it)
		}
		it.rank = int64(it.left)<<32 | int64(it.arrival)
		heap.Fix(&w.frontier, it.place)
	}
}

// next takes the best item off the frontier, or returns -1 if that is empty.
func (w *walk) next() int32 {
	if len(w.frontier) == 0 {
		return -1
	}
	it, _ := heap.Pop(&w.frontier).(*walked)
	return it.number
}

// sortTurns puts first, of the options of one turn, those whose items are taken soonest on average.
// They leave the smoothest frontier.
func (w *walk) sortTurns(ctx context.Context) {
	mean := make([]float32, w.Options())
	for t := int32(0); t < w.turns.Len() && (t&turnsPerPoll != 0 || ctx.Err() == nil); t++ {
		for _, o := range w.turns.At(t) {
			for _, e := range w.Option(o) {
				mean[o] += float32(w.items[e.Item].turn - t)
			}
			mean[o] /= float32(len(w.Option(o)))
		}
		slices.SortFunc(w.turns.At(t), func(a, b int32) int { return cmp.Or(cmp.Compare(mean[a], mean[b]), int(a-b)) })
	}
}

// waiting is a heap of items, the lowest rank first.
type waiting []*walked

func (h waiting) Len() int           { return len(h) }
func (h waiting) Less(a, b int) bool { return h[a].rank < h[b].rank }
func (h *waiting) Push(any)          {} // items are appended, and then fixed

func (h waiting) Swap(a, b int) {
	h[a], h[b] = h[b], h[a]
	h[a].place, h[b].place = a, b
}

func (h *waiting) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
