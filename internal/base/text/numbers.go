package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode"
)

// Numbers reads integers separated by white space, as contest input has them.
// Line ends mean nothing, but each error names its line.
type Numbers struct {
	lines *Lines
	rest  []byte // what is left of the current line
	line  int    // of the last word
}

// NewNumbers reads the integers of r, after [Decode].
func NewNumbers(r io.Reader) *Numbers { return &Numbers{lines: NewLines(r), line: 1} }

// Int reads the next integer. what names it in an error, as in "the width".
func (n *Numbers) Int(what string) (int, error) {
	return n.parse(n.word(), what)
}

// Pair reads two integers with a slash between them, or one that stands for both.
func (n *Numbers) Pair(what string) (first, second int, err error) {
	word := n.word()
	before, after, two := bytes.Cut(word, []byte("/"))
	if !two || len(before) == 0 || len(after) == 0 {
		before, after = word, word
	}
	first, err = n.parse(before, what)
	if err == nil {
		second, err = n.parse(after, what)
	}
	return first, second, err
}

// parse takes nil for the end of the input.
func (n *Numbers) parse(word []byte, what string) (int, error) {
	if word == nil {
		if err := n.lines.Err(); err != nil {
			return 0, err
		}
		return 0, fmt.Errorf("line %d: the input ends before %s", n.line, what)
	}
	value, err := strconv.Atoi(string(word))
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("line %d: %s is %s, which does not fit in %d bits", n.line, what, Quote(word), strconv.IntSize)
	case err != nil:
		return 0, fmt.Errorf("line %d: %s is %s, which is not an integer", n.line, what, Quote(word))
	}
	return value, nil
}

// Line returns the line of the last integer read, counted from 1.
func (n *Numbers) Line() int { return n.line }

// End returns an error unless only white space is left.
func (n *Numbers) End() error { return n.EndAfter("the last case") }

// EndAfter is End for input whose last part has another name.
func (n *Numbers) EndAfter(last string) error {
	if word := n.word(); word != nil {
		return fmt.Errorf("line %d: %s follows %s", n.line, Quote(word), last)
	}
	return n.lines.Err()
}

// word returns the next run of bytes that are not white space, or nil.
func (n *Numbers) word() []byte {
	for {
		n.rest = bytes.TrimLeftFunc(n.rest, unicode.IsSpace)
		if len(n.rest) > 0 {
			break
		}
		if !n.lines.Next() {
			return nil
		}
		n.rest = n.lines.Bytes()
	}
	end := bytes.IndexFunc(n.rest, unicode.IsSpace)
	if end < 0 {
		end = len(n.rest)
	}
	word := n.rest[:end]
	n.rest, n.line = n.rest[end:], n.lines.Number()
	return word
}
