package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/dovetail/dovetail/internal/bench/record"
)

// A figure is a plot that is yet to be drawn.
type figure struct {
	name  string // says what it shows, and makes its file's name
	chart func() *chart
}

func (r *Report) figures() []figure {
	all := r.cactuses()
	for _, c := range r.curves() {
		all = append(all, r.curveFigures(c)...)
	}
	return append(all, r.scatters()...)
}

// newFigure names the measure, so that plots of several can share a folder.
func (r *Report) newFigure(name string, chart func() *chart) figure {
	return figure{name + only(r.measure != Time, " "+string(r.measure)), chart}
}

func (r *Report) solverStyle(solver string) style { return styleOf(slices.Index(r.solvers, solver)) }

// stigma says if the solver was ever wrong, or shows no solutions in these trials.
func (r *Report) stigma(solver string, trials []*trial) string {
	if r.wrong[solver] {
		return " (wrong)"
	}
	return only(slices.ContainsFunc(runsOf(solver, trials), (*outcome).IsUnshown), " (unchecked)")
}

// measureNote has what a reader must know of the measure.
func (r *Report) measureNote() string {
	return map[Measure]string{
		Nodes:  "Each solver counts nodes in its own way.",
		Memory: "Memory is that of the whole process.",
	}[r.measure]
}

// notes ends a chart's note with what all have.
func (r *Report) notes(own ...string) string {
	limit := r.results[0].Limits
	same := !r.has(func(run *record.Result) bool { return run.Limits != limit })
	limitNote := fmt.Sprintf("The limit is %s%s.", duration(limit.Seconds()), only(limit.CPU > 0, " of CPU time"))
	return sentences(append(own, r.measureNote(), only(same, limitNote))...)
}

// cactuses plot, for each ranking, how many instances each solver solves within a value of the measure.
func (r *Report) cactuses() []figure {
	var figures []figure
	scales := map[string]*scale{} // the two orders share theirs
	for _, k := range r.rankings() {
		if scales[k.kind] == nil {
			scales[k.kind] = r.newScale()
		}
		y := scales[k.kind]
		var all []series
		var names []string
		missing := false
		add := func(s score, name string, style style) {
			if marks := cactusMarks(s, y); len(marks) > 0 || len(s.solved) == 0 {
				missing = missing || len(marks) < len(s.solved)
				all, names = append(all, series{style: style, marks: marks, joined: true, radius: 2, spacing: 9}), append(names, name)
			}
		}
		for _, solver := range k.solvers { // the same order in every legend
			i := slices.IndexFunc(k.scores, func(s score) bool { return s.solver == solver })
			add(k.scores[i], solver+r.stigma(solver, k.trials), r.solverStyle(solver))
		}
		if len(k.solvers) > 1 && r.measure == Time {
			add(k.best, virtualBestName, guide())
		}
		if !slices.ContainsFunc(all, func(s series) bool { return len(s.marks) > 0 }) {
			continue
		}
		figures = append(figures, r.newFigure("cactus "+k.title+only(k.among != "", " of "+plural(len(k.solvers), "solver")), func() *chart {
			c := newChart(k.title, describeTrials(k.trials), "instances solved", r.quantity)
			bounds := false
			for i, s := range all {
				c.Add(all[len(all)-1-i]) // the virtual best lies under the rest
				c.addKey(names[i], s.sample)
				bounds = bounds || slices.ContainsFunc(s.marks, func(m mark) bool { return m.bound != 0 })
			}
			c.note = r.notes("Each solver's solved instances, in increasing order.", only(bounds, "An arrow marks an upper bound."),
				only(missing, "Runs in which it was not measured are missing."))
			y.apply(&c.Y, 8)
			c.X.Min, c.X.Max = 0, 1.03*float64(len(k.trials))
			roundTicks(&c.X, false)
			c.X.Tick.Marker = plot.ConstantTicks(filter(c.X.Tick.Marker.Ticks(0, 0), func(t plot.Tick) bool { return t.Value == math.Round(t.Value) }))
			return c
		}))
	}
	return figures
}

// cactusMarks sorts the upper ends. From the first value on that is above every inexact one, the order is sure.
func cactusMarks(s score, y *scale) []mark {
	var values []float64
	inexact := -1.0
	for _, run := range s.solved {
		if run.value.bounded() {
			values = append(values, run.value.hi)
		}
		if run.value.bounded() && !run.value.exact() {
			inexact = max(inexact, run.value.hi)
		}
	}
	slices.Sort(values)
	marks := make([]mark, len(values))
	for i, v := range values {
		marks[i] = mark{x: float64(i + 1), y: y.level(v), bound: -vg.Length(count(v <= inexact))}
	}
	return marks
}

