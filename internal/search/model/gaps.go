package model

import (
	"context"
	"errors"
	"slices"

	"github.com/dovetail/dovetail/cover"
)

// A Demand weighs the room that a model has against what its solutions must take, as
// one compares the areas of a board and its pieces. A cell is an item that may be
// covered once or left empty, and is never coloured.
type Demand struct {
	Cell []bool  // for each item
	Area []int64 // for each item; an option has at least as many cells as its items have area
	// Of the Cells, a solution leaves at most Spare empty, and just that many if Exact.
	Cells, Spare int64
	Exact        bool
	// MeanArea is how many cells an option has, on average.
	MeanArea float64
}

// cells reports, for each item, whether it is a cell.
func (m *Model) cells() []bool {
	cell := make([]bool, m.Items)
	for i := range m.Items {
		cell[i] = i >= m.Primary || m.Min[i] == 0 && m.Max[i] == 1
	}
	for _, e := range m.entries {
		if e.Color != 0 {
			cell[e.Item] = false
		}
	}
	return cell
}

// Demand gives each item that must be covered, in turn, the largest area that its
// options leave it.
func (m *Model) Demand(ctx context.Context) (Demand, error) {
	if m.Exact == m.Items {
		return Demand{}, nil
	}
	d := Demand{Cell: m.cells(), Area: make([]int64, m.Items), Exact: true}
	if !slices.Contains(d.Cell, true) {
		return d, nil
	}
	columns, err := m.Columns(ctx)
	if err != nil {
		return d, err
	}
	rest := make([]int64, m.Options()) // an option's cells, less its items' areas
	for i := range m.Items {
		d.Cell[i] = d.Cell[i] && len(columns.At(i)) > 0
		if d.Cell[i] {
			d.Cells++
			d.MeanArea += float64(len(columns.At(i))) / float64(m.Options())
			for _, o := range columns.At(i) {
				rest[o]++
			}
		}
	}
	d.Spare = d.Cells
	for i := range m.Primary {
		if m.Min[i] == 0 || len(columns.At(i)) == 0 {
			continue
		}
		d.Area[i] = d.Cells
		for _, o := range columns.At(i) {
			d.Area[i] = min(d.Area[i], rest[o])
		}
		for _, o := range columns.At(i) {
			rest[o] -= d.Area[i]
		}
		d.Spare -= d.Area[i] * int64(m.Min[i])
		d.Exact = d.Exact && (d.Area[i] == 0 || m.Min[i] == m.Max[i])
	}
	d.Exact = d.Exact && !slices.ContainsFunc(rest, func(cells int64) bool { return cells > 0 })
	return d, ctx.Err()
}

// A gap is an option that the problem does not have, and that stands for "this cell
// stays empty". Its number is that of the problem's options, plus that of the cell
// among the problem's items, so a stored subproblem can name it.

// ErrNoSuchGap refuses a subproblem that names neither an option nor a gap.
var ErrNoSuchGap = errors.New("the saved search names an option that the problem does not have")

// WithGaps returns a model that has one solution for each of m's, which must be
// fresh from [New]. In it the cells of d, and those whose gaps are named, are covered
// exactly once, by an option or by a gap. Search can then branch on a cell, and one
// more item holds the gaps of d to its Spare, which must not be negative.
func (m *Model) WithGaps(ctx context.Context, d Demand, named []int32) (*Model, error) {
	counted := func(i int32) bool { return d.Cells > 0 && d.Cell[i] }
	filled, cell := make([]bool, m.Items), m.cells()
	for _, id := range named {
		item := int(id - m.firstGap)
		if item >= len(m.itemNumbers) || !cell[m.itemNumbers[item]] {
			return nil, ErrNoSuchGap
		}
		filled[m.itemNumbers[item]] = true
	}
	supply := cover.Item{Max: int(d.Spare)}
	if d.Exact {
		supply.Min = supply.Max
	}
	g, number := declare(int(m.Items)+1, func(i int) (cover.Item, bool) {
		switch {
		case i == int(m.Items):
			return supply, supply.Max > 0
		case filled[i] || counted(int32(i)):
			return cover.Item{Min: 1, Max: 1}, true
		}
		return m.item(int32(i))
	})
	for o := int32(0); o < m.Options() && (o&pollMask != 0 || ctx.Err() == nil); o++ {
		g.addOption(m, o, number)
	}
	for item, i := range m.itemNumbers {
		switch {
		case counted(i) && d.Spare > 0:
			g.entries = append(g.entries, cover.Entry{Item: number[i]}, cover.Entry{Item: number[m.Items]})
		case filled[i] && !counted(i):
			g.entries = append(g.entries, cover.Entry{Item: number[i]})
		}
		g.endOption(m.firstGap + int32(item))
	}
	return g, ctx.Err()
}

// IsGap reports whether a number is past the options of m's problem. m must be fresh
// from [New].
func (m *Model) IsGap(id int32) bool { return id >= m.firstGap }
