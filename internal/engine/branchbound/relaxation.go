package branchbound

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search/lp"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// A relaxation is a model as a linear program. Its first variables are the options, and
// its first rows the items.
//
// A colour of an item has two more variables, "used" and "unused", which add up to 1.
// "Used" takes the item's one place. "Unused" is in a row with each option that gives the
// colour, or with several that rule each other out anyway, and such a row holds at most 1.
type relaxation struct {
	*model.Model
	holders      lists.Flat // for each item, its options
	columns      lists.Flat // for each variable, its rows
	rows         []lp.Range
	single       []bool // for each item, whether it takes at most one option
	strengthened bool   // by cliques
	longest      int    // of the columns
	demand       int    // how many options the items want in all, beyond 1 each

	scale
	floor []float64 // for each variable, its cost, less all that rounding could take from it
	// perturbed is what the simplex method is given: each cost in units, less a random perturbation,
	// so that it meets no ties. At prices that suit those costs, the true ones lose only
	// the perturbations of one solution.
	perturbed []float64
}

// epsilon is twice the most that one operation in floating point is off, as a part of its result.
const epsilon = 0x1p-52

func newRelaxation(ctx context.Context, m *model.Model, ranking *optimum.Ranking, guess []float64) (*relaxation, error) {
	r := &relaxation{Model: m}
	var err error
	r.holders, err = m.Columns(ctx)
	if err != nil {
		return nil, err
	}
	atoms, err := m.Atoms(ctx)
	if err != nil {
		return nil, err
	}
	for i, colored := range m.Colored() {
		least, most := m.Range(int32(i))
		r.rows, r.single = append(r.rows, lp.Range{Low: float64(least), High: float64(most)}), append(r.single, most == 1 && !colored)
	}
	r.addColumns(ctx, atoms)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	r.addCosts(newScale(m, ranking, guess), ranking.Step())
	for i := range m.Items {
		r.demand += max(0, r.wants(i)-1)
	}
	return r, ctx.Err()
}

// wants guesses how many options hold an item in a good solution. That is as many as it needs, or
// as many as it has room for of those that pay.
func (r *relaxation) wants(i int32) int {
	least, most := r.Range(i)
	paying, holders := int64(0), r.holders.At(i)
	for _, o := range holders {
		if r.costs[o] < 0 {
			paying++
		}
	}
	return int(min(max(least, paying), most, int64(len(holders))))
}

func (r *relaxation) addRow(least float64) int32 {
	r.rows = append(r.rows, lp.Range{Low: least, High: 1})
	return int32(len(r.rows) - 1)
}

func (r *relaxation) addColumns(ctx context.Context, atoms model.Atoms) {
	type rivals struct{ atom, group int32 }
	rowOf, unused := map[rivals]int32{}, make([][]int32, len(atoms.ItemOf)-int(r.Items))
	var column []int32
	for o := range r.Options() {
		if ctx.Err() != nil {
			return
		}
		group := r.Option(o)[0].Item
		if !r.single[group] {
			group = ^o
		}
		column = column[:0]
		for _, atom := range atoms.OfOption.At(o) {
			row := atom
			if atom >= r.Items {
				row = rowOf[rivals{atom, group}]
				if row == 0 {
					row = r.addRow(0)
					rowOf[rivals{atom, group}], unused[atom-r.Items] = row, append(unused[atom-r.Items], row)
				}
			}
			column = append(column, row)
		}
		r.columns.Append(column)
	}
	for color, rows := range unused {
		either := r.addRow(1)
		r.columns.Append([]int32{atoms.ItemOf[int(r.Items)+color], either})
		r.columns.Append(append(rows, either))
	}
}

// setColumns also works out what rounding could do to a sum along them.
func (r *relaxation) setColumns(columns lists.Flat) {
	r.columns, r.floor = columns, r.floor[:0]
	for j, cost := range r.costs {
		n := len(columns.At(int32(j)))
		r.longest, r.floor = max(r.longest, n), append(r.floor, float64(cost)-epsilon*float64(n+4)*math.Abs(float64(cost)))
	}
}

func (r *relaxation) addCosts(s scale, step int64) {
	const loss = 0.02 // of a bound, in steps
	r.scale = s
	r.costs = append(r.costs, make([]int64, r.columns.Len()-r.Options())...)
	perturbation := max(1e-6, loss*float64(step)/r.unit/float64(1+len(r.rows)))
	random := rand.New(rand.NewPCG(1, 1))
	for _, cost := range r.costs {
		r.perturbed = append(r.perturbed, float64(cost)/r.unit-perturbation*random.Float64())
	}
	r.setColumns(r.columns)
}
