package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/cnf"
	"github.com/dovetail/dovetail/internal/bench/claim"
	"github.com/dovetail/dovetail/internal/sat/formula"
)

// This file gives a problem to a model counter or a solver of integer programs. That
// happens within the measured process, whose supervisor clears up processes and files.

// In a command, these stand for the files. If the first is missing, its path is added at the end.
const problemPath, solutionPath = "{problem}", "{solution}"

// runOn writes a file and runs the solver's command on it. It returns the lines of its
// standard output, and those of the solution's file. Exit statuses follow no rule among
// these programs, so only a signal is a failure.
func (req request) runOn(ctx context.Context, name string, write func(io.Writer) error) (output, solution []string, _ error) {
	problemFile, solutionFile := filepath.Join(os.TempDir(), name), filepath.Join(os.TempDir(), "solution.sol")
	file, err := os.Create(problemFile)
	if err != nil {
		return nil, nil, err
	}
	if err := errors.Join(write(file), file.Close()); err != nil {
		return nil, nil, err
	}
	words := slices.Clone(req.Settings.Command)
	if !strings.Contains(strings.Join(words, " "), problemPath) {
		words = append(words, problemPath)
	}
	for i, word := range words {
		words[i] = strings.NewReplacer(problemPath, problemFile, solutionPath, solutionFile).Replace(word)
	}
	const kept = 1 << 26 // room for a solution on standard output
	cmd, stdout := exec.CommandContext(ctx, words[0], words[1:]...), &tail{most: kept}
	cmd.Stdout, cmd.Stderr = stdout, os.Stderr
	err = cmd.Run()
	if cmd.ProcessState == nil || !cmd.ProcessState.Exited() {
		return nil, nil, err
	}
	written, _ := os.ReadFile(solutionFile) // there may be none
	return stdout.lines(), (&tail{data: written}).lines(), nil
}

func (req request) countModels(ctx context.Context, in *dovetail.Instance) (claim.Claim, error) {
	p, err := in.Problem(ctx)
	if err != nil {
		return claim.Claim{}, err
	}
	f, err := cnf.Encode(ctx, p, cnf.AMO(req.Settings.AMO).AsClauses())
	if err != nil {
		return claim.Claim{}, err
	}
	output, _, err := req.runOn(ctx, "problem.cnf", f.WriteDIMACS)
	var effort formula.Effort
	for _, line := range output {
		effort.ReadLine([]byte(line))
	}
	cover.ReportStats(ctx, cover.Stats{
		Method: fmt.Sprintf("%s, %s at-most-one", req.Settings.Command[0], f.AMO()), Nodes: effort.Decisions, Conflicts: effort.Conflicts,
		Formula: cover.FormulaStats{Encoding: string(f.AMO()), Variables: f.NumVars(), Clauses: f.NumClauses()},
	})
	if err != nil {
		return claim.Claim{}, err
	}
	return claim.Counter(output, req.Settings.CountPattern, f.NumVars() > p.NumOptions())
}

// mipNodes matches the summaries of HiGHS, CBC and SCIP.
const mipNodes = `^\s*(?:Nodes|Enumerated nodes:|Solving Nodes\s*:)\s+(\d+)`

func (req request) solveProgram(ctx context.Context, in *dovetail.Instance) (claim.Claim, error) {
	p, err := in.Problem(ctx)
	if err != nil {
		return claim.Claim{}, err
	}
	if err := claim.CheckCosts(p); err != nil {
		return claim.Claim{}, err
	}
	log, solution, err := req.runOn(ctx, "problem.lp", func(w io.Writer) error { return cnf.WriteLP(ctx, w, p, false) })
	if err != nil {
		return claim.Claim{}, err
	}
	if nodes := claim.Nodes(mipNodes, log); nodes != nil {
		cover.ReportStats(ctx, cover.Stats{Nodes: *nodes})
	}
	return claim.MIP(p, solution, log)
}
