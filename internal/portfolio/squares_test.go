package portfolio_test

import (
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/covertest/squares"
	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/portfolio"
	"github.com/dovetail/dovetail/internal/search"
)

// Each way to restate the search must leave a state that the others can finish, wherever it is stopped.
// The count is that of the bitset engine alone, with no symmetry.
func TestRestatedSquaresKeepTheirCounts(t *testing.T) {
	covertest.Long(t)
	if kernel.Best() == kernel.Portable {
		t.Skip("the limits are those for a vector kernel")
	}
	others := []string{"frontier", "learning", "residues", "linear-program", "weighted", "first-item", "fit-tables", "item-order", "dlx"}
	for _, c := range []struct {
		method  string
		disable string
		limit   float64
	}{
		{"iterative scaling; 4 symmetries", "bitset", 2e7},
		{"4 symmetries", "scaling", 2e7},
		{"by sampling", "symmetry scaling", 3e8},
	} {
		p := squares.Cut(t, 16, 201)
		first := portfolio.Auto(portfolio.Settings{Threads: 1, Disable: append(strings.Fields(c.disable), others...)})
		answer, err := first.Run(t.Context(), p, search.Request{Goal: search.Count, Resumable: true, Limit: c.limit})
		if errors.Is(err, search.ErrLimit) && strings.Contains(answer.Stats.Method, c.method) {
			answer, err = portfolio.Auto(portfolio.Settings{Threads: 2}).Run(t.Context(), p, search.Request{Goal: search.Count, From: &answer.State})
		} else if !strings.Contains(answer.Stats.Method, c.method) {
			t.Errorf("without %s the method was %q", c.disable, answer.Stats.Method)
		}
		if err != nil || answer.State.Count.Cmp(big.NewInt(28)) != 0 {
			t.Errorf("without %s: %v, %v", c.disable, answer.State.Count, err)
		}
	}
}
