package learning

import (
	"context"

	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// Core tries to refute m within so much effort, and returns the items that the refutation
// used. It returns nil if it finds none.
//
// Each item's constraints hold only while a variable of its own is true, and all of those are
// assumed. A refutation then ends in a conflict among some of the assumptions.
func Core(ctx context.Context, m *model.Model, memory int64, effort float64) (items []int32, _ error) {
	f, err := withSelectors(ctx, m)
	if err != nil {
		return nil, err
	}
	assumed := make([]lit, m.Items)
	for i := range m.Items {
		assumed[i] = yes(m.Options() + i)
	}
	s, status := f.NewSolver(Settings{Memory: memory}), Paused
	s.Assume(assumed)
	for status == Paused && s.Effort() < effort && ctx.Err() == nil {
		status = s.Search(search.PollEffort)
	}
	if status != Done {
		return nil, ctx.Err()
	}
	for _, v := range s.failedAssumptions() {
		items = append(items, v-m.Options())
	}
	return items, nil
}

// failedAssumptions returns the variable of the assumption that is false, and of those that made it so.
func (s *Solver) failedAssumptions() []int32 {
	failed := []int32{variable(s.assumed[s.held])}
	s.mark(failed[0], inClause)
	defer s.unmark()
	for place := len(s.trail) - 1; place >= 0; place-- {
		l := s.trail[place]
		switch a := s.assigned[variable(l)]; {
		case s.marks[variable(l)] == unmarked || a.level == 0:
		case a.reason == guessed:
			failed = append(failed, variable(l))
		default:
			for _, cause := range s.causes(l) {
				s.mark(variable(cause), inClause)
			}
		}
	}
	return failed
}

// withSelectors returns m as a formula whose variables are the options, then a selector for each item, and then helpers.
func withSelectors(ctx context.Context, m *model.Model) (*Formula, error) {
	columns, err := m.Columns(ctx)
	if err != nil {
		return nil, err
	}
	b := newBuilder(m.Options())
	b.vars += m.Items
	for i := int32(0); i < m.Items && ctx.Err() == nil; i++ {
		selector, options, most := m.Options()+i, columns.At(i), 1
		if i < m.Primary {
			b.atLeastIf(selector, int(m.Min[i]), options)
			most = int(m.Max[i])
		}
		if most >= len(options) {
			continue
		}
		// Under the selector, an option claims the item. Those of one colour share a claim.
		var unclaimed []lit
		claims := map[int32]int32{}
		for _, o := range options {
			color := m.Color(o, i)
			if color == 0 || claims[color] == 0 {
				claims[color] = b.newVariable()
				unclaimed = append(unclaimed, no(claims[color]))
			}
			b.clause(no(selector), no(o), yes(claims[color]))
		}
		b.allBut(most, unclaimed...)
	}
	return b.finish(ctx)
}

func (b *builder) newVariable() int32 {
	b.vars++
	return b.vars - 1
}

// atLeastIf says that so many of the options are chosen if the selector is true. Otherwise stand-ins make up the number.
func (b *builder) atLeastIf(selector int32, least int, options []int32) {
	if least > len(options) {
		b.clause(no(selector))
		return
	}
	lits := make([]lit, 0, len(options)+least)
	for _, o := range options {
		lits = append(lits, yes(o))
	}
	for range least {
		standIn := b.newVariable()
		b.clause(no(selector), no(standIn))
		lits = append(lits, yes(standIn))
	}
	b.allBut(len(options), lits...)
}
