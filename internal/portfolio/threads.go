package portfolio

import (
	"context"
	"errors"
	"time"

	"github.com/dovetail/dovetail/internal/search"
)

// errOvertaken ends a round because the engine that runs apart has a verdict.
var errOvertaken = errors.New("another thread has the answer")

// busiestSerial returns the engine that should have a thread to itself in this round, or nil.
// It is one that can use no more than that, and is due at least as much as the leader.
func (s *scheduler) busiestSerial() (busiest *engine) {
	if s.Threads <= 1 || s.trees.leader == nil {
		return nil
	}
	most := s.slice
	for _, e := range s.engines {
		if !e.serial || e.Engine == nil || !s.wants(e) {
			continue
		}
		sh := e.share(s, e)
		due := min(sh.pace*s.slice, sh.limit-e.given, s.longestTurn(e))
		if due >= most {
			busiest, most = e, due
		}
	}
	return busiest
}

// sideBySide runs a round, and meanwhile the busiest serial engine on a thread of its own.
func (s *scheduler) sideBySide(ctx context.Context, round func(context.Context) error) error {
	e := s.busiestSerial()
	if e == nil {
		return round(ctx)
	}
	s.apart, s.call.Lent = e, 1
	roundCtx, stopRound := context.WithCancelCause(ctx)
	defer stopRound(nil)
	var verdict search.Verdict
	var failure error
	began, done := time.Now(), make(chan struct{})
	go func() {
		defer close(done)
		verdict, failure = e.Run(roundCtx, search.Huge)
		if failure == nil && (verdict.Count != nil || verdict.Found && s.call.Goal == search.First) {
			stopRound(errOvertaken)
		}
	}()
	err := func() error {
		defer func() { // even if a user's Emit panics
			stopRound(nil)
			<-done
		}()
		return round(roundCtx)
	}()
	s.apart, s.call.Lent = nil, 0
	// It took no time from the others, so its share is charged no more than the leader's slice.
	given := e.given + s.slice
	e.earned += s.slice
	s.charge(e, verdict.Spent, time.Since(began))
	e.given = given
	switch {
	case s.done || err != nil && context.Cause(roundCtx) != errOvertaken: //nolint:errorlint // it is that very value
		return err
	case failure != nil: // it was stopped, with the round
		return ctx.Err()
	}
	return s.accept(e, verdict)
}
