package solvers

import (
	"errors"

	"github.com/dovetail/dovetail/cover"
)

func newSAT(Config) (cover.Solver, error) { return nil, errors.ErrUnsupported }
