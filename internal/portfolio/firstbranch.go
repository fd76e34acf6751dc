package portfolio

import (
	"context"
	"fmt"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/symmetry"
)

const (
	firstBranchSetup = 200     // the least effort for each entry
	maxChoice        = 2e9     // the most in all
	freeChoice       = 2e8     // the most in a count on the word of a forecast alone, which is often too high
	rivalItems       = 16      // so many are sampled
	leastSamples     = 30      // it takes so many of the smallest samples to tell them apart
	clearGain        = 3       // the factor by which a choice must win, since samples are rough
	maxParts         = 1 << 15 // the most subproblems that a second choice may make
	partCost         = 100     // the effort to make one
)

func mayBranchFirst(s *scheduler) bool {
	return s.kind != formula && s.kind != graph && hasExactItems(s) && s.mayRestart() && smallEnoughForSymmetry(s)
}

// firstBranchShare follows the leader's forecast. It is nothing where a memo pays, since the
// branches would share few states and the samples cannot see that.
func firstBranchShare(s *scheduler, _ *engine) share {
	if s.trees.leader == nil || max(s.leaderGain(), s.trees.favourite.tree().Gain()) > memoPays {
		return share{}
	}
	left := s.trees.leader.tree().Left()
	switch {
	case s.scalingLeads() || s.kind == dense && s.scalingIsUntried():
		return share{}
	case s.call.Goal != search.First:
		return share{pace: 2, limit: min(left/16, maxChoice, freeChoice+s.led/8)}
	case s.kind == dense: // which is still little beside the beam search
		return share{pace: 4, limit: min(left/8, maxChoice)}
	}
	return share{pace: 0.5, limit: min(left/8, maxChoice)}
}

// A chooser picks the items to branch on first, by the sampled size of the trees that they make. The
// first choices decide much of that size, and the item with the fewest options is often a poor one.
type chooser struct {
	*scheduler
	spent float64 // in the present attempt
}

func startFirstBranch(s *scheduler, _ resources) (search.Engine, error) {
	return &chooser{scheduler: s}, nil
}

func (*chooser) Close(*cover.Stats) {}

// Run makes an attempt, if the effort is enough for one. As with a [splitter], another must have
// several times as much.
func (c *chooser) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	c.spent = 1
	_, err := c.size(ctx, c.trees.favourite.tree().State.Pending, 0)
	if needs := leastSamples * c.spent; err != nil || effort < needs {
		return search.Verdict{Spent: c.spent, Needs: max(needs, 2*effort)}, err
	}
	err = c.attempt(ctx, effort)
	return search.Verdict{Spent: c.spent, Needs: 6 * effort}, err
}

// attempt starts the favourite afresh if it finds first branches that are clearly better than going on.
func (c *chooser) attempt(ctx context.Context, effort float64) error {
	columns, err := c.model.Columns(ctx)
	if err != nil {
		return err
	}
	items := search.Influential(c.model, columns, rivalItems)
	c.spent += 10 * float64(c.model.Entries())
	whole, g := c.undivided(), c.trees.symmetries
	if g == nil || !c.uses(nameSymmetry) {
		g = symmetry.None(c.model)
	}
	var rivals [][]search.Subproblem
	for _, item := range items {
		parts := g.Branch(ctx, whole.Pending[0], item)
		if parts == nil {
			parts = search.BranchOn(c.model, whole.Pending, columns.At(item))
		}
		rivals = append(rivals, parts)
	}
	best, size, err := c.pick(ctx, rivals, effort/2)
	if err != nil {
		return err
	}
	chosen := "the first branch"
	if rivals = c.deeper(best, size, items, columns, effort); len(rivals) > 1 {
		second, smaller, err := c.pick(ctx, rivals, effort/3)
		if err != nil {
			return err
		}
		if smaller < size/2 {
			best, size, chosen = second, smaller, "two branches"
		}
	}
	present, err := c.size(ctx, c.trees.favourite.tree().State.Pending, effort/8)
	if err != nil || clearGain*size >= present {
		return err
	}
	c.trees.start, c.trees.worth = search.State{Count: whole.Count, Pending: best}, search.Huge
	c.trees.split = fmt.Sprintf("%s by sampling, %d subproblems", chosen, len(best))
	if g.Order() > 1 {
		c.trees.split = fmt.Sprintf("%.6g symmetries, %s", g.Order(), c.trees.split)
	}
	return c.restart(ctx)
}

// deeper returns the ways to branch once more, leaving out those whose subproblems would be too many or too small.
func (c *chooser) deeper(first []search.Subproblem, size float64, items []int32, columns lists.Flat, effort float64) (rivals [][]search.Subproblem) {
	for _, item := range items {
		parts := float64(len(first) * len(columns.At(item)))
		if parts <= maxParts && parts*float64(c.model.Entries()) < size/4 && parts*partCost*rivalItems < effort {
			rivals = append(rivals, search.BranchOn(c.model, first, columns.At(item)))
			c.spent += parts * partCost
		}
	}
	return rivals
}

// pick returns the rival that seems smallest, and its size. That is from a fresh sample,
// since the ones by which it won are likely too low.
func (c *chooser) pick(ctx context.Context, rivals [][]search.Subproblem, effort float64) ([]search.Subproblem, float64, error) {
	j, err := search.Smallest(len(rivals), 0.8*effort, func(j int, effort float64) (float64, error) { return c.size(ctx, rivals[j], effort) })
	if err != nil {
		return nil, 0, err
	}
	size, err := c.size(ctx, rivals[j], 0.2*effort)
	return rivals[j], size, err
}

// size samples the favourite's search of some subproblems, each of which must also be entered from the root.
func (c *chooser) size(ctx context.Context, subproblems []search.Subproblem, effort float64) (float64, error) {
	e, err := c.trees.favourite.tree().Sample(ctx, subproblems, effort)
	c.spent += e.Spent
	if !e.Complete {
		return search.Huge, err
	}
	return e.Effort + float64(len(subproblems))*float64(c.model.Entries())/8, err
}
