package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/solvers"
)

// descriptions describes the first result with each key, and keeps one of each description.
func descriptions[K comparable](results []*record.Result, key func(*record.Result) K, describe func(*record.Result) string) []string {
	return distinct(groupBy(results, key), func(same []*record.Result) string { return describe(same[0]) })
}

func (r *Report) limits() []string {
	return descriptions(r.results, func(run *record.Result) record.Limits { return run.Limits }, describeLimits)
}

func (r *Report) machines() []string {
	type source struct {
		folder  string
		machine record.Machine
	}
	return descriptions(r.results, func(run *record.Result) source { return source{run.Folder, run.Machine} },
		func(run *record.Result) string { return only(run.Folder != "", run.Folder+": ") + describeMachine(run) })
}

// setups describes one solver, in each of the ways that it was set up.
func setups(runs []*record.Result) []string {
	encodings := filter(distinct(runs, func(run *record.Result) string { return run.Encoding }), func(name string) bool { return name != "" })
	return descriptions(runs, func(run *record.Result) string { return fmt.Sprint(run.Settings, run.Machine.Dovetail) },
		func(run *record.Result) string { return describeSolver(run, text.Enumerate(encodings, "or")) })
}

func describeLimits(run *record.Result) string {
	if run.Limits.CPU > 0 {
		return fmt.Sprintf("%s of CPU time, %s in all and %s", duration(run.Limits.CPU), duration(run.Limits.Timeout), bytesize(run.Limits.Memory))
	}
	return duration(run.Limits.Timeout) + " and " + bytesize(run.Limits.Memory)
}

func describeMachine(run *record.Result) string {
	m := run.Machine
	return fmt.Sprintf("%s, %s, %s; %s; Dovetail %s (SHA-256 %.12s), %s",
		m.CPU, plural(m.Cores, "core"), bytesize(m.Memory), m.System, m.Dovetail, m.Program, m.Go)
}

func describeSolver(run *record.Result, encoding string) string {
	s := run.Settings
	parts := []string{describeEngine(run, encoding)}
	if s.Threads > 0 {
		parts = append(parts, plural(s.Threads, "thread"))
	}
	if s.Symmetry != "" {
		parts = append(parts, "symmetry "+s.Symmetry)
	}
	if len(s.Disable) > 0 {
		parts = append(parts, "without "+strings.Join(s.Disable, " or "))
	}
	if s.Memo > 0 {
		parts = append(parts, "memo "+bytesize(s.Memo))
	} else if s.Memo < 0 {
		parts = append(parts, "no memo")
	}
	if len(s.Command) > 0 {
		parts = append(parts, fmt.Sprintf("%s (SHA-256 %.12s)", strings.Join(s.Command, " "), s.Program))
	}
	return run.Solver + ": " + strings.Join(parts, ", ")
}

// describeEngine gives a solver's version, and the form in which it gets a problem. Where no
// result names the encoding, it follows from the settings.
func describeEngine(run *record.Result, encoding string) string {
	s := run.Settings
	version := "version " + cmp.Or(s.Version, "not known")
	// Only gophersat has native constraints.
	clauses := "CNF with the " + cmp.Or(encoding, strings.Replace(cmp.Or(s.AMO, "native"), "native", "product", 1)) + " encoding of at-most-one"
	switch {
	case s.Engine == record.External:
		return version + ", on DLX text"
	case s.Engine == record.Entered:
		return version + ", a Go solver on the exact-cover problem"
	case s.Engine == record.Counter:
		return version + ", a model counter on " + clauses + " and a projection onto the options"
	case s.Engine == record.MIP:
		return version + ", on an integer program with a binary variable for each option"
	case len(s.Command) > 0:
		return version + ", on " + clauses + ", restarted for each solution of a count and each better one of an optimum"
	case solvers.Can(s.Engine, solvers.Outlines):
		return fmt.Sprintf("%s of Dovetail %s, on the puzzle's outlines", s.Engine, run.Machine.Dovetail)
	case solvers.Can(s.Engine, solvers.Clauses):
		return fmt.Sprintf("gophersat %s, on clauses with the %s encoding of at-most-one, with a blocking clause for each solution of a count", version, cmp.Or(encoding, s.AMO, "native"))
	}
	return fmt.Sprintf("%s of Dovetail %s, on the exact-cover problem", s.Engine, run.Machine.Dovetail)
}

