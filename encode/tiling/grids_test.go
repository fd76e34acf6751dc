package tiling_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/auto"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/covertest"
)

// randomOnGrid returns a small flat puzzle that may use any key, and the periods of its board.
func randomOnGrid(r *rand.Rand) (*tiling.Puzzle, dot) {
	g, w, h := tiling.Grid(r.IntN(3)), 1+r.IntN(4), 1+r.IntN(3)
	p := &tiling.Puzzle{Board: g.Parallelogram(w, h), Gaps: r.IntN(8) == 0, MirrorsApart: r.IntN(4) == 0}
	var period dot
	switch kind := r.IntN(6); {
	case kind < 3:
		p.Wrap = tiling.Wrap(1 + kind)
		period = dot{12 * w * int(p.Wrap&1), 12 * h * int(p.Wrap>>1)}
	case kind == 3 && g != tiling.SquareGrid:
		p.Board = g.Hexagon(1+r.IntN(2), 1+r.IntN(2), 2)
	case kind == 4 && g != tiling.SquareGrid:
		p.Board = g.Triangle(w)
	}
	pattern, colored := r.IntN(8), r.IntN(3) == 0
	p.Board = p.Board.Marked(func(c tiling.Cell) (m tiling.Mark, keep bool) {
		if colored {
			m.Color = uint8(1 + (c.X+c.Y*pattern)&1*min(1, pattern))
		}
		m.Optional = pattern == 1 && c.Y == 0 || pattern == 2 && r.IntN(3) == 0
		return m, pattern != 3 || c.X != 1 || c.Y != 0
	})
	cells := slices.Collect(p.Board.Cells())
	pictures := [...]string{
		tiling.SquareGrid:   "#,##,##,###,#./##,#.#,##./.##,.##/##.,◣,◢#◤,◢◣,a#,ab,a./##",
		tiling.HexGrid:      "#,# #,# #,# # #, #/# #,# #/ . #,# # #/ #,# . #,a #,a b,a #/ #",
		tiling.TriangleGrid: "A,V,AV,AV,AVA,VAV,A/V,AVAV,VAVA,A.A,Aa,ab,aVb",
	}
	for range 1 + r.IntN(3) {
		list := strings.Split(pictures[g], ",")
		if !colored {
			list = list[:len(list)-3]
		}
		piece := tiling.Piece{Shape: g.Picture(strings.ReplaceAll(list[r.IntN(len(list))], "/", "\n")), Moves: tiling.Moves(r.IntN(5) % 3), Max: tiling.Unlimited}
		if r.IntN(2) == 0 {
			piece.Min = r.IntN(3)
			piece.Max = max(1, piece.Min+r.IntN(3))
		}
		for range 1 + r.IntN(4)/3 { // equal pieces with different pins may be each other's images
			switch pin := []tiling.Cell{cells[r.IntN(len(cells))]}; r.IntN(8) {
			case 0:
				piece.Covers = pin
			case 1:
				piece.Avoids = pin
			}
			p.Pieces = append(p.Pieces, piece)
		}
	}
	return p, period
}

// pinAsSolved adds pinned copies of up to two placements of a tiling, which may be each other's images.
func pinAsSolved(t *testing.T, p *tiling.Puzzle) {
	t.Helper()
	for _, placed := range someTilings(t, p, 1) {
		for _, copied := range []tiling.Placement{placed[0], placed[len(placed)-1]}[:min(2, len(placed))] {
			piece := p.Pieces[copied.Piece]
			piece.Min, piece.Max, piece.Pin = 0, 1, slices.Collect(copied.Shape.Cells())
			p.Pieces = append(p.Pieces, piece)
		}
	}
}

