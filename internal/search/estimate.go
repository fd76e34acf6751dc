package search

import (
	"math/big"
	"math/rand/v2"
	"sync"
	"sync/atomic"
)

// An Estimate predicts a search without a memo.
type Estimate struct {
	Nodes, Effort float64
	Solutions     float64 // weighted
	// Complete is false if the sampling was stopped; the rest are then too low.
	Complete bool
	// Spent is the effort of the sampling itself.
	Spent float64
}

// A walk is one random descent. Its subproblem stands for many like it.
type walk struct {
	Subproblem
	many float64
	bias float64 // the share of the subproblem that it descends from
}

// Estimate samples the trees below the subproblems, without bias.
//
// With a width of 1 this is Donald Knuth's estimator: go down at random, and let
// each node stand for the product of the degrees above it. A greater width is
// Reuven Rubinstein's stochastic enumeration: so many walks go down together,
// and those that end are replaced by the others' children. That tames the
// variance in trees where nearly every path ends early.
func (plan *Plan) Estimate(s Searcher, subproblems []Subproblem, width int, r *rand.Rand, stop func() bool) Estimate {
	return (&sampler{plan: plan, searchers: []Searcher{s}, random: r, stop: func(float64) bool { return stop() }}).estimate(subproblems, width)
}

type sampler struct {
	plan      *Plan
	searchers []Searcher // one for each thread
	random    *rand.Rand
	stop      func(spent float64) bool // with several threads, it must be safe for concurrent use

	// resample samples a level again, more widely, if most of its walks end. That
	// biases the estimate upward, but an unbiased one is then nearly always far
	// too low, which is worse for choosing between searches.
	resample bool
}

func (s *sampler) estimate(subproblems []Subproblem, width int) Estimate {
	var e Estimate
	var level []walk
	for _, p := range subproblems {
		level = append(level, walk{p, 1, max(p.Share, 1e-20)})
	}
	for wide := width; len(level) > 0; {
		before, walks := e, thin(level, wide, s.random)
		next, continuing, ok := s.expand(walks, &e)
		switch {
		case !ok:
			return e
		case s.resample && continuing <= width/4 && len(walks) < len(level) && wide < 8*width:
			before.Spent = e.Spent
			e, wide = before, 3*wide
		default:
			level, wide = next, width
		}
	}
	e.Complete = true
	return e
}

// expand adds the walks' nodes to e, and returns their children and how many of
// them had any.
func (s *sampler) expand(walks []walk, e *Estimate) (children []walk, continuing int, ok bool) {
	outcomes := s.outcomes(walks, e.Spent)
	for j, out := range outcomes {
		w := walks[j]
		e.Spent += out.expandCost()
		e.Nodes = min(e.Nodes+w.many*float64(out.Nodes), Huge)
		e.Effort = min(e.Effort+w.many*out.Effort, Huge)
		if out.Count.Sign() > 0 {
			count, _ := new(big.Float).SetInt(out.Count).Float64()
			e.Solutions = min(e.Solutions+w.many*count, Huge)
		}
		for _, child := range out.Rest {
			children = append(children, walk{child, w.many, w.bias})
		}
		continuing += min(1, len(out.Rest))
	}
	return children, continuing, len(outcomes) == len(walks)
}

func (out *Outcome) expandCost() float64 {
	return out.Effort + out.overhead + subproblemCost + 60*float64(len(out.Rest))
}

// walksPerThread is the fewest walks that repay waking another thread.
const walksPerThread = 8

// outcomes expands the walks on all the threads, or the first few of them if it is stopped.
// So much effort has been spent before.
func (s *sampler) outcomes(walks []walk, before float64) []Outcome {
	outcomes := make([]Outcome, len(walks))
	var taken, spent atomic.Int64
	work := func(searcher Searcher) {
		for !s.stop(before + float64(spent.Load())) {
			j := int(taken.Add(1)) - 1
			if j >= len(walks) {
				return
			}
			outcomes[j] = s.plan.Expand(searcher, walks[j].Subproblem)
			spent.Add(int64(outcomes[j].expandCost()))
		}
	}
	var helpers sync.WaitGroup
	threads := max(1, min(len(s.searchers), len(walks)/walksPerThread))
	for _, searcher := range s.searchers[1:threads] {
		helpers.Go(func() { work(searcher) })
	}
	work(s.searchers[0])
	helpers.Wait()
	return outcomes[:min(len(walks), int(taken.Load()))]
}

// thin returns about width of the walks. Each has a chance in
// proportion to the work that it stands for, and is scaled up by that chance.
func thin(walks []walk, width int, r *rand.Rand) (kept []walk) {
	if len(walks) <= width {
		return walks
	}
	total := 0.0
	for _, w := range walks {
		total += w.many * w.bias
	}
	// One random offset serves all, which spreads the sample evenly.
	credit := r.Float64()
	for _, w := range walks {
		chance := min(1, w.many*w.bias/total*float64(width))
		credit += chance
		if credit >= 1 {
			credit--
			w.many = min(w.many/chance, Huge)
			kept = append(kept, w)
		}
	}
	return kept
}
