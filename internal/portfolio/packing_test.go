package portfolio_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/search"
)

// squaresInABox asks for one square of each side from least to most, in a box that they need not fill.
func squaresInABox(least, most, w, h int) *cover.Problem {
	var b cover.Builder
	var cells []cover.Entry
	for c := range w * h {
		cells = append(cells, b.Secondary(fmt.Sprint(c)))
	}
	for side := least; side <= most; side++ {
		piece := b.Bounded(fmt.Sprint("s", side), 1, 1)
		for c := range w * h {
			if c%w+side > w || c/w+side > h {
				continue
			}
			option := []cover.Entry{piece}
			for row := range side {
				option = append(option, cells[c+row*w:][:side]...)
			}
			b.Option(option...)
		}
	}
	p, _ := b.Build()
	return p
}

// The least boxes are Richard Korf's: 15 by 27 for ten squares, and 23 by 29 for twelve.
func TestLargePiecesArePackedWithLittleEffort(t *testing.T) {
	for _, c := range []struct {
		squares, w, h int
		want          string
	}{{10, 20, 20, "false"}, {10, 15, 27, "true"}, {12, 23, 29, "true"}} {
		p := covertest.Shuffled(squaresInABox(1, c.squares, c.w, c.h), rand.New(rand.NewPCG(1, 1)))
		o := attempt(t, p, search.First, forKernel(2e8))
		byGaps := strings.Contains(o.Method, "gaps") && kernel.Best() != kernel.Portable // where the beam search may come first
		if o.answer != c.want || byGaps {
			t.Errorf("%+v: %q by %s", c, o.answer, o.Method)
		}
	}
	p := squaresInABox(3, 7, 13, 12)
	got, want := attempt(t, p, search.Count, 1e10), attempt(t, p, search.Count, 1e10, allBut("dlx")...)
	if got.answer != want.answer || got.answer == "" || got.answer == "0" {
		t.Errorf("counted %q, want %q", got.answer, want.answer)
	}
}

// No engine of the first trial can finish here, so the answer must come from the second.
func TestLargePiecesAreTriedWithGapsToo(t *testing.T) {
	o := attempt(t, squaresInABox(1, 10, 20, 20), search.First, 1e10, allBut("gaps", "presolve", "scaling")...)
	if o.answer != "false" || !strings.Contains(o.Method, "gaps") {
		t.Errorf("%q by %s", o.answer, o.Method)
	}
}

func TestNearlyFullBoardIsFilled(t *testing.T) {
	full := covertest.Text(tilings(t, 19, everywhere, [2]int{0, 0}, [2]int{0, 1}, [2]int{0, 2}, [2]int{1, 1}))
	cells, options, _ := strings.Cut(strings.TrimSpace(full), "\n")
	p := covertest.Parse(t, "89|T | "+cells+"\nT "+strings.ReplaceAll(options, "\n", "\nT "))
	if o := attempt(t, covertest.Shuffled(p, rand.New(rand.NewPCG(1, 1))), search.First, 3e8); o.answer != "true" {
		t.Errorf("%q by %+v", o.answer, o.Engines)
	}
}
