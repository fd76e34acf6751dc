package outline

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dovetail/dovetail/cover"
)

func TestAgainstCells(t *testing.T) {
	t.Parallel()
	cases, solvable, unsolvable := 600, 0, 0
	if testing.Short() {
		cases /= 5
	}
	for seed := range uint64(cases) {
		rng := rand.New(rand.NewPCG(seed, 1))
		c := randomPuzzle(rng)
		want, ok := c.tilings()
		if !ok {
			continue
		}
		scale := []int64{1, 3000, 300_000_000}[rng.IntN(3)]
		p, o := c.outlines(scale), Options{Threads: 1 + rng.IntN(3)}
		if scale > 1 && rng.IntN(2) == 0 {
			// A piece that is too long to use spoils the common factor.
			p.Pieces = append(p.Pieces, Piece{Orientations: []Region{rectangle(6*scale, 1)}, Max: 1})
		}
		var got []string
		_, err := p.List(t.Context(), o, func(tiling []Placement) bool {
			got = append(got, nameOf(tiling, scale))
			return true
		})
		slices.Sort(got)
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d: listed %d tilings (%v), want %d", seed, len(got), err, len(want))
		}
		count, _, err := p.Count(t.Context(), o)
		if err != nil || count.Int64() != int64(len(want)) {
			t.Fatalf("seed %d: counted %v (%v), want %d", seed, count, err, len(want))
		}
		tiling, found, _, err := p.Find(t.Context(), o)
		if err != nil || found != (len(want) > 0) || found && !slices.Contains(want, nameOf(tiling, scale)) {
			t.Fatalf("seed %d: found %v (%v, %v) of %d tilings", seed, tiling, found, err, len(want))
		}
		if found {
			solvable++
		} else {
			unsolvable++
		}
	}
	if solvable < cases/3 || unsolvable < cases/20 {
		t.Errorf("only %d cases have a tiling, and %d have none", solvable, unsolvable)
	}
}

func rectangle(width, height int64) Region {
	return Region{{{0, 0}, {width, 0}, {width, height}, {0, height}}}
}

// turning returns a piece with one copy, which is a rectangle that may be turned.
func turning(size Point) Piece {
	p := Piece{Orientations: []Region{rectangle(size.X, size.Y)}, Min: 1, Max: 1}
	if size.X != size.Y {
		p.Orientations = append(p.Orientations, rectangle(size.Y, size.X))
	}
	return p
}

func rectangles(board Point, sizes []Point) *Puzzle {
	p := &Puzzle{Board: rectangle(board.X, board.Y)}
	for _, size := range sizes {
		p.Pieces = append(p.Pieces, turning(size))
	}
	return p
}

// cutUp cuts a rectangle into at least so many, in two at a time or, with pinwheels, sometimes in five.
func cutUp(rng *rand.Rand, board Point, pieces int, pinwheels bool) []Point {
	sizes := []Point{board}
	for len(sizes) < pieces {
		slices.SortFunc(sizes, func(a, b Point) int { return int(b.X*b.Y/16 - a.X*a.Y/16) })
		r := sizes[0]
		part := func(n int64) int64 { return n/5 + rng.Int64N(n/4) + 1 }
		a, b, c, d := part(r.X), part(r.Y), part(r.X), part(r.Y)
		switch {
		case pinwheels && len(sizes)+4 <= pieces && rng.IntN(2) == 0:
			sizes = append(sizes[1:], Point{r.X - c, b}, Point{c, r.Y - d}, Point{r.X - a, d}, Point{a, r.Y - b}, Point{r.X - a - c, r.Y - b - d})
		case rng.IntN(2) == 0:
			sizes = append(sizes[1:], Point{a, r.Y}, Point{r.X - a, r.Y})
		default:
			sizes = append(sizes[1:], Point{r.X, b}, Point{r.X, r.Y - b})
		}
	}
	return sizes
}

type box struct{ low, high Point }

