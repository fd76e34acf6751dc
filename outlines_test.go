package dovetail_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/bench/gen"
)

var outlineCases = flag.Int("outline.cases", 1, "multiplies the number of cases on which the outlines are held to the cells")

var (
	byOutlines = dovetail.Options{Solver: "outline"}
	byCells    = dovetail.Options{Solver: "dlx", Disable: []string{"factor"}}
)

// regions lists each tiling as its pieces' cells. Merged pieces may be exchanged, so they go unnumbered.
func regions(t *testing.T, in *dovetail.Instance, o dovetail.Options) (tilings []string) {
	for s, err := range in.List(t.Context(), o) {
		var placed []string
		for _, p := range must(must(s, err).Placements()) {
			cells := slices.SortedFunc(p.Shape.Cells(), func(a, b tiling.Cell) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
			if in.Puzzle().MergeEqual {
				p.Piece = 0
			}
			placed = append(placed, fmt.Sprint(p.Piece, cells))
		}
		slices.Sort(placed)
		tilings = append(tilings, strings.Join(placed, ""))
	}
	slices.Sort(tilings)
	return tilings
}

// agree holds the answers under some options to those of Dancing Links on the plain encoding.
// It reports whether there is a tiling.
func agree(t *testing.T, name string, in *dovetail.Instance, o dovetail.Options) bool {
	t.Helper()
	ctx := t.Context()
	want := must(in.Count(ctx, dovetail.Options{Threads: 1, Disable: []string{"factor", "outline"}}))
	if got := must(in.Count(ctx, o)); got.Cmp(want) != 0 {
		t.Fatalf("%s: %v tilings, not %v", name, got, want)
	}
	s, found, err := in.Solve(ctx, o)
	if must(found, err) != (want.Sign() > 0) {
		t.Fatalf("%s: found is %t, with %v tilings", name, found, want)
	}
	if !found {
		return false
	}
	holds(t, in, s)
	must(0, must(in.Problem(ctx)).Check(must(s.Describe()).Options))
	if want.IsInt64() && want.Int64() < 100 {
		if !slices.Equal(regions(t, in, o), regions(t, in, byCells)) {
			t.Fatalf("%s: the lists differ", name)
		}
		cells := byCells
		o.Distinct, cells.Distinct = true, true
		got, err := in.Count(ctx, o)
		if !errors.Is(err, errors.ErrUnsupported) && (must(got, err).Cmp(must(in.Count(ctx, cells))) != 0 || int(got.Int64()) != len(regions(t, in, o))) {
			t.Fatalf("%s: %v classes, not %v", name, got, must(in.Count(ctx, cells)))
		}
	}
	return true
}

func asJSON(s dovetail.Solution) string {
	return string(must(json.Marshal(struct {
		Status string `json:"status"`
		dovetail.Description
	}{"sat", must(s.Describe())})))
}

// holds checks a solution as text and as JSON.
func holds(t *testing.T, in *dovetail.Instance, s dovetail.Solution) {
	t.Helper()
	for _, answer := range []string{s.String(), asJSON(s)} {
		if v := must(in.Check(t.Context(), strings.NewReader(answer), dovetail.Options{})); v.Fault != nil {
			t.Fatalf("%v:\n%s", v.Fault, answer)
		}
	}
}

func generated(t *testing.T, line string, cases int) []*dovetail.Instance {
	words := strings.Fields(line)
	spec := gen.Spec{Family: words[0], Size: must(strconv.Atoi(words[1])), Params: map[string]string{"cases": strconv.Itoa(cases)}, Seed: 1}
	for _, word := range words[2:] {
		name, value, _ := strings.Cut(word, "=")
		spec.Params[name] = value
	}
	return must(dovetail.Input{Format: "square"}.ReadCases(t.Context(), line, bytes.NewReader(must(gen.Make(spec)).Text)))
}

func TestOutlinesAgreeWithCellsOnSquares(t *testing.T) {
	answers := map[bool]int{}
	for _, line := range []string{
		"square 4 side=3 style=ragged diagonals=100", "square 5 side=4", "square 6 side=4 diagonals=0",
		"square-miss 4 style=ragged", "square-miss 5 side=4 change=mirror", "square-miss 6 side=4 diagonals=80",
		"cuts 5 side=6", "cuts 5 side=6 kind=convex", "cuts 4 side=7 kind=notched",
		"cuts-miss 6 side=8", "cuts-miss 6 side=6 kind=convex", "cuts-miss 5 side=7 kind=notched",
	} {
		for k, in := range generated(t, line, 20**outlineCases) {
			o := byOutlines
			o.Threads = 1 + k%8/7
			answers[agree(t, in.Name(), in, o)]++
		}
	}
	if min(answers[true], answers[false]) < 50 {
		t.Errorf("%d cases have a tiling, and %d have none", answers[true], answers[false])
	}
}

// randomPuzzle deals the cells of a board with holes, and their halves, among some pieces,
// which need not be connected. It then changes the rules, which may leave no tiling.
func randomPuzzle(r *rand.Rand) *tiling.Puzzle {
	g := []tiling.Grid{tiling.SquareGrid, tiling.SquareGrid, tiling.HexGrid, tiling.TriangleGrid}[r.IntN(4)]
	board, hands := []tiling.Cell{}, make([][]tiling.Cell, 2+r.IntN(3))
	width, height, holes, corner, hand := 2+r.IntN(3), 2+r.IntN(2), r.IntN(2), r.IntN(7)-3, 0
	for i := range width * height {
		c := tiling.Cell{X: corner + i%width, Y: i/width - corner}
		if r.IntN(2) == 0 {
			hand = r.IntN(len(hands))
		}
		switch cut := tiling.Part(1 + r.IntN(4)); {
		case i > 0 && r.IntN(6) < holes:
			continue
		case g == tiling.SquareGrid && r.IntN(5) == 0:
			other := (hand + 1) % len(hands)
			hands[hand] = append(hands[hand], tiling.Cell{X: c.X, Y: c.Y, Part: cut})
			if r.IntN(4) < holes {
				c.Part = cut
			} else {
				hands[other] = append(hands[other], tiling.Cell{X: c.X, Y: c.Y, Part: 5 - cut})
			}
		default:
			hands[hand] = append(hands[hand], c)
		}
		board = append(board, c)
	}
	colors := r.IntN(5) == 0
	paint := func(s tiling.Shape, oneIn int) tiling.Shape {
		return s.Marked(func(c tiling.Cell) (m tiling.Mark, keep bool) {
			if colors && r.IntN(oneIn) == 0 {
				m.Color = uint8(1 + (c.X+c.Y)&1)
			}
			return m, true
		})
	}
	p := &tiling.Puzzle{Board: paint(g.FromCells(board), 1), MergeEqual: r.IntN(2) == 0, MirrorsApart: r.IntN(4) == 0}
	for _, cells := range append(hands, board[:1]) {
		piece := tiling.Piece{Shape: paint(g.FromCells(cells), 2), Moves: tiling.Moves(r.IntN(3))}
		if r.IntN(3) == 0 {
			piece.Min, piece.Max = r.IntN(2), []int{1, 2, tiling.Unlimited}[r.IntN(3)]
		}
		switch pin := []tiling.Cell{board[r.IntN(len(board))]}; r.IntN(20) {
		case 0:
			piece.Covers = pin
		case 1:
			piece.Avoids = pin
		case 2, 3, 4:
			piece.Pin = cells
		}
		if len(cells) > 0 {
			p.Pieces = append(p.Pieces, piece)
		}
	}
	p.Pieces[len(p.Pieces)-1].Min, p.Pieces[len(p.Pieces)-1].Max = 0, []int{1, 3, tiling.Unlimited}[r.IntN(3)]
	return p
}

func TestOutlinesAgreeWithCellsOnPuzzles(t *testing.T) {
	answers := map[bool]int{}
	for seed := range uint64(600 * *outlineCases) {
		in := dovetail.NewPuzzle(randomPuzzle(rand.New(rand.NewPCG(seed, 1))))
		answers[agree(t, fmt.Sprint("seed ", seed), in, byOutlines)]++
	}
	if min(answers[true], answers[false]) < 30 {
		t.Errorf("%d puzzles have a tiling, and %d have none", answers[true], answers[false])
	}
}

// scaled multiplies every length, and moves each shape off the coarse grid. Each gets a
// vertex that is no corner.
func scaled(p *tiling.Puzzle, factor int) *tiling.Puzzle {
	grow := func(s tiling.Shape) tiling.Shape {
		v := s.Vertices()
		for i := range v {
			v[i] = tiling.Point{X: factor*v[i].X + 1, Y: factor*v[i].Y - 1}
		}
		return tiling.Polygon(slices.Insert(v, 1, tiling.Point{X: v[0].X + cmp.Compare(v[1].X, v[0].X), Y: v[0].Y + cmp.Compare(v[1].Y, v[0].Y)}))
	}
	large := *p
	large.Board, large.Pieces = grow(p.Board), slices.Clone(p.Pieces)
	for i := range large.Pieces {
		large.Pieces[i].Shape = grow(p.Pieces[i].Shape)
	}
	return &large
}

func TestCommonFactor(t *testing.T) {
	for _, line := range []string{"square 4 side=3 diagonals=80", "square-miss 4 side=3 diagonals=80 change=mirror", "cuts 4 side=4 kind=convex"} {
		for k, small := range generated(t, line, 10**outlineCases) {
			p := scaled(small.Puzzle(), 2+k%2)
			switch k % 5 { // each of these but the first has tilings off the coarse grid, or tells its cells apart
			case 1:
				p.Gaps, p.Pieces = true, p.Pieces[:2]
			case 2:
				p.Wrap = tiling.WrapX
			case 3:
				p.Pieces[0].Covers = []tiling.Cell{{X: 2, Y: 1}}
				agree(t, small.Name(), dovetail.NewPuzzle(p), byOutlines)
			}
			agree(t, small.Name(), dovetail.NewPuzzle(p), dovetail.Options{Solver: "dlx"})

			want := must(small.Count(t.Context(), byCells))
			huge := dovetail.NewPuzzle(scaled(small.Puzzle(), 1_000_000_000_003))
			for _, o := range []dovetail.Options{byOutlines, {Solver: "dlx"}, byCells} {
				s, found, err := huge.Solve(t.Context(), o)
				if must(found, err) {
					holds(t, huge, s)
				}
				if got := must(huge.Count(t.Context(), o)); got.Cmp(want) != 0 {
					t.Fatalf("%s, %v: %v tilings, not %v", small.Name(), o, got, want)
				}
			}
		}
	}
}

// A small puzzle's solution names options of the plain encoding, however it was found.
func TestSmallSolutionsKeepTheirOptions(t *testing.T) {
	for method, in := range map[string]*dovetail.Instance{
		"divided by 3": dovetail.NewPuzzle(scaled(generated(t, "square 5 side=4", 1)[0].Puzzle(), 3)),
		"on outlines":  generated(t, "cuts 6 side=31", 1)[0],
	} {
		var stats cover.Stats
		s, _, err := in.Solve(cover.WithStats(t.Context(), func(s cover.Stats) { stats = s }), dovetail.Options{})
		if err := must(in.Puzzle().Encode(t.Context())).Problem().Check(must(s, err).Options); err != nil || !strings.Contains(stats.Method, method) {
			t.Errorf("%s: by %s: %v", method, stats.Method, err)
		}
	}
}

// Notched pieces can be joined in several ways, so these need the annealing. They have a solution by construction.
func TestManyNotchedPieces(t *testing.T) {
	for _, in := range generated(t, "cuts 40 kind=notched", 4) {
		s, found, err := in.Solve(t.Context(), dovetail.Options{Threads: 1})
		if !must(found, err) {
			t.Fatalf("%s has no solution", in.Name())
		}
		holds(t, in, s)
	}
}

// The options are those that release c4281d5 gives the same tiling.
func TestMiddlingSolutionsKeepTheirOutput(t *testing.T) {
	in := read(t, "ell.toml", `moves = "fixed"
board.size = [200, 200]
[[piece]]
polygon = [[0, 0], [200, 0], [200, 101], [101, 101], [101, 200], [0, 200]]
[[piece]]
size = [99, 99]`)
	s, _, err := in.Solve(t.Context(), dovetail.Options{})
	d := must(must(s, err).Describe())
	if s.Options != nil || !slices.Equal(d.Options, []int{0, 102 * 102}) || len(d.Placements[1].Cells) != 99*99 || strings.Count(s.String(), "\n") < 200 {
		t.Errorf("the options are %v, and as described %v", s.Options, d.Options)
	}
	for answer, holds := range map[string]bool{asJSON(s): true, strings.Replace(asJSON(s), "10404", "10403", 1): false} {
		if v := must(in.Check(t.Context(), strings.NewReader(answer), dovetail.Options{})); (v.Fault == nil) != holds {
			t.Errorf("%.50s: %v", answer, v.Fault)
		}
	}
}

func TestLongSides(t *testing.T) {
	var cases []*dovetail.Instance
	for _, name := range []string{"pinwheel-1000003", "tangram-200"} {
		cases = append(cases, must(dovetail.Input{Format: "square"}.Open(t.Context(), filepath.Join("testdata/sides", name+".in"))))
	}
	for _, kind := range []string{"rectangles", "convex", "notched"} {
		cases = append(cases, generated(t, "cuts 10 side=1000000000 kind="+kind, 3)...)
	}
	for _, in := range cases {
		s, found, err := in.Solve(t.Context(), dovetail.Options{})
		if !must(found, err) || s.Options != nil || !strings.HasPrefix(s.String(), "piece 0: polygon (") {
			t.Fatalf("%s: got %v", in.Name(), s)
		}
		holds(t, in, s)
		picture := must(must(in.Draw(t.Context(), []dovetail.Solution{s}, nil)).SVG(t.Context()))
		if paths := bytes.Count(picture, []byte("<path")); paths != 1+len(in.Puzzle().Pieces) || !bytes.Contains(picture, []byte(`width="664"`)) {
			t.Errorf("%s:\n%s", in.Name(), picture)
		}
	}
}

// Bars leave the search on outlines a great many free regions, and a colouring refutes them at once.
func TestOutlinesGiveWayToCells(t *testing.T) {
	in := read(t, "bars.toml", "board.size = [70, 72]\n[[piece]]\nsize = [1, 28]\ncount = 'any'")
	var stats cover.Stats
	ctx, o := cover.WithStats(t.Context(), func(s cover.Stats) { stats = s }), dovetail.Options{Threads: 1}
	_, found, err := in.Solve(ctx, o)
	if must(found, err) || !in.SearchesOutlines(o) || stats.Items != 70*72 || stats.Engines[0].Name != "outline" || stats.Engines[0].Answered {
		t.Errorf("found is %t, with %+v", found, stats)
	}
}

// The loop's body runs on the caller's goroutine, so its panic is the caller's.
func TestPanicInAListOfOutlines(t *testing.T) {
	defer func() {
		if recover() != "stop" {
			t.Error("the panic was lost")
		}
	}()
	for s, err := range generated(t, "cuts 8", 1)[0].List(t.Context(), dovetail.Options{Solver: "outline", Threads: 4}) {
		must(s, err)
		panic("stop")
	}
}
