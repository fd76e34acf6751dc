package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// A curve is the trials of one family and task along one axis, with any other axis fixed.
type curve struct {
	title   string
	axis    axis
	stops   []stop // increasing
	solvers []string
	panels  []panel
}

// An axis is the size, or a parameter that varies within a family.
type axis struct {
	name, unit string
	isSize     bool
	words      bool // its values are not all numbers, so they stand in their first order
}

// A stop is one value on an axis.
type stop struct {
	value  string
	x      float64
	trials []*trial
}

// A panel is the part of a curve that makes one plot.
type panel struct {
	answer    record.Status // Sat or Unsat for just the instances with or without a solution, or "" for all
	shuffled  bool
	shares    bool     // it shows the share of all the instances that have a solution
	samples   []sample // at the stops that have trials in this order
	undecided int      // the trials that may or may not have the answer
}

// A sample is the trials of a panel at one stop.
type sample struct {
	stop
	share   span              // the percentage that have a solution, of all the stop's trials in this order
	spreads map[string]spread // by solver
}

// isPartial reports whether a solver has some of the trials, but cannot take or was not given the rest.
func (s sample) isPartial(solver string) bool {
	return s.spreads[solver].of > 0 && s.spreads[solver].of < len(s.trials)
}

// A spread sums up one solver's values in a sample.
type spread struct {
	lower, median, upper span
	solved, of           int
	failed               bool // some run that was made has no answer that stands
}

func familyOf(t *trial) string {
	name := cmp.Or(t.Family, "no family")
	if t.Task != record.Solve {
		return fmt.Sprintf("%s (%s)", name, t.Task)
	}
	return name
}

func (a axis) String() string { return a.name + only(a.unit != "", " ("+a.unit+")") }

func (a axis) valueOf(t *trial) string {
	if a.isSize {
		return strconv.Itoa(t.Size)
	}
	if i := slices.IndexFunc(t.Params, func(p record.Param) bool { return p.Name == a.name }); i >= 0 {
		return t.Params[i].Value
	}
	return "default"
}

// axesOf returns the size, and then the parameters that vary in a family.
func axesOf(family []*trial) []axis {
	var params []axis
	for _, t := range family {
		for _, p := range t.Params {
			if !slices.ContainsFunc(params, func(a axis) bool { return a.name == p.Name }) {
				params = append(params, axis{name: p.Name, unit: p.Unit})
			}
		}
	}
	names := filter(distinct(family, func(t *trial) string { return t.SizeName }), func(name string) bool { return name != "" })
	size := axis{name: cmp.Or(strings.Join(names, " or "), "size"), isSize: true}
	return append([]axis{size}, filter(params, func(a axis) bool { return len(distinct(family, a.valueOf)) > 1 })...)
}

func (r *Report) findCurves() []curve {
	var curves []curve
	for _, family := range groupBy(filter(r.trials, func(t *trial) bool { return t.Family != "" && !t.verdict.Disputed }), familyOf) {
		axes := axesOf(family)
		for _, along := range axes {
			title := func(t *trial) string {
				parts := []string{familyOf(t)}
				for _, fixed := range axes {
					if fixed != along {
						parts = append(parts, fixed.name+"="+fixed.valueOf(t))
					}
				}
				return strings.Join(parts, ", ")
			}
			for _, trials := range groupBy(family, title) {
				c := curve{title: title(trials[0]), axis: along, solvers: r.solversOf(trials)}
				if c.place(trials); len(c.stops) > 1 && len(c.solvers) > 0 {
					c.divide(trials)
					curves = append(curves, c)
				}
			}
		}
	}
	return curves
}

// place puts the trials on the axis.
func (c *curve) place(trials []*trial) {
	for _, same := range groupBy(trials, c.axis.valueOf) {
		s := stop{value: c.axis.valueOf(same[0]), trials: same}
		var err error
		s.x, err = strconv.ParseFloat(s.value, 64)
		isNumber := err == nil && (s.x == 0 || math.Abs(math.Log10(math.Abs(s.x))) < 20) // and one that an axis can hold
		c.stops, c.axis.words = append(c.stops, s), c.axis.words || !isNumber
	}
	for i := 0; c.axis.words && i < len(c.stops); i++ {
		c.stops[i].x = float64(i)
	}
	slices.SortStableFunc(c.stops, func(a, b stop) int { return cmp.Compare(a.x, b.x) })
}

