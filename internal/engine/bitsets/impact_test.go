package bitsets

import (
	"context"
	"testing"

	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// The strip's cells have the fewest options, but the pigeons are why there is no solution.
func TestGuidingFindsTheItemsThatMatter(t *testing.T) {
	pigeons := "a b c d e | 1 2 3 4\n"
	for _, pigeon := range "abcde" {
		for _, hole := range "1234" {
			pigeons += string(pigeon) + " " + string(hole) + "\n"
		}
	}
	p := covertest.Union(covertest.Dominoes(2, 24), covertest.Parse(t, pigeons))
	var nodes [2]uint64
	for j, omit := range []Technique{Pruning, Pruning | Guiding} {
		answer, err := fixed(kernel.Best(), Fewest, false, 0, omit|Flooding).Run(t.Context(), p, search.Request{Goal: search.Count})
		if err != nil || answer.State.Count.Sign() != 0 {
			t.Fatalf("the count was %v, %v", answer.State.Count, err)
		}
		nodes[j] = answer.Stats.Nodes
	}
	if 5*nodes[0] > nodes[1] {
		t.Errorf("%d nodes with guiding, and %d without", nodes[0], nodes[1])
	}
}

// A searcher with a long life behind it prunes the root, and every node of a size that is new to it.
func TestPruningNearTheRootLosesNoSolution(t *testing.T) {
	dropped := int32(0)
	veteran := search.Driver(func(ctx context.Context, m *model.Model, c *search.Call) error {
		l, err := NewLayout(ctx, m, kernel.Best())
		if err != nil {
			return err
		}
		s := l.NewEngine(Strategy{}).newSearcher()
		s.lifetime.Effort = 1e12
		err = c.Finish(ctx, &search.Plan{Model: m, NewSearcher: func() (search.Searcher, error) { return s, nil }}, 1)
		if s.viable != nil {
			dropped += m.Options() - common(s.viable, s.viable)
		}
		return err
	})
	covertest.RunRandom(t, veteran, 300)
	covertest.RunMedium(t, veteran)
	if dropped == 0 {
		t.Error("no option was dropped at the root")
	}
}
