package main

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/solvers"
)

// searchFlags are the flags of every command that runs a solver.
type searchFlags struct {
	Solver   string      `group:"Search" default:"${solver}" enum:"${solvers}" help:"One of ${enum}. The last is for flat puzzles without gaps, with sides of any length."`
	Threads  int         `group:"Search" placeholder:"N" help:"Threads to search on (default: all cores for auto, one for a named solver)."`
	Limit    timeoutFlag `group:"Search" embed:""`
	Symmetry string      `group:"Search" default:"on" enum:"on,off" help:"Whether auto may use the problem's symmetries: on or off. The answer is the same."`
	Disable  []string    `group:"Search" placeholder:"NAME" help:"Run auto without these engines or techniques: ${techniques}."`
	Memory   byteSize    `group:"Search" placeholder:"1GiB" help:"Most memory for the tables of ${memoSolvers} (default: 1GiB; 0 turns off the memo and dynamic programming)."`
	Encoding amoFlag     `group:"Search" embed:""`
	Engine   engineFlags `group:"Search" embed:""`

	Form    form `embed:""`
	Stats   bool `group:"Output" help:"Print sizes, times, nodes and the method to standard error."`
	Engines bool `group:"Output" help:"Print each engine's effort and time, and which gave the answer, to standard error."`
}

// helpVars fills in the lists of names in the flags' tags.
func helpVars() kong.Vars {
	return kong.Vars{
		"solver": solvers.Default, "solvers": strings.Join(solvers.Names(0), ","),
		"tracedSolvers": strings.Join(solvers.Names(solvers.Steps), ","),
		"memoSolvers":   solvers.Phrase(solvers.Memory, "and"),
		"techniques":    strings.Join(solvers.Switches(), ", "),
		"formats":       strings.Join(dovetail.Formats(), ", "),
	}
}

// options returns the settings, with reports to the console.
func (f *searchFlags) options(con *console) dovetail.Options {
	o := f.settings()
	o.Notice = con.note
	con.observe(&o)
	return o
}

// settings returns the options that the flags describe. --timeout is not among them, since it
// covers the whole command.
func (f *searchFlags) settings() dovetail.Options {
	return dovetail.Options{
		Solver: f.Solver, Threads: f.Threads, Memory: int64(f.Memory), NoSymmetry: f.Symmetry == "off", Disable: f.Disable,
		AMO: given(f.Encoding.AMO), SATCommand: f.Engine.Command, Proof: f.Engine.Proof,
	}
}

// Validate is called by kong.
func (f *searchFlags) Validate() error {
	return cmp.Or(f.Form.check(), f.settings().Validate())
}

// QuestionFlags are those of a command that asks a question about a FILE. The type is
// exported because kong calls no hook inside an embedded struct that is not.
type QuestionFlags struct {
	Input  inputFlags  `embed:""`
	Assume assumeFlags `embed:""`
	Search searchFlags `embed:""`
}

func (f *QuestionFlags) options(con *console) dovetail.Options {
	o := f.Search.options(con)
	o.With, o.Without = f.Assume.With, f.Assume.Without
	return o
}

// timeoutFlag is --timeout, which covers the whole command.
type timeoutFlag struct {
	Timeout time.Duration `placeholder:"10s" help:"Stop after this long (default: no limit)."`
}

// Validate is called by kong.
func (f *timeoutFlag) Validate() error {
	if f.Timeout < 0 {
		return errors.New("--timeout must not be negative")
	}
	return nil
}

func (f *timeoutFlag) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if f.Timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, f.Timeout)
}

// withGrace returns a context for drawing what a search has found, which ends a moment after ctx.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	const grace = 400 * time.Millisecond
	later, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	disarm := context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { cancel(ctx.Err()) }) })
	return later, func() {
		disarm()
		cancel(nil)
	}
}
