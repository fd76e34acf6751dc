package dovetail

import (
	"context"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/view"
)

// A Solution has been checked, and can show itself in the terms of its instance.
type Solution struct {
	// Options are their numbers in [Instance.Problem], in increasing order. They are nil for a tiling
	// from the solver outline, and for a large one that was found without that problem. Describe
	// works those out, unless the sides are too long for that.
	Options cover.Solution
	Cost    int64 // the sum of their costs; only Optimize gives a puzzle its default ones

	// Just one of these is set.
	view   view.View
	layout *view.Layout

	of *Instance // with a layout
}

// A Style says where the text of a solution goes. The zero value suits a file.
type Style struct {
	Terminal bool // names that would give orders to a terminal are quoted
	Color    bool // a tiling is coloured with a terminal's escape codes
}

// AppendStyled appends the solution as whole lines, as the command prints it: a picture of
// a tiling, a large one's placements, a formula's model, a filled Sudoku, or else an option
// on each line. It fails for a picture that is too large to draw as text.
func (s Solution) AppendStyled(b []byte, style Style) ([]byte, error) {
	if s.layout != nil {
		return s.layout.AppendText(b, view.Style(style))
	}
	if s.view == nil {
		return b, nil
	}
	return s.view.AppendText(b, s.Options, view.Style(style))
}

// Short reports whether the solution takes a few milliseconds at most to write or to describe.
func (s Solution) Short() bool {
	const items = 1 << 12
	if s.layout != nil {
		return s.Options != nil && s.of.surveyed.Load().whole.Cells < items
	}
	return s.view == nil || s.view.Problem().NumItems() < items
}

// String returns the text of [Solution.AppendStyled], or its error.
func (s Solution) String() string {
	text, err := s.AppendStyled(nil, Style{})
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// A Description has a solution's options and what they stand for. As JSON it has the keys
// of the command's --json: options, and lines, items, true, sudoku, grid or placements.
type Description = view.Answer

// Describe returns the solution in a form for other programs.
func (s Solution) Describe() (Description, error) {
	if s.layout != nil {
		return s.describeLayout()
	}
	a := view.Answer{Options: append([]int{}, s.Options...)}
	if s.view == nil {
		return a, nil
	}
	err := s.view.Describe(&a)
	return a, err
}

func (s Solution) describeLayout() (a Description, err error) {
	layout := *s.layout
	a.Options = slices.Clone(s.Options)
	if a.Options == nil && !layout.Large {
		a.Options, layout.Placements, err = s.of.optionsOf(context.Background(), layout.Placements)
	}
	layout.Describe(&a)
	return a, err
}

// Placements says where a solution of a puzzle puts each piece.
func (s Solution) Placements() ([]tiling.Placement, error) {
	if s.layout != nil {
		return slices.Clone(s.layout.Placements), nil
	}
	puzzle, ok := s.view.(view.Tiling)
	if !ok {
		return nil, refusef("only a solution of a puzzle has placements")
	}
	l, err := puzzle.Layout(s.Options)
	return l.Placements, err
}

// Pairs says where a solution of a Nim case takes each cluster of the first board.
func (s Solution) Pairs() ([]nim.Pair, error) {
	boards, ok := s.view.(view.Nim)
	if !ok {
		return nil, refusef("only a solution of a Nim case has pairs")
	}
	return boards.Pairs(s.Options)
}
