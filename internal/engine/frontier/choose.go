package frontier

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/dovetail/dovetail/internal/engine/frontier/buckets"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A purpose is what a plan is chosen for.
type purpose uint8

const (
	forCount purpose = iota // just the number of solutions, which a rival may find
	forTrace                // any question about the solutions but their costs
	forCosts                // an item's penalty goes by its whole count, so none saturates
)

func newSubject(ctx context.Context, m *model.Model, kept int32, use purpose) (*subject, error) {
	s := &subject{Model: m, colors: make([]int32, m.Items), use: use, kept: kept, saturates: make([]bool, m.Items), rising: make([]int32, m.Options())}
	var err error
	s.columns, err = m.Columns(ctx)
	if err != nil {
		return nil, err
	}
	s.atoms, err = m.Atoms(ctx)
	if err != nil {
		return nil, err
	}
	for _, i := range s.atoms.ItemOf[m.Items:] {
		s.colors[i]++
		s.shade = append(s.shade, s.colors[i])
	}
	if use != forCosts {
		s.saturate()
	}
	return s, nil
}

// saturate marks the items whose counts need not go past their lower bounds.
func (s *subject) saturate() {
	for i := s.Exact; i < s.Primary; i++ {
		column := s.columns.At(i)
		s.saturates[i] = i != s.kept && len(column) > 1 && int(s.Max[i]) >= len(column)
		if s.saturates[i] && s.Min[i] > 0 {
			for _, o := range column {
				s.rising[o]++
			}
		}
	}
}

// Sweep returns the plan that deals with the items in just this order.
func Sweep(ctx context.Context, m *model.Model, items []int32) (*Plan, error) {
	s, err := newSubject(ctx, m, -1, forTrace)
	if err != nil {
		return nil, err
	}
	return s.plan(layout{items: items, strict: true}, math.Inf(1), func(int) bool { return ctx.Err() == nil }), ctx.Err()
}

// Items that lie together are covered together, so a table is smaller than their
// entropies add up to. This is the usual ratio of the logarithms.
const usualScale = 0.88

// With a smaller scale than this, the guess at a join means nothing.
const credible = 0.7

// A further order is tried only if the best plan would take so many times as long as
// finding that order.
const worthOrdering = 2

// Choose returns the best plan that it finds, or nil if spend stops it.
func Choose(ctx context.Context, m *model.Model, spend func(effort int) bool) (*Plan, error) {
	return new(chooser).choose(ctx, m, forTrace, spend)
}

// ChooseForCosts is Choose for a plan whose runs are to find the [Run.Cheapest] solutions.
func ChooseForCosts(ctx context.Context, m *model.Model, spend func(effort int) bool) (*Plan, error) {
	return new(chooser).choose(ctx, m, forCosts, spend)
}

// choose is Choose. If it is only for a count, it looks for a rival too.
func (c *chooser) choose(ctx context.Context, m *model.Model, use purpose, spend func(effort int) bool) (*Plan, error) {
	s, err := newSubject(ctx, m, -1, use)
	if err != nil {
		return nil, err
	}
	*c = chooser{subject: s, spend: spend, cost: math.Inf(1), sweepGuess: math.Inf(1), treeGuess: math.Inf(1)}
	plain, slight := s.withoutOutliers()
	c.try(layout{items: identity(m.Primary), slight: slight})
	if c.worth(400 * float64(m.Entries())) { // a file often lists the pieces first, and then the cells in rows
		backwards := identity(m.Primary)
		slices.Reverse(backwards)
		c.try(layout{items: backwards, slight: slight})
	}
	if c.worth(200 * float64(m.Entries())) {
		for items := range newEmbedding(plain, spend).sweeps {
			c.try(layout{items: items, slight: slight})
			if !c.worth(400 * float64(m.Entries())) {
				break
			}
		}
	}
	if c.worth(500 * float64(m.Entries())) {
		c.tryTree(0)
	}
	if use == forCount && c.worth(4000*float64(m.Entries())) {
		c.rival = buckets.Choose(ctx, m, spend)
	}
	if err := c.tryGreedy(ctx, plain, slight); err != nil {
		return nil, err
	}
	c.retryTrees()
	if c.rival != nil {
		c.rival = c.rival.Refine(c.cost, spend)
	}
	best, finished := c.probe()
	if best != nil && !finished && slight == nil {
		best = c.annealed(best)
	}
	if !spend(0) {
		return nil, ctx.Err()
	}
	return best, ctx.Err()
}

type chooser struct {
	*subject
	spend func(effort int) bool
	plans []*Plan       // the finalists so far, best first
	cost  float64       // of the best
	rival *buckets.Plan // or nil

	sweep      []int32 // the best order without joins
	sweepGuess float64 // at its effort,
	treeGuess  float64 // and at that of the best tree
	treeEffort float64 // spent on finding trees
}

func (c *chooser) rivalCost() float64 {
	if c.rival == nil {
		return math.Inf(1)
	}
	return c.rival.Cost
}

// least returns the effort of the best plan so far, of either kind.
func (c *chooser) least() float64 { return min(c.cost, c.rivalCost()) }

func (c *chooser) worth(effort float64) bool { return c.least() > worthOrdering*effort && c.spend(0) }

// try returns its guess at a layout's effort, or infinity if that is far from the best.
func (c *chooser) try(l layout) float64 {
	p := c.plan(l, math.Log(finalistRatio*c.cost)/usualScale, c.spend)
	if p == nil {
		return math.Inf(1)
	}
	p.guess = p.cost(0, usualScale)
	if l.joins == nil && p.guess < c.sweepGuess {
		c.sweep, c.sweepGuess = slices.Clone(l.items), p.guess
	}
	// A plan that looks much like another is probably its mirror image.
	if slices.ContainsFunc(c.plans, func(q *Plan) bool { return q.guess < 1.001*p.guess && p.guess < 1.1*q.guess }) {
		return p.guess
	}
	c.cost, c.plans = min(c.cost, p.guess), append(c.plans, p)
	slices.SortStableFunc(c.plans, func(a, b *Plan) int { return cmp.Compare(a.guess, b.guess) })
	c.plans = slices.DeleteFunc(c.plans[:min(len(c.plans), finalists)], func(q *Plan) bool { return q.guess > finalistRatio*c.cost })
	return p.guess
}

func identity(n int32) []int32 {
	items := make([]int32, n)
	for i := range items {
		items[i] = int32(i)
	}
	return items
}

// withoutOutliers sets aside the few options that are far longer than most. Each adds
// many items to the frontier but hardly any states, so they would mislead the choice.
func (s *subject) withoutOutliers() (plain *model.Model, slight []bool) {
	const longer, few = 4, 10
	lengths := make([]int, s.Options())
	for o := range s.Options() {
		lengths[o] = len(s.Option(o))
	}
	if len(lengths) == 0 || slices.Max(lengths) <= longer*slices.Min(lengths) {
		return s.Model, nil
	}
	slices.Sort(lengths)
	limit := max(longer*lengths[len(lengths)/2], lengths[len(lengths)-1-len(lengths)/few])
	slight = make([]bool, s.Options())
	for o := range s.Options() {
		slight[o] = len(s.Option(o)) > limit
	}
	return s.Filter(func(o int32) bool { return !slight[o] }), slight
}
