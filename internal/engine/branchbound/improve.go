package branchbound

import (
	"context"
	"slices"

	"github.com/dovetail/dovetail/cover"
)

// improveIfDue gives improve its part of the effort, and reports whether the cutoff has
// fallen. Only the tries that fail are charged for.
func (w *worker) improveIfDue() bool {
	const part = 5
	if w.search.partial || w.improving*part >= w.effort || w.ranking.Empty() {
		return false
	}
	first := w.ranking.Cutoff()
	for due := w.effort / part; w.improving < due && !w.stopped; {
		start, cutoff := w.effort, w.ranking.Cutoff()
		w.improve()
		if w.ranking.Cutoff() == cutoff {
			w.improving += w.effort - start + 1
		}
	}
	return w.ranking.Cutoff() < first
}

// improve keeps most of the best solution, and gives the rest to a short search of its own
// (Paul Shaw's large neighbourhood search). It lets go of the options that are in the way
// of the present fractions (Danna, Rothberg and Le Pape). That part grows while such searches
// finish, and shrinks when they do not.
func (w *worker) improve() {
	const slice, turns = 1e6, 30
	ctx := context.Background() // each step is short, and spend says when to stop
	kept := w.loosen(w.ranking.Incumbent(w.Model))
	m, err := w.Reduce(ctx, kept, nil)
	if err == nil {
		m, err = w.ranking.Presolve(ctx, m)
	}
	if err != nil || !w.spend(15*w.Entries()+200*m.Entries()) {
		return
	}
	part, err := New(ctx, m, w.ranking, w.ranking.Taxes(m), 1, w.search.memory)
	if err != nil {
		return
	}
	defer part.Close(new(cover.Stats))
	part.partial = true
	for range turns {
		_, err := part.Run(ctx, slice)
		if err != nil || !w.spend(int(slice-part.credit)) {
			return
		}
		if part.Bound() > w.ranking.Cutoff() {
			w.neighborhood = min(0.8, w.neighborhood*1.1)
			return
		}
	}
	w.neighborhood /= 1.3
}

// loosen returns a solution without a connected part of it.
func (w *worker) loosen(solution []int32) []int32 {
	if len(solution) == 0 {
		return nil
	}
	owners := map[int32][]int32{}
	for _, o := range solution {
		for _, e := range w.Option(o) {
			owners[e.Item] = append(owners[e.Item], o)
		}
	}
	freed := map[int32]bool{}
	var reached []int32 // items
	free := func(o int32) {
		for _, e := range w.Option(o) {
			reached = append(reached, e.Item)
			if len(owners[e.Item]) > 0 {
				freed[owners[e.Item][w.random.IntN(len(owners[e.Item]))]] = true
			}
		}
	}
	free(w.fractions[w.random.IntN(len(w.fractions))].option)
	for tries := 0; float64(len(freed)) < w.neighborhood*float64(len(solution)) && tries < 20*len(solution); tries++ {
		// An item near the start is likelier, which keeps the part compact.
		item := reached[w.random.IntN(1+w.random.IntN(len(reached)))]
		if own := owners[item]; len(own) > 0 {
			item = w.Option(own[0])[w.random.IntN(len(w.Option(own[0])))].Item
		}
		free(w.favourite(item))
	}
	return slices.DeleteFunc(solution, func(o int32) bool { return freed[o] })
}

// favourite returns an option of an item at random, by how much of it the relaxation holds.
func (w *worker) favourite(item int32) int32 {
	holders, left := w.holders.At(item), w.random.Float64()*1.1
	w.spend(3 * len(holders))
	for _, o := range holders {
		if w.place[o] >= 0 {
			left -= w.solver.Value(w.place[o])
			if left < 0 {
				return o
			}
		}
	}
	best := holders[w.random.IntN(len(holders))]
	for range 8 {
		o := holders[w.random.IntN(len(holders))]
		if w.live.has(o) && w.net[o] < w.net[best] {
			best = o
		}
	}
	return best
}
