package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/bench/plan"
	"github.com/dovetail/dovetail/internal/bench/runner"
)

func load(b *testing.B) *plan.Plan {
	file, err := os.Open("testdata/benchmarks.toml")
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	e, err := plan.Read(file)
	if err != nil {
		b.Fatal(err)
	}
	p, err := e.Plan()
	if err != nil {
		b.Fatal(err)
	}
	return p
}

func encode(b *testing.B, in plan.Instance) *cover.Problem {
	c, err := in.Open(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	problem, _, err := in.Encode(b.Context(), c)
	if err != nil {
		b.Fatal(err)
	}
	return problem
}

func key(in plan.Instance) string { return "instance=" + strings.ReplaceAll(in.Name, " ", "_") }

// BenchmarkSolver runs every solver on one thread, and holds it to the known answer.
func BenchmarkSolver(b *testing.B) {
	p := load(b)
	for _, in := range p.Instances {
		problem := encode(b, in)
		for _, s := range p.Solvers {
			b.Run(fmt.Sprintf("task=%s/%s/solver=%s", in.Task, key(in), s.Name), func(b *testing.B) {
				var nodes uint64
				ctx := cover.WithStats(b.Context(), func(s cover.Stats) { nodes += s.Nodes })
				for b.Loop() {
					got, err := runner.Ask(ctx, dovetail.New(problem), in.Task, plan.Options(s.Settings))
					if err != nil || got.Answer != in.Known {
						b.Fatalf("got %s and error %v, want %s", got.Answer, err, in.Known)
					}
				}
				b.ReportMetric(float64(nodes)/float64(b.N), "nodes/op")
			})
		}
	}
}

// BenchmarkEncode makes each problem. For a family of DLX text that is
// generating the text and reading it.
func BenchmarkEncode(b *testing.B) {
	for _, in := range load(b).Instances {
		b.Run(key(in), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				encode(b, in)
			}
		})
	}
}
