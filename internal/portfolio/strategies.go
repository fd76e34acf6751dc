package portfolio

import (
	"context"
	"errors"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/engine/bitsets"
	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/engine/dancinglinks"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/order"
)

// linksSetup is the effort for each entry to set up a tree search.
const linksSetup = 30

// suitsLinks reports whether a node costs far more with bitsets than with lists, or the bitsets
// along one path would not stay in the cache.
func suitsLinks(s *scheduler) bool {
	m := s.model
	return bitsets.NodeCost(m) > 4*dancinglinks.NodeCost(m) || m.Exact == 0 && bitsets.PathBits(m) > 1<<28
}

// linksShare is for where bitsets are the first choice. Lists can then win only if a node is costly.
func linksShare(s *scheduler, e *engine) share {
	if bitsets.NodeCost(s.model) < 3000 {
		return share{}
	}
	return treeShare(s, e)
}

func startLinks(s *scheduler, with resources) (search.Engine, error) {
	plan, err := dancinglinks.Plan(s.lifetime, s.model)
	if err != nil {
		return nil, err
	}
	return s.newTree(search.NewPool(plan, with.threads)), nil
}

func finishWithLinks(ctx context.Context, m *model.Model, c *search.Call) error {
	plan, err := dancinglinks.Plan(ctx, m)
	if err != nil {
		return err
	}
	return c.Finish(ctx, plan, 1)
}

// layouts are the model as bits, which the bitset engine's strategies share.
type layouts struct {
	given   *bitsets.Layout // with the items in the file's order
	refusal error           // why there is none
	ordered *bitsets.Layout // nil until it has been paid for
}

// layout returns the best layout so far, or refuses with [cover.ErrTooLarge].
func (s *scheduler) layout() (*bitsets.Layout, error) {
	l := &s.trees.layouts
	if l.ordered != nil {
		return l.ordered, nil
	}
	if l.given == nil && l.refusal == nil {
		l.given, l.refusal = bitsets.NewLayout(s.lifetime, s.model, kernel.Best())
		switch {
		case errors.Is(l.refusal, cover.ErrTooLarge):
			s.trees.notes += "; too large for bitsets, so no memo"
		case l.refusal == nil && s.uses(nameMemo) && !l.given.CanRecall():
			s.trees.notes += "; too many items for the memo"
		}
	}
	return l.given, l.refusal
}

// bitsetPool returns the threads for a strategy. If it has memory, that is for a memo.
func (s *scheduler) bitsetPool(name string, l *bitsets.Layout, strategy bitsets.Strategy) *search.Pool {
	if !s.uses(nameMemo) {
		strategy.Memory = nil
	}
	if !s.uses(nameImpacts) {
		strategy.Omit |= bitsets.Guiding
	}
	plan := l.NewEngine(strategy).Plan()
	plan.Name = name
	return search.NewPool(plan, s.Threads)
}

// startBitset branches on the item with the fewest options.
func startBitset(s *scheduler, with resources) (search.Engine, error) {
	l, err := s.layout()
	if err != nil {
		return nil, err
	}
	return s.newTree(s.bitsetPool(nameBitset, l, bitsets.Strategy{Memory: with.memory})), nil
}

// startWeighted branches where the search has often failed. It makes its own order.
func startWeighted(s *scheduler, _ resources) (search.Engine, error) {
	if _, err := s.layout(); err != nil {
		return nil, err
	}
	return s.newTree(s.bitsetPool(nameWeighted, s.trees.layouts.given, bitsets.Strategy{Rule: bitsets.Weighted})), nil
}

// startFirstItem branches on the first open item.
func startFirstItem(s *scheduler, with resources) (search.Engine, error) {
	l, err := s.layout()
	if err != nil {
		return nil, err
	}
	t := s.newTreeInOrder(s.bitsetPool(nameFirstItem, l, bitsets.Strategy{Memory: with.memory, Rule: bitsets.First}))
	t.needsMemo = true
	return t, nil
}

// suitsFitTables reports whether the kernel is slow on the model. Fit tables need none.
func suitsFitTables(s *scheduler) bool {
	return hasExactItems(s) && (kernel.Best() == kernel.Portable || suitsLinks(s))
}

// startFitTables is startFirstItem, by look-ups.
func startFitTables(s *scheduler, with resources) (search.Engine, error) {
	l, err := s.layout()
	if err != nil {
		return nil, err
	}
	if !l.CanFit() {
		return nil, errWithdrawn
	}
	return s.newTreeInOrder(s.bitsetPool(nameFit, l, bitsets.Strategy{Memory: with.memory, Rule: bitsets.First, Fit: true})), nil
}

// newTreeInOrder starts from the call's own subproblems. Those of a split would share few states.
func (s *scheduler) newTreeInOrder(pool *search.Pool) *tree {
	return &tree{Runner: search.NewRunner(pool, s.whole), scheduler: s, inOrder: true}
}

// inOrderShare waits for the item order. It equals the leader's where only the memo matters, since
// a fixed order makes states recur most.
func inOrderShare(s *scheduler, e *engine) share {
	switch {
	case s.find(nameOrder) != nil:
		return share{}
	case s.leaderGain() > memoRules && !s.trees.leader.tree().inOrder:
		return share{pace: 1, limit: maxTrials}
	}
	return treeShare(s, e)
}

// orderShare is the whole budget for trials, since most of them wait for the order.
func orderShare(s *scheduler, _ *engine) share { return s.trialBudget() }

// startOrder arranges the items so that the frontier stays narrow. The bitset engine goes on in that
// order, which breaks its ties, unless its memo is already worth more than that.
func startOrder(s *scheduler, _ resources) (search.Engine, error) {
	if _, err := s.layout(); err != nil {
		return nil, err
	}
	items, err := order.Best(s.lifetime, s.model)
	if err != nil {
		return nil, err
	}
	if slices.IsSorted(items) { // the file's order stands
		return nil, errWithdrawn
	}
	l, err := bitsets.NewLayout(s.lifetime, s.model.Reorder(items), kernel.Best())
	if err != nil {
		return nil, err
	}
	s.trees.layouts.ordered = l
	var pool *search.Pool
	for _, e := range s.engines {
		t := e.tree()
		if e.name != nameBitset || t == nil || t.Gain() > memoRules {
			continue
		}
		if pool == nil {
			pool = s.bitsetPool(nameBitset, l, bitsets.Strategy{Memory: e.memory})
		}
		t.Pool = pool
	}
	return nil, errWithdrawn
}
