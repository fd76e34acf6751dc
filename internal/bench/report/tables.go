package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dovetail/dovetail/internal/bench/record"
)

// A table is what each format draws in its own way. Its title, head and note may hold any text.
type table struct {
	Title string
	Head  []string
	Words int // the first Words columns hold words, and the rest figures
	Rows  [][]cell
	Note  string
	// stacked says that the head's words are our own, and may go on two lines to narrow the table.
	stacked bool
	timed   bool // it has times, whose unit LaTeX gives in the caption
}

type cell struct {
	Text  string
	Class string // a class of the web page's style sheet
	Marks string // letters that LaTeX raises
}

func cells(texts ...string) []cell {
	row := make([]cell, len(texts))
	for i, text := range texts {
		row[i].Text = Printable(text)
	}
	return row
}

const blank = "-"

// maxRows is the most rows of a table in a file that is meant to be read. The CSV has the rest.
const maxRows = 1000

func (t table) abridged() table {
	if len(t.Rows) > maxRows {
		t.Note = sentences(t.Note, fmt.Sprintf("These are the first %s of %s. The CSV files have all.", grouped(maxRows), plural(len(t.Rows), "row")))
		t.Rows = t.Rows[:maxRows]
	}
	return t
}

func (r *Report) summaries(seconds notation) []table {
	var tables []table
	for _, k := range r.rankings() {
		tables = append(tables, r.summary(k, seconds))
	}
	return tables
}

// overviews are the tables that set the solvers side by side in other ways than a ranking.
func (r *Report) overviews(seconds notation) []table {
	return filter(append(r.ablations(seconds), r.reaches(), r.shuffling(), r.formulas()), func(t table) bool { return len(t.Rows) > 0 })
}

// maxPanels is the most that a document shows. The CSV and a folder of plots have all.
const maxPanels = 150

// shownCurves returns those that fit a document, sweeps first, and a note if they are not all.
func (r *Report) shownCurves() (curves []curve, note string) {
	all := slices.Clone(r.curves())
	slices.SortStableFunc(all, func(a, b curve) int { return count(a.axis.isSize) - count(b.axis.isSize) })
	panels := 0
	for i, c := range all {
		if panels += len(c.panels); panels > maxPanels {
			return all[:i], fmt.Sprintf("Only %d of %s are shown. Choose some with --family; curves.csv and --plots have all.", i, plural(len(all), "curve"))
		}
	}
	return all, ""
}

// allMedians has a table for each panel that is shown. In brief, it has only the first of each sweep, in each order.
func (r *Report) allMedians(seconds notation, brief bool) []table {
	var tables []table
	curves, _ := r.shownCurves()
	for _, c := range curves {
		for _, p := range c.panels {
			if !brief || !c.axis.isSize && p.answer == c.panels[0].answer {
				tables = append(tables, r.medians(c, p, seconds).abridged())
			}
		}
	}
	return tables
}

// runs has a line for each solver on each trial of a section.
func (r *Report) runs(s section) table {
	t := table{
		Title: s.title,
		Head:  []string{"instance", "solver", "answer", "time", "nodes", "conflicts", "variables", "clauses", "memory", "vs " + r.baseline},
		Words: 3,
	}
	for _, trial := range s.trials {
		name := trial.name()
		for _, solver := range r.solvers {
			run := trial.runs[solver]
			if run == nil {
				continue
			}
			answer, figures := string(run.Status), slices.Repeat([]string{blank}, len(t.Head)-t.Words)
			if run.Status.Solved() {
				answer = answerOf(run.Result)
			}
			if run.Status != record.Unsupported {
				figures = []string{
					only(!run.time.unknown(), r.timeOf(run)), optional(run.Nodes, grouped), optional(run.Conflicts, grouped),
					only(run.Encoding != "", grouped(run.Variables)), only(run.Encoding != "", grouped(run.Clauses)),
					only(run.Memory > 0, bytesize(run.Memory)), r.ratioText(trial, run),
				}
			}
			row := cells(name, solver, answer+marks(run.Result))
			for _, figure := range figures {
				row = append(row, cell{Text: cmp.Or(figure, blank)})
			}
			t.Rows, name = append(t.Rows, row), ""
		}
	}
	return t.withoutBlankColumns()
}

