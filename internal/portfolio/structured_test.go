package portfolio_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/encode/format"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/covertest/structured"
	"github.com/dovetail/dovetail/internal/portfolio"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// effortLimit keeps a case short, since some have too many solutions for the engines that are left.
const effortLimit = 1e7

// agree holds a driver to the oracle, for every goal. If it may refuse, that must be for lack of an engine.
// It reports whether the count was finished.
func agree(ctx context.Context, t *rapid.T, d search.Driver, p *cover.Problem, want *big.Int, mayRefuse bool) (counted bool) {
	run := func(r search.Request) (search.Answer, bool) {
		r.Limit = effortLimit
		answer, err := d.Run(ctx, p, r)
		refused := mayRefuse && errors.Is(err, portfolio.ErrNoEngine)
		if err != nil && !refused && !errors.Is(err, search.ErrLimit) {
			t.Fatalf("goal %d: %v\n%s", r.Goal, err, covertest.Text(p))
		}
		return answer, err == nil
	}
	answer, counted := run(search.Request{Goal: search.Count})
	if counted && answer.State.Count.Cmp(want) != 0 {
		t.Fatalf("Count = %v; want %v\n%s", answer.State.Count, want, covertest.Text(p))
	}
	answer, ended := run(search.Request{Goal: search.First})
	if ended && (answer.Found != (want.Sign() > 0) || answer.Found && p.Check(answer.Solution) != nil) {
		t.Fatalf("Solve = %v, %v; the count is %v\n%s", answer.Solution, answer.Found, want, covertest.Text(p))
	}
	const most = 200
	seen := map[string]bool{}
	_, ended = run(search.Request{Goal: search.List, Emit: func(s cover.Solution) bool {
		if p.Check(s) != nil || seen[fmt.Sprint(s)] {
			t.Fatalf("%v is false, or repeated\n%s", s, covertest.Text(p))
		}
		seen[fmt.Sprint(s)] = true
		return len(seen) < most
	}})
	if listed := big.NewInt(int64(len(seen))); ended && len(seen) < most && listed.Cmp(want) != 0 {
		t.Fatalf("%v were listed; want %v\n%s", listed, want, covertest.Text(p))
	}
	var ranking *optimum.Ranking
	_, ended = run(search.Request{Goal: search.Optimize, Ranking: func(m *model.Model) *optimum.Ranking {
		ranking = optimum.NewRanking(m, func(id int32) int64 { return p.Cost(int(id)) }, 2)
		return ranking
	}})
	if cheapest, known := structured.Cheapest(p, 2); ended && known {
		var costs []int64
		for _, e := range ranking.Best() {
			costs = append(costs, e.Cost)
		}
		if !ranking.Proven() || !slices.Equal(costs, cheapest) {
			t.Fatalf("the cheapest cost %v; want %v\n%s", costs, cheapest, covertest.Text(p))
		}
	}
	return counted
}

// Each case has its own settings. Every other one has a random half of the names disabled.
func TestStructuredProblems(t *testing.T) {
	names, cases, counted := portfolio.Names(), 0, 0
	structured.Check(t, 60, func(t *rapid.T) {
		p, want := structured.Counted(t)
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		p, err := p.WithCosts(func(k int) int64 { return int64(k*k%7 - 2) })
		if err != nil {
			t.Fatal(err)
		}
		s := portfolio.Settings{Threads: 1 + random.IntN(3), Memory: []int64{0, 0, 1 << 20, -1}[random.IntN(4)]}
		for _, name := range names {
			if random.IntN(2) == 0 {
				s.Disable = append(s.Disable, name)
			}
		}
		s.Disable = s.Disable[:min(len(s.Disable), []int{0, len(names)}[random.IntN(2)])]
		ctx := cover.WithStats(t.Context(), func(stats cover.Stats) {
			for _, e := range stats.Engines {
				if slices.Contains(s.Disable, e.Name) {
					t.Fatalf("%s ran, although it is disabled", e.Name)
				}
			}
		})
		cases++
		if agree(ctx, t, portfolio.Auto(s), p, want, len(s.Disable) > 1) {
			counted++
		}
	})
	if 2*counted < cases {
		t.Errorf("only %d of %d cases were counted", counted, cases)
	}
}

func TestWithNothingEveryCallIsRefused(t *testing.T) {
	d := portfolio.Auto(portfolio.Settings{Disable: portfolio.Names()})
	rank := func(m *model.Model) *optimum.Ranking { return optimum.NewRanking(m, func(int32) int64 { return 1 }, 1) }
	for _, goal := range []search.Goal{search.First, search.List, search.Count, search.Survey, search.Optimize} {
		if _, err := d.Run(t.Context(), covertest.Queens(6), search.Request{Goal: goal, Ranking: rank}); !errors.Is(err, portfolio.ErrNoEngine) {
			t.Errorf("goal %d: %v", goal, err)
		}
	}
}

// randomFormula returns one of three literals a clause, as package format would encode it.
func randomFormula(t *testing.T, r *rand.Rand, vars, clauses int) *cover.Problem {
	t.Helper()
	text := fmt.Sprintf("p cnf %d %d\n", vars, clauses)
	for range 3 * clauses {
		text += fmt.Sprint((1+r.IntN(vars))*(2*r.IntN(2)-1), " ")
		if len(strings.Fields(text))%4 == 3 {
			text += "0\n"
		}
	}
	file, err := format.Read(strings.NewReader(text), format.Options{Format: "cnf"})
	if err != nil {
		t.Fatal(err)
	}
	return file.Problem
}

// Clause learning counts and lists the models of a formula. Dancing Links is the judge.
func TestFormulas(t *testing.T) {
	r, byLearning := rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	for round := range 14 {
		p, s := randomFormula(t, r, 30, 95+3*round), portfolio.Auto(portfolio.Settings{Threads: 1 + round%2, Disable: []string{"factoring", "frontier"}})
		want, err := dlx.Solver{}.Count(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		for _, listing := range []bool{false, true} {
			request, seen := search.Request{Goal: search.Count}, map[string]bool{}
			if listing {
				request = search.Request{Goal: search.List, Emit: func(s cover.Solution) bool {
					if p.Check(s) != nil || seen[fmt.Sprint(s)] {
						t.Errorf("round %d: %v is repeated, or no solution", round, s)
					}
					seen[fmt.Sprint(s)] = true
					return true
				}}
			}
			answer, err := s.Run(t.Context(), p, request)
			if err != nil || listing && int64(len(seen)) != want.Int64() || !listing && answer.State.Count.Cmp(want) != 0 {
				t.Fatalf("round %d: counted %v and listed %d (%v), want %v", round, answer.State.Count, len(seen), err, want)
			}
			if want.Sign() > 0 && slices.ContainsFunc(answer.Stats.Engines, func(e cover.EngineStats) bool { return e.Name == "learning" && e.Answered }) {
				byLearning[listing]++
			}
		}
	}
	if byLearning[false] < 3 || byLearning[true] < 3 {
		t.Errorf("clause learning counted %d and listed %d", byLearning[false], byLearning[true])
	}
}
