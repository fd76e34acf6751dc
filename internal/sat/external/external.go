// Package external runs a SAT solver that follows the SAT Competition's
// conventions, or MiniSat's.
package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/dovetail/dovetail/internal/sat/formula"
)

// drainTime bounds the wait for output after the solver has exited. It matters
// only if some process has left the solver's group with its pipes.
const drainTime = 5 * time.Second

// Engine is a [formula.Engine] for formulas that have only clauses. It gives one
// model a run, and reports the effort that the solver prints.
type Engine struct {
	Command []string // the path of a DIMACS file is added as the last argument
}

// Run implements [formula.Engine].
func (e Engine) Run(ctx context.Context, f *formula.Formula, _ formula.Projection, _ int,
	effort *formula.Effort, yield func(formula.Model) bool,
) (exhausted bool, err error) {
	answer, err := e.solve(ctx, f)
	*effort = effort.Plus(answer.Effort)
	switch {
	case ctx.Err() != nil:
		return false, ctx.Err()
	case err != nil:
		return false, fmt.Errorf("the SAT solver %q failed: %w", e.Command[0], err)
	case answer.Status == formula.Unknown:
		return false, fmt.Errorf("%w: %q answered UNKNOWN", formula.ErrGaveUp, e.Command[0])
	case answer.Status == formula.Satisfiable:
		yield(answer.Model)
	}
	return answer.Status == formula.Unsatisfiable, nil
}

// solve gives MiniSat a second path, for its model. A program of another name gets that
// only if it turns out to need one, and so runs twice.
func (e Engine) solve(ctx context.Context, f *formula.Formula) (answer formula.Answer, err error) {
	if filepath.Base(e.Command[0]) != "minisat" {
		answer, err = e.solveOnce(ctx, f, false)
		if !errors.Is(err, formula.ErrNoModel) {
			return answer, err
		}
	}
	return e.solveOnce(ctx, f, true)
}

func (e Engine) solveOnce(ctx context.Context, f *formula.Formula, modelFile bool) (answer formula.Answer, err error) {
	g, err := newGroup()
	if err != nil {
		return answer, err
	}
	defer func() { err = errors.Join(err, g.close()) }()
	paths := []string{filepath.Join(g.dir, "formula.cnf")}
	file, err := os.Create(paths[0])
	if err != nil {
		return answer, err
	}
	if err := errors.Join(f.WriteDIMACS(ctx, file), file.Close()); err != nil {
		return answer, err
	}
	if modelFile {
		paths = append(paths, filepath.Join(g.dir, "model"))
	}
	answer, err = run(ctx, g, exec.Command(e.Command[0], slices.Concat(e.Command[1:], paths)...), f.Vars)
	if !modelFile || !errors.Is(err, formula.ErrNoModel) {
		return answer, err
	}
	model, missing := os.Open(paths[1])
	if missing != nil {
		return answer, err
	}
	defer model.Close()
	written, garbled := formula.ReadAnswer(model, f.Vars)
	if garbled != nil || written.Status == formula.Satisfiable {
		return written, garbled
	}
	return answer, err
}

// run reads the solver's answer, and holds it to the exit status.
func run(ctx context.Context, g *group, cmd *exec.Cmd, vars int32) (formula.Answer, error) {
	var answer formula.Answer
	var garbled error
	var stderr formula.Stderr
	out, err := newTap(func(r io.Reader) {
		answer, garbled = formula.ReadAnswer(r, vars)
		_, _ = io.Copy(io.Discard, r) // lets a garbled solver finish; the first error is the one to report
	})
	if err != nil {
		return formula.Answer{}, err
	}
	diagnostics, err := newTap(func(r io.Reader) { _, _ = io.Copy(&stderr, r) }) // only ever a note
	if err != nil {
		out.finish(ctx)
		return formula.Answer{}, err
	}
	cmd.Stdout, cmd.Stderr = out.input, diagnostics.input
	err = g.run(ctx, cmd)
	out.finish(ctx)
	diagnostics.finish(ctx)

	code := cmd.ProcessState.ExitCode() // -1 after a signal, or if it never started
	orderly := formula.Satisfiable.Allows(code) || formula.Unsatisfiable.Allows(code)
	switch {
	case garbled == nil && answer.Status.Allows(code):
		return answer, nil
	case !orderly: // err says how it ended
	case garbled != nil:
		err = fmt.Errorf("garbled output: %w", garbled)
	default:
		err = fmt.Errorf("it answered %s but exited with status %d", answer.Status, code)
	}
	return formula.Answer{}, fmt.Errorf("%w%s", err, stderr.Note())
}

// A tap is a pipe with a goroutine that reads it. With pipes of its own,
// exec.Cmd would wait for every process that holds one, not just the solver.
type tap struct {
	input, output *os.File
	done          chan struct{}
}

func newTap(read func(io.Reader)) (*tap, error) {
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	t := &tap{input, output, make(chan struct{})}
	go func() {
		defer close(t.done)
		read(output)
	}()
	return t, nil
}

// finish waits for the reader, after the writers have exited.
func (t *tap) finish(ctx context.Context) {
	t.input.Close()
	select {
	case <-t.done:
	case <-ctx.Done():
	case <-time.After(drainTime):
	}
	t.output.Close()
	<-t.done
}
