package report

import (
	"cmp"
	"fmt"

	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// A Measure is the quantity that plots and tables of medians show. Rankings always go by time.
type Measure string

// The measures.
const (
	Time      Measure = "time"
	Nodes     Measure = "nodes"
	Conflicts Measure = "conflicts"
	Memory    Measure = "memory"
	Variables Measure = "variables"
	Clauses   Measure = "clauses"
)

func (r *Report) chooseMeasure(asked Measure) error {
	r.measure = cmp.Or(asked, Time)
	r.quantity = map[Measure]string{
		Time: r.clock.String(), Nodes: "nodes", Conflicts: "conflicts", Memory: "peak memory (MiB)", Variables: "variables", Clauses: "clauses",
	}[r.measure]
	if r.quantity == "" {
		return fmt.Errorf("unknown measure %s", text.Quote(string(asked)))
	}
	return nil
}

// value is what is known of the measure in a run to a right answer. It returns false
// if the run does not tell.
func (r *Report) value(run *record.Result) (span, bool) {
	var v float64
	switch {
	case run.Status == record.Unsupported:
		return atLeast(0), false
	case r.measure == Time:
		return r.time(run), true
	case r.measure == Variables && run.Encoding != "":
		return exactly(float64(run.Variables)), true
	case r.measure == Clauses && run.Encoding != "":
		return exactly(float64(run.Clauses)), true
	case r.measure == Nodes && run.Nodes != nil:
		v = float64(*run.Nodes)
	case r.measure == Conflicts && run.Conflicts != nil:
		v = float64(*run.Conflicts)
	case r.measure == Conflicts && run.Timing.Calls == 0 && run.Status.Solved() && r.countsConflicts[run.Solver]:
		v = 0 // a result without a timing leaves out a count of 0
	case r.measure == Memory && run.Memory > 0:
		v = float64(run.Memory) / (1 << 20)
	default:
		return atLeast(0), false
	}
	// The memory of a DLX program is known only from samples, and a short run may end between two.
	const twoSamples = 0.04
	undersampled := r.measure == Memory && run.Settings.Engine == record.External && run.CPU < twoSamples
	switch {
	case run.Status.Solved() && !undersampled:
		return exactly(v), true
	case run.Status.Solved() || run.Status == record.Timeout || run.Status == record.Memout:
		return atLeast(v), true
	}
	return atLeast(0), true
}

// valueText formats the measure.
func (r *Report) valueText(s span, seconds notation) string {
	if r.measure == Time {
		return s.text(3, seconds)
	}
	return s.text(3, number)
}
