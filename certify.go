package dovetail

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/draw/coloring"
	"github.com/dovetail/dovetail/internal/draw/picture"
	"github.com/dovetail/dovetail/internal/portfolio"
	"github.com/dovetail/dovetail/internal/view"
)

// An Argument is a colouring that shows that there is no solution.
type Argument struct {
	Certificate cover.Certificate

	// These are only for a puzzle, and for Nim boards that do not match.
	Words string
	Board string // the colouring or Nim's shape as text, or "" if it is too large for that

	weighed *picture.Weighed
	title   string
}

// Draw pictures the colouring. It returns nil unless the argument is a puzzle's, and has Words.
func (a *Argument) Draw(ctx context.Context) (*Picture, error) {
	if a.weighed == nil {
		return nil, nil
	}
	return abandon.Value(ctx, func() (*Picture, error) { return &Picture{*a.weighed.Sheet(a.title)}, nil })
}

// Certify looks for a colouring argument, and returns nil if it finds none. Many instances
// have no solution and yet no such argument. For a puzzle it prefers a regular pattern.
//
// The search for one can take minutes. If after is not nil, it has the statistics of the
// Solve that found no solution, and Certify spends only a small part of that time.
func (in *Instance) Certify(ctx context.Context, o Options, after *cover.Stats) (*Argument, error) {
	if s := in.surveyed.Load(); after != nil && s != nil && !s.small() && in.encoded.Load() == nil {
		return nil, nil // the answer was had without the encoding, which would take far longer
	}
	ctx, q, err := in.ask(ctx, o, kind{name: "--certificate", classes: true, noSolver: true})
	if err != nil {
		return nil, err
	}
	defer q.done()
	if a, err := q.argueByTally(); a != nil {
		return a, err
	}
	var certificate *cover.Certificate
	puzzle, isPuzzle := q.view.(view.Tiling)
	if isPuzzle {
		certificate = coloring.Find(ctx, puzzle.Encoding, q.problem)
	}
	if certificate == nil {
		certificate, err = portfolio.Certify(ctx, q.problem, certifyingEffort(after))
	}
	if certificate == nil || err != nil {
		return nil, blame(err)
	}
	a := &Argument{Certificate: *certificate, title: in.title()}
	if !isPuzzle || puzzle.Impossible() != "" {
		return a, nil
	}
	return abandon.Value(ctx, func() (*Argument, error) {
		told := coloring.Tell(puzzle.Puzzle, puzzle.Encoding, q.problem, a.Certificate)
		a.weighed = picture.Weigh(puzzle.Puzzle, puzzle.Encoding, told)
		a.Board, a.Words = a.weighed.Text()
		if puzzle.Division != nil {
			a.Words = fmt.Sprintf("Divide every length by %d. %s", puzzle.Division.Factor, a.Words)
		}
		return a, nil
	})
}

// certifyingEffort has no limit if the search itself met an argument, since one is then
// likely. Otherwise it is a tenth of the search's, and a little more.
func certifyingEffort(after *cover.Stats) float64 {
	if after == nil || portfolio.ByColoring(*after) {
		return math.Inf(1)
	}
	return float64(20*time.Millisecond + after.Search/10)
}
