package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/dovetail/dovetail/internal/bench/record"
)

// resolution is the shortest time, in seconds, that is taken at face value. In
// a fresh process anything less is mostly page faults and scheduling.
const resolution = 1e-4

// seconds is the time of a run on the report's clock, and at least resolution.
// For a time-out it is how long the solver is known to have worked in vain.
func (r *Report) seconds(run *record.Result) float64 {
	t := run.Wall
	switch r.clock {
	case Solve:
		t = run.Solve
	case CPU:
		t = run.CPU
	}
	return max(t, resolution)
}

// par2 is the penalised time of the SAT Competition: twice the limit for a run
// that did not solve its instance.
func (r *Report) par2(run *record.Result) float64 {
	if run.Status.Solved() {
		return r.seconds(run)
	}
	return 2 * run.Limits.Timeout
}

// A speedup is the baseline's time over a solver's.
type speedup struct {
	ratio float64
	bound string // ">" or "<" if the true ratio lies beyond this one
}

// speedup compares a run with the baseline's. A time-out is only a lower bound
// on a time, and resolution only an upper one. There is no ratio if the two
// bounds pull opposite ways, or if a run ended for another reason.
func (r *Report) speedup(run, base *record.Result) (s speedup, ok bool) {
	timed := func(run *record.Result) bool {
		return run != nil && (run.Status.Solved() || run.Status == record.Timeout && r.seconds(run) > resolution)
	}
	if !timed(run) || !timed(base) {
		return s, false
	}
	more := base.Status == record.Timeout || r.seconds(run) == resolution
	less := run.Status == record.Timeout || r.seconds(base) == resolution
	if more {
		s.bound = ">"
	} else if less {
		s.bound = "<"
	}
	s.ratio = r.seconds(base) / r.seconds(run)
	return s, !more || !less
}

// virtualBest is the run of an oracle that picks the best solver for a trial.
func (r *Report) virtualBest(t *trial) *record.Result {
	var best *record.Result
	for _, solver := range r.solvers {
		run := t.runs[solver]
		if run == nil {
			continue
		}
		if best == nil || run.Status.Solved() && !best.Status.Solved() ||
			run.Status.Solved() == best.Status.Solved() && r.par2(run) < r.par2(best) {
			best = run
		}
	}
	return best
}

// A score sums up one solver over the scored trials of a section.
type score struct {
	solver       string
	times        []float64 // of the trials it solved, increasing
	par2         float64   // the mean
	fastest      int       // trials on which none was faster
	failures     map[record.Status]int
	ratios       []float64 // speed-ups where it and the baseline both finished, increasing
	gained, lost int       // trials that only it, or only the baseline, solved
}

const virtualBestName = "virtual best"

// scores ranks the solvers by trials solved and then PAR-2, and also scores the
// virtual best.
func (r *Report) scores(s section) (ranked []score, best score) {
	trials := s.scored()
	for _, solver := range s.solvers {
		ranked = append(ranked, r.score(solver, trials, func(t *trial) *record.Result { return t.runs[solver] }))
	}
	slices.SortStableFunc(ranked, func(a, b score) int {
		return cmp.Or(cmp.Compare(len(b.times), len(a.times)), cmp.Compare(a.par2, b.par2))
	})
	return ranked, r.score(virtualBestName, trials, r.virtualBest)
}

func (r *Report) score(solver string, trials []*trial, pick func(*trial) *record.Result) score {
	s := score{solver: solver, failures: map[record.Status]int{}}
	for _, t := range trials {
		run, base := pick(t), t.runs[r.baseline]
		s.par2 += r.par2(run) / float64(len(trials))
		baseSolved := base != nil && base.Status.Solved()
		if !run.Status.Solved() {
			s.failures[run.Status]++
			if baseSolved {
				s.lost++
			}
			continue
		}
		s.times = append(s.times, r.seconds(run))
		if r.seconds(run) == r.seconds(r.virtualBest(t)) {
			s.fastest++
		}
		if !baseSolved {
			s.gained++
		} else if up, ok := r.speedup(run, base); ok {
			s.ratios = append(s.ratios, up.ratio)
		}
	}
	slices.Sort(s.times)
	slices.Sort(s.ratios)
	return s
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}

// reach returns the largest size up to which a solver solved every trial of a
// family (0 if it failed the smallest), and how many it solved of how many.
func (f family) reach(solver string) (size, solved, total int) {
	for _, trials := range f.sizes {
		for _, run := range runsOf(solver, trials) {
			if run.Status.Solved() {
				solved++
			}
		}
		if total += len(trials); solved == total {
			size = trials[0].Size
		}
	}
	return size, solved, total
}
