package tiling

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/dovetail/dovetail/internal/base/text"
)

// A pinTable is one of a [[piece]]'s pins: a placement that every tiling must have.
type pinTable struct {
	Member string  `toml:"member"`
	At     [][]any `toml:"at"` // cells, each of which may end with the character of a half
}

// withPins makes each pinned copy a piece of its own, which follows what is left of the piece that
// it is taken from. So the tilings are those that have the pinned placements, each once.
func (t *pieceTable) withPins(pieces []Piece, board Shape) (all []Piece, _ error) {
	switch {
	case len(t.Pins) == 0:
		return pieces, nil
	case len(pieces) == 0:
		return nil, errNoCopy(0)
	}
	pinned := make([][]Piece, len(pieces))
	for i, pin := range t.Pins {
		j, err := pin.piece(pieces)
		if err != nil {
			return nil, fmt.Errorf("pin %d: %w", i+1, err)
		}
		one := pieces[j]
		if len(pinned[j]) == one.Max {
			return nil, errNoCopy(i)
		}
		one.Min, one.Max = 1, 1
		one.Pin, err = pin.cells(board)
		if err == nil {
			err = one.validatePin()
		}
		if err != nil {
			return nil, fmt.Errorf("pin %d: %w", i+1, err)
		}
		pinned[j] = append(pinned[j], one)
	}
	for j, rest := range pieces {
		rest.Min = max(0, rest.Min-len(pinned[j]))
		if rest.Max != Unlimited {
			rest.Max -= len(pinned[j])
		}
		if rest.Max > 0 {
			all = append(all, rest)
		}
		all = append(all, pinned[j]...)
	}
	return all, nil
}

func errNoCopy(pin int) error { return fmt.Errorf("pin %d: the count leaves no copy to pin", pin+1) }

// piece returns the index of the one that is pinned, among its table's.
func (t pinTable) piece(pieces []Piece) (int, error) {
	j := slices.IndexFunc(pieces, func(p Piece) bool { return p.Member == t.Member })
	switch {
	case j >= 0:
		return j, nil
	case pieces[0].Member == "":
		return 0, errors.New("member needs a set")
	case t.Member == "":
		return 0, fmt.Errorf("name the set's piece, as in member = %q", pieces[0].Member)
	}
	return 0, fmt.Errorf("the table has no piece %s", text.Quote(t.Member))
}

func (t pinTable) cells(board Shape) ([]Cell, error) {
	if len(t.At) == 0 {
		return nil, errors.New("at must be " + valueForms()["at"])
	}
	cells := make([]Cell, len(t.At))
	for i, values := range t.At {
		coordinates, part, ok := splitHalf(values)
		if !ok {
			return nil, fmt.Errorf(`cell %d must be like [0, 0], or for a half-cell [0, 0, "◣"]`, i+1)
		}
		c, err := cellOf(coordinates, board)
		if err != nil {
			return nil, fmt.Errorf("cell %d %w", i+1, err)
		}
		c.Part = part
		cells[i] = c
	}
	return cells, nil
}

// splitHalf reads some whole numbers, which the character of a half-cell may follow.
func splitHalf(values []any) (numbers []int, part Part, ok bool) {
	for i, value := range values {
		switch value := value.(type) {
		case int64:
			numbers = append(numbers, int(value))
		case string:
			r, size := utf8.DecodeRuneInString(value)
			part = halfOf(r)
			return numbers, part, part != Whole && size == len(value) && i == len(values)-1
		default:
			return nil, Whole, false
		}
	}
	return numbers, Whole, true
}
