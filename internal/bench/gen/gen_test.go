package gen_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/bench/gen"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/geometry/assembly"
)

// must fails the test by panicking, so that calls can nest.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// spec reads "FAMILY SIZE NAME=VALUE …".
func spec(line string, seed uint64) gen.Spec {
	words := strings.Fields(line)
	s := gen.Spec{Family: words[0], Size: must(strconv.Atoi(words[1])), Params: map[string]string{}, Seed: seed}
	for _, word := range words[2:] {
		name, value, _ := strings.Cut(word, "=")
		s.Params[name] = value
	}
	return s
}

// problems reads an instance as the command would.
func problems(t *testing.T, in gen.Instance) (list []*cover.Problem) {
	r := bytes.NewReader(in.Text)
	switch in.Format {
	case gen.DLX:
		list = append(list, must(cover.ReadDLX(r)))
	case gen.TOML:
		list = append(list, must(must(tiling.ReadPuzzle(r)).Encode(t.Context())).Problem())
	case gen.Square:
		for _, p := range must(tiling.ReadSquares(r)) {
			list = append(list, must(p.Encode(t.Context())).Problem())
		}
	case gen.Nim:
		for _, c := range must(nim.Read(r)) {
			list = append(list, must(nim.Encode(t.Context(), c, nim.Config{})).Problem())
		}
	}
	return list
}

func solvable(t *testing.T, p *cover.Problem) bool {
	_, found, err := dlx.Solver{}.Solve(t.Context(), p)
	return must(found, err)
}

// TestClaims holds each status and count to a search, at every size from the
// least up to the one given.
func TestClaims(t *testing.T) {
	for _, line := range []string{
		"square 7 cases=10", "square 7 cases=10 style=ragged side=4 diagonals=100", "square 9 side=3 diagonals=0",
		"cuts 6 side=7 cases=5", "cuts 6 side=7 cases=5 kind=convex", "cuts 6 side=7 cases=5 kind=notched",
		"nim 8 cases=20", "nim 8 cases=20 answer=no points=3", "nim 3 cases=5 answer=no points=50",
		"nim-equal 4", "nim-equal 4 answer=no", "nim-dense 9 cases=20", "nim-dense 3 fill=100",
		"queens 9", "langford 8", "pigeonhole 5", "pigeonhole 5 pigeons=3", "latin 6", "latin-holes 8",
		"edges 4", "edges 3 width=1 colors=1", "edges 3 width=4 colors=3",
		"squares 5", "rooms 3 side=2", "blobs 3 pairs=3", "blobs 3 pairs=3 join=hub", "ktree 9", "pairings 8 each=3",
		"aztec 4", "sudoku 3", "matchings 12", "matchings 6 degree=1",
		"dominoes 6", "dominoes 4 width=3", "mutilated 6", "partridge 4",
		"polyominoes 4", "polyominoes 3 area=3", "polyominoes 4 area=5 width=5", "polyominoes 3 area=6 width=4 holes=0",
	} {
		s := spec(line, 1)
		for most := s.Size; s.Size >= must(gen.Lookup(s.Family)).Size.Min; s.Size-- {
			s.Seed = uint64(most - s.Size)
			in := must(gen.Make(s))
			for _, p := range problems(t, in) {
				if in.Status != gen.Unknown && solvable(t, p) != (in.Status == gen.Sat) {
					t.Errorf("%v is not %s", s, in.Status)
				}
				if in.Count != nil && must(dlx.Solver{}.Count(t.Context(), p)).Cmp(in.Count) != 0 {
					t.Errorf("%v does not have %v solutions", s, in.Count)
				}
			}
		}
	}
}

func TestPentominoBoards(t *testing.T) {
	narrow := must(gen.Make(spec("pentominoes 3", 1)))
	if n := must(dlx.Solver{}.Count(t.Context(), problems(t, narrow)[0])); n.Cmp(narrow.Count) != 0 {
		t.Errorf("%v solutions, claimed %v", n, narrow.Count)
	}
	holed := must(gen.Make(spec("pentominoes 8", 1)))
	if cells, holes := bytes.Count(holed.Text, []byte("#")), bytes.Count(holed.Text, []byte(".")); cells != 60 || holes != 4 {
		t.Errorf("%d cells and %d holes", cells, holes)
	}
}

