package localsearch

import (
	"context"
	"math/rand/v2"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A Search is a [search.Engine].
type Search struct {
	*model.Model
	columns lists.Flat
	items   []item
	offers  []int64   // for each bounded item, what it gains with one holder more
	offered []int64   // for each option, the sum of the offers of its items that are not wide
	holders [][]int32 // for each item, the chosen options that hold it
	options []option
	broken  set // the items with too few holders, or too many

	budget   *budget // nil if any solution will do
	rate     float64 // the weight that a unit of cost is worth
	lastCost float64 // of the option of the last move that mended

	style
	random       *rand.Rand
	victims      []int32 // of the last look
	steps, looks int64   // so far
	effort       int     // since the last poll
}

// New returns a search that has chosen nothing yet.
func New(ctx context.Context, m *model.Model, seed uint64) (*Search, error) {
	columns, err := m.Columns(ctx)
	if err != nil {
		return nil, err
	}
	s := &Search{
		Model: m, columns: columns, items: make([]item, m.Items),
		offers: make([]int64, m.Primary), offered: make([]int64, m.Options()),
		holders: make([][]int32, m.Items), options: make([]option, m.Options()), broken: newSet(m.Primary),
		style: style{tabuSpread: 3}, random: rand.New(rand.NewPCG(1, seed)),
	}
	room := make([]int32, m.Items) // most items never have more than one holder
	for i := range m.Items {
		s.holders[i], s.items[i].holder = room[i:i:i+1], -1
		if i < m.Primary {
			s.items[i].weight = 1
			s.update(i)
		}
	}
	for o := range m.Options() {
		s.classify(o)
	}
	return s, nil
}

func (s *Search) classify(o int32) {
	op, entries := &s.options[o], s.Option(o)
	for _, e := range entries {
		switch {
		case e.Item < s.Exact:
			op.from++
			op.to++
		case e.Item < s.Primary:
			op.to++
			op.wide = op.wide || s.isWide(e.Item)
		}
	}
	op.plain = !op.wide && int(op.to-op.from) == len(entries)
}

// Run implements [search.Engine].
func (s *Search) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	for ; effort > 0 && ctx.Err() == nil; effort -= float64(s.effort) {
		for s.effort = 0; float64(s.effort) < min(effort, search.PollEffort); s.mend() {
			if len(s.broken.members) == 0 {
				return search.Verdict{Found: true, Solution: s.chosen()}, nil
			}
			s.tick()
		}
	}
	return search.Verdict{}, ctx.Err()
}

func (s *Search) tick() {
	s.steps++
	s.effort += 60
}

// Nodes implements [search.Tallier].
func (s *Search) Nodes() uint64 { return uint64(s.steps) }

// Close implements [search.Engine].
func (s *Search) Close(*cover.Stats) {}

func (s *Search) chosen() (options []int32) {
	for o := range s.Options() {
		if s.options[o].chosen {
			options = append(options, o)
		}
	}
	return options
}

// Most steps take one of the last items to be broken, whose data are in the cache.
const recent, anyEvery = 64, 16

// mend makes the best move for one of the broken items.
func (s *Search) mend() {
	broken := s.broken.members
	if s.random.IntN(anyEvery) != 0 {
		broken = broken[max(0, len(broken)-recent):]
	}
	i := broken[s.random.IntN(len(broken))]
	var best move
	if len(s.holders[i]) < int(s.Min[i]) {
		best = s.bestAddition(i)
	} else {
		best = s.bestRemoval(i)
	}
	if best.option < 0 {
		return
	}
	// With a budget even a gain is soon paid for elsewhere, so the item gets heavier in any case.
	if !s.raiseAll && (best.merit <= 0 || s.budget != nil) {
		s.raise(i)
	}
	s.flip(best.option)
	s.lastCost = max(0, s.cost(best.option))
	if s.raiseAll {
		for _, i := range s.window(s.broken.members, recent) {
			s.raise(i)
		}
	}
}

// raise makes a broken item heavier.
func (s *Search) raise(i int32) {
	s.items[i].weight++
	s.update(i)
}
