package portfolio_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/covertest/squares"
	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/portfolio"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// tilings returns the ways to tile the cells of a square with copies of a shape, which may turn and flip.
func tilings(t *testing.T, side int, has func(x, y int) bool, shape ...[2]int) *cover.Problem {
	var items, options []string
	for c := range side * side {
		if has(c%side, c/side) {
			items = append(items, fmt.Sprint(c))
		}
		for motion := range 8 {
			var cells []string
			for _, d := range shape {
				dx, dy := d[motion&1]*(1-motion&2), d[1-motion&1]*(1-motion&4/2)
				if x, y := c%side+dx, c/side+dy; min(x, y) >= 0 && max(x, y) < side && has(x, y) {
					cells = append(cells, fmt.Sprint(y*side+x))
				}
			}
			slices.Sort(cells)
			if len(cells) == len(shape) {
				options = append(options, strings.Join(cells, " "))
			}
		}
	}
	slices.Sort(options)
	return covertest.Parse(t, strings.Join(items, " ")+"\n"+strings.Join(slices.Compact(options), "\n"))
}

func everywhere(int, int) bool { return true }

// pairs returns the options that have one letter of each string, the first being the greater.
func pairs(first, second string) (text string) {
	for _, a := range first {
		for _, b := range second {
			if a > b {
				text += fmt.Sprintf("%c %c\n", a, b)
			}
		}
	}
	return text
}

// colorings returns the ways to colour the vertices of a random graph with three colours.
func colorings(t *testing.T, vertices, edges int, seed uint64) *cover.Problem {
	r := rand.New(rand.NewPCG(seed, 1))
	var primary, secondary string
	options := make([]string, 3*vertices)
	for o := range options {
		options[o] = fmt.Sprint("v", o/3)
	}
	for v := range vertices {
		primary += fmt.Sprint(" v", v)
	}
	for e := range edges {
		ends := r.Perm(vertices)[:2]
		for color := range 3 {
			item := fmt.Sprint(" e", 3*e+color)
			secondary += item
			options[3*ends[0]+color] += item
			options[3*ends[1]+color] += item
		}
	}
	return covertest.Parse(t, primary+" |"+secondary+"\n"+strings.Join(options, "\n"))
}

// An outcome is an answer in a form that does not depend on how it was found.
type outcome struct {
	answer string
	cover.Stats
}

func (o outcome) effort() (sum float64) {
	for _, e := range o.Engines {
		sum += e.Effort
	}
	return sum
}

func (o outcome) row(name string) (cover.EngineStats, bool) {
	j := slices.IndexFunc(o.Engines, func(e cover.EngineStats) bool { return e.Name == name })
	if j < 0 {
		return cover.EngineStats{}, false
	}
	return o.Engines[j], true
}

// attempt runs auto on one thread. The answer is "" if the limit was reached, or no engine was left.
func attempt(t *testing.T, p *cover.Problem, goal search.Goal, limit float64, disable ...string) outcome {
	t.Helper()
	var ranking *optimum.Ranking
	r, err := portfolio.Auto(portfolio.Settings{Threads: 1, Disable: disable}).Run(t.Context(), p, search.Request{
		Goal: goal, Limit: limit, Ranking: func(m *model.Model) *optimum.Ranking {
			ranking = optimum.NewRanking(m, func(id int32) int64 { return p.Cost(int(id)) }, 1)
			return ranking
		},
	})
	o := outcome{Stats: r.Stats}
	switch {
	case errors.Is(err, portfolio.ErrNoEngine):
		o.Engines = []cover.EngineStats{{Effort: search.Huge}}
	case errors.Is(err, search.ErrLimit):
	case err != nil || r.Found && p.Check(r.Solution) != nil:
		t.Fatalf("without %v: %v, %v", disable, r.Solution, err)
	case goal == search.First:
		o.answer = fmt.Sprint(r.Found)
	case goal == search.Count:
		o.answer = r.State.Count.String()
	default:
		o.answer = fmt.Sprint(ranking.Bound())
	}
	return o
}

