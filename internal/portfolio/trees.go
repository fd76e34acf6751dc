package portfolio

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/symmetry"
)

const (
	minTrial    = 4e5 // a shorter trial shows nothing
	maxForecast = 3e7 // the most effort for one forecast

	memoPays  = 3  // past this gain from a memo, forecasts mean little and symmetry may do harm
	memoRules = 30 // past this gain, only the memo matters
)

// trees is what a scheduler knows of its tree searches.
//
// Each works on its own copy of the call's state. Sampling can size up a plain search tree, but not
// what a memo or learnt weights will save. So each gets short trials, and is judged by its own forecast.
type trees struct {
	leader    *engine // its state is the call's; nil before the first round, or if there is no tree search
	favourite *engine // the first leader, which is usually the best

	start       search.State         // from which a new search starts: the best split so far, by symmetry or by first branches
	split       string               // describes that split, or is "" if there is none
	worth       float64              // see [symmetry.Result]
	symmetries  *symmetry.Symmetries // nil until they have been found
	layouts     layouts
	forecasting float64 // the effort of the leaders' forecasts
	notes       string  // what the size of the model has ruled out, for the statistics
}

// A tree is a tree search as a [search.Engine].
type tree struct {
	*search.Runner
	scheduler *scheduler
	split     string // describes the split that it started from, if any
	inOrder   bool   // it branches along the item order, which is for the sake of the memo
	needsMemo bool   // it has no other merit
}

// newTree returns a search that starts from the best split so far.
func (s *scheduler) newTree(pool *search.Pool) *tree {
	return &tree{Runner: search.NewRunner(pool, s.trees.start), scheduler: s, split: s.trees.split}
}

// tree returns an engine that is a tree search as such, or nil if it is not, or is not running.
func (e *engine) tree() *tree {
	t, _ := e.Engine.(*tree)
	return t
}

func (t *tree) method() string {
	if t.split == "" {
		return t.Pool.Plan().Method
	}
	return t.Pool.Plan().Method + "; " + t.split
}

// Run gives the search a trial. That is in two steps, the second three times the first, which
// shows the trend of its memo.
func (t *tree) Run(ctx context.Context, effort float64) (v search.Verdict, err error) {
	before := t.Cost.Effort
	for _, step := range []float64{effort / 4, effort * 3 / 4} {
		v.Done, err = t.advance(ctx, step)
		if err != nil || v.Done {
			return v, err
		}
	}
	spent, err := t.forecast(ctx, effort/8)
	// A trial that is short beside the effort so far would not change the forecast.
	return search.Verdict{Spent: max(effort, t.Cost.Effort-before) + spent, Needs: max(minTrial, t.Cost.Effort/8)}, err
}

func (t *tree) advance(ctx context.Context, effort float64) (done bool, err error) {
	c := t.scheduler.call
	if c.Goal != search.List {
		return c.Advance(ctx, t.Runner, false, effort)
	}
	// Only the leader may give out solutions.
	before, began := t.Cost.Effort, time.Now()
	_, err = t.RunTo(ctx, search.Limit{Time: search.Forever, Effort: effort, Lent: c.Lent}, func(cover.Solution) bool { return true })
	c.Record(cover.EngineStats{Name: t.Pool.Plan().Name, Effort: t.Cost.Effort - before, Time: time.Since(began)})
	return false, err
}

func (t *tree) forecast(ctx context.Context, effort float64) (spent float64, err error) {
	began := time.Now()
	spent, err = t.Forecast(ctx, min(effort, maxForecast))
	t.scheduler.call.Record(cover.EngineStats{Name: t.Pool.Plan().Name, Effort: spent, Time: time.Since(began)})
	return spent, err
}

// Close has nothing to add, since the call has been told of each node.
func (*tree) Close(*cover.Stats) {}

func (s *scheduler) hasTrees() bool {
	return slices.ContainsFunc(s.engines, func(e *engine) bool { return e.saves == inState && !e.closed })
}

// startLeader sets up the first tree search that can be. It is no error if there is none.
func (s *scheduler) startLeader() error {
	for _, e := range s.engines {
		if e.saves != inState {
			continue
		}
		if err := s.start(e); err != nil {
			return err
		}
		if !e.closed {
			s.trees.leader, s.trees.favourite = e, e
			break
		}
	}
	return nil
}

// lead gives the leader its slice, and brings its forecast up to date.
func (s *scheduler) lead(ctx context.Context) error {
	e := s.trees.leader
	if e == nil {
		return nil
	}
	t := e.tree()
	s.call.Stats.Method = t.method()
	done, err := s.call.Advance(ctx, t.Runner, true, s.slice)
	if done {
		s.answered(e)
	}
	// Even the least sample of a deep tree can cost more than many slices, and one solution may be near.
	if err != nil || done || s.call.Goal == search.First && s.trees.forecasting > s.call.Spent()/20 {
		return err
	}
	spent, err := t.forecast(ctx, s.slice/40)
	s.trees.forecasting += spent
	s.forecastForWatcher()
	return err
}

