package main

import "github.com/dovetail/dovetail/internal/solvers"

// satFlags are the search flags that only the sat solver has.
type satFlags struct{}

func (satFlags) configure(*solvers.Config) error { return nil }
