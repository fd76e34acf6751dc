// Package tomlfile reads a TOML file that people write by hand.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/pelletier/go-toml/v2"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
)

// Decode fills in v from a file of at most limit bytes. It refuses an unknown
// key, once it has filled in the known ones near it. An error names the line.
func Decode[T any](r io.Reader, limit int, v *T) error {
	data, err := read(r, limit)
	if err != nil {
		return err
	}
	return decode(data, v)
}

// DecodeLines is [Decode], and also says where the keys stand.
func DecodeLines[T any](r io.Reader, limit int, v *T) (Lines, error) {
	data, err := read(r, limit)
	if err != nil {
		return nil, err
	}
	return locate(data), decode(data, v)
}

func read(r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(text.Decode(r), int64(limit)+1))
	if err == nil && len(data) > limit {
		return nil, fmt.Errorf("the file is %w: the limit is %d bytes", cover.ErrTooLarge, limit)
	}
	return data, err
}

func decode[T any](data []byte, v *T) error {
	if err := checkSpelling(data); err != nil {
		return err
	}
	err := decodeStrictly(untilManyUnknown[T](data), v)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		return describeUnknown[T](&unknown.Errors[0])
	}
	bad, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, _ := bad.Position()
	wellFormed := toml.Unmarshal(data, new(map[string]any)) == nil
	key := bad.Key()
	if wellFormed && len(key) > 0 {
		_, value := around(data, bad)
		quoted := regexp.MustCompile(`^("[^"\\\n]+"|'[^'\n]+')`).Find(value)
		err = &ValueError{Key: key[len(key)-1], Text: string(bytes.Trim(quoted, `"'`)), Line: line, Nested: len(key) > 1, cause: err}
	}
	word := bareWord(data, bad)
	if word != nil && !wellFormed {
		return fmt.Errorf("line %d: %s is not a value: text needs straight quotes, and a switch is true or false", line, text.Quote(word))
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// A ValueError says that the file is valid TOML, but a key cannot have the value that it has.
type ValueError struct {
	Key    string // its last part
	Text   string // the value, if that is a plain string
	Line   int
	Nested bool // the key is within a table
	cause  error
}

func (e *ValueError) Error() string { return e.cause.Error() }
func (e *ValueError) Unwrap() error { return e.cause }

func decodeStrictly[T any](data []byte, v *T) error {
	return toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(v)
}

// bareWord returns the unquoted text that an error is about, if it is. Of
// moves = flip the decoder would say that it expected "false".
func bareWord(data []byte, bad *toml.DecodeError) []byte {
	before, after := around(data, bad)
	startsValue := regexp.MustCompile(`(=|=.*[\[,])\s*$`).Match(before)
	word := regexp.MustCompile(`^([^\s"'\d+\-\[\]{},#=][^\s,\]}=]*)[ \t]*(=?)`).FindSubmatch(after)
	if !startsValue || word == nil || len(word[2]) > 0 { // a word before = is a key
		return nil
	}
	return word[1]
}

// around splits the data at an error's place, from the start of that line.
func around(data []byte, bad *toml.DecodeError) (before, after []byte) {
	line, column := bad.Position()
	for range line - 1 {
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	at := min(column-1, len(data))
	return data[:at], data[at:]
}
