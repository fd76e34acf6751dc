// Package model holds a problem in the flat form that the search engines start
// from, and simplifies it.
package model

import (
	"context"
	"slices"
	"strconv"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
)

// A Model is a problem, or what is left of one, as index arrays.
//
// Items are numbered so that the exact ones (covered exactly once) come first,
// then the other primary ones, called bounded, then the secondary ones. Each
// option is sorted by item and begins with a primary item.
type Model struct {
	Exact, Primary, Items int32   // the three ranges of items end here
	Min, Max              []int32 // for each primary item

	// ID gives each option its number in the problem. It is increasing.
	ID []int32
	// Forced lists, by increasing number in the problem, the options that are
	// in every solution and have been taken out of the model.
	Forced []int32

	entries []cover.Entry
	starts  []int32 // option o is entries[starts[o]:starts[o+1]]

	// Only New sets these.
	itemNumbers []int32 // for each item of the problem, its number here
	firstGap    int32   // see [Model.WithGaps]
}

// pollMask spaces out the looks at a context in loops over all options.
const pollMask = 1<<10 - 1

// New flattens p, leaving out the options that have no primary item.
func New(ctx context.Context, p *cover.Problem) (*Model, error) {
	m, number := declare(p.NumItems(), func(i int) (cover.Item, bool) { return p.Item(i), true })
	m.itemNumbers, m.firstGap = number, int32(p.NumOptions())
	m.entries = make([]cover.Entry, 0, p.NumEntries())
	most := min(p.NumOptions(), p.NumEntries())
	m.starts, m.ID = slices.Grow(m.starts, most), make([]int32, 0, most)
	for k := range p.NumOptions() {
		if k&pollMask == 0 && ctx.Err() != nil {
			break
		}
		for e := range p.Option(k) {
			m.entries = append(m.entries, cover.Entry{Item: number[e.Item], Color: e.Color})
		}
		m.endOption(int32(k))
	}
	return m, ctx.Err()
}

// declare starts a model with those of n items that describe keeps. It returns
// their new numbers, and -1 for the others.
func declare(n int, describe func(i int) (item cover.Item, keep bool)) (*Model, []int32) {
	const dropped, exact, bounded, secondary = -1, 0, 1, 2
	number := make([]int32, n) // first each item's kind, then its number
	var size [3]int32
	for i := range number {
		item, keep := describe(i)
		switch {
		case !keep:
			number[i] = dropped
			continue
		case item.Secondary:
			number[i] = secondary
		case item.Min != 1 || item.Max != 1:
			number[i] = bounded
		}
		size[number[i]]++
	}
	m := &Model{Exact: size[exact], Primary: size[exact] + size[bounded], starts: []int32{0}}
	m.Items = m.Primary + size[secondary]
	m.Min, m.Max = make([]int32, m.Primary), make([]int32, m.Primary)
	next := [3]int32{0, m.Exact, m.Primary}
	for i, kind := range number {
		if kind == dropped {
			continue
		}
		number[i] = next[kind]
		next[kind]++
		if kind != secondary {
			item, _ := describe(i)
			m.Min[number[i]], m.Max[number[i]] = int32(item.Min), int32(item.Max)
		}
	}
	return m, number
}

// endOption makes an option of the entries added since the last one, or drops
// them if none is primary.
func (m *Model) endOption(id int32) {
	start := m.starts[len(m.starts)-1]
	option := m.entries[start:]
	if len(option) == 0 {
		return
	}
	slices.SortFunc(option, func(a, b cover.Entry) int { return int(a.Item - b.Item) })
	if option[0].Item >= m.Primary {
		m.entries = m.entries[:start]
		return
	}
	m.starts = append(m.starts, int32(len(m.entries)))
	m.ID = append(m.ID, id)
}

// ProblemItems returns each item's number in the problem, for a model that [New] made.
func (m *Model) ProblemItems() []int32 {
	items := make([]int32, len(m.itemNumbers))
	for i, here := range m.itemNumbers {
		items[here] = int32(i)
	}
	return items
}

// Options returns the number of options.
func (m *Model) Options() int32 { return int32(len(m.ID)) }

// Entries returns the sum of the options' lengths.
func (m *Model) Entries() int { return len(m.entries) }

// Option returns the entries of option o, which the caller must not change.
func (m *Model) Option(o int32) []cover.Entry { return m.entries[m.starts[o]:m.starts[o+1]] }

// Find returns the option whose number in the problem is id.
func (m *Model) Find(id int32) (o int32, ok bool) {
	i, ok := slices.BinarySearch(m.ID, id)
	return int32(i), ok
}

// Columns returns, for each item, its options in increasing order.
func (m *Model) Columns(ctx context.Context) (lists.Flat, error) {
	columns := lists.Group(m.Items, func(add func(list, value int32)) {
		for o := range m.Options() {
			if o&pollMask == 0 && ctx.Err() != nil {
				return
			}
			for _, e := range m.Option(o) {
				add(e.Item, o)
			}
		}
	})
	return columns, ctx.Err()
}

// ItemNumbers returns, for each item of the problem, its number in m, which must be
// fresh from [New].
func (m *Model) ItemNumbers() []int32 { return m.itemNumbers }

// Problem returns m as a problem, whose items are named by their numbers.
func (m *Model) Problem() (*cover.Problem, error) {
	var b cover.Builder
	for i := range m.Items {
		name := strconv.Itoa(int(i))
		if i < m.Primary {
			b.Bounded(name, int(m.Min[i]), int(m.Max[i]))
		} else {
			b.Secondary(name)
		}
	}
	var option []cover.Entry
	for o := range m.Options() {
		option = append(option[:0], m.Option(o)...)
		for j, e := range option {
			if e.Color != 0 {
				option[j] = b.Colored(cover.Entry{Item: e.Item}, strconv.Itoa(int(e.Color)))
			}
		}
		b.Option(option...)
	}
	return b.Build()
}
