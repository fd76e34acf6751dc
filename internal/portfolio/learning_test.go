package portfolio_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/engine/learning"
	"github.com/dovetail/dovetail/internal/portfolio"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// allBut returns the names to disable so that only some are left.
func allBut(kept ...string) []string {
	return slices.DeleteFunc(portfolio.Names(), func(name string) bool { return slices.Contains(kept, name) })
}

// nonogram returns the puzzle of a random picture. Each line is an automaton that reads its cells.
func nonogram(t *testing.T, side int, fill float64, r *rand.Rand) *cover.Problem {
	var steps, shared, options []string
	picture := make([]bool, side*side)
	for c := range picture {
		picture[c], shared = r.Float64() < fill, append(shared, fmt.Sprint("c", c))
	}
	for line := range 2 * side {
		first, stride := line*side, 1
		if line >= side {
			first, stride = line-side, side
		}
		states := []int{0} // the cells that it reads, with each run of blanks as one
		for k := range side + 1 {
			if k < side && picture[first+k*stride] {
				states = append(states, 1)
			} else if states[len(states)-1] == 1 {
				states = append(states, 0)
			}
		}
		for k := range side {
			step := line*side + k
			steps, shared = append(steps, fmt.Sprint("p", step)), append(shared, fmt.Sprint("s", step))
			for from := range min(len(states), k+1) {
				for to := max(from+states[from], len(states)-1-side+k); to <= min(from+1, len(states)-1); to++ {
					option := fmt.Sprintf("p%d c%d:%d s%d:%d", step, first+k*stride, states[to], step, to)
					if k > 0 {
						option += fmt.Sprintf(" s%d:%d", step-1, from)
					}
					options = append(options, option)
				}
			}
		}
	}
	return covertest.Parse(t, strings.Join(steps, " ")+" | "+strings.Join(shared, " ")+"\n"+strings.Join(options, "\n"))
}

func TestFewSolutionsAreCountedNearlyAsFastAsByLearningAlone(t *testing.T) {
	for seed := range uint64(covertest.Cases(5)) {
		p := nonogram(t, 24, 0.5, rand.New(rand.NewPCG(seed, 1)))
		alone := attempt(t, p, search.Count, 1e10, allBut("learning", "presolve")...)
		auto := attempt(t, p, search.Count, 2*alone.effort())
		if auto.answer != alone.answer || auto.answer == "" || auto.answer == "0" {
			t.Errorf("seed %d: %q by %+v, and alone %q by %+v", seed, auto.answer, auto.Engines, alone.answer, alone.Engines)
		}
	}
}

func TestLearningStandsBackWhereSolutionsArePlentiful(t *testing.T) {
	for _, width := range []int{15, 6} {
		strip := tilings(t, 225/width, func(x, _ int) bool { return x < width }, [2]int{0, 0}, [2]int{0, 1}, [2]int{1, 0})
		o := attempt(t, strip, search.Count, 1e10)
		if row, _ := o.row("learning"); len(o.answer) < 15 || row.Effort > o.effort()/10 {
			t.Errorf("width %d: %s by %+v", width, o.answer, o.Engines)
		}
	}
}

// It goes on from one solution to the next, so a clause that is wrongly learnt shows in the counts.
func TestLearningInOrderConforms(t *testing.T) {
	covertest.Run(t, search.Driver(func(ctx context.Context, m *model.Model, c *search.Call) error {
		f, err := learning.FromModel(ctx, m)
		if err != nil {
			return err
		}
		return portfolio.Enumerate(ctx, c, f, learning.Settings{InOrder: true}, func(options []int32) cover.Solution {
			return search.Solution(m, options)
		})
	}))
}

func TestShuffledBoardsAreFilledInLinearEffort(t *testing.T) {
	for _, shape := range [][][2]int{{{0, 0}, {0, 1}, {1, 0}}, {{0, 0}, {0, 1}, {0, 2}, {1, 0}}, {{0, 0}, {0, 1}, {0, 2}, {1, 1}}} {
		p := covertest.Shuffled(tilings(t, 60, everywhere, shape...), rand.New(rand.NewPCG(1, 1)))
		if o := attempt(t, p, search.First, 3000*float64(p.NumEntries())); o.answer != "true" {
			t.Errorf("%v: %q by %+v", shape, o.answer, o.Engines)
		}
	}
}
