package frontier

import (
	"math"

	"github.com/dovetail/dovetail/internal/base/memory"
)

// The guesses know nothing of how items depend on each other, which can favour one
// order a hundredfold. So the plans that look best are each run for a little while.
const (
	finalists     = 6
	finalistRatio = 100 // of a finalist's guess to the best
	probePart     = 60  // of the best guess, for each
	probeMargin   = 10  // a short run says little, so it must favour a plan by this much,
	fullMargin    = 3   // or by this much if it is of the greatest length
	minProbe      = 1e5
	maxProbe      = 2e7
	probeBytes    = 32 << 20
)

// probe returns a finalist that finishes, or has far less left to do than the best guess.
func (c *chooser) probe() (best *Plan, finished bool) {
	limit, least := min(c.least()/probePart, maxProbe), math.Inf(1)
	margin := float64(probeMargin)
	if limit == maxProbe {
		margin = fullMargin
	}
	for _, p := range c.plans {
		if best == nil {
			best = p
		}
		if len(c.plans) == 1 || limit < minProbe {
			break
		}
		spent, budget := 0.0, memory.NewBudget(probeBytes)
		r := p.Start(1, budget, func(effort int) bool {
			spent += float64(effort)
			return c.spend(effort) && spent < limit
		})
		if _, err := r.Count(); err == nil {
			budget.Close()
			return p, true
		}
		p.scale, p.widest, p.probed = r.scale, r.widest, r.done
		total := spent + r.cost(r.done, r.scale)
		if total < least {
			best, least = p, total/margin
		}
		limit = min(limit, total/probePart)
		budget.Close()
	}
	return best, false
}
