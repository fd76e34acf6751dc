package serve

import (
	"bytes"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/dovetail/dovetail/internal/base/text"
)

// A message is a line of input: a request, or an order about one that is running.
type message struct {
	ID       jsontext.Value      `json:"id"`
	Args     []string            `json:"args"`
	Input    Contents            `json:"input"`
	Files    map[string]Contents `json:"files"`
	Progress *float64            `json:"progress"`
	Window   *int64              `json:"window"`

	Cancel bool   `json:"cancel"`
	More   *int64 `json:"more"`
}

// wanted says what each key of a message takes.
var wanted = map[string]string{
	"id":       "a number or a string",
	"args":     `a list of strings, such as ["count", "soma.toml"]`,
	"input":    `a string, a problem in JSON, or {"base64": "…"}`,
	"files":    "an object from names to contents",
	"progress": "a number of seconds, from 0.01 to 86400",
	"window":   "a whole number from 0",
	"cancel":   "true",
	"more":     "a whole number from 1",
}

func errValue(key string) error { return fmt.Errorf("%q must be %s", key, wanted[key]) }

// parse reads a line. The message shares no memory with it.
func parse(line []byte) (*message, error) {
	m := new(message)
	err := json.Unmarshal(line, m, json.RejectUnknownMembers(true))
	if err != nil {
		return nil, explain(err)
	}
	return m, m.validate()
}

// explain puts the decoder's error in the protocol's terms.
func explain(err error) error {
	if bad, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("the line is not valid JSON: at byte %d, %w", bad.ByteOffset, bad.Err)
	}
	bad, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	for key := range bad.JSONPointer.Tokens() {
		if wanted[key] == "" {
			return fmt.Errorf("unknown key %s; a request has id, args, input, files, progress and window", text.Quote(key))
		}
		return errValue(key)
	}
	return errors.New(`a request is an object, such as {"id": 1, "args": ["count", "soma.toml"]}`)
}

func (m *message) validate() error {
	switch {
	case !isID(m.ID):
		return errValue("id")
	case m.steers() && (m.Args != nil || m.Input.Bytes != nil || m.Files != nil || m.Progress != nil || m.Window != nil):
		return errors.New(`"cancel" and "more" go with nothing but "id"`)
	case !m.steers() && len(m.Args) == 0:
		return errValue("args")
	case m.Progress != nil && (*m.Progress < 0.01 || *m.Progress > 86400):
		return errValue("progress")
	case m.Window != nil && *m.Window < 0:
		return errValue("window")
	case m.More != nil && *m.More < 1:
		return errValue("more")
	}
	return nil
}

func (m *message) steers() bool { return m.Cancel || m.More != nil }

func (m *message) interval() time.Duration {
	if m.Progress == nil {
		return 0
	}
	return time.Duration(*m.Progress * float64(time.Second))
}

func isID(v jsontext.Value) bool { return v.Kind() == '"' || v.Kind() == '0' }

// findID returns the id of a line that is no valid message, if that can be read before any
// fault, and otherwise nil.
func findID(line []byte) jsontext.Value {
	d := jsontext.NewDecoder(bytes.NewBuffer(line), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	start, err := d.ReadToken()
	for err == nil && start.Kind() == '{' && d.PeekKind() == '"' {
		key, _ := d.ReadToken()
		named := key.String() == "id"
		var value jsontext.Value
		value, err = d.ReadValue()
		if named && isID(value) && value.IsValid() {
			return value.Clone()
		}
	}
	return nil
}

// Contents are those of a file, or of standard input or output.
type Contents struct {
	Bytes []byte
	JSON  bool // they came as a list or an object, and not as text
}

type binary struct {
	Base64 []byte `json:"base64"`
}

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (c *Contents) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	value, err := d.ReadValue()
	switch {
	case err != nil || value.Kind() == 'n':
		return err
	case value.Kind() == '"':
		c.Bytes, err = jsontext.AppendUnquote(make([]byte, 0, len(value)), value)
	case value.Kind() == '{' && bytes.HasPrefix(bytes.TrimSpace(value[1:]), []byte(`"base64"`)):
		var b binary
		err = json.Unmarshal(value, &b, json.RejectUnknownMembers(true))
		c.Bytes = b.Base64
		if err != nil {
			return errors.New("not base64") // with no place of its own, so that the decoder gives the key
		}
	case value.Kind() == '{' || value.Kind() == '[':
		c.Bytes, c.JSON = value.Clone(), true
	default:
		return errors.New("not contents")
	}
	return err
}

// MarshalJSON implements [json.Marshaler].
func (c Contents) MarshalJSON() ([]byte, error) {
	if utf8.Valid(c.Bytes) {
		return jsontext.AppendQuote(nil, c.Bytes)
	}
	return json.Marshal(binary{c.Bytes})
}
