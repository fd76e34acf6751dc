package certificates

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/dovetail/dovetail/internal/search/lp"
	"github.com/dovetail/dovetail/internal/search/model"
)

// stepCost is the effort of what the simplex method counts as one.
const stepCost = 2

// Real looks for weights which show that not even fractions of the options can meet
// the items' ranges (Farkas's lemma). It returns nil if they can, if the factors of a
// basis outgrow so many bytes, or if spend stops it.
func Real(m *model.Model, memory int64, spend func(effort int) bool) *Weights {
	p := lp.Program{Bounds: slices.Repeat([]lp.Range{{High: math.Inf(1)}}, int(m.Options()))}
	for i := range m.Items {
		least, most := m.Range(i)
		p.Rows = append(p.Rows, lp.Range{Low: float64(least), High: float64(most)})
	}
	random := rand.New(rand.NewPCG(1, 1))
	var column []int32
	for o := range m.Options() {
		column = column[:0]
		for _, e := range m.Option(o) {
			if e.Color == 0 {
				column = append(column, e.Item)
			}
		}
		// Any positive costs would do. Random ones leave no ties to cycle on.
		p.Cost = append(p.Cost, float64(len(column))*(1+random.Float64()))
		p.Columns.Append(column)
		if !spend(30 * len(column)) {
			return nil
		}
	}
	solver := lp.New(p)
	solver.Memory = memory
	if solver.Solve(func(steps int) bool { return spend(stepCost * steps) }) != lp.Infeasible {
		return nil
	}
	ray := solver.Ray()
	for _, scale := range scales(ray) {
		w := &Weights{Of: make([]int64, m.Items)}
		for i, y := range ray {
			w.Of[i] = int64(math.Round(y * scale))
		}
		w.repair(m, p)
		if w.total(m).Sign() > 0 {
			return w
		}
		if !spend(3 * m.Entries()) {
			break
		}
	}
	return nil
}

// scales lists factors by which to multiply a ray before it is rounded: first those
// that turn fractions with a small denominator into integers, then ever larger ones,
// beside which the rounding matters ever less.
func scales(ray []float64) (factors []float64) {
	const maxWeight = 1 << 32 // no option's sum can overflow
	smallest, largest := math.Inf(1), 0.0
	for _, y := range ray {
		largest = max(largest, math.Abs(y))
	}
	for _, y := range ray {
		if math.Abs(y) > largest*1e-6 {
			smallest = min(smallest, math.Abs(y))
		}
	}
	for n := 1.0; largest > 0 && n*largest/smallest < maxWeight; n = max(n+1, 4*(n-10)) {
		factors = append(factors, n/smallest)
	}
	return factors
}

// repair lowers weights until no option's sum is positive, and cancels common factors.
func (w *Weights) repair(m *model.Model, p lp.Program) {
	for i := range m.Items {
		if least, _ := m.Range(i); least == 0 {
			w.Of[i] = min(w.Of[i], 0) // more would add nothing to the total
		}
	}
	for o := range m.Options() {
		sum, column := int64(0), p.Columns.At(o)
		for _, i := range column {
			sum += w.Of[i]
		}
		for j := 0; sum > 0; j++ {
			cut := min(sum, max(0, w.Of[column[j]]))
			w.Of[column[j]], sum = w.Of[column[j]]-cut, sum-cut
		}
	}
	common := int64(0)
	for _, weight := range w.Of {
		common = gcd(common, max(weight, -weight))
	}
	for i := range w.Of {
		w.Of[i] /= max(1, common)
	}
}

// total returns the least that a solution's options can add up to.
func (w *Weights) total(m *model.Model) *big.Int {
	var total, weight, times big.Int
	for i := range m.Items {
		least, most := m.Range(i)
		times.SetInt64(least)
		if w.Of[i] < 0 {
			times.SetInt64(most)
		}
		total.Add(&total, weight.Mul(weight.SetInt64(w.Of[i]), &times))
	}
	return &total
}
