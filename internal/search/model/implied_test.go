package model_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/search/model"
)

func TestImpliedItems(t *testing.T) {
	const cell = "s e n\ns\ns e\nn\ne n\n" // whole, and its four halves, by three of its quarters
	for dlx, want := range map[string]int32{
		"s e n\n" + cell: 1,
		"s e n | x\n" + strings.ReplaceAll(cell, "\nn\n", "\nn x:1\n"): 1,
		"s e n w\ns e n w\ns w\ns e\nn w\ne n":                         0, // it is there already
		"s e n\n" + cell + "e":                                         0, // the sum would be -1
		"s e n\n" + cell + "s n":                                       0, // or 2
		"s 2|e n\n" + cell:                                             0,
	} {
		m, err := model.New(t.Context(), covertest.Parse(t, dlx))
		if err != nil {
			t.Fatal(err)
		}
		more, err := m.WithImplied(t.Context())
		if err != nil || more.Exact-m.Exact != want {
			t.Errorf("%q: %d items were added (%v), want %d", dlx, more.Exact-m.Exact, err, want)
		}
	}
}

func TestImpliedItemsKeepTheSolutions(t *testing.T) {
	grown := 0
	halves := covertest.Parse(t, "s e n\ns\nn e\ns e\nn\ns e n\n") // of a cell whose west quarter is left out
	cases := maps.Collect(covertest.Small)
	cases[halves] = covertest.BruteForce(halves)
	for p, solutions := range cases {
		m, err := model.New(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		more, err := m.WithImplied(t.Context())
		if err != nil || more == m {
			continue
		}
		grown++
		q, err := more.Problem()
		if err != nil || len(covertest.BruteForce(q)) != len(solutions) {
			t.Fatalf("the solutions changed (%v)\n%s", err, covertest.Text(p))
		}
	}
	if grown == 0 {
		t.Error("no problem had an implied item")
	}
}
