package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/solvers"
)

func (r *Report) configure(o Options) error {
	families, errFamilies := r.choose(o.Families, "family", func(run *record.Result) [2]string { return [2]string{run.Family, run.Generator} })
	entrants, errSolvers := r.choose(o.Solvers, "solver", solverNames)
	if err := cmp.Or(errFamilies, errSolvers); err != nil {
		return err
	}
	order := solversInOrder(r.results)
	r.results = filter(r.results, func(run *record.Result) bool { return families(run) && entrants(run) })
	if len(r.results) == 0 {
		return errors.New("these solvers have no results in these families")
	}
	left := distinct(r.results, solverOf)
	r.solvers = filter(order, func(solver string) bool { return slices.Contains(left, solver) })
	for _, pair := range o.Scatters {
		names, err := splitNames(pair, "solver", r.solvers)
		if err != nil || len(names) != 2 || names[0] == names[1] {
			return fmt.Errorf("a scatter plot needs two of the solvers, not %s; they are %s", text.Quote(pair), quoteAll(r.solvers))
		}
		r.pairs = append(r.pairs, [2]string(names))
	}
	if err := cmp.Or(r.chooseBaseline(o.Baseline), r.chooseClock(o.Clock)); err != nil {
		return err
	}
	return r.chooseMeasure(o.Measure)
}

// solversInOrder goes by first appearance. Solvers take turns to go first, so a file has their own
// order only on its first instance. Those that join on a later one go by name, which gives
// every report of the same results one order, and so the same marks in its plots.
func solversInOrder(results []*record.Result) []string {
	type start struct{ folder, instance string }
	var firsts []*record.Result
	for _, runs := range groupBy(results, solverOf) {
		firsts = append(firsts, runs[0])
	}
	var names []string
	for _, joined := range groupBy(firsts, func(run *record.Result) start { return start{run.Folder, run.Instance} }) {
		some := distinct(joined, solverOf)
		if joined[0].Instance != results[0].Instance {
			slices.Sort(some)
		}
		names = append(names, some...)
	}
	return names
}

// solverNames returns a solver's name in the report, and the one that it has in its own folder.
func solverNames(run *record.Result) [2]string {
	return [2]string{run.Solver, strings.TrimSuffix(run.Solver, inFolder("", run.Folder))}
}

func (r *Report) chooseBaseline(asked string) error {
	name := cmp.Or(asked, solvers.Baseline)
	i := slices.IndexFunc(r.results, func(run *record.Result) bool {
		names := solverNames(run)
		return slices.Contains(names[:], name)
	})
	if i < 0 && asked != "" {
		return fmt.Errorf("the baseline %s is not one of the solvers, which are %s", text.Quote(asked), quoteAll(r.solvers))
	}
	r.baseline = r.solvers[0]
	if i >= 0 {
		r.baseline = r.results[i].Solver
	}
	return nil
}

// choose returns a test of whether a run has one of the names in a list. An empty list has all. A run's
// second name counts only if it is no run's first.
func (r *Report) choose(list, noun string, namesOf func(*record.Result) [2]string) (func(*record.Result) bool, error) {
	if list == "" {
		return func(*record.Result) bool { return true }, nil
	}
	var known []string
	isFirst := map[string]bool{}
	for _, names := range distinct(r.results, namesOf) {
		known, isFirst[names[0]] = append(known, names[:]...), true
	}
	known = filter(distinct(known, func(name string) string { return name }), func(name string) bool { return name != "" })
	chosen, err := splitNames(list, noun, known)
	return func(run *record.Result) bool {
		names := namesOf(run)
		return slices.Contains(chosen, names[0]) || !isFirst[names[1]] && slices.Contains(chosen, names[1])
	}, err
}

// splitNames reads a list with commas between its names. At each place it takes the longest
// known name, since names may hold commas too.
func splitNames(list, noun string, known []string) ([]string, error) {
	var names []string
	for parts := strings.Split(strings.ReplaceAll(list, `\,`, ","), ","); len(parts) > 0; {
		first := func(n int) string { return strings.TrimSpace(strings.Join(parts[:n], ",")) }
		n := len(parts)
		for n > 0 && !slices.Contains(known, first(n)) {
			n--
		}
		if n == 0 {
			return nil, fmt.Errorf("unknown %s %s; the results have %s", noun, text.Quote(first(1)), cmp.Or(quoteAll(known), "none"))
		}
		names, parts = append(names, first(n)), parts[n:]
	}
	return names, nil
}

func quoteAll(names []string) string {
	var quoted []string
	for _, name := range names {
		quoted = append(quoted, fmt.Sprintf("%q", name))
	}
	return strings.Join(abridged(quoted), ", ")
}
