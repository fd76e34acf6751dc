package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/bench/proc"
	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/bench/report"
	"github.com/dovetail/dovetail/internal/bench/runner"
)

// An Entrant is a solver of the caller's own. A short call is timed by making it many times, so
// the solver must keep nothing from one call to the next. If it cannot take a problem, its error
// should wrap [errors.ErrUnsupported].
type Entrant struct {
	Name    string
	Version string // for the report
	Solver  cover.Solver
}

// A Lab runs experiments. Only [Start] makes one.
type Lab struct {
	entrants []Entrant
	started  bool
}

// The first arguments of the processes that a benchmark starts.
const superviseArgument, workArgument = "dovetail-bench-supervise", "dovetail-bench-work"

// Start must be the first thing that main does, or TestMain in a test. In a process that a
// benchmark has started, it does that process's work and exits. So whatever the program
// does before Start is done again in every run, and is timed.
func Start(entrants ...Entrant) *Lab {
	if len(os.Args) != 3 || os.Args[1] != superviseArgument && os.Args[1] != workArgument {
		return &Lab{entrants, true}
	}
	if err := serve(os.Args[1], os.Args[2], entrants); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	syscall.Exit(0) // os.Exit(0) would panic in a test
	return nil
}

func serve(role, request string, entrants []Entrant) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if role == superviseArgument {
		return proc.Supervise(ctx, request)
	}
	byName := map[string]cover.Solver{}
	for _, e := range entrants {
		byName[e.Name] = e.Solver
	}
	reply := os.Stdout
	os.Stdout = os.Stderr // so that a solver's own printing cannot spoil the reply
	return runner.Work(ctx, request, byName, os.Stdin, reply)
}

// Run carries out an experiment. A wrong answer is not an error, but one of the report's Faults.
func (l *Lab) Run(ctx context.Context, e Experiment) (_ *Report, err error) {
	if l == nil || !l.started {
		return nil, errors.New("a Lab must come from Start, at the beginning of main")
	}
	p, err := e.plan(l.entrants)
	if err != nil {
		return nil, err
	}
	options := runner.Options{Supervise: superviseArgument, Work: workArgument}
	if e.Out != "" {
		options.Log, err = record.Open(e.Out)
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, options.Log.Close()) }()
	}
	outcome, err := runner.Run(ctx, p, options)
	if err != nil {
		return nil, err
	}
	r, err := report.New(outcome.Results, report.Options{})
	if err == nil && e.Out != "" {
		err = r.Save(e.Out)
	}
	if err != nil {
		return nil, err
	}
	return &Report{r}, nil
}

// A Report has an experiment's results. "dovetail report" makes every other form of it
// from the folder [Experiment.Out].
type Report struct{ report *report.Report }

// Text returns what "dovetail bench" would print.
func (r *Report) Text() string { return r.report.Text(false) }

// Faults describes each wrong answer, and each instance on which solvers disagree.
func (r *Report) Faults() []string { return r.report.Faults() }
