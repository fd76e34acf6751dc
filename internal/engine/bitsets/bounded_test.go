package bitsets

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/engine/dancinglinks"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// covering returns a problem in which a few options, from up to three quotas, must cover every cell.
// Some cells need two options, some have an upper bound, and some options are in no quota.
func covering(t *testing.T, r *rand.Rand, options, cells int) *cover.Problem {
	var b cover.Builder
	var quotas, board []cover.Entry
	room := 0
	for q := range 1 + r.IntN(3) {
		most := 1 + r.IntN(3)
		quotas, room = append(quotas, b.Bounded(fmt.Sprint("q", q), r.IntN(most+1), most)), room+most
	}
	for c := range cells {
		least := 1 + r.IntN(12)/11
		board = append(board, b.Bounded(fmt.Sprint("c", c), least, [...]int{least + 1, 1000, 1000, 1000}[r.IntN(4)]))
	}
	for range options {
		option := []cover.Entry{quotas[r.IntN(len(quotas))]}
		size := min(cells, 1+r.IntN(1+4*cells/room))
		if r.IntN(2*options) == 0 {
			option, size = nil, 1
		}
		for _, c := range r.Perm(cells)[:size] {
			option = append(option, board[c])
		}
		b.Option(option...)
	}
	p, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestSmallCoverings(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	solvable := 0
	for range covertest.Cases(500) {
		p := covering(t, r, 5+r.IntN(10), 2+r.IntN(8))
		want := covertest.BruteForce(p)
		solvable += min(1, len(want))
		for _, k := range kernel.Available() {
			covertest.Agree(t, fixed(k, Rule(r.IntN(3)), false, 1<<20, 0), p, want)
		}
	}
	if solvable < covertest.Cases(500)/4 {
		t.Errorf("only %d had a solution", solvable)
	}
}

// These have many lanes and frames, and pause on the way.
func TestLargerCoverings(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range covertest.Cases(40) {
		p := covering(t, r, 20+r.IntN(20), 20+r.IntN(70))
		m, _ := model.New(t.Context(), p)
		plan, err := dancinglinks.Plan(t.Context(), m)
		if err != nil {
			t.Fatal(err)
		}
		links := search.NewRunner(search.NewPool(plan, 1), search.Start(search.Whole()))
		if _, err := links.Run(t.Context(), search.Forever, nil); err != nil {
			t.Fatal(err)
		}
		covertest.WantCount(t, fixed(kernel.Best(), Fewest, false, 1<<20, 0), p, links.State.Count.String())
	}
}

// Five queens can attack or occupy every square of a chessboard in 4,860 ways.
func TestQuotasShrinkTheTree(t *testing.T) {
	var b cover.Builder
	queens, squares := b.Bounded("queens", 5, 5), make([]cover.Entry, 64)
	for i := range squares {
		squares[i] = b.Bounded(strconv.Itoa(i), 1, 64)
	}
	for i := range squares {
		option := []cover.Entry{queens}
		for j, square := range squares {
			dx, dy := i%8-j%8, i/8-j/8
			if dx*dy == 0 || dx*dx == dy*dy {
				option = append(option, square)
			}
		}
		b.Option(option...)
	}
	p, _ := b.Build()
	m, _ := model.New(t.Context(), p)
	l, err := NewLayout(t.Context(), m, kernel.Best())
	if err != nil {
		t.Fatal(err)
	}
	nodes := func(omit Technique) uint64 {
		r := search.NewRunner(search.NewPool(l.NewEngine(Strategy{Omit: omit}).Plan(), 1), search.Start(search.Whole()))
		if _, err := r.Run(t.Context(), search.Forever, nil); err != nil || r.State.Count.Int64() != 4860 {
			t.Fatalf("got %v, %v", r.State.Count, err)
		}
		return r.Cost.Nodes
	}
	covertest.Long(t)
	if with, without := nodes(0), nodes(Rationing); 10*with > without {
		t.Errorf("%d nodes with quotas, and %d without", with, without)
	}
}