func optional(n *uint64, format func(uint64) string) string {
	if n == nil {
		return ""
	}
	return format(*n)
}

func (t table) without(names ...string) table {
	return t.withoutColumns(func(i int) bool { return slices.Contains(names, t.Head[i]) })
}

func (t table) withoutBlankColumns() table {
	return t.withoutColumns(func(i int) bool {
		return i >= t.Words && !slices.ContainsFunc(t.Rows, func(row []cell) bool { return row[i].Text != blank })
	})
}

// withoutColumns goes from the right, so that the columns still to be tested keep their places.
func (t table) withoutColumns(unwanted func(column int) bool) table {
	for i := len(t.Head) - 1; i >= 0; i-- {
		if unwanted(i) {
			t.Head = slices.Delete(t.Head, i, i+1)
			for j, row := range t.Rows {
				t.Rows[j] = slices.Delete(row, i, i+1)
			}
		}
	}
	return t
}

// answerOf shortens a count that would crowd out the rest of a table.
func answerOf(run *record.Result) string {
	const longest = 24
	digits := string(run.Answer)
	switch {
	case run.Cost != nil:
		return fmt.Sprint("cost ", *run.Cost)
	case len(digits) > longest:
		return fmt.Sprintf("%.8s… (%d digits)", digits, len(digits))
	default:
		return digits
	}
}

// marks returns what a reader must know of a run, each word after a space.
func marks(run *record.Result) string {
	return only(run.IsUnchecked(), uncheckedMark) + only(idle(run), " idle")
}

const uncheckedMark, startupMark = " unchecked", "*"

// marksStartup reports whether a time needs a mark, as it is mostly start-up and is not shown as a bound.
func (r *Report) marksStartup(run *record.Result) bool {
	return r.clock.ofProcess() && r.mostlyStartup(run)
}

func (r *Report) timeOf(run *outcome) string {
	return run.time.text(3, duration) + only(r.marksStartup(run.Result), startupMark)
}

func (r *Report) ratioText(t *trial, run *outcome) string {
	base := t.runs[r.baseline]
	if base == nil || base == run || t.verdict.Disputed || ratio(base, run).unknown() {
		return ""
	}
	return factor(ratio(base, run))
}

// times has a line for each trial of a section, and a column for each solver.
func (r *Report) times(s section, cellOf func(*trial, *outcome) cell) table {
	t := table{Title: s.title + ", by instance", Head: append([]string{"instance", "answer"}, r.solvers...), Words: 2}
	t.Rows = make([][]cell, len(s.trials))
	t = t.abridged()
	for i, trial := range s.trials[:len(t.Rows)] {
		best := trial.virtualBest(r.solvers)
		row := cells(trial.name(), cmp.Or(answerOf(&record.Result{Answer: trial.Known, Cost: trial.KnownCost}), blank))
		if trial.verdict.Disputed {
			row[1] = cell{Text: "disputed", Class: string(record.Wrong)}
		} else if best.Status.Solved() {
			row[1].Text = answerOf(best.Result)
		}
		for _, solver := range r.solvers {
			c := cell{Text: blank}
			if run := trial.runs[solver]; run != nil {
				c = cellOf(trial, run)
			}
			row = append(row, c)
		}
		t.Rows[i] = row
	}
	return t.withoutBlankColumns()
}

// timeCell shows a run's status, or else its time as given.
func (r *Report) timeCell(t *trial, run *outcome, time string) cell {
	if !run.Status.Solved() {
		return cell{Text: string(run.Status), Class: string(run.Status)}
	}
	return cell{Text: time, Class: only(r.isFastest(t, run, r.solvers), "best")}
}

// timeAndRatio is the cell of the web page and of Markdown.
func (r *Report) timeAndRatio(t *trial, run *outcome) cell {
	ratio := r.ratioText(t, run)
	c := r.timeCell(t, run, r.timeOf(run)+only(ratio != "", " ("+ratio+")"))
	c.Text += marks(run.Result)
	return c
}
