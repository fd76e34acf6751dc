package dovetail

import (
	"cmp"
	"runtime"
	"slices"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/longrun"
	"github.com/dovetail/dovetail/cover/optimize"
	"github.com/dovetail/dovetail/cover/query"
	"github.com/dovetail/dovetail/internal/longrun/progress"
	"github.com/dovetail/dovetail/internal/solvers"
)

// Options say how to answer a question. The zero value is the default. Most fields are the
// command's flags of the same names.
//
// A question ignores the fields that are only about another, such as Top for a count. It
// refuses one that would change its answer if it cannot heed that. For statistics, give it
// a context from [cover.WithStats].
type Options struct {
	Solver string       // one of [Solvers], or for a flat puzzle without gaps outline; "" means auto
	Custom cover.Solver // unless nil, your own solver, in place of that one and its settings

	Threads    int           // 0 means all cores for auto, and one for any other solver
	Timeout    time.Duration // 0 means no limit but the context's
	Memory     int64         // bytes for the solver's tables; 0 means 1 GiB, and less than 0 none
	NoSymmetry bool          // auto does not look for symmetries; the answers are the same
	Disable    []string      // the engines and techniques that auto does without; factor is for any solver

	AMO        string   // the at-most-one encoding of the solver sat
	SATCommand []string // a program and its arguments, which sat runs in place of gophersat
	Proof      string   // a file in which Solve leaves a DRAT proof if there is no solution

	With, Without []int // only the solutions that hold all of these options, and none of those
	Distinct      bool  // count or list a puzzle's tilings up to its symmetries

	Checkpoint string // a file in which Count saves its progress, and from which it resumes
	Limit      int    // the most solutions for List, where 0 means all; the number for Sample, where 0 means 1
	Seed       uint64 // for Solve, Sample and Estimate
	Maximize   bool   // Optimize looks for the dearest solutions
	Top        int    // how many solutions Optimize looks for; 0 means 1

	// Progress, unless nil, is called about once an Interval, on the caller's goroutine, by
	// Solve, List, Count and Optimize. An outside SAT solver reports none.
	Progress func(Progress)
	Interval time.Duration // 0 means a second, and for Optimize a quarter of that
	// Notice, unless nil, is told what happens to a checkpoint, such as that the count
	// waits for another process.
	Notice func(message string)
}

// Progress says how far a search has come.
type Progress struct {
	longrun.Progress       // of any question but Optimize
	Best             *Best // of Optimize, and otherwise nil
}

// Solvers lists the names for [Options.Solver] that take any instance.
func Solvers() []string {
	return slices.DeleteFunc(solvers.Names(0), func(name string) bool { return solvers.Can(name, solvers.Outlines) })
}

// The limits of [Options].
const (
	MaxThreads = 4096
	MaxSamples = 10_000_000
	MaxTop     = optimize.MaxTop
)

// Validate returns the refusal that any question would give for these options, so that a
// caller can have it before reading a large file.
func (o Options) Validate() error {
	_, err := o.solver()
	return err
}

func (o Options) name() string { return cmp.Or(o.Solver, solvers.Default) }

func (o Options) interval() time.Duration { return cmp.Or(max(0, o.Interval), progress.Interval) }

// names reports whether the options choose this solver.
func (o Options) names(solver string) bool { return o.Custom == nil && o.name() == solver }

// threads returns how many to search on.
func (o Options) threads() int {
	if o.name() == solvers.Default {
		return cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	}
	return cmp.Or(o.Threads, 1)
}

// solver validates the options, and returns the solver that they describe. For outline that is nil.
func (o Options) solver() (cover.Solver, error) {
	switch {
	case o.Threads < 0 || o.Threads > MaxThreads:
		return nil, refusef("--threads must be between 1 and %d", MaxThreads)
	case o.Timeout < 0:
		return nil, refusef("--timeout must not be negative")
	case o.Limit < 0:
		return nil, refusef("--limit must be at least 1")
	case o.Top < 0 || o.Top > MaxTop:
		return nil, refusef("--top must be between 1 and %d", MaxTop)
	case o.Distinct && o.assumes():
		return nil, refusef("--distinct cannot go with --with or --without, since a symmetry would move the options that they name")
	case o.Proof != "" && o.Seed != 0:
		return nil, refusef("--proof cannot go with --seed, which changes the order of the variables")
	case o.Custom != nil:
		return o.Custom, nil
	}
	s, err := solvers.New(solvers.Config{
		Name: o.name(), Threads: o.Threads, Memory: o.Memory, NoSymmetry: o.NoSymmetry, Disable: o.Disable,
		AMO: o.AMO, SATCommand: o.SATCommand, Proof: o.Proof,
	})
	if err != nil {
		return nil, refusal{err}
	}
	for _, setting := range []struct {
		flag  string
		given bool
		needs solvers.Ability
	}{
		{"--disable", slices.ContainsFunc(o.Disable, func(name string) bool { return name != solvers.Factor }), solvers.Techniques},
		{"--amo", o.AMO != "", solvers.Clauses},
		{"--sat-command", o.SATCommand != nil, solvers.External},
		{"--proof", o.Proof != "", solvers.Proofs},
	} {
		if setting.given && !solvers.Can(o.name(), setting.needs) {
			return nil, refusef("%s needs --solver %s; it means nothing to %s", setting.flag, solvers.Phrase(setting.needs, "or"), o.name())
		}
	}
	return s, nil
}

func (o Options) assumes() bool { return len(o.With)+len(o.Without) > 0 }

// asker returns what answers the questions of package query with a solver. One that has
// no dynamic programming of its own answers them by search alone.
func (o Options) asker(s cover.Solver) query.Asker {
	a := query.Asker{Threads: o.Threads, Memory: o.Memory, Solver: s}
	if !solvers.Can(o.name(), solvers.Tables) || slices.Contains(o.Disable, "frontier") {
		a.Memory = -1
	}
	if o.name() != solvers.Default {
		a.Threads = cmp.Or(a.Threads, 1)
	}
	return a
}
