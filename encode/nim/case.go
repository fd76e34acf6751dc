// Package nim turns 2D-Nim (UVa 10707) into exact cover.
//
// A case has two boards of points. A cluster is a largest set of points that
// are joined through horizontal and vertical neighbours. The question is
// whether the clusters of one board can be paired with those of the other so
// that a motion maps each onto its partner. Clusters are the items, and pairs
// of one shape are the options.
//
// Time and memory follow the number of points, never the size of the boards.
package nim

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
)

const (
	maxSide   = math.MaxInt / 4    // so that no motion overflows
	maxPoints = cover.MaxItems / 2 // on one board
)

// A Point is a place on a board. X grows to the right and Y upwards.
type Point struct{ X, Y int }

// A Case is two boards of one size. Each point has 0 ≤ X < Width and
// 0 ≤ Y < Height, and is on its board once.
type Case struct {
	Width, Height int
	First, Second []Point
}

// Read reads contest input: the number of cases, and for each "W H n", then n
// points "x y" of the first board and n of the second. In place of n, "n/m" gives the
// second board m points. The points come back sorted by Y, then X.
// An error names the case, the line and the cause.
func Read(r io.Reader) ([]Case, error) {
	numbers := text.NewNumbers(r)
	n, err := numbers.Int("the number of cases")
	if err != nil {
		return nil, err
	}
	if n < 0 {
		return nil, fmt.Errorf("line %d: the number of cases is negative", numbers.Line())
	}
	var cases []Case // grows with the input, whatever n claims
	for k := range n {
		c, err := readCase(numbers)
		if err != nil {
			return nil, fmt.Errorf("case %d: %w", k+1, err)
		}
		cases = append(cases, c)
	}
	if err := numbers.End(); err != nil {
		return nil, err
	}
	return cases, nil
}

func readCase(numbers *text.Numbers) (c Case, err error) {
	c.Width, err = numbers.Int("the width")
	if err != nil {
		return c, err
	}
	c.Height, err = numbers.Int("the height")
	if err != nil {
		return c, err
	}
	n, m, err := numbers.Pair("the number of points")
	if err != nil {
		return c, err
	}
	if err := cmp.Or(c.checkSize(n), c.checkSize(m)); err != nil {
		return c, fmt.Errorf("line %d: %w", numbers.Line(), err)
	}
	c.First, err = c.readBoard(numbers, n, "first")
	if err != nil {
		return c, err
	}
	c.Second, err = c.readBoard(numbers, m, "second")
	return c, err
}

func (c Case) readBoard(numbers *text.Numbers, n int, board string) ([]Point, error) {
	room := min(n, 1<<20) // n is only a claim so far
	points, lines := make([]Point, 0, room), make([]int, 0, room)
	xName, yName := "an x on the "+board+" board", "a y on the "+board+" board"
	for range n {
		x, err := numbers.Int(xName)
		if err != nil {
			return nil, err
		}
		y, err := numbers.Int(yName)
		if err != nil {
			return nil, err
		}
		points, lines = append(points, Point{x, y}), append(lines, numbers.Line())
	}
	sorted, culprit, err := c.sortBoard(points, board)
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", lines[culprit], err)
	}
	return sorted, nil
}

// checkSize vets the sides, and a board's number of points.
func (c Case) checkSize(n int) error {
	switch {
	case c.Width < 1 || c.Height < 1:
		return fmt.Errorf("the board is %d by %d; each side must be at least 1", c.Width, c.Height)
	case c.Width > maxSide || c.Height > maxSide:
		return fmt.Errorf("the board is %w: the limit is %d a side", cover.ErrTooLarge, maxSide)
	case n < 0:
		return fmt.Errorf("the number of points, %d, is negative", n)
	case n > maxPoints:
		return fmt.Errorf("a board of %d points is %w: the limit is %d", n, cover.ErrTooLarge, maxPoints)
	}
	return nil
}

// sortBoard returns a sorted copy of the points, or the index of one that is
// off the board or repeated.
func (c Case) sortBoard(points []Point, board string) (sorted []Point, culprit int, err error) {
	for i, p := range points {
		if p.X < 0 || p.X >= c.Width || p.Y < 0 || p.Y >= c.Height {
			return nil, i, fmt.Errorf("the point (%d, %d) is off the %s board, where x is 0 to %d and y is 0 to %d",
				p.X, p.Y, board, c.Width-1, c.Height-1)
		}
	}
	sorted = slices.Clone(points)
	slices.SortFunc(sorted, byRow)
	for i := 1; i < len(sorted); i++ {
		p := sorted[i]
		if p == sorted[i-1] {
			after := slices.Index(points, p) + 1
			return nil, after + slices.Index(points[after:], p),
				fmt.Errorf("the point (%d, %d) is twice on the %s board", p.X, p.Y, board)
		}
	}
	return sorted, 0, nil
}

func byRow(p, q Point) int {
	if p.Y != q.Y {
		return cmp.Compare(p.Y, q.Y)
	}
	return cmp.Compare(p.X, q.X)
}
