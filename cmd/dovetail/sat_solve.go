package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/engine/learning"
	"github.com/dovetail/dovetail/internal/portfolio"
	"github.com/dovetail/dovetail/internal/sat/external"
	"github.com/dovetail/dovetail/internal/sat/formula"
	"github.com/dovetail/dovetail/internal/sat/gophersat"
	"github.com/dovetail/dovetail/internal/solvers"
)

type satCmd struct {
	File   string      `arg:"" optional:"" help:"A DIMACS CNF file, compressed or not (default: standard input)."`
	Header headerFlag  `embed:""`
	Solver string      `group:"Search" enum:"sat,learn" default:"sat" placeholder:"NAME" help:"sat for gophersat (the default), or learn for Dovetail's own clause learning."`
	Engine engineFlags `group:"Search" embed:""`
	Limit  timeoutFlag `group:"Search" embed:""`
	JSON   bool        `group:"Output" help:"Print one JSON object."`
	Stats  bool        `group:"Output" help:"Print times, decisions and conflicts to standard error."`
}

func (*satCmd) Help() string {
	return "The output is the SAT Competition's, and so is the exit status: 10 for SATISFIABLE, 20 for UNSATISFIABLE, and 0 for UNKNOWN, which is the answer at the time limit."
}

// Validate is called by kong.
func (c *satCmd) Validate() error {
	if c.Engine.Command != nil && c.Solver != "sat" {
		return fmt.Errorf("--sat-command needs --solver sat; it means nothing to %s", c.Solver)
	}
	return nil
}

func (c *satCmd) engine(proof io.Writer) formula.Engine {
	switch {
	case c.Engine.Command != nil:
		return external.Engine{Command: c.Engine.Command}
	case c.Solver == "learn":
		return learning.Engine{Memory: portfolio.DefaultMemory, Proof: proof}
	}
	return gophersat.Engine{Proof: proof}
}

func (c *satCmd) Run(ctx context.Context, con *console) error {
	if err := c.Engine.checkProof(con, c.File); err != nil {
		return err
	}
	ctx, stop := c.Limit.limit(ctx)
	defer stop()
	answer, vars, err := c.solve(ctx, con)
	if dovetail.CutShort(err) {
		answer = formula.Answer{Status: formula.Unknown}
	} else if err != nil {
		return err
	}
	if printErr := c.print(con, answer, vars, err); printErr != nil {
		return printErr
	}
	if errors.Is(err, context.Canceled) {
		return err
	}
	return exitStatus(answer.Status.ExitCode())
}

func (c *satCmd) solve(ctx context.Context, con *console) (answer formula.Answer, vars int32, err error) {
	began := time.Now()
	f, err := readFile(ctx, con, c.File, formula.Reader{IgnoreHeader: c.Header.IgnoreHeader}.Read)
	if err != nil {
		return answer, 0, err
	}
	read := time.Since(began)
	search := formula.Search{Formula: f}
	run := func(proof io.Writer) (refuted bool, err error) {
		search.Engine = c.engine(proof)
		model, found, err := search.First(ctx)
		answer = formula.Answer{Status: formula.Unsatisfiable}
		if found {
			answer = formula.Answer{Status: formula.Satisfiable, Model: model}
		}
		return !found, err
	}
	if c.Engine.Proof != "" {
		err = solvers.Prove(ctx, c.Engine.Proof, run)
	} else {
		_, err = run(nil)
	}
	if c.Stats {
		con.remarkf("%d variables; read %.3fs, solve %.3fs; %d decisions, %d conflicts\n",
			f.Vars, read.Seconds(), (time.Since(began) - read).Seconds(), search.Effort.Decisions, search.Effort.Conflicts)
	}
	return answer, f.Vars, err
}

// print writes the answer of a search that ended with searchErr.
func (c *satCmd) print(con *console, answer formula.Answer, vars int32, searchErr error) error {
	if !c.JSON {
		return answer.Write(con, vars)
	}
	found := answer.Status == formula.Satisfiable
	if found && answer.Model == nil {
		answer.Model = formula.Model{}
	}
	return con.json(struct {
		Status status        `json:"status"`
		True   formula.Model `json:"true,omitzero"`
	}{statusOf(found, searchErr), answer.Model})
}
