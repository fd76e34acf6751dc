package plan

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/dovetail/dovetail/internal/base/tomlfile"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// A place is a table in an experiment file. It is nil for one from flags or a Go program.
type place struct {
	lines tomlfile.Lines
	path  string // "" for the top of the file, and otherwise ends in a dot
}

// A keyError blames one key of the table in hand.
type keyError struct {
	key string
	error
}

func (e keyError) Unwrap() error { return e.error }

func blamef(key, format string, args ...any) error { return keyError{key, fmt.Errorf(format, args...)} }

func blame(key string, err error) error {
	if err == nil {
		return nil
	}
	return keyError{key, err}
}

// locate puts the line before an error: that of its key if it blames one, or else the table's.
func (p *place) locate(err error) error {
	if p == nil || err == nil {
		return err
	}
	blamed, _ := errors.AsType[keyError](err)
	line := p.lines.Of(p.path + blamed.key)
	if line == 0 {
		return err
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// explainType says what a key must have, where the decoder would name Go's types.
func explainType(err error) error {
	bad, ok := errors.AsType[*tomlfile.ValueError](err)
	if !ok {
		return err
	}
	wanted := map[reflect.Type]string{
		reflect.TypeFor[string](): "text in quotes", reflect.TypeFor[record.Task](): "text in quotes",
		reflect.TypeFor[int](): "a whole number", reflect.TypeFor[*int](): "a whole number", reflect.TypeFor[bool](): "true or false",
		reflect.TypeFor[[]string]():        `a list of texts, like ["a", "b"]`,
		reflect.TypeFor[map[string]any]():  "a table, like { side = 10 }",
		reflect.TypeFor[[]Configuration](): "tables, each headed [[solver]]",
		reflect.TypeFor[[]Group]():         "tables, each headed [[instances]]",
	}
	tables := []reflect.Type{reflect.TypeFor[Experiment](), reflect.TypeFor[Group](), reflect.TypeFor[Configuration]()}
	if bad.Nested { // version is a key of both
		tables = append(tables[1:], tables[0])
	}
	for _, table := range tables {
		for _, field := range reflect.VisibleFields(table) {
			if field.Tag.Get("toml") == bad.Key && wanted[field.Type] != "" {
				return fmt.Errorf("line %d: %s must be %s", bad.Line, bad.Key, wanted[field.Type])
			}
		}
	}
	return err
}
