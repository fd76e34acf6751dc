package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// A section holds the trials of one kind. The kinds are never pooled, since a
// solver that is quick to find a solution may be slow to show there is none.
type section struct {
	title  string
	trials []*trial
}

func kinds() []string {
	return []string{"First solution", "Refutation", "Count", "Undecided", "Best solution"}
}

func (r *Report) sections() []section {
	all := make([]section, len(kinds()))
	for i, title := range kinds() {
		all[i].title = title
	}
	for _, t := range r.trials {
		s := &all[3]
		switch {
		case t.Task == record.Count:
			s = &all[2]
		case t.Task == record.Optimize:
			s = &all[4]
		case t.verdict.Status == record.Sat:
			s = &all[0]
		case t.verdict.Status == record.Unsat:
			s = &all[1]
		}
		s.trials = append(s.trials, t)
	}
	return filter(all, func(s section) bool { return len(s.trials) > 0 })
}

// A ranking scores some solvers on trials that every one of them was given and can take.
type ranking struct {
	section
	kind     string // the title of the section that it is a part of
	solvers  []string
	among    string // names them, if the section has others too
	baseline string
	note     string
	scores   []score // the best first
	best     score   // of the virtual best
}

// rank ranks each section in the generated order, and then shuffled.
func (r *Report) rank() []ranking {
	var all []ranking
	for _, s := range r.sections() {
		from := len(all)
		all = append(all, r.rankSection(section{s.title, filter(s.trials, func(t *trial) bool { return !isShuffled(t) })})...)
		all = append(all, r.rankSection(section{s.title + ", shuffled", filter(s.trials, isShuffled)})...)
		for i := from; i < len(all); i++ {
			all[i].kind = s.title
		}
	}
	return all
}

// rankSection has a ranking for each set of solvers that met on some trial, over every trial
// that all of them took. So a run that is unsupported or missing is never in a score.
func (r *Report) rankSection(s section) []ranking {
	entrants := r.solversOf(s.trials)
	partial := filter(s.trials, func(t *trial) bool {
		return slices.ContainsFunc(entrants, func(solver string) bool { return t.runs[solver] == nil })
	})
	interrupted := len(partial) == 1 && len(s.trials) > 1 // an interruption leaves one trial half done
	complete := filter(s.trials, func(t *trial) bool { return !t.verdict.Disputed && (!interrupted || t != partial[0]) })
	takers := func(t *trial) []string {
		return filter(entrants, func(solver string) bool { return t.taken(solver) != nil })
	}
	var all []ranking
	for _, met := range groupBy(complete, func(t *trial) string { return strings.Join(takers(t), "\x00") }) {
		k := ranking{section: section{title: s.title}, solvers: takers(met[0])}
		if len(k.solvers) == 0 {
			continue
		}
		k.trials = filter(complete, func(t *trial) bool {
			return !slices.ContainsFunc(k.solvers, func(solver string) bool { return t.taken(solver) == nil })
		})
		if absent := filter(entrants, func(solver string) bool { return !slices.Contains(k.solvers, solver) }); len(absent) > 0 {
			k.among = among(k.solvers, absent)
		} else if len(k.trials) < len(complete) {
			k.note = fmt.Sprintf("Of %s, these are the ones that every solver here ran and can take.", grouped(len(complete)))
		}
		r.scoreAll(&k)
		all = append(all, k)
	}
	slices.SortStableFunc(all, func(a, b ranking) int {
		return count(len(b.solvers) == len(entrants)) - count(len(a.solvers) == len(entrants))
	})
	if left := len(s.trials) - len(complete); left > 0 {
		if len(all) == 0 {
			all = []ranking{{section: section{title: s.title}}}
		}
		all[0].note = sentences(all[0].note, fmt.Sprintf("Left out: %s that not every solver ran, or in dispute.", plural(left, "instance")))
	}
	return all
}

// among names the solvers of a ranking or, if that is much shorter, those that it lacks.
func among(present, absent []string) string {
	switch {
	case 2*len(absent) < len(present):
		return ", without " + text.Enumerate(absent, "or")
	case len(present) == 1:
		return ", " + present[0] + " alone"
	}
	return ", among " + text.Enumerate(present, "and")
}

