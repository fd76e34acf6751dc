package model_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/search/model"
)

func reduced(t *testing.T, p *cover.Problem) *model.Model {
	t.Helper()
	m, err := model.New(t.Context(), p)
	if err == nil {
		m, err = m.Reduce(t.Context(), nil, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// crossing has bars of three on two rows of six cells, and an item for those that cross the middle.
// Their area would allow three, but the cells beside the line only two.
func crossing(bounds string) string {
	text := "a0 a1 a2 a3 a4 a5 b0 b1 b2 b3 b4 b5 " + bounds + "|line\n"
	for _, row := range []string{"a", "b"} {
		for _, option := range []string{"#0 #1 #2", "#1 #2 #3 line", "#2 #3 #4 line", "#3 #4 #5", "#0 #1 #2 #3 line", "#0", "#1", "#4", "#5"} {
			text += strings.ReplaceAll(option, "#", row) + "\n"
		}
	}
	return text
}

func TestLiftsOnlyBoundsThatCannotBind(t *testing.T) {
	const pairs = "\na b p\nb c p\nc d p\nd a p\na\nb\nc\nd"
	for dlx, want := range map[string][]int32{ // the upper bounds of the bounded items
		"a b c d 1:2|p" + pairs:                  {4}, // by area
		"a b c d 0:2|p" + pairs:                  {},  // and then it has no bound at all
		"a b c d 2|p" + pairs:                    {2},
		"a b c d 1:2|p" + pairs + "\na p\nb p":   {2},
		"1:2|p 2|n\np n\np n\np n\nn":            {3, 2}, // by a shared item
		"1:2|p 3|n\np n\np n\np n\nn":            {2, 3},
		"1:2|p 1:2|q\np q\np q\np q":             {3, 2}, // they cannot excuse each other
		"1:2|p | x\np x:1\np x:1\np x:1\np x:2":  {2},    // a colour may be shared
		"0:9|p 1:9|q\np\np q\nq":                 {2, 2}, // an option needs p
		crossing("1:2"):                          {6},
		crossing("1:2") + "a0 a5 line\nb0 b5 a1": {2},
	} {
		m := reduced(t, covertest.Parse(t, dlx))
		if got := m.Max[m.Exact:]; !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", dlx, got, want)
		}
	}
}

func TestLiftingKeepsTheSolutions(t *testing.T) {
	r, lifted := rand.New(rand.NewPCG(1, 3)), 0
	for range 2000 {
		var b cover.Builder
		counters := []cover.Entry{b.Bounded("p", 1, 2), b.Bounded("q", r.IntN(2), 2+r.IntN(2))}
		cells := []cover.Entry{b.Primary("a"), b.Bounded("b", 0, 2)}
		for j := range 3 {
			cells = append(cells, b.Secondary(fmt.Sprint("c", j)))
		}
		for range 10 {
			option := slices.Clone(counters[r.IntN(2):][:1])
			for _, j := range r.Perm(len(cells))[:1+r.IntN(3)] {
				e := cells[j]
				if j >= 2 && r.IntN(6) == 0 {
					e = b.Colored(e, "red")
				}
				option = append(option, e)
			}
			b.Option(option...)
		}
		p, _ := b.Build()
		m := reduced(t, p)
		q, err := m.Problem()
		if err != nil || len(covertest.BruteForce(q)) != len(covertest.BruteForce(p)) {
			t.Fatalf("the solutions changed (%v)\n%s", err, covertest.Text(p))
		}
		if slices.ContainsFunc(m.Max, func(most int32) bool { return most > 3 }) {
			lifted++
		}
	}
	if lifted < 100 {
		t.Errorf("only %d problems had a bound lifted", lifted)
	}
}
