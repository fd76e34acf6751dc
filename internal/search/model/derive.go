package model

import (
	"cmp"
	"context"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
)

// Merge returns a model with the items that keep accepts, and an option for each group
// of options, whose ID is the group's number. A group is left out if it holds a kept
// item twice, other than with one colour.
func (m *Model) Merge(groups lists.Flat, keep func(item int32) bool) *Model {
	merged, number := declare(int(m.Items), func(i int) (cover.Item, bool) {
		item, _ := m.item(int32(i))
		return item, keep(int32(i))
	})
	var union []cover.Entry
	for g := range groups.Len() {
		union = union[:0]
		for _, o := range groups.At(g) {
			for _, e := range m.Option(o) {
				e.Item = number[e.Item]
				if e.Item >= 0 {
					union = append(union, e)
				}
			}
		}
		slices.SortFunc(union, func(a, b cover.Entry) int { return cmp.Compare(a.Item, b.Item) })
		union = slices.CompactFunc(union, func(a, b cover.Entry) bool { return a == b && a.Color != 0 })
		n := len(union)
		if len(slices.CompactFunc(union, func(a, b cover.Entry) bool { return a.Item == b.Item })) == n {
			merged.entries = append(merged.entries, union...)
			merged.endOption(g)
		}
	}
	return merged
}

// Filter returns m with only the options that keep accepts. Its items keep their numbers.
func (m *Model) Filter(keep func(o int32) bool) *Model {
	return m.extract(context.Background(), func(i int) (cover.Item, bool) { return m.item(int32(i)) }, keep)
}

// Excuse is [Model.Filter] where some items need no longer be covered. The items get new numbers.
func (m *Model) Excuse(ctx context.Context, optional []bool, keep func(o int32) bool) *Model {
	excused := m.extract(ctx, func(i int) (cover.Item, bool) {
		item, _ := m.item(int32(i))
		if optional[i] {
			item.Min = 0
		}
		return item, true
	}, keep)
	excused.Forced = m.Forced
	return excused
}

// WithCounter returns m with one more bounded item, its last primary one, which is in the
// options that marked accepts.
func (m *Model) WithCounter(marked func(id int32) bool, bounds cover.Item) *Model {
	counted, number := declare(int(m.Items)+1, func(i int) (cover.Item, bool) {
		if i == int(m.Items) {
			return bounds, true
		}
		return m.item(int32(i))
	})
	for o := range m.Options() {
		if marked(m.ID[o]) {
			counted.entries = append(counted.entries, cover.Entry{Item: number[m.Items]})
		}
		counted.addOption(m, o, number)
	}
	return counted
}
