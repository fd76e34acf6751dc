package auto_test

import (
	"testing"

	"github.com/dovetail/dovetail/cover/auto"
	"github.com/dovetail/dovetail/internal/covertest"
)

func TestConformance(t *testing.T) { covertest.Run(t, auto.Solver{Threads: 1}) }

func TestThreads(t *testing.T) { covertest.Run(t, auto.Solver{Threads: 3}) }
