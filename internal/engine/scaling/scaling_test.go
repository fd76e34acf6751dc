package scaling

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/covertest/squares"
	"github.com/dovetail/dovetail/internal/engine/dancinglinks"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// engineFor takes any model, even one that New would refuse.
func engineFor(ctx context.Context, m *model.Model) (*Engine, error) {
	links, err := dancinglinks.Plan(ctx, m)
	if err != nil {
		return nil, err
	}
	sys, err := newSystem(ctx, m)
	if err != nil {
		return nil, err
	}
	return newEngine(ctx, sys, links), nil
}

// pausing is a solver with no presolve, which pauses at every poll.
func pausing(threads int) search.Driver {
	return func(ctx context.Context, m *model.Model, c *search.Call) error {
		e, err := engineFor(ctx, m)
		if err != nil {
			return err
		}
		r := search.NewRunner(search.NewPool(e.Plan(), threads), c.State)
		for finished := false; !finished && err == nil; {
			finished, err = c.Advance(ctx, r, true, search.PollEffort)
		}
		return err
	}
}

func TestAgainstBruteForce(t *testing.T) {
	covertest.RunRandom(t, pausing(1), 300)
	covertest.WantCount(t, pausing(2), covertest.Queens(8), "92")
	covertest.WantCount(t, pausing(2), covertest.Dominoes(4, 7), "781")
	covertest.WantCount(t, pausing(1), covertest.Latin(4), "576")
}

// Cut squares have solutions, and most near misses have none.
func TestSquaresAgainstDancingLinks(t *testing.T) {
	links := search.Driver(func(ctx context.Context, m *model.Model, c *search.Call) error {
		plan, err := dancinglinks.Plan(ctx, m)
		if err != nil {
			return err
		}
		return c.Finish(ctx, plan, 1)
	})
	solved, refuted := 0, 0
	for seed := range uint64(covertest.Cases(10)) {
		p := squares.Miss(t, 9, seed)
		if seed%2 == 0 {
			p = squares.Cut(t, 9, seed)
		}
		want, err := links.Count(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		covertest.WantCount(t, pausing(1+int(seed%3)), p, want.String())
		solved, refuted = solved+want.Sign(), refuted+1-want.Sign()
	}
	if solved == 0 || refuted == 0 {
		t.Errorf("%d had solutions, and %d had none", solved, refuted)
	}
}

func prepared(t *testing.T, p *cover.Problem) *searcher {
	t.Helper()
	m, err := model.New(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	e, err := engineFor(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	s := &searcher{Engine: e, task: &search.Task{Poll: func() search.Signal { return search.Continue }}}
	s.prepare(&e.root)
	return s
}

// The kernels agree bit for bit, and each option's weight stays the sum of its rows'.
func TestKernels(t *testing.T) {
	s, r := prepared(t, squares.Cut(t, 9, 0)), rand.New(rand.NewPCG(1, 1))
	n := &s.root
	for l := range lanes {
		s.load(l, n, &trial{option: n.options[r.IntN(len(n.options))]})
	}
	b := s.batch
	b.weights, b.previous, b.tops = slices.Clone(b.weights), slices.Clone(b.previous), slices.Clone(b.tops)
	for round := range 12 {
		step(&s.batch)
		stepPortable(&b)
		if !reflect.DeepEqual(s.batch, b) {
			t.Fatalf("the kernels differ after step %d", round)
		}
		for l := range lanes {
			s.momentum[l] = -r.Int32N(2)
		}
		s.fresh = vector{}
		b.fresh, b.momentum = s.fresh, s.momentum
	}
	for l := range lanes {
		var rows []int32
		for _, w := range b.weights[len(n.options)+1:] {
			rows = append(rows, w[l])
		}
		for j, o := range n.options {
			if rest := b.weights[j][l] - bias - s.weight(o, rows); rest != 0 && rest != -absent {
				t.Fatalf("in lane %d, option %d is out by %d", l, o, rest)
			}
		}
	}
}

// Weights so large that the kernel's sums might have wrapped round prove nothing.
func TestHugeWeightsRefuteNothing(t *testing.T) {
	s := prepared(t, covertest.Latin(3))
	for _, weight := range []int32{s.maxWeight, s.maxWeight + 1} {
		own := trial{option: none}
		s.load(0, &s.root, &own)
		s.weights[len(s.weights)-1][0] = weight
		own.slack, own.entropy = -1, 1<<40
		s.conclude(0, &s.root)
		if own.refuted != (weight == s.maxWeight) {
			t.Errorf("with a weight of %d, refuted is %v", weight, own.refuted)
		}
	}
}

func TestNewRefusesAModelWithoutPieces(t *testing.T) {
	for text, want := range map[string]error{"a b c\na b\nb c\nc a\na b\nb c\nc a\nb\nc": nil, "0:1|a 0:1|b c\na\nb\na b\nc": ErrNoPieces} {
		m, err := model.New(t.Context(), covertest.Parse(t, text))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := New(t.Context(), &search.Plan{Model: m}); err != want { //nolint:errorlint // it is that very value
			t.Errorf("%q: %v, want %v", text, err, want)
		}
	}
}
