package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search/model"
)

// Influential returns the exact items whose options rule out the most others, at most so many.
// A search that goes by the fewest options comes to them late, though they may decide the most.
func Influential(m *model.Model, columns lists.Flat, most int) []int32 {
	mildness := make([]float64, m.Exact)
	for o := range m.Options() {
		clashes := 0
		for _, e := range m.Option(o) {
			clashes += len(columns.At(e.Item))
		}
		for _, e := range m.Option(o) {
			if e.Item < m.Exact {
				mildness[e.Item] += 1 / float64(clashes)
			}
		}
	}
	items, influence := make([]int32, m.Exact), make([]float64, m.Exact)
	for i := range items {
		items[i] = int32(i)
		// The harmonic mean, since the mildest options make the largest subtrees, and a little less for many options.
		influence[i] = math.Pow(float64(len(columns.At(int32(i)))), 0.75) / max(mildness[i], 1/Huge)
	}
	slices.SortStableFunc(items, func(a, b int32) int { return cmp.Compare(influence[b], influence[a]) })
	return items[:min(most, len(items))]
}

// BranchOn splits each subproblem by the option that covers an exact item, whose options are given.
func BranchOn(m *model.Model, subproblems []Subproblem, column []int32) (parts []Subproblem) {
	used := m.NewUsage()
	for _, p := range subproblems {
		with, _, possible := p.In(m)
		if !possible {
			continue
		}
		if slices.ContainsFunc(with, func(o int32) bool { _, covers := slices.BinarySearch(column, o); return covers }) {
			parts = append(parts, p)
			continue
		}
		for _, o := range with {
			used.Add(o, 1)
		}
		first := len(parts)
		for _, o := range slices.Backward(column) {
			if used.Fits(o) {
				parts = append(parts, p.With(m.ID[o]))
			}
		}
		for j := first; j < len(parts); j++ {
			parts[j].Share /= float64(len(parts) - first)
		}
		for _, o := range with {
			used.Add(o, -1)
		}
	}
	return parts
}

// Smallest returns which of n searches samples find the smallest. size samples one for about so much
// effort, and all the samples together get the budget.
//
// It goes by successive halving (Zohar Karnin, Tomer Koren and Oren Somekh): each round shares a like
// part of the budget among those that are left, and drops the larger half. A sample is usually too
// low and now and then far too high, so a search is judged by the mean of all of its own.
func Smallest(n int, budget float64, size func(j int, effort float64) (float64, error)) (int, error) {
	type rival struct {
		j           int
		sum, weight float64
	}
	rivals := make([]rival, n)
	for j := range rivals {
		rivals[j].j = j
	}
	budget /= math.Ceil(math.Log2(float64(n)))
	for len(rivals) > 1 {
		effort := budget / float64(len(rivals))
		for j := range rivals {
			r := &rivals[j]
			sample, err := size(r.j, effort)
			if err != nil {
				return 0, err
			}
			r.sum, r.weight = r.sum+sample*(effort/budget), r.weight+effort/budget
		}
		slices.SortStableFunc(rivals, func(a, b rival) int { return cmp.Compare(a.sum/a.weight, b.sum/b.weight) })
		rivals = rivals[:(len(rivals)+1)/2]
	}
	return rivals[0].j, nil
}