// divide makes the panels. Instances with and without a solution are apart, and so are the two
// orders. A sweep also has them together, since a phase transition is the change from one to the other.
func (c *curve) divide(trials []*trial) {
	found := distinct(trials, func(t *trial) record.Status { return t.verdict.Status })
	answers := filter([]record.Status{record.Sat, record.Unsat}, func(s record.Status) bool { return slices.Contains(found, s) })
	switch {
	case len(answers) == 0, !c.axis.isSize && len(answers) < 2 && len(found) > 1:
		answers = []record.Status{""}
	case !c.axis.isSize && len(answers) == 2:
		answers = append([]record.Status{""}, answers...)
	}
	for _, answer := range answers {
		for _, shuffled := range []bool{false, true} {
			p := panel{answer: answer, shuffled: shuffled, shares: answer == "" || c.axis.isSize && len(answers) > 1}
			for _, s := range c.stops {
				p.add(s, c.solvers)
			}
			if slices.ContainsFunc(p.samples, func(s sample) bool { return len(s.trials) > 0 }) {
				c.panels = append(c.panels, p)
			}
		}
	}
}

// add takes the panel's trials at a stop. One that no solver answered may have either answer. To
// leave it out would flatter every solver, so it is in both panels, as one that may belong there.
func (p *panel) add(at stop, solvers []string) {
	s := sample{stop: at, spreads: map[string]spread{}}
	all := filter(at.trials, func(t *trial) bool { return isShuffled(t) == p.shuffled })
	if len(all) == 0 {
		return
	}
	sat, undecided := 0, 0
	for _, t := range all {
		sat += count(t.verdict.Status == record.Sat)
		undecided += count(t.verdict.Status == "")
	}
	s.share = span{100 * float64(sat) / float64(len(all)), 100 * float64(sat+undecided) / float64(len(all))}
	s.trials = filter(all, func(t *trial) bool { return p.answer == "" || t.verdict.Status == "" || t.verdict.Status == p.answer })
	for _, solver := range solvers {
		if spread, ok := p.spreadOf(solver, s.trials); ok {
			s.spreads[solver] = spread
		}
	}
	p.samples, p.undecided = append(p.samples, s), p.undecided+undecided
}

// spreadOf returns false if the solver can take none of the trials, or never tells the measure.
func (p *panel) spreadOf(solver string, trials []*trial) (s spread, measured bool) {
	var sure, maybe []span
	for _, t := range trials {
		run := t.taken(solver)
		if run == nil {
			continue
		}
		if p.answer != "" && t.verdict.Status == "" {
			maybe = append(maybe, run.value)
		} else {
			sure = append(sure, run.value)
		}
		s.solved, s.of = s.solved+count(run.Status.Solved()), s.of+1
		s.failed = s.failed || !run.Status.Solved() && run.Status != record.Skipped
		measured = measured || run.measured
	}
	if measured {
		s.lower, s.median, s.upper = quantile(sure, maybe, lowerQuartile), quantile(sure, maybe, middle), quantile(sure, maybe, upperQuartile)
	}
	return s, measured
}

func answerWords(answer record.Status) string {
	return map[record.Status]string{"": "all instances", record.Sat: "with a solution", record.Unsat: "without a solution"}[answer]
}

// subtitle says which of a curve's trials a panel has.
func (c curve) subtitle(p panel) string {
	words := answerWords(p.answer)
	if p.shuffled {
		return words + ", shuffled"
	}
	return words + only(slices.ContainsFunc(c.panels, func(p panel) bool { return p.shuffled }), ", generated order")
}

func (p panel) undecidedNote() string {
	if p.answer == "" || p.undecided == 0 {
		return ""
	}
	return fmt.Sprintf("No solver answered %s, which may belong here. The bounds allow for that.", plural(p.undecided, "instance"))
}

func (p panel) partialNote(solvers []string) string {
	partial := filter(solvers, func(solver string) bool {
		return slices.ContainsFunc(p.samples, func(s sample) bool { return s.isPartial(solver) })
	})
	if len(partial) == 0 {
		return ""
	}
	return fmt.Sprintf("Some medians of %s leave out instances that were unsupported or not run.", text.Enumerate(partial, "and"))
}

// percentage gives both ends of a range, since a share may well be at either.
func percentage(s span) string {
	if s.exact() {
		return number(s.lo) + "%"
	}
	return number(rounded(s.lo, 3, math.Floor)) + "% to " + number(rounded(s.hi, 3, math.Ceil)) + "%"
}

