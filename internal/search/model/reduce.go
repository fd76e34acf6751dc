package model

import (
	"context"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
)

// Reduce returns the model that is left when the options in with are chosen and
// those in without are ruled out, simplified in linear time: options that an
// item cannot do without are chosen too, upper bounds that cannot bind are lifted,
// and items that add nothing are dropped. Each of its solutions, with its Forced options, is one of m's.
func (m *Model) Reduce(ctx context.Context, with, without []int32) (*Model, error) {
	columns, err := m.Columns(ctx)
	if err != nil {
		return nil, err
	}
	r := reducer{
		Model: m, ctx: ctx, columns: columns,
		fate: make([]fate, m.Options()), live: make([]int32, m.Items), settled: make([]bool, m.Items),
		min: slices.Clone(m.Min), max: slices.Clone(m.Max),
	}
	for i := range m.Items {
		r.live[i] = int32(len(columns.At(i)))
		r.notice(i)
	}
	if !r.propagate(with, without) {
		return Impossible(), ctx.Err()
	}
	r.dropRedundant()
	r.liftBounds()
	r.dropIdle()
	reduced := m.extract(ctx, func(i int) (cover.Item, bool) {
		if int32(i) >= m.Primary || r.optional(int32(i)) {
			return cover.Item{Secondary: true}, !r.settled[i]
		}
		return cover.Item{Min: int(max(0, r.min[i])), Max: int(min(r.max[i], r.live[i]))}, !r.settled[i]
	}, func(o int32) bool { return r.fate[o] == undecided })
	reduced.Forced = slices.Clone(m.Forced)
	for o, f := range r.fate {
		if f == chosen {
			reduced.Forced = append(reduced.Forced, m.ID[o])
		}
	}
	slices.Sort(reduced.Forced)
	return reduced, ctx.Err()
}

// Impossible returns a model with no solution.
func Impossible() *Model {
	return &Model{Exact: 1, Primary: 1, Items: 1, Min: []int32{1}, Max: []int32{1}, starts: []int32{0}}
}

// extract copies the items that describe keeps and the options that keep does.
func (m *Model) extract(ctx context.Context, describe func(i int) (cover.Item, bool), keep func(o int32) bool) *Model {
	part, number := declare(int(m.Items), describe)
	size := 0
	for o := range m.Options() {
		if keep(o) {
			size += len(m.Option(o))
		}
	}
	part.entries = make([]cover.Entry, 0, size)
	for o := range m.Options() {
		if o&pollMask == 0 && ctx.Err() != nil {
			break
		}
		if keep(o) {
			part.addOption(m, o, number)
		}
	}
	return part
}

// addOption copies option o of another model, giving item i the number[i], or
// leaving it out if that is negative.
func (m *Model) addOption(from *Model, o int32, number []int32) {
	for _, e := range from.Option(o) {
		e.Item = number[e.Item]
		if e.Item >= 0 {
			m.entries = append(m.entries, e)
		}
	}
	m.endOption(from.ID[o])
}

// Reorder returns m with its exact items renumbered: order[j] becomes item j.
func (m *Model) Reorder(order []int32) *Model {
	number := make([]int32, m.Items)
	for i := range number {
		number[i] = int32(i)
	}
	for j, i := range order {
		number[i] = int32(j)
	}
	r := *m
	r.entries, r.starts, r.ID = make([]cover.Entry, 0, len(m.entries)), []int32{0}, nil
	for o := range m.Options() {
		r.addOption(m, o, number)
	}
	return &r
}

type fate uint8

const (
	undecided fate = iota
	chosen
	ruledOut
)

// A reducer propagates forced choices. Each option is removed once, and each
// item's column is walked at most twice, which makes it linear.
type reducer struct {
	*Model
	ctx      context.Context
	columns  lists.Flat
	fate     []fate  // for each option
	live     []int32 // for each item, its undecided options
	min, max []int32 // what is left of the bounds
	settled  []bool  // the item constrains the undecided options no more
	tight    []int32 // primary items that may have no option to spare
	removed  int
	stopped  bool // the context has ended
}

func (r *reducer) notice(i int32) {
	if i < r.Primary && r.min[i] > 0 && r.live[i] <= r.min[i] {
		r.tight = append(r.tight, i)
	}
}

func (r *reducer) remove(o int32, f fate) {
	if r.fate[o] != undecided || r.stopped {
		return
	}
	r.removed++
	if r.removed&pollMask == 0 {
		r.stopped = r.ctx.Err() != nil
	}
	r.fate[o] = f
	for _, e := range r.Option(o) {
		r.live[e.Item]--
		r.notice(e.Item)
	}
}

func (r *reducer) choose(o int32) {
	r.remove(o, chosen)
	for _, e := range r.Option(o) {
		if e.Item < r.Primary {
			r.min[e.Item]--
			r.max[e.Item]--
			if r.max[e.Item] > 0 {
				continue
			}
		}
		if r.settled[e.Item] {
			continue
		}
		r.settled[e.Item] = true
		for _, other := range r.columns.At(e.Item) {
			if e.Color == 0 || r.Color(other, e.Item) != e.Color {
				r.remove(other, ruledOut)
			}
		}
	}
}

// propagate reports false if it proves that there is no solution, or is stopped.
func (r *reducer) propagate(with, without []int32) bool {
	for _, o := range without {
		r.remove(o, ruledOut)
	}
	for _, o := range with {
		if r.fate[o] == ruledOut {
			return false
		}
		if r.fate[o] == undecided {
			r.choose(o)
		}
	}
	for len(r.tight) > 0 && !r.stopped {
		i := r.tight[len(r.tight)-1]
		r.tight = r.tight[:len(r.tight)-1]
		if r.min[i] <= 0 || r.live[i] > r.min[i] {
			continue
		}
		for _, o := range r.columns.At(i) {
			if r.fate[o] == undecided && r.live[i] == r.min[i] {
				r.choose(o)
			}
		}
		if r.min[i] > 0 {
			return false
		}
	}
	return !r.stopped
}

// Color returns the colour that option o gives to item i, which it holds.
func (m *Model) Color(o, i int32) int32 {
	j, _ := m.place(o, i)
	return m.Option(o)[j].Color
}

// Holds reports whether option o holds item i.
func (m *Model) Holds(o, i int32) bool {
	_, held := m.place(o, i)
	return held
}

func (m *Model) place(o, i int32) (j int, held bool) {
	return slices.BinarySearchFunc(m.Option(o), i, func(e cover.Entry, i int32) int { return int(e.Item - i) })
}
