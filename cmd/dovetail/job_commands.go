package main

import (
	"errors"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/sealed"
)

type jobCommands struct {
	Estimate estimateCmd `cmd:"" group:"Long searches" help:"Predict a count's nodes, solutions and time."`
	Split    splitCmd    `cmd:"" group:"Long searches" help:"Cut a count into shards, in a job folder with a Slurm script."`
	Work     workCmd     `cmd:"" group:"Long searches" help:"Count one shard of a job, or resume it."`
	Merge    mergeCmd    `cmd:"" group:"Long searches" help:"Add up the results of a job's shards."`
}

// treeSolver is solver for a command or flag that takes the search apart.
func (f *searchFlags) treeSolver(user string) (cover.Solver, error) {
	if f.Solver == "sat" {
		return nil, usagef("%s needs a search tree, which sat does not have; use auto, bitset, dlx or backtrack", user)
	}
	return f.solver()
}

// blameFiles makes the refusal of a stored file a usage error.
func blameFiles(err error) error {
	if _, refused := errors.AsType[sealed.Refusal](err); refused {
		return usageError{err}
	}
	return err
}
