package cover

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"slices"
	"time"
)

// A Solution lists the numbers of the chosen options in increasing order.
type Solution []int

// A Solver searches for the solutions of any problem. It may be reused, and
// called from many goroutines at once.
//
// When the context ends first, each method stops, leaves nothing running, and
// reports an error that wraps the context's. So "no solution" and every count
// come from a complete search, or a proof.
type Solver interface {
	// Solve returns one solution, or found = false if there is none.
	Solve(ctx context.Context, p *Problem) (s Solution, found bool, err error)

	// All yields every solution once, in no promised order. The caller owns
	// each slice. An error is yielded last, with a nil solution.
	All(ctx context.Context, p *Problem) iter.Seq2[Solution, error]

	// Count returns the number of solutions, or nil and an error.
	Count(ctx context.Context, p *Problem) (*big.Int, error)
}

// Stats describes the work of one call to a [Solver].
type Stats struct {
	Method    string        // how the solver went about it, in words for people
	Setup     time.Duration // from the problem to the solver's own form: tables, or clauses
	Search    time.Duration
	Nodes     uint64   // search-tree nodes; for a SAT solver, decisions
	Conflicts uint64   // of clause learning
	Solutions *big.Int // how many were found: a lower bound if the search was cut short
	Formula   FormulaStats

	// Package dovetail fills in the size of the instance's problem, and the time that the question
	// spent on encoding it. They are 0 if a puzzle was answered from its outlines.
	Items, Options int
	Encode         time.Duration

	// Engines has a row for each engine that ran, in the order in which they began. A
	// solver that does not count its effort leaves it empty.
	Engines []EngineStats
}

// FormulaStats describes the formula that a SAT solver was given. It is zero if there was none.
type FormulaStats struct {
	Encoding  string // of at-most-one
	Variables int
	Clauses   int // a native at-most-one constraint counts as one
}

// EngineStats describes the work of one engine, summed over the problem's components.
type EngineStats struct {
	Name     string
	Effort   float64 // a count of operations, scaled so that one takes about a nanosecond
	Time     time.Duration
	Answered bool // it gave the answer, or that of a component
}

// Effort returns the sum of the engines' efforts.
func (s *Stats) Effort() (sum float64) {
	for _, e := range s.Engines {
		sum += e.Effort
	}
	return sum
}

// Add adds the work of another call to s. Times, counts of work and engines' rows are
// summed. Method, Solutions and Formula do not add up, so s keeps its own unless it has none.
func (s *Stats) Add(other Stats) {
	s.Method, s.Solutions = cmp.Or(s.Method, other.Method), cmp.Or(s.Solutions, other.Solutions)
	s.Formula = cmp.Or(s.Formula, other.Formula)
	s.Setup += other.Setup
	s.Search += other.Search
	s.Nodes += other.Nodes
	s.Conflicts += other.Conflicts
	s.Engines = slices.Clone(s.Engines) // a copy of s may share the rows
	for _, e := range other.Engines {
		j := slices.IndexFunc(s.Engines, func(row EngineStats) bool { return row.Name == e.Name })
		if j < 0 {
			s.Engines = append(s.Engines, e)
			continue
		}
		row := &s.Engines[j]
		row.Effort += e.Effort
		row.Time += e.Time
		row.Answered = row.Answered || e.Answered
	}
}

type statsKey struct{}

// WithStats returns a context under which each call to a [Solver] ends by
// calling report on the caller's goroutine, even if the search was cut short.
func WithStats(ctx context.Context, report func(Stats)) context.Context {
	return context.WithValue(ctx, statsKey{}, report)
}

// ReportStats hands s to the function given to [WithStats], if there is one.
// It is for those who implement a [Solver].
func ReportStats(ctx context.Context, s Stats) {
	if report, _ := ctx.Value(statsKey{}).(func(Stats)); report != nil {
		report(s)
	}
}
