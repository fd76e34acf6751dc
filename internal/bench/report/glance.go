package report

import (
	"fmt"
	"slices"

	"github.com/mitchellh/go-wordwrap"

	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// maxGlance is the most trials that are shown one by one without being asked for.
const maxGlance = 12

// glance has a line for each trial, with the solvers side by side. It is empty if they are too many.
func (r *Report) glance() table {
	t := table{Title: fmt.Sprintf("Times are the %s.", r.clock), Head: slices.Concat([]string{""}, r.solvers, []string{"answer"}), Words: 1}
	if len(r.trials) > maxGlance {
		return t
	}
	for i, trial := range r.trials {
		// The word "unchecked" stands once, beside the answer, if it holds of all.
		once := !slices.ContainsFunc(r.solvers, func(solver string) bool {
			run := trial.runs[solver]
			return run != nil && run.Status.Solved() && !run.IsUnchecked()
		})
		row := cells(r.taskName(trial))
		if i > 0 && isShuffled(trial) && r.trials[i-1].Instance == trial.Instance && r.trials[i-1].Task == trial.Task {
			row = cells(fmt.Sprint("  shuffle ", trial.Shuffle))
		}
		for _, solver := range r.solvers {
			c := cell{Text: blank}
			if run := trial.runs[solver]; run != nil {
				c = r.timeCell(trial, run, r.timeOf(run))
				c.Text += only(run.IsUnchecked() && !once, uncheckedMark) + only(idle(run.Result), " idle")
			}
			row = append(row, c)
		}
		switch best := trial.virtualBest(r.solvers); {
		case trial.verdict.Disputed:
			row = append(row, cell{Text: "disputed"})
		case best.Status.Solved():
			row = append(row, cell{Text: answerOf(best.Result) + only(once, uncheckedMark)})
		default:
			row = append(row, cell{Text: blank})
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// glanceLegend explains the rows of the glance.
func (r *Report) glanceLegend() string {
	return only(slices.ContainsFunc(r.trials, isShuffled), "A shuffle is the same instance with its items and options in a random order.")
}

// taskName tells apart two tasks on one instance.
func (r *Report) taskName(t *trial) string {
	if slices.ContainsFunc(r.trials, func(other *trial) bool { return other.Instance == t.Instance && other.Task != t.Task }) {
		return fmt.Sprintf("%s (%s)", t.name(), t.Task)
	}
	return t.name()
}

// soleWinner returns the solver that is known to be fastest on a trial, or "". It must have a
// rival, and none that may be faster but was skipped or showed no solution.
func (r *Report) soleWinner(t *trial) string {
	rivals := filter(r.solvers, func(solver string) bool { return t.taken(solver) != nil })
	fastest := filter(rivals, func(solver string) bool { return r.isFastest(t, t.runs[solver], rivals) })
	if len(fastest) != 1 || len(rivals) == 1 {
		return ""
	}
	doubtful := slices.ContainsFunc(rivals, func(solver string) bool {
		run := t.runs[solver]
		return run.Status == record.Skipped || run.IsUnshown() && run.time.lo < t.runs[fastest[0]].time.hi
	})
	return only(!doubtful, fastest[0])
}

// winners says in a sentence for each solver where it was fastest. A shuffle is named only
// if its winner is not that of the generated order.
func (r *Report) winners() string {
	won := map[string][]string{}
	generated := map[record.Slot]string{}
	for _, t := range r.trials {
		winner, slot := r.soleWinner(t), record.Slot{Instance: t.Instance, Task: t.Task}
		if !isShuffled(t) {
			generated[slot] = winner
		}
		if !isShuffled(t) || winner != generated[slot] {
			won[winner] = append(won[winner], `"`+r.taskName(t)+`"`)
		}
	}
	var each []string
	for _, solver := range r.solvers {
		each = append(each, only(len(won[solver]) > 0, fmt.Sprintf("%s is fastest on %s.", solver, text.Enumerate(won[solver], "and"))))
	}
	return sentences(each...)
}

// wrapped fits words to a terminal.
func wrapped(words string) string { return wordwrap.WrapString(words, 78) + "\n" }
