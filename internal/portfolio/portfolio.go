// Package portfolio decides which engine runs, and for how long.
//
// Nothing about a problem says reliably which method will win, and the right one can be a
// million times as fast as the next. So the portfolio runs several in turns, and loses only a
// small factor to the best (Bernardo Huberman, Rajan Lukose and Tad Hogg; Carla Gomes and Bart Selman).
//
// A bipartite graph is matched at once (matching.go). Any other call first goes through
// the steps that make a problem smaller, each of which is a technique with a name: gaps (gaps.go),
// a dive (dive.go), presolve, and components (components.go, product.go). Each component then
// gets a scheduler (scheduler.go), which works from one table (table.go).
// A row of the table is an engine: what it can find out, which models it suits, its
// share of the time, and where it keeps its work.
//
// The scheduler works in rounds. In each, the leading tree search runs for a slice twice as long
// as the last, and forecasts the rest of its tree (trees.go). Then every other engine runs until
// it has had its share (shares.go). A share grows with the leader's effort so far, and is limited
// to a part of the leader's forecast. So an easy problem ends in the first slice and pays for
// nothing else, and on a hard one no engine starves. Whichever engine first has the answer ends
// the call (verdicts.go). To optimise is the same, with other rows (optimizers.go).
//
// Time is measured in effort (see [search.Cost]) and not by the clock, so on one thread the same
// problem gets the same choices. No number that divides the time can change an answer.
package portfolio

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// DefaultMemory is the bytes for all the engines' tables.
const DefaultMemory = 1 << 30

// Settings are those of a solver. They mean what the fields of the exported solvers do.
type Settings struct {
	Threads    int
	Memory     int64
	NoSymmetry bool
	Disable    []string
}

// Validate refuses an unknown name.
func (s Settings) Validate() error {
	for _, name := range s.Disable {
		if !slices.Contains(Names(), name) {
			return fmt.Errorf("there is no engine or technique %q to disable; the names are %s", name, strings.Join(Names(), ", "))
		}
	}
	return nil
}

// uses reports whether the settings allow an engine or a technique.
func (s Settings) uses(name string) bool {
	switch {
	case s.NoSymmetry && (name == nameSymmetry || name == nameFolds):
		return false
	case s.Memory < 0 && (name == nameMemo || name == nameFrontier || name == nameFactoring): // whose tables are a memo of a kind
		return false
	}
	return !slices.Contains(s.Disable, name)
}

// budget returns the memory for one call. Turning the memo off leaves the other engines their default.
func (s Settings) budget() *memory.Budget {
	return memory.NewBudget(cmp.Or(max(0, s.Memory), DefaultMemory))
}

// Auto returns the driver that uses every engine.
func Auto(s Settings) search.Driver {
	if s.Threads <= 0 {
		s.Threads = runtime.GOMAXPROCS(0)
	}
	invalid := s.Validate()
	return func(ctx context.Context, m *model.Model, c *search.Call) error {
		if invalid != nil {
			return invalid
		}
		p := newPortfolio(s, table())
		return optimizing(p.optimize, p.solve)(ctx, m, c)
	}
}

// Bitsets returns the driver that has the bitset engine's strategies alone.
func Bitsets(s Settings) search.Driver {
	kept := []string{nameBitset, nameOrder, nameWeighted, nameFirstItem, nameFit, namePresolve, nameMemo, nameImpacts, nameGaps}
	s.Disable = slices.DeleteFunc(Names(), func(name string) bool { return slices.Contains(kept, name) })
	return func(ctx context.Context, m *model.Model, c *search.Call) error {
		p := newPortfolio(s, table())
		return optimizing(byListing(p.solve), p.solve)(ctx, m, c)
	}
}

// A portfolio is what all the components of one call share.
type portfolio struct {
	Settings
	rows   []row // those that are not disabled
	memory *memory.Budget
}

func newPortfolio(s Settings, rows []row) *portfolio {
	rows = slices.DeleteFunc(rows, func(r row) bool { return !s.uses(r.name) })
	return &portfolio{Settings: s, rows: rows, memory: s.budget()}
}

// without returns a portfolio that lacks some engines, and draws on the same memory.
func (p *portfolio) without(names ...string) *portfolio {
	fewer := *p
	fewer.rows = slices.DeleteFunc(slices.Clone(p.rows), func(r row) bool { return slices.Contains(names, r.name) })
	return &fewer
}

// solve is the driver for every goal but Optimize.
func (p *portfolio) solve(ctx context.Context, m *model.Model, c *search.Call) error {
	whole := p.diving(p.presolved(p.schedule))
	usual := whole
	if p.uses(nameComponents) {
		usual = p.diving(p.presolved(byComponents(p.schedule)))
	}
	usual = withNamedGaps(resuming(usual))
	if p.uses(nameGaps) {
		plain := p.without(nameBeam, nameScaling)
		usual = withGaps(whole, plain.diving(plain.presolved(plain.schedule)), usual)
	}
	return p.matchingFirst(usual)(ctx, m, c)
}

// presolved gives d a simplified model. If the call has just one subproblem, that
// model's solutions are exactly the subproblem's, which the engines rely on.
func (p *portfolio) presolved(d search.Driver) search.Driver {
	return func(ctx context.Context, m *model.Model, c *search.Call) error {
		var with, without []int32
		if len(c.State.Pending) == 1 {
			var possible bool
			with, without, possible = c.State.Pending[0].In(m)
			if !possible {
				m = model.Impossible()
			}
		}
		if !p.uses(namePresolve) && len(with)+len(without) == 0 {
			return d(ctx, m, c)
		}
		m, err := m.Reduce(ctx, with, without)
		if err != nil {
			return err
		}
		return d(ctx, m, c)
	}
}
