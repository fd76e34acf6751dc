package branchbound

import (
	"math"
	"slices"

	"github.com/dovetail/dovetail/internal/search/lp"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// An outcome is what a relaxation has shown about a node.
type outcome uint8

const (
	solved  outcome = iota // the solver has its optimum
	dropped                // it holds no solution within the cutoff
	unknown                // the simplex method has failed, or was stopped
)

// dualBound returns a bound on the cost of the state's solutions, from any prices. It leaves
// in w.net each live variable's cost less its rows' prices. Each is rounded down.
//
// Without costs, a positive bound shows that there is no solution at all.
func (w *worker) dualBound(prices []float64, costs bool) (bound float64) {
	size, terms, highest := 0.0, len(prices)+2, 0.0
	w.scaled = append(w.scaled[:0], prices...)
	scaled := w.scaled
	for i, sum := range w.ranges {
		price := prices[i] * w.unit
		term := min(price*sum.Low, price*sum.High)
		scaled[i], bound, size, highest = price, bound+term, size+math.Abs(term), max(highest, math.Abs(price))
	}
	noise, effort := epsilon*float64(w.longest+4)*float64(w.longest)*highest, 4*len(prices)
	for j := range w.live.all {
		net, column := -noise, w.columns.At(j)
		if costs {
			net += w.floor[j]
		}
		for _, i := range column {
			net -= scaled[i]
		}
		w.net[j], effort = net, effort+4+len(column)
		if !(net >= 0) || w.taken.has(j) { // NaN is passed on
			bound, size, terms = bound+net, size+math.Abs(net), terms+1
		}
	}
	w.spend(effort)
	return bound - epsilon*float64(terms)*size
}

// cutoff returns the ranking's, less the cost that every solution has.
func (w *worker) cutoff() int64 { return w.ranking.Cutoff() - w.forced }

// exceeds reports whether a bound from dualBound is above the cutoff.
func (w *worker) exceeds(bound float64) bool { return optimum.Ceil(bound) > w.cutoff() }

// tighten rules out the options that would take a bound from dualBound past the cutoff.
func (w *worker) tighten(bound float64) {
	cutoff := float64(w.cutoff())
	gap := cutoff - bound + 2*epsilon*(math.Abs(cutoff)+math.Abs(bound))
	for j := range w.live.all {
		if w.net[j] > gap && j < w.Options() && !w.taken.has(j) {
			w.live.remove(j)
		}
	}
}

// relax solves the relaxation of the worker's state, from the basis and prices that it has.
// It returns a bound on the state's solutions.
func (w *worker) relax() (bound float64, _ outcome) {
	w.setRanges()
	bound = w.dualBound(w.prices, true)
	if w.exceeds(bound) {
		return bound, dropped
	}
	w.tighten(bound)
	w.forgetProgram()
	w.priceIn(w.wanted(), math.Inf(1))
	for trusted := true; ; {
		w.load()
		if trusted {
			w.solver.Cutoff = w.solverCutoff()
		}
		limit := w.solver.Pivots + stall*(len(w.rows)+len(w.members))
		status := w.solver.Solve(func(effort int) bool { return w.spend(effort) && w.solver.Pivots < limit })
		if status == lp.Stopped {
			return bound, unknown
		}
		w.keepBasis()
		if status == lp.Infeasible {
			if w.dualBound(w.solver.Ray(), false) > 0 {
				return bound, dropped
			}
			if w.priceIn(w.wanted()/2, 0) == 0 {
				return bound, unknown
			}
			continue
		}
		w.solver.Duals(w.prices)
		now := w.dualBound(w.prices, true)
		if now > bound {
			bound = now
		}
		if w.exceeds(now) {
			return bound, dropped
		}
		w.tighten(now)
		if w.priceIn(w.wanted()/2, -worthAdding*w.unit) == 0 {
			if status == lp.Optimal {
				return bound, solved
			}
			trusted = false // rounding has the simplex method past the cutoff, but not the bound
		}
	}
}

const (
	stall       = 50   // so many steps for each row and variable mean that it is going round
	worthAdding = 1e-6 // in units, the net cost below 0 at which a variable joins the program
)

// solverCutoff returns the cost in units past which the bound should exceed the cutoff.
func (w *worker) solverCutoff() float64 {
	const margin = 0.01 // of a step
	return (float64(w.cutoff()) + margin*float64(w.ranking.Step())) / w.unit
}

func (w *worker) setRanges() {
	w.ranges = append(w.ranges[:0], w.rows...)
	for _, i := range w.needed {
		w.ranges[i].Low = 1
	}
}

// wanted returns how many variables a program starts with, beside its basis.
func (w *worker) wanted() int { return 100 + 3*len(w.rows) + 2*w.demand }

// forgetProgram leaves in the program only the variables that it cannot do without.
func (w *worker) forgetProgram() {
	for _, j := range w.members {
		w.place[j] = -1
	}
	w.members = w.members[:0]
	for _, b := range w.basis {
		if b.Variable < w.columns.Len() {
			w.admit(b.Variable)
		}
	}
	for j := range w.taken.all {
		w.admit(j)
	}
	for j := w.Options(); j < w.columns.Len(); j++ {
		w.admit(j)
	}
}

func (w *worker) admit(j int32) {
	if w.place[j] < 0 {
		w.place[j], w.members = int32(len(w.members)), append(w.members, j)
	}
}

// priceIn adds to the program about n of the variables of least net cost, if any of them is
// below a limit. It returns how many it has added.
func (w *worker) priceIn(n int, limit float64) int {
	outside, worth := w.outside[:0], false
	for j := range w.live.all {
		if w.place[j] < 0 {
			outside, worth = append(outside, j), worth || w.net[j] < limit
		}
	}
	w.outside = outside
	if !worth {
		return 0
	}
	threshold, before := math.Inf(1), len(w.members)
	if len(outside) > 2*n {
		const samples = 32 // below the threshold
		sample, every := w.sample[:0], max(1, n/samples)
		for k := 0; k < len(outside); k += every {
			sample = append(sample, w.net[outside[k]])
		}
		slices.Sort(sample)
		threshold, w.sample = sample[n/every], sample
		w.spend(20 * len(sample))
	}
	for _, j := range outside {
		net := w.net[j]
		if net < threshold || net == threshold && len(w.members) < before+2*n {
			w.admit(j)
		}
	}
	w.spend(4 * len(outside))
	return len(w.members) - before
}

// load gives the solver the program, with the state's basis.
func (w *worker) load() {
	slices.SortStableFunc(w.members, func(a, b int32) int { return len(w.columns.At(a)) - len(w.columns.At(b)) })
	for k, j := range w.members {
		w.place[j] = int32(k)
	}
	p := &w.program
	p.Columns.Starts, p.Columns.Values = append(p.Columns.Starts[:0], 0), p.Columns.Values[:0]
	p.Cost, p.Bounds, p.Rows = p.Cost[:0], p.Bounds[:0], w.ranges
	for _, j := range w.members {
		p.Columns.Append(w.columns.At(j))
		p.Cost, p.Bounds = append(p.Cost, w.perturbed[j]), append(p.Bounds, w.bounds(j))
	}
	var basis []lp.Member
	if len(w.basis) > 0 {
		w.local = append(w.local[:0], w.basis...)
		basis = w.local
	}
	for k, b := range basis {
		basis[k].Variable += int32(len(w.members)) - w.columns.Len()
		if b.Variable < w.columns.Len() {
			basis[k].Variable = w.place[b.Variable]
		}
	}
	w.solver.Load(*p, basis)
}

func (w *worker) bounds(j int32) lp.Range {
	switch {
	case w.taken.has(j):
		return lp.Range{Low: 1, High: 1}
	case w.live.has(j):
		return lp.Range{High: 1}
	}
	return lp.Range{}
}

// keepBasis makes the solver's basis the state's.
func (w *worker) keepBasis() {
	w.basis = w.solver.Basis(w.basis[:0])
	for k, b := range w.basis {
		w.basis[k].Variable += w.columns.Len() - int32(len(w.members))
		if int(b.Variable) < len(w.members) {
			w.basis[k].Variable = w.members[b.Variable]
		}
	}
}
