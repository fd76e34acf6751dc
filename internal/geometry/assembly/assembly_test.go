package assembly_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/geometry/assembly"
)

type set map[nim.Point]bool

func image(points []nim.Point, m nim.Motion) set {
	s := set{}
	for _, p := range points {
		s[m.Apply(p)] = true
	}
	return s
}

// ways counts the assemblies by giving each cluster in turn every free region
// that one of the first n orientations can reach.
func ways(clusters []nim.Cluster, free []nim.Point, n int) (total int64) {
	if len(clusters) == 0 {
		return 1
	}
	points := clusters[0].Points
	var tried []set
	for o := range n {
		for _, anchor := range free {
			m := nim.Motion{Flip: o >= 4, Turns: o % 4}
			first := m.Apply(points[0])
			m.Shift = nim.Point{X: anchor.X - first.X, Y: anchor.Y - first.Y}
			region := image(points, m)
			rest := slices.DeleteFunc(slices.Clone(free), func(p nim.Point) bool { return region[p] })
			if len(rest) == len(free)-len(points) && !slices.ContainsFunc(tried, func(s set) bool { return maps.Equal(s, region) }) {
				tried = append(tried, region)
				total += ways(clusters[1:], rest, n)
			}
		}
	}
	return total
}

// randomBoard has n points in two small patches that lie far apart.
func randomBoard(r *rand.Rand, n, width, height int) (points []nim.Point) {
	for _, i := range r.Perm(width * height)[:n] {
		p := nim.Point{X: i % width, Y: i / width}
		if p.X >= 3 {
			p.X += math.MaxInt / 8
		}
		points = append(points, p)
	}
	return points
}

func TestAgainstBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	possible := map[nim.Moves]int{}
	const cases = 300
	for range cases {
		n := r.IntN(9)
		c := nim.Case{Width: math.MaxInt / 4, Height: 4, First: randomBoard(r, n, 3, 4), Second: randomBoard(r, n, 3+r.IntN(2), 3)}
		for moves, orientations := range map[nim.Moves]int{nim.Fixed: 1, nim.Rotate: 4, nim.Flip: 8} {
			if checkCase(t, c, moves, orientations) {
				possible[moves]++
			}
		}
	}
	if possible[nim.Fixed] >= possible[nim.Rotate] || possible[nim.Rotate] >= possible[nim.Flip] || possible[nim.Flip] == cases {
		t.Errorf("the cases do not tell the moves apart: %v", possible)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func checkCase(t *testing.T, c nim.Case, moves nim.Moves, orientations int) (possible bool) {
	clusters, _ := must(nim.Encode(t.Context(), c, nim.Config{})).Clusters()
	want := ways(clusters, c.Second, orientations)
	for _, keep := range []assembly.Keep{assembly.Placements, assembly.Count, assembly.Existence} {
		e, count := must(assembly.Encode(t.Context(), c, moves, keep)), int64(0)
		for s, err := range (dlx.Solver{}).All(t.Context(), e.Problem()) {
			checkPairs(t, c, moves, clusters, must(e.Decode(must(s, err))))
			count += must(e.Exchanges(t.Context())).Int64()
		}
		if (count > 0) != (want > 0) || keep != assembly.Existence && count != want {
			t.Fatalf("%v, moves %d, keep %d: %v assemblies, want %d", c, moves, keep, count, want)
		}
	}
	return want > 0
}

func checkPairs(t *testing.T, c nim.Case, moves nim.Moves, clusters []nim.Cluster, pairs []nim.Pair) {
	covered := set{}
	for i, p := range pairs {
		part, m := image(clusters[i].Points, p.Motion), p.Motion
		if !maps.Equal(part, image(p.Second.Points, nim.Motion{})) || m.Flip && moves != nim.Flip || m.Turns != 0 && moves == nim.Fixed {
			t.Fatalf("%v, moves %d: pair %d is %+v", c, moves, i, p)
		}
		maps.Copy(covered, part)
	}
	if !maps.Equal(covered, image(c.Second, nim.Motion{})) {
		t.Fatalf("%v: %v does not make the second board", c, pairs)
	}
}

// nearlyEqual returns a random board, and that board with a few points moved.
func nearlyEqual(r *rand.Rand, width, height, points, moved int) nim.Case {
	var places []nim.Point
	for _, i := range r.Perm(width * height)[:points+moved] {
		places = append(places, nim.Point{X: i % width, Y: i / width})
	}
	return nim.Case{Width: width, Height: height, First: places[:points], Second: places[moved:]}
}

// These boards are too large for brute force, and have equal clusters, forced ones and free ones.
func TestReductionsAgreeWithThePlainProblem(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	possible, searched := 0, 0
	const cases = 3000
	for range cases {
		c, moves := nearlyEqual(r, 6, 6, 10+r.IntN(14), 1+r.IntN(3)), nim.Moves(r.IntN(3))
		count := func(keep assembly.Keep) *big.Int {
			e := must(assembly.Encode(t.Context(), c, moves, keep))
			return new(big.Int).Mul(must(dlx.Solver{}.Count(t.Context(), e.Problem())), must(e.Exchanges(t.Context())))
		}
		want := count(assembly.Placements)
		e := must(assembly.Encode(t.Context(), c, moves, assembly.Existence))
		s, found, err := dlx.Solver{}.Solve(t.Context(), e.Problem())
		if must(found, err) != (want.Sign() > 0) || count(assembly.Count).Cmp(want) != 0 {
			t.Fatalf("%v, moves %d: found is %t and the count %v, want %v", c, moves, found, count(assembly.Count), want)
		}
		if found {
			clusters, _ := must(nim.Encode(t.Context(), c, nim.Config{})).Clusters()
			checkPairs(t, c, moves, clusters, must(e.Decode(s)))
			possible++
		}
		searched += min(1, e.Problem().NumOptions())
	}
	if min(possible, cases-possible, searched) < 100 {
		t.Errorf("%d cases have an assembly, and %d needed a search", possible, searched)
	}
}

func TestLargeBoardsLeaveLittleToSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for percent := 10; percent < 100; percent += 10 {
		e := must(assembly.Encode(t.Context(), nearlyEqual(r, 100, 100, 100*percent, 1), nim.Flip, assembly.Existence))
		if n := e.Problem().NumOptions(); n > 500 {
			t.Errorf("a board that is %d%% full leaves %d options", percent, n)
		}
	}
}

// Stored checkpoints, solutions and certificates name these items and options. The digest is
// that of the problems that the first releases made.
func TestPlacementsNeverChange(t *testing.T) {
	r, digest := rand.New(rand.NewPCG(7, 8)), sha256.New()
	for k := range 200 {
		width, height := 3+r.IntN(8), 3+r.IntN(8)
		if k == 0 {
			width, height = 1500, 1500 // some names are too long for coordinates
		}
		c := nearlyEqual(r, width, height, min(3000, 1+r.IntN(width*height/2)), r.IntN(3))
		e := must(assembly.Encode(t.Context(), c, nim.Moves(k%3), assembly.Placements))
		digest.Write([]byte(covertest.Text(e.Problem())))
	}
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != "a5a6e6233ec7d2f4" {
		t.Errorf("the digest is %s", got)
	}
}
