package dovetail

import (
	"context"
	"errors"
	"math/big"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/internal/geometry/assembly"
	"github.com/dovetail/dovetail/internal/view"
)

func (r NimRules) encode(ctx context.Context, c nim.Case) (_ view.View, err error) {
	v := view.Nim{Case: c, Moves: r.Moves}
	if r.Assemble {
		v.Assembly, err = assembly.Encode(ctx, c, r.Moves, r.keep())
	} else {
		v.Matching, err = nim.Encode(ctx, c, nim.Config{Moves: r.Moves, Pairing: r.Pairing})
	}
	switch {
	case err != nil:
		return nil, err
	case r.Assemble:
		v.Of = v.Assembly.Problem()
	default:
		v.Of = v.Matching.Problem()
	}
	return v, nil
}

func (r NimRules) keep() assembly.Keep {
	switch {
	case !r.Reduce:
		return assembly.Placements
	case r.keepCount:
		return assembly.Count
	}
	return assembly.Existence
}

// Nim returns the instance's case of 2D-Nim, or nil if it is not one. It must not be changed.
func (in *Instance) Nim() *nim.Case { return in.file.Nim }

// CountPairings returns the number of matchings or assemblies of a Nim case, in which all
// clusters are told apart. [Instance.Count] tells equal ones apart only with [nim.AllPairs].
func (in *Instance) CountPairings(ctx context.Context, o Options) (*big.Int, error) {
	if in.file.Nim == nil || o.assumes() {
		return nil, refusef("pairings are counted only for a Nim case, with no assumptions")
	}
	ctx, done := o.limit(ctx)
	defer done()
	if in.rules.Assemble && in.rules.keep() == assembly.Existence {
		return in.countAssemblies(ctx, o)
	}
	n, err := in.Count(ctx, o)
	if err != nil {
		return nil, err
	}
	v, err := in.view(ctx)
	if err != nil {
		return nil, err
	}
	boards := v.(view.Nim)
	if boards.Assembly != nil {
		exchanges, err := boards.Assembly.Exchanges(ctx)
		if err != nil {
			return nil, err
		}
		return n.Mul(n, exchanges), nil
	}
	tally := boards.Matching.Matchings()
	if n.Sign() != tally.Sign() || in.rules.Pairing == nim.AllPairs && n.Cmp(tally) != 0 {
		return nil, errAgainstTally
	}
	return tally, nil
}

// countAssemblies is for an instance whose problem does not keep the count. One that does may be
// far larger, so it is made only once there is known to be an assembly.
func (in *Instance) countAssemblies(ctx context.Context, o Options) (*big.Int, error) {
	var stats cover.Stats
	_, found, err := in.Solve(cover.WithStats(ctx, func(s cover.Stats) { stats = s }), o)
	if err == nil && !found {
		cover.ReportStats(ctx, stats)
		return new(big.Int), nil
	}
	counting := &Instance{name: in.name, file: in.file, rules: in.rules}
	counting.rules.keepCount = true
	return counting.CountPairings(ctx, o) // which meets any error again, or needs no solution
}

// Unmatched explains why the boards of a Nim case do not match: it returns a cluster whose
// shape is more frequent on its own board than on the other. It returns nil if they match,
// and for any other instance.
func (in *Instance) Unmatched(ctx context.Context) (*nim.Cluster, error) {
	v, err := in.view(ctx)
	boards, _ := v.(view.Nim)
	spare, known := boards.Unmatched()
	if !known {
		return nil, err
	}
	return &spare, nil
}

// ClosestPairs pairs as many clusters of a Nim case as can be paired, and returns those that are left
// over too. It needs no search, and is not for an assembly.
func (in *Instance) ClosestPairs(ctx context.Context) (pairs []nim.Pair, unpaired []nim.Cluster, _ error) {
	if in.file.Nim == nil || in.rules.Assemble {
		return nil, nil, refusef("the closest pairs are found only for a Nim case, without --assemble")
	}
	v, err := in.view(ctx)
	if err != nil {
		return nil, nil, err
	}
	pairs, unpaired = v.(view.Nim).Matching.Closest()
	return pairs, unpaired, nil
}

var errAgainstTally = errors.New("the solver's answer contradicts a tally of the clusters' shapes")

// agreesWithTally checks a solver's verdict on a matching, which the encoding knows too.
func (q *question) agreesWithTally(found bool) error {
	boards, _ := q.view.(view.Nim)
	if boards.Matching == nil || q.assumes() {
		return nil
	}
	if _, unmatched := boards.Unmatched(); found == unmatched {
		return errAgainstTally
	}
	return nil
}

// argueByTally returns Hall's argument for boards that do not match, or nil for any other question.
func (q *question) argueByTally() (*Argument, error) {
	boards, _ := q.view.(view.Nim)
	spare, unmatched := boards.Unmatched()
	if !unmatched {
		return nil, nil
	}
	a := &Argument{Certificate: boards.Matching.Certificate(spare)}
	a.Board, a.Words = boards.Tell(spare)
	return a, q.problem.CheckCertificate(a.Certificate)
}
