package portfolio

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search"
)

// serving returns the abilities that serve a goal.
func serving(goal search.Goal) ability {
	switch goal {
	case search.First:
		return find | refute | assist
	case search.List:
		return list | refute | assist
	case search.Count:
		return count | refute | assist
	case search.Survey:
		return count | assist
	default:
		return optimize
	}
}

// useful returns those abilities that could still end the call, in an engine that is not a tree
// search. Such an engine starts afresh, and works on the whole model.
func (s *scheduler) useful() ability {
	useful := serving(s.call.Goal)
	single, byTrees := len(s.whole.Pending) == 1, s.foundByTrees()
	if byTrees.Sign() > 0 || s.listing.found > 0 {
		useful &^= refute
	}
	if !single && !s.call.Entire { // the model has solutions that are not the call's
		useful &^= count
	}
	// To list beside a tree search is worth while only where solutions are few and hard to find.
	outpaced := byTrees.Cmp(big.NewInt(s.listing.found)) > 0 || s.listing.found >= maxListed || s.listing.forgets
	if !single || outpaced && s.hasTrees() {
		useful &^= list
	}
	return useful
}

// foundByTrees returns how many solutions the leaders have counted or given out.
func (s *scheduler) foundByTrees() *big.Int {
	if s.call.Goal == search.List {
		return big.NewInt(s.call.Emitted() - s.listing.found)
	}
	return new(big.Int).Sub(s.call.State.Count, s.whole.Count)
}

// wants reports whether an engine is to be run.
func (s *scheduler) wants(e *engine) bool {
	return !s.done && !e.closed && (e.saves == inState || e.can&s.useful() != 0)
}

// canFinish reports whether the engines that are left would give the answer, whatever it is.
func (s *scheduler) canFinish() bool {
	return slices.ContainsFunc(s.engines, func(e *engine) bool {
		decides := e.can&(find|refute) == find|refute && !e.partial && s.call.Goal == search.First
		return s.wants(e) && (decides || e.saves == inState || !e.partial && e.can&s.useful()&(count|list|optimize) != 0)
	})
}

// accept acts on an engine's verdict.
func (s *scheduler) accept(e *engine, v search.Verdict) (err error) {
	e.left, e.draft, e.rough, e.needs = v.Left, v.Draft, v.Rough, v.Needs
	switch {
	case v.Done:
		s.answered(e)
	case v.Found:
		err = s.acceptSolution(e, v.Solution)
	case v.Count != nil:
		err = s.acceptCount(e, v.Count)
	case v.GaveUp || s.hopeless(e) && e.given > maxHopeless:
		s.closeEngine(e)
	}
	s.forecastForWatcher()
	return err
}

func (s *scheduler) answered(e *engine) {
	s.done, s.call.Stats.Method, s.call.Leader = true, e.describe(), e.asLeader()
	s.call.Record(cover.EngineStats{Name: e.name, Answered: true})
}

func (s *scheduler) acceptSolution(e *engine, options []int32) error {
	c := s.call
	switch {
	case !s.model.Solves(options):
		return fmt.Errorf("internal error: %s gave a false solution", e.name)
	case c.Goal == search.First:
		c.Emit(search.Solution(s.model, s.model.Saturate(options)))
		s.answered(e)
		return nil
	case s.useful()&list == 0: // the leader got there first, on another thread
		s.closeEngine(e)
		return nil
	}
	if s.listing.found == 0 {
		s.beginListing(e)
	}
	s.listing.found++
	if !c.Emit(search.Solution(s.model, options)) {
		s.answered(e)
	}
	return nil
}

// acceptCount takes the number of solutions of the whole model.
func (s *scheduler) acceptCount(e *engine, n *big.Int) error {
	c := s.call
	switch {
	case n.Sign() == 0 && s.useful()&refute == 0:
		return fmt.Errorf("internal error: %s refuted a problem that has solutions", e.name)
	case n.Sign() == 0:
		c.State = search.State{Count: s.whole.Count}
	case len(s.whole.Pending) == 1 && (c.Goal == search.Count || e.can&list != 0):
		n = new(big.Int).Mul(n, s.whole.Pending[0].Weight)
		c.State = search.State{Count: n.Add(n, s.whole.Count)}
	case s.call.Entire && c.Goal == search.Count: // the model is the whole problem
		c.State = search.State{Count: n}
	default: // a count is no answer to this call
		s.closeEngine(e)
		return nil
	}
	s.answered(e)
	return nil
}

// maxListed is the most solutions that an engine lists beside a tree search.
const maxListed = 1000

// A listing lets the leader and one other engine both give out solutions, each of them once.
// The other gives its first only if the leader has given none, and from then on all are
// remembered. It soon has to stop, which bounds the memory.
type listing struct {
	found    int64                     // by the other engine
	original func(cover.Solution) bool // the call's own Emit
	forgets  bool                      // what the leader gives is no longer remembered
}

// beginListing prepares for an engine's first solution. On a formula, where tree searches do
// badly, it lists them all. Nothing need then be remembered.
func (s *scheduler) beginListing(e *engine) {
	if s.kind == formula || !s.hasTrees() {
		s.closeOthers(e)
		s.trees.leader, s.trees.favourite, s.call.Stats.Method = nil, nil, e.method
		return
	}
	l, given := &s.listing, map[string]bool{}
	l.original = s.call.Emit
	s.call.Emit = func(solution cover.Solution) bool {
		key := fmt.Sprint(solution)
		if given[key] {
			return true
		}
		l.forgets = len(given) >= 2*maxListed
		if !l.forgets {
			given[key] = true
		}
		return l.original(solution)
	}
}

func (l *listing) restore(c *search.Call) {
	if l.original != nil {
		c.Emit = l.original
	}
}

// frontRunner returns the engine, other than a tree search, that expects to finish first, or nil.
func (s *scheduler) frontRunner() *engine {
	for _, e := range s.engines {
		if s.ahead(e) {
			return e
		}
	}
	return nil
}

// forecastForWatcher has the call's forecast come from the engine that expects to finish first.
func (s *scheduler) forecastForWatcher() {
	s.call.Outlook = nil
	if e := s.frontRunner(); e != nil {
		seconds := cmp.Or(e.left, e.draft) / e.given * e.elapsed.Seconds()
		if e.rough {
			seconds = 0
		}
		s.call.Outlook = func() float64 { return seconds }
	}
}

// announceLeader tells a call that is cut short which engine was likeliest to answer it.
func (s *scheduler) announceLeader() {
	if e := s.frontRunner(); e != nil {
		s.call.Leader = e.asLeader()
		return
	}
	e := s.find(nameLearning)
	if e != nil && s.wants(e) && e.given > s.led { // as on a formula; it has no forecast
		s.call.Leader, s.call.Outlook = e.asLeader(), func() float64 { return 0 }
	}
}

func (e *engine) asLeader() search.Leader {
	if e.saves == inState {
		return search.Leader{Name: e.name, Tree: true, Runner: e.tree().Runner}
	}
	return search.Leader{Name: e.name}
}