func TestAssemblies(t *testing.T) {
	for line, want := range map[string][2]int{ // the least and the most of 30 cases that have one
		"nim-assembly 6": {30, 30}, "nim-assembly 2 points=30": {30, 30}, "nim-assembly 9 points=3": {30, 30},
		"nim-assembly 6 change=move points=5": {5, 25}, "nim-assembly 2 change=move points=3": {0, 10},
	} {
		s, possible := spec(line+" cases=30", 1), 0
		for _, c := range must(nim.Read(bytes.NewReader(must(gen.Make(s)).Text))) {
			first, second := must(nim.Encode(t.Context(), c, nim.Config{})).Clusters()
			if len(first) != s.Size || len(second) != 1 {
				t.Fatalf("%s: %d and %d clusters", line, len(first), len(second))
			}
			if solvable(t, must(assembly.Encode(t.Context(), c, nim.Flip, assembly.Placements)).Problem()) {
				possible++
			}
		}
		if possible < want[0] || possible > want[1] {
			t.Errorf("%s: %d cases have an assembly", line, possible)
		}
	}
}

func TestDenseBoardsThatDoNotMatch(t *testing.T) {
	for _, line := range []string{"nim-dense 3", "nim-dense 8 fill=10", "nim-dense 8 fill=90"} {
		for _, p := range problems(t, must(gen.Make(spec(line+" answer=no cases=100", 1)))) {
			if solvable(t, p) {
				t.Fatalf("%s: the boards match", line)
			}
		}
	}
}

// Each case has as many pieces as were asked for, their outlines are accepted,
// and they have the square's area.
func TestPiecesAddUp(t *testing.T) {
	for _, line := range []string{
		"square 100", "square 100 style=ragged diagonals=100", "square 3 side=60 style=ragged", "square 50 side=5 diagonals=100",
		"square-miss 40", "square-miss 5 cases=50 change=mirror style=ragged", "square-miss 5 cases=50",
		"square-miss 2 side=9 style=ragged diagonals=100 cases=200", "square-miss 3 side=50",
		"cuts-miss 9 side=30 cases=20", "cuts-miss 9 side=31 cases=20 kind=convex", "cuts-miss 9 side=30 cases=20 kind=notched",
	} {
		s := spec(line, 1)
		for _, p := range must(tiling.ReadSquares(bytes.NewReader(must(gen.Make(s)).Text))) {
			halves := 0
			for _, piece := range p.Pieces {
				for c := range piece.Shape.Cells() {
					halves++
					if c.Part == tiling.Whole {
						halves++
					}
				}
			}
			if cells := len(slices.Collect(p.Board.Cells())); len(p.Pieces) != s.Size || halves != 2*cells {
				t.Errorf("%s: %d pieces of %d half-cells for %d cells", line, len(p.Pieces), halves, cells)
			}
		}
	}
}

func TestNearMissesMostlyMiss(t *testing.T) {
	for _, change := range []string{"swap", "mirror"} {
		misses := 0
		for _, p := range problems(t, must(gen.Make(spec("square-miss 4 style=ragged cases=40 change="+change, 1)))) {
			if !solvable(t, p) {
				misses++
			}
		}
		if misses <= 20 {
			t.Errorf("change=%s: only %d of 40 have no solution", change, misses)
		}
	}
}

