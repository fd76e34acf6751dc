// Package report turns a benchmark's results into tables, plots and a web page.
//
// The results are arranged in trials, and each time becomes a span that holds the true one.
// Sections rank the solvers, and curves follow them along a size or a parameter. Both become
// tables and figures, which each format then writes in its own way.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/dovetail/dovetail/internal/bench/record"
)

// Options shape a report. In a list of names, a name may hold commas.
type Options struct {
	Clock    Clock
	Measure  Measure
	Baseline string   // the solver that speed-ups are taken over; "" for backtrack, or else the first
	Scatters []string // pairs "A,B" of solvers to plot against each other, in place of the usual ones
	Families string   // a list of the only families or generators to show
	Solvers  string   // a list of the only solvers to show
}

// A Report is a set of results, judged and arranged.
type Report struct {
	clock Clock
	// singleCalls says that some results have no Timing. Then none is used, since a call that
	// is repeated has warm caches, and one that is not has cold ones.
	singleCalls bool
	measure     Measure
	quantity    string // the measure's name
	baseline    string
	pairs       [][2]string

	results         []*record.Result
	solvers         []string // in order of appearance
	trials          []*trial
	faults          []string        // wrong answers and disputes
	wrong           map[string]bool // the solvers that gave a wrong answer, even in a family that is not shown
	countsConflicts map[string]bool

	// Every format needs these.
	rankings func() []ranking
	curves   func() []curve
	cautions func() []string
	method   func() []string
}

// A trial is one task on one shuffle of one instance: a row of the tables.
type trial struct {
	*record.Result // any of its runs, for what they share
	verdict        record.Verdict
	runs           map[string]*outcome // by solver
}

// An outcome stands for a solver's repeats of one trial.
type outcome struct {
	*record.Result      // the median repeat
	time, value    span // the medians of the time and of the measure
	measured       bool // some repeat tells the measure
}

func (t *trial) name() string {
	if t.Shuffle == 0 {
		return t.Instance
	}
	return fmt.Sprintf("%s (shuffle %d)", t.Instance, t.Shuffle)
}

// taken returns a solver's outcome, or nil if it has none or cannot take the problem.
func (t *trial) taken(solver string) *outcome {
	if run := t.runs[solver]; run != nil && run.Status != record.Unsupported {
		return run
	}
	return nil
}

// New judges and arranges results, of which no two fill the same slot. Those that the
// options leave out still have a say in which answers are wrong.
func New(results []record.Result, o Options) (*Report, error) {
	if len(results) == 0 {
		return nil, errors.New("there are no results")
	}
	r := &Report{wrong: map[string]bool{}, countsConflicts: map[string]bool{}}
	for _, run := range results {
		r.results = append(r.results, &run)
	}
	verdicts := map[string]record.Verdict{}
	for _, runs := range groupBy(r.results, instanceOf) {
		verdicts[runs[0].Instance] = record.Judge(runs)
	}
	for _, run := range r.results {
		r.wrong[run.Solver] = r.wrong[run.Solver] || run.Status == record.Wrong
		r.countsConflicts[run.Solver] = r.countsConflicts[run.Solver] || run.Conflicts != nil
	}
	if err := r.configure(o); err != nil {
		return nil, err
	}
	for _, runs := range groupBy(r.results, instanceOf) {
		r.addInstance(runs, verdicts[runs[0].Instance])
	}
	r.rankings, r.curves = sync.OnceValue(r.rank), sync.OnceValue(r.findCurves)
	r.cautions, r.method = sync.OnceValue(r.listCautions), sync.OnceValue(r.describeMethod)
	return r, nil
}

func (r *Report) addInstance(runs []*record.Result, verdict record.Verdict) {
	if verdict.Fault != "" {
		r.faults = append(r.faults, runs[0].Instance+": "+verdict.Fault)
	}
	for _, same := range groupBy(runs, func(run *record.Result) record.Slot {
		return record.Slot{Task: run.Task, Shuffle: run.Shuffle}
	}) {
		described := slices.IndexFunc(same, func(run *record.Result) bool { return run.SizeName != "" }) // a stored one may not be
		t := &trial{same[max(0, described)], verdict, map[string]*outcome{}}
		for _, repeats := range groupBy(same, solverOf) {
			run := r.median(repeats)
			t.runs[run.Solver] = run
			if run.Status == record.Wrong {
				r.faults = append(r.faults, fmt.Sprintf("%s: %s is wrong: %s", t.name(), run.Solver, run.Detail))
			}
		}
		r.trials = append(r.trials, t)
	}
}

// median picks the repeat that stands for all: a wrong one if there is one, or
// else the middle by time, with failures last and the slower of two middles.
func (r *Report) median(repeats []*record.Result) *outcome {
	if i := slices.IndexFunc(repeats, func(run *record.Result) bool { return run.Status == record.Wrong }); i >= 0 {
		repeats = repeats[i : i+1]
	}
	slices.SortStableFunc(repeats, func(a, b *record.Result) int { return cmp.Compare(r.time(a).hi, r.time(b).hi) })
	o := &outcome{Result: repeats[middle(len(repeats))]}
	var times, values []span
	for _, run := range repeats {
		value, told := r.value(run)
		times, values, o.measured = append(times, r.time(run)), append(values, value), o.measured || told
	}
	o.time, o.value = quantile(times, nil, middle), quantile(values, nil, middle)
	return o
}

// Results returns the results, with those found wrong so marked.
func (r *Report) Results() []*record.Result { return r.results }

// Faults describes each wrong answer and each dispute.
func (r *Report) Faults() []string { return r.faults }

func (r *Report) has(is func(*record.Result) bool) bool { return slices.ContainsFunc(r.results, is) }

// solversOf returns those that can take one of the trials.
func (r *Report) solversOf(trials []*trial) []string {
	return filter(r.solvers, func(solver string) bool {
		return slices.ContainsFunc(trials, func(t *trial) bool { return t.taken(solver) != nil })
	})
}

// runsOf returns one solver's outcomes in the trials that it can take.
func runsOf(solver string, trials []*trial) []*outcome {
	var runs []*outcome
	for _, t := range trials {
		if run := t.taken(solver); run != nil {
			runs = append(runs, run)
		}
	}
	return runs
}

func solverOf(run *record.Result) string   { return run.Solver }
func instanceOf(run *record.Result) string { return run.Instance }
func isShuffled(t *trial) bool             { return t.Shuffle > 0 }

// groupBy splits items by key, keeping the order in which keys first appear.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, seen := index[k]
		if !seen {
			i, index[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// distinct returns the keys of items, in the order in which they first appear.
func distinct[T any, K comparable](items []T, key func(T) K) []K {
	var keys []K
	for _, group := range groupBy(items, key) {
		keys = append(keys, key(group[0]))
	}
	return keys
}

func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}
