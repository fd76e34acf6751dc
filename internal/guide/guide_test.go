package guide

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/model"
)

func prepare(t testing.TB, p *cover.Problem) *Guide {
	t.Helper()
	m, err := model.New(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	g, err := New(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// after returns a stop function that is true from its nth call on.
func after(n int) func() bool {
	return func() bool { n--; return n <= 0 }
}

// solve searches p for so many polls, and checks any solution.
func solve(t testing.TB, p *cover.Problem, seed uint64, polls int) bool {
	t.Helper()
	g := prepare(t, p)
	s := g.NewSearch(seed)
	defer s.Close()
	options, found := s.Run(after(polls))
	if found {
		check(t, p, g, options)
	}
	return found
}

func check(t testing.TB, p *cover.Problem, g *Guide, options []int32) {
	t.Helper()
	var solution cover.Solution
	for _, o := range options {
		solution = append(solution, int(g.ID[o]))
	}
	if err := p.Check(solution); err != nil {
		t.Fatalf("%v in %v of\n%s", err, solution, covertest.Text(p))
	}
}

func TestAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(300) {
		p := covertest.Random(r)
		if found, want := solve(t, p, seed, 1), len(covertest.BruteForce(p)) > 0; found != want {
			t.Fatalf("found = %v, want %v, for\n%s", found, want, covertest.Text(p))
		}
	}
}

func TestSolvesLargerProblems(t *testing.T) {
	for name, p := range map[string]*cover.Problem{
		"queens":     covertest.Queens(60),
		"dominoes":   covertest.Dominoes(30, 30),
		"singletons": covertest.Singletons(2000),
	} {
		if !solve(t, p, 1, 20_000) {
			t.Errorf("%s: no solution found", name)
		}
	}
}

func TestStoppingChangesNothing(t *testing.T) {
	g := prepare(t, covertest.Queens(40))
	whole, pieces := g.NewSearch(7), g.NewSearch(7)
	defer whole.Close()
	defer pieces.Close()
	want, _ := whole.Run(func() bool { return false })
	stops := 0
	got, found := pieces.Run(after(1))
	for ; !found; stops++ {
		got, found = pieces.Run(after(1))
	}
	if stops < 2 || !slices.Equal(got, want) || pieces.Nodes() != whole.Nodes() {
		t.Errorf("after %d stops: %v in %d nodes, want %v in %d", stops, got, pieces.Nodes(), want, whole.Nodes())
	}
	if again, found := pieces.Run(after(1)); !found || !slices.Equal(again, want) {
		t.Errorf("a finished search gave %v, %v", again, found)
	}
}

func TestCloseAtAnyPoint(t *testing.T) {
	g := prepare(t, covertest.Dominoes(15, 15))
	for polls := range 40 {
		s := g.NewSearch(1)
		if polls > 0 {
			s.Run(after(polls))
		}
		s.Close()
		if options, found := s.Run(after(1)); found {
			t.Fatalf("closed after %d polls, it covered an odd board with %v", polls, options)
		}
	}
}

// countdown is a context that is cancelled by being asked often enough.
type countdown struct {
	context.Context
	over func() bool
}

func (c countdown) Err() error {
	if c.over() {
		return context.Canceled
	}
	return nil
}

func TestNewStopsAtAnyPoint(t *testing.T) {
	m := prepare(t, covertest.Dominoes(13, 13)).Model
	for looks := 1; ; looks++ {
		_, err := New(countdown{t.Context(), after(looks)}, m)
		if err == nil && looks > 10 {
			return
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("cancelled at look %d: error %v", looks, err)
		}
	}
}
