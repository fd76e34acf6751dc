// The tests of the named solvers are together, so that they share one binary and its
// fixtures. Each uses only what its solver's package exports.
package solvers_test

import (
	"fmt"
	"testing"

	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/solvers"
)

func TestConformance(t *testing.T) {
	for _, name := range solvers.Names(0) {
		if solvers.Can(name, solvers.External) || solvers.Can(name, solvers.Outlines) {
			continue // it needs worker processes, and is tested in its own package
		}
		counts := []int{1}
		if solvers.Can(name, solvers.Threads) {
			counts = append(counts, 3)
		}
		for _, threads := range counts {
			t.Run(fmt.Sprintf("%s,threads=%d", name, threads), func(t *testing.T) {
				t.Parallel()
				s, err := solvers.New(solvers.Config{Name: name, Threads: threads})
				if err != nil {
					t.Fatal(err)
				}
				covertest.Run(t, s)
			})
		}
	}
}
