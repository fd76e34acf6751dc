package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/internal/bench/record"
)

// ablations has a table for each solver that others were made from by disabling something.
func (r *Report) ablations(seconds notation) []table {
	first := map[string]*record.Result{}
	for _, runs := range groupBy(r.results, solverOf) {
		first[runs[0].Solver] = runs[0]
	}
	ablated := filter(r.solvers, func(solver string) bool { return first[first[solver].Ablates] != nil })
	var tables []table
	for _, group := range groupBy(ablated, func(solver string) string { return first[solver].Ablates }) {
		whole := first[first[group[0]].Ablates]
		trials := filter(r.trials, func(t *trial) bool {
			return !t.verdict.Disputed && t.taken(whole.Solver) != nil &&
				!slices.ContainsFunc(group, func(solver string) bool { return t.taken(solver) == nil })
		})
		if len(trials) == 0 {
			continue
		}
		rows := make([]ablation, len(group))
		for i, solver := range group {
			rows[i] = newAblation(trials, first[solver], whole)
		}
		slices.SortStableFunc(rows, func(a, b ablation) int { return cmp.Or(b.onlyB-a.onlyB, cmp.Compare(b.worth(), a.worth())) })
		t := table{
			Title: fmt.Sprintf("What each technique is worth to %s: %s", whole.Solver, describeTrials(trials)),
			Head:  slices.Concat([]string{"without", "slows most", "from", "to"}, comparisonHead("slowdown"), []string{"lost", "gained", "speeds most"}),
			Words: 2, timed: true, stacked: true,
			Note: sentences("A slowdown is the time without the technique over the time with it, so above 1 the technique pays.",
				"Lost and gained count the instances solved only with it, and only without."),
		}
		for _, a := range rows {
			t.Rows = append(t.Rows, a.row(seconds))
		}
		tables = append(tables, t.withCapIf(slices.ContainsFunc(rows, func(a ablation) bool { return a.needsCap() }), "slowdown"))
	}
	return tables
}

// An ablation compares a solver that lacks some techniques with the one that has them.
type ablation struct {
	lacks string
	comparison
	slowed, sped pair // the trials in which the ratio is known to be furthest from 1
}

type pair struct {
	trial         *trial // nil for none
	without, with *outcome
	ratio         span
}

func newAblation(trials []*trial, part, whole *record.Result) ablation {
	lacks := filter(part.Settings.Disable, func(name string) bool { return !slices.Contains(whole.Settings.Disable, name) })
	a := ablation{lacks: strings.Join(lacks, ", "), slowed: pair{ratio: exactly(1)}, sped: pair{ratio: exactly(1)}}
	for _, t := range trials {
		p := pair{trial: t, without: t.runs[part.Solver], with: t.runs[whole.Solver]}
		p.ratio = ratio(p.without, p.with)
		a.add(p.without, p.with)
		if p.ratio.lo > a.slowed.ratio.lo {
			a.slowed = p
		}
		if p.ratio.hi < a.sped.ratio.hi {
			a.sped = p
		}
	}
	return a
}

// worth orders the rows.
func (a *ablation) worth() float64 { return cmp.Or(a.capped.total.mean().lo, a.both.total.mean().lo) }

func (a *ablation) row(seconds notation) []cell {
	slowed, sped := []string{blank, blank, blank}, blank
	if p := a.slowed; p.trial != nil {
		slowed = []string{p.trial.name(), p.with.time.text(3, seconds), p.without.time.text(3, seconds)}
	}
	if p := a.sped; p.trial != nil {
		sped = fmt.Sprintf("%s (%s)", p.trial.name(), factor(p.ratio))
	}
	return cells(slices.Concat([]string{a.lacks}, slowed, a.columns(), []string{strconv.Itoa(a.onlyB), strconv.Itoa(a.onlyA), sped})...)
}

// shuffling shows, for each family and solver, what a shuffle does to the time.
func (r *Report) shuffling() table {
	t := table{
		Title: "Slowdown by shuffling", Head: append([]string{"family"}, r.solvers...), Words: 1,
		Note: sentences("The geometric mean of the time on a shuffle over the time in the generated order. In brackets are the shuffles that it is over,",
			"which are those solved in both orders, and then those lost (-) and gained (+) by shuffling."),
	}
	generated := map[record.Slot]*trial{}
	for _, one := range r.trials {
		if !isShuffled(one) {
			generated[record.Slot{Instance: one.Instance, Task: one.Task}] = one
		}
	}
	original := func(t *trial) *trial { return generated[record.Slot{Instance: t.Instance, Task: t.Task}] }
	shuffles := filter(r.trials, func(t *trial) bool { return isShuffled(t) && !t.verdict.Disputed && original(t) != nil })
	for _, family := range groupBy(shuffles, familyOf) {
		row := []string{familyOf(family[0])}
		for _, solver := range r.solvers {
			var c comparison
			for _, shuffle := range family {
				if a, b := shuffle.taken(solver), original(shuffle).taken(solver); a != nil && b != nil {
					c.add(a, b)
				}
			}
			text := blank
			if c.all.total.n > 0 {
				text = fmt.Sprintf("%s (%d%s%s)", &c.both, c.both.total.n,
					only(c.onlyB > 0, fmt.Sprint(" -", c.onlyB)), only(c.onlyA > 0, fmt.Sprint(" +", c.onlyA)))
			}
			row = append(row, text)
		}
		t.Rows = append(t.Rows, cells(row...))
	}
	return t.withoutBlankColumns()
}

// formulas shows what each SAT solver and model counter was given. So that the sizes can be
// compared, it keeps to the trials in which they all told theirs, if there are any.
func (r *Report) formulas() table {
	told := func(run *outcome) bool { return run != nil && run.Encoding != "" }
	solvers := filter(r.solvers, func(solver string) bool { return slices.ContainsFunc(runsOf(solver, r.trials), told) })
	trials := filter(r.trials, func(t *trial) bool {
		return !slices.ContainsFunc(solvers, func(solver string) bool { return !told(t.taken(solver)) })
	})
	scope := only(len(solvers) > 1, ", on the instances for which all of them tell it")
	if len(trials) == 0 {
		trials, scope = r.trials, ", each on its own instances"
	}
	t := table{
		Title: "Formulas", Words: 2,
		Head: []string{"solver", "at-most-one", "instances", "median variables", "most", "median clauses", "most"},
		Note: "What the solvers were given" + scope + ". A native constraint counts as one clause. Each run's figures are in the CSV.",
	}
	for _, solver := range solvers {
		for _, runs := range groupBy(filter(runsOf(solver, trials), told), func(run *outcome) string { return run.Encoding }) {
			var variables, clauses []int
			for _, run := range runs {
				variables, clauses = append(variables, run.Variables), append(clauses, run.Clauses)
			}
			row := []string{solver, runs[0].Encoding, strconv.Itoa(len(runs))}
			for _, sizes := range [][]int{variables, clauses} {
				slices.Sort(sizes)
				row = append(row, grouped(sizes[middle(len(sizes))]), grouped(sizes[len(sizes)-1]))
			}
			t.Rows = append(t.Rows, cells(row...))
		}
	}
	return t
}
