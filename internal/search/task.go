package search

import (
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A Searcher is one thread's search engine for one model. It is ready for
// another task whenever Search returns, unless it was told to Quit.
type Searcher interface {
	Search(t *Task) Result
}

// A Signal tells a searcher how to go on.
type Signal uint8

// The signals.
const (
	Continue Signal = iota
	Pause           // return, with the path to the current node
	Quit            // return at once; the searcher will not be used again
)

// A Task asks for the solutions that hold all of With and none of Without.
// Both list options of the model, and may contradict themselves.
type Task struct {
	With, Without []int32

	// Emit, unless nil, is given each solution, With included, and returns
	// false to Quit. It does not keep the slice.
	Emit func(options []int32) bool

	// Visit, unless nil, is given the options chosen so far at each node, and returns true to
	// pass over the node. Only a [Plain] searcher heeds it.
	Visit func(chosen []int32) (prune bool)

	// Poll is to be called after each PollEffort of work, however few nodes that was. The
	// task's first node must have begun a branch by then, so that every pause makes progress.
	Poll func() Signal

	// Expand asks for the task's first node alone: the searcher pauses on
	// entering a child, whatever Poll would say.
	Expand bool
}

// Listed returns how many options of a bounded fork to list, if At is less.
func (t *Task) Listed() int {
	if t.Expand {
		return 100
	}
	return 0
}

// A Cost measures work done.
type Cost struct {
	Nodes uint64
	// Effort is a count of operations, scaled so that one takes about a
	// nanosecond. Unlike a clock, it does not depend on the machine's load.
	Effort float64
	// Saved is the further effort that a memo made unnecessary.
	Saved float64
	// Share is the sum of the finished subproblems' shares. Searchers leave it 0.
	Share float64
	// Depth is the most choices that a search had made when it paused. Searchers
	// leave it 0 too.
	Depth int
}

func (c *Cost) add(d Cost) {
	c.Nodes += d.Nodes
	c.Effort += d.Effort
	c.Share += d.Share
	c.Depth = max(c.Depth, d.Depth)
	c.Saved = min(c.Saved+d.Saved, Huge)
}

// PollEffort is about 100 µs.
const PollEffort = 100_000

// PollEvery returns the effort between two polls, for a searcher that charges every option
// of m alike. A few very long options can take far more time than that, so it then polls sooner.
func PollEvery(m *model.Model) int {
	const usual = 500 // entries
	longest := 0
	for o := range m.Options() {
		longest = max(longest, len(m.Option(o)))
	}
	return max(1, PollEffort/(1+longest/usual))
}

// EmitEffort is that of handing over a solution, for each of its options.
const EmitEffort = 10

// Huge caps every measure and estimate, so that arithmetic on them stays finite.
const Huge = 1e280

// A Result is what a searcher did with a task.
type Result struct {
	Cost
	Count  *big.Int // the solutions found; nil means none
	Signal Signal   // Continue if the task is finished
	// Overhead is what an Expand cost beyond its Effort, which is what the node
	// would cost in the course of a search.
	Overhead float64
	Path     []Fork // after a Pause: from the task's root to the unexplored node
}

// A Plan is a model made ready for searching.
type Plan struct {
	Model       *model.Model
	NewSearcher func() (Searcher, error) // safe for concurrent use
	Name        string                   // of its engine, for [cover.EngineStats]
	Method      string                   // for [cover.Stats]
	// Unsampled says that a node costs too much for a forecast by sampling. The plan's forks have
	// Shares instead, and it is judged by those that it has finished.
	Unsampled bool
}

// An Outcome is a [Result] in the problem's own terms.
type Outcome struct {
	Cost
	Count *big.Int     // weighted
	Rest  []Subproblem // what a Pause left unexplored
	Quit  bool

	overhead float64
}

// Search runs s, a searcher of the plan, on one subproblem. emit may be nil.
func (plan *Plan) Search(s Searcher, p Subproblem, poll func() Signal, emit func(cover.Solution) bool) Outcome {
	t := Task{Poll: poll}
	if emit != nil {
		t.Emit = func(options []int32) bool { return emit(Solution(plan.Model, options)) }
	}
	return plan.run(s, p, &t)
}

// Expand splits a subproblem into its branches, which are the outcome's Rest. If the
// subproblem is itself a solution it has none, and the outcome's Count says so.
func (plan *Plan) Expand(s Searcher, p Subproblem) Outcome {
	return plan.run(s, p, &Task{Expand: true, Poll: func() Signal { return Pause }})
}

func (plan *Plan) run(s Searcher, p Subproblem, t *Task) Outcome {
	out := Outcome{Count: new(big.Int), Cost: Cost{Share: p.Share}}
	var possible bool
	t.With, t.Without, possible = p.In(plan.Model)
	if !possible {
		return out
	}
	r := s.Search(t)
	if r.Count != nil {
		out.Count.Mul(r.Count, p.Weight)
	}
	out.Cost, out.Share, out.Quit, out.overhead = r.Cost, p.Share, r.Signal == Quit, r.Overhead
	if r.Signal == Pause {
		out.Rest, out.Share = p.remainder(plan.Model, r.Path, len(t.Without))
		out.Depth = len(t.With) + len(r.Path)
	}
	return out
}

// Solution turns a solution of m into one of its problem.
func Solution(m *model.Model, options []int32) cover.Solution {
	s := make(cover.Solution, 0, len(m.Forced)+len(options))
	for _, id := range m.Forced {
		s = append(s, int(id))
	}
	for _, o := range options {
		s = append(s, int(m.ID[o]))
	}
	slices.Sort(s)
	return s
}
