package nim_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/backtrack"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/encode/nim"
)

// A set is the reference's view of a cluster. The reference floods, tries every
// motion, and tries every pairing; it has no canonical forms.
type set map[nim.Point]bool

func setOf(points []nim.Point, move func(nim.Point) nim.Point) set {
	s := set{}
	for _, p := range points {
		s[move(p)] = true
	}
	return s
}

func stay(p nim.Point) nim.Point { return p }

func flood(points []nim.Point) (clusters [][]nim.Point) {
	left := setOf(points, stay)
	for _, seed := range points {
		var cluster []nim.Point
		for stack := []nim.Point{seed}; len(stack) > 0; stack = stack[1:] {
			if p := stack[0]; left[p] {
				delete(left, p)
				cluster = append(cluster, p)
				stack = append(stack, nim.Point{p.X + 1, p.Y}, nim.Point{p.X - 1, p.Y}, nim.Point{p.X, p.Y + 1}, nim.Point{p.X, p.Y - 1})
			}
		}
		if cluster != nil {
			clusters = append(clusters, cluster)
		}
	}
	return clusters
}

func matrices(moves nim.Moves) [][4]int {
	all := [][4]int{
		{1, 0, 0, 1}, {0, -1, 1, 0}, {-1, 0, 0, -1}, {0, 1, -1, 0},
		{-1, 0, 0, 1}, {1, 0, 0, -1}, {0, 1, 1, 0}, {0, -1, -1, 0},
	}
	return all[:map[nim.Moves]int{nim.Fixed: 1, nim.Rotate: 4, nim.Flip: 8}[moves]]
}

func congruent(a, b []nim.Point, moves nim.Moves) bool {
	target := setOf(b, stay)
	for _, m := range matrices(moves) {
		for _, anchor := range b {
			if maps.Equal(target, setOf(a, func(p nim.Point) nim.Point {
				x, y := p.X-a[0].X, p.Y-a[0].Y
				return nim.Point{anchor.X + m[0]*x + m[1]*y, anchor.Y + m[2]*x + m[3]*y}
			})) {
				return true
			}
		}
	}
	return false
}

func pairings(a, b [][]nim.Point, moves nim.Moves) (n int64) {
	if len(a) == 0 && len(b) == 0 {
		return 1
	}
	for j := range b {
		if len(a) == len(b) && len(a[0]) == len(b[j]) && congruent(a[0], b[j], moves) {
			n += pairings(a[1:], slices.Concat(b[:j], b[j+1:]), moves)
		}
	}
	return n
}

