package dovetail_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/covertest"
)

// unmet returns what some options leave unmet, or -1 if they break an upper bound or a colour.
func unmet(p *cover.Problem, options []int) (sum int) {
	if p.WithMinimums(func(int) int { return 0 }).Check(options) != nil {
		return -1
	}
	for i := range p.NumItems() {
		times := 0
		for _, k := range options {
			if slices.ContainsFunc(slices.Collect(p.Option(k)), func(e cover.Entry) bool { return int(e.Item) == i }) {
				times++
			}
		}
		sum += max(0, p.Item(i).Min-times)
	}
	return sum
}

func TestClosestAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	amounts := map[int]int{}
	for n := range covertest.Cases(600) {
		p := []func(*rand.Rand) *cover.Problem{covertest.Random, covertest.Tight}[n%2](r)
		o := dovetail.Options{Solver: []string{"auto", "auto", "dlx"}[n%3], Threads: 1}
		if n%5 == 0 && p.NumOptions() > 1 {
			o.With, o.Without = []int{r.IntN(p.NumOptions())}, []int{r.IntN(p.NumOptions())}
		}
		want := -1
		for set := range uint(1) << p.NumOptions() {
			var options []int
			for x := set; x != 0; x &= x - 1 {
				options = append(options, bits.TrailingZeros(x))
			}
			allowed := o.With == nil || slices.Contains(options, o.With[0]) && !slices.Contains(options, o.Without[0])
			if u := unmet(p, options); allowed && u >= 0 && (want < 0 || u < want) {
				want = u
			}
		}
		amounts[min(want, 3)]++
		c, err := dovetail.New(p).Closest(t.Context(), o)
		if want < 0 && c == nil && err != nil && !dovetail.CutShort(err) {
			continue
		}
		if err != nil || unmet(p, c.Options) != want || c.Unmet != float64(want) || !c.Proven || c.Found != (want == 0) || c.Refuted == c.Found {
			t.Fatalf("got %+v, %v; want %d unmet, with %v and without %v, for\n%s", c, err, want, o.With, o.Without, covertest.Text(p))
		}
	}
	if min(amounts[-1], amounts[0], amounts[1], amounts[2], amounts[3]) == 0 {
		t.Errorf("the cases had %v unmet", amounts)
	}
}

// fullest tries every way to pack rectangles, which may turn, into a board of some rows with cells that weigh 1 or 0.
func fullest(weights [][]int, used uint, at int, sides [][2]int, left []int, worth func(piece, weight int) int) (best int) {
	width := len(weights[0])
	if at == width*len(weights) {
		return 0
	}
	best = fullest(weights, used, at+1, sides, left, worth)
	for piece, s := range sides {
		for _, s := range [][2]int{s, {s[1], s[0]}} {
			if left[piece] == 0 || at%width+s[0] > width || at/width+s[1] > len(weights) {
				continue
			}
			cells, weight := uint(0), 0
			for c := range s[0] * s[1] {
				x, y := at%width+c%s[0], at/width+c/s[0]
				cells, weight = cells|1<<(y*width+x), weight+weights[y][x]
			}
			if cells&used == 0 {
				left[piece]--
				best = max(best, worth(piece, weight)+fullest(weights, used|cells, at+1, sides, left, worth))
				left[piece]++
			}
		}
	}
	return best
}

func TestClosestPackingAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	imperfect := 0
	for n := range covertest.Cases(300) {
		width, height, wanted := 2+r.IntN(3), 2+r.IntN(3), 0
		p := &tiling.Puzzle{Board: tiling.Rectangle(width, height), Gaps: n%3 == 0, MergeEqual: n%3 != 0 && n%2 == 0}
		weights := make([][]int, height)
		for y := range weights {
			weights[y] = slices.Repeat([]int{1}, width)
		}
		if n%4 == 1 {
			weights[0][0] = 0
			p.Board = p.Board.Marked(func(c tiling.Cell) (tiling.Mark, bool) { return tiling.Mark{Optional: c.X+c.Y == 0}, true })
		}
		var sides [][2]int
		var left []int
		for range 1 + r.IntN(4) {
			s, least := [2]int{1 + r.IntN(3), 2 + r.IntN(3)}, r.IntN(3)
			most := max(1, least+r.IntN(2))
			p.Pieces = append(p.Pieces, tiling.Piece{Shape: tiling.Rectangle(s[0], s[1]), Min: least, Max: most})
			if p.Gaps {
				most, wanted = least, wanted+least*s[0]*s[1]
			}
			sides, left = append(sides, s), append(left, most)
		}
		worth := func(piece, _ int) int { return sides[piece][0] * sides[piece][1] }
		if !p.Gaps {
			wanted, worth = width*height-1+weights[0][0], func(_, weight int) int { return weight }
		}
		want := wanted - fullest(weights, 0, 0, sides, left, worth)
		imperfect += min(1, want)
		c, err := dovetail.NewPuzzle(p).Closest(t.Context(), dovetail.Options{Threads: 1})
		if err != nil || c.Unmet != float64(want) || !c.Proven || c.Refuted == c.Found {
			t.Fatalf("case %d: got %+v, %v; want an area of %d", n, c, err, want)
		}
	}
	if imperfect < covertest.Cases(300)/4 {
		t.Errorf("only %d packings left some area", imperfect)
	}
}

func TestSeedsGiveOtherSolutions(t *testing.T) {
	for _, p := range []*cover.Problem{covertest.Queens(30), covertest.Dominoes(12, 12), covertest.Latin(9)} {
		for _, solver := range []string{"auto", "dlx", "bitset"} {
			seen := map[string]bool{}
			for seed := range uint64(20) {
				s, found, err := dovetail.New(p).Solve(t.Context(), dovetail.Options{Solver: solver, Threads: 1, Seed: 1 + seed/2})
				if !found || err != nil {
					t.Fatal(found, err)
				}
				seen[fmt.Sprint(s.Options)] = true
			}
			if len(seen) != 10 {
				t.Errorf("%s gave %d solutions for 10 seeds, of %s", solver, len(seen), strings.Fields(covertest.Text(p))[:3])
			}
		}
	}
}

func TestClosestPackingKeepsThePins(t *testing.T) {
	const square, bar = "[[piece]]\nname='o'\nsize=[1,1]\npins=[{at=[[1,0]]}]\n", "[[piece]]\nname='bar'\nsize=[4,1]\n"
	const domino = "[[piece]]\nname='domino'\nsize=[2,1]\n"
	for file, want := range map[string]string{
		"board.size=[4,1]\n" + square + bar:                                  "3 [bar]",
		"board.size=[4,1]\ngaps=true\n" + square + bar:                       "4 [bar]",
		"board.cells='#+##'\n" + square + bar:                                "3 [bar]",
		"board.size=[4,1]\n" + square + bar + domino:                         "1 [bar]",
		"board.size=[4,1]\n" + square + domino + "pins=[{at=[[0,0],[1,0]]}]": "3 [domino]", // which overlaps the first pin
		"board.size=[4,1]\n" + domino + "pins=[{at=[[0,0],[2,0]]}]\n" + bar:  "0 [domino]", // which cannot lie there
	} {
		p, err := tiling.ReadPuzzle(strings.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		c, err := dovetail.NewPuzzle(p).Closest(t.Context(), dovetail.Options{})
		if err != nil || !c.Proven || fmt.Sprint(c.Unmet, c.Open) != want {
			t.Errorf("%s\ngave %+v, %v; want %s", file, c, err, want)
		}
	}
}
