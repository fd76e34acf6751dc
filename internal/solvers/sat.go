package solvers

import (
	"fmt"
	"os/exec"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/sat"
	"github.com/dovetail/dovetail/encode/cnf"
	"github.com/dovetail/dovetail/internal/gopher"
)

func newSAT(c Config) (cover.Solver, error) {
	amo := cnf.AMO(c.AMO)
	if amo != "" && !slices.Contains(cnf.AMOs(), amo) {
		return nil, fmt.Errorf("unknown at-most-one encoding %q; the encodings are %v", amo, cnf.AMOs())
	}
	if len(c.SATCommand) > 0 {
		if _, err := exec.LookPath(c.SATCommand[0]); err != nil {
			return nil, fmt.Errorf("cannot run the SAT solver: %w", err)
		}
	}
	return sat.Solver{AMO: amo, Command: c.SATCommand}, nil
}

// Release stops the processes that solvers keep between calls. Call it before
// exiting, so that their CPU time and memory count as this process's children's.
func Release() { gopher.Release() }
