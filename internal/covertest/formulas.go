package covertest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dovetail/dovetail/cover"
)

// Formula returns a problem with a solution for each model of some clauses. A literal is twice
// its variable, plus 1 if it is negated, which is also the number of its option.
func Formula(vars int, clauses [][]int32) *cover.Problem {
	var b cover.Builder
	options := make([][]cover.Entry, 2*vars)
	for v := range vars {
		item := b.Primary(fmt.Sprint("x", v))
		options[2*v], options[2*v+1] = []cover.Entry{item}, []cover.Entry{item}
	}
	for c, clause := range clauses {
		item := b.Bounded(fmt.Sprint("c", c), 1, max(1, len(clause)))
		for _, l := range slices.Compact(slices.Sorted(slices.Values(clause))) {
			options[l] = append(options[l], item)
		}
	}
	for _, option := range options {
		b.Option(option...)
	}
	p, _ := b.Build()
	return p
}

// Features returns the formula of a random tree of features. Each needs its parent, and so
// many pairs exclude each other.
func Features(r *rand.Rand, features, exclusions int) *cover.Problem {
	var clauses [][]int32
	for v := int32(1); int(v) < features; v++ {
		clauses = append(clauses, []int32{2*v + 1, 2 * r.Int32N(1+v/2)})
	}
	for range exclusions {
		clauses = append(clauses, []int32{2*r.Int32N(int32(features)) + 1, 2*r.Int32N(int32(features)) + 1})
	}
	return Formula(features, clauses)
}
