package tiling_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/encode/tiling"
)

func copies(picture string, least, most int) tiling.Piece {
	return tiling.Piece{Name: picture, Shape: sketch(picture), Min: least, Max: most}
}

func anyOf(picture string) tiling.Piece { return copies(picture, 0, tiling.Unlimited) }

func puzzle(board tiling.Shape, pieces ...tiling.Piece) *tiling.Puzzle {
	return &tiling.Puzzle{Board: board, Pieces: pieces}
}

func withGaps(p *tiling.Puzzle) *tiling.Puzzle {
	p.Gaps = true
	return p
}

func TestItems(t *testing.T) {
	cut := anyOf("◣")
	cut.Moves = tiling.Fixed
	merged := puzzle(sketch("####"), copies("#", 1, 1), copies("##", 1, 1), copies("#", 1, 1))
	merged.MergeEqual = true
	for want, p := range map[string]*tiling.Puzzle{
		"0,0 0,1 1,0 1,1 2,0 2,1":     puzzle(tiling.Rectangle(3, 2), copies("##", 3, 3)),
		"0,0 1,0 0,1 1,1 0,2 1,2":     puzzle(tiling.Rectangle(2, 3), anyOf("##")),
		"0,0 1,0 2,0 3,0 2|p0 p1":     merged,
		"0,0s 0,0e 0,0n":              puzzle(sketch("#"), anyOf("◣")),
		"0,0 1,0":                     puzzle(sketch("◢◣"), anyOf("◣")),
		"0,0s 0,0n":                   puzzle(sketch("#"), cut, anyOf("#")),
		"p0 | 0,0s 0,0e 0,0n 0,0w":    withGaps(puzzle(sketch("#"), copies("◣", 1, 1))),
		"0:1|0,0 0:1|1,0":             withGaps(puzzle(sketch("##"), anyOf("#"))),
		"0,0,0 0,0,1 0,0,2 1:2|p0 p1": puzzle(tiling.Box(1, 1, 3), copies("#", 1, 2), copies("##", 1, 5)),
	} {
		var text strings.Builder
		if err := encode(t, p).Problem().WriteDLX(&text); err != nil {
			t.Fatal(err)
		}
		if got, _, _ := strings.Cut(text.String(), "\n"); got != want {
			t.Errorf("the items are %s, want %s", got, want)
		}
	}
}

func TestFarApartCells(t *testing.T) {
	const far = 900_000_000_000_000
	pair := tiling.FromCells([]tiling.Cell{{X: 0}, {X: far}})
	board := tiling.FromCells([]tiling.Cell{{X: -far, Y: 5}, {Y: 5}, {X: -far, Y: 5 - far}, {Y: 5 - far}})
	p := puzzle(board, tiling.Piece{Name: "a long name: with | in it", Shape: pair, Min: 2, Max: 2}, copies("#", 0, 1))
	wantCounts(t, p, "2", "1")
	problem := encode(t, p).Problem()
	for i := range problem.NumItems() {
		if name := problem.Item(i).Name; len(name) > 8 {
			t.Errorf("the name %s is too long", name)
		}
	}
}

