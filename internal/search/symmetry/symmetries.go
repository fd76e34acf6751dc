package symmetry

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// Symmetries are those of a model, of which there may be just the identity.
type Symmetries struct {
	group
	model   *model.Model // with its implied items
	columns lists.Flat
}

// Find returns the symmetries of m and of the items that its own imply. It tells spend of its
// effort, and returns nil if that stops it.
func Find(ctx context.Context, m *model.Model, spend func(effort int) bool) (*Symmetries, error) {
	m, err := m.WithImplied(ctx)
	if err != nil {
		return nil, err
	}
	g, err := newGraph(ctx, m)
	if err != nil {
		return nil, err
	}
	meter := &meter{ctx: ctx, left: search.Huge, pace: spend}
	meter.spend(impliedCost * m.Entries())
	generators, order, complete := find(g, meter)
	if !complete {
		return nil, ctx.Err()
	}
	found := None(m)
	if len(generators) > 0 {
		found.group = group{generators, min(order, search.Huge)}
		found.columns, err = m.Columns(ctx)
	}
	if err != nil {
		return nil, err
	}
	return found, nil
}

// None returns the identity alone.
func None(m *model.Model) *Symmetries { return &Symmetries{group: group{order: 1}, model: m} }

// Order returns about how many symmetries there are.
func (g *Symmetries) Order() float64 { return g.order }

func (g *Symmetries) newSplitter(ctx context.Context, limit float64) *splitter {
	return &splitter{
		position: position{g.model, g.model.NewUsage(), g.columns},
		meter:    &meter{ctx: ctx, left: limit}, random: rand.New(rand.NewPCG(1, 1)),
	}
}

// orbits returns one option of an exact item from each orbit of the symmetries that fix the item.
func (g *Symmetries) orbits(ctx context.Context, item int32) []branch {
	if g.trivial() {
		return nil
	}
	s := g.newSplitter(ctx, search.Huge)
	b := s.branchOn([]int32{item}, g.stabiliser([]int32{item}, s.random, s.meter), maxWays)
	if b == nil {
		return nil
	}
	return b.branches
}

// Branch restates a subproblem that stands for all the solutions as one for each orbit of an
// exact item's options. It returns nil if there is no symmetry to use.
func (g *Symmetries) Branch(ctx context.Context, whole search.Subproblem, item int32) (parts []search.Subproblem) {
	orbits := g.orbits(ctx, item)
	for _, b := range slices.Backward(orbits) {
		part := whole.With(g.model.ID[b.way[0]-g.model.Items])
		part.Weight, part.Share = new(big.Int).Mul(whole.Weight, big.NewInt(int64(b.size))), whole.Share/float64(len(orbits))
		parts = append(parts, part)
	}
	return parts
}

// Narrow is Branch with one subproblem for all the orbits of a size, which keeps the item's other
// options out. That leaves the search free to branch as it likes.
func (g *Symmetries) Narrow(ctx context.Context, whole search.Subproblem, item int32) (parts []search.Subproblem) {
	orbits := g.orbits(ctx, item)
	sizes, kept := map[int32]int{}, map[int]int{}
	var order []int
	for _, b := range orbits {
		sizes[b.way[0]-g.model.Items] = b.size
		kept[b.size]++
		order = append(order, b.size)
	}
	slices.Sort(order)
	for _, size := range slices.Compact(order) {
		part := whole
		part.Weight, part.Share = new(big.Int).Mul(whole.Weight, big.NewInt(int64(size))), whole.Share*float64(kept[size])/float64(len(orbits))
		for _, o := range g.columns.At(item) {
			if sizes[o] != size {
				part = part.Without(g.model.ID[o])
			}
		}
		parts = append(parts, part)
	}
	return parts
}
