package portfolio

import (
	"context"

	"github.com/dovetail/dovetail/internal/engine/dancinglinks"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// diving gives d what is left once a problem has been tried as it is. Many large ones need no
// backtracking, and one solution then takes less time than presolving would. Many small ones are
// searched in less time than the other engines take to set up.
func (p *portfolio) diving(d search.Driver) search.Driver {
	return func(ctx context.Context, m *model.Model, c *search.Call) (err error) {
		done := false
		switch {
		case c.Goal != search.First || !p.uses(nameDive):
		case m.Entries() >= 20_000 && m.IsGraph():
			done, err = p.tryAlone(ctx, m, c, nameLocal, shortOpening*float64(m.Entries()))
		case m.Entries() >= 100_000 && m.Clashes() >= sparseClashes && p.uses(nameLinks):
			done, err = diveByLinks(ctx, m, c)
		case isSmallAndSparse(m) && p.uses(nameLinks):
			done, err = tryLinks(ctx, m, c, min(shortOpening*float64(m.Entries()), shortDive))
		}
		if done || err != nil {
			return err
		}
		return d(ctx, m, c)
	}
}

// shortDive is the most effort that a small model can lose by a dive, about a millisecond.
const shortDive = 1e6

// isSmallAndSparse reports whether a short dive can get far. Dense models, graphs and formulas have better engines.
func isSmallAndSparse(m *model.Model) bool {
	return !isTiny(m) && m.Entries() < 5000 && m.Clashes() < sparseClashes && !m.IsGraph() && !m.IsFormula()
}

// tryLinks gives Dancing Links at most so much effort.
func tryLinks(ctx context.Context, m *model.Model, c *search.Call, effort float64) (done bool, err error) {
	plan, err := dancinglinks.Plan(ctx, m)
	if err != nil {
		return false, err
	}
	done, err = c.Advance(ctx, search.NewRunner(search.NewPool(plan, 1), c.State), false, effort)
	if done {
		c.Stats.Method = plan.Method
	}
	return done, err
}

// tryAlone gives one engine at most so much effort, if it is in use and serves the call.
func (p *portfolio) tryAlone(ctx context.Context, m *model.Model, c *search.Call, name string, effort float64) (done bool, err error) {
	s := p.newScheduler(ctx, m, c)
	defer s.close()
	if e := s.find(name); e != nil {
		err = s.run(ctx, e, 1, func() float64 { return effort })
	}
	return s.done, err
}

// diveByLinks runs Dancing Links until shortly after it first has to back up. The way down hides
// each option at most once, so it takes about as long as presolving.
func diveByLinks(ctx context.Context, m *model.Model, c *search.Call) (done bool, err error) {
	links, err := dancinglinks.Plan(ctx, m)
	if err != nil {
		return false, err
	}
	diveCtx, stop := context.WithCancel(ctx) // to quit is far quicker than to pause
	defer stop()
	plan := *links
	plan.NewSearcher = func() (search.Searcher, error) {
		s, err := links.NewSearcher()
		return &diver{Searcher: s, stop: stop, polls: 32}, err
	}
	c.Stats.Method = plan.Method
	done, err = c.Advance(diveCtx, search.NewRunner(search.NewPool(&plan, 1), c.State), false, maxDive*float64(m.Entries()))
	if diveCtx.Err() != nil {
		err = ctx.Err()
	}
	return done, err
}

// maxDive is the most effort for each entry. With very many items, to choose one is what takes the time.
const maxDive = 1000

// A diver is a searcher that calls stop some polls after it has first backed up.
type diver struct {
	search.Searcher
	stop     func()
	polls    int // that are left
	backedUp bool
}

func (d *diver) Search(t *search.Task) search.Result {
	poll, depth := t.Poll, -1
	t.Visit = func(chosen []int32) bool {
		d.backedUp = d.backedUp || len(chosen) <= depth
		depth = len(chosen)
		return false
	}
	t.Poll = func() search.Signal {
		if d.backedUp {
			d.polls--
		}
		if d.polls < 0 {
			d.stop()
		}
		return poll()
	}
	return d.Searcher.Search(t)
}
