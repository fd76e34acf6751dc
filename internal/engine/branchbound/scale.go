package branchbound

import (
	"context"
	"math"
	"slices"

	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// A scale is the costs as the simplex method is to see them.
//
// That method works to about a millionth of a unit, so it cannot tell large costs apart if they
// differ by little. But every solution pays the same for an item whose bounds are equal. So a whole
// price for each such item is taken off its options' costs, which often leaves them small.
type scale struct {
	costs   []int64 // for each variable, less the rebates of its items
	rebates []int64 // for each item
	forced  int64   // the cost of the model's Forced options and all rebates, which no bound here includes
	unit    float64
}

// coarse is the number of steps to a unit from which bounds begin to suffer.
const coarse = 1000

// newScale takes the rebates from a guess at the prices, if the costs are large.
func newScale(m *model.Model, ranking *optimum.Ranking, guess []float64) scale {
	s := scale{rebates: make([]int64, m.Items)}
	s.costs, s.forced = ranking.Costs(m)
	s.unit = unitOf(s.costs, ranking.Step())
	if s.unit > coarse*float64(ranking.Step()) && s.hasRoom(m, guess) {
		s.rebate(m, guess)
		s.unit = unitOf(s.costs, ranking.Step())
	}
	return s
}

func unitOf(costs []int64, step int64) float64 {
	const usual = 1000 // a cost in units, at most
	sample := []float64{0}
	for j := 0; j < len(costs); j += 1 + len(costs)/200 {
		sample = append(sample, math.Abs(float64(costs[j])))
	}
	slices.Sort(sample)
	return max(float64(step), sample[len(sample)/2]/usual)
}

// hasRoom reports whether no sum of costs would overflow with these rebates.
func (s *scale) hasRoom(m *model.Model, guess []float64) bool {
	size := math.Abs(float64(s.forced))
	for i, price := range guess {
		least, _ := m.Range(int32(i))
		size += math.Abs(price) * float64(1+least)
	}
	for o, cost := range s.costs {
		size += math.Abs(float64(cost))
		for _, e := range m.Option(int32(o)) {
			size += math.Abs(guess[e.Item])
		}
	}
	return size < optimum.Beyond/2 // not for NaN
}

func (s *scale) rebate(m *model.Model, guess []float64) {
	for i, price := range guess {
		least, most := m.Range(int32(i))
		if least == most {
			s.rebates[i] = int64(price)
			s.forced += least * s.rebates[i]
		}
	}
	for o := range s.costs {
		for _, e := range m.Option(int32(o)) {
			s.costs[o] -= s.rebates[e.Item]
		}
	}
}

// Refined returns a new search that sees the costs far more finely, or nil if there is none. It has
// the rebates of this one's prices, and only the options that the cutoff leaves.
func (s *Search) Refined(ctx context.Context) (*Search, error) {
	prices, cutoff := s.Prices(), s.ranking.Cutoff()
	if prices == nil || s.unit <= coarse*float64(s.ranking.Step()) || cutoff == s.refinedAt {
		return nil, nil
	}
	s.refinedAt = cutoff
	m := s.ranking.Prices(s.Model, prices).Within(cutoff)
	if newScale(m, s.ranking, prices).unit > s.unit/100 {
		return nil, nil
	}
	return New(ctx, m, s.ranking, prices, s.threads, s.memory)
}
