package portfolio

import (
	"errors"
	"fmt"

	"github.com/dovetail/dovetail/internal/engine/bitsets"
	"github.com/dovetail/dovetail/internal/engine/scaling"
	"github.com/dovetail/dovetail/internal/search"
)

// scalingSetup is the effort for each entry to weigh the options at the root, and find the symmetries.
const scalingSetup = 200

// suitsScaling reports whether options rule out enough others for a node to be worth its cost, and yet
// that cost is bearable.
func suitsScaling(s *scheduler) bool {
	const maxDepth = 64
	m, demand := s.model, 0.0
	for _, most := range m.Max {
		demand += float64(most)
	}
	shallow := demand*float64(m.Options()) < maxDepth*float64(m.Entries())
	return hasExactItems(s) && shallow && (s.kind == dense || s.kind == medium && m.Entries() < 500_000)
}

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

func scalingShare(s *scheduler, e *engine) share {
	if s.trees.leader == nil {
		return share{}
	}
	if t := e.tree(); t != nil && t.Cost.Effort > 500*float64(s.model.Entries()) && t.Left() > 6*s.trees.leader.tree().Left() {
		return treeShare(s, e)
	}
	sh := share{pace: 16, limit: s.leaderTotal() / 4}
	if s.kind == medium {
		sh = share{pace: 2, limit: s.leaderTotal() / 20}
	}
	return sh
}