// curveFigures plots each panel of a curve, all with the same axes.
func (r *Report) curveFigures(c curve) []figure {
	var figures []figure
	y := r.newScale()
	divided := len(distinct(c.panels, func(p panel) record.Status { return p.answer })) > 1
	for _, p := range c.panels {
		var all []series
		var names []string
		for _, solver := range c.solvers {
			if !slices.ContainsFunc(p.samples, func(s sample) bool { return s.spreads[solver].of > 0 }) {
				continue
			}
			var trials []*trial
			for _, s := range p.samples {
				trials = append(trials, s.trials...)
			}
			all = append(all, series{style: r.solverStyle(solver), marks: curveMarks(p, solver, y), radius: markRadius})
			names = append(names, solver+r.stigma(solver, trials))
		}
		if len(all) == 0 {
			continue
		}
		name := "size " + c.title
		if !c.axis.isSize {
			name = "sweep " + c.title + " by " + c.axis.name
		}
		name += only(divided && p.answer != "", " "+answerWords(p.answer)) + only(p.shuffled, " shuffled")
		figures = append(figures, r.newFigure(name, func() *chart { return r.curveChart(c, p, all, names, y) }))
	}
	return figures
}

// curveMarks draws a median that is not exact at its lower bound, or else at its upper one.
func curveMarks(p panel, solver string, y *scale) []mark {
	var marks []mark
	apart := false
	for _, at := range p.samples {
		if len(at.trials) == 0 {
			continue
		}
		s, ok := at.spreads[solver]
		m := mark{x: at.x, apart: apart}
		apart = !ok || s.median.unknown()
		switch {
		case apart && s.failed:
			m.failed = true
		case apart:
			continue
		case s.median.exact():
			m.y = y.level(s.median.lo)
		case s.median.lo > 0:
			m.y, m.bound = y.level(s.median.lo), 1
		default:
			m.y, m.bound = y.level(s.median.hi), -1
		}
		if m.low, m.high = m.y, m.y; !m.failed && m.bound >= 0 {
			if s.lower.lo > 0 || s.lower.exact() {
				m.low = y.level(s.lower.lo)
			} else if s.lower.bounded() {
				m.low = min(m.y, y.level(s.lower.hi))
			}
			m.high, m.open = y.level(s.upper.lo), !s.upper.exact()
		}
		marks = append(marks, m)
	}
	return marks
}

func (r *Report) curveChart(of curve, p panel, all []series, names []string, y *scale) *chart {
	// So many values are mostly single files, and a line through those would only zigzag.
	const mostJoined = 40
	crowded := len(of.stops) > mostJoined
	c := newChart(of.title, of.subtitle(p), of.axis.String(), r.quantity)
	var bounds, failures bool
	for i, s := range all {
		pitch := min(2.2, 0.4*dataWidth/vg.Length(len(of.stops)*len(all)), 18/vg.Length(len(all)))
		s.joined, s.shift = !of.axis.words && !crowded, pitch*(vg.Length(i)-vg.Length(len(all)-1)/2)
		if of.axis.words {
			s.shift *= 2.5
		}
		if crowded {
			s.radius, s.spacing = 1.5, 3
		}
		c.Add(s)
		c.addKey(names[i], s.sample)
		for _, m := range s.marks {
			bounds, failures = bounds || m.bound != 0 || m.open, failures || m.failed
		}
	}
	y.apply(&c.Y, 8)
	stopsAxis(&c.X, of)

	fewest, most := math.MaxInt, 0
	for _, s := range p.samples {
		if n := len(s.trials); n > 0 {
			fewest, most = min(fewest, n), max(most, n)
		}
		if p.shares && !crowded {
			c.shares = append(c.shares, mark{x: s.x, low: s.share.lo, high: s.share.hi, apart: of.axis.words})
		}
	}
	noun := "instance"
	if p.shuffled {
		noun = "shuffle"
	}
	what := fmt.Sprintf("Medians of %s%s, with bars between the quartiles.", only(fewest < most, fmt.Sprint(fewest, " to ")), plural(most, noun))
	if most == 1 {
		what = "Each mark is one " + noun + "."
	}
	c.note = r.notes(what, only(len(all) > 1 && !crowded, "Solvers are offset sideways."),
		only(bounds, "An arrow marks a bound: the true value lies that way."), only(failures, "A cross marks runs that failed."),
		p.undecidedNote(), p.partialNote(of.solvers),
		only(c.shares != nil, "Above is the share of all instances that have a solution"+only(p.undecided > 0, ", with a grey bar where it is not known")+"."))
	return c
}

