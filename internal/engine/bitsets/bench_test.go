package bitsets

import (
	"os"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

func puzzle(b *testing.B, name string) *cover.Problem {
	file, err := os.Open("../../../testdata/puzzles/" + name + ".toml")
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	p, err := tiling.ReadPuzzle(file)
	if err != nil {
		b.Fatal(err)
	}
	e, err := p.Encode(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	return e.Problem()
}

// BenchmarkTechniques counts with one thing changed at a time.
func BenchmarkTechniques(b *testing.B) {
	type variant struct {
		name   string
		kernel kernel.Kernel
		Strategy
		noMemo bool
	}
	for _, c := range []struct {
		name    string
		problem *cover.Problem
	}{
		{"pentominoes", puzzle(b, "pentominoes-6x10")},
		{"queens", covertest.Queens(13)},
		{"tetrominoes", puzzle(b, "tetrominoes-8x8")},
	} {
		m, err := model.New(b.Context(), c.problem)
		if err != nil {
			b.Fatal(err)
		}
		best := kernel.Best()
		variants := []variant{
			{name: "first", kernel: best, Strategy: Strategy{Rule: First}},
			{name: "fit", kernel: best, Strategy: Strategy{Rule: First, Fit: true}},
			{name: best.String(), kernel: best},
		}
		if c.name != "tetrominoes" { // which is out of reach without a memo
			variants = append(variants,
				variant{name: "no-memo", kernel: best, noMemo: true},
				variant{name: "no-pruning", kernel: best, Strategy: Strategy{Omit: Pruning}},
				variant{name: "no-renumbering", kernel: best, Strategy: Strategy{Omit: Renumbering}},
				variant{name: "no-flooding", kernel: best, Strategy: Strategy{Omit: Flooding}},
				variant{name: "no-forcing", kernel: best, Strategy: Strategy{Omit: Forcing}},
				variant{name: "weighted", kernel: best, Strategy: Strategy{Rule: Weighted}, noMemo: true})
			for _, k := range kernel.Available()[:best] {
				variants = append(variants, variant{name: k.String(), kernel: k})
			}
		}
		for _, v := range variants {
			b.Run("problem="+c.name+"/variant="+v.name, func(b *testing.B) {
				for b.Loop() {
					l, err := NewLayout(b.Context(), m, v.kernel)
					if err != nil {
						b.Fatal(err)
					}
					if !v.noMemo {
						v.Memory = memory.NewBudget(1 << 30)
					}
					r := search.NewRunner(search.NewPool(l.NewEngine(v.Strategy).Plan(), 1), search.Start(search.Whole()))
					if _, err := r.Run(b.Context(), search.Forever, nil); err != nil {
						b.Fatal(err)
					}
					b.ReportMetric(float64(r.Cost.Nodes), "nodes")
				}
			})
		}
	}
}