func TestGridsAgainstBruteForce(t *testing.T) {
	t.Parallel()
	r, symmetric := rand.New(rand.NewPCG(5, 6)), 0
	for round, solvable := 0, 0; solvable < covertest.Cases(200); round++ {
		p, period := randomOnGrid(r)
		if round%3 == 0 {
			pinAsSolved(t, p)
		}
		pl, e := newPlane(p, period), encode(t, p)
		all, finished := pl.tilings()
		if !finished {
			continue
		}
		keyOf := func(s cover.Solution) string {
			placements, err := e.Decode(s)
			if err != nil {
				t.Fatal(err)
			}
			var laid []lying
			for _, placed := range placements {
				laid = append(laid, lying{placed.Piece, sortedDots(pl.dotsOf(placed.Shape))})
			}
			return pl.key(laid, motion{}, nil)
		}
		classOf, classes := pl.classes(all)
		got := map[string]int{}
		for s, err := range (dlx.Solver{}).All(t.Context(), e.Problem()) {
			got[keyOf(s)]++
			if err != nil || got[keyOf(s)] > 1 || classOf[keyOf(s)] == 0 {
				t.Fatalf("round %d: %s is repeated, or no tiling", round, keyOf(s))
			}
		}
		if n, err := e.CountDistinct(t.Context(), auto.Solver{}); len(got) != len(all) || err != nil || n.Int64() != int64(classes) {
			t.Fatalf("round %d: %d tilings in %v classes (%v), want %d in %d", round, len(got), n, err, len(all), classes)
		}
		var listed []int
		for s, err := range tiling.AllDistinctWithin(e, t.Context(), dlx.Solver{}, round%3*100) {
			listed = append(listed, classOf[keyOf(s)])
			if err != nil {
				t.Fatal(err)
			}
		}
		slices.Sort(listed)
		if len(listed) != classes || len(slices.Compact(listed)) != classes {
			t.Fatalf("round %d: the classes listed are %v, of %d", round, listed, classes)
		}
		solvable += min(1, classes)
		if classes < len(all) {
			symmetric++
		}
	}
	if symmetric < 60 && !testing.Short() {
		t.Errorf("only %d puzzles had a symmetry that mattered", symmetric)
	}
}

func TestPiecesRoundANarrowTorus(t *testing.T) {
	const torus = "[board]\nwrap = 'xy'\nsize = [%d, %d]\n[[piece]]\ncount = 'any'\ncells = '%s'"
	wantCounts(t, parse(t, fmt.Sprintf(torus, 2, 2, "####")), "0", "0") // it meets itself
	wantCounts(t, parse(t, fmt.Sprintf(torus, 2, 2, "##")), "2", "1")   // either way round is one placement
	wantCounts(t, parse(t, fmt.Sprintf(torus, 1, 1, "◢◤")), "1", "1")   // its halves make up the cell
	wantCounts(t, parse(t, "[board]\nwrap = 'x'\ncells = '#.#'\n[[piece]]\ncells = '##'"), "1", "1")
	wantCounts(t, parse(t, "[board]\nwrap = 'x'\ncells = '#.#.'\n[[piece]]\ncells = '##'"), "0", "0")
}

// MacMahon's formula counts plane partitions in a box.
func TestLozenges(t *testing.T) {
	for sides, want := range map[string]string{"1, 1, 1": "2", "1, 2, 3": "10", "3, 1, 2": "10", "2, 3, 4": "490", "5, 5, 5": "267227532"} {
		wantCounts(t, parse(t, "grid = 'triangle'\nboard.hexagon = ["+sides+"]\n[[piece]]\ncount = 'any'\ncells = 'AV'"), want, "")
	}
}

func TestPicturesOnSlantedGrids(t *testing.T) {
	hex, triangle := tiling.HexGrid, tiling.TriangleGrid
	for _, c := range [][2]tiling.Shape{
		{hex.Picture(" # #\n# # #\n # #"), hex.Hexagon(2, 2, 2)},
		{hex.Picture(".#.#.#\n#.#.#"), hex.Parallelogram(3, 2)},
		{hex.Picture("\t  #\r\n\t # #\r\n"), hex.Triangle(2)},
		{triangle.Picture(" A\nAVA"), triangle.Triangle(2)},
		{triangle.Picture(" #\n#▽#"), triangle.Triangle(2)},
		{triangle.Picture("###\n###"), triangle.Hexagon(1, 1, 1)},
		{triangle.Picture(" AVAV\nAVAV"), triangle.Parallelogram(2, 2)},
	} {
		if got, want := regionOf(c[0], false), regionOf(c[1], false); c[0].Err() != nil || !slices.Equal(got, want) {
			t.Errorf("%v (%v), want %v", slices.Collect(c[0].Cells()), c[0].Err(), slices.Collect(c[1].Cells()))
		}
	}
}

