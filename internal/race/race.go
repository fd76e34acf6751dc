// Package race chooses among ways to search one problem, by trying them.
//
// Sampling can size up a plain search tree, but not what a memo or learnt
// weights will save. So the leader runs in slices of doubling length, and between
// them the rivals get short trials, each on its own copy of the search. Whoever
// is forecast to finish soonest leads next. The trials are paid for out of a
// small part of the leader's forecast, so a tiny problem ends within its first
// slice and pays nothing, and a wrong forecast corrects itself.
package race

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/work"
)

// An Entrant prepares a rival, which is put off until it can be afforded.
type Entrant struct {
	// Cost guesses at the time that Prepare takes.
	Cost time.Duration
	// Prepare returns the rival's plan, or nil if it has none.
	Prepare func(ctx context.Context) (*work.Plan, error)
	// Whole says that it starts from the call's own pieces, not the Shortcut's.
	Whole bool
}

// A Race is the field for one call.
type Race struct {
	Threads  int
	Leader   *work.Plan // at the start
	Entrants []Entrant

	// Shortcut, unless nil, tries within a time limit to restate the search as a
	// smaller one, with weights.
	Shortcut func(ctx context.Context, sample Sampler, limit time.Duration) (Restated, error)

	// Gamble, unless nil, looks for one solution for so long, with no promise to
	// find one. It resumes where it left off.
	Gamble func(ctx context.Context, limit time.Duration) (s cover.Solution, found bool, err error)
	// GambleMethod names it.
	GambleMethod string
}

// A Sampler estimates the effort to search some pieces.
type Sampler func(pieces []work.Piece) (work.Estimate, error)

// Restated is the result of a Shortcut.
type Restated struct {
	State  *work.State // nil if nothing was gained
	Method string
	Retry  bool // more time might gain more
}

const (
	firstSlice = 300 * time.Microsecond
	minTrial   = 400 * time.Microsecond
	maxTrials  = 20 * time.Second // in all; after that the leader runs alone

	// The most that each may take, as a part of the leader's forecast.
	trialShare    = 0.06
	shortcutShare = 0.3
	gambleShare   = 0.25

	// A rival takes the lead if its forecast is under this part of the leader's.
	margin = 0.6
)

type racer struct {
	*work.Runner
	method string
}

// running is a race in progress.
type running struct {
	Race
	call    *work.Call
	whole   work.State
	start   Restated // what entrants that are not Whole start from
	leader  *racer
	first   *racer // the one with the Leader's plan
	rivals  []*racer
	decided bool

	tried, gambled time.Duration
	shortcutLimit  time.Duration // of the last attempt
}

// Run carries out a call.
func (r Race) Run(ctx context.Context, c *work.Call) error {
	first := &racer{work.NewRunner(work.NewPool(r.Leader, r.Threads), c.State), r.Leader.Method}
	whole := c.State
	run := running{Race: r, call: c, whole: whole, start: Restated{State: &whole}, leader: first, first: first}
	if c.Survey != nil {
		return run.survey(ctx)
	}
	for slice := firstSlice; ; slice = min(2*slice, time.Hour) {
		for _, step := range []func(context.Context, time.Duration) error{run.lead, run.gamble, run.shorten, run.challenge} {
			if err := step(ctx, slice); err != nil || run.decided {
				return err
			}
		}
	}
}

func (r *running) lead(ctx context.Context, slice time.Duration) (err error) {
	r.call.Stats.Method = r.leader.method
	if r.decided, err = r.call.Advance(ctx, r.leader.Runner, true, slice); err != nil || r.decided {
		return err
	}
	return r.forecast(ctx, r.leader, slice)
}

func (r *running) forecast(ctx context.Context, racer *racer, slice time.Duration) error {
	return racer.Forecast(ctx, min(max(slice/32, minTrial), 50*time.Millisecond))
}

// part returns a share of the time that the leader is forecast to take in all.
func (r *running) part(share float64) time.Duration {
	total := r.leader.Elapsed.Seconds() + r.leader.SecondsLeft()
	return time.Duration(min(share*total, 1e9) * float64(time.Second))
}

// gamble gives most of the time to the Gamble for as long as the complete search
// has no end in sight.
func (r *running) gamble(ctx context.Context, slice time.Duration) error {
	if r.Gamble == nil {
		return nil
	}
	for left := min(16*slice, r.part(gambleShare)-r.gambled); left >= minTrial; {
		began := time.Now()
		s, found, err := r.Gamble(ctx, min(left, max(minTrial, r.call.UntilWatch())))
		if found {
			r.call.Emit(s)
			r.call.Stats.Method, r.decided = r.GambleMethod, true
			return nil
		}
		if err = cmp.Or(err, r.call.Inform(ctx)); err != nil {
			return err
		}
		left -= time.Since(began)
		r.gambled += time.Since(began)
	}
	return nil
}