func (a box) fitsAmong(board Point, others []box) bool {
	return a.low.X >= 0 && a.low.Y >= 0 && a.high.X <= board.X && a.high.Y <= board.Y && !slices.ContainsFunc(others, func(b box) bool {
		return a.low.X < b.high.X && b.low.X < a.high.X && a.low.Y < b.high.Y && b.low.Y < a.high.Y
	})
}

// countRectangles counts tilings by filling the lowest, leftmost free point, with no pruning.
func countRectangles(board Point, sizes []Point, laid []box) (count int64) {
	if len(sizes) == 0 {
		return 1
	}
	at := board
	for _, a := range append([]box{{}}, laid...) {
		for _, b := range append([]box{{}}, laid...) {
			p := Point{a.high.X, b.high.Y}
			if (p.Y < at.Y || p.Y == at.Y && p.X < at.X) && (box{p, Point{p.X + 1, p.Y + 1}}).fitsAmong(board, laid) {
				at = p
			}
		}
	}
	for i, size := range sizes {
		for _, s := range slices.Compact([]Point{size, {size.Y, size.X}}) {
			if b := (box{at, Point{at.X + s.X, at.Y + s.Y}}); b.fitsAmong(board, laid) {
				count += countRectangles(board, slices.Delete(slices.Clone(sizes), i, i+1), append(laid, b))
			}
		}
	}
	return count
}

func TestLongSidesAgainstBacktracking(t *testing.T) {
	t.Parallel()
	none := 0
	for seed := range uint64(36) {
		rng := rand.New(rand.NewPCG(seed, 2))
		side := []int64{900, 20_000, 1_000_000_000}[seed%3]
		board := Point{side, side - int64(seed%2)*side/5}
		sizes := cutUp(rng, board, 7, true)
		if i := slices.IndexFunc(sizes, func(s Point) bool { return s.X%2 == 0 && 2*s.Y < side }); i >= 0 && rng.IntN(3) == 0 {
			sizes[i] = Point{sizes[i].X / 2, sizes[i].Y * 2}
		}
		want := countRectangles(board, sizes, nil)
		got, _, err := rectangles(board, sizes).Count(t.Context(), Options{Threads: 1 + int(seed%4)/3})
		if err != nil || got.Int64() != want {
			t.Errorf("seed %d: counted %v (%v), want %d", seed, got, err, want)
		}
		if want == 0 {
			none++
		}
	}
	if none == 0 {
		t.Error("no near miss was tried")
	}
}

// The complete search alone gets nowhere with eighty pieces. Pinwheels leave several blocks to be searched.
func TestJoinerSolvesLargePuzzles(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		board, pinwheels := Point{1_000_000, 900_000}, seed%2 == 1
		sizes := cutUp(rand.New(rand.NewPCG(seed, 3)), board, 80-50*int(seed%2), pinwheels)
		p := rectangles(board, sizes)
		p.Pieces[0].Min = 0 // the joiner leaves such a piece to its complete search
		tiling, found, _, err := p.Find(t.Context(), Options{MaxEffort: 5e9})
		if !found || len(tiling) != len(sizes) {
			t.Fatalf("seed %d: laid %d of %d pieces (%v)", seed, len(tiling), len(sizes), err)
		}
		var laid []box
		used := map[int]bool{}
		for _, pl := range tiling {
			b := box{pl.Shift, pl.Shift.plus(p.Pieces[pl.Piece].Orientations[pl.Orientation][0][2])}
			if used[pl.Piece] || !b.fitsAmong(board, laid) {
				t.Fatalf("seed %d: %v is used twice, overlaps, or is off the board", seed, pl)
			}
			laid, used[pl.Piece] = append(laid, b), true
		}
	}
}

func dominoes(width, height int64) *Puzzle {
	p := rectangles(Point{width, height}, []Point{{1, 2}})
	p.Pieces[0].Min, p.Pieces[0].Max = 0, math.MaxInt
	return p
}