// medians is the table of a panel. That of a sweep has the quartiles too.
func (r *Report) medians(c curve, p panel, seconds notation) table {
	solvers := filter(c.solvers, func(solver string) bool {
		return slices.ContainsFunc(p.samples, func(s sample) bool { return s.spreads[solver].of > 0 })
	})
	t := table{
		Title: fmt.Sprintf("%s by %s: %s", c.title, c.axis.name, c.subtitle(p)),
		Head:  slices.Concat([]string{c.axis.String(), "instances", "solvable"}, solvers, []string{"least"}),
		Note: sentences("Medians of the "+r.quantity+only(!c.axis.isSize, ", with the quartiles in brackets")+".",
			only(p.shares, "Solvable is the share of all instances that have a solution."), p.undecidedNote(), p.partialNote(solvers)),
		timed: r.measure == Time,
	}
	for _, s := range p.samples {
		if len(s.trials) == 0 && !p.shares {
			continue
		}
		row := cells(s.value, strconv.Itoa(len(s.trials)), percentage(s.share))
		entrants := filter(solvers, func(solver string) bool { return s.spreads[solver].of > 0 })
		known := filter(entrants, func(solver string) bool { return !s.spreads[solver].median.unknown() && !s.isPartial(solver) })
		least := r.leastMedian(s, known)
		for _, solver := range solvers {
			text := blank
			if one, ok := s.spreads[solver]; ok {
				text = r.valueText(one.median, seconds)
				if !c.axis.isSize && one.of > 1 && !one.upper.unknown() {
					text += fmt.Sprintf(" [%s, %s]", r.valueText(one.lower, seconds), r.valueText(one.upper, seconds))
				}
				text += only(s.isPartial(solver), fmt.Sprintf(" (%d of %d)", one.of, len(s.trials)))
			}
			row = append(row, cell{Text: text, Class: only(solver == least, "best")})
		}
		if least != "" && len(known) < len(entrants) {
			least = fmt.Sprintf("%s (of %d)", least, len(known))
		}
		t.Rows = append(t.Rows, append(row, cells(cmp.Or(least, blank))...))
	}
	shareColumn, leastColumn := 2, len(t.Head)-1
	return t.withoutColumns(func(i int) bool { return i == shareColumn && !p.shares || i == leastColumn && len(solvers) == 1 })
}

// leastMedian returns the solver, if any, whose median is known to be below those of
// one or more others. Its answers must be such as can be trusted.
func (r *Report) leastMedian(s sample, rivals []string) string {
	for _, solver := range rivals {
		own := s.spreads[solver]
		beaten := slices.ContainsFunc(rivals, func(other string) bool { return other != solver && s.spreads[other].median.lo <= own.median.hi })
		if !beaten && own.median.bounded() && len(rivals) > 1 && r.stigma(solver, s.trials) == "" {
			return solver
		}
	}
	return ""
}

// reaches shows how far each solver gets in each family.
func (r *Report) reaches() table {
	t := table{
		Title: "Largest size solved", Head: append([]string{"family", "sizes"}, r.solvers...), Words: 2,
		Note: "The largest size up to which every instance was solved; in brackets, the instances solved at any size, of those that the solver can take.",
	}
	for _, c := range filter(r.curves(), func(c curve) bool { return c.axis.isSize }) {
		for _, shuffled := range []bool{false, true} {
			var stops []stop
			for _, s := range c.stops {
				if s.trials = filter(s.trials, func(t *trial) bool { return isShuffled(t) == shuffled }); len(s.trials) > 0 {
					stops = append(stops, s)
				}
			}
			if len(stops) == 0 {
				continue
			}
			row := []string{c.title + only(shuffled, ", shuffled"), fmt.Sprintf("%s to %s (%s)", stops[0].value, stops[len(stops)-1].value, c.axis.name)}
			row[1] = strings.TrimSuffix(row[1], " (size)")
			for _, solver := range r.solvers {
				row = append(row, reach(solver, stops))
			}
			t.Rows = append(t.Rows, cells(row...))
		}
	}
	return t
}

func reach(solver string, stops []stop) string {
	size, solved, total, unshown := "none", 0, 0, false
	for _, s := range stops {
		runs := runsOf(solver, s.trials)
		for _, run := range runs {
			solved, total, unshown = solved+count(run.Status.Solved()), total+1, unshown || run.IsUnshown()
		}
		if solved == total && len(runs) > 0 {
			size = s.value
		}
	}
	if total == 0 {
		return blank
	}
	return fmt.Sprintf("%s (%d/%d)%s", size, solved, total, only(unshown, uncheckedMark))
}
