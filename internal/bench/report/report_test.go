package report

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/internal/bench/record"
)

const limit = 10

// run makes a result. A time of limit is a time-out.
func run(instance, solver string, seconds float64) record.Result {
	r := record.Result{Instance: instance, Solver: solver, Task: record.Solve, Solve: seconds, Status: record.Timeout}
	r.Limits.Timeout = limit
	if seconds < limit {
		r.Answered("sat")
		r.Checked = true
	}
	return r
}

func mustNew(t testing.TB, results ...record.Result) *Report {
	r, err := New(results, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func words(row []cell) string {
	var texts []string
	for _, c := range row {
		texts = append(texts, c.Text)
	}
	return strings.Join(texts, "|")
}

func TestSummary(t *testing.T) {
	r := mustNew(t,
		run("a", "backtrack", 4), run("a", "fast", 2),
		run("b", "backtrack", 8), run("b", "fast", 1),
		run("c", "backtrack", limit), run("c", "fast", 3),
		run("d", "backtrack", limit), run("d", "fast", 4),
		run("e", "backtrack", 5), run("e", "fast", limit),
		run("only one ran", "fast", 1),
	)
	summary := r.summaries(duration)[0]
	for i, want := range []string{
		// PAR-2 is (2+1+3+4+20)/5. The ratios are 2, 8, over 10/3, over 10/4 and under 1/2.
		// Capped, the last three are just those, and the fifth root of their product is 2.3.
		"fast|4|0|6 s|4|?|2.3×|2|4×|-|2|1|1 timeout",
		"backtrack|3|0|11.4 s|1|-|-|-|-|-|-|-|2 timeout",
		"virtual best|5|0|3 s|-|>2.6×|2.7×|3|2.5×|-|2|0|-", // (2+1+3+4+5)/5, and the last ratio is 1
	} {
		if got := words(summary.Rows[i]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if !strings.Contains(summary.Note, "Left out: 1 instance") {
		t.Errorf("the note is %q", summary.Note)
	}
}

// The instances on which the baseline was skipped are the ones where the other gains most.
func TestSkippedRunsStayInTheMean(t *testing.T) {
	skipped := run("large", "backtrack", limit)
	skipped.Status, skipped.Solve = record.Skipped, 0
	r := mustNew(t, run("small", "backtrack", 1), run("small", "other", 4), skipped, run("large", "other", 0.1))
	if got, want := words(r.summaries(duration)[0].Rows[0][5:9]), "?|5×|1|0.25×"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if note := r.scatter("backtrack", "other").chart().note; !strings.Contains(note, "each of 2 instances") {
		t.Errorf("the scatter plot's note is %q", note)
	}
}

func TestShortCallsOnABusyMachine(t *testing.T) {
	short := run("a", "s", 1e-3)
	short.Timing = record.Timing{Calls: 80, Wall: 1e-3, CPU: 0.25e-3}
	for clock, want := range map[Clock]bool{Solve: true, SolveCPU: false} {
		r, err := New([]record.Result{short}, Options{Clock: clock})
		if err != nil {
			t.Fatal(err)
		}
		if got := r.Text(false); strings.Contains(got, "had 25%") != want {
			t.Errorf("on the clock %s the report is\n%s", clock, got)
		}
	}
}

func TestFormulasAreOfTheSameInstances(t *testing.T) {
	encoded := func(instance, solver string, clauses int) record.Result {
		r := run(instance, solver, 1)
		r.Encoding, r.Variables, r.Clauses = solver, 1, clauses
		return r
	}
	r := mustNew(t, encoded("small", "pairwise", 45), encoded("small", "product", 30), run("large", "pairwise", limit), encoded("large", "product", 900))
	requireText(t, flat(r.formulas()), `
		Formulas
		pairwise|pairwise|1|1|1|45|45
		product|product|1|1|1|30|30`)
}

func TestPartialMediansAreMarked(t *testing.T) {
	var results []record.Result
	for i, instance := range []string{"a", "b", "c"} {
		for _, r := range []record.Result{run(instance, "all", 2), run(instance, "picky", 3)} {
			r.Family, r.Size = "f", 1+i/2
			if r.Solver == "picky" && instance != "a" {
				r.Status, r.Answer, r.Checked = record.Unsupported, "", false
			}
			results = append(results, r)
		}
	}
	requireText(t, flat(mustNew(t, results...).allMedians(number, false)...), `
		f by size: with a solution
		1|2|2|3 (1 of 2)|-
		2|1|2|-|-`)
}

func TestSpeedupsOfCensoredTimes(t *testing.T) {
	for _, c := range []struct {
		base, other float64
		want        string
	}{
		{3, 2, "1.5×"}, {limit, 2, ">5×"}, {2, limit, "<0.2×"}, {limit, limit, ""},
		{1, 0, ">10,000×"}, {1e-6, 1, "<0.0001×"}, {1e-5, 1e-6, ""}, {limit, 1e-6, ">100,000×"},
	} {
		r := mustNew(t, run("a", "backtrack", c.base), run("a", "other", c.other))
		if got := r.ratioText(r.trials[0], r.trials[0].runs["other"]); got != c.want {
			t.Errorf("%v over %v is %q, want %q", c.base, c.other, got, c.want)
		}
	}
}

// Twenty shuffles of one instance must not pass for twenty instances.
func TestShufflesCountOnce(t *testing.T) {
	var results []record.Result
	add := func(instance string, shuffle int, seconds float64) {
		base, other := run(instance, "backtrack", 8), run(instance, "other", seconds)
		base.Shuffle, other.Shuffle = shuffle, shuffle
		results = append(results, base, other)
	}
	row := func() string {
		tables := mustNew(t, results...).summaries(duration)
		return tables[0].Title + ": " + words(tables[0].Rows[0][5:9])
	}
	for shuffle := range 20 {
		add("a", 1+shuffle, 0.25)
	}
	if got, want := row(), "First solution, shuffled: 20 shuffles of 1 instance: 32×|20|32×|-"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, instance := range []string{"b", "c", "d", "e"} {
		add(instance, 1, 8)
	}
	// The mean is 32^(20/24). Of five draws none is "a" a third of the time, and three or more 5.8%, which gives 32^(60/62).
	if got, want := row(), "First solution, shuffled: 24 shuffles of 5 instances: 18×|24|18×|1 to 29"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestStartUpIsInTheMeanAndMakesNoWinner(t *testing.T) {
	timed := func(instance, solver string, wall, startup float64) record.Result {
		r := run(instance, solver, 1)
		r.Wall, r.CPU, r.Startup.Wall = wall, wall, startup
		return r
	}
	r, err := New([]record.Result{
		timed("easy", "backtrack", 0.011, 0.01), timed("easy", "c", 0.0011, 0.001),
		timed("hard", "backtrack", 0.9, 0.01), timed("hard", "c", 0.0018, 0.001),
	}, Options{Clock: Wall})
	if err != nil {
		t.Fatal(err)
	}
	rows := r.times(r.sections()[0], r.timeAndRatio).Rows
	if got, want := words(rows[0])+"; "+words(rows[1])+"; "+r.winners(), `easy|sat|11 ms*|1.1 ms* (10×); hard|sat|900 ms|1.8 ms* (500×); c is fastest on "hard".`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := words(r.summaries(duration)[0].Rows[0][5:8]); got != "71×|2|71×" {
		t.Errorf("the mean of 10 and 500 is %s", got)
	}
}

func TestRepeats(t *testing.T) {
	for want, times := range map[float64][]float64{2: {9, 1, 2}, 3: {limit, 1, 3}, limit: {limit, 1}} {
		var results []record.Result
		for _, seconds := range times {
			results = append(results, run("a", "s", seconds))
		}
		if got := mustNew(t, results...).trials[0].runs["s"].Solve; got != want {
			t.Errorf("the median of %v is %v, want %v", times, got, want)
		}
		results[1].Refute("once")
		if r := mustNew(t, results...); len(r.Faults()) != 1 {
			t.Errorf("one wrong repeat of %v gave the faults %v", times, r.Faults())
		}
	}
}

func TestReachStopsAtTheFirstFailure(t *testing.T) {
	var results []record.Result
	for i, seconds := range []float64{1, 1, 1, limit, 1, 1} {
		r := run(string(rune('a'+i)), "s", seconds)
		r.Family, r.Size = "f", 10*(1+i/2)
		results = append(results, r)
	}
	if got, want := words(mustNew(t, results...).reaches().Rows[0]), "f|10 to 30|10 (5/6)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func requireXML(t testing.TB, svg []byte) {
	if !bytes.HasPrefix(svg, []byte("<svg")) {
		t.Fatalf("the plot begins %.20q", svg)
	}
	for d := xml.NewDecoder(bytes.NewReader(svg)); ; {
		if _, err := d.Token(); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const hostile = "=1;@x</svg><script>\x1b[2J\n|*_[a](b)\u202e/../\xff"
	var results []record.Result
	for size := range 2 {
		for _, solver := range []string{hostile, "backtrack"} {
			r := run(hostile+strings.Repeat("x", size), solver, 1)
			r.Family, r.Size, r.Machine.CPU = hostile, size, hostile
			r.SizeName, r.Method, r.Encoding, r.Generator, r.Folder = hostile, hostile, hostile, hostile, hostile
			r.Params, r.Settings.Disable = []record.Param{{Name: hostile, Value: hostile, Unit: hostile}}, []string{hostile}
			if solver == "backtrack" {
				r.Ablates = hostile
			}
			swept := r
			swept.Instance, swept.Shuffle, swept.Params = r.Instance+"y", size, []record.Param{{Name: hostile, Value: hostile + "y"}}
			results = append(results, r, swept)
		}
	}
	results[0].Refute(hostile)
	r, dir := mustNew(t, results...), t.TempDir()
	var html, sheet, points strings.Builder
	if err := errors.Join(r.WriteHTML(&html), r.WriteCSV(&sheet), r.writeCurves(&points), r.SavePlots(dir)); err != nil {
		t.Fatal(err)
	}
	for name, out := range map[string]string{"text": r.Text(false) + r.Text(true), "Markdown": r.Markdown(), "HTML": html.String(), "CSV": sheet.String(), "LaTeX": r.LaTeX()} {
		if strings.ContainsAny(out, "\x1b\u202e") || strings.Contains(out, "[2J\n") {
			t.Errorf("the %s has a control character", name)
		}
	}
	if page := html.String(); strings.Contains(page, "<script") || strings.Count(page, "<svg") != strings.Count(page, "</svg") {
		t.Error("a name became HTML")
	}
	if want := `| =1;@x\</svg\>\<script\>\\x1b\[2J\\n\|\*\_\[a\](b)`; !strings.Contains(r.Markdown(), want) {
		t.Errorf("the Markdown lacks %s", want)
	}
	if want := `=1;@x{<}/svg{>}{<}script{>}\textbackslash{}x1b{[}2J\textbackslash{}n|{*}\_{[}a{]}(b)`; !strings.Contains(r.LaTeX(), want) {
		t.Errorf("the LaTeX lacks %s", want)
	}
	if pdf, err := os.ReadFile(filepath.Join(dir, "cactus-first-solution.pdf")); err != nil || !bytes.HasPrefix(pdf, []byte("%PDF")) {
		t.Errorf("the PDF begins %.8q, %v", pdf, err)
	}
	rows, err := csv.NewReader(strings.NewReader(sheet.String())).ReadAll()
	if err != nil || !strings.HasPrefix(rows[1][0], "'=1;'@x") || rows[1][1] != rows[1][0] || rows[1][6] != rows[1][0] {
		t.Errorf("the CSV is %q, %v", rows, err)
	}
	more, err := csv.NewReader(strings.NewReader(points.String())).ReadAll()
	if err != nil || len(more) < 2 {
		t.Errorf("the curves are %q, %v", more, err)
	}
	for _, field := range slices.Concat(slices.Concat(rows, more)...) {
		if strings.HasPrefix(field, "=") || strings.Contains(field, ";@") || strings.ContainsAny(field, "\x1b\n") {
			t.Errorf("a CSV file has the field %q", field)
		}
	}
	if strings.Contains(r.Markdown(), "svg><") || strings.Contains(r.LaTeX(), "|*_") {
		t.Error("a name became Markdown or LaTeX")
	}
	plots, err := filepath.Glob(filepath.Join(dir, "*.svg"))
	if err != nil || len(plots) < 6 {
		t.Fatalf("the plots are %v, %v", plots, err)
	}
	for _, path := range plots {
		svg, err := os.ReadFile(path)
		if err != nil || bytes.Contains(svg, []byte("<script")) {
			t.Errorf("%s has a script, or %v", path, err)
		}
		requireXML(t, svg)
	}
}

func TestMarkdownItem(t *testing.T) {
	for in, want := range map[string]string{"# a": `\# a`, "12. a": `12\. a`, "    - a": `\- a`, "a-b.c": "a-b.c"} {
		if got := markdownItem(in); got != want {
			t.Errorf("%q became %q, want %q", in, got, want)
		}
	}
}

func TestDuration(t *testing.T) {
	for seconds, want := range map[float64]string{0.00012345: "123 µs", 0.9996: "1 s", 12.345: "12.3 s", 12345: "12,300 s", math.Pow10(-3): "1 ms"} {
		if got := duration(seconds); got != want {
			t.Errorf("%v is %q, want %q", seconds, got, want)
		}
	}
}

// FuzzReport checks that whatever reads as results can be reported.
func FuzzReport(f *testing.F) {
	fixture, err := os.ReadFile("../record/testdata/v1.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(fixture)
	for line := range bytes.Lines(fixture) {
		f.Add(line)
	}
	f.Add([]byte(`{"version":1,"instance":"a","solver":"s","task":"count","status":"sat","answer":"1","family":"f","solve_seconds":1e9,"limits":{"seconds":1e-9}}
{"version":1,"instance":"b","solver":"t","task":"count","status":"crash","family":"f","size":9007199254740993,"limits":{"seconds":1e-9}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		lines, err := record.Read(bytes.NewReader(data))
		if err != nil || len(lines) == 0 {
			return
		}
		r := mustNew(t, record.Current(lines)...)
		if err := errors.Join(r.WriteHTML(io.Discard), r.WriteCSV(io.Discard)); err != nil || r.Text(false)+r.Text(true) == "" || r.Markdown() == "" {
			t.Fatal(err)
		}
		for _, f := range r.figures() {
			svg, err := f.chart().svg()
			if err != nil || bytes.Contains(svg, []byte("MNaN")) {
				t.Fatalf("%s cannot be drawn: %v", f.name, err)
			}
			requireXML(t, svg)
		}
	})
}

func TestClaimsAndLiesAreMarkedEverywhere(t *testing.T) {
	var results []record.Result
	for size, instance := range []string{"a", "b"} {
		for solver, seconds := range map[string]float64{"backtrack": 5, "mute": 1, "liar": 2} {
			r := run(instance, solver, seconds)
			r.Family, r.Size, r.Checked = "f", 1+size, solver != "mute"
			results = append(results, r)
		}
	}
	lie := run("c", "liar", 1)
	lie.Task = record.Count
	lie.Refute("too many")
	r := mustNew(t, append(results, lie)...)
	var order []string
	summary := r.summaries(duration)[0]
	for _, row := range summary.Rows[:3] {
		order = append(order, row[0].Text)
	}
	if !slices.Equal(order, []string{"backtrack", "mute", "liar"}) || !strings.Contains(summary.Note, "wrong answer here or elsewhere: liar.") {
		t.Errorf("the ranking is %v, with the note %q", order, summary.Note)
	}
	if reach := words(r.reaches().Rows[0]); strings.Count(reach, "2 (2/2) unchecked") != 1 {
		t.Errorf("the sizes reached are %s", reach)
	}
	for _, f := range slices.Concat(r.cactuses(), r.curveFigures(r.curves()[0])) {
		svg, err := f.chart().svg()
		for _, name := range []string{">backtrack<", ">mute (unchecked)<", ">liar (wrong)<"} {
			if err != nil || !bytes.Contains(svg, []byte(name)) {
				t.Errorf("%s lacks %s, or %v", f.name, name, err)
			}
		}
	}
}

func TestPDFTextIsInItsCodePage(t *testing.T) {
	if got, want := toWinAnsi("6×10 é… α"), "6\xd710 \xe9\x85 \\u03b1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLaTeXTablesFitAPage(t *testing.T) {
	for rows, want := range map[int]string{3: `\begin{tabular}{lrr}`, 60: `\begin{longtable}{lrr}`} {
		wide := strings.Repeat("x", 40)
		var b strings.Builder
		latexTables(&b, "", slices.Repeat([][]string{{"name", wide, wide, `\textbf{` + wide + `}\rlap{$^{u}$}`, wide}}, rows))
		if got := b.String(); strings.Count(got, want) != 2 || strings.Count(got, "name & ") < 2*rows {
			t.Errorf("%d rows of four wide columns gave\n%s", rows, got)
		}
	}
}
