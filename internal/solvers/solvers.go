// Package solvers makes a solver from its name and settings, for the command
// and the benchmark alike.
package solvers

import (
	"fmt"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/auto"
	"github.com/dovetail/dovetail/cover/backtrack"
	"github.com/dovetail/dovetail/cover/bitset"
	"github.com/dovetail/dovetail/cover/dlx"
)

// Names lists the solvers.
func Names() []string { return []string{"auto", "bitset", "dlx", "sat", "backtrack"} }

// A Config chooses a solver. Zero values mean the solver's defaults, and a
// solver ignores the settings that it has no use for.
type Config struct {
	Name       string
	Threads    int
	NoSymmetry bool
	Memory     int64    // bytes for the memo
	AMO        string   // the at-most-one encoding
	SATCommand []string // an external SAT solver and its arguments
	Proof      string   // a file for the proof that there is no solution
}

// New returns the solver that c describes.
func New(c Config) (cover.Solver, error) {
	switch c.Name {
	case "auto":
		return auto.Solver{Threads: c.Threads, Memory: c.Memory, NoSymmetry: c.NoSymmetry}, nil
	case "bitset":
		return bitset.Solver{Threads: c.Threads, Memory: c.Memory}, nil
	case "dlx":
		return dlx.Solver{Threads: c.Threads}, nil
	case "sat":
		return newSAT(c)
	case "backtrack":
		return backtrack.Solver{Threads: c.Threads}, nil
	}
	return nil, fmt.Errorf("unknown solver %q; the solvers are %s", c.Name, strings.Join(Names(), ", "))
}
