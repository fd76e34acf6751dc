package portfolio

import (
	"cmp"

	"github.com/dovetail/dovetail/internal/search"
)

// A share says how much effort an engine gets. It may change from one moment to the next.
type share struct {
	opening float64 // so much for each entry of the model, before the tree searches are set up;
	pace    float64 // then so many times each of the leader's slices,
	limit   float64 // but for now no more than this in all
	rivalry float64 // within the limit, it has at least so many times the effort of all the others
}

// allowance returns the effort that an engine may have had by now. What the limit holds back is not
// lost, so an engine catches up if the leader's forecast grows.
//
// One that expects to finish before the leader goes on for far longer. The leader still gets a slice
// now and then, since either forecast may be wrong.
func (s *scheduler) allowance(e *engine) float64 {
	sh := e.share(s, e)
	allowed := min(max(e.earned, sh.rivalry*s.givenToOthers(e)), sh.limit)
	if s.ahead(e) {
		return max(allowed, min(s.advantage(e)*s.led, 4*(s.led+s.leaderLeft())))
	}
	return allowed
}

// advantage returns how many times the leader's effort an engine gets that expects to finish first.
//
// Samples see neither pruning nor learnt impacts, so a young leader's forecast can be a thousand times too
// high. If the other engine will take long too, it is worth a fifth of the time to find that out.
func (s *scheduler) advantage(e *engine) float64 {
	const long, doubt = 3e10, 1000
	if e.left > long && s.leaderLeft() < doubt*e.left {
		return 4
	}
	return 2000
}

// givenToOthers returns the effort of all the engines but one.
func (s *scheduler) givenToOthers(but *engine) float64 {
	sum := s.led - but.given
	for _, e := range s.engines {
		sum += e.given
	}
	return sum
}

// longestTurn bounds an engine's turn where another may have the answer at any moment.
//
// That may be the leader, if one solution is sought. A turn is then short while the leader has hardly
// made a wrong turn, and may be on its way straight there. Or it may be clause learning, which has no forecast.
func (s *scheduler) longestTurn(e *engine) float64 {
	switch {
	case s.trees.leader == nil:
		return search.Huge
	case s.call.Goal != search.First:
		return s.turnBeside(s.find(nameLearning), e)
	}
	cost := s.trees.leader.tree().Cost
	if cost.Nodes < uint64(max(1, s.Threads)*(cost.Depth+cost.Depth/4)+8) {
		return s.slice / 4
	}
	return 32 * s.slice
}

// turnBeside returns the longest turn of e that does not keep a rival, which may be nil, waiting for long.
// The turns of tree searches and their assistants are never far longer than a slice.
func (s *scheduler) turnBeside(rival, e *engine) float64 {
	if rival == nil || rival == e || rival == s.apart || !s.wants(rival) || e.saves == inState || e.can == assist {
		return search.Huge
	}
	sh := rival.share(s, rival)
	if sh.rivalry < 1 || rival.given+rival.needs+minTurn > sh.limit {
		return search.Huge
	}
	return max(4*s.slice, rival.given/sh.rivalry/2)
}

// horizon returns the effort that the leader may take in all, at worst. It is never less than the
// leader has had, so a part of it is guaranteed however low the forecast is.
func (s *scheduler) horizon() float64 {
	if s.trees.leader == nil {
		return search.Huge
	}
	left := s.trees.leader.tree().LeftAtWorst()
	switch {
	case s.call.Goal != search.First:
		left /= 30 // symmetry, the memo or dynamic programming will often cut it
	case s.kind == dense && s.trees.symmetries == nil && s.find(nameSymmetry) != nil:
		left = s.trees.leader.tree().Left() / 30 // so will the first branch, once it is chosen
	case s.kind == dense: // whose trees are shallow, and easy to sample
		return s.leaderTotal() / 3
	}
	return s.led + left
}

// shares has an engine's opening and pace on each kind of model, where one solution is sought.
type shares [kinds]struct{ opening, pace float64 }