func encode(t testing.TB, c nim.Case, config nim.Config) *nim.Encoding {
	t.Helper()
	e, err := nim.Encode(t.Context(), c, config)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// checkCase compares everything that an Encoding says with the reference, and
// reports whether the boards match.
func checkCase(t *testing.T, c nim.Case, moves nim.Moves) bool {
	t.Helper()
	boards := [2][][]nim.Point{flood(c.First), flood(c.Second)}
	matchings := pairings(boards[0], boards[1], moves)
	for pairing, want := range []int64{nim.InOrder: min(matchings, 1), nim.AllPairs: matchings} {
		e := encode(t, c, nim.Config{Moves: moves, Pairing: nim.Pairing(pairing)})
		var solutions int64
		for s, err := range (dlx.Solver{}).All(t.Context(), e.Problem()) {
			solutions++
			if err != nil {
				t.Fatal(err)
			}
			checkPairs(t, c, moves, e, s)
		}
		if solutions != want || e.Matchings().Cmp(big.NewInt(matchings)) != 0 {
			t.Fatalf("%v, moves %d: %d solutions and %v matchings, want %d and %d", c, moves, solutions, e.Matchings(), want, matchings)
		}
		spare, ok := e.Unmatched()
		var copies [2]int
		for board, clusters := range boards {
			for _, cluster := range clusters {
				if ok && congruent(spare.Points, cluster, moves) {
					copies[board]++
				}
			}
		}
		if ok != (matchings == 0) || ok && copies[spare.Board] <= copies[1-spare.Board] {
			t.Fatalf("%v, moves %d: unmatched %v, %t", c, moves, spare, ok)
		}
	}
	return matchings > 0
}

// checkPairs applies each motion, which must be of the simplest kind that works.
func checkPairs(t *testing.T, c nim.Case, moves nim.Moves, e *nim.Encoding, s cover.Solution) {
	t.Helper()
	pairs, err := e.Decode(s)
	if err != nil {
		t.Fatal(err)
	}
	var first, second []nim.Point
	for i, p := range pairs {
		a, b, m := p.First.Points, p.Second.Points, p.Motion
		if p.First.Index != i || !maps.Equal(setOf(a, m.Apply), setOf(b, stay)) || !congruent(a, b, moves) ||
			m.Flip && congruent(a, b, nim.Rotate) || m.Turns != 0 && congruent(a, b, nim.Fixed) {
			t.Fatalf("%v, moves %d: pair %d is %+v", c, moves, i, p)
		}
		first, second = append(first, a...), append(second, b...)
	}
	if !maps.Equal(setOf(first, stay), setOf(c.First, stay)) || !maps.Equal(setOf(second, stay), setOf(c.Second, stay)) {
		t.Fatalf("%v: the pairs %v leave points out", c, pairs)
	}
}

// randomCase moves each cluster of a random board, and may then drop or add a point.
func randomCase(r *rand.Rand) nim.Case {
	c := nim.Case{Width: 1000, Height: 1000}
	side, fill := 1+r.IntN(4), 3+r.IntN(6)
	for i := range side * (side + 1) {
		if r.IntN(10) < fill {
			c.First = append(c.First, nim.Point{i % side, i / side})
		}
	}
	clusters := flood(c.First)
	allowed := matrices(nim.Moves(r.IntN(3)))
	for i, k := range r.Perm(len(clusters)) {
		m := allowed[r.IntN(len(allowed))]
		for _, p := range clusters[k] {
			c.Second = append(c.Second, nim.Point{20*i + 10 + m[0]*p.X + m[1]*p.Y, 10 + m[2]*p.X + m[3]*p.Y})
		}
	}
	if len(c.Second) > 0 && r.IntN(4) == 0 {
		c.Second = c.Second[:len(c.Second)-1]
	}
	if r.IntN(8) == 0 {
		c.Second = append(c.Second, nim.Point{999, 999})
	}
	return c
}

func TestAgainstBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	matched := map[nim.Moves]int{}
	const cases = 600
	for range cases {
		c := randomCase(r)
		for _, moves := range []nim.Moves{nim.Fixed, nim.Rotate, nim.Flip} {
			if checkCase(t, c, moves) {
				matched[moves]++
			}
		}
	}
	if matched[nim.Fixed] >= matched[nim.Rotate] || matched[nim.Rotate] >= matched[nim.Flip] || matched[nim.Flip] == cases {
		t.Errorf("the cases do not tell the moves apart: %v", matched)
	}
}

// A greedy pairing is the largest, since having one shape is an equivalence.
func TestClosestPairsAllThatCanBe(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for k := range 600 {
		c, moves := randomCase(r), nim.Moves(k%3)
		c.Second = c.Second[:r.IntN(len(c.Second)+1)]
		first, second := flood(c.First), flood(c.Second)
		clusters, want := len(first)+len(second), 0
		for _, a := range first {
			j := slices.IndexFunc(second, func(b []nim.Point) bool { return congruent(a, b, moves) })
			if j >= 0 {
				second, want = slices.Delete(second, j, j+1), want+1
			}
		}
		pairs, unpaired := encode(t, c, nim.Config{Moves: moves}).Closest()
		seen := map[[2]int]bool{}
		for _, p := range pairs {
			if !maps.Equal(setOf(p.First.Points, p.Motion.Apply), setOf(p.Second.Points, stay)) {
				t.Fatalf("%+v: the motion of %+v is wrong", c, p)
			}
			unpaired = append(unpaired, p.First, p.Second)
		}
		for _, cluster := range unpaired {
			seen[[2]int{cluster.Board, cluster.Index}] = true
		}
		if len(pairs) != want || len(seen) != clusters || len(unpaired) != clusters {
			t.Fatalf("%+v: %d pairs, want %d; %d of the %d clusters are named", c, len(pairs), want, len(seen), clusters)
		}
	}
}

