// Package sat solves exact-cover problems with a SAT solver: gophersat, or any
// program that follows the SAT Competition's conventions.
//
// Package [cnf] turns the problem into clauses with a variable for each option.
// The solver assigns variables, propagates what the clauses then force, and
// from each conflict learns a new clause that rules out its cause. To list or
// count, each solution found is forbidden by one more clause, until none is
// left. Every model is checked against the clauses, and every solution against
// the problem.
//
// gophersat cannot run twice at once in one process, so concurrent calls take turns. A
// program that wants them to run in parallel calls [UseWorkers].
package sat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/cnf"
	"github.com/dovetail/dovetail/internal/sat/external"
	"github.com/dovetail/dovetail/internal/sat/formula"
	"github.com/dovetail/dovetail/internal/sat/gophersat"
	"github.com/dovetail/dovetail/internal/search"
)

// UseWorkers has each later gophersat search run in a process of its own. Searches then run
// in parallel, and one that runs out of memory fails without ending the program.
//
// It must be the first thing that main does, or TestMain in a test. A worker is a copy of
// the program, with the same arguments, in which UseWorkers never returns. So all that comes
// before the call, init functions included, is done again in each worker.
//
// A worker is killed when its context ends, exits when its parent does, and after a quick
// search waits a tenth of a second for another. The call does nothing on a system other
// than Unix, or in a plugin or a C library.
func UseWorkers() { gophersat.UseWorkers() }

// Solver is a [cover.Solver]. The zero value is ready to use.
type Solver struct {
	// AMO is the at-most-one encoding. Empty means the default of package cnf.
	AMO cnf.AMO

	// Command, if not empty, is a program and its arguments to run in place of
	// gophersat. It gets the path of a DIMACS file as its last argument. Its
	// word that there is no model is taken on trust.
	Command []string

	// Proof, if not nil, receives DRAT text during Solve. When Solve finds that
	// there is no solution, the text refutes what [cnf.Formula.WriteDIMACS]
	// writes for the same AMO; otherwise it proves nothing. All, Count and
	// Command cannot be used with it, and calls must not share one writer.
	Proof io.Writer
}

// Solve implements [cover.Solver].
func (s Solver) Solve(ctx context.Context, p *cover.Problem) (solution cover.Solution, found bool, err error) {
	err = s.search(ctx, p, cover.MaxCosts, first, func(one cover.Solution) bool {
		solution, found = one, true
		return false
	})
	return solution, found, err
}

// All implements [cover.Solver].
func (s Solver) All(ctx context.Context, p *cover.Problem) iter.Seq2[cover.Solution, error] {
	return s.AllWithin(ctx, p, cover.MaxCosts)
}

// AllWithin is All for the solutions that cost at most so much. Package optimize calls it
// with ever lower costs.
func (s Solver) AllWithin(ctx context.Context, p *cover.Problem, cost int64) iter.Seq2[cover.Solution, error] {
	return func(yield func(cover.Solution, error) bool) {
		if err := s.search(ctx, p, cost, every, func(one cover.Solution) bool { return yield(one, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

// Count implements [cover.Solver]. It finds the solutions one by one.
func (s Solver) Count(ctx context.Context, p *cover.Problem) (*big.Int, error) {
	var n uint64
	if err := s.search(ctx, p, cover.MaxCosts, every, func(cover.Solution) bool { n++; return true }); err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(n), nil
}

type goal int

const (
	first goal = iota
	every
)

// search yields checked solutions. Once yield returns false, it returns nil.
func (s Solver) search(ctx context.Context, p *cover.Problem, maxCost int64, want goal, yield func(cover.Solution) bool) error {
	var run formula.Search
	var solutions uint64
	meter := search.NewMeter(ctx)
	run.Engine = gophersat.Engine{Proof: s.Proof, Beat: func() { meter.Show(run.Effort.Decisions, solutions) }}
	stats := cover.Stats{Method: "gophersat"}
	if len(s.Command) > 0 {
		s.AMO = s.AMO.AsClauses()
		run.Engine, stats.Method = external.Engine{Command: s.Command}, s.Command[0]
	}
	began := time.Now()
	defer func() {
		stats.Search = time.Since(began) - stats.Setup
		stats.Nodes, stats.Conflicts = run.Effort.Decisions, run.Effort.Conflicts
		stats.Solutions = new(big.Int).SetUint64(solutions)
		cover.ReportStats(ctx, stats)
	}()
	if s.Proof != nil && (want == every || len(s.Command) > 0) {
		return errors.New("a proof can be written only by Solve, and only with gophersat")
	}

	encoding, err := cnf.EncodeWithin(ctx, p, s.AMO, maxCost)
	if err == nil {
		stats.Method += fmt.Sprintf(", %s at-most-one", encoding.AMO())
		run.Formula, err = load(ctx, encoding, len(s.Command) > 0)
	}
	stats.Setup = time.Since(began)
	if err != nil {
		return err
	}
	stats.Formula = cover.FormulaStats{Encoding: string(encoding.AMO())}
	stats.Formula.Variables, stats.Formula.Clauses = size(run.Formula, p.NumOptions())

	var wrong error
	accept := func(m formula.Model) bool {
		solution := m.Solution(p)
		if err := p.Check(solution); err != nil {
			wrong = fmt.Errorf("%w: %w", formula.ErrFalseModel, err)
			return false
		}
		solutions++
		return yield(solution)
	}
	if want == every {
		err = run.All(ctx, projection(ctx, p), accept)
		return errors.Join(err, wrong)
	}
	m, found, err := run.First(ctx)
	if found {
		accept(m)
	}
	return errors.Join(err, wrong)
}
