package dovetail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/view"
)

// Solve returns one solution, or found = false if there is none. Another [Options.Seed] tends to give
// another solution, and on one thread the same seed gives the same one.
func (in *Instance) Solve(ctx context.Context, o Options) (s Solution, found bool, err error) {
	ctx, q, err := in.begin(ctx, o, solving)
	if err != nil {
		return s, false, err
	}
	defer q.done()
	answered, err := q.byOutlines(ctx, func(ctx context.Context, search *outlineSearch) (err error) {
		s, found, err = search.solve(ctx)
		return err
	})
	if o.Seed != 0 && errors.Is(err, cover.ErrTooLarge) {
		err = fmt.Errorf("%w; --seed needs the encoding in any case", err)
	}
	if answered || err != nil {
		return s, found, err
	}
	puzzle, ok := q.view.(view.Tiling)
	if ok && puzzle.Impossible() != "" && o.Proof == "" {
		cover.ReportStats(ctx, cover.Stats{Method: "not needed, since " + puzzle.Impossible(), Solutions: new(big.Int)})
		return s, false, nil
	}
	options, found, err := q.solveBySeed(ctx)
	if err == nil {
		err = q.agreesWithTally(found)
	}
	if err != nil || !found {
		return s, false, blame(err)
	}
	s, err = q.accept(ctx, options)
	return s, err == nil, err
}

// List yields every solution once, in no promised order, or with [Options.Distinct] one of
// each class. An error is yielded last. Leaving the loop stops the search.
func (in *Instance) List(ctx context.Context, o Options) iter.Seq2[Solution, error] {
	return in.stream(ctx, o, listing, func(ctx context.Context, q *question) solutions {
		if q.Distinct {
			return q.view.(view.Tiling).AllDistinct(q.watching(ctx), q.solver)
		}
		return q.solver.All(q.watching(ctx), q.problem)
	})
}

// Sample yields [Options.Limit] independent solutions, each exactly uniform among all, or
// nothing if there is none. The same seed gives the same ones. An error is yielded last.
func (in *Instance) Sample(ctx context.Context, o Options) iter.Seq2[Solution, error] {
	o.Limit = cmp.Or(o.Limit, 1)
	if o.Limit > MaxSamples {
		return func(yield func(Solution, error) bool) {
			yield(Solution{}, refusef("--limit must be between 1 and %d", MaxSamples))
		}
	}
	return in.stream(ctx, o, kind{name: "sample", counts: true}, func(ctx context.Context, q *question) solutions {
		return q.asker(q.solver).Samples(ctx, q.problem, q.Limit, q.Seed)
	})
}

type solutions = iter.Seq2[cover.Solution, error]

// stream checks what a search yields, and passes on up to Limit solutions.
func (in *Instance) stream(ctx context.Context, o Options, k kind, search func(context.Context, *question) solutions) iter.Seq2[Solution, error] {
	return func(yield func(Solution, error) bool) {
		ctx, q, err := in.begin(ctx, o, k)
		if err != nil {
			yield(Solution{}, err)
			return
		}
		defer q.done()
		given, wanted := 0, true
		give := func(s Solution) bool {
			given++
			wanted = yield(s, nil) && given != o.Limit
			return wanted
		}
		answered, err := q.byOutlines(ctx, func(ctx context.Context, s *outlineSearch) error { return s.list(ctx, give) })
		if !answered && err == nil {
			err = q.acceptEach(ctx, search(ctx, q), give)
		}
		if err != nil && wanted {
			yield(Solution{}, err)
		}
	}
}

func (q *question) acceptEach(ctx context.Context, found solutions, give func(Solution) bool) error {
	for options, err := range found {
		var s Solution
		err = cmp.Or(err, ctx.Err()) // a solver may have many in hand when the time runs out
		if err == nil {
			s, err = q.accept(ctx, options)
		}
		if err != nil || !give(s) {
			return blame(err)
		}
	}
	return nil
}
