package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/plot"

	"github.com/dovetail/dovetail/internal/bench/record"
)

func flat(tables ...table) string {
	var lines []string
	for _, t := range tables {
		lines = append(lines, t.Title)
		for _, row := range t.Rows {
			lines = append(lines, words(row))
		}
	}
	return strings.Join(lines, "\n")
}

func requireText(t *testing.T, got, want string) {
	t.Helper()
	if want = strings.TrimSpace(strings.ReplaceAll(want, "\t", "")); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestUnsupportedIsNoFailureAndNoTime(t *testing.T) {
	var results []record.Result
	for size, instance := range []string{"a", "b", "c"} {
		for i, solver := range []string{"backtrack", "dlx", "picky", "none"} {
			r := run(instance, solver, float64(4-i))
			r.Family, r.Size = "f", 1+size
			if solver == "none" || solver == "picky" && instance != "b" {
				r.Status, r.Answer, r.Checked, r.Wall = record.Unsupported, "", false, 0.01
			}
			results = append(results, r)
		}
	}
	r := mustNew(t, results...)
	requireText(t, flat(slices.Concat(r.summaries(number), r.overviews(number), r.allMedians(number, false))...), `
		First solution: 1 instance
		picky|1|0|2|1|2×|1|2×|-|0|0|-
		dlx|1|0|3|0|1.33×|1|1.33×|-|0|0|-
		backtrack|1|0|4|0|-|-|-|-|-|-|-
		virtual best|1|0|2|-|2×|1|2×|-|0|0|-
		First solution, among backtrack and dlx: 3 instances
		dlx|3|0|3|3|1.33×|3|1.33×|-|0|0|-
		backtrack|3|0|4|0|-|-|-|-|-|-|-
		virtual best|3|0|3|-|1.33×|3|1.33×|-|0|0|-
		Largest size solved
		f|1 to 3|3 (3/3)|3 (3/3)|2 (1/1)|-
		f by size: with a solution
		1|1|4|3|-|dlx
		2|1|4|3|2|picky
		3|1|4|3|-|dlx`)
	var sheet strings.Builder
	if err := r.WriteCSV(&sheet); err != nil || !strings.Contains(sheet.String(), "\na,picky,solve,unsupported,,,f,1,0,0,0,,,,") {
		t.Errorf("the CSV is %s, %v", &sheet, err)
	}
}

// sweep has, at each value, instances with these answers. Nobody answers a "?".
func sweep(answers map[int]string) []record.Result {
	var results []record.Result
	for value, each := range answers {
		for i, answer := range each {
			r := run(fmt.Sprint(value, "/", i), "s", map[rune]float64{'y': 1, 'n': 5, '?': limit}[answer])
			if answer == 'n' {
				r.Answered("unsat")
				r.Checked = false
			}
			nodes := uint64(i)
			r.Family, r.Size, r.SizeName, r.Nodes = "f", 7, "pieces", &nodes
			r.Params = []record.Param{{Name: "fill", Value: fmt.Sprint(value), Unit: "%"}, {Name: "fixed", Value: "1"}}
			results = append(results, r)
		}
	}
	return results
}

func TestSweep(t *testing.T) {
	results := sweep(map[int]string{9: "yyyy", 10: "ynn?", 100: "nnnn"})
	r := mustNew(t, results...)
	requireText(t, flat(r.allMedians(number, false)...), `
		f, pieces=7 by fill: all instances
		9|4|100%|1 [1, 1]
		10|4|25% to 50%|5 [1, >10]
		100|4|0%|5 [5, 5]
		f, pieces=7 by fill: with a solution
		9|4|1 [1, 1]
		10|2|>1 [1, >1]
		f, pieces=7 by fill: without a solution
		10|3|5 [5, >5]
		100|4|5 [5, 5]`)
	r, err := New(results, Options{Measure: Nodes})
	if err != nil {
		t.Fatal(err)
	}
	f := r.curveFigures(r.curves()[0])[0]
	svg, err := f.chart().svg()
	for _, text := range []string{"fill (%)", "nodes", "solvable", "0", "f, pieces=7"} {
		if err != nil || f.name != "sweep f, pieces=7 by fill nodes" || !bytes.Contains(svg, []byte(">"+text+"<")) {
			t.Errorf("%q lacks %q, or %v", f.name, text, err)
		}
	}
}

func TestAxisSuitsItsValues(t *testing.T) {
	for want, values := range map[string][]int{
		"log 10 10³ 10⁵ 10⁷ 10⁹":  {10, 1e3, 1e5, 1e7, 1e9},
		"log 10 30 100 300":       {10, 30, 100, 300},
		"5 25 45 65 85":           {5, 25, 45, 65, 85},
		"0 10 100":                {0, 10, 100},
		"0 20 40 60 80 100":       {1, 2, 3, 50, 51, 52, 53, 100},
		"log 10² 10³ 10⁴ 10⁵ 10⁶": {99, 101, 4321, 987654},
	} {
		answers := map[int]string{}
		for _, v := range values {
			answers[v] = "y"
		}
		r := mustNew(t, sweep(answers)...)
		axis := r.curveFigures(r.curves()[0])[0].chart().X
		got := only(axis.Scale == plot.LogScale{}, "log")
		for _, tick := range axis.Tick.Marker.Ticks(0, 0) {
			got = sentences(got, tick.Label)
		}
		if got != want {
			t.Errorf("the axis of %v is %q, want %q", values, got, want)
		}
	}
}

func TestAblationAndShuffling(t *testing.T) {
	var results []record.Result
	for i, times := range [][]float64{{1, 4, 1}, {2, limit, 1}, {4, 4, 4}} {
		for k, solver := range []string{"auto", "no memo", "no beam"} {
			r := run([]string{"a", "b", "b"}[i], solver, times[k])
			r.Family, r.Shuffle, r.Settings.Disable = "f", i/2, []string{"dive"}
			if k > 0 {
				r.Ablates, r.Settings.Disable = "auto", []string{"dive", solver[3:]}
			}
			results = append(results, r)
		}
	}
	requireText(t, flat(mustNew(t, results...).overviews(number)...), `
		What each technique is worth to auto: 2 instances and 1 shuffle
		memo|b|2|>10|>2.7×|2|2×|-|1|0|-
		beam|-|-|-|0.79×|3|0.79×|-|0|0|b (0.5×)
		Slowdown by shuffling
		f|2× (1)|- (0 +1)|4× (1)`)
}

func TestChoosing(t *testing.T) {
	var results []record.Result
	for _, family := range []string{"p", "q, r"} {
		for _, solver := range []string{"auto", "auto, no memo", "dlx"} {
			r := run(family, solver, 1)
			r.Family, r.Generator = family, "g"
			results = append(results, r)
		}
	}
	other := run("c", "dlx", 1)
	other.Family, other.Generator = "c", "q, r" // a family's name comes before a generator's
	results = append(results, other)
	results[2].Answered("unsat") // only the others' solutions show that it is wrong
	results[2].Checked = false
	for _, c := range []struct{ families, solvers, want string }{
		{"g", "auto, no memo,dlx", "4 [auto, no memo dlx] 1"},
		{"q, r", "dlx,auto", "2 [auto dlx] 0"},
		{"q, r", "", "3 [auto auto, no memo dlx] 0"},
		{"p", "dlx", "1 [dlx] 1"},
		{"p,z", "", `unknown family "z"; the results have "p", "g", "q, r", "c"`},
		{"", "auto,", `unknown solver ""; the results have "auto", "auto, no memo", "dlx"`},
	} {
		r, err := New(results, Options{Families: c.families, Solvers: c.solvers})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(len(r.Results()), r.solvers, len(r.Faults()))
		}
		requireText(t, got, c.want)
	}
}