// par2 is the penalised time of the SAT Competition: twice the limit for a run
// that did not solve its instance.
func (o *outcome) par2() span {
	if o.Status.Solved() {
		return o.time
	}
	return exactly(2 * o.Limits.Seconds())
}

// standing is higher for a run that is to be preferred whatever its time.
func (o *outcome) standing() int {
	switch {
	case !o.Status.Solved():
		return 0
	case o.IsUnshown():
		return 1
	}
	return 2
}

// virtualBest is the outcome of an oracle that picks the best of some solvers, of
// which one at least has run the trial.
func (t *trial) virtualBest(solvers []string) *outcome {
	var runs []*outcome
	for _, solver := range solvers {
		if run := t.runs[solver]; run != nil {
			runs = append(runs, run)
		}
	}
	best := *slices.MinFunc(runs, func(a, b *outcome) int {
		return cmp.Or(b.standing()-a.standing(), cmp.Compare(a.time.hi, b.time.hi))
	})
	for _, run := range runs {
		if run.standing() == best.standing() {
			best.time.lo = min(best.time.lo, run.time.lo)
		}
	}
	return &best
}

// isFastest reports whether a run is known to be as fast as any other that solved the trial or timed
// out. It is false for a solution that was not shown, however soon it was claimed, and
// where all that parts two solvers is how fast their processes start.
func (r *Report) isFastest(t *trial, run *outcome, solvers []string) bool {
	if run.standing() < 2 || t.verdict.Disputed {
		return false
	}
	return !slices.ContainsFunc(solvers, func(solver string) bool {
		other := t.runs[solver]
		if other == nil || other == run || other.standing() < 2 && other.Status != record.Timeout {
			return false
		}
		return other.time.lo < run.time.hi || r.mostlyStartup(run.Result) && r.mostlyStartup(other.Result)
	})
}

// A score sums up one solver over the trials of a ranking.
type score struct {
	solver             string
	solved             []*outcome
	par2               span // the mean
	fastest            int  // trials on which none was faster
	failures           map[record.Status]int
	unchecked, unshown int        // of those it solved
	speedup            comparison // the baseline's time over its own
	compared           []string   // the columns of that, or nil for the baseline
}

const virtualBestName = "virtual best"

// scoreAll ranks the solvers by trials solved, less those where they showed no solution, and then
// by PAR-2. Those that were wrong anywhere come last. It also scores the virtual best.
func (r *Report) scoreAll(k *ranking) {
	k.baseline = k.solvers[max(0, slices.Index(k.solvers, r.baseline))]
	for _, solver := range k.solvers {
		s := r.score(k, solver, func(t *trial) *outcome { return t.runs[solver] })
		if solver == k.baseline {
			s.compared = nil
		}
		k.scores = append(k.scores, s)
	}
	slices.SortStableFunc(k.scores, func(a, b score) int {
		return cmp.Or(count(r.wrong[a.solver])-count(r.wrong[b.solver]),
			cmp.Compare(len(b.solved)-b.unshown, len(a.solved)-a.unshown), cmp.Compare(a.par2.hi, b.par2.hi))
	})
	k.best = r.score(k, virtualBestName, func(t *trial) *outcome { return t.virtualBest(k.solvers) })
	k.best.failures = nil // they are those of whichever solver was picked
}

func (r *Report) score(k *ranking, solver string, pick func(*trial) *outcome) score {
	s := score{solver: solver, failures: map[record.Status]int{}}
	n := float64(len(k.trials))
	for _, t := range k.trials {
		run := pick(t)
		s.par2 = span{s.par2.lo + run.par2().lo/n, s.par2.hi + run.par2().hi/n}
		s.speedup.add(t.runs[k.baseline], run)
		if !run.Status.Solved() {
			s.failures[run.Status]++
			continue
		}
		s.solved = append(s.solved, run)
		s.fastest += count(r.isFastest(t, run, k.solvers))
		s.unchecked += count(run.IsUnchecked())
		s.unshown += count(run.IsUnshown())
	}
	s.compared = append(s.speedup.columns(), strconv.Itoa(s.speedup.onlyB), strconv.Itoa(s.speedup.onlyA))
	return s
}

