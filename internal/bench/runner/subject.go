package runner

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/bench/plan"
	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/solvers"
)

// A subject is the instance whose turn it is.
type subject struct {
	plan.Instance
	*plan.Case
	// long is true of a puzzle that auto would not begin by encoding. It is known by the hash
	// of its text, and is encoded only if a solver that needs the problem is to run.
	long bool

	problem *cover.Problem
	took    time.Duration // to encode it
	refusal string        // why there is no problem, once that has been tried
}

// open reads an instance, and returns it with the fields that all its results share.
func open(ctx context.Context, in plan.Instance) (*subject, record.Result, error) {
	like := record.Result{
		Version: record.Version, Instance: in.Name, Task: in.Task, Known: in.Known, KnownCost: in.KnownCost, Maximize: in.Maximize,
		Family: in.Family, Generator: in.Generator, Params: in.Params, Size: in.Size, SizeName: in.SizeName, Seed: in.Seed,
	}
	c, err := abandon.Value(ctx, func() (*plan.Case, error) { return in.Open(ctx) })
	if err != nil {
		return nil, like, blameInput(ctx, in, err)
	}
	s := &subject{Instance: in, Case: c}
	s.long = s.isPuzzle() && in.Task != record.Optimize && hasLongSides(ctx, c.Instance)
	if !s.long {
		if err := s.encode(ctx); err != nil {
			return nil, like, err
		}
	}
	if s.problem != nil {
		like.Hash, like.Costs = model.Hash(s.problem), digestCosts(s.problem)
	} else {
		sum := sha256.Sum256(fmt.Appendf(nil, "%v\n%s", c.Input, c.Text))
		like.Hash = hex.EncodeToString(sum[:])
	}
	s.describe(&like)
	switch {
	case in.SizeName != "":
	case s.problem != nil:
		like.Size, like.SizeName = like.Options, "options"
	case s.Puzzle() != nil:
		size, err := s.Puzzle().Estimate(ctx)
		like.Size, like.SizeName = int(min(size.Options, math.MaxInt/2)), "estimated options"
		return s, like, err
	default:
		like.Family = "" // it has no size, and so no place on a curve
	}
	return s, like, nil
}

func (s *subject) isPuzzle() bool { return s.Puzzle() != nil && s.Text != nil }

// hasLongSides reports whether auto would search a puzzle's outlines, or shrink a large one by a common factor.
func hasLongSides(ctx context.Context, in *dovetail.Instance) bool {
	const large = 1e6 // entries
	if in.SearchesOutlines(dovetail.Options{}) {
		return true
	}
	if in.Puzzle().Divide() == nil {
		return false
	}
	size, err := in.Puzzle().Estimate(ctx)
	return err == nil && size.Entries > large
}

// goesAsText reports whether a solver gets the puzzle itself, and not its encoding. That is the same
// for auto whatever it disables, so that an ablation changes nothing else.
func (s *subject) goesAsText(engine string) bool {
	return s.long && engine == solvers.Default || s.isPuzzle() && solvers.Can(engine, solvers.Outlines)
}

// encode sets the problem or the refusal, unless that has been done.
func (s *subject) encode(ctx context.Context) error {
	if s.problem != nil || s.refusal != "" {
		return nil
	}
	p, took, err := s.Encode(ctx, s.Case)
	switch {
	case errors.Is(err, cover.ErrTooLarge):
		s.refusal = strings.TrimPrefix(err.Error(), s.Case.Name()+": ")
	case err != nil:
		return blameInput(ctx, s.Instance, err)
	default:
		s.problem, s.took = p, took
	}
	return nil
}

// encodeWithin is encode, but gives up after a while. An encoding that is within the limits of
// package cover can still take minutes and gigabytes.
func (s *subject) encodeWithin(ctx context.Context, limit time.Duration) error {
	limited, stop := context.WithTimeout(ctx, limit)
	defer stop()
	err := s.encode(limited)
	if dovetail.CutShort(err) && ctx.Err() == nil {
		s.refusal, err = fmt.Sprintf("its encoding is too large: making it takes over %v", limit), nil
	}
	return err
}

// describe gives a result the size of the encoding, if there is one.
func (s *subject) describe(r *record.Result) {
	if s.problem != nil {
		r.Items, r.Options, r.Encode = s.problem.NumItems(), s.problem.NumOptions(), s.took.Seconds()
	}
}

func blameInput(ctx context.Context, in plan.Instance, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return plan.InputError{Err: fmt.Errorf("%s: %w", in.Name, err)}
}