func TestCombine(t *testing.T) {
	// Each run is "instance solver", and may be changed by what follows.
	folder := func(name string, runs ...string) Folder {
		f := Folder{Name: name}
		for _, text := range runs {
			parts := append(strings.Fields(text), "")
			r := run(parts[0], parts[1], 1)
			switch parts[2] {
			case "again":
				r.Started = r.Started.Add(time.Second)
			case "elsewhere":
				r.Machine.CPU = "other"
			case "rebuilt":
				r.Machine.Program = "other"
			case "edited":
				r.Hash = "other"
			case "generated":
				r.Family, r.Generator, r.SizeName, r.Machine.Program, r.Hash = "f", "g", "pieces", name, name
			case "skipped":
				r.Status, r.Started = record.Skipped, r.Started.Add(time.Second)
			}
			f.Results = append(f.Results, r)
		}
		return f
	}
	for want, folders := range map[string][]Folder{
		"a/s b/s":                             {folder("x", "a s"), folder("y", "b s elsewhere")},
		"a/s b/s c/s":                         {folder("x", "a s", "b s skipped"), folder("y", "a s", "b s", "c s")},
		"a/s a/t":                             {folder("x", "a s"), folder("y", "a t rebuilt")},
		"a/s (x) a/t a/s (y)":                 {folder("x", "a s", "a t"), folder("y", "a s again")},
		"a/s (x) b/s (y)":                     {folder("x", "a s"), folder("y", "b s rebuilt")},
		"a/s a (y)/s":                         {folder("x", "a s"), folder("y", "a s edited")},
		"a/s (x) a/s (y)":                     {folder("x", "a s generated"), folder("y", "a s generated")},
		"a/s (x1) b/s (x1) a/s (y1) b/s (y1)": {folder("x1", "a s"), folder("y1", "a s rebuilt"), folder("y2", "b s rebuilt"), folder("x2", "b s")},
	} {
		got := distinct(Combine(folders), func(r record.Result) string {
			return r.Instance + "/" + r.Solver + only(r.Status == record.Skipped, " skipped")
		})
		requireText(t, strings.Join(got, " "), want)
	}
	r, err := New(Combine([]Folder{folder("x", "a s", "a t"), folder("y", "a s again", "a t again")}), Options{Solvers: "t", Baseline: "t (y)"})
	if err != nil || !slices.Equal(r.solvers, []string{"t (x)", "t (y)"}) || r.baseline != "t (y)" {
		t.Errorf("got %v, %v", r, err)
	}
}

