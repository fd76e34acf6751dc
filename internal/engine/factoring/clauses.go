package factoring

import (
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A lit is twice a variable, plus 1 if it is negated.
type lit = int32

func positive(v int32) lit { return 2 * v }
func variable(l lit) int32 { return l >> 1 }

// A formula is some clauses, each in increasing order and with no variable twice.
type formula struct {
	clauses [][]lit
	// gone marks the variables that are in no clause because the others decide their values.
	// Any other that is in no clause doubles the count.
	gone []bool
}

func (f *formula) vars() int32 { return int32(len(f.gone)) }

// add takes over some literals as a clause, unless that is always true.
func (f *formula) add(lits []lit) {
	clause, needed := tidy(lits)
	if needed {
		f.clauses = append(f.clauses, clause)
	}
}

// tidy sorts some literals in place and drops repeats. needed is false if they hold both signs of a variable.
func tidy(lits []lit) (clause []lit, needed bool) {
	slices.Sort(lits)
	clause = slices.Compact(lits)
	for j := 1; j < len(clause); j++ {
		if clause[j] == clause[j-1]^1 {
			return nil, false
		}
	}
	return clause, true
}

// size returns the number of literals.
func (f *formula) size() (n int) {
	for _, clause := range f.clauses {
		n += len(clause)
	}
	return n
}

// sizeAsClauses returns at least as many literals as a model's clauses have. It reports false if
// some item's bounds are other than "at least one", "at most one" and "not all".
func sizeAsClauses(m *model.Model, columns lists.Flat) (size int64, ok bool) {
	for i := range m.Items {
		least, most := m.Range(i)
		n := int64(len(columns.At(i)))
		if least > 1 || most != 1 && most < n-1 {
			return 0, false
		}
		size += least * n
		if most == 1 {
			size += n * (n - 1)
		} else if most < n {
			size += n
		}
	}
	return size, true
}

// clausesOf returns a formula with a model for each solution, or nil if spend stops it.
func clausesOf(m *model.Model, columns lists.Flat, spend func(effort int) bool) *formula {
	literals, vars := literalsOf(m, columns)
	f := &formula{gone: make([]bool, vars)}
	for i := range m.Items {
		least, most := m.Range(i)
		column := columns.At(i)
		some := func(sign lit) {
			clause := make([]lit, len(column))
			for j, o := range column {
				clause[j] = literals[o] ^ sign
			}
			f.add(clause)
		}
		if least == 1 {
			some(0)
		}
		if most != 1 && most == int64(len(column)-1) {
			some(1)
		}
		for j := 0; j < len(column) && most == 1; j++ {
			color := m.Color(column[j], i)
			for _, other := range column[:j] {
				if color == 0 || color != m.Color(other, i) {
					f.add([]lit{literals[column[j]] ^ 1, literals[other] ^ 1})
				}
			}
			if !spend(40 * j) {
				return nil
			}
		}
		if !spend(40 + 10*len(column)) {
			return nil
		}
	}
	return f
}

// literalsOf gives each option a literal. The two options of an exact item share a variable.
func literalsOf(m *model.Model, columns lists.Flat) (literals []lit, vars int32) {
	const none = -1
	literals = slices.Repeat([]lit{none}, int(m.Options()))
	for i := range m.Exact {
		pair := columns.At(i)
		if len(pair) == 2 && literals[pair[0]] == none && literals[pair[1]] == none {
			literals[pair[0]], literals[pair[1]] = positive(vars), positive(vars)^1
			vars++
		}
	}
	for o, l := range literals {
		if l == none {
			literals[o] = positive(vars)
			vars++
		}
	}
	return literals, vars
}
