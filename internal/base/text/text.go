// Package text turns the bytes of an input file into lines, in one place for
// every format.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the longest line that is read, in bytes.
const MaxLine = 1 << 30

var errNotText = errors.New("a zero byte: the input is not text, or is UTF-16 without a byte-order mark")

// Decode honours and drops a byte-order mark. Other bytes pass unchanged, so
// two names that differ in a legacy encoding stay different.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Lines reads lines that end in LF, CRLF, CR or the end of the input.
type Lines struct {
	// AllowZeros lets zero bytes through. By default one is an error, so that a
	// binary file cannot pass for one long name.
	AllowZeros bool

	scanner  *bufio.Scanner
	number   int
	unended  bool
	searched int // bytes of the unfinished line known to hold no line end
}

// NewLines reads the lines of r, after [Decode].
func NewLines(r io.Reader) *Lines {
	l := &Lines{scanner: bufio.NewScanner(Decode(r))}
	l.scanner.Buffer(nil, MaxLine)
	l.scanner.Split(l.split)
	return l
}

// split resumes where it left off, which keeps a long line linear in time.
func (l *Lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := len(data)
	i := bytes.IndexAny(data[l.searched:], "\r\n")
	if i >= 0 {
		end = l.searched + i
	}
	if !l.AllowZeros && bytes.IndexByte(data[l.searched:end], 0) >= 0 {
		return 0, nil, errNotText
	}
	rest := data[end:]
	if len(data) == 0 || !atEOF && (len(rest) == 0 || string(rest) == "\r") {
		l.searched = end
		return 0, nil, nil
	}
	l.searched, l.unended = 0, len(rest) == 0
	if bytes.HasPrefix(rest, []byte("\r\n")) {
		return end + 2, data[:end], nil
	}
	return min(end+1, len(data)), data[:end], nil
}

// Next moves to the next line and reports whether there is one. There is none once a read has
// failed, so that what is left of a line is not blamed for a file that is cut short.
func (l *Lines) Next() bool {
	if !l.scanner.Scan() || l.scanner.Err() != nil {
		return false
	}
	l.number++
	return true
}

// Bytes returns the current line without its ending. It is valid until Next.
func (l *Lines) Bytes() []byte { return l.scanner.Bytes() }

// Unended reports whether the current line stops at the end of the input, with no line break.
func (l *Lines) Unended() bool { return l.unended }

// Number returns the number of the current line, counted from 1.
func (l *Lines) Number() int { return l.number }

// Err returns the error that made Next stop early, if any.
func (l *Lines) Err() error {
	err := l.scanner.Err()
	switch {
	case err == nil:
		return nil
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("line %d: longer than %d bytes", l.number+1, MaxLine)
	case errors.Is(err, errNotText):
		return fmt.Errorf("line %d: %w", l.number+1, err)
	default:
		return fmt.Errorf("after line %d: %w", l.number, err)
	}
}

// Quote returns user text fit for a message: quoted, escaped and short.
func Quote[S string | []byte](s S) string {
	const most = 40
	if len(s) > most {
		return fmt.Sprintf("%q...", s[:most])
	}
	return fmt.Sprintf("%q", s)
}

// Printable spells each byte that is not UTF-8 as in \xfc, so that names in a legacy encoding
// stay different in output that must be UTF-8.
func Printable(s string) string {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&out, `\x%02x`, s[0])
		} else {
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

// Enumerate joins names as a sentence does, such as "a, b or c".
func Enumerate(names []string, conjunction string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}
