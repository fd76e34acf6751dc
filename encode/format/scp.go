package format

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/base/text"
)

// A covering is a set covering problem of John Beasley's OR-Library.
type covering struct {
	rows   int
	costs  []int64    // for each column
	rowsOf lists.Flat // for each column, from 0
}

// readSCP reads the numbers of rows and columns, and then either of OR-Library's two layouts. Row i
// is the item "ri", which must be covered at least once, and column j is option j - 1.
func readSCP(r io.Reader) (*cover.Problem, error) {
	whole, err := rewrite(r, func(out *bytes.Buffer, line []byte) {
		line, _, _ = bytes.Cut(line, []byte("#"))
		out.Write(line)
		out.WriteByte('\n')
	})
	if err != nil {
		return nil, err
	}
	read := func(layout func(*covering, *numbers, int)) (c covering, _ error) {
		in := numbers{Numbers: text.NewNumbers(bytes.NewReader(whole.Bytes()))}
		c.rows = in.within("the number of rows", 0, maxNumbered)
		layout(&c, &in, in.within("the number of columns", 0, maxNumbered))
		return c, in.err
	}
	c, err := read((*covering).readByRows)
	if err == nil {
		return c.problem()
	}
	if c, failure := read((*covering).readByColumns); failure == nil {
		return c.problem()
	}
	return nil, err
}

// readByRows reads the columns' costs, and then each row's length and columns.
func (c *covering) readByRows(in *numbers, columns int) {
	for len(c.costs) < columns && in.err == nil {
		c.costs = append(c.costs, int64(in.next("a column's cost")))
	}
	var columnsOf lists.Flat
	for i := 0; i < c.rows && in.err == nil; i++ {
		columnsOf.Append(in.set("a row's length", "a column", columns))
	}
	in.end(fmt.Sprintf("the last of the %d rows", c.rows))
	if in.err == nil {
		c.rowsOf.Transpose(columnsOf, int32(columns))
	}
}

// readByColumns reads each column's cost, length and rows, as the railway problems have them. A
// column must begin a line, so that a damaged file in the other layout does not pass for this one.
func (c *covering) readByColumns(in *numbers, columns int) {
	for len(c.costs) < columns && in.err == nil {
		last := in.Line()
		c.costs = append(c.costs, int64(in.next("a column's cost")))
		if in.err == nil && in.Line() == last {
			in.err = fmt.Errorf("line %d has two columns", last)
		}
		c.rowsOf.Append(in.set("a column's length", "a row", c.rows))
	}
	in.end("the last column")
}

func (c *covering) problem() (*cover.Problem, error) {
	sizes := make([]int, c.rows)
	for _, i := range c.rowsOf.Values {
		sizes[i]++
	}
	var b cover.Builder
	for i, size := range sizes {
		b.Bounded("r"+strconv.Itoa(i+1), 1, max(1, size))
	}
	var option []cover.Entry
	for j, cost := range c.costs {
		option = option[:0]
		for _, i := range c.rowsOf.At(int32(j)) {
			option = append(option, cover.Entry{Item: i})
		}
		if len(option) == 0 { // a cover may hold it all the same, which takes an item
			option = append(option, b.Bounded("column"+strconv.Itoa(j+1), 0, 1))
		}
		b.OptionWithCost(cost, option...)
		if b.Err() != nil {
			return nil, fmt.Errorf("column %d: %w", j+1, b.Err())
		}
	}
	return b.Build()
}

// set reads a length and so many numbers from 1 to most. It returns each once, less 1, in order.
func (n *numbers) set(length, member string, most int) (set []int32) {
	for left := n.within(length, 0, maxNumbered); left > 0 && n.err == nil; left-- {
		set = append(set, int32(n.within(member, 1, most)-1))
	}
	slices.Sort(set)
	return slices.Compact(set)
}
