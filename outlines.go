package dovetail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/longrun"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/relay"
	"github.com/dovetail/dovetail/internal/geometry/outline"
	"github.com/dovetail/dovetail/internal/solvers"
)

// An outlineSearch answers a question from a puzzle's outlines.
type outlineSearch struct {
	*question
	outlines *tiling.Outlines
	problem  *outline.Puzzle
	effort   float64                        // the most to spend, or 0 for any
	wanted   func([]outline.Placement) bool // whether a tiling stands for its class
	stats    cover.Stats
}

// findings are what one call of the search returns.
type findings struct {
	outline.Stats
	tiling []outline.Placement
	found  bool
	count  *big.Int
}

// byOutlines runs a search on outlines, if the question's route has one. If that gives no
// answer and no error, the question has been encoded, and its solver must answer.
func (q *question) byOutlines(ctx context.Context, search func(context.Context, *outlineSearch) error) (answered bool, _ error) {
	if !q.route.outlines {
		return false, q.encode(ctx)
	}
	s, err := q.newOutlineSearch(ctx)
	if errors.Is(err, errors.ErrUnsupported) && !q.names(solvers.Outline) {
		unencoded := q.encode(ctx)
		if !errors.Is(unencoded, cover.ErrTooLarge) {
			return false, unencoded
		}
		err = fmt.Errorf("its encoding is %w, and %w", cover.ErrTooLarge, err)
	}
	if err != nil {
		return false, refuse(fmt.Errorf("%s: %w", q.in.Name(), err))
	}
	err = s.run(ctx, search, q.route.effort)
	if errors.Is(err, outline.ErrEffort) || errors.Is(err, cover.ErrTooLarge) && s.effort > 0 {
		q.tried = s.stats
		err = q.encode(ctx)
		if err == nil {
			return false, nil
		}
		q.tried = cover.Stats{}
		if errors.Is(err, cover.ErrTooLarge) { // for this process's memory, say
			err = s.run(ctx, search, 0)
		}
	}
	s.stats.Engines[0].Answered = err == nil
	cover.ReportStats(ctx, s.stats)
	return true, blame(err)
}

func (q *question) newOutlineSearch(ctx context.Context) (s *outlineSearch, err error) {
	began := time.Now()
	s = &outlineSearch{question: q, wanted: func([]outline.Placement) bool { return true }}
	s.outlines, err = q.route.puzzle.Outlines(ctx)
	if err == nil && q.Distinct && q.kind.counts {
		s.wanted, err = s.outlines.Least()
		if err != nil {
			err = fmt.Errorf("--solver outline cannot go with --distinct here: %w", err)
		}
	}
	if err != nil {
		return nil, err
	}
	s.problem = s.outlines.Problem()
	s.stats = cover.Stats{Method: "search on outlines", Setup: time.Since(began), Solutions: new(big.Int), Engines: []cover.EngineStats{{Name: solvers.Outline}}}
	return s, nil
}

// run searches with so much effort at most, or for 0 with any.
func (s *outlineSearch) run(ctx context.Context, search func(context.Context, *outlineSearch) error, effort float64) error {
	began := time.Now()
	s.effort, s.stats.Solutions = effort, new(big.Int)
	err := search(ctx, s)
	s.stats.Search += time.Since(began)
	s.stats.Engines[0].Time = s.stats.Search
	return err
}

// call makes one call of the search, on other goroutines. With very many vertices a single step can
// outlast the time limit, and the call is then left behind. So it may change s only through the relay.
func (s *outlineSearch) call(ctx context.Context, work func(context.Context, outline.Options, *relay.Relay) (findings, error)) (findings, error) {
	o := outline.Options{Threads: s.threads(), MaxEffort: s.effort}
	f, err := relay.Run(ctx, func(ctx context.Context, r *relay.Relay) (findings, error) {
		due := time.Now().Add(s.interval())
		o.Progress = func(at outline.Stats) {
			if s.Progress != nil && time.Now().After(due) {
				due = time.Now().Add(s.interval())
				r.Call(func() { s.report(at) })
			}
		}
		return work(ctx, o, r)
	})
	s.stats.Nodes += f.Nodes
	s.stats.Engines[0].Effort += f.Effort
	return f, err
}

func (s *outlineSearch) report(at outline.Stats) {
	seen := new(big.Int).Set(s.stats.Solutions)
	s.Progress(Progress{Progress: longrun.Progress{Solutions: seen, Nodes: s.stats.Nodes + at.Nodes, Seconds: time.Since(s.began).Seconds()}})
}

func (s *outlineSearch) find(ctx context.Context) (findings, error) {
	return s.call(ctx, func(ctx context.Context, o outline.Options, _ *relay.Relay) (f findings, err error) {
		f.tiling, f.found, f.Stats, err = s.problem.Find(ctx, o)
		return f, err
	})
}

func (s *outlineSearch) solve(ctx context.Context) (Solution, bool, error) {
	f, err := s.find(ctx)
	if err != nil || !f.found {
		return Solution{}, false, err
	}
	s.stats.Solutions.SetInt64(1)
	solution, err := s.accept(ctx, f.tiling)
	return solution, err == nil, err
}

// each calls visit with every tiling that is wanted, until that returns false.
func (s *outlineSearch) each(ctx context.Context, visit func([]outline.Placement) bool) error {
	f, err := s.call(ctx, func(ctx context.Context, o outline.Options, r *relay.Relay) (f findings, err error) {
		var seen int64
		f.Stats, err = s.problem.List(ctx, o, func(found []outline.Placement) bool {
			seen++
			if !s.wanted(found) {
				return true
			}
			more := false
			r.Call(func() {
				s.stats.Solutions.SetInt64(seen)
				more = visit(found)
			})
			return more
		})
		f.count = big.NewInt(seen)
		return f, err
	})
	s.stats.Solutions = cmp.Or(f.count, s.stats.Solutions)
	return err
}

// count counts classes by listing their members.
func (s *outlineSearch) count(ctx context.Context) (*big.Int, error) {
	if s.Distinct {
		var classes int64
		err := s.each(ctx, func([]outline.Placement) bool {
			classes++
			return true
		})
		return big.NewInt(classes), err
	}
	f, err := s.call(ctx, func(ctx context.Context, o outline.Options, _ *relay.Relay) (f findings, err error) {
		f.count, f.Stats, err = s.problem.Count(ctx, o)
		return f, err
	})
	s.stats.Solutions = cmp.Or(f.count, s.stats.Solutions)
	return f.count, err
}

// list cannot give way to a solver once it has yielded. So a limit on its effort is one on
// finding the first tiling.
func (s *outlineSearch) list(ctx context.Context, yield func(Solution) bool) (err error) {
	if s.effort > 0 {
		f, err := s.find(ctx)
		if !f.found {
			return err
		}
		s.effort = 0
	}
	stopped := s.each(ctx, func(found []outline.Placement) bool {
		var solution Solution
		solution, err = s.accept(ctx, found)
		return err == nil && yield(solution)
	})
	return cmp.Or(err, stopped)
}

// accept checks a tiling against the puzzle as it was given, before any division.
func (s *outlineSearch) accept(ctx context.Context, found []outline.Placement) (_ Solution, err error) {
	placements := s.outlines.Decode(found)
	if s.route.division != nil {
		placements = s.route.division.Multiply(placements)
	}
	return s.acceptTiling(ctx, placements)
}
