package portfolio

import (
	"context"
	"fmt"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search"
)

const (
	firstBranchSetup = 100 // the least effort for each entry
	rivalItems       = 16  // so many are sampled
	leastChoice      = 2e7 // samples that take less tell them apart no better than chance
	maxChoice        = 2e9
	clearGain        = 3       // the factor by which a choice must win, since samples are rough
	maxParts         = 1 << 15 // the most subproblems that it may make
)

// mayBranchFirst reports whether the search may start afresh. A list cannot take back what it has given out.
func mayBranchFirst(s *scheduler) bool {
	return s.kind != formula && s.kind != graph && s.mayRestart() && smallEnoughForSymmetry(s)
}

// firstBranchShare follows the forecast of the search that would gain. It is nothing where a memo pays,
// since the branches would share few states and the samples cannot see that.
func firstBranchShare(s *scheduler, _ *engine) share {
	if s.trees.leader == nil || s.scalingLeads() || s.leaderGain() > memoPays || s.trees.favourite.tree().Gain() > memoPays {
		return share{}
	}
	if s.call.Goal == search.First {
		return share{pace: 0.5, limit: min(s.trees.leader.tree().Left()/12, maxChoice)}
	}
	return share{pace: 2, limit: min(s.trees.leader.tree().Left()/25, maxChoice)}
}

// A chooser picks the items to branch on first, by the sampled size of the trees that they make. The
// first choices decide much of that size, and the item with the fewest options is often a poor one.
type chooser struct {
	*scheduler
	spent float64
}

func startFirstBranch(s *scheduler, _ resources) (search.Engine, error) {
	return &chooser{scheduler: s}, nil
}

func (*chooser) Close(*cover.Stats) {}

// Run makes an attempt. As with a [splitter], another must have several times the effort.
func (c *chooser) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	if effort < leastChoice {
		return search.Verdict{Spent: 1, Needs: leastChoice}, nil
	}
	c.spent = 0
	err := c.attempt(ctx, effort)
	return search.Verdict{Spent: max(1, c.spent), Needs: 6 * effort}, err
}

// attempt tries each rival as the first item, or once one has been chosen, as the next.
func (c *chooser) attempt(ctx context.Context, effort float64) error {
	columns, err := c.model.Columns(ctx)
	if err != nil {
		return err
	}
	items := search.Influential(c.model, columns, rivalItems)
	c.spent += 10 * float64(c.model.Entries())
	whole := c.undivided()
	branch := func(j int) []search.Subproblem {
		if g := c.trees.symmetries; g != nil && c.uses(nameSymmetry) && g.Order() > 1 {
			if parts := g.Branch(ctx, whole.Pending[0], items[j]); parts != nil {
				return parts
			}
		}
		return search.BranchOn(c.model, whole.Pending, columns.At(items[j]))
	}
	var rivals [][]search.Subproblem
	for j := range items {
		rivals = append(rivals, branch(j))
	}
	best, size, err := c.pick(ctx, rivals, effort/2)
	if err != nil {
		return err
	}
	chosen := "the first branch"

	// A second choice pays if the subproblems that it makes are still large.
	rivals = [][]search.Subproblem{best}
	for _, item := range items {
		parts := float64(len(best) * len(columns.At(item)))
		if parts <= maxParts && parts*float64(c.model.Entries()) < size/4 && parts*partCost*rivalItems < effort {
			rivals = append(rivals, search.BranchOn(c.model, best, columns.At(item)))
			c.spent += parts * partCost
		}
	}
	if len(rivals) > 1 {
		second, smaller, err := c.pick(ctx, rivals, effort/2)
		if err != nil {
			return err
		}
		if smaller < size/2 {
			best, size, chosen = second, smaller, "two branches"
		}
	}

	favourite := c.trees.favourite.tree()
	if clearGain*size >= favourite.Left() {
		return nil
	}
	present, err := c.size(ctx, favourite.State.Pending, effort/8)
	if err != nil || clearGain*size >= present {
		return err
	}
	c.trees.start, c.trees.worth = search.State{Count: whole.Count, Pending: best}, search.Huge
	c.trees.split = fmt.Sprintf("%s by sampling, %d subproblems", chosen, len(best))
	if g := c.trees.symmetries; g != nil && c.uses(nameSymmetry) && g.Order() > 1 {
		c.trees.split = fmt.Sprintf("%.6g symmetries, %s", g.Order(), c.trees.split)
	}
	return c.restart(ctx)
}

// partCost is the effort to make a subproblem.
const partCost = 100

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

// size samples the favourite's search of some subproblems, each of which starts from the root.
func (c *chooser) size(ctx context.Context, subproblems []search.Subproblem, effort float64) (float64, error) {
	e, err := c.trees.favourite.tree().Sample(ctx, subproblems, effort)
	c.spent += e.Spent
	if !e.Complete {
		return search.Huge, err
	}
	return e.Effort + float64(len(subproblems))*float64(c.model.Entries())/8, err
}