// of limits the share to a part of the horizon, so that a search which is about to end pays little.
//
// In a count or a list, these engines save time only if there is no solution or very few. So they
// all get the same small share, except on a formula.
func (by shares) of(s *scheduler, _ *engine) share {
	if s.call.Goal != search.First && s.kind != formula {
		return share{pace: 1, limit: s.horizon() / 64}
	}
	sh := by[s.kind]
	return share{opening: sh.opening, pace: sh.pace, limit: sh.pace / 8 * s.horizon()}
}

// linearShare is large on a board.
func linearShare(s *scheduler, e *engine) share {
	if fillsBoard(s) {
		learning := learningShare(s, e)
		return share{pace: 2 * learning.pace, limit: learning.limit}
	}
	return shares{graph: {0, 4}, sparse: {0, 4}, medium: {0, 1.5}, dense: {0, 0.25}, huge: {0, 0.25}, formula: {0, 1}}.of(s, e)
}

// beamShare has a low limit, since all that it spends on a puzzle with no solution is lost.
func beamShare(s *scheduler, e *engine) share {
	sh := shares{graph: {0, 0.3}, sparse: {0, 0.3}, medium: {0, 2}, dense: {0, 16}, huge: {1500, 16}}.of(s, e)
	if s.rationed && s.kind <= medium {
		sh = shares{graph: {0, 3}, sparse: {0, 30}, medium: {0, 16}}.of(s, e)
	}
	sh.limit = min(sh.limit, s.horizon()/4)
	return sh
}

// frontierShare is that of dynamic programming, which has a forecast of its own once it has chosen
// an order. Until then it needs little, but needs it early. Afterwards the forecast decides.
func frontierShare(s *scheduler, e *engine) share {
	sh := share{pace: 100, limit: s.horizon() / 50}
	switch {
	case countsModels(s):
		sh.opening, sh.limit = 1000, search.Huge
	case s.kind == formula:
		sh.limit = search.Huge
	case s.call.Goal == search.First: // it can only refute
		sh.pace = 0.3
	case s.call.Goal == search.List:
		sh.pace = 1
	case s.leaderGain() > memoRules && !s.hopeless(e): // it does the memo's work, only faster
		sh.limit = s.horizon() / 2
	case e.left > 0 && e.left < 4*s.leaderLeft(): // so near that a few more steps may put it ahead
		sh.limit = s.horizon() / 12
	case s.leaderGain() > memoPays || e.left == 0:
		sh.limit = s.horizon() / 25
	}
	forecast := cmp.Or(e.left, e.draft)
	if forecast > inReach && s.waitsForFactoring(forecast) {
		sh.pace = 15
	}
	if s.kind != formula {
		sh.limit = min(sh.limit, s.trailingLimit(e))
	}
	if s.call.Goal == search.Count && s.largeAndSparse {
		sh.opening = 3000
	}
	return sh
}

// leaderLeft is the leader's forecast, for another engine to compare its own with. A leader that
// lives on its memo usually takes far longer than it forecasts.
func (s *scheduler) leaderLeft() float64 {
	switch {
	case s.trees.leader == nil:
		return search.Huge
	case s.leaderGain() > memoPays:
		return 10 * s.trees.leader.tree().Left()
	}
	return s.trees.leader.tree().Left()
}

// bestTotal returns the least effort that any engine is forecast to take in all.
func (s *scheduler) bestTotal() float64 {
	if e := s.frontRunner(); e != nil {
		return e.given + cmp.Or(e.left, e.draft)
	}
	if s.trees.leader == nil {
		return search.Huge
	}
	return s.leaderTotal()
}

// ahead reports whether an engine expects to have the count before the leader does.
func (s *scheduler) ahead(e *engine) bool {
	left := cmp.Or(e.left, e.draft)
	return left > 0 && !e.closed && e.can&s.useful()&count != 0 && left < s.leaderLeft() && !s.waitsForFactoring(left)
}

// maxHopeless is the effort after which a hopeless engine is closed. Its tables would only
// take memory from the memo.
const maxHopeless = 3e8

// hopeless reports whether an engine forecasts far more than the leader does at worst.
func (s *scheduler) hopeless(e *engine) bool {
	return e.left > 0 && s.trees.leader != nil && e.left > 100*(s.led+s.trees.leader.tree().LeftAtWorst())
}
