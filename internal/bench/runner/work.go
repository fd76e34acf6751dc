package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/bench/claim"
	"github.com/dovetail/dovetail/internal/bench/plan"
	"github.com/dovetail/dovetail/internal/bench/proc"
	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/solvers"
)

type request struct {
	Task     record.Task
	Settings record.Settings
}

// Work is the whole work of the process in which a built-in solver is measured.
// When ctx ends it still replies, with the statistics so far. entered has the solvers
// of a Go program, by name.
func Work(ctx context.Context, order string, entered map[string]cover.Solver, stdin io.Reader, stdout io.Writer) error {
	var req request
	if json.Unmarshal([]byte(order), &req) != nil {
		return errors.New("this command is only for bench to call")
	}
	attempt, err := req.attempt(entered)
	if err != nil {
		return err
	}
	defer solvers.Release()
	p, err := cover.ReadDLX(stdin)
	if err != nil {
		return err
	}

	var said reply
	ctx = cover.WithStats(ctx, func(s cover.Stats) {
		said.Setup, said.Conflicts, said.Method = s.Setup.Seconds(), &s.Conflicts, s.Method
		if len(req.Settings.Command) == 0 { // an external SAT solver's decisions are not known
			said.Nodes = &s.Nodes
		}
	})
	runtime.GC() // so that the solver is not charged for the reader's garbage
	began := time.Now()
	said.Claim, err = attempt(ctx, p)
	said.Solve = time.Since(began).Seconds()
	said.Peak = proc.OwnPeak()
	said.fail(err)
	return json.NewEncoder(stdout).Encode(said)
}

// An attempt carries out a task.
type attempt func(context.Context, *cover.Problem) (claim.Claim, error)

func (req request) attempt(entered map[string]cover.Solver) (attempt, error) {
	options := plan.Options(req.Settings)
	switch req.Settings.Engine {
	case record.Counter:
		return req.countModels, nil
	case record.MIP:
		return req.solveProgram, nil
	case record.Entered:
		options = dovetail.Options{Custom: entered[req.Settings.Entered]}
		if options.Custom == nil {
			return nil, fmt.Errorf("no solver was entered as %q", req.Settings.Entered)
		}
	}
	return func(ctx context.Context, p *cover.Problem) (claim.Claim, error) {
		return Ask(ctx, dovetail.New(p), req.Task, options)
	}, options.Validate()
}

// Ask asks the question that a task stands for.
func Ask(ctx context.Context, in *dovetail.Instance, task record.Task, o dovetail.Options) (claim.Claim, error) {
	switch task {
	case record.Count:
		n, err := in.Count(ctx, o)
		return claim.Claim{Answer: record.Answer(n.String())}, err
	case record.Optimize:
		best, err := in.Optimize(ctx, o)
		if err != nil || len(best.Solutions) == 0 {
			return claim.None(), err
		}
		return claim.Found(best.Solutions[0].Options), nil
	}
	solution, found, err := in.Solve(ctx, o)
	if !found {
		return claim.None(), err
	}
	return claim.Found(solution.Options), err
}
