package sat_test

import (
	"testing"

	"github.com/dovetail/dovetail/cover/sat"
	"github.com/dovetail/dovetail/encode/cnf"
	"github.com/dovetail/dovetail/internal/covertest"
)

func TestConformance(t *testing.T) {
	for _, amo := range cnf.AMOs() {
		t.Run(string(amo), func(t *testing.T) { covertest.Run(t, sat.Solver{AMO: amo}) })
	}
}
