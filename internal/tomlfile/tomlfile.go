// Package tomlfile reads a TOML file that people write by hand.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/text"
)

// Decode fills in v from a file of at most limit bytes. It refuses an unknown
// key, once it has filled in the known ones. An error names the line.
func Decode[T any](r io.Reader, limit int, v *T) error {
	data, err := io.ReadAll(io.LimitReader(text.Decode(r), int64(limit)+1))
	if err != nil {
		return err
	}
	if len(data) > limit {
		return fmt.Errorf("the file is %w: the limit is %d bytes", cover.ErrTooLarge, limit)
	}
	err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(v)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := &unknown.Errors[0]
		line, _ := first.Position()
		return fmt.Errorf("line %d: unknown key %s", line, text.Quote(strings.Join(first.Key(), ".")))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}