// There are 216 fixed, 60 one-sided and 35 free hexominoes (OEIS A001168,
// A000988, A000105). Each fits a rectangle of at most 12 cells.
func TestShapesOfHexominoes(t *testing.T) {
	c := nim.Case{Width: math.MaxInt32, Height: 9}
	for width := 1; width <= 6; width++ {
		for cells := range 1 << (width * (7 - width)) {
			var points []nim.Point
			for i := range 12 {
				if cells>>i&1 == 1 {
					points = append(points, nim.Point{2*len(c.First) + i%width, i / width})
				}
			}
			if len(points) == 6 && len(flood(points)) == 1 {
				c.First = append(c.First, points...)
			}
		}
	}
	for moves, want := range map[nim.Moves]int{nim.Fixed: 216, nim.Rotate: 60, nim.Flip: 35} {
		clusters, _ := encode(t, c, nim.Config{Moves: moves}).Clusters()
		shapes := map[int]bool{}
		for _, cluster := range clusters {
			shapes[cluster.Shape] = true
		}
		if len(shapes) != want {
			t.Errorf("moves %d: %d shapes, want %d", moves, len(shapes), want)
		}
	}
}

func TestFarCornersOfTheLargestBoard(t *testing.T) {
	const far = math.MaxInt/4 - 1
	c := nim.Case{
		Width: far + 1, Height: far + 1,
		First:  []nim.Point{{far, far}, {far - 1, far}, {far, far - 1}, {0, far}},
		Second: []nim.Point{{far - 1, far - 1}, {far - 1, far}, {far, far - 1}, {far, 0}},
	}
	if !checkCase(t, c, nim.Flip) {
		t.Error("no match")
	}
}

// board returns the points of a square that keep accepts.
func board(side int, keep func(x, y int) bool) (points []nim.Point) {
	for i := range side * side {
		if keep(i%side, i/side) {
			points = append(points, nim.Point{i % side, i / side})
		}
	}
	return points
}

func checkerboards(side int) nim.Case {
	return nim.Case{
		Width: side, Height: side,
		First:  board(side, func(x, y int) bool { return (x+y)%2 == 0 }),
		Second: board(side, func(x, y int) bool { return (x+y)%2 == 1 }),
	}
}

// snakes has one winding cluster on each board.
func snakes(side int) nim.Case {
	snake := func(x, y int) bool { return y%2 == 0 || x == (y/2%2)*(side-1) }
	return nim.Case{Width: side, Height: side, First: board(side, snake), Second: board(side, func(x, y int) bool { return snake(y, x) })}
}

func TestOneLongCluster(t *testing.T) {
	if n := encode(t, snakes(400), nim.Config{}).Matchings(); n.Cmp(big.NewInt(1)) != 0 {
		t.Errorf("%v matchings, want 1", n)
	}
}

// With an odd side, the boards have 5,101 and 5,100 single points.
func TestInOrderNeedsNoSearch(t *testing.T) {
	p := encode(t, checkerboards(101), nim.Config{}).Problem()
	var nodes uint64
	ctx := cover.WithStats(t.Context(), func(s cover.Stats) { nodes = s.Nodes })
	if _, found, err := (backtrack.Solver{}).Solve(ctx, p); found || err != nil || nodes > uint64(p.NumItems()) {
		t.Errorf("found %t, error %v, after %d nodes", found, err, nodes)
	}
}

func TestMatchingsPast64Bits(t *testing.T) {
	// Each board has 32 single points.
	if got := encode(t, checkerboards(8), nim.Config{}).Matchings().String(); got != "263130836933693530167218012160000000" {
		t.Errorf("got %s, want 32!", got)
	}
}

func TestRefusals(t *testing.T) {
	if _, err := nim.Encode(t.Context(), checkerboards(200), nim.Config{Pairing: nim.AllPairs}); !errors.Is(err, cover.ErrTooLarge) {
		t.Errorf("400 million pairs: %v", err)
	}
	for _, c := range []nim.Case{{}, {Width: 1, Height: 1, First: []nim.Point{{1, 0}}}, {Width: 1, Height: 1, Second: []nim.Point{{}, {}}}} {
		if _, err := nim.Encode(t.Context(), c, nim.Config{}); err == nil {
			t.Errorf("%v was accepted", c)
		}
	}
	if _, err := nim.Encode(t.Context(), checkerboards(2), nim.Config{Moves: 3}); err == nil {
		t.Error("unknown moves were accepted")
	}
	if _, err := encode(t, checkerboards(2), nim.Config{}).Decode(cover.Solution{0}); err == nil {
		t.Error("half a matching was decoded")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := nim.Encode(ctx, checkerboards(2), nim.Config{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func BenchmarkEncode(b *testing.B) {
	for _, c := range []nim.Case{checkerboards(1000), snakes(1000)} {
		b.Run(fmt.Sprint("clusters=", len(flood(c.First))), func(b *testing.B) {
			for b.Loop() {
				encode(b, c, nim.Config{})
			}
		})
	}
}