// Each name has a problem on which it pays. Without it, the same answer must take at least half as
// much effort again. Where the rest of the table would hide that, some of the rest is disabled too.
func TestEveryTechniquePays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	dominoes := covertest.Shuffled(covertest.Dominoes(8, 14), random)
	mutilated := tilings(t, 12, func(x, y int) bool { return x+y > 0 && x+y < 22 }, [2]int{0, 0}, [2]int{0, 1})
	yPentominoes := tilings(t, 30, everywhere, [2]int{0, 0}, [2]int{0, 1}, [2]int{0, 2}, [2]int{0, 3}, [2]int{1, 1})
	lTetrominoes := covertest.Shuffled(tilings(t, 60, everywhere, [2]int{0, 0}, [2]int{0, 1}, [2]int{0, 2}, [2]int{1, 0}), rand.New(rand.NewPCG(1, 1)))
	pairings := covertest.Pairings(random, 20, 100)
	pigeons := covertest.Parse(t, "a b c d e f g h | 1 2 3 4 5 6 7\n"+pairs("abcdefgh", "1234567"))
	// Both sides have ten items, but eight on one have only seven neighbours.
	crowded := covertest.Parse(t, "a b c d e f g h i j 0 1 2 3 4 5 6 7 8 9\n"+pairs("abcdefgh", "1234567")+pairs("ij", "0123456789"))
	// Seven items cannot pair off, but each has more options than a cell of the strip.
	hardCore := covertest.Union(covertest.Dominoes(2, 40), covertest.Parse(t, "a b c d e f g\n"+pairs("abcdefg", "abcdefg")))
	byTrees := []string{"matching", "frontier", "learning", "learning-in-order", "local-search", "beam", "symmetric-solution", "residues", "linear-program", "symmetry"}
	cases := []struct {
		name    string
		problem *cover.Problem
		goal    search.Goal
		answer  string // "" if it is only compared with that of the run without
		answers bool   // the name is that of the engine which answers
		without []string
	}{
		{"matching", crowded, search.First, "false", true, nil},
		{"residues", mutilated, search.Count, "0", true, []string{"matching"}},
		{"linear-program", mutilated, search.First, "false", true, []string{"matching", "residues"}},
		{"frontier", covertest.Dominoes(12, 12), search.Count, "53060477521960000", true, nil}, // OEIS A004003
		{"factoring", covertest.Features(rand.New(rand.NewPCG(1, 1)), 150, 150), search.Count, "", true, nil},
		{"local-search", covertest.Queens(100), search.First, "true", true, nil},
		{"learning", nonogram(t, 24, 0.5, rand.New(rand.NewPCG(1, 1))), search.Count, "", true, nil},
		{"learning-in-order", lTetrominoes, search.First, "true", true, nil},
		{"beam", covertest.Queens(100), search.First, "true", true, []string{"local-search", "learning", "symmetric-solution"}},
		{"symmetric-solution", yPentominoes, search.First, "true", true, []string{"learning-in-order"}},
		{"symmetry", covertest.Queens(12), search.Count, "14200", false, nil}, // OEIS A000170
		{"first-branch", squares.Miss(t, 17, 2), search.First, "false", false, append([]string{"scaling", "fit-tables"}, byTrees...)},
		{"scaling", squares.Miss(t, 20, 3), search.First, "false", true, []string{"beam"}},
		{"item-order", dominoes, search.Count, "", false, byTrees},
		{"dlx", covertest.Dominoes(2, 2000), search.First, "true", true, byTrees},
		{"bitset", covertest.Queens(10), search.Count, "724", true, []string{"weighted", "first-item", "fit-tables"}},
		{"weighted", hardCore, search.Count, "0", true, append([]string{"components", "memo", "first-item", "fit-tables"}, byTrees...)},
		{"first-item", dominoes, search.Count, "", true, append([]string{"fit-tables"}, byTrees...)},
		{"fit-tables", covertest.Dominoes(2, 2000), search.First, "true", true, append([]string{"dlx", "bitset", "weighted", "first-item"}, byTrees...)},
		{"branch-and-bound", pairings, search.Optimize, "", true, []string{"frontier", "local-search"}},
		{"listing", covertest.Priced(covertest.Queens(10), random), search.Optimize, "", true, []string{"branch-and-bound", "local-search"}},
		{"presolve", covertest.Singletons(2000), search.Count, "1", false, []string{"components"}},
		{"components", covertest.Union(covertest.Queens(8), covertest.Queens(9)), search.Count, "32384", false, nil},
		{"memo", dominoes, search.Count, "", false, byTrees},
		{"impacts", colorings(t, 150, 375, 3), search.Count, "0", false, append([]string{"factoring", "scaling", "first-branch", "weighted", "first-item", "fit-tables"}, byTrees...)},
		{"gaps", pigeons, search.First, "false", true, []string{"matching", "linear-program"}},
		{"dive", covertest.Latin(35), search.First, "true", false, nil},
	}
	var tested []string
	for _, c := range cases {
		tested = append(tested, c.name)
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			with := attempt(t, c.problem, c.goal, forKernel(1e9), c.without...)
			if row, _ := with.row(c.name); with.answer == "" || c.answer != "" && with.answer != c.answer || c.answers && !row.Answered {
				t.Fatalf("the answer was %q, want %q, by %+v", with.answer, c.answer, with.Engines)
			}
			without := attempt(t, c.problem, c.goal, 1.6*with.effort()+1e5, append([]string{c.name}, c.without...)...)
			if _, ran := without.row(c.name); ran || without.answer != "" && without.answer != with.answer {
				t.Fatalf("without it the answer was %q, want %q, by %+v", without.answer, with.answer, without.Engines)
			}
			// On these small problems, two of the bitset searches lead the others only with a vector kernel.
			level := kernel.Best() == kernel.Portable && (c.name == "bitset" || c.name == "first-item")
			if !level && without.effort() < 1.5*with.effort() {
				t.Errorf("it took %+v, and without it %+v", with.Engines, without.Engines)
			}
		})
	}
	if !slices.Equal(slices.Sorted(slices.Values(tested)), slices.Sorted(slices.Values(portfolio.Names()))) {
		t.Errorf("only %v are tested", tested)
	}
}

func TestAShortDiveEndsASmallProblemOrCostsLittle(t *testing.T) {
	easy := attempt(t, covertest.Latin(9), search.First, 1e9)
	if easy.answer != "true" || len(easy.Engines) != 1 || easy.Engines[0].Name != "dlx" {
		t.Errorf("the answer was %q, by %+v", easy.answer, easy.Engines)
	}
	hard := colorings(t, 150, 375, 3)
	with, without := attempt(t, hard, search.First, 1e10), attempt(t, hard, search.First, 1e10, "dive")
	lost := with.effort() - without.effort()
	if with.answer != "false" || with.Method != without.Method || lost <= 0 || lost > 1.2e6 {
		t.Errorf("it took %+v, and without the dive %+v", with.Stats, without.Stats)
	}
}

// forKernel raises a limit on effort where there is no vector kernel, since a node then costs several times as much.
func forKernel(effort float64) float64 {
	if kernel.Best() == kernel.Portable {
		return 6 * effort
	}
	return effort
}
