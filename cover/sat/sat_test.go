package sat_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/cover/sat"
	"github.com/dovetail/dovetail/encode/cnf"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/sat/sattest"
)

func Example() {
	p, _ := cover.ReadDLX(strings.NewReader("a b c\n a b\n b c\n a"))
	solution, found, err := sat.Solver{AMO: cnf.Sequential}.Solve(context.Background(), p)
	fmt.Println(solution, found, err)
	// Output: [1 2] true <nil>
}

func forEachAMO(t *testing.T, test func(t *testing.T, s sat.Solver)) {
	for _, amo := range cnf.AMOs() {
		t.Run(string(amo), func(t *testing.T) { test(t, sat.Solver{AMO: amo}) })
	}
}

// The encodings differ only on larger items than most of these have: see [crowded].
func TestConformance(t *testing.T) { covertest.Run(t, sat.Solver{}) }

// These counts are large enough for the search to be split into parts.
func TestManySolutions(t *testing.T) {
	covertest.Long(t)
	covertest.WantCount(t, sat.Solver{}, covertest.Dominoes(6, 6), "6728")
	subsets := covertest.Parse(t, "2:6|a\n"+strings.Repeat("a\n", 12)) // solutions within solutions
	covertest.Agree(t, sat.Solver{}, subsets, covertest.BruteForce(subsets))
}

// crowded has items with more options than brute force allows, so that the
// encodings differ, and has conflicts to learn from.
func crowded(t *testing.T, r *rand.Rand) *cover.Problem {
	text := "a b c d e f 2|g 2:3|h | x y\n"
	for range 20 + r.IntN(15) {
		for _, i := range r.Perm(8)[:2+r.IntN(2)] {
			text += fmt.Sprintf("%c ", 'a'+i)
		}
		text += fmt.Sprintf("%c:%d\n", 'x'+r.IntN(2), r.IntN(3))
	}
	return covertest.Parse(t, text)
}

func TestAgainstDancingLinks(t *testing.T) {
	forEachAMO(t, func(t *testing.T, s sat.Solver) {
		r := rand.New(rand.NewPCG(8, 1))
		for range 100 {
			p := crowded(t, r)
			want, err := dlx.Solver{}.Count(t.Context(), p)
			if err != nil {
				t.Fatal(err)
			}
			covertest.WantCount(t, s, p, want.String())
		}
	})
}

func TestLargeItems(t *testing.T) {
	for _, text := range []string{
		"a b c\n" + strings.Repeat("a b\nb c\n", 10_000) + "c",
		"300|a\n" + strings.Repeat("a\n", 700),
	} {
		p := covertest.Parse(t, text)
		if solution, found, err := (sat.Solver{}).Solve(t.Context(), p); err != nil || !found || p.Check(solution) != nil {
			t.Errorf("%.8q: %v, %v", text, found, err)
		}
	}
}

func TestProofs(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 2))
	problems := []*cover.Problem{covertest.Parse(t, "a"), covertest.Parse(t, "a b c\na b\nb c"), covertest.Dominoes(5, 5)}
	for range 30 {
		problems = append(problems, crowded(t, r))
	}
	forEachAMO(t, func(t *testing.T, s sat.Solver) {
		refuted := 0
		for _, p := range problems {
			var proof, dimacs strings.Builder
			s.Proof = &proof
			_, found, err := s.Solve(t.Context(), p)
			if err != nil {
				t.Fatal(err)
			}
			f, err := cnf.Encode(t.Context(), p, s.AMO)
			if err != nil || f.WriteDIMACS(&dimacs) != nil {
				t.Fatal(err)
			}
			if err := sattest.Parse(t, dimacs.String()).CheckProof(sattest.Parse(t, proof.String())); (err != nil) != found {
				t.Fatalf("found = %v, and the proof's check gives %v\n%s", found, err, covertest.Text(p))
			}
			if !found {
				refuted++
			}
		}
		if refuted < 8 {
			t.Errorf("only %d problems had no solution", refuted)
		}
	})
}

func TestProofNeedsSolveAndGophersat(t *testing.T) {
	p := covertest.Parse(t, "a")
	if _, err := (sat.Solver{Proof: io.Discard}).Count(t.Context(), p); err == nil {
		t.Error("Count accepted a proof")
	}
	if _, _, err := (sat.Solver{Proof: io.Discard, Command: []string{"true"}}).Solve(t.Context(), p); err == nil || !strings.Contains(err.Error(), "proof") {
		t.Errorf("with a command: %v", err)
	}
}

func TestStatsDescribeTheFormula(t *testing.T) {
	p := covertest.Parse(t, "a"+strings.Repeat("\na", 6))
	for _, want := range []cover.FormulaStats{
		{Encoding: "native", Variables: 6, Clauses: 2},
		{Encoding: "pairwise", Variables: 6, Clauses: 1 + 15},
		{Encoding: "product", Variables: 6 + 2 + 3, Clauses: 1 + 12 + 1 + 3},
	} {
		var got cover.FormulaStats
		ctx := cover.WithStats(t.Context(), func(s cover.Stats) { got = s.Formula })
		if _, _, err := (sat.Solver{AMO: cnf.AMO(want.Encoding)}).Solve(ctx, p); err != nil || got != want {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}