func TestImpossible(t *testing.T) {
	square, huge := tiling.Rectangle(3, 3), tiling.Rectangle(1_000_000, 1_000_000)
	for want, p := range map[string]*tiling.Puzzle{
		"the board's area is 9, but the pieces' is 1.5":                    puzzle(square, copies("◣", 3, 3)),
		"the board's area is 9, but the pieces' is at least 10":            withGaps(puzzle(square, copies("##", 5, 6))),
		"the board's area is 9, but the pieces' is at most 8":              puzzle(square, copies("##", 0, 4)),
		"the board's area is 9, but the pieces' is a multiple of 2":        puzzle(square, anyOf("##"), anyOf("##/##")),
		"the board's area is 9, but the pieces' is 1 plus a multiple of 3": puzzle(square, copies("#", 1, 1), anyOf("###")),
		"the board's area is 1000000000000, but the pieces' is 1":          puzzle(huge, copies("#", 1, 1)),
		"the board's volume is 8, but the pieces' is 0":                    puzzle(tiling.Box(2, 2, 2)),
		"piece 0 fits nowhere on the board":                                puzzle(huge, tiling.Piece{Shape: tiling.Rectangle(2_000_000, 500_000)}),
		`piece "##/##" fits nowhere on the board`:                          puzzle(sketch("###/#.#/###"), copies("##/##", 2, 2)),
		"no piece can cover the cell at (3, 0)":                            puzzle(sketch("##.#.#"), anyOf("##")),
		`there is room for at most 1 of the 2 copies of piece "##"`:        withGaps(puzzle(sketch("##.#.#"), copies("##", 2, 2))),
		"": puzzle(sketch(".###/####/####/###."), anyOf("##")), // only a search shows it
	} {
		if got := encode(t, p).Impossible(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		wantCounts(t, p, "0", "0")
	}
}

func TestEncodeRefuses(t *testing.T) {
	square := tiling.Rectangle(2, 2)
	for want, p := range map[string]*tiling.Puzzle{
		"the board: it has no cells":                   {},
		"the board: a side is 0":                       puzzle(tiling.Rectangle(2, 0)),
		"the cell (1, 0) is given twice":               puzzle(tiling.FromCells([]tiling.Cell{{X: 1}, {}, {X: 1, Part: tiling.LowerLeft}})),
		"unknown part":                                 puzzle(tiling.FromCells([]tiling.Cell{{Part: 9}})),
		"piece 0: it has no cells":                     puzzle(square, tiling.Piece{}),
		"unknown moves":                                puzzle(square, tiling.Piece{Shape: square, Moves: 7}),
		"least count 2 is above the greatest, 0":       puzzle(square, copies("#", 2, 0)),
		"it has half-cells":                            puzzle(tiling.Box(2, 2, 1), anyOf("◣")),
		"it has several layers":                        puzzle(square, anyOf("#|#")),
		"cells in the board is too large":              puzzle(tiling.Rectangle(1_000_000, 1_000_000), anyOf("##")),
		"cells in the pieces is too large":             puzzle(square, anyOf("#"), tiling.Piece{Shape: tiling.Rectangle(1<<40, 1<<40), Max: 1}),
		"number of placements is too large":            puzzle(tiling.Box(200, 200, 200), anyOf("##/#."), anyOf("##")),
		"the placements' options is too large":         puzzle(tiling.Rectangle(3000, 3000), tiling.Piece{Shape: tiling.Rectangle(10, 10), Max: tiling.Unlimited}),
		"options is too large: the limit is 500000000": puzzle(tiling.Polygon(points(0, 0, 4000, 0, 0, 4000)), anyOf("#"), anyOf("#########/#########/########.")),
		"a coordinate is too large: the limit is ":     puzzle(tiling.FromCells([]tiling.Cell{{Y: -1 << 62}})),
	} {
		_, err := p.Encode(t.Context())
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, cover.ErrTooLarge) != strings.Contains(want, "too large") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestContextEnds(t *testing.T) {
	p := puzzle(tiling.Rectangle(4, 4), anyOf("##"))
	e := encode(t, p)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Encode(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("Encode: %v", err)
	}
	if n, err := e.CountDistinct(ctx, dlx.Solver{}); n != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("CountDistinct: %v, %v", n, err)
	}
}

func TestDecodeRefusesFalseSolutions(t *testing.T) {
	e := encode(t, puzzle(tiling.Rectangle(2, 2), anyOf("##")))
	for _, s := range []cover.Solution{nil, {0}, {0, 2}, {0, 0}, {0, 9}} {
		if _, err := e.Decode(s); err == nil {
			t.Errorf("%v is decoded", s)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	hexominoes, err := tiling.Set("hexominoes")
	if err != nil {
		b.Fatal(err)
	}
	p := withGaps(puzzle(tiling.Rectangle(40, 40), hexominoes...))
	for b.Loop() {
		encode(b, p)
	}
}
