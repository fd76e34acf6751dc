package view

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
)

// Columns shows a solution of a set covering problem as the numbers of its columns, one on each
// line. Column j is option j - 1.
type Columns struct{ Of *cover.Problem }

// Problem implements [View].
func (v Columns) Problem() *cover.Problem { return v.Of }

// AppendText implements [View].
func (Columns) AppendText(b []byte, s cover.Solution, _ Style) ([]byte, error) {
	for _, k := range s {
		b = append(strconv.AppendInt(b, int64(k+1), 10), '\n')
	}
	return b, nil
}

// Describe implements [View].
func (Columns) Describe(a *Answer) error {
	a.Lines, a.Columns = []string{}, []int{}
	for _, k := range a.Options {
		a.Lines, a.Columns = append(a.Lines, strconv.Itoa(k+1)), append(a.Columns, k+1)
	}
	return nil
}

// Parse implements [View]. It also takes several columns on a line.
func (v Columns) Parse(_ context.Context, t Text) (cover.Solution, error) {
	solution := cover.Solution{}
	for n, line := range t.Lines {
		for word := range strings.FieldsSeq(line) {
			column, err := strconv.Atoi(word)
			if err != nil || column < 1 || column > v.Of.NumOptions() {
				return nil, fmt.Errorf("line %d: %s is not a column, from 1 to %d", n+1, text.Quote(word), v.Of.NumOptions())
			}
			solution = append(solution, column-1)
		}
	}
	slices.Sort(solution)
	return solution, nil
}