// leaderGain returns the factor by which its memo has sped the leader up.
func (s *scheduler) leaderGain() float64 {
	if s.trees.leader == nil {
		return 1
	}
	return s.trees.leader.tree().Gain()
}

// leaderTotal returns the effort that the leader is forecast to take in all.
func (s *scheduler) leaderTotal() float64 { return s.led + s.trees.leader.tree().Left() }

// trialBudget returns the effort for trying other tree searches. It is a small part of the leader's
// total, but more once a memo pays, since the searches then differ most and the forecast is too low.
// After half a minute of trials the best search is known. One solution is likelier to come from an
// engine of another kind, so trials then get less.
func (s *scheduler) trialBudget() share {
	if s.trees.leader == nil {
		return share{}
	}
	sh := share{pace: 2, limit: s.leaderTotal() / 20}
	if s.leaderGain() > memoPays {
		sh.limit = max(sh.limit, s.led/3)
	}
	if s.call.Goal == search.First {
		sh.pace = 0.5
	}
	sh.limit = min(sh.limit, maxTrials)
	return sh
}

const maxTrials = 3e10

// treeShare is that of a tree search that does not lead: a quarter of the budget for trials, until it
// has had a fair chance and is far behind. Forecasts are rough, so a displaced favourite keeps much
// more, unless the leader is ahead beyond doubt.
func treeShare(s *scheduler, e *engine) share {
	sh, t := s.trialBudget(), e.tree()
	if t != nil {
		leader := s.trees.leader.tree()
		margin := 100.0
		if s.trees.leader.name == nameScaling {
			margin = 4
		}
		if e == s.trees.favourite && leader.LeftAtWorst() > t.Left()/margin {
			return share{pace: 0.25, limit: maxTrials}
		}
		if s.outlook(e) > 6*leader.Left() && t.Gain() < memoPays && t.Cost.Effort > s.leaderTotal()/400 {
			return share{}
		}
	}
	return share{pace: sh.pace / 4, limit: sh.limit / 4}
}

// outlook is a search's forecast, weighed by what is known of its kind. The favourite is trusted,
// and others are taken at their worst. One that is made for the memo starts slowly, and does better
// than its forecast. But if its memo does nothing, a low forecast is more likely a poor sample.
func (s *scheduler) outlook(e *engine) float64 {
	t := e.tree()
	switch {
	case s.trees.leader.name == nameScaling && e != s.trees.leader && t.Gain() <= memoPays:
		return 2 * t.LeftAtWorst() // on the problems that suit scaling, samples fall far short
	case e == s.trees.favourite && t.Gain() <= memoPays:
		return 0.4 * t.Left()
	case t.inOrder && t.Gain() > memoRules:
		return t.Left() / 8
	case t.needsMemo && t.Gain() <= memoPays:
		return 4 * t.LeftAtWorst()
	}
	return t.LeftAtWorst()
}

// elect picks the leader for the next round. A challenger must be ahead by a margin.
func (s *scheduler) elect() {
	best := s.trees.leader
	for _, e := range s.engines {
		tried := e.tree() != nil && (e.tree().Cost.Effort >= minTrial || e == s.trees.favourite)
		if tried && s.outlook(e) < 0.8*s.outlook(best) {
			best = e
		}
	}
	if best != s.trees.leader && s.call.Goal == search.List {
		// Solutions have been given out, so it takes over where the leader stands, and for good.
		best.tree().Runner = search.NewRunner(best.tree().Pool, s.trees.leader.tree().State)
		s.trees.favourite = best
		for _, e := range s.engines {
			if e != best && (e.saves == inState || e.can == assist) {
				s.closeEngine(e)
			}
		}
	}
	s.trees.leader = best
}

// surveyEffort is the most for symmetries before an estimate or a cut into shards. The first branch gets half.
const surveyEffort = 3e9

// survey outlines the first leader's search, split by symmetry and by its first branches if that pays.
func (s *scheduler) survey(ctx context.Context) error {
	if err := s.startLeader(); err != nil {
		return err
	}
	if s.trees.leader == nil {
		return cmp.Or(s.tooLarge, ErrNoEngine)
	}
	limit := cmp.Or(s.call.Limit, surveyEffort)
	if s.find(nameSymmetry) != nil {
		if _, err := (&splitter{scheduler: s}).attempt(ctx, limit); err != nil {
			return err
		}
	}
	if t := s.trees.favourite.tree(); s.find(nameFirstBranch) != nil {
		if _, err := t.forecast(ctx, limit/100); err != nil {
			return err
		}
		if _, err := (&chooser{scheduler: s}).Run(ctx, min(limit/2, t.Left()/16)); err != nil {
			return err
		}
	}
	t, from := s.trees.favourite.tree(), s.trees.start
	s.call.Stats.Method = t.method() + s.trees.notes
	s.call.Outline = search.Outline{Count: from.Count, Trees: []search.Tree{{Plan: t.Pool.Plan(), Roots: from.Pending}}}
	return nil
}
