package portfolio

import (
	"context"
	"errors"
	"math/big"

	"github.com/dovetail/dovetail/internal/engine/matching"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// matchingRow is for the graphs that presolving leaves, and for those with odd cycles.
func matchingRow() row {
	return row{
		name: nameMatching, method: "maximum matching", can: find | refute, partial: true,
		suits: isGraph, start: startMatching, share: shares{graph: {2000, 30}, formula: {0, 1}}.of,
	}
}

func isGraph(s *scheduler) bool { return s.model.IsGraph() }

// suitsLinear leaves a graph to the matching, which refutes all that the linear program can.
func suitsLinear(s *scheduler) bool { return !isGraph(s) || !s.uses(nameMatching) }

func startMatching(s *scheduler, _ resources) (search.Engine, error) {
	m, wanted := s.model, s.call.Goal == search.First
	return search.Paced(func(spend func(int) bool) (search.Verdict, error) {
		r := matching.Solve(m, spend)
		if r.Weights == nil {
			return search.Verdict{Found: r.Found && wanted, Solution: r.Solution, GaveUp: !r.Found || !wanted}, nil
		}
		if refutes, _ := matching.Refutes(m, r.Weights); !refutes {
			return search.Verdict{}, errors.New("internal error: the matching gave a false refutation")
		}
		return search.Verdict{Count: new(big.Int)}, nil
	}), nil
}

// matchingFirst gives d only what a matching does not settle. On a bipartite graph that takes
// polynomial time, and usually less than presolving, so it runs alone and to its end.
func (p *portfolio) matchingFirst(d search.Driver) search.Driver {
	return func(ctx context.Context, m *model.Model, c *search.Call) error {
		if !p.matchesFirst(m) {
			return d(ctx, m, c)
		}
		if done, err := p.tryAlone(ctx, m, c, nameMatching, search.Huge); done || err != nil {
			return err
		}
		c.Stats.Method = ""
		return d(ctx, m, c)
	}
}

func (p *portfolio) matchesFirst(m *model.Model) bool {
	return p.uses(nameMatching) && !isTiny(m) && m.IsGraph() && matching.IsBipartite(m)
}

// refutedByMatching is matchingFirst for an optimiser, which has no use for just any solution.
// So it asks for a list, which the matching can give only if that is empty.
func (p *portfolio) refutedByMatching(ctx context.Context, m *model.Model, c *search.Call) (bool, error) {
	if !p.matchesFirst(m) {
		return false, nil
	}
	done := false
	alone := func(ctx context.Context, m *model.Model, c *search.Call) (err error) {
		done, err = p.tryAlone(ctx, m, c, nameMatching, search.Huge)
		return err
	}
	answer, err := c.Nest(ctx, alone, m, search.Request{Goal: search.List}, func(p search.Progress) search.Progress { return p })
	if err != nil || !done {
		return false, err
	}
	c.Stats.Method = answer.Stats.Method
	return true, nil
}
