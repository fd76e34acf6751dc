package record

import (
	"fmt"
	"slices"
	"strings"
)

// A Verdict is what the runs of one instance establish together.
type Verdict struct {
	Status   Status // Sat, Unsat, or "" if that is not settled
	Disputed bool   // answers differ, and nothing shows which is right
	Fault    string // the dispute or a false known answer, in words
}

// Judge compares the runs of one instance, over all tasks and shuffles, and
// marks those that are wrong. A checked solution outranks everything, and the
// known answer outranks the solvers. No vote is taken: where solvers differ and
// neither settles it, the instance is disputed and nobody is marked.
func Judge(runs []*Result) Verdict {
	var v Verdict
	var known Answer
	witness := ""
	for _, r := range runs {
		if r.Known != "" && !known.IsCount() {
			known = r.Known
		}
		if r.Checked && witness == "" {
			witness = r.Solver
		}
	}
	if witness != "" && known.contradicts(Answer(Sat)) {
		v.Fault = fmt.Sprintf("the known answer is given as %s, but %s found a solution that passes the checker", known, witness)
		known = ""
		for _, r := range runs {
			if r.Status == Wrong && r.Answer != "" && r.Answer.Status() == Sat { // marked on the known answer's word
				r.Answered(r.Answer)
			}
		}
	}

	best := known // the most exact answer so far
	var claims []string
	for _, r := range runs {
		switch {
		case !r.Status.Solved():
		case witness != "" && r.Status == Unsat:
			r.Refute(fmt.Sprintf("answered %s, but %s found a solution that passes the checker", r.Answer, witness))
		case r.Answer.contradicts(known):
			r.Refute(fmt.Sprintf("answered %s, but the known answer is %s", r.Answer, known))
		default:
			v.Disputed = v.Disputed || r.Answer.contradicts(best)
			if !best.IsCount() {
				best = r.Answer
			}
			if claim := fmt.Sprintf("%s says %s", r.Solver, r.Answer); !slices.Contains(claims, claim) {
				claims = append(claims, claim)
			}
		}
	}
	if v.Disputed {
		v.Fault = "the solvers disagree: " + strings.Join(claims, ", ")
	} else if best != "" {
		v.Status = best.Status()
	}
	return v
}

// Refute marks the run as wrong.
func (r *Result) Refute(why string) { r.Status, r.Count, r.Detail = Wrong, "", why }