func TestPublishedCounts(t *testing.T) {
	t.Parallel()
	var duijvestijn []Point
	for _, side := range []int64{2, 4, 6, 7, 8, 9, 11, 15, 16, 17, 18, 19, 24, 25, 27, 29, 33, 35, 37, 42, 50} {
		duijvestijn = append(duijvestijn, Point{side, side})
	}
	for _, c := range []struct {
		puzzle *Puzzle
		want   string
	}{
		{dominoes(8, 8), "12988816"},
		{dominoes(2, 99), "354224848179261915075"}, // the hundredth Fibonacci number
		{rectangles(Point{112, 112}, duijvestijn), "8"},
	} {
		for threads := 1; threads <= 2; threads++ {
			got, _, err := c.puzzle.Count(t.Context(), Options{Threads: threads})
			if want, _ := new(big.Int).SetString(c.want, 10); err != nil || got.Cmp(want) != 0 {
				t.Errorf("%d threads counted %v (%v), want %v", threads, got, err, want)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	if _, _, err := dominoes(60, 60).Count(t.Context(), Options{MaxEffort: 1e7}); !errors.Is(err, ErrEffort) {
		t.Errorf("with little effort: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	o := Options{Threads: 2, Progress: func(s Stats) {
		if s.Nodes > 1000 {
			cancel()
		}
	}}
	if _, _, err := dominoes(60, 60).Count(ctx, o); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
	cancel()
	if _, _, _, err := dominoes(2, 1_000_000_000).Find(t.Context(), Options{}); !errors.Is(err, cover.ErrTooLarge) {
		t.Errorf("with a thousand million pieces: %v", err)
	}
}

func TestSumsMissNoTotal(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 4))
		limit, room := 1+rng.Int64N(1<<(2+rng.IntN(13))), 1+rng.IntN(600)
		var s sums
		s.reset(limit, room, new(sumsScratch))
		possible, exact := make([]bool, limit+1), true
		possible[0] = true
		for range rng.IntN(14) {
			numbers := []int64{1 + rng.Int64N(limit), 1 + rng.Int64N(limit/4+1)}
			slices.Sort(numbers)
			times := []int{1, 1, 1, 1, 2, 20}[rng.IntN(6)]
			s.offer(numbers, times)
			exact = exact && times < manyTimes
			for range times {
				for total := limit; total >= numbers[0]; total-- {
					possible[total] = possible[total] || possible[total-numbers[0]] || total >= numbers[1] && possible[total-numbers[1]]
				}
			}
		}
		for total, want := range possible {
			if got := s.has(int64(total)); want && !got || got && !want && exact && int64(total) <= s.limit {
				t.Fatalf("seed %d: has(%d) is %v", seed, total, got)
			}
		}
	}
}

func TestManyMovesAndVertices(t *testing.T) {
	t.Parallel()
	// Each bar has one partner that fills the row with it, and three are too long.
	pairs, want := &Puzzle{Board: rectangle(3*batch+3, 1)}, int64(batch+2)
	for width := range want {
		pairs.Pieces = append(pairs.Pieces, Piece{Orientations: []Region{rectangle(batch+1+width, 1)}, Max: 1})
	}
	if got, _, err := pairs.Count(t.Context(), Options{}); got.Int64() != want {
		t.Errorf("counted %v (%v), want %d", got, err, want)
	}

	const teeth = 500
	var cut []Point
	for k := range int64(teeth) {
		cut = append(cut, Point{k, 1 + k%2*(k+5)}, Point{k + 1, 1 + k%2*(k+5)})
	}
	upper := append(slices.Clone(cut), Point{teeth, 2 * teeth}, Point{0, 2 * teeth})
	slices.Reverse(cut)
	combs := &Puzzle{Board: rectangle(teeth, 2*teeth), Pieces: []Piece{
		{[]Region{{upper}}, 1, 1}, {[]Region{{append(cut, Point{0, 0}, Point{teeth, 0})}}, 1, 1},
	}}
	if got, _, err := combs.Count(t.Context(), Options{}); got.Int64() != 1 {
		t.Errorf("two combs: counted %v (%v)", got, err)
	}
}