// overview says in a line what was run.
func (r *Report) overview() string {
	return fmt.Sprintf("%s of %s, each limited to %s.",
		plural(len(r.results)-len(r.withStatus(record.Skipped)), "run"), plural(len(r.solvers), "solver"), strings.Join(r.limits(), " or "))
}

const boundsLegend = "A figure marked > or < is a bound that holds whatever the unfinished runs would take, and ? means that none does."

// legend says what is compared.
func (r *Report) legend() string {
	return fmt.Sprintf("Times are the %s; speed-ups are over %s. Each is a geometric mean, on all of a table's instances and then on those that both solved. %s",
		r.clock, r.baseline, boundsLegend)
}

func (r *Report) withStatus(status record.Status) []*record.Result {
	return filter(r.results, func(run *record.Result) bool { return run.Status == status })
}

// crashes describes each run that crashed, even if its repeats did not.
func (r *Report) crashes() []string {
	return distinct(r.withStatus(record.Crash), func(run *record.Result) string {
		return fmt.Sprintf("%s: %s: %s", (&trial{Result: run}).name(), run.Solver, run.Detail)
	})
}

// evidence says how far the answers were checked.
func (r *Report) evidence() string {
	answers := filter(r.results, func(run *record.Result) bool { return run.Status.Solved() })
	unchecked := filter(answers, (*record.Result).IsUnchecked)
	switch {
	case len(answers) == 0:
		return "No answer stands."
	case len(unchecked) == 0:
		return "Every answer that stands was checked."
	}
	return fmt.Sprintf("Unchecked: %s of %s, which came with no solution or have no known value.", grouped(len(unchecked)), plural(len(answers), "answer"))
}

// listCautions says what a reader must know before comparing the figures.
func (r *Report) listCautions() []string {
	var notes []string
	say := func(condition bool, format string, a ...any) {
		if condition {
			notes = append(notes, fmt.Sprintf(format, a...))
		}
	}
	skipped := len(r.withStatus(record.Skipped))
	say(skipped > 0, "Skipped, and scored as unsolved: %s where the solver had run out of time or memory on every instance of a smaller size. "+
		"Nothing is assumed of their times.", plural(skipped, "run"))
	for _, runs := range groupBy(r.withStatus(record.Unknown), solverOf) {
		say(true, "%s has %s, scored as unsolved. On %s, %s.", runs[0].Solver, plural(len(runs), "unknown run"), runs[0].Instance, runs[0].Detail)
	}
	for _, runs := range groupBy(r.withStatus(record.Unsupported), solverOf) {
		say(true, "%s has %s, left out of its scores and plots. On %s, %s.", runs[0].Solver, plural(len(runs), "unsupported run"), runs[0].Instance, runs[0].Detail)
	}
	if idlers := filter(r.results, func(run *record.Result) bool { return r.shareOfCore(run) < 0.5 }); len(idlers) > 0 {
		worst := slices.MinFunc(idlers, func(a, b *record.Result) int { return cmp.Compare(r.shareOfCore(a), r.shareOfCore(b)) })
		say(true, "Idle: %s had under half a core, and %s on %s had %.0f%%. The machine was busy, or the solver was waiting.%s",
			plural(len(idlers), "run"), worst.Solver, worst.Instance, 100*r.shareOfCore(worst), only(worst.Limits.CPU == 0, " On a busy machine, use --cpu-timeout."))
	}

	say(r.has(r.marksStartup), "Some times are mostly the solver's start-up, and are marked %s.", startupMark)
	short := filter(r.results, func(run *record.Result) bool { return run.Status.Solved() && !r.time(run).exact() })
	say(r.singleCalls && len(short) > 0, "Too short to tell, and known only by an upper bound: %s. Run the benchmark again to time such runs by repeating them.", plural(len(short), "time"))
	launched := distinct(filter(r.results, func(run *record.Result) bool { return run.Timing.Launches }), solverOf)
	say(len(launched) > 0 && !r.singleCalls && !r.clock.ofProcess(), "The times of %s include starting a program that reads the problem, and are shown as bounds "+
		"where they are mostly start-up. To time every solver's whole process, use --time wall or cpu.", text.Enumerate(launched, "and"))
	notes = append(notes, r.encodingCaution()...)
	silent := filter(r.solvers, func(solver string) bool {
		return !slices.ContainsFunc(runsOf(solver, r.trials), func(run *outcome) bool { return run.measured })
	})
	say(len(silent) > 0 && r.measure != Time, "The plots and medians lack %s, whose results have no %s.", text.Enumerate(silent, "and"), r.measure)

	say(len(r.limits()) > 1, "The runs did not all have the same limits.")
	say(len(distinct(r.results, func(run *record.Result) record.Machine { return run.Machine })) > 1, "The runs come from more than one machine or build.")
	recoded := filter(groupBy(r.results, instanceOf), func(runs []*record.Result) bool {
		return slices.ContainsFunc(runs, func(run *record.Result) bool { return run.Hash != runs[0].Hash })
	})
	say(len(recoded) > 0, "The builds differ in how they encode %s.", plural(len(recoded), "instance"))
	// An external solver may rightly have two commands, of which one stops early.
	changed := slices.ContainsFunc(groupBy(r.results, solverOf), func(runs []*record.Result) bool {
		return runs[0].Settings.Engine != record.External && len(setups(runs)) > 1
	})
	say(changed, "A solver did not have the same settings in all its runs.")
	return notes
}

