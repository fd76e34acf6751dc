// Package search is what the engines share: the request that a solver is given,
// the parts of a search, and the threads that run them.
//
// One idea serves threads, checkpoints and shards alike. A tree search that is
// asked to pause unwinds, and hands back what it has not explored as [Subproblem]
// values. A subproblem is named by option numbers alone, so any engine of any
// release can take it up.
package search

import (
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/internal/search/model"
)

// A Subproblem stands for the solutions that agree with a list of decisions, each
// counted Weight times. Subproblems are immutable.
type Subproblem struct {
	Last   *Decision // nil for the whole problem
	Weight *big.Int  // more than 1 where symmetry let this subproblem stand for others
	Share  float64   // a guess at its fraction of the whole search, to guide sampling
}

// A Decision puts an option in the solution or keeps it out. Decisions link
// back to earlier ones, so the subproblems of a paused search share their common
// path and take memory linear in its depth.
type Decision struct {
	Prev   *Decision
	Option int32 // its number in the problem, or that of a gap (see [model.Model.WithGaps])
	Take   bool
}

// Whole returns the subproblem that stands for every solution, once.
func Whole() Subproblem { return Subproblem{Weight: big.NewInt(1), Share: 1} }

// With returns the part of p whose solutions hold the options.
func (p Subproblem) With(options ...int32) Subproblem { return p.decide(options, true) }

// Without returns the part of p whose solutions hold none of the options.
func (p Subproblem) Without(options ...int32) Subproblem { return p.decide(options, false) }

func (p Subproblem) decide(options []int32, take bool) Subproblem {
	for _, o := range options {
		p.Last = &Decision{Prev: p.Last, Option: o, Take: take}
	}
	return p
}

// Decisions returns the options that p takes and those that it keeps out,
// oldest first.
func (p Subproblem) Decisions() (with, without []int32) {
	for d := p.Last; d != nil; d = d.Prev {
		if d.Take {
			with = append(with, d.Option)
		} else {
			without = append(without, d.Option)
		}
	}
	slices.Reverse(with)
	slices.Reverse(without)
	return with, without
}

// In translates the decisions of p to the options of m. It reports false if p
// has no solution because it takes an option that m has ruled out, or keeps out
// one that m has forced.
func (p Subproblem) In(m *model.Model) (with, without []int32, ok bool) {
	for d := p.Last; d != nil; d = d.Prev {
		o, present := m.Find(d.Option)
		switch {
		case !present:
			_, forced := slices.BinarySearch(m.Forced, d.Option)
			if forced != d.Take {
				return nil, nil, false
			}
		case d.Take:
			with = append(with, o)
		default:
			without = append(without, o)
		}
	}
	slices.Reverse(with)
	return with, without, true
}

// A Fork is one level of a paused depth-first search. Branch j takes Options[j].
type Fork struct {
	Options []int32 // options of the model
	At      int     // the branch in progress; those before it are done

	// Shares, unless nil, guesses at each branch's fraction of the node's work.
	Shares []float64

	// Bounded says that the options do not exclude one another, so branch j
	// also keeps out Options[:j].
	Bounded bool
	// Optional adds a last branch to a bounded fork, which takes none of them.
	Optional bool
	// More counts the options of a bounded fork that are not listed. One last
	// branch stands for them all. A long path of bounded forks has much the same
	// options at every level, and to list them in full would be quadratic.
	More int
}

// A fork is turned into at most maxBranches subproblems. Each must keep out again all the
// options that the search has kept out, so they are fewer where those are many.
const (
	maxBranches = 1 << 15
	maxRepeated = 1 << 20 // options kept out, in all the subproblems of a fork
)

// remainder returns what is left of p when its search pauses at the end of
// path, with the node there still unexplored. Shallow subproblems come first, so a
// stack of them resumes in depth-first order. excluded is how many options p keeps out,
// and done is the share that is finished.
func (p Subproblem) remainder(m *model.Model, path []Fork, excluded int) (rest []Subproblem, done float64) {
	most := max(1, min(maxBranches, maxRepeated/(1+excluded)))
	for _, f := range path {
		if f.At+most < len(f.Options) {
			f.Options, f.More, f.Bounded = f.Options[:f.At+1], f.More+len(f.Options)-f.At-1, true
		}
		branches := len(f.Options)
		if f.Optional || f.More > 0 {
			branches++
		}
		base, first := p, len(rest)
		base.Share /= float64(branches + max(0, f.More-1))
		whole := p.Share
		for j := range branches {
			if f.Shares != nil && j < len(f.Options) {
				base.Share = whole * f.Shares[j]
			}
			branch := base
			if j < len(f.Options) {
				id := m.ID[f.Options[j]]
				if j >= f.At {
					branch = base.With(id)
				}
				if f.Bounded {
					base = base.Without(id)
				}
			} else {
				branch.Share *= float64(max(1, f.More))
			}
			switch {
			case j < f.At:
				done += branch.Share
			case j == f.At:
				p = branch
			default:
				rest = append(rest, branch)
			}
		}
		slices.Reverse(rest[first:])
	}
	return append(rest, p), done
}
