package localsearch

import (
	"math"

	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// A budget keeps the cost of the chosen options below that of the search's best solution.
type budget struct {
	ranking *optimum.Ranking
	source  *model.Model // whose options are the search's, but for the gaps of [withVacancies]
	costs   []int64      // for each option
	total   int64        // of the chosen and the forced ones
	least   int64        // of the solutions that this search has met

	// An option's net cost is its cost less the prices of its exact items. For a solution that is
	// the same but for a constant, and an option no longer seems dear because it does much.
	net    []float64
	spent  float64 // the net cost of the chosen options, plus that constant
	savers set     // the options whose flip would lower it
	sample int     // how many of those a step compares

	// Improvements come in runs, and to copy each would take time quadratic in the size of a
	// solution. So the latest is held as the flips since, until it is handed in.
	holding bool
	since   []int32
}

// setBudget is for a search that has chosen nothing yet. The prices may be nil.
func (s *Search) setBudget(ranking *optimum.Ranking, source *model.Model, prices []float64) {
	b := &budget{ranking: ranking, source: source, least: optimum.Beyond, savers: newSet(s.Options())}
	b.costs, b.total = ranking.Costs(source)
	b.costs = append(b.costs, make([]int64, s.Options()-source.Options())...)
	b.spent, b.net = float64(b.total), make([]float64, s.Options())
	for o, cost := range b.costs {
		b.net[o] = float64(cost)
	}
	for i, price := range prices[:min(len(prices), int(s.Exact))] {
		b.tax(s.columns.At(int32(i)), price)
	}
	for i := range s.Exact { // so that each has an option of net cost 0, and none of less
		cheapest := math.Inf(1)
		for _, o := range s.columns.At(i) {
			cheapest = min(cheapest, b.net[o])
		}
		b.tax(s.columns.At(i), cheapest)
	}
	size := 0.0
	for o, net := range b.net {
		b.savers.keep(int32(o), net < 0)
		size += math.Abs(net)
	}
	// Many chosen options are about as easy to spare, and a small sample adds useful noise. But of
	// the options that pay to be put in, very few fit.
	b.sample = 64
	if len(b.savers.members) > 0 {
		b.sample = maxLooks
	}
	s.budget, s.rate = b, float64(s.Options())/max(1, size)
}

// tax takes a price from the options of an exact item.
func (b *budget) tax(column []int32, price float64) {
	for _, o := range column {
		b.net[o] -= price
	}
	b.spent += price
}

// cost returns an option's net cost.
func (s *Search) cost(o int32) float64 {
	if s.budget == nil {
		return 0
	}
	return s.budget.net[o]
}

// follow records that an option has gone in or out.
func (b *budget) follow(o int32, chosen bool) {
	cost, net := b.costs[o], b.net[o]
	if !chosen {
		cost, net = -cost, -net
	}
	b.total += cost
	b.spent += net
	b.savers.keep(o, net > 0)
	if b.holding {
		b.since = append(b.since, o)
	}
}

// beGreedy begins a cover as Václav Chvátal does, with the options that gain the most for their
// cost. Each pass takes, in order, those that are about the best. Where the options are numbered
// regularly the cover is then regular too, which random moves would take long to bring about.
func (s *Search) beGreedy() {
	const passes = 60
	for pass, enough := 0, math.Inf(1); pass < passes && enough > 0; pass++ {
		most := 0.0
		for o := range s.Options() {
			if !s.options[o].plain || s.options[o].chosen || s.offered[o] <= 0 || s.cost(o) < 0 {
				continue
			}
			yield := float64(s.offered[o]) / s.cost(o)
			if yield >= enough {
				s.putIn(o)
			} else {
				most = max(most, yield)
			}
		}
		enough = 0.99 * most
		s.effort += 5 * len(s.options)
	}
}

// resume chooses the options of the best solution so far, as far as the search has them.
func (s *Search) resume() {
	source := s.budget.source
	for _, o := range s.budget.ranking.Incumbent(source) {
		s.putIn(o)
	}
	for gap := source.Options(); gap < s.Options(); gap++ {
		if s.items[s.Option(gap)[0].Item].holder < 0 {
			s.putIn(gap)
		}
	}
}

// seek looks for cheaper solutions for about so much effort, and returns how much that was.
func (s *Search) seek(effort int) int {
	b := s.budget
	for s.effort < effort {
		s.tick()
		solved := len(s.broken.members) == 0
		if solved && b.total < b.least {
			b.least, b.since = b.total, b.since[:0]
			b.holding = b.total <= b.ranking.Cutoff()
		}
		// Room is made before an option goes in, for one as dear as the last.
		over := b.spent+s.reserve*s.lastCost > float64(b.least)-float64(b.ranking.Step())/2
		saved := (solved || over) && s.save()
		if !saved && !solved {
			s.mend()
		}
	}
	s.handIn()
	effort, s.effort = s.effort, 0
	return effort
}

// save makes the move that loses the least weight for what it saves, if there is any.
func (s *Search) save() bool {
	b, best := s.budget, noMove
	savers := b.savers.members
	looks := min(len(savers), b.sample)
	s.effort += 30 + 10*looks
	for _, o := range savers[:looks] {
		if looks < len(savers) {
			o = savers[s.random.IntN(len(savers))]
			s.effort += 8
		}
		switch {
		case s.isTabu(o):
		case s.options[o].chosen:
			s.considerSparing(&best, o)
		default:
			s.considerSaving(&best, o, -b.net[o])
		}
	}
	if best.option < 0 {
		return false
	}
	if best.merit < 0 { // the rate is a running mean of what savings have cost
		s.rate += (-best.merit - s.rate) / 10
	}
	s.flip(best.option)
	return true
}

// considerSparing rates the ways to do without a chosen option.
func (s *Search) considerSparing(best *move, o int32) {
	net := s.budget.net
	s.consider(best, o, -float64(s.options[o].loss)/net[o])
	for _, other := range s.substitutes(o) {
		if net[other] < net[o] && !s.isTabu(other) {
			s.considerSaving(best, other, net[o]-net[other])
		}
	}
}

// considerSaving rates putting in an option for the sake of a saving. Whatever else that saves is
// taken at the present rate.
func (s *Search) considerSaving(best *move, o int32, saving float64) {
	gain, extra := s.gain(o)
	s.consider(best, o, (float64(gain)-s.rate*(extra+saving))/saving)
}

// handIn offers the solution that is held, if any.
func (s *Search) handIn() {
	b := s.budget
	if !b.holding {
		return
	}
	flipped := make([]bool, len(s.options))
	for _, o := range b.since {
		flipped[o] = !flipped[o]
	}
	var options []int32
	for o := range b.source.Options() {
		if s.options[o].chosen != flipped[o] {
			options = append(options, o)
		}
	}
	b.ranking.Offer(search.Solution(b.source, options))
	b.holding, b.since = false, b.since[:0]
	s.effort += 5*len(flipped) + 30*len(options)
}
