package portfolio

import (
	"context"
	"slices"

	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// optimize is the [optimizer] that uses every engine. Each component has a ranking and a scheduler
// of its own. They take turns, so that a solution of the whole is soon known.
func (p *portfolio) optimize(ctx context.Context, m *model.Model, c *search.Call, whole *optimum.Ranking) (err error) {
	refuted, err := p.refutedByMatching(ctx, m, c)
	if refuted {
		whole.Raise(optimum.Beyond)
	}
	if refuted || err != nil {
		return err
	}
	if p.uses(namePresolve) {
		m, err = presolveWithCosts(ctx, m, whole)
	}
	components := []*model.Model{m}
	if err == nil && p.uses(nameComponents) {
		components, err = m.Components(ctx)
	}
	if err != nil {
		return err
	}
	var rankings []*optimum.Ranking
	var open []*costs
	for _, component := range components {
		bare := *component
		bare.Forced = nil
		part := &costs{model: &bare, ranking: whole.Part(&bare)}
		rankings, open = append(rankings, part.ranking), append(open, part)
	}
	combine := func() { whole.Combine(m.Forced, rankings) }
	if watch := c.Watch; watch != nil {
		c.Watch = func(p search.Progress) error {
			combine()
			return watch(p)
		}
	}
	defer func() {
		for _, part := range open {
			part.close()
		}
		combine()
	}()
	for c.Begin(); len(open) > 0; {
		for _, part := range open {
			err := p.improve(ctx, part, c)
			if err != nil || part.ranking.Proven() && part.ranking.Empty() {
				return err
			}
		}
		open = slices.DeleteFunc(open, func(part *costs) bool { return part.ranking.Proven() })
	}
	return nil
}

func presolveWithCosts(ctx context.Context, m *model.Model, whole *optimum.Ranking) (*model.Model, error) {
	m, err := whole.DropDefaults(ctx, m)
	if err != nil {
		return nil, err
	}
	return whole.Part(m).Presolve(ctx, m)
}

// improve runs one round on a component. Most small ones need no more, so a scheduler is set up
// only now, and is closed as soon as it can be.
func (p *portfolio) improve(ctx context.Context, part *costs, c *search.Call) error {
	if part.scheduler == nil {
		part.taxes = part.ranking.Taxes(part.model)
		part.ranking.Raise(part.ranking.Prices(part.model, part.taxes).Bound(0))
		part.scheduler = p.newScheduler(ctx, part.model, c)
		part.scheduler.costs, part.scheduler.slice = part, firstSlice
	}
	err := part.scheduler.round(ctx)
	if part.ranking.Proven() {
		part.close()
		return nil
	}
	return err
}

// costs is what the optimisers of one component share. Each prunes with the solutions of all.
type costs struct {
	model     *model.Model
	ranking   *optimum.Ranking
	scheduler *scheduler

	taxes  []float64 // a first price for each item
	prices []float64 // those of the linear program at the root, or nil while they are unknown

	branching, widening progress
	improvedAt          float64 // the effort that local search had had when it last lowered the cutoff, or 0
	improvedTo          int64   // and the cutoff then
	listingLeft         float64 // the effort that the last listing had still to go, or 0 if that is not known
}

// guess returns the best prices so far.
func (c *costs) guess() []float64 {
	if c.prices != nil {
		return c.prices
	}
	return c.taxes
}

func (c *costs) close() {
	if c.scheduler != nil {
		c.scheduler.close()
		c.scheduler = nil
	}
}