// encodingCaution says what is left off the clock where only some solvers need a puzzle encoded.
func (r *Report) encodingCaution() []string {
	direct := filter(r.results, func(run *record.Result) bool { return run.Unencoded && run.Status != record.Unsupported })
	if len(direct) == 0 {
		return nil
	}
	puzzles, took := map[string]bool{}, map[string]float64{}
	for _, run := range direct {
		puzzles[run.Instance] = true
	}
	for _, run := range r.results {
		if puzzles[run.Instance] && run.Encode > 0 {
			took[run.Instance] = run.Encode
		}
	}
	note := fmt.Sprintf("On %s, %s read the puzzle and not its encoding.", plural(len(puzzles), "instance"), text.Enumerate(distinct(direct, solverOf), "or"))
	if slices.ContainsFunc(direct, func(run *record.Result) bool { return run.Shuffle > 0 }) {
		note += " A shuffle then reorders only the pieces."
	}
	if times := slices.Sorted(maps.Values(took)); len(times) > 0 {
		note += fmt.Sprintf(" The other times there leave out the encoding, which took a median of %s and at most %s.",
			exactly(times[middle(len(times))]).text(3, duration), exactly(times[len(times)-1]).text(3, duration))
	}
	return []string{note}
}

// describeMethod lists the machines, the solvers' settings and what the terms mean.
func (r *Report) describeMethod() []string {
	lines := abridged(r.machines())
	var startups []string
	for _, runs := range groupBy(r.results, solverOf) {
		lines = append(lines, setups(runs)...)
		i := slices.IndexFunc(runs, func(run *record.Result) bool { return run.Startup.Wall > 0 && r.includesStartup(run) })
		if i >= 0 {
			_, startup := r.reading(runs[i])
			startups = append(startups, runs[i].Solver+" "+duration(startup))
		}
	}
	if len(startups) > 0 {
		lines = append(lines, "Start-up, which is the least time on a problem of one option: "+strings.Join(startups, ", ")+".")
	}
	return append(lines,
		sentences("Each run is a process of its own, and begins after the instance has been encoded as exact cover.",
			only(!r.singleCalls && !r.clock.ofProcess(), "Its time is that of the call to the solver, and a short call is repeated until the clock can tell."),
			only(r.clock.ofProcess(), "No solver is called fastest on an instance where its time and another are both mostly start-up."),
			"Repeats are reduced to their median. Shuffles are ranked and plotted apart from the generated order."),
		"A solution is checked against the problem. A count, a refutation or an optimum is checked against the known answer, and is unchecked "+
			"if there is none. All answers are compared with each other. A solver that shows no solution is never called fastest, and has no speed-up.",
		"PAR-2 is the mean time, with twice the time limit for an unsolved instance. The virtual best takes the best run that was made on each instance.",
		"A run that hit a limit would take at least as long as it ran. Nothing is known of the time of one that was skipped, crashed, gave up or was wrong. "+
			"So a mean of ratios is unknown if it has such a run, or if each of the two solvers hit a limit somewhere.",
		fmt.Sprintf("The 95%% interval is of the mean where both solved, by a bootstrap over %d or more instances. "+
			"Gained and lost count the instances that only the solver, or only the baseline, solved.", minInstances),
		"Medians and quartiles are values that occur, with the greater of two middle ones. Unfinished runs are among them, as bounds.")
}
