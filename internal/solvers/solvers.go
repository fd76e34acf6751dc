// Package solvers is the one table of the named solvers and their abilities, for
// the command, the benchmark and the library's long searches alike.
package solvers

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/auto"
	"github.com/dovetail/dovetail/cover/backtrack"
	"github.com/dovetail/dovetail/cover/bitset"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/cover/frontier"
	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// An Ability is a set of things that a solver can do, or settings that it uses.
type Ability uint16

// The abilities.
const (
	Threads    Ability = 1 << iota // it takes Config.Threads
	Symmetry                       // Config.NoSymmetry
	Techniques                     // Config.Disable
	Memory                         // Config.Memory
	Clauses                        // Config.AMO
	Proofs                         // Config.Proof
	External                       // Config.SATCommand
	Tree                           // its count can be estimated, saved and cut into shards
	Adaptive                       // it may beat a sample of its tree, by a memo or a change of strategy
	Tables                         // it has dynamic programming, so questions may use that too
	Outlines                       // it searches a puzzle's outlines, and takes no cover.Problem
	Compared                       // bench runs it unless told which solvers to run
	Steps                          // its one engine is [search.Plain], so its search can be traced
)

// The solvers that have a part to play by name.
const (
	Default  = "auto"
	Baseline = "backtrack" // speed-ups are over it
	Outline  = "outline"   // the front door runs it, also for auto unless that is disabled
)

// Factor is the technique of dividing a puzzle by a common factor, which the front door does for any solver.
const Factor = "factor"

// Switches lists the names for Config.Disable.
func Switches() []string { return append(auto.Techniques(), Outline, Factor) }

type row struct {
	name string
	can  Ability
	make func(Config) (cover.Solver, error)
}

func table() []row {
	return []row{
		{Default, Threads | Symmetry | Techniques | Memory | Proofs | Tree | Adaptive | Tables | Compared, func(c Config) (cover.Solver, error) {
			s := auto.Solver{Threads: c.Threads, Memory: c.Memory, NoSymmetry: c.NoSymmetry}
			for _, name := range c.Disable {
				if !slices.Contains(Switches(), name) {
					return nil, fmt.Errorf("there is no engine or technique %q to disable; the names are %s", name, strings.Join(Switches(), ", "))
				}
				if name != Outline && name != Factor {
					s.Disable = append(s.Disable, name)
				}
			}
			return provingAfter(s, c), nil
		}},
		{"bitset", Threads | Memory | Tree | Adaptive | Compared, func(c Config) (cover.Solver, error) {
			return bitset.Solver{Threads: c.Threads, Memory: c.Memory}, nil
		}},
		{"dlx", Threads | Tree | Compared | Steps, func(c Config) (cover.Solver, error) {
			return dlx.Solver{Threads: c.Threads}, nil
		}},
		{"sat", Clauses | Proofs | External | Compared, newSAT},
		{Baseline, Threads | Tree | Compared | Steps, func(c Config) (cover.Solver, error) {
			return backtrack.Solver{Threads: c.Threads}, nil
		}},
		{"learn", Memory | Proofs, newLearn},
		{"frontier", Threads | Memory | Tree | Adaptive | Tables, func(c Config) (cover.Solver, error) {
			return frontier.Solver{Threads: c.Threads, Memory: c.Memory}, nil
		}},
		{Outline, Threads | Outlines, func(Config) (cover.Solver, error) { return nil, nil }},
	}
}

// Names lists the solvers that have all the abilities; for none, that is every one.
func Names(with Ability) (names []string) {
	for _, r := range table() {
		if r.can&with == with {
			names = append(names, r.name)
		}
	}
	return names
}

// Can reports whether there is such a solver, and it has the abilities.
func Can(name string, with Ability) bool { return slices.Contains(Names(with), name) }

// Phrase is Names for a message, such as "auto, bitset or dlx".
func Phrase(with Ability, conjunction string) string {
	return text.Enumerate(Names(with), conjunction)
}

// A Config chooses a solver. Zero values mean the solver's defaults, and a
// solver ignores the settings that it has no use for.
type Config struct {
	Name       string
	Threads    int
	NoSymmetry bool
	Disable    []string // engines and techniques to do without
	Memory     int64    // bytes for the memo
	AMO        string   // the at-most-one encoding
	SATCommand []string // an external SAT solver and its arguments
	Proof      string   // a file for the proof that there is no solution
}

// New returns the solver that c describes, or nil for one that takes no problem.
func New(c Config) (cover.Solver, error) {
	for _, r := range table() {
		if r.name == c.Name {
			return r.make(c)
		}
	}
	return nil, fmt.Errorf("unknown solver %q; the solvers are %s", c.Name, Phrase(0, "and"))
}

// Driver returns the driver behind a solver, which takes a [search.Request], or nil if
// it has none. A solver offers one by a method Driver. One that wraps another returns the
// other's, with whatever it adds, such as [search.Driver.Watched].
func Driver(s cover.Solver) search.Driver {
	front, ok := s.(interface{ Driver() search.Driver })
	if !ok {
		return nil
	}
	return front.Driver()
}

// Limited returns a solver that ends with [search.ErrLimit] after so much effort, if s counts its effort.
// An effort of 0 is no limit.
func Limited(s cover.Solver, effort float64) cover.Solver {
	d := Driver(s)
	if d == nil || effort == 0 {
		return s
	}
	return search.Driver(func(ctx context.Context, m *model.Model, c *search.Call) error {
		c.Limit = effort
		return d(ctx, m, c)
	})
}
