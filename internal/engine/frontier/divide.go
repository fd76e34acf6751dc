package frontier

import (
	"context"
	"slices"

	"github.com/dovetail/dovetail/internal/engine/frontier/buckets"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// Divide cuts the count of the solver's model into at most n cases, for as many processes. It cuts
// only where Count would have to cut too, so the cases together cost about as much as the whole.
func (s *Solver) Divide(ctx context.Context, n int) ([]search.Subproblem, error) {
	plan, rival, err := s.choosePlans(ctx, s.Model)
	switch {
	case err != nil:
		return nil, err
	case rival != nil && (plan == nil || rival.Cost < plan.cost(0, plan.scale)):
		return s.divideBuckets(ctx, rival, n)
	}
	s.calibrate(plan)
	return plan.divide(float64(s.Memory.Total()), n), nil
}

// calibrate runs the start of a plan, to learn how its guesses compare with its tables.
func (s *Solver) calibrate(plan *Plan) {
	left := int(3e8)
	r := plan.Start(s.Threads, s.Memory, func(effort int) bool {
		left -= effort
		return s.Spend(effort) && left > 0
	})
	defer r.Close()
	_, _ = r.Count() // only the scale is wanted
	plan.scale = r.scale
}

// divideBuckets cuts the case with the largest share, again and again. If it is stopped, it
// returns the cases so far.
func (s *Solver) divideBuckets(ctx context.Context, plan *buckets.Plan, n int) (cases []search.Subproblem, err error) {
	queue := []search.Subproblem{search.Whole()}
	for len(queue) > 0 && s.Spend(0) {
		p := queue[0]
		if p.Last != nil {
			var m *model.Model
			m, err = s.restrict(ctx, p)
			if err != nil {
				return nil, err
			}
			plan = buckets.Choose(ctx, m, s.Spend)
		}
		var parts []search.Subproblem
		if plan != nil {
			var needed bool
			parts, needed = s.split(p, plan)
			if !needed || len(cases)+len(queue)-1+len(parts) > n {
				parts = nil
			}
		}
		if parts == nil {
			cases = append(cases, p)
		}
		queue = append(queue[1:], parts...)
	}
	return append(cases, queue...), ctx.Err()
}

// divide makes about as many cases as the plan's largest table is times too large for the memory.
// Each case keeps only some options of the exact items that are dealt with just then.
func (p *Plan) divide(memory float64, n int) []search.Subproblem {
	const margin = 2 // since the size is only a guess
	widest := 0
	for j, s := range p.steps {
		if s.kind == join && p.scale < credible {
			return []search.Subproblem{search.Whole()}
		}
		if s.entropy > p.steps[widest].entropy {
			widest = j
		}
	}
	bytes := p.widestBytes(0, p.scale)
	var columns [][]int32
	for _, s := range p.steps[widest:] {
		if s.item >= 0 && s.item < p.Exact {
			columns = append(columns, p.columns.At(s.item))
		}
	}
	return p.deal(search.Whole(), columns, int(max(1, min(float64(n), bytes/memory/margin))))
}

// deal cuts whole into at most n cases. Every solution has just one option of each column.
func (p *Plan) deal(whole search.Subproblem, columns [][]int32, n int) (cases []search.Subproblem) {
	if n == 1 || len(columns) == 0 {
		return []search.Subproblem{whole}
	}
	_, out := whole.Decisions()
	options := slices.DeleteFunc(slices.Clone(columns[0]), func(o int32) bool { return slices.Contains(out, p.ID[o]) })
	groups := min(n, len(options))
	for g := range groups {
		part := whole
		part.Share /= float64(groups)
		for j, o := range options {
			if j%groups != g {
				part = part.Without(p.ID[o])
			}
		}
		cases = append(cases, p.deal(part, columns[1:], (n+g)/groups)...)
	}
	return cases
}

// halves cuts the run's model in two at its bottleneck, or returns nil if it has none. More parts
// could cost far more than the whole.
func (r *Run) halves() []search.Subproblem {
	item := r.bottleneck()
	switch {
	case item < 0:
		return nil
	case item >= r.Exact:
		return r.branches(search.Whole())
	}
	return r.deal(search.Whole(), [][]int32{r.columns.At(item)}, 2)
}
