package portfolio

import (
	"errors"
	"fmt"

	"github.com/dovetail/dovetail/internal/engine/bitsets"
	"github.com/dovetail/dovetail/internal/engine/scaling"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// suitsScaling reports whether options rule out enough others for a node to be worth its cost, and yet
// that cost is bearable. Its equations know nothing of colours, so those must not be most of the model.
func suitsScaling(s *scheduler) bool {
	const maxDepth = 64
	m, demand := s.model, 0.0
	for _, most := range m.Max {
		demand += float64(most)
	}
	shallow := demand*float64(m.Options()) < maxDepth*float64(m.Entries())
	bearable := s.kind == dense || s.kind == medium && m.Entries() < 500_000
	return hasExactItems(s) && shallow && bearable && 2*coloredEntries(m) < m.Entries()
}

func coloredEntries(m *model.Model) (n int) {
	for o := range m.Options() {
		for _, e := range m.Option(o) {
			if e.Color != 0 {
				n++
			}
		}
	}
	return n
}

// startScaling has the bitset engine finish its nodes. The symmetries narrow the item that it would
// branch on first, but the subproblems of a split would each leave all but one of its lanes idle.
func startScaling(s *scheduler, with resources) (search.Engine, error) {
	if _, err := s.layout(); err != nil {
		return nil, err
	}
	e, err := scaling.New(s.lifetime, s.trees.layouts.given.NewEngine(bitsets.Strategy{}).Plan())
	if errors.Is(err, scaling.ErrNoPieces) {
		return nil, errWithdrawn
	}
	if err != nil {
		return nil, err
	}
	t := &tree{Runner: search.NewRunner(search.NewPool(e.Plan(), with.threads), s.whole), scheduler: s}
	if !s.uses(nameSymmetry) || !maySplit(s) {
		return t, nil
	}
	g, _, err := s.symmetriesWithin(10 * symmetrySetup * float64(s.model.Entries()))
	if g == nil {
		return t, err
	}
	whole := s.undivided()
	if parts := g.Narrow(s.lifetime, whole.Pending[0], e.FirstItem()); parts != nil {
		t.State, t.split = search.State{Count: whole.Count, Pending: parts}, fmt.Sprintf("%.6g symmetries", g.Order())
	}
	return t, nil
}

// scalingShare is large until the search has a forecast of its own. Where it wins, it does so by a
// factor that grows with the problem, and that is mostly where there is no solution.
func scalingShare(s *scheduler, e *engine) share {
	t := e.tree()
	switch {
	case s.trees.leader == nil:
		return share{}
	case t != nil && !s.scalingIsUntried() && t.Left() > 6*s.trees.leader.tree().Left():
		return treeShare(s, e)
	case s.kind == medium:
		return share{pace: 1, limit: s.leaderTotal() / 25}
	case s.call.Goal != search.First:
		return share{pace: 8, limit: s.leaderTotal() / 10}
	case s.leaderTotal() > 2e10: // it too will take a while, and meanwhile the beam search may well find a solution
		return share{pace: 5, limit: s.leaderTotal()}
	case t != nil: // its setup is spent, and the leader's early forecasts are often too low
		return share{pace: 16, limit: e.setupCost(s.model) + 4*s.leaderTotal()}
	}
	return share{pace: 16, limit: s.leaderTotal()}
}

// scalingIsUntried reports whether that search has had too little effort for a forecast. It has none
// until it has finished a branch.
func (s *scheduler) scalingIsUntried() bool {
	e := s.find(nameScaling)
	return e != nil && (e.tree() == nil || e.given < 3*e.setupCost(s.model) || e.tree().Cost.Share == 0)
}

// scalingLeads reports whether that search expects to finish first. It makes its own first branch.
func (s *scheduler) scalingLeads() bool {
	e := s.find(nameScaling)
	if e == nil || e.tree() == nil || e.tree().Cost.Effort == 0 {
		return false
	}
	return e.tree().Left() <= s.trees.leader.tree().Left()
}
