package bench_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/bench"
)

func ExampleGenerate() {
	ctx := context.Background()
	made, err := bench.Generate("dominoes", 4, 1, map[string]any{"width": 5})
	if err != nil {
		log.Fatal(err)
	}
	in, err := made.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	n, err := in.Count(ctx, dovetail.Options{})
	fmt.Println(made.Format, made.Status, n, err)
	// Output: dlx sat 95 <nil>
}

// The phase transition of graph colouring, for a plot against the mean degree.
func ExampleSweep() {
	lab := bench.Start() // first thing in main
	report, err := lab.Run(context.Background(), bench.Experiment{
		Rivals: []string{"dlx", "sat"},
		Sweeps: []bench.Sweep{{
			Family: "coloring", Sizes: []int{60}, Seeds: []int{1, 2, 3, 4, 5},
			Params: map[string][]any{"degree": {3.5, 4, 4.5, 5, 5.5}},
		}},
		Out: "colouring",
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(report.Text())
}
