package format

import (
	"fmt"
	"io"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
)

// readORLibrary reads a set partitioning problem of John Beasley's OR-Library: the numbers
// of items and options, then each option's cost, length and items. Items are counted from 1.
func readORLibrary(r io.Reader) (*cover.Problem, error) {
	in := numbers{Numbers: text.NewNumbers(r)}
	items, options := in.within("the number of items", 1, maxNumbered), in.within("the number of options", 0, cover.MaxOptions)
	var b cover.Builder
	if in.err == nil {
		in.err = declareNumbered(&b, items)
	}
	var option []cover.Entry
	for k := 0; k < options && in.err == nil; k++ {
		cost, length := in.next("an option's cost"), in.within("an option's length", 0, items)
		for option = option[:0]; len(option) < length && in.err == nil; {
			option = append(option, cover.Entry{Item: int32(in.within("an item", 1, items) - 1)})
		}
		b.OptionWithCost(int64(cost), option...)
		if in.err == nil && b.Err() != nil {
			return nil, fmt.Errorf("line %d: %w", in.Line(), b.Err())
		}
	}
	in.end(fmt.Sprintf("the last of the %d options", options))
	if in.err != nil {
		return nil, in.err
	}
	return b.Build()
}

// numbers keeps its first error, and then reads only zeros.
type numbers struct {
	*text.Numbers
	err error
}

func (n *numbers) next(what string) (value int) {
	if n.err == nil {
		value, n.err = n.Int(what)
	}
	return value
}

func (n *numbers) within(what string, least, most int) int {
	value := n.next(what)
	if n.err == nil && (value < least || value > most) {
		n.err = fmt.Errorf("line %d: %s is %d, but must be from %d to %d", n.Line(), what, value, least, most)
	}
	return value
}

// end expects nothing but white space after the part that last names.
func (n *numbers) end(last string) {
	if n.err == nil {
		n.err = n.EndAfter(last)
	}
}
