package runner

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dovetail/dovetail/internal/bench/plan"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// A ledger judges results as they arrive, and keeps the log in step. The log is
// only ever appended to, so the invariant is that the last line for each slot
// is what this benchmark now holds for it: a result is written again when a
// later one shows it wrong, or when it is reused after others superseded it.
type ledger struct {
	log        *record.Log
	earlier    map[entry]record.Result
	logged     map[record.Slot]line
	byInstance map[string][]*record.Result
}

type entry struct {
	slot record.Slot
	key  string
}

// A line is as much of a logged result as shows whether it is up to date.
type line struct {
	key    string
	status record.Status
	labels string
}

func lineOf(r *record.Result) line {
	return line{r.Key, r.Status, fmt.Sprintln(r.Family, r.Params, r.Size, r.SizeName, r.Ablates)}
}

func newLedger(log *record.Log) *ledger {
	l := &ledger{log, map[entry]record.Result{}, map[record.Slot]line{}, map[string][]*record.Result{}}
	if log == nil {
		return l
	}
	for _, r := range log.Earlier {
		if r.Status != record.Skipped {
			l.earlier[entry{r.Slot(), r.Key}] = r
		}
	}
	for _, r := range record.Current(log.Earlier) {
		l.logged[r.Slot()] = lineOf(&r)
	}
	return l
}

// reusable returns an earlier run in the same slot under the same conditions. It gets the
// labels that the experiment now gives, which do not bear on a run.
func (l *ledger) reusable(wanted *record.Result) (record.Result, bool) {
	r, ok := l.earlier[entry{wanted.Slot(), wanted.Key}]
	r.Family, r.Params, r.Size, r.SizeName, r.Ablates = wanted.Family, wanted.Params, wanted.Size, wanted.SizeName, wanted.Ablates
	return r, ok
}

func (l *ledger) add(result record.Result) error {
	l.byInstance[result.Instance] = append(l.byInstance[result.Instance], &result)
	runs := l.byInstance[result.Instance]
	record.Judge(runs)
	for _, r := range runs {
		now := lineOf(r)
		if l.log != nil && l.logged[r.Slot()] != now {
			if err := l.log.Append(*r); err != nil {
				return err
			}
			l.logged[r.Slot()] = now
		}
	}
	return nil
}

// results undoes the interleaving, and returns what there is in the plan's order.
func (l *ledger) results(p *plan.Plan) []record.Result {
	rank := map[string]int{}
	for i, s := range p.Solvers {
		rank[s.Name] = i
	}
	var all []record.Result
	for _, in := range p.Instances {
		first := len(all)
		for _, r := range l.byInstance[in.Name] {
			if r.Task == in.Task {
				all = append(all, *r)
			}
		}
		slices.SortStableFunc(all[first:], func(a, b record.Result) int { return cmp.Compare(rank[a.Solver], rank[b.Solver]) })
	}
	return all
}