// The results are as the first release wrote them: with time-outs, skipped runs, shuffles, and no repeated calls.
func TestStoredResults(t *testing.T) {
	stored, err := os.ReadFile("testdata/v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	lines, err := record.Read(bytes.NewReader(stored))
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range []Options{{}, {Clock: Solve}, {Measure: Conflicts}} {
		r, err := New(record.Current(lines), o)
		if err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		if err := r.Save(dir); err != nil {
			t.Fatal(err)
		}
		sheet, _ := os.ReadFile(filepath.Join(dir, "results.csv"))
		if rows, err := csv.NewReader(bytes.NewReader(sheet)).ReadAll(); err != nil || len(rows) != 1+len(lines) || len(r.curves()) != 1 {
			t.Errorf("%d results gave %d rows and %d curves, %v", len(lines), len(rows), len(r.curves()), err)
		}
		if warned := strings.Contains(r.Text(false), "Too short to tell"); warned != (o.Clock == Solve) {
			t.Errorf("with %v the report is\n%s", o, r.Text(false))
		}
	}
	if _, err := New(lines, Options{Clock: SolveCPU}); err == nil {
		t.Error("a clock that the results lack was accepted")
	}
}

func TestSizeOfPageIsBounded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	size := func(instances int) int {
		var results []record.Result
		for i := range instances {
			for _, solver := range []string{"a", "b"} {
				r := run(fmt.Sprint(i), solver, 1+random.Float64()/4)
				r.Family, r.Size = "f", 1+i
				results = append(results, r)
			}
		}
		var page bytes.Buffer
		if err := mustNew(t, results...).WriteHTML(&page); err != nil {
			t.Fatal(err)
		}
		return page.Len()
	}
	if small, large := size(2000), size(8000); large > small*5/4 {
		t.Errorf("four times the runs took the page from %d to %d bytes", small, large)
	}
}
