package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dovetail/dovetail/internal/bench/record"
)

// distinct describes each result, and keeps one of each description.
func (r *Report) distinct(describe func(*record.Result) string) []string {
	var found []string
	for i := range r.results {
		if d := Printable(describe(&r.results[i])); !slices.Contains(found, d) {
			found = append(found, d)
		}
	}
	return found
}

func describeLimits(run *record.Result) string {
	return duration(run.Limits.Timeout) + " and " + bytesize(run.Limits.Memory)
}

func describeMachine(run *record.Result) string {
	m := run.Machine
	return fmt.Sprintf("%s, %s, %s; %s; Dovetail %s (SHA-256 %.12s), %s",
		m.CPU, plural(m.Cores, "core"), bytesize(m.Memory), m.System, m.Dovetail, m.Program, m.Go)
}

func describeSolver(run *record.Result) string {
	s := run.Settings
	parts := []string{s.Engine}
	if s.Threads > 0 {
		parts = append(parts, plural(s.Threads, "thread"))
	}
	if s.Symmetry != "" {
		parts = append(parts, "symmetry "+s.Symmetry)
	}
	if s.Memo > 0 {
		parts = append(parts, "memo "+bytesize(s.Memo))
	} else if s.Memo < 0 {
		parts = append(parts, "no memo")
	}
	if s.AMO != "" {
		parts = append(parts, s.AMO+" encoding")
	}
	if len(s.Command) > 0 {
		parts = append(parts, fmt.Sprintf("%s (SHA-256 %.12s)", strings.Join(s.Command, " "), s.Program))
	}
	return run.Solver + ": " + strings.Join(parts, ", ")
}

// overview says in a line what was run and what is compared.
func (r *Report) overview() string {
	clock := map[Clock]string{Solve: "the solver's own wall time", Wall: "the process's wall time", CPU: "the process's CPU time"}[r.clock]
	return fmt.Sprintf("%s of %s, each limited to %s. Times are %s; speed-ups are over %s.",
		plural(len(r.results)-r.skipped(), "run"), plural(len(r.solvers), "solver"),
		strings.Join(r.distinct(describeLimits), " or "), clock, Printable(r.baseline))
}

func (r *Report) skipped() (n int) {
	for _, run := range r.results {
		if run.Status == record.Skipped {
			n++
		}
	}
	return n
}

// cautions lists what a reader must know before comparing the figures.
func (r *Report) cautions() []string {
	var notes []string
	if n := r.skipped(); n > 0 {
		notes = append(notes, fmt.Sprintf("Skipped, and scored as unsolved: %s where the solver had "+
			"run out of time or memory on every instance of a smaller size.", plural(n, "run")))
	}
	if len(r.distinct(describeLimits)) > 1 {
		notes = append(notes, "The runs did not all have the same limits.")
	}
	if len(r.distinct(describeMachine)) > 1 {
		notes = append(notes, "The runs come from more than one machine or build.")
	}
	// An external solver may rightly have two commands, of which one stops early.
	builtIn := func(describe func(*record.Result) string) int {
		return len(r.distinct(func(run *record.Result) string {
			if run.Settings.Engine == record.External {
				return ""
			}
			return describe(run)
		}))
	}
	if builtIn(describeSolver) > builtIn(solverOf) {
		notes = append(notes, "A solver did not have the same settings in all its runs.")
	}
	return notes
}

// method lists the machines, the solvers' settings and what the terms mean.
func (r *Report) method() []string {
	return slices.Concat(r.distinct(describeMachine), r.distinct(describeSolver), []string{
		"Each run is a process of its own. Repeats are reduced to their median, and each shuffle counts as an instance.",
		"PAR-2 is the mean time, with twice the time limit for an unsolved instance. The virtual best takes the best solver for each instance.",
		"Speed-up is the geometric mean, and range the extremes, over the pairs in which the solver and the baseline both finished. " +
			"Gained and lost count the instances that only the solver, or only the baseline, solved.",
		fmt.Sprintf("A time under %s counts as that much, and two such times make no pair. A ratio marked > or < is a bound.", duration(resolution)),
	})
}
