// Dovetail solves exact-cover problems, tiling puzzles and SAT formulas, and
// compares solvers. Run "dovetail --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/sat"
	"github.com/dovetail/dovetail/internal/solvers"
)

type cli struct {
	Version kong.VersionFlag `help:"Print the version and exit."`

	Solve    solveCmd    `cmd:"" group:"Solve" help:"Find one solution of a problem or a puzzle."`
	List     listCmd     `cmd:"" group:"Solve" help:"Print every solution."`
	Count    countCmd    `cmd:"" group:"Solve" help:"Count the solutions exactly."`
	Optimize optimizeCmd `cmd:"" group:"Solve" help:"Find the cheapest solution, and prove that it is."`
	Explain  explainCmd  `cmd:"" group:"Solve" help:"Say why there is no solution: name the items that conflict."`
	Sample   sampleCmd   `cmd:"" group:"Solve" help:"Print uniformly random solutions."`
	Series   seriesCmd   `cmd:"" group:"Solve" help:"Count a puzzle on boards of growing size."`
	Pieces   piecesCmd   `cmd:"" group:"Solve" help:"Draw a puzzle's pieces, with their names."`
	Trace    traceCmd    `cmd:"" group:"Solve" help:"Print each step of Dancing Links or of plain backtracking."`
	Check    checkCmd    `cmd:"" group:"Solve" help:"Verify a solution, or a certificate that there is none."`

	Square squareCmd `cmd:"" group:"Contest" help:"Decide Square Puzzle cases (UVa 10639): do the pieces fill the square?"`
	Nim    nimCmd    `cmd:"" group:"Contest" help:"Decide 2D-Nim cases (UVa 10707): can the clusters of two boards be paired?"`

	Play  playCmd  `cmd:"" group:"Interactive" help:"Draw a puzzle in your browser, and watch the solvers race."`
	Serve serveCmd `cmd:"" group:"Interactive" help:"Answer a JSON request on each line of standard input."`

	Encode encodeCmd `cmd:"" group:"Exchange" help:"Write a problem as DLX text, JSON, DIMACS CNF, OPB or LP."`
	Decode decodeCmd `cmd:"" group:"Exchange" help:"Turn another solver's answer into a checked solution or picture."`
	SAT    satCmd    `cmd:"" name:"sat" group:"Exchange" help:"Solve a DIMACS CNF file."`

	Estimate estimateCmd `cmd:"" group:"Long searches" help:"Predict a count's nodes, solutions and time."`
	Split    splitCmd    `cmd:"" group:"Long searches" help:"Cut a count into shards, in a job folder with a Slurm script."`
	Work     workCmd     `cmd:"" group:"Long searches" help:"Count one shard of a job, or resume it."`
	Merge    mergeCmd    `cmd:"" group:"Long searches" help:"Add up the results of a job's shards."`

	Gen    genCmd    `cmd:"" group:"Benchmark" help:"Generate a seeded instance, or shuffle a file."`
	Bench  benchCmd  `cmd:"" group:"Benchmark" help:"Compare solvers on a built-in suite, an experiment or your files."`
	Report reportCmd `cmd:"" group:"Benchmark" help:"Make tables, plots and a web page from saved results."`

	// The processes that bench starts for each run.
	BenchSupervise superviseCmd `cmd:"" hidden:""`
	BenchWork      benchWorkCmd `cmd:"" hidden:""`
}

// The exit statuses.
const (
	exitAnswered    = 0
	exitFailure     = 1
	exitBadInput    = 2
	exitLimit       = 3
	exitInterrupted = 130
)

// A usageError blames the input or the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// refused reports whether err blames the input or the command line.
func refused(err error) bool {
	_, usage := errors.AsType[usageError](err)
	return usage || errors.Is(err, dovetail.ErrRefused) || errors.Is(err, cover.ErrTooLarge)
}

// An exitStatus ends the command with that status and no message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	sat.UseWorkers()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	line, err := new(parser).parse(args, os.Stdout)
	if line.command != nil {
		err = runAlone(line.command)
	}
	status, message := exitFor(err)
	if message != "" {
		process{}.note(message)
	}
	return status
}

// runAlone gives the process to a command.
func runAlone(c command) error {
	setUpMemory()
	defer solvers.Release()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills at once
	return process{}.console().execute(ctx, c)
}

// exitFor returns the exit status for a command's error, and what to say of it, if anything.
func exitFor(err error) (status int, message string) {
	silent, isSilent := errors.AsType[exitStatus](err)
	switch {
	case err == nil:
		return exitAnswered, ""
	case isSilent:
		return int(silent), ""
	case errors.Is(err, context.DeadlineExceeded):
		return exitLimit, "stopped at the time limit"
	case errors.Is(err, context.Canceled):
		return exitInterrupted, "interrupted"
	case errors.Is(err, dovetail.ErrGaveUp):
		return exitLimit, err.Error()
	case refused(err):
		return exitBadInput, err.Error()
	}
	return exitFailure, err.Error()
}
