package backtrack_test

import (
	"testing"

	"github.com/dovetail/dovetail/cover/backtrack"
	"github.com/dovetail/dovetail/internal/covertest"
)

func TestConformance(t *testing.T) { covertest.Run(t, backtrack.Solver{}) }

func TestThreads(t *testing.T) { covertest.Run(t, backtrack.Solver{Threads: 3}) }