// scatters compares the chosen pairs. By default those are every two solvers or, if they
// are many, each with the baseline. In a report of several folders, each solver also meets its namesake.
func (r *Report) scatters() []figure {
	const mostForAllPairs = 6
	var figures []figure
	for _, pair := range r.pairs {
		figures = append(figures, r.scatter(pair[1], pair[0]))
	}
	own := map[string]string{}
	for _, names := range distinct(r.results, solverNames) {
		own[names[0]] = names[1]
	}
	for i := 0; r.pairs == nil && i < len(r.solvers); i++ {
		first := r.solvers[i]
		for _, second := range r.solvers[i+1:] {
			x, y := second, first
			if y == r.baseline || own[x] == own[y] {
				x, y = y, x
			}
			wanted := len(r.solvers) <= mostForAllPairs || x == r.baseline || own[x] == own[y]
			if wanted && slices.ContainsFunc(r.trials, func(t *trial) bool { return t.compares(x, y) }) {
				figures = append(figures, r.scatter(x, y))
			}
		}
	}
	return figures
}

// compares reports whether both solvers can take the trial, one of them succeeded, and each that did has a value.
// A skipped run is unsolved, as in the rankings. To leave it out would hide where its rival gains most.
func (t *trial) compares(x, y string) bool {
	placed := func(run *outcome) bool {
		return run != nil && (run.value.bounded() || !run.Status.Solved() && run.measured)
	}
	a, b := t.taken(x), t.taken(y)
	return placed(a) && placed(b) && (a.Status.Solved() || b.Status.Solved()) && !t.verdict.Disputed
}

func (r *Report) scatter(x, y string) figure {
	return r.newFigure("scatter "+y+" against "+x, func() *chart {
		title := y + r.stigma(y, r.trials) + " against " + x + r.stigma(x, r.trials)
		xLabel, yLabel := x+": "+r.quantity, y+": "+r.quantity
		c := newChart(title, "", xLabel, yLabel)
		if c.xLabel != xLabel || c.yLabel != yLabel { // they do not fit
			c = newChart(title, r.quantity, x, y)
		}
		shown := filter(r.trials, func(t *trial) bool { return t.compares(x, y) })
		both, unsolved, bounds := r.newScale(), false, false
		for _, run := range slices.Concat(runsOf(x, shown), runsOf(y, shown)) {
			if run.Status.Solved() {
				both.level(run.value.hi)
				bounds = bounds || !run.value.exact()
			} else if unsolved = true; run.value.lo > 0 {
				both.level(run.value.lo)
			}
		}
		both.apply(&c.X, 5)
		both.apply(&c.Y, 5)
		low, edge := c.X.Min, c.X.Max
		level := func(run *outcome) float64 {
			if !run.Status.Solved() {
				return edge
			}
			return both.level(run.value.hi)
		}
		c.Add(series{style: guide(), marks: []mark{{x: low, y: low}, {x: edge, y: edge}}, joined: true})
		if unsolved {
			dashed := style{color: guide().color, dashes: []vg.Length{3, 2}}
			c.Add(series{style: dashed, marks: []mark{{x: low, y: edge}, {x: edge, y: edge}, {x: edge, y: low}}, joined: true})
			labelEdge(&c.X, "unsolved")
			labelEdge(&c.Y, "unsolved")
		}
		for _, s := range r.sections() {
			one := series{style: styleOf(slices.Index(kinds(), s.title)), radius: 1.8, spacing: vg.Length(min(4, len(shown)/500))}
			for _, t := range s.trials {
				if t.compares(x, y) {
					one.marks = append(one.marks, mark{x: level(t.runs[x]), y: level(t.runs[y])})
				}
			}
			if len(one.marks) > 0 {
				c.Add(one)
				c.addKey(s.title, func(canvas draw.Canvas, at vg.Point) { one.glyph(canvas, at, markRadius) })
			}
		}
		c.note = r.notes(fmt.Sprintf("A mark for each of %s that one or both solved.", describeTrials(shown)), "Below the diagonal, "+y+" needs less.",
			only(unsolved, "Unsolved and skipped runs lie on the dashed edges."), only(bounds, "The shortest times are upper bounds."))
		return c
	})
}
