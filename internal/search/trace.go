package search

import (
	"context"

	"github.com/dovetail/dovetail/cover"
)

// A Plain searcher has no memo and no lookahead, and calls [Task.Visit] at every node.
type Plain interface {
	Searcher
	// Look tells what the searcher is about to do. Only a task's Visit may call it, and it
	// changes nothing.
	Look() Choice
}

// A Choice is what a search does at a node.
type Choice struct {
	Depth    int   // the branchings above the node
	Item     int32 // that it branches on, or NoItem at a solution
	Branches int   // the node's children, which are none at a dead end
}

// NoItem is the item of a [Choice] when every item is settled.
const NoItem = -1

// A Step is a node of a search, in the problem's own numbers.
type Step struct {
	Choice
	// Option is the one that led to the node. It is NoOption at the root, and on the
	// branch that gives a bounded item no further option.
	Option   int
	Solution cover.Solution // if Item is NoItem
}

// NoOption is the option of a [Step] that took none.
const NoOption = -1

// Trace searches all of p on one thread, and gives each node to visit until that returns false.
// The driver must be that of one [Plain] engine.
func (d Driver) Trace(ctx context.Context, p *cover.Problem, visit func(Step) bool) error {
	survey, err := d.Run(cover.WithStats(ctx, nil), p, Request{Goal: Survey})
	if err != nil {
		return err
	}
	plan := survey.Outline.Trees[0].Plan
	searcher, err := plan.NewSearcher()
	if err != nil {
		return err
	}
	items := plan.Model.ProblemItems()
	var taken []int // how many options had been chosen at each depth of the present path
	signal := Continue
	searcher.Search(&Task{
		Poll: func() Signal { return signal },
		Visit: func(chosen []int32) (prune bool) {
			if signal == Quit { // the searcher has yet to poll
				return true
			}
			step := Step{Choice: searcher.(Plain).Look(), Option: NoOption}
			taken = append(taken[:step.Depth], len(chosen))
			if step.Depth > 0 && len(chosen) > taken[step.Depth-1] {
				step.Option = int(plan.Model.ID[chosen[len(chosen)-1]])
			}
			if step.Item == NoItem {
				step.Solution = Solution(plan.Model, chosen)
			} else {
				step.Item = items[step.Item]
			}
			err = ctx.Err()
			if err != nil || !visit(step) {
				signal = Quit
			}
			return false
		},
	})
	return err
}
