package dlx_test

import (
	"testing"

	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/internal/covertest"
)

func TestConformance(t *testing.T) { covertest.Run(t, dlx.Solver{}) }

func TestThreads(t *testing.T) { covertest.Run(t, dlx.Solver{Threads: 3}) }

func TestMedium(t *testing.T) {
	covertest.RunMedium(t, dlx.Solver{})
	covertest.RunMedium(t, dlx.Solver{Threads: 3})
}
