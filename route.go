package dovetail

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/deadline"
	"github.com/dovetail/dovetail/internal/solvers"
)

// A survey is what is known of a puzzle before any of its cells is listed.
type survey struct {
	reason         string           // why it has no tiling, or ""
	division       *tiling.Division // nil if it has no common factor
	whole, divided tiling.Size      // of its encoding, without and with that division
}

// smallEncoding is the most entries that are worked through unasked, to give a solution its
// options, or to look for a simple reason why there is none.
const smallEncoding = 2e6

func (s *survey) small() bool { return s.reason != "" || s.whole.Entries <= smallEncoding }

// survey surveys the instance's puzzle, unless that has been done.
func (in *Instance) survey(ctx context.Context) (*survey, error) {
	if done := in.surveyed.Load(); done != nil {
		return done, nil
	}
	reason, err := in.Puzzle().Impossible()
	s := &survey{reason: reason}
	if err == nil && reason == "" {
		s.whole, err = in.Puzzle().Estimate(deadline.Polled(ctx))
		s.division, s.divided = in.Puzzle().Divide(), s.whole
	}
	if err == nil && s.division != nil {
		s.divided, err = s.division.Puzzle.Estimate(deadline.Polled(ctx))
	}
	if err != nil {
		return nil, in.refuse(err)
	}
	in.surveyed.Store(s)
	return s, nil
}

// A route is the way to the answer of a question. The zero value is to give the instance's
// problem to the solver.
type route struct {
	puzzle   *tiling.Puzzle   // that is searched
	division *tiling.Division // that made it, or nil
	small    bool             // the instance's own encoding is

	outlines bool    // the search on outlines goes first
	effort   float64 // after which it gives way to the solver; 0 means never
}

// SearchesOutlines reports whether [Instance.Solve] and [Instance.Count] would begin with the
// search on outlines. It encodes nothing.
func (in *Instance) SearchesOutlines(o Options) bool {
	r, err := in.route(context.Background(), o, solving)
	return err == nil && r.outlines
}

// route chooses by the size that the encoding would have.
func (in *Instance) route(ctx context.Context, o Options, k kind) (r route, _ error) {
	named, cause := o.names(solvers.Outline) && !k.noSolver, in.needsOptions(o, k)
	if cause != "" && named {
		return r, refusal{unsupported{fmt.Errorf("%s: --solver outline %s", in.Name(), cause)}}
	} else if cause != "" {
		return r, nil
	}
	s, err := in.survey(ctx)
	if err != nil {
		return r, err
	}
	r.puzzle, r.small = in.Puzzle(), s.small()
	size := s.whole
	if s.division != nil && !slices.Contains(o.Disable, solvers.Factor) {
		r.puzzle, r.division, size = s.division.Puzzle, s.division, s.divided
	}
	unfit := r.puzzle.HasOutlines()
	switch {
	case s.reason != "" && (!named || !errors.Is(unfit, errors.ErrUnsupported)): // it needs no search
	case named && unfit != nil:
		return r, refusef("%s: --solver outline cannot take it: %w", in.Name(), unfit)
	case named:
		r.outlines = true
	case unfit == nil && o.names(solvers.Default) && !slices.Contains(o.Disable, solvers.Outline):
		r.outlines, r.effort = outlineShare(size, k)
	}
	return r, nil
}

// needsOptions says why a question is about the options of the instance's problem, which
// files may name. It returns "" if the question is only about a puzzle's tilings.
func (in *Instance) needsOptions(o Options, k kind) string {
	switch {
	case in.Puzzle() == nil:
		return "needs a puzzle: a problem alone has no outlines"
	case !k.tilings:
		return "can solve, count and list, but cannot go with " + k.name
	case o.assumes():
		return "cannot go with --with or --without, since it has no options"
	case o.Checkpoint != "" && k == counting:
		return "cannot go with --checkpoint"
	case o.Seed != 0 && k == solving:
		return "cannot go with --seed"
	case o.Proof != "":
		return "cannot go with --proof"
	case in.Puzzle().CopiesApart:
		return "cannot go with --copies apart"
	}
	return ""
}

// outlineShare says whether auto searches the outlines first, and with how much effort.
//
// Cells win if pieces are small, since their solvers then have quick steps, a memo and dynamic
// programming. With large pieces the outlines mostly win, and by far, but not always: a count may be
// huge, or a colouring may refute the puzzle. So they get about the time that it would take to encode
// and set up. With only a few pieces, a large encoding is slow to search too, so there their share
// grows faster.
func outlineShare(size tiling.Size, k kind) (first bool, effort float64) {
	const (
		largePiece     = 24  // items in an option, on average
		fewPieces      = 100 // of that size, on the board
		worthTrying    = 1e4 // entries
		effortPerEntry = 200
	)
	switch {
	case size.Entries < worthTrying || size.Entries < largePiece*size.Options:
		return false, 0
	case size.Entries <= smallEncoding && k == listing: // a listing cannot give way later
		return false, 0
	case size.Entries > cover.MaxEntries:
		return true, 0
	case size.Cells*size.Options > fewPieces*size.Entries:
		return true, effortPerEntry * size.Entries
	}
	return true, effortPerEntry * size.Entries * max(1, size.Entries/smallEncoding)
}

// wayOut adds to the error for a puzzle that is too large to encode.
func wayOut(p *tiling.Puzzle, err error) error {
	if unfit := p.HasOutlines(); unfit != nil {
		return fmt.Errorf("%w; --solver outline needs no encoding, but cannot take it either: %s", err, unfit.Error())
	}
	return fmt.Errorf("%w; --solver outline can solve, count and list it with no encoding", err)
}
