package dovetail

import (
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
	"github.com/dovetail/dovetail/internal/geometry/tilecheck"
	"github.com/dovetail/dovetail/internal/longrun/progress"
	"github.com/dovetail/dovetail/internal/solvers"
	"github.com/dovetail/dovetail/internal/view"
)

// An outlineSearch answers a question from a puzzle's outlines.
type outlineSearch struct {
	*question
	outlines *tiling.Outlines
	problem  *outline.Puzzle
	options  outline.Options
	wanted   func([]outline.Placement) bool // whether a tiling stands for its class
	stats    cover.Stats
	relay    *relay.Relay // runs what the caller has supplied
}

// byOutlines runs a search on outlines, if the question's route has one. If that gives no
// answer and no error, the question has been encoded, and its solver must answer.
func (q *question) byOutlines(ctx context.Context, search func(context.Context, *outlineSearch) error) (answered bool, _ error) {
	if !q.route.outlines {
		return false, q.encode(ctx)
	}
	s, err := q.newOutlineSearch(ctx)
	if errors.Is(err, errors.ErrUnsupported) && !q.names(solvers.Outline) {
		return false, q.encode(ctx)
	} else if err != nil {
		return false, refuse(fmt.Errorf("%s: %w", q.in.Name(), err))
	}
	err = s.run(ctx, search, q.route.effort)
	if errors.Is(err, outline.ErrEffort) || errors.Is(err, cover.ErrTooLarge) && s.options.MaxEffort > 0 {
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
	s = &outlineSearch{question: q, options: outline.Options{Threads: q.threads()}, wanted: func([]outline.Placement) bool { return true }}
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
	due := began.Add(progress.Interval)
	s.options.Progress = func(at outline.Stats) {
		if q.Progress == nil || time.Now().Before(due) {
			return
		}
		due = time.Now().Add(progress.Interval)
		report := longrun.Progress{Solutions: new(big.Int).Set(s.stats.Solutions), Nodes: s.stats.Nodes + at.Nodes, Seconds: time.Since(began).Seconds()}
		s.relay.Call(func() { q.Progress(Progress{Progress: report}) })
	}
	return s, nil
}

// run searches with so much effort at most, or for 0 with any.
func (s *outlineSearch) run(ctx context.Context, search func(context.Context, *outlineSearch) error, effort float64) (err error) {
	began := time.Now()
	s.options.MaxEffort, s.stats.Solutions = effort, new(big.Int)
	relay.Run(ctx, func(ctx context.Context, r *relay.Relay) {
		s.relay = r
		err = search(ctx, s)
	})
	s.stats.Search += time.Since(began)
	s.stats.Engines[0].Time = s.stats.Search
	return err
}

func (s *outlineSearch) note(work outline.Stats) {
	s.stats.Nodes += work.Nodes
	s.stats.Engines[0].Effort += work.Effort
}

func (s *outlineSearch) find(ctx context.Context) ([]outline.Placement, bool, error) {
	found, ok, work, err := s.problem.Find(ctx, s.options)
	s.note(work)
	return found, ok, err
}

func (s *outlineSearch) solve(ctx context.Context) (Solution, bool, error) {
	found, ok, err := s.find(ctx)
	if err != nil || !ok {
		return Solution{}, false, err
	}
	s.stats.Solutions.SetInt64(1)
	solution, err := s.accept(ctx, found)
	return solution, err == nil, err
}

// each calls visit with every tiling that is wanted, until that returns false.
func (s *outlineSearch) each(ctx context.Context, visit func([]outline.Placement) bool) error {
	one := big.NewInt(1)
	work, err := s.problem.List(ctx, s.options, func(found []outline.Placement) bool {
		s.stats.Solutions.Add(s.stats.Solutions, one)
		return !s.wanted(found) || visit(found)
	})
	s.note(work)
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
	n, work, err := s.problem.Count(ctx, s.options)
	s.note(work)
	if n != nil {
		s.stats.Solutions = n
	}
	return n, err
}

// list cannot give way to a solver once it has yielded. So a limit on its effort is one on
// finding the first tiling.
func (s *outlineSearch) list(ctx context.Context, yield func(Solution) bool) (err error) {
	if s.options.MaxEffort > 0 {
		_, some, err := s.find(ctx)
		if !some {
			return err
		}
		s.options.MaxEffort = 0
	}
	stopped := s.each(ctx, func(found []outline.Placement) bool {
		var solution Solution
		solution, err = s.accept(ctx, found)
		more := false
		if err == nil {
			s.relay.Call(func() { more = yield(solution) })
		}
		return more
	})
	if err != nil {
		return err
	}
	return stopped
}

// accept checks a tiling against the puzzle as it was given, before any division.
func (s *outlineSearch) accept(ctx context.Context, found []outline.Placement) (_ Solution, err error) {
	placements := s.outlines.Decode(found)
	if s.route.division != nil {
		placements = s.route.division.Multiply(placements)
	}
	return s.acceptTiling(ctx, placements)
}

// acceptTiling is [question.accept] for a tiling that was not found as options of the instance's
// problem. If that problem is small, the solution gets its options all the same.
func (q *question) acceptTiling(ctx context.Context, placements []tiling.Placement) (_ Solution, err error) {
	puzzle := q.in.Puzzle()
	if q.checker == nil {
		q.checker, err = tilecheck.New(puzzle)
	}
	if err == nil {
		err = view.FalseSolution(q.checker.Check(placements))
	}
	if err != nil {
		return Solution{}, err
	}
	if !q.route.small || q.names(solvers.Outline) {
		s := Solution{layout: &view.Layout{Puzzle: puzzle, Placements: placements, Large: !q.route.small}}
		if puzzle.HasCosts() {
			s.Cost, err = puzzle.Cost(placements)
		}
		return s, blame(err)
	}
	v, err := q.in.view(ctx)
	if err != nil {
		return Solution{}, err
	}
	options := v.(view.Tiling).Options(placements)
	return Solution{Options: options, Cost: v.Problem().Cost(options...), view: v}, view.FalseSolution(v.Problem().Check(options))
}
