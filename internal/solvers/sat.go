package solvers

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/learn"
	"github.com/dovetail/dovetail/cover/sat"
	"github.com/dovetail/dovetail/encode/cnf"
	"github.com/dovetail/dovetail/internal/base/atomicfile"
	"github.com/dovetail/dovetail/internal/sat/gophersat"
)

func newSAT(c Config) (cover.Solver, error) {
	amo := cnf.AMO(c.AMO)
	if amo != "" && !slices.Contains(cnf.AMOs(), amo) {
		return nil, fmt.Errorf("unknown at-most-one encoding %q; the encodings are %v", amo, cnf.AMOs())
	}
	if len(c.SATCommand) > 0 {
		if _, err := exec.LookPath(c.SATCommand[0]); err != nil {
			return nil, fmt.Errorf("cannot run the SAT solver: %w", err)
		}
	}
	return withProof(c.Proof, func(proof io.Writer) cover.Solver { return sat.Solver{AMO: amo, Command: c.SATCommand, Proof: proof} }), nil
}

func newLearn(c Config) (cover.Solver, error) {
	return withProof(c.Proof, func(proof io.Writer) cover.Solver { return learn.Solver{Memory: c.Memory, Proof: proof} }), nil
}

// provingAfter returns a solver that follows a "no" from s with a proof by clause learning, if c asks for one.
// So a solution is found at s's own speed.
func provingAfter(s cover.Solver, c Config) cover.Solver {
	if c.Proof == "" {
		return s
	}
	proving, _ := newLearn(c)
	return lateProver{s, proving}
}

type lateProver struct {
	cover.Solver
	proving cover.Solver
}

func (s lateProver) Solve(ctx context.Context, p *cover.Problem) (cover.Solution, bool, error) {
	var stats cover.Stats
	defer func() { cover.ReportStats(ctx, stats) }()
	measured := cover.WithStats(ctx, stats.Add)
	solution, found, err := s.Solver.Solve(measured, p)
	if found || err != nil {
		return solution, found, err
	}
	stats.Method += "; proved by clause learning"
	return s.proving.Solve(measured, p)
}

// withProof returns a solver whose Solve writes a proof to path, unless that is "".
func withProof(path string, writing func(proof io.Writer) cover.Solver) cover.Solver {
	if path == "" {
		return writing(nil)
	}
	return prover{writing(nil), writing, path}
}

type prover struct {
	cover.Solver
	writing func(proof io.Writer) cover.Solver
	path    string
}

func (s prover) Solve(ctx context.Context, p *cover.Problem) (solution cover.Solution, found bool, err error) {
	err = Prove(ctx, s.path, func(proof io.Writer) (bool, error) {
		solution, found, err = s.writing(proof).Solve(ctx, p)
		return !found, err
	})
	if err != nil {
		return nil, false, err
	}
	return solution, found, nil
}

// Prove runs a search that writes a proof to path. The text is written as it comes, so path
// may be a pipe to a checker. A plain file is replaced only if the search ends in a refutation.
func Prove(ctx context.Context, path string, search func(proof io.Writer) (refuted bool, err error)) error {
	errSolved := errors.New("there is nothing to prove")
	err := atomicfile.Save(ctx, path, func(proof io.Writer) error {
		refuted, err := search(proof)
		if err == nil && !refuted {
			return errSolved
		}
		return err
	})
	if errors.Is(err, errSolved) {
		return nil
	}
	return err
}

// Release stops the processes that solvers keep between calls. Call it before
// exiting, so that their CPU time and memory count as this process's children's.
func Release() { gophersat.Release() }
