package auto

import (
	"context"
	"errors"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/dance"
	"github.com/dovetail/dovetail/internal/model"
	"github.com/dovetail/dovetail/internal/race"
	"github.com/dovetail/dovetail/internal/symmetry"
	"github.com/dovetail/dovetail/internal/tuned"
	"github.com/dovetail/dovetail/internal/work"
)

// tinyOptions is the size up to which setting up bitsets takes longer than a
// search with Dancing Links.
const tinyOptions = 8

// search carries out a call on a presolved model.
func (s Solver) search(ctx context.Context, m *model.Model, c *work.Call) error {
	if m.Options() <= tinyOptions {
		return c.Finish(ctx, dance.Plan(ctx, m), 1)
	}
	r, err := s.field(ctx, m)
	if err != nil {
		return err
	}
	if from := c.State; !s.NoSymmetry && c.Goal != work.List && len(from.Pending) == 1 {
		r.Shortcut = func(ctx context.Context, sample race.Sampler, limit float64) (race.Restated, error) {
			return symmetry.Split(ctx, m, from, sample, limit)
		}
	}
	if c.Goal == work.First {
		g := gambler{model: m, threads: s.Threads}
		defer g.close(&c.Stats)
		r.Gamble, r.GambleMethod = g.run, "guided search"
		r.Descent = uint64(m.Primary) * uint64(m.Options()) / uint64(m.Entries())
	}
	return r.Run(ctx, c)
}

// field lines up the complete searches. Dancing Links leads where its nodes are
// much the cheaper, and runs alone where bitsets do not fit.
func (s Solver) field(ctx context.Context, m *model.Model) (race.Race, error) {
	r, err := tuned.Race(ctx, m, s.Threads, tuned.Memory(s.Memory))
	switch {
	case errors.Is(err, cover.ErrTooLarge):
		return race.Race{Threads: s.Threads, Leader: dance.Plan(ctx, m)}, nil
	case err == nil && tuned.Sparse(m):
		bitsets := r.Leader
		r.Leader = dance.Plan(ctx, m)
		r.Entrants = slices.Insert(r.Entrants, 0, race.Entrant{Prepare: func(context.Context) (*work.Plan, error) { return bitsets, nil }})
	}
	return r, err
}
