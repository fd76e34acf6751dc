package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/dovetail/dovetail/internal/base/text"
)

// jsonSpace is what JSON allows between its tokens.
const jsonSpace = " \t\r\n"

// lenient leaves repeated keys and half surrogate pairs to the reader, which can say where they are.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// readValidJSON returns a whole file's value. Since that is valid, the functions below can take it
// apart without looking for errors of syntax. No value of theirs is empty or begins with a space.
func readValidJSON(r io.Reader) (jsontext.Value, error) {
	data, err := io.ReadAll(io.LimitReader(text.Decode(r), maxWhole+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxWhole:
		return nil, errTooLong
	case !utf8.Valid(data):
		return nil, errors.New("it is not UTF-8, as JSON must be")
	}
	value := jsontext.Value(bytes.Trim(data, jsonSpace))
	if value.IsValid(lenient...) {
		return value, nil
	}
	// The standard library is slower, but says more plainly what is wrong.
	bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage)))
	if ok {
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:bad.Offset], []byte("\n")), bad)
	}
	return nil, errors.New("it is not JSON")
}

// A cursor goes through a list's values, or an object's keys and values in turn.
type cursor struct {
	decoder jsontext.Decoder
	source  bytes.Buffer // which the decoder reads in place
	whole   jsontext.Value
}

// cursors are used again, since every option needs one.
var cursors = sync.Pool{New: func() any { return new(cursor) }}

// enter returns a cursor for a list or an object. Nil is like an empty list.
func enter(whole jsontext.Value) *cursor {
	if whole == nil {
		whole = jsontext.Value("[]")
	}
	c := cursors.Get().(*cursor)
	c.whole, c.source = whole, *bytes.NewBuffer(whole)
	c.decoder.Reset(&c.source, lenient...)
	_, _ = c.decoder.ReadToken() // the opening bracket
	return c
}

// next returns a part of the whole, or nil at its end.
func (c *cursor) next() jsontext.Value {
	kind := c.decoder.PeekKind()
	if kind == ']' || kind == '}' {
		return nil
	}
	value, _ := c.decoder.ReadValue()
	end := int(c.decoder.InputOffset())
	return c.whole[end-len(value) : end]
}

func (c *cursor) leave() { cursors.Put(c) }

// members yields the values of a list, with their places.
func members(list jsontext.Value) iter.Seq2[int, jsontext.Value] {
	return func(yield func(int, jsontext.Value) bool) {
		c := enter(list)
		defer c.leave()
		for i := 0; ; i++ {
			value := c.next()
			if value == nil || !yield(i, value) {
				return
			}
		}
	}
}

func countMembers(list jsontext.Value) (n int) {
	for range members(list) {
		n++
	}
	return n
}

// A typeSet has a bit for each type of value that is allowed.
type typeSet uint

const (
	aString typeSet = 1 << iota
	aNumber
	aBool
	aList
	anObject
	anything = aString | aNumber | aBool | aList | anObject
)

// typeOf takes any value but null. It also returns the type's name.
func typeOf(value jsontext.Value) (typeSet, string) {
	switch value[0] {
	case '"':
		return aString, "string"
	case 't', 'f':
		return aBool, "bool"
	case '[':
		return aList, "array"
	case '{':
		return anObject, "object"
	}
	return aNumber, "number"
}

// A field is a key that an object may have, and the place for its value.
type field struct {
	key   string
	types typeSet
	value *jsontext.Value
}

// readFields sets the value of each field, to nil if it is missing or null. It refuses any other
// key, and one that is given twice. Keys may be in either case.
func readFields(object jsontext.Value, fields ...field) error {
	for _, f := range fields {
		*f.value = nil
	}
	c := enter(object)
	defer c.leave()
	given := 0 // a bit for each field
	for quoted := c.next(); quoted != nil; quoted = c.next() {
		key, _ := stringOf(quoted) // one with half a surrogate pair is unknown
		i := slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.key, key) })
		switch {
		case i < 0:
			return fmt.Errorf("unknown field %s", text.Quote(key))
		case given&(1<<i) != 0:
			return fmt.Errorf("the key %q is given twice", key)
		}
		given |= 1 << i
		if err := fields[i].set(c.next()); err != nil {
			return err
		}
	}
	return nil
}

// set takes a number in quotes too, which is how the command prints a cost.
func (f field) set(value jsontext.Value) error {
	if f.types == aNumber && value[0] == '"' {
		var number json.Number
		if json.Unmarshal(value, &number) == nil {
			value = jsontext.Value(number)
		}
	}
	if string(value) == "null" {
		return nil
	}
	kind, name := typeOf(value)
	if f.types&kind == 0 {
		return fmt.Errorf("%q cannot be this %s", f.key, name)
	}
	*f.value = value
	return nil
}

func errNeither(value jsontext.Value) error {
	return fmt.Errorf("%s is neither a list nor an object", text.Quote([]byte(value)))
}