// The numbers are OEIS A000105, A000162, A006074, A000228 and A000577; and one-sided A000988,
// A000162 again, A151519, A006535 and A006534. The digests hold the names to their shapes.
func TestPolyforms(t *testing.T) {
	for _, c := range []struct {
		family, grid string
		counts       []int
		oneSided     int
		digest       string
	}{
		{"polyominoes", "square", []int{1, 1, 2, 5, 12, 35, 108, 369}, 704, "7870fc93"},
		{"polycubes", "square", []int{1, 1, 2, 8, 29, 166}, 166, "dec62a19"},
		{"polytans", "square", []int{1, 3, 4, 14, 30, 107}, 198, "f6c83fb5"},
		{"polyhexes", "hex", []int{1, 1, 3, 7, 22, 82}, 147, "16601e8c"},
		{"polyiamonds", "triangle", []int{1, 1, 1, 3, 4, 12, 24, 66}, 120, "5606d84c"},
	} {
		var shapes []byte
		for i, want := range c.counts {
			pieces, err := tiling.Polyforms(c.family, i+1)
			if len(pieces) != want {
				t.Errorf("%s of order %d: %d, %v; want %d", c.family, i+1, len(pieces), err, want)
			}
			for _, p := range pieces {
				shapes = fmt.Appendln(shapes, p.Name, slices.Collect(p.Shape.Cells()))
			}
		}
		if digest := fmt.Sprintf("%.4x", sha256.Sum256(shapes)); digest != c.digest {
			t.Errorf("the %s have changed, to %s", c.family, digest)
		}
		size := map[bool]string{true: "[9, 9, 9]", false: "[9, 9]"}[c.family == "polycubes"]
		file := fmt.Sprintf("grid = %q\nboard.size = %s\n[[piece]]\nset = %q\norder = %d\none_sided = true", c.grid, size, c.family, len(c.counts))
		if got := len(parse(t, file).Pieces); got != c.oneSided {
			t.Errorf("%d one-sided %s, want %d", got, c.family, c.oneSided)
		}
	}
}

func TestChoosingFromASet(t *testing.T) {
	const flat, solid = "moves = 'flip'\nboard.size = [9, 9]\n[[piece]]\n", "board.size = [9, 9, 9]\n[[piece]]\n"
	for file, want := range map[string]string{
		flat + "set = 'pentominoes'\nonly = ['X', 'F']":                        "F X flip",
		flat + "set = 'polyominoes'\norder = 4\nexcept = ['O4']":               "I4 T4 L4 S4 flip",
		flat + "set = 'tetrominoes'\none_sided = true\nexcept = ['O4', 'S4']":  "I4 T4 L4 L4' rotate",
		flat + "set = 'tetrominoes'\none_sided = true\nonly = [\"L4'\"]":       "L4' rotate",
		flat + "set = 'soma'\nonly = ['V']\ncount = 0\n[[piece]]\ncells = '#'": "#2 flip",
		solid + "set = 'soma'\none_sided = true":                               "V L T Z A B P rotate",
	} {
		var names []string
		pieces := parse(t, file).Pieces
		for _, p := range pieces {
			names = append(names, p.Name)
		}
		if got := strings.Join(append(names, pieces[0].Moves.String()), " "); got != want {
			t.Errorf("%q: %s, want %s", file, got, want)
		}
	}
	if n := len(parse(t, solid+"set = 'polycubes'\norder = 5\nmoves = 'flip'").Pieces); n != 23 { // OEIS A038119
		t.Errorf("%d pentacubes up to mirror images", n)
	}
}

func TestMistakesWithNewKeys(t *testing.T) {
	const board, hex = "[board]\nsize = [2, 2]\n[[piece]]\n", "grid = 'hex'\n"
	for file, want := range map[string]string{
		"grid = 'hexagon'\n" + board + "cells = '#'":                               `grid must be "square", "hex" or "triangle"`,
		"board.size = [4, 4, 1]\n[[piece]]\nset = 'tetrominoes'\none_sided = true": "one_sided needs a flat board",
		hex + board + "cells = '##'":                                               "row 1 of the picture has '#' out of step",
		hex + board + "set = 'pentominoes'":                                        "it is on the square grid",
		hex + board + "layers = ['#']":                                             "neither polygon nor layers",
		hex + "[board]\nwrap = 'x'\ntriangle = 3\n[[piece]]\n":                     "must be a parallelogram",
		hex + "board.hexagon = [9999, 9999, 9999]\n[[piece]]":                      "too large",
		"grid = 'triangle'\n" + board + "cells = 'AA'":                             "out of step",
		"grid = 'triangle'\n" + board + "cells = '^v'":                             "use A or V",
		board + "triangle = 2":                                                     `needs grid = "hex" or "triangle"`,
		board + "cells = '#+'":                                                     "only a board's cells",
		board + "cells = '#'\ncovers = [0, 0]":                                     "covers must be a list of cells",
		board + "cells = '#'\navoids = [[0, 0, 0]]":                                "must be a pair",
		board + "cells = '#'\ncount = 4\navoids = [[2, 0]]":                        "the board has no cell (2, 0)",
		board + "cells = '#'\norder = 3":                                           "need a set",
		board + "set = 'polyominoes'":                                              "needs an order",
		board + "set = 'polyominoes'\norder = 13":                                  "too large",
		board + "set = 'soma'\norder = 3":                                          "has no order",
		board + "set = 'trominoes'\nonly = ['L']":                                  `has no piece "L"`,
		board + "set = 'trominoes'\none_sided = true\nmoves = 'flip'":              "cannot have moves",
	} {
		p, err := tiling.ReadPuzzle(strings.NewReader(file))
		if err == nil {
			_, err = p.Encode(t.Context())
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}
