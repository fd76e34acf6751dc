package frontier

import (
	"context"
	"math"
	"slices"

	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/order"
)

// These searches for a better plan could go on for ever. Each stops when it has taken a
// small part of the best plan's time, or when its kind of plan is too far behind.
const (
	nearRatio = 30   // a kind of plan that is within so many times the best may yet win
	hopeless  = 1e16 // no better order will bring this within reach

	firstPatience = 2  // greedy sweeps that may fail in a row: at first,
	laterPatience = 20 // and once one has succeeded

	maxTrees          = 64
	leastFew, mostFew = 6, 24 // see [tree.postorder]

	annealPart           = 8      // annealing takes this part of the time that is forecast without it,
	minRounds, maxRounds = 3, 200 // within so many rounds,
	maxAnnealing         = 1e9    // and at most this effort
	annealReach          = 100    // the most that it can be hoped to gain
	pilotPart            = 10     // it first has this part of its time,
	pilotGain            = 1.1    // in which it must gain this much; the rows of a board cannot be improved
	annealBias           = 1.5    // it exploits the flaws of the guesses too, so it must win by this much
)

// tryGreedy tries greedy sweeps, which suit what is not a board, while they keep improving.
func (c *chooser) tryGreedy(ctx context.Context, plain *model.Model, slight []bool) error {
	each := order.Cost(plain) / 2
	for seed, patience := uint64(0), firstPatience; plain.Exact > 0 && patience > 0 && c.worth(each*float64(4+4*seed)) && c.spend(int(each/2)); seed++ {
		items, err := order.Greedy(ctx, plain, seed)
		if err != nil {
			return err
		}
		before := c.sweepGuess
		c.try(layout{items: items, slight: slight})
		slices.Reverse(items)
		c.try(layout{items: items, slight: slight})
		if c.sweepGuess < min(before/1.1, nearRatio*c.cost) {
			patience = laterPatience
		}
		patience--
		if seed >= 2 && c.cost > hopeless {
			break
		}
	}
	return nil
}

// tryTree tries some layouts of one tree decomposition.
func (c *chooser) tryTree(seed uint64) {
	spend, began := c.spend, c.treeEffort
	defer func() { c.spend = spend }()
	c.spend = func(effort int) bool {
		c.treeEffort += float64(effort)
		return spend(effort)
	}
	t, going := c.tree(seed, c.spend)
	for few, last := leastFew, math.Inf(1); going && few <= mostFew; few *= 2 {
		guess := c.try(t.postorder(few))
		c.treeGuess, last, going = min(c.treeGuess, guess), guess, guess < last && c.worth(4*(c.treeEffort-began))
	}
}

// retryTrees breaks the ties of the tree decomposition in other ways, which can change its
// cost tenfold. The more have been tried, the nearer to the best plan one must have come.
func (c *chooser) retryTrees() {
	for seed := uint64(1); seed < maxTrees; seed++ {
		near := max(1.1, nearRatio/float64(seed*seed)) * c.least()
		if c.treeGuess >= min(near, hopeless) || !c.worth(4*c.treeEffort) {
			return
		}
		c.tryTree(seed)
	}
}

// annealed returns an improvement of the best sweep, if that beats the probe's winner.
func (c *chooser) annealed(winner *Plan) *Plan {
	round, forecast := c.roundCost(len(c.sweep)), min(c.least(), winner.cost(0, winner.scale))
	effort, before := min(forecast/annealPart, maxRounds*round, maxAnnealing), c.cost
	misleading := winner.guess > before // the probe has overruled the guesses
	if misleading || effort < minRounds*round || c.sweepGuess > min(annealReach*c.least(), hopeless) {
		return winner
	}
	for _, effort := range []float64{max(effort/pilotPart, minRounds*round), effort} {
		guess := c.sweepGuess
		items := c.anneal(c.sweep, effort, c.spend)
		if items == nil || pilotGain*c.try(layout{items: items}) > guess {
			break
		}
	}
	if annealBias*c.cost > before {
		return winner
	}
	c.plans[0].scale, c.plans[0].widest = winner.scale, winner.widest
	return c.plans[0]
}