// summary is the table of a ranking.
func (r *Report) summary(k ranking, seconds notation) table {
	t := table{
		Title: k.title + k.among + ": " + describeTrials(k.trials),
		Head:  slices.Concat([]string{"solver", "solved", "unchecked", "PAR-2", "fastest"}, comparisonHead("speed-up"), []string{"gained", "lost", "failures"}),
		Words: 1, stacked: true,
		Note: k.note,
	}
	if len(k.best.solved) == 0 {
		if len(k.trials) > 0 {
			t.Note = sentences("No solver solved any.", t.Note)
		}
		return t
	}
	for _, s := range k.scores {
		t.Rows = append(t.Rows, s.row(seconds))
	}
	if k.baseline != r.baseline && len(k.scores) > 1 {
		t.Note = sentences(t.Note, "Here speed-ups are over "+k.baseline+".")
	}
	t.Note = sentences(t.Note, k.reversal(), r.unclaimed(k))
	if wrong := filter(k.solvers, func(solver string) bool { return r.wrong[solver] }); len(wrong) > 0 {
		t.Note = sentences(t.Note, "Ranked last, for a wrong answer here or elsewhere: "+strings.Join(wrong, ", ")+".")
	}
	if len(k.scores) == 1 {
		return t.without(append(comparisonHead("speed-up"), "fastest", "gained", "lost")...)
	}
	row := k.best.row(seconds)
	row[slices.Index(t.Head, "fastest")].Text = blank
	for i := range row {
		row[i].Class = "virtual"
	}
	t.Rows = append(t.Rows, row)
	return t.withCapIf(slices.ContainsFunc(k.scores, func(s score) bool { return s.compared != nil && s.speedup.needsCap() }), "speed-up")
}

// unclaimed accounts for the solved trials that are in no solver's count of fastest.
func (r *Report) unclaimed(k ranking) string {
	none := filter(k.trials, func(t *trial) bool {
		return t.virtualBest(k.solvers).Status.Solved() &&
			!slices.ContainsFunc(k.solvers, func(solver string) bool { return r.isFastest(t, t.runs[solver], k.solvers) })
	})
	return only(len(none) > 0 && len(k.solvers) > 1, fmt.Sprintf("On %s of those solved, no solver is known to be fastest.", grouped(len(none))))
}

// describeTrials says what a mean is over.
func describeTrials(trials []*trial) string {
	shuffles := filter(trials, isShuffled)
	switch len(shuffles) {
	case 0:
		return plural(len(trials), "instance")
	case len(trials):
		return plural(len(trials), "shuffle") + " of " + plural(len(distinct(trials, func(t *trial) string { return t.Instance })), "instance")
	}
	return plural(len(trials)-len(shuffles), "instance") + " and " + plural(len(shuffles), "shuffle")
}

// reversal warns of a solver whose speed-up is above that of one which solved more.
func (k ranking) reversal() string {
	for i, s := range k.scores {
		for _, above := range k.scores[:i] {
			if len(s.solved) < len(above.solved) && s.speedup.both.total.mean().lo > above.speedup.both.total.mean().hi && s.compared != nil {
				return fmt.Sprintf("%s has a higher speed-up than %s where both solved, but solves fewer.", s.solver, above.solver)
			}
		}
	}
	return ""
}

func (s score) row(seconds notation) []cell {
	compared := s.compared
	if compared == nil {
		compared = slices.Repeat([]string{blank}, len(comparisonHead(""))+2)
	}
	var failures []string
	for _, status := range record.Failures() {
		if n := s.failures[status]; n > 0 {
			failures = append(failures, fmt.Sprintf("%d %s", n, status))
		}
	}
	own := []string{s.solver, strconv.Itoa(len(s.solved)), strconv.Itoa(s.unchecked), s.par2.text(3, seconds), strconv.Itoa(s.fastest)}
	row := cells(slices.Concat(own, compared, []string{cmp.Or(strings.Join(failures, ", "), blank)})...)
	if s.failures[record.Wrong] > 0 {
		row[len(row)-1].Class = string(record.Wrong)
	}
	return row
}
