package factoring

import "slices"

// A variable whose value the others decide can be eliminated by resolution, and the count stays the
// same (Jean-Marie Lagniez and Pierre Marquis). The commonest is the output of a gate: g is true
// just if a or b is, by the clauses (¬g a b), (g ¬a) and (g ¬b). Only the resolvents of those with
// the variable's other clauses are needed (Niklas Eén and Armin Biere).

// maxResolved is the most clauses of a variable that is eliminated.
const maxResolved = 200

// An eliminator is a formula with the clauses of each literal. One that it has removed is nil.
type eliminator struct {
	*formula
	occurs [][]int32 // may list clauses that are removed
	binary []int32   // scratch, for each literal: 1 plus the clause that it makes with the output, or 0
	effort int
}

// eliminateGates eliminates the outputs of gates, where that adds no clause.
func (f *formula) eliminateGates(spend func(effort int) bool) {
	e := eliminator{formula: f, occurs: make([][]int32, 2*f.vars()), binary: make([]int32, 2*f.vars())}
	e.index(0)
	for output := int32(0); output < 2*f.vars() && spend(e.effort); output++ {
		e.effort = 20
		e.eliminate(output)
	}
	f.clauses = slices.DeleteFunc(f.clauses, e.removed)
}

func (*eliminator) removed(clause []lit) bool { return clause == nil }

// index enters the clauses from one on.
func (e *eliminator) index(from int) {
	for c := from; c < len(e.clauses); c++ {
		for _, l := range e.clauses[c] {
			e.occurs[l] = append(e.occurs[l], int32(c))
		}
		e.effort += 15 * len(e.clauses[c])
	}
}

func (e *eliminator) holding(l lit) []int32 {
	e.effort += 3 * len(e.occurs[l])
	e.occurs[l] = slices.DeleteFunc(e.occurs[l], func(c int32) bool { return e.removed(e.clauses[c]) })
	return e.occurs[l]
}

// gate returns clauses that make a literal true just if one of some others is, or nil.
func (e *eliminator) gate(output lit, with, against []int32) (gate []int32) {
	mark := func(factor int32) {
		for _, c := range with {
			clause := e.clauses[c]
			if len(clause) == 2 {
				e.binary[clause[0]^clause[1]^output] = factor * (c + 1)
			}
		}
	}
	mark(1)
	defer mark(0)
	for _, c := range against {
		isNoInput := func(l lit) bool { return l != output^1 && e.binary[l^1] == 0 }
		if slices.ContainsFunc(e.clauses[c], isNoInput) {
			continue
		}
		gate = append(gate, c)
		for _, l := range e.clauses[c] {
			if l != output^1 {
				gate = append(gate, e.binary[l^1]-1)
			}
		}
		return gate
	}
	return nil
}

func (e *eliminator) eliminate(output lit) {
	with, against := e.holding(output), e.holding(output^1)
	if len(with)+len(against) > maxResolved {
		return
	}
	gate := e.gate(output, with, against)
	if gate == nil {
		return
	}
	var resolvents [][]lit
	for _, a := range with {
		inGate := slices.Contains(gate, a)
		for _, b := range against {
			if inGate == (b == gate[0]) {
				continue
			}
			lits := slices.Concat(e.clauses[a], e.clauses[b])
			e.effort += 60 + 20*len(lits)
			clause, needed := tidy(slices.DeleteFunc(lits, func(l lit) bool { return variable(l) == variable(output) }))
			if needed {
				resolvents = append(resolvents, clause)
			}
			if len(resolvents) > len(with)+len(against) {
				return
			}
		}
	}
	for _, c := range slices.Concat(with, against) {
		e.clauses[c] = nil
	}
	e.gone[variable(output)] = true
	e.clauses = append(e.clauses, resolvents...)
	e.index(len(e.clauses) - len(resolvents))
}
