package portfolio

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/engine/dancinglinks"
	"github.com/dovetail/dovetail/internal/engine/frontier"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

const byFrontier = "dynamic programming"

// ByFrontier reports whether a search with these statistics ended in dynamic programming.
func ByFrontier(s cover.Stats) bool { return answeredBy(s, nameFrontier) }

// Frontier returns the driver that has dynamic programming alone. It has no tree to
// survey, so a survey is of Dancing Links'.
func Frontier(s Settings) search.Driver {
	return withNamedGaps(resuming(func(ctx context.Context, m *model.Model, c *search.Call) error {
		if c.Goal == search.Survey {
			return Alone(dancinglinks.Plan, 1)(ctx, m, c)
		}
		budget := s.budget()
		defer budget.Close()
		solver := frontier.Solver{Model: m, State: &c.State, Threads: s.Threads, Memory: budget, Stash: c.Stash}
		var stop error
		began, unreported := time.Now(), 0
		solver.Spend = func(effort int) bool {
			unreported += effort
			if stop == nil && unreported >= search.PollEffort {
				c.Stats.Nodes = solver.Nodes()
				stop, unreported = c.Spend(ctx, float64(unreported)), 0
			}
			return stop == nil
		}
		c.Outlook = func() float64 {
			if solver.Rough() {
				return 0
			}
			return solver.Left() / max(1, c.Spent()) * time.Since(began).Seconds()
		}
		c.Stats.Method, c.Leader = byFrontier, search.Leader{Name: nameFrontier}
		c.Begin()
		var err error
		switch {
		case c.Goal == search.Optimize:
			err = solver.Optimize(ctx, c.Ranking(m))
		case c.Emit == nil:
			err = solver.Count(ctx)
		default:
			err = solver.List(ctx, c.Emit)
		}
		c.Stats.Nodes = solver.States
		c.Record(cover.EngineStats{Name: nameFrontier, Effort: c.Spent() + float64(unreported), Time: time.Since(began), Answered: err == nil})
		if err == nil {
			return nil
		}
		return cmp.Or(stop, err)
	}))
}

// A tabulator is dynamic programming as a [search.Engine].
type tabulator struct {
	search.Engine
	solver frontier.Solver
}

func startFrontier(s *scheduler, with resources) (search.Engine, error) {
	state := search.Start(search.Whole())
	t := &tabulator{solver: frontier.Solver{Model: s.model, State: &state, Threads: with.threads, Memory: with.memory, Stash: with.stash}}
	t.Engine = search.Paced(func(spend func(int) bool) (search.Verdict, error) {
		t.solver.Spend = spend
		err := t.solver.Count(s.lifetime)
		switch {
		case errors.Is(err, frontier.ErrTooWide):
			return search.Verdict{GaveUp: true}, nil
		case err != nil:
			return search.Verdict{}, err
		}
		return search.Verdict{Count: new(big.Int).Set(state.Count)}, nil
	})
	return t, nil
}

func (t *tabulator) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	v, err := t.Engine.Run(ctx, effort)
	v.Left, v.Draft, v.Rough = t.solver.Left(), t.solver.Draft(), t.solver.Rough()
	return v, err
}

func (t *tabulator) Nodes() uint64 { return t.solver.Nodes() }

// An engine that forecasts more than this, which is some hours, has little to lose by waiting.
const inReach = 1e13

// trailingLimit is the most that dynamic programming gets beside a leader that expects to finish
// first. It then goes on only in case its own forecast is wrong.
func (s *scheduler) trailingLimit(e *engine) float64 {
	const firstOrders = 500 // for each entry: by then it has found the rows of a board, however they are shuffled
	leader := s.leaderLeft()
	drafted := e.left == 0 && e.given > max(maxStep, firstOrders*float64(s.model.Entries()))
	switch {
	case leader < inReach && (e.left > 100*leader || drafted && e.draft > 1e6*leader):
		return s.led / 10
	case e.left > leader:
		return s.led
	}
	return search.Huge
}

// FrontierName is that of dynamic programming, as a [search.Leader].
const FrontierName = nameFrontier
