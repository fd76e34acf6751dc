package scaling

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A system is a model's equations, which all threads share. There is one for each fixed item,
// which is a primary one whose bounds are equal.
//
// Options have new numbers here, in the order of their groups.
type system struct {
	*model.Model
	original, number []int32 // of each option in the model, and back

	words      int      // in a set of options
	columns    []uint64 // a set for each item
	everything []uint64

	rows      []row
	terms     lists.Flat // for each option: 2r if row r adds it, and 2r+1 if it subtracts it
	maxWeight int32      // while no row's weight is past this, no option's overflows

	groups  []group
	groupOf []int32
}

// A row is the equation of an item, less that of another if they have many options in common.
// Scaling either of two such items undoes much of the other, so it would take many steps to meet their
// difference, which as a row takes one. Where they are nearly the same it also has far fewer terms.
type row struct{ item, less int32 }

const none = -1

// A group is some options of one fixed item, so a solution has no more of them than the item
// needs. If it is whole it has all the item's options, and a solution has just that many.
// Every option is in one group. The last, whose item is none, has those without a fixed item.
type group struct {
	item  int32
	whole bool
}

func newSystem(ctx context.Context, m *model.Model) (*system, error) {
	columns, err := m.Columns(ctx)
	if err != nil {
		return nil, err
	}
	s := &system{Model: m, words: int(m.Options()+63) / 64}
	nearest, likeness := s.neighbors(columns)
	s.makeGroups(columns, likeness)
	s.columns = make([]uint64, int(m.Items)*s.words)
	for i := range m.Items {
		column := s.column(i)
		for _, o := range columns.At(i) {
			insert(column, s.number[o])
		}
	}
	s.everything = make([]uint64, s.words)
	for o := range m.Options() {
		insert(s.everything, o)
	}
	s.makeRows(nearest)
	return s, ctx.Err()
}

func (s *system) column(i int32) []uint64 { return s.columns[int(i)*s.words:][:s.words] }

func (s *system) fixed(i int32) bool { return i < s.Primary && s.Min[i] == s.Max[i] }

// neighbors samples each fixed item's options. It returns the earlier fixed item that most of them
// hold too, or none, and the greatest part of them that any other fixed item is in.
func (s *system) neighbors(columns lists.Flat) (nearest []int32, likeness []float64) {
	const samples = 48
	nearest, likeness = slices.Repeat([]int32{none}, int(s.Primary)), make([]float64, s.Primary)
	shared := make([]int32, s.Items)
	var met []int32
	for i := range s.Primary {
		column := columns.At(i)
		n := min(len(column), samples)
		for j := range n {
			for _, e := range s.Option(column[j*len(column)/n]) {
				if shared[e.Item] == 0 {
					met = append(met, e.Item)
				}
				shared[e.Item]++
			}
		}
		best := 0.0
		for _, other := range met {
			part := float64(shared[other]) / float64(n)
			shared[other] = 0
			if other == i || !s.fixed(other) {
				continue
			}
			likeness[i] = max(likeness[i], part)
			if part > best && other < i {
				nearest[i], best = other, part
			}
		}
		met = met[:0]
	}
	return nearest, likeness
}

// makeGroups takes items that share no option, beginning with those that are least like any other.
// In a puzzle of different pieces, these are the pieces.
func (s *system) makeGroups(columns lists.Flat, likeness []float64) {
	var items []int32
	for i := range s.Primary {
		if s.fixed(i) {
			items = append(items, i)
		}
	}
	slices.SortStableFunc(items, func(a, b int32) int { return cmp.Compare(likeness[a], likeness[b]) })
	s.number = slices.Repeat([]int32{none}, int(s.Options()))
	taken := func(o int32) bool { return s.number[o] != none }
	add := func(g group, options []int32) {
		before := len(s.original)
		for _, o := range options {
			if !taken(o) {
				s.number[o] = int32(len(s.original))
				s.original, s.groupOf = append(s.original, o), append(s.groupOf, int32(len(s.groups)))
			}
		}
		if len(s.original) > before {
			s.groups = append(s.groups, g)
		}
	}
	for _, i := range items {
		if !slices.ContainsFunc(columns.At(i), taken) {
			add(group{i, true}, columns.At(i))
		}
	}
	for _, i := range items {
		add(group{i, false}, columns.At(i))
	}
	all := make([]int32, s.Options())
	for o := range all {
		all[o] = int32(o)
	}
	add(group{none, false}, all)
}

// mostlyWhole reports whether most options are in whole groups.
func (s *system) mostlyWhole() bool {
	whole := 0
	for _, g := range s.groupOf {
		if s.groups[g].whole {
			whole++
		}
	}
	return 2*whole > len(s.groupOf)
}

// makeRows puts the rows of the whole groups last, so that a step ends with their targets met.
func (s *system) makeRows(nearest []int32) {
	const maxDifference = 1.5 // times the number of an item's options
	var last []row
	isLast := make([]bool, s.Primary)
	for _, g := range s.groups {
		if g.whole {
			last, isLast[g.item] = append(last, row{g.item, none}), true
		}
	}
	for i := range s.Primary {
		if s.fixed(i) && !isLast[i] {
			s.rows = append(s.rows, row{i, nearest[i]})
		}
	}
	s.rows = append(s.rows, last...)

	var members lists.Flat
	var plus, minus []int32
	nothing := make([]uint64, s.words)
	for r := range s.rows {
		r := &s.rows[r]
		own, other := s.column(r.item), nothing
		if r.less != none && float64(distance(own, s.column(r.less))) < maxDifference*float64(distance(own, nothing)) {
			other = s.column(r.less)
		} else {
			r.less = none
		}
		plus, minus = difference(plus[:0], own, other), difference(minus[:0], other, own)
		members.Append(plus)
		members.Append(minus)
	}
	s.terms.Transpose(members, s.Options())
	longest := 1
	for o := range s.Options() {
		longest = max(longest, len(s.terms.At(o)))
	}
	s.maxWeight = int32(absent / 4 / longest)
}

// target returns the right-hand side of a row, given how many options each item still needs.
func (r row) target(room []int32) int32 {
	if r.less == none {
		return room[r.item]
	}
	return room[r.item] - room[r.less]
}

// weight returns that of an option, given those of the rows.
func (s *system) weight(o int32, rows []int32) (sum int32) {
	for _, term := range s.terms.At(o) {
		sum += rows[term>>1] * sign(term)
	}
	return sum
}

func sign(term int32) int32 { return 1 - term&1<<1 }

func has(set []uint64, o int32) bool { return set[o>>6]>>(o&63)&1 != 0 }
func insert(set []uint64, o int32)   { set[o>>6] |= 1 << (o & 63) }

// difference appends the members of a that are not in b.
func difference(dst []int32, a, b []uint64) []int32 {
	for w, x := range a {
		for x &^= b[w]; x != 0; x &= x - 1 {
			dst = append(dst, int32(w<<6+bits.TrailingZeros64(x)))
		}
	}
	return dst
}

// distance counts the members of just one of a and b.
func distance(a, b []uint64) (n int) {
	for w, x := range a {
		n += bits.OnesCount64(x ^ b[w])
	}
	return n
}