// shorten tries the Shortcut, and tries again whenever it can have four times as
// long. The first racer starts afresh on the result.
func (r *running) shorten(ctx context.Context, slice time.Duration) error {
	limit := min(r.part(shortcutShare), 100*slice)
	if r.call.Goal == work.First {
		limit = min(limit, slice) // a solution may come at any moment
	}
	if r.Shortcut == nil || limit < max(minTrial, 4*r.shortcutLimit) || limit > maxTrials {
		return nil
	}
	r.shortcutLimit = limit
	return r.restate(ctx, limit)
}

func (r *running) restate(ctx context.Context, limit time.Duration) error {
	restated, err := r.Shortcut(ctx, func(pieces []work.Piece) (work.Estimate, error) {
		return r.first.Sample(ctx, pieces, max(limit/16, minTrial))
	}, limit)
	if !restated.Retry {
		r.Shortcut = nil
	}
	if err != nil || restated.State == nil {
		return err
	}
	r.start = restated
	fresh := work.NewRunner(r.first.Pool, *restated.State)
	*r.first = racer{fresh, r.Leader.Method + "; " + restated.Method}
	return r.forecast(ctx, r.first, limit)
}

func (r *running) survey(ctx context.Context) error {
	if r.Shortcut != nil {
		if err := r.restate(ctx, 5*time.Second); err != nil {
			return err
		}
	}
	r.call.Stats.Method = r.first.method
	return r.call.Survey(r.Leader, *r.start.State)
}

// challenge spends what it may on the rivals, and then picks the leader.
func (r *running) challenge(ctx context.Context, slice time.Duration) error {
	began := time.Now()
	allowed := min(r.part(trialShare), maxTrials) - r.tried
	spare := func() time.Duration { return allowed - time.Since(began) }
	defer func() { r.tried += time.Since(began) }()

	for len(r.Entrants) > 0 && r.Entrants[0].Cost+2*minTrial < min(spare(), 8*slice) {
		if err := r.admit(ctx); err != nil {
			return err
		}
	}
	// The most promising rival gets half of the time, the next a quarter, and so on.
	// One that has had no trial has no forecast, so it comes first.
	byForecast := func(a, b *racer) int { return cmp.Compare(a.Left(), b.Left()) }
	slices.SortStableFunc(r.rivals, byForecast)
	trial := min(spare(), slice)
	for _, rival := range r.rivals {
		if trial /= 2; spare() < minTrial || trial < minTrial && rival.Elapsed > 0 {
			break
		}
		if err := r.try(ctx, rival, max(trial, minTrial)); err != nil || r.decided {
			return err
		}
	}

	for j, rival := range r.rivals {
		if rival.Elapsed == 0 && rival != r.first || rival.Left() >= margin*r.leader.Left() {
			continue
		}
		if r.call.Goal == work.List {
			// Solutions have been given out, so the newcomer must take over.
			rival.Runner, r.leader.Runner = work.NewRunner(rival.Pool, r.leader.State), work.NewRunner(r.leader.Pool, r.leader.State)
			r.leader, r.rivals[j] = rival, r.leader
			return nil
		}
		r.leader, r.rivals[j] = rival, r.leader
	}
	return nil
}

func (r *running) admit(ctx context.Context) error {
	entrant := r.Entrants[0]
	r.Entrants = r.Entrants[1:]
	plan, err := entrant.Prepare(ctx)
	if err != nil || plan == nil {
		return err
	}
	from, method := r.whole, plan.Method
	if !entrant.Whole && r.start.Method != "" {
		from, method = *r.start.State, method+"; "+r.start.Method
	}
	r.rivals = append(r.rivals, &racer{work.NewRunner(work.NewPool(plan, r.Threads), from), method})
	return nil
}

// try runs a rival in two steps, which shows its memo's trend, and forecasts it.
func (r *running) try(ctx context.Context, rival *racer, trial time.Duration) (err error) {
	for _, step := range []time.Duration{trial / 4, trial - trial/4} {
		if r.call.Goal == work.List {
			_, err = rival.Run(ctx, step, func(cover.Solution) bool { return true })
		} else if r.decided, err = r.call.Advance(ctx, rival.Runner, false, step); r.decided {
			r.call.Stats.Method = rival.method
		}
		if err != nil || r.decided {
			return err
		}
	}
	return r.forecast(ctx, rival, 4*trial)
}
