package gen

import (
	"math/rand/v2"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
)

// Shuffle returns p with its items, its options and each option's entries in a
// random order. Names, bounds, colours and costs are kept, and so are the solutions.
func Shuffle(p *cover.Problem, seed uint64) (*cover.Problem, error) {
	r := newRand(seed)
	b := cover.Builder{AnyNames: true}
	renamed := make([]cover.Entry, p.NumItems())
	for _, i := range r.Perm(p.NumItems()) {
		if item := p.Item(i); item.Secondary {
			renamed[i] = b.Secondary(item.Name)
		} else {
			renamed[i] = b.Bounded(item.Name, item.Min, item.Max)
		}
	}
	var option []cover.Entry
	order := r.Perm(p.NumOptions())
	for _, k := range order {
		option = option[:0]
		for e := range p.Option(k) {
			if e.Color == 0 {
				option = append(option, renamed[e.Item])
			} else {
				option = append(option, b.Colored(renamed[e.Item], p.Color(e)))
			}
		}
		shuffle(r, option)
		b.Option(option...)
	}
	shuffled, err := b.Build()
	if err != nil || !p.HasCosts() {
		return shuffled, err
	}
	return shuffled.WithCosts(func(k int) int64 { return p.Cost(order[k]) })
}

// ShufflePieces returns p with its pieces in a random order, for a solver that has no items.
func ShufflePieces(p *tiling.Puzzle, seed uint64) *tiling.Puzzle {
	shuffled := *p
	shuffled.Pieces = slices.Clone(p.Pieces)
	shuffle(newRand(seed), shuffled.Pieces)
	return &shuffled
}

func shuffle[T any](r *rand.Rand, s []T) {
	r.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}
