// Package view shows solutions in the terms of the input that they answer, and reads
// them back. There is a view for each kind of input: options, columns, a formula, a tiling
// puzzle, a Nim case and a Sudoku.
package view

import (
	"context"
	"errors"
	"fmt"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// A View is a problem, with what its options stand for. The solutions that it is given
// have passed the problem's checker.
type View interface {
	Problem() *cover.Problem
	// AppendText appends a solution as whole lines.
	AppendText(b []byte, s cover.Solution, style Style) ([]byte, error)
	// Describe adds to an answer what its options stand for.
	Describe(a *Answer) error
	// Parse is the inverse of AppendText. The solution has yet to be checked.
	Parse(ctx context.Context, t Text) (cover.Solution, error)
}

// A Style says where text goes.
type Style struct {
	Terminal bool // names that would give orders to a terminal are quoted
	Color    bool
}

// An Answer is a solution as JSON.
type Answer struct {
	Options    []int       `json:"options,omitzero"`
	Lines      []string    `json:"lines,omitzero"`
	Items      [][]string  `json:"items,omitzero"`   // for JSON and matrices, whose names may be any text
	True       []int       `json:"true,omitzero"`    // for a formula
	Columns    []int       `json:"columns,omitzero"` // for set covering, from 1
	Sudoku     string      `json:"sudoku,omitzero"`
	Grid       string      `json:"grid,omitzero"` // unless it is square
	Placements []Placement `json:"placements,omitzero"`
}

// FalseSolution blames the solver for a solution that a checker has rejected.
func FalseSolution(err error) error {
	if err == nil || errors.Is(err, optimum.ErrFalseSolution) {
		return err
	}
	return fmt.Errorf("%w: %w", optimum.ErrFalseSolution, err)
}
