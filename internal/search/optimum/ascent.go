package optimum

import (
	"cmp"
	"math"
	"slices"

	"github.com/dovetail/dovetail/internal/search/model"
)

// Ascend improves a guess at the prices by Held, Wolfe and Crowder's subgradient method, and
// returns the best that it has met when spend says stop. It comes near the prices of the linear
// program in a small part of the time. The ranking must have a solution, whose cost it aims at.
//
// Most steps see only a [Core], which is chosen afresh now and then (Caprara, Fischetti and Toth).
func (r *Ranking) Ascend(m *model.Model, guess []float64, spend func(effort int) bool) []float64 {
	const rounds, stepsEach, coreDepth = 12, 40, 6
	costs, forced := r.Costs(m)
	a := ascent{
		model: m, costs: costs, colored: m.Colored(), target: float64(r.First().Cost - forced), pace: 0.5,
		prices: slices.Clone(guess), heading: make([]float64, m.Items), times: make([]float64, m.Items),
	}
	best, highest := guess, math.Inf(-1)
	all := make([]int32, m.Options())
	for o := range all {
		all[o] = int32(o)
	}
	var core []int32
	for range rounds {
		bound := a.bound(all)
		if bound > highest {
			best, highest = slices.Clone(a.prices), bound
		}
		core = append(core, r.Core(m, a.prices, coreDepth)...)
		slices.Sort(core)
		core = slices.Compact(core)
		if !spend(a.effort + CoreEffort(m)) {
			return best
		}
		a.effort = 0
		a.climb(core, stepsEach)
	}
	if a.bound(all) > highest {
		return a.prices
	}
	return best
}

type ascent struct {
	model   *model.Model
	costs   []int64
	colored []bool // such an item keeps the price 0
	target  float64
	pace    float64 // the part of the way to the target that a step would go, if the slope held

	prices  []float64
	heading []float64 // a running mean of the slopes, which zigzags less than they do
	times   []float64 // how often the options of negative net cost cover each item
	effort  int
}

// bound returns that of the prices, if there were only these options. It sets times.
func (a *ascent) bound(options []int32) (bound float64) {
	for i, price := range a.prices {
		least, most := a.model.Range(int32(i))
		bound += min(price*float64(least), price*float64(most))
	}
	clear(a.times)
	a.effort += 15 * len(a.prices)
	for _, o := range options {
		net, entries := float64(a.costs[o]), a.model.Option(o)
		for _, e := range entries {
			net -= a.prices[e.Item]
		}
		a.effort += 8 + len(entries)
		if net >= 0 {
			continue
		}
		bound += net
		for _, e := range entries {
			a.times[e.Item]++
		}
	}
	return bound
}

// climb takes some steps, and ends at the best prices that it has met.
func (a *ascent) climb(options []int32, steps int) {
	const patience = 10
	best, highest, failures := slices.Clone(a.prices), math.Inf(-1), 0
	for range steps {
		bound := a.bound(options)
		failures++
		if bound > highest {
			highest, failures = bound, 0
			copy(best, a.prices)
		}
		if failures == patience {
			a.pace, failures = 0.6*a.pace, 0
		}
		a.step(bound)
	}
	a.prices = best
}

func (a *ascent) step(bound float64) {
	const memory = 0.7
	norm := 0.0
	for i, price := range a.prices {
		least, most := a.model.Range(int32(i))
		wanted := min(max(a.times[i], float64(least)), float64(most))
		switch {
		case a.colored[i]:
			continue
		case price > 0:
			wanted = float64(least)
		case price < 0:
			wanted = float64(most)
		}
		a.heading[i] = memory*a.heading[i] + wanted - a.times[i]
		norm += a.heading[i] * a.heading[i]
	}
	length := a.pace * max(0, a.target-bound) / max(1, norm)
	for i, price := range a.prices {
		a.prices[i] += length * a.heading[i]
		least, most := a.model.Range(int32(i))
		if least != most && price*a.prices[i] < 0 { // the slope changes at 0
			a.prices[i], a.heading[i] = 0, 0
		}
	}
}

// CoreEffort returns about what [Ranking.Core] takes.
func CoreEffort(m *model.Model) int { return 150*int(m.Options()) + 3*m.Entries() }

// Core returns, in order, the options that good solutions are likeliest to hold. For each time that
// a primary item is to be covered, it has the depth options of least net cost.
func (r *Ranking) Core(m *model.Model, prices []float64, depth int) (core []int32) {
	type priced struct {
		net    float64
		option int32
	}
	options := make([]priced, m.Options())
	for o := range m.Options() {
		options[o] = priced{float64(r.cost(m.ID[o])), o}
		for _, e := range m.Option(o) {
			options[o].net -= prices[e.Item]
		}
	}
	slices.SortFunc(options, func(a, b priced) int { return cmp.Compare(a.net, b.net) })
	wanted := make([]int, m.Items)
	for i, least := range m.Min {
		wanted[i] = depth * max(1, int(least))
	}
	for _, p := range options {
		needed := false
		for _, e := range m.Option(p.option) {
			needed = needed || wanted[e.Item] > 0
			wanted[e.Item]--
		}
		if needed {
			core = append(core, p.option)
		}
	}
	slices.Sort(core)
	return core
}
