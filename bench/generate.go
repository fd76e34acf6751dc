package bench

import (
	"bytes"
	"context"
	"fmt"
	"math/big"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/bench/gen"
	"github.com/dovetail/dovetail/internal/bench/plan"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// Generators lists the families that [Generate] and a [Sweep] can name.
func Generators() (names []string) {
	for _, f := range gen.Families() {
		names = append(names, f.Name)
	}
	return names
}

// Generated is what a generator wrote, and what its construction says about that.
type Generated struct {
	Format string // one of [dovetail.Formats]
	Text   []byte
	Status string   // "sat", "unsat" or "unknown"
	Count  *big.Int // nil if it is not known

	name  string
	rules dovetail.NimRules
}

// Generate returns what "dovetail gen" writes for a family, a size, a seed and some
// parameters, whose values are numbers or words. The command's seed is 1 by default.
func Generate(family string, size int, seed uint64, params map[string]any) (Generated, error) {
	f, err := gen.Lookup(family)
	if err != nil {
		return Generated{}, err
	}
	spec := gen.Spec{Family: family, Size: size, Seed: seed, Params: map[string]string{}}
	for name, value := range params {
		spec.Params[name] = fmt.Sprint(value)
	}
	made, err := gen.Make(spec)
	return Generated{
		Format: string(made.Format), Text: made.Text, Status: string(made.Status), Count: made.Count,
		name: fmt.Sprint(family, " ", size), rules: dovetail.NimRules{Assemble: f.Assembly},
	}, err
}

// Open reads the text, which must have just one case.
func (g Generated) Open(ctx context.Context) (*dovetail.Instance, error) {
	return dovetail.Input{Format: g.Format, Nim: g.rules}.Read(ctx, g.name, bytes.NewReader(g.Text))
}

// A Sweep is an instance of a generator for each size, each mix of the parameters' values and
// each seed, as an [[instances]] table of an experiment file is.
type Sweep struct {
	Family string
	Sizes  []int
	Seeds  []int            // nil means 1
	Params map[string][]any // numbers or words
	Label  string           // the family's name in the report, if not the usual one
	Task   string           // as for an [Instance]

	// These are as the command's flags.
	Copies, Pairs, Moves string
	Assemble             bool
}

func (s Sweep) group() plan.Group {
	g := plan.Group{
		Family: s.Family, Label: s.Label, Task: record.Task(s.Task), Sizes: asText(s.Sizes), Params: map[string]any{},
		Rules: plan.Rules{Copies: s.Copies, Pairs: s.Pairs, Moves: s.Moves, Assemble: s.Assemble},
	}
	if s.Seeds != nil {
		g.Seeds = asText(s.Seeds)
	}
	for name, values := range s.Params {
		g.Params[name] = asText(values)
	}
	return g
}

func asText[T any](values []T) (list []any) {
	for _, value := range values {
		list = append(list, fmt.Sprint(value))
	}
	return list
}
