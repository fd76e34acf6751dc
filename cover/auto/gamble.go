package auto

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/guide"
	"github.com/dovetail/dovetail/internal/model"
	"github.com/dovetail/dovetail/internal/work"
)

// A gambler runs one guided search on each thread, each with its own seed.
type gambler struct {
	model    *model.Model
	threads  int
	searches []*guide.Search
	credit   float64 // effort saved up for the setup
}

const (
	guideSetupCost = 100     // effort for each entry
	guidePollCost  = 150_000 // effort between two of a guided search's polls
)

// run gives each thread so much effort.
func (g *gambler) run(ctx context.Context, effort float64) (cover.Solution, bool, error) {
	if g.searches == nil {
		if g.credit += effort; g.credit < guideSetupCost*float64(g.model.Entries()) {
			return nil, false, nil
		}
		shared, err := guide.New(ctx, g.model)
		if err != nil {
			return nil, false, err
		}
		for seed := range uint64(g.threads) {
			g.searches = append(g.searches, shared.NewSearch(seed))
		}
	}
	var solution atomic.Pointer[cover.Solution]
	var wg sync.WaitGroup
	for _, search := range g.searches {
		wg.Go(func() {
			left := effort
			options, found := search.Run(func() bool {
				left -= guidePollCost
				return left <= 0 || solution.Load() != nil || ctx.Err() != nil
			})
			if found {
				solution.Store(new(work.Solution(g.model, options)))
			}
		})
	}
	wg.Wait()
	if s := solution.Load(); s != nil {
		return *s, true, nil
	}
	return nil, false, ctx.Err()
}

func (g *gambler) close(stats *cover.Stats) {
	for _, search := range g.searches {
		stats.Nodes += search.Nodes()
		search.Close()
	}
}