// TestOutputIsPinned guards the promise that a seed gives the same bytes in
// every release. Add lines to it, but change none.
func TestOutputIsPinned(t *testing.T) {
	pinned := map[string]string{
		"square 30 cases=2":              "1fd9341ea6e24f4f",
		"square 30 side=20 style=ragged": "0011e7e1f235f31a",
		"square-miss 12":                 "6d4cbe2256dc8d3f",
		"square-miss 12 change=mirror":   "1ebbbd471dc243a4",
		"cuts 20":                        "d13dd6e20ef4cdec",
		"cuts 20 kind=convex side=999":   "5dba0861f5979076",
		"cuts 20 kind=notched":           "8d86584a7c122595",
		"cuts-miss 20 side=1000000000":   "b93dbe4bbc0eae6d",
		"cuts-miss 20 kind=notched":      "f87067d74ec61927",
		"nim 20":                         "94972277bfce6557",
		"nim 20 answer=no points=9":      "390115f2b8b17d56",
		"nim-equal 5":                    "82b7ce517fbc4693",
		"nim-equal 5 answer=no":          "70cb743770eb9def",
		"nim-dense 12":                   "fede0a1e069e959b",
		"nim-dense 12 answer=no":         "eeec18c4c86e9b1d",
		"nim-assembly 9":                 "01936c9d072d5b4c",
		"nim-assembly 9 change=move":     "713b071469c48fcb",
		"queens 8":                       "611ad8e26e36e4ea",
		"langford 7":                     "c010d8ee618e7c40",
		"pigeonhole 5":                   "617dbdc0dd42d5d6",
		"latin 5":                        "32191cee43be5c4f",
		"latin-holes 9":                  "c5e25fcc0615649f",
		"edges 5":                        "44cb496ddf309740",
		"dominoes 6":                     "dd921c924a5e58ff",
		"mutilated 6":                    "91b72a8395c56264",
		"partridge 3":                    "fd3a58b90aeb507e",
		"pentominoes 8":                  "a979c5d70b8cfd4e",
		"polyominoes 6":                  "78947e9e946f2862",
		"polyominoes 7":                  "99f0a5f6498a0e97",
		"aztec 3":                        "d6b580e96f568478",
		"rectangle 6 shape=L4":           "6ee8767cb22a214b",
		"sudoku 3":                       "152b975a8311cbe9",
		"coloring 20":                    "b4825f2f562272f6",
		"coloring 20 options=edges":      "7ad1963885913e8e",
		"squares 5 width=7":              "c1a12603253930ae",
		"rooms 5":                        "dfcbd1051b7469b4",
		"blobs 4":                        "42b72b50ef143369",
		"blobs 4 join=hub":               "199cb84168c32d4c",
		"ktree 12":                       "59d8889052522d87",
		"pairings 9":                     "45ee57ff3872249e",
		"matchings 10":                   "393f03f82eb6ba76",
	}
	seen, varies := map[string]bool{}, map[string]bool{}
	for line, want := range pinned {
		s := spec(line, 7)
		text := must(gen.Make(s)).Text
		if got := digest(text); got != want {
			t.Errorf("%q: %q, want %q", line, got, want)
		}
		seen[s.Family] = true
		if !bytes.Equal(text, must(gen.Make(spec(line, 8))).Text) {
			varies[s.Family] = true
		}
	}
	for _, f := range gen.Families() {
		if !seen[f.Name] || varies[f.Name] != f.Seeded {
			t.Errorf("%s: pinned %t, varies with the seed %t", f.Name, seen[f.Name], varies[f.Name])
		}
	}
	shuffled := must(gen.Shuffle(problems(t, must(gen.Make(spec("edges 3", 7))))[0], 7))
	if got := digest([]byte(covertest.Text(shuffled))); got != "61474f33e287951c" {
		t.Errorf("shuffle: %q", got)
	}
}

func digest(text []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(text)) }

func TestRefusals(t *testing.T) {
	for line, want := range map[string]string{
		"kings 8":                          `unknown family "kings"; the families are square, `,
		"queens 0":                         "queens: side must be at least 1",
		"queens 8 width=3":                 `unknown parameter "width"; the family has only a size`,
		"dominoes 8 height=3":              `unknown parameter "height"; the family has width`,
		"dominoes 8 width=x":               `width is "x", which is not an integer`,
		"square 8 style=round":             `style is "round"; it must be compact or ragged`,
		"square 6 side=2":                  "has at most 5 pieces",
		"square-miss 4 side=2 diagonals=0": "found no piece to change",
		"nim 5 answer=no points=2":         "needs points of at least 3",
		"nim-dense 4 answer=no fill=100":   "found no point to move",
		"pentominoes 5 width=11":           "fewer than 60 cells",
		"polyominoes 3 holes=9":            "leave nothing",
	} {
		if _, err := gen.Make(spec(line, 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
	for _, line := range []string{"queens 1000000", "square 5 side=99999999999999999999", "nim 1000000 points=1000000 cases=1000000"} {
		if _, err := gen.Make(spec(line, 1)); !errors.Is(err, cover.ErrTooLarge) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestMeanDegreeGivesTheNearestNumberOfEdges(t *testing.T) {
	for degree, edges := range map[string]string{"4": "42", "4.5": "47", "4.525": "48"} {
		got, want := must(gen.Make(spec("coloring 21 degree="+degree, 1))), must(gen.Make(spec("coloring 21 edges="+edges, 1)))
		if !bytes.Equal(got.Text, want.Text) {
			t.Errorf("degree=%s is not edges=%s", degree, edges)
		}
	}
}
