package matching_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/engine/certificates"
	"github.com/dovetail/dovetail/internal/engine/matching"
	"github.com/dovetail/dovetail/internal/search/model"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func unlimited(int) bool { return true }

// A style says what a random graph may have.
type style struct{ oddCycles, colors, boundsOnBothSides bool }

// random returns a graph whose sides are the even and the odd items.
func random(r *rand.Rand, s style) *cover.Problem {
	var b cover.Builder
	items, secondary := make([]cover.Entry, 2+2*r.IntN(5)), map[int]bool{}
	for i := range items {
		switch least := r.IntN(3); {
		case r.IntN(5) == 0:
			items[i], secondary[i] = b.Secondary(fmt.Sprint(i)), true
		case r.IntN(3) == 0 && (i%2 == 0 || s.boundsOnBothSides):
			items[i] = b.Bounded(fmt.Sprint(i), least, max(1, least+r.IntN(2)))
		default:
			items[i] = b.Primary(fmt.Sprint(i))
		}
	}
	for range len(items) + r.IntN(len(items)) {
		i, j := r.IntN(len(items)), r.IntN(len(items))
		switch {
		case i == j && (i%2 == 1 || s.boundsOnBothSides):
			b.Option(items[i])
		case i == j:
		case s.colors && secondary[j]:
			b.Option(items[i], b.Colored(items[j], fmt.Sprint(r.IntN(2))))
		case s.oddCycles:
			b.Option(items[i], items[j])
		default:
			b.Option(items[i&^1], items[j|1])
		}
	}
	return must(b.Build())
}

func TestAgainstSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, s := range []style{{}, {boundsOnBothSides: true}, {oddCycles: true, boundsOnBothSides: true}, {colors: true}} {
		solved, refuted := 0, 0
		for range 3000 {
			p := random(r, s)
			m := must(model.New(t.Context(), p))
			_, solvable, err := dlx.Solver{}.Solve(t.Context(), p)
			result := matching.Solve(m, unlimited)
			refutes, certifies := matching.Refutes(m, result.Weights)
			switch {
			case err != nil || refutes != (result.Weights != nil) || refutes && solvable || result.Found && !solvable:
				t.Fatalf("%+v, but solvable is %t (%v), for\n%s", result, solvable, err, covertest.Text(p))
			case !s.oddCycles && !s.colors && !result.Found && !refutes:
				t.Fatalf("no answer for\n%s", covertest.Text(p))
			case s == style{} && refutes && !certifies:
				t.Fatalf("no certificate for\n%s", covertest.Text(p))
			case !refutes && certificates.Real(m, 1<<20, unlimited) != nil:
				t.Fatalf("only the linear program refutes\n%s", covertest.Text(p))
			case certifies:
				refuted++
				c := (&certificates.Weights{Of: result.Weights}).Certificate(func(i int32) string { return fmt.Sprint(i) })
				if err := must(m.Problem()).CheckCertificate(c); err != nil {
					t.Fatalf("%v, for\n%s", err, covertest.Text(p))
				}
			case result.Found:
				solved++
			}
		}
		if min(solved, refuted) < 200 {
			t.Errorf("%+v: only %d were solved and %d refuted", s, solved, refuted)
		}
	}
}

// In a shuffled file the first choices leave many long paths to be found.
func TestShuffledBoard(t *testing.T) {
	m := must(model.New(t.Context(), covertest.Shuffled(covertest.Dominoes(100, 100), rand.New(rand.NewPCG(1, 2)))))
	effort := 0
	result := matching.Solve(m, func(more int) bool {
		effort += more
		return true
	})
	if !result.Found || effort > 300*m.Entries() {
		t.Errorf("found: %t, with the effort %d for %d entries", result.Found, effort, m.Entries())
	}
	left := effort / 2
	result = matching.Solve(m, func(more int) bool {
		left -= more
		return left > 0
	})
	if result.Found || result.Weights != nil {
		t.Error("it has an answer, although it was stopped")
	}
}
