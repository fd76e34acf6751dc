package optimum

import (
	"context"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search/model"
)

// defaults are options that say only "not that one". Such an option has a single item, which is
// exact and has one other option, as the value false has for a variable that is never negated.
// Without them, a covering that came as a formula is a covering again, and has far fewer items.
type defaults struct {
	pairs  []choiceOfTwo
	total  int64           // their cost
	spared map[int32]int64 // for an option, the cost of the defaults that it displaces
}

// A choiceOfTwo has the numbers in the problem of an item's options.
type choiceOfTwo struct{ option, otherwise int32 }

// DropDefaults returns m without its default options, whose items become optional. From then on, the
// rankings from [Ranking.Part] are for that model, and [Ranking.Combine] puts the defaults back.
func (r *Ranking) DropDefaults(ctx context.Context, m *model.Model) (*model.Model, error) {
	columns, err := m.Columns(ctx)
	if err != nil {
		return nil, err
	}
	d := defaults{spared: map[int32]int64{}}
	optional, dropped := make([]bool, m.Items), make([]bool, m.Options())
	for i := range m.Exact {
		column := columns.At(i)
		if len(column) != 2 {
			continue
		}
		option, otherwise := column[0], column[1]
		if len(m.Option(otherwise)) > 1 {
			option, otherwise = otherwise, option
		}
		if len(m.Option(otherwise)) > 1 {
			continue
		}
		optional[i], dropped[otherwise] = true, true
		d.pairs = append(d.pairs, choiceOfTwo{m.ID[option], m.ID[otherwise]})
		d.total += r.cost(m.ID[otherwise])
		d.spared[m.ID[option]] += r.cost(m.ID[otherwise])
	}
	// Exact items suit some engines better, so a few are not worth giving up.
	if 2*len(d.pairs) <= int(m.Exact) {
		return m, nil
	}
	r.defaults = d
	return m.Excuse(ctx, optional, func(o int32) bool { return !dropped[o] }), ctx.Err()
}

// partCost returns what an option adds to the cost of the defaults.
func (r *Ranking) partCost(id int32) int64 { return r.cost(id) - r.defaults.spared[id] }

// complete sorts a solution, and adds the defaults that it does not displace.
func (d defaults) complete(s cover.Solution) cover.Solution {
	slices.Sort(s)
	given := len(s)
	for _, pair := range d.pairs {
		if _, displaced := slices.BinarySearch(s[:given], int(pair.option)); !displaced {
			s = append(s, int(pair.otherwise))
		}
	}
	if len(s) > given {
		slices.Sort(s)
	}
	return s
}
