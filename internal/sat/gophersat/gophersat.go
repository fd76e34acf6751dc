// Package gophersat runs gophersat safely.
//
// gophersat keeps a buffer in a global, so two searches in one process corrupt
// each other, and it offers no way to stop a search. By default the searches of a
// process therefore take turns, and one is stopped by a panic (turns.go).
//
// After [UseWorkers] each search has a process of its own, so they run in parallel, and
// are stopped by a signal. A worker exits when its pipe closes, and so never outlives
// its parent. It stays in the parent's process group, so that job control and resource
// accounting take it in, and leaves interrupts to the parent.
//
// These parts of gophersat v1.4.0 are avoided:
//
//   - Its stop channels are never read.
//   - CountModels and Enumerate repeat models, and count helper variables. Package formula
//     adds a blocking clause for each model instead.
//   - Its parsers simplify in quadratic time, and ParseCardConstrs accepts false models. So units
//     are propagated here (simplify.go), and the constraints are built directly (search.go).
//   - Assume erases unit clauses, so each part of a search gets a new solver.
//   - CuttingPlanes and DetectAtMostOne give wrong answers.
//   - Its package explain accepts an empty proof, so proofs need an outside checker.
package gophersat

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/dovetail/dovetail/internal/base/deadline"
	"github.com/dovetail/dovetail/internal/sat/formula"
)

// Engine is a [formula.Engine].
type Engine struct {
	// Proof, if set, receives the learned clauses as DRAT text, and the empty
	// clause if there is no model. It is for runs with a limit of one model.
	Proof io.Writer
	// Beat, if set, is called on Run's goroutine each time that Run has brought the effort up to
	// date, which is about twenty times a second.
	Beat func()
}

// A job is the arguments of [Engine.Run].
type job struct {
	formula    formula.Formula
	projection formula.Projection
	limit      int
	prove      bool
}

// A listener is told how a job goes, on the goroutine that runs it.
type listener struct {
	effort func(formula.Effort) // of the job so far
	lemmas func(formula.List) error
	model  func(formula.Model) (more bool)
}

// Run implements [formula.Engine].
func (e Engine) Run(ctx context.Context, f *formula.Formula, p formula.Projection, limit int,
	effort *formula.Effort, yield func(formula.Model) bool,
) (exhausted bool, err error) {
	ctx = deadline.Polled(ctx)
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	j, before := job{*f, p, limit, e.Proof != nil}, *effort
	l := listener{lemmas: e.writeLemmas, model: yield, effort: func(since formula.Effort) {
		*effort = before.Plus(since)
		if e.Beat != nil {
			e.Beat()
		}
	}}
	if useWorkers.Load() {
		return j.runInWorker(ctx, l)
	}
	j.formula.Clauses, j.formula.AtMostOne = slices.Clone(f.Clauses), slices.Clone(f.AtMostOne)
	return j.run(ctx, l)
}

// run does a job in this process. It changes the job's formula.
func (j job) run(ctx context.Context, l listener) (exhausted bool, err error) {
	s, err := newSearch(ctx, j)
	if err != nil {
		return false, err
	}
	for range j.limit {
		m, found, err := s.next(ctx, l)
		if err != nil {
			return false, err
		}
		if !found {
			return true, nil
		}
		if j.limit > 1 {
			s.block(j.projection.Block(m))
		}
		if !l.model(m) {
			break
		}
	}
	return false, nil
}

func (e Engine) writeLemmas(lemmas formula.List) error {
	var text []byte
	for lemma := range lemmas.All() {
		text = formula.AppendClause(text, lemma)
	}
	if _, err := e.Proof.Write(text); err != nil {
		return fmt.Errorf("cannot write the proof: %w", err)
	}
	return nil
}
