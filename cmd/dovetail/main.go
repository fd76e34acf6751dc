// Dovetail solves exact-cover problems, tiling puzzles and SAT formulas, and
// compares solvers. Run "dovetail --help" for its commands.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"reflect"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/sat"
	"github.com/dovetail/dovetail/internal/base/version"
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
	Check    checkCmd    `cmd:"" group:"Solve" help:"Verify a solution, or a certificate that there is none."`

	Square squareCmd `cmd:"" group:"Contest" help:"Decide Square Puzzle cases (UVa 10639): do the pieces fill the square?"`
	Nim    nimCmd    `cmd:"" group:"Contest" help:"Decide 2D-Nim cases (UVa 10707): can the clusters of two boards be paired?"`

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
	switch {
	case len(args) == 0 || args[0] == "help":
		args = append(args[min(1, len(args)):], "--help")
	case args[0] == "version":
		args = []string{"--version"}
	}
	parser := kong.Must(new(cli),
		kong.Name("dovetail"),
		onlyCommand(args[0]),
		kong.Description("Solve exact-cover problems, tiling puzzles and SAT formulas, and compare solvers."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 100}),
		helpVars(),
		decimalNumbers(),
		kong.PostBuild(hideProof),
		kong.Vars{"version": "dovetail " + version.String()})
	command, err := parser.Parse(args)
	if err != nil {
		name := "dovetail"
		parse, ok := errors.AsType[*kong.ParseError](err)
		if ok && parse.Context != nil && parse.Context.Selected() != nil {
			name += " " + parse.Context.Selected().Name
		}
		return exit(usagef("%w (see %s --help)", err, name))
	}

	setUpMemory()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills at once
	command.BindTo(ctx, (*context.Context)(nil))
	out := &output{bufio.NewWriterSize(os.Stdout, 1<<16)}
	err = command.Run(out)
	if flushErr := out.Flush(); flushErr != nil {
		err = flushErr
	}
	return exit(err)
}

// onlyCommand spares kong the flags of every command but the named one, if there
// is such a command. Reading them all takes longer than many a search.
func onlyCommand(name string) kong.Option {
	var others []string
	known := false
	for field := range reflect.TypeFor[cli]().Fields() {
		_, command := field.Tag.Lookup("cmd")
		if command && strings.ToLower(field.Name) == strings.Replace(name, "bench-", "bench", 1) {
			known = true
		} else if command {
			others = append(others, field.Name)
		}
	}
	if !known {
		return kong.IgnoreFields()
	}
	return kong.IgnoreFields(`^cli\.(` + strings.Join(others, "|") + ")$")
}

// exit reports err and returns the exit status for it.
func exit(err error) int {
	if err == nil {
		return exitAnswered
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	status, message := exitFailure, err.Error()
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		status, message = exitLimit, "stopped at the time limit"
	case errors.Is(err, context.Canceled):
		status, message = exitInterrupted, "interrupted"
	case errors.Is(err, dovetail.ErrGaveUp):
		status = exitLimit
	case refused(err):
		status = exitBadInput
	}
	notef("%s", message)
	return status
}
