package bitset_test

import (
	"testing"

	"github.com/dovetail/dovetail/cover/bitset"
	"github.com/dovetail/dovetail/internal/covertest"
)

func TestConformance(t *testing.T) { covertest.Run(t, bitset.Solver{}) }

func TestThreads(t *testing.T) { covertest.Run(t, bitset.Solver{Threads: 3}) }
