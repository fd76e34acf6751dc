package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/bench/claim"
	"github.com/dovetail/dovetail/internal/bench/gen"
	"github.com/dovetail/dovetail/internal/bench/plan"
	"github.com/dovetail/dovetail/internal/bench/proc"
	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/sat/gophersat"
	"github.com/dovetail/dovetail/internal/solvers"
)

type request struct {
	Task     record.Task
	Settings record.Settings
	Calls    calls

	// Puzzle, unless nil, says how to read the input, which is otherwise DLX text that has been shuffled already.
	Puzzle  *dovetail.Input
	Shuffle int
}

// Work is the whole work of the process in which a built-in solver is measured.
// When ctx ends it still replies, with the statistics so far. entered has the solvers
// of a Go program, by name.
func Work(ctx context.Context, order string, entered map[string]cover.Solver, stdin io.Reader, stdout io.Writer) error {
	var req request
	if json.Unmarshal([]byte(order), &req) != nil {
		return errors.New("this command is only for bench to call")
	}
	call, err := req.attempt(entered)
	if err != nil {
		return err
	}
	gophersat.UseNoWorkers() // a worker's start, messages and memory are no part of its search
	fresh, err := req.read(stdin)
	if err != nil {
		return err
	}

	var said reply
	if req.Calls == repeatedly {
		said.Claim, said.Timing, err = repeat(ctx, call, fresh)
		said.fail(err)
	} else {
		said = req.callOnce(ctx, call, fresh())
	}
	said.Peak = proc.OwnPeak()
	return json.NewEncoder(stdout).Encode(said)
}

// stopping is how long a solver has to return once ctx has ended. The process is killed soon after.
const stopping = 60 * time.Millisecond

// callOnce times one call. Of a solver that is slow to stop, it gives only the time so far.
func (req request) callOnce(ctx context.Context, call attempt, in *dovetail.Instance) reply {
	done, watch := make(chan reply, 1), startWatch()
	go func() {
		var said reply
		got, err := call(cover.WithStats(ctx, func(s cover.Stats) { req.take(s, &said) }), in)
		said.Claim, said.Timing = got, watch.timing(1)
		said.fail(err)
		done <- said
	}()
	late := make(chan struct{})
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopping, func() { close(late) }) })()
	select {
	case said := <-done:
		return said
	case <-late:
		said := reply{Timing: watch.timing(1)}
		said.fail(ctx.Err())
		return said
	}
}

// read returns a function that gives the input as an instance which no solver has seen.
func (req request) read(stdin io.Reader) (func() *dovetail.Instance, error) {
	if req.Puzzle == nil {
		p, err := cover.ReadDLX(stdin)
		return func() *dovetail.Instance { return dovetail.New(p) }, err
	}
	in, err := req.Puzzle.Read(context.Background(), "the puzzle", stdin)
	if err != nil {
		return nil, err
	}
	puzzle := in.Puzzle()
	if req.Shuffle > 0 {
		puzzle = gen.ShufflePieces(puzzle, uint64(req.Shuffle))
	}
	return func() *dovetail.Instance { return dovetail.NewPuzzle(puzzle) }, nil
}

// take puts statistics in a reply. Zero is a figure only from a built-in solver that keeps that count.
func (req request) take(s cover.Stats, said *reply) {
	said.Setup, said.Method, said.Formula = s.Setup.Seconds(), s.Method, s.Formula
	engine, builtIn := req.Settings.Engine, len(req.Settings.Command) == 0 && req.Settings.Engine != record.Entered
	learns := solvers.Can(engine, solvers.Proofs)
	if s.Nodes > 0 || builtIn {
		said.Nodes = &s.Nodes
	}
	if s.Conflicts > 0 || builtIn && learns {
		said.Conflicts = &s.Conflicts
	}
}

// An attempt carries out a task.
type attempt func(context.Context, *dovetail.Instance) (claim.Claim, error)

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
	return func(ctx context.Context, in *dovetail.Instance) (claim.Claim, error) {
		return Ask(ctx, in, req.Task, options)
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
