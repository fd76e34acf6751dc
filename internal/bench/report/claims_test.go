package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/internal/bench/record"
)

// holds reports whether a printed figure is true of a value, and what form it has.
// A plain number may be off by its rounding. A bound may not be off at all.
func holds(t *testing.T, printed string, truth float64) (ok bool, form string) {
	parse := func(s string) float64 {
		v, err := strconv.ParseFloat(strings.NewReplacer(",", "", "×", "", "%", "").Replace(s), 64)
		if err != nil {
			t.Fatalf("cannot read %q: %v", printed, err)
		}
		return v
	}
	const slack = 1 + 1e-9
	lo, hi, isRange := strings.Cut(printed, " to ")
	switch {
	case printed == "?":
		return true, "?"
	case printed[0] == '>':
		return truth*slack >= parse(printed[1:]), ">"
	case printed[0] == '<':
		return truth <= parse(printed[1:])*slack, "<"
	case isRange:
		return truth*slack >= parse(lo) && truth <= parse(hi)*slack, "range"
	}
	rounding := 0.008
	if strings.HasSuffix(printed, "×") {
		rounding = 0.053
	}
	return math.Abs(parse(printed)-truth) <= rounding*truth, "exact"
}

// A world has the times that solvers truly need, and the results that a benchmark saw of them.
type world struct {
	results []record.Result
	times   map[record.Slot][]float64 // by repeat
	sat     map[string]bool
}

func (w *world) time(t *trial, solver string) float64 {
	times := slices.Sorted(slices.Values(w.times[record.Slot{Instance: t.Instance, Solver: solver, Shuffle: t.Shuffle}]))
	return times[len(times)/2]
}

func newWorld(random *rand.Rand) *world {
	w := &world{times: map[record.Slot][]float64{}, sat: map[string]bool{}}
	between := func(lo, hi float64) float64 { return lo * math.Pow(hi/lo, random.Float64()) }
	old, repeats, shuffles, mishaps := random.IntN(3) == 0, 1+random.IntN(3), random.IntN(2), random.IntN(2)*random.IntN(20)
	least := between(1e-3, 10)
	slowest := []float64{between(least, 1e3), between(least, 1e3), between(least, 1e3)}
	for i := range 1 + random.IntN(9) {
		instance := fmt.Sprint("i", i)
		w.sat[instance] = random.IntN(2) == 0
		for shuffle := range 1 + shuffles {
			for k, solver := range []string{"backtrack", "part", "outside"} {
				for repeat := range repeats {
					truth := between(slowest[k]/1e3, slowest[k])
					r := record.Result{
						Instance: instance, Solver: solver, Task: record.Solve, Shuffle: shuffle, Repeat: repeat, Family: "f",
						Params: []record.Param{{Name: "p", Value: strconv.Itoa(i % 2)}}, Limits: record.Limits{Timeout: 1},
					}
					if solver == "part" {
						r.Ablates, r.Settings.Disable = "backtrack", []string{"x"}
					}
					seen := truth
					if old && truth < resolution {
						seen = between(truth, resolution)
					}
					if r.Startup.Solve = 1e-9; solver == "outside" {
						if r.Startup.Solve = 1e-3; truth < 2e-3 {
							seen = between(max(truth, 1e-3), 2e-3)
						}
					}
					switch {
					case random.IntN(100) < mishaps:
						r.Status = []record.Status{record.Skipped, record.Crash, record.Unknown, record.Wrong, record.Memout, record.Unsupported}[random.IntN(6)]
						seen = truth * random.Float64()
						if r.Status != record.Memout {
							seen = between(1e-6, 1)
						}
					case truth > 0.99:
						r.Status, seen = record.Timeout, 0.99+between(1e-3, 1) // it is slow to stop
					case w.sat[instance]:
						r.Answered("sat")
						r.Checked = true
					default:
						r.Answered("unsat")
					}
					r.Wall, r.CPU, r.Solve = seen+0.01, seen+0.01, seen
					if !old {
						r.Solve, r.Timing = 3*seen, record.Timing{Calls: 9, Wall: seen, CPU: seen, Launches: solver == "outside"}
					}
					slot := record.Slot{Instance: instance, Solver: solver, Shuffle: shuffle}
					w.results, w.times[slot] = append(w.results, r), append(w.times[slot], truth)
				}
			}
		}
	}
	return w
}

func (w *world) meanRatio(trials []*trial, a, b string) float64 {
	sum := 0.0
	for _, t := range trials {
		sum += math.Log(w.time(t, a) / w.time(t, b))
	}
	return math.Exp(sum / float64(len(trials)))
}

// Whatever times lie behind the results, every figure that is printed is true of them.
func TestPrintedClaimsHold(t *testing.T) {
	forms := map[string]int{}
	for seed := range uint64(600) {
		w := newWorld(rand.New(rand.NewPCG(seed, 0)))
		r := mustNew(t, w.results...)
		check := func(what, printed string, truth float64) {
			ok, form := holds(t, printed, truth)
			if forms[what+" "+form]++; !ok {
				t.Fatalf("seed %d: a %s of %v is printed as %s", seed, what, truth, printed)
			}
		}
		w.checkRankings(t, r, check)
		w.checkMedians(r, check)
		for _, table := range r.ablations(number) {
			trials := filter(r.trials, func(t *trial) bool { return t.taken("part") != nil && t.taken("backtrack") != nil })
			w.checkMeans(table.Head, table.Rows[0], "slowdown", trials, "part", "backtrack", check)
		}
		for _, trial := range r.trials {
			winner := r.soleWinner(trial)
			for solver, run := range trial.runs {
				check("time", run.time.text(3, number), w.time(trial, solver))
				if printed := r.ratioText(trial, run); printed != "" {
					check("ratio", printed, w.time(trial, "backtrack")/w.time(trial, solver))
				}
				rival := run.Status.Solved() || run.Status == record.Timeout || run.Status == record.Skipped
				if forms["winner"] += count(winner != ""); winner != "" && rival && w.time(trial, solver) < w.time(trial, winner) {
					t.Fatalf("seed %d: %s is called fastest on %s, but %s is faster", seed, winner, trial.name(), solver)
				}
			}
		}
	}
	for _, form := range []string{"mean exact", "mean >", "mean <", "mean ?", "capped mean exact", "median exact", "median >", "median <", "median range", "share range", "winner", "least >"} {
		if forms[form] < 10 {
			t.Errorf("only %d claims of the form %q", forms[form], form)
		}
	}
}

// checkMeans takes the means in a row to be of all the trials.
func (w *world) checkMeans(head []string, row []cell, noun string, trials []*trial, a, b string, check func(what, printed string, truth float64)) {
	check("mean", row[slices.Index(head, noun+", all")].Text, w.meanRatio(trials, a, b))
	capped := func(t *trial, solver string) float64 {
		if !t.runs[solver].Status.Solved() {
			return 1
		}
		return w.time(t, solver)
	}
	if i := slices.Index(head, noun+", capped"); i >= 0 {
		sum := 0.0
		for _, t := range trials {
			sum += math.Log(capped(t, a) / capped(t, b))
		}
		check("capped mean", row[i].Text, math.Exp(sum/float64(len(trials))))
	}
}

func (w *world) checkRankings(t *testing.T, r *Report, check func(what, printed string, truth float64)) {
	for _, k := range r.rankings() {
		table := r.summary(k, number)
		if !strings.Contains(table.Title, fmt.Sprintf(": %d ", len(k.trials))) {
			t.Fatalf("%q is over %d", table.Title, len(k.trials))
		}
		for _, row := range table.Rows {
			solver, column := row[0].Text, func(name string) string { return row[slices.Index(table.Head, name)].Text }
			if solver == k.baseline || solver == virtualBestName {
				continue
			}
			w.checkMeans(table.Head, row, "speed-up", k.trials, k.baseline, solver, check)
			both := filter(k.trials, func(t *trial) bool { return t.runs[solver].Status.Solved() && t.runs[k.baseline].Status.Solved() })
			if column("both solved") != strconv.Itoa(len(both)) || strings.Contains(column("failures"), "unsupported") {
				t.Fatalf("both solved %d, and the row is %s", len(both), words(row))
			}
			if len(both) > 0 {
				check("mean", column("speed-up, both"), w.meanRatio(both, k.baseline, solver))
			}
		}
	}
}

// checkMedians goes by the true answers, which the report does not have where no solver found them.
func (w *world) checkMedians(r *Report, check func(what, printed string, truth float64)) {
	for _, c := range r.curves() {
		for _, p := range c.panels {
			table := r.medians(c, p, number)
			for _, row := range table.Rows {
				trials := filter(r.trials, func(t *trial) bool {
					return t.Params[0].Value == row[0].Text && isShuffled(t) == p.shuffled && (p.answer == "" || w.sat[t.Instance] == (p.answer == record.Sat))
				})
				if p.answer == "" {
					check("share", row[2].Text, 100*float64(len(filter(trials, func(t *trial) bool { return w.sat[t.Instance] })))/float64(len(trials)))
				}
				medians := map[string]float64{}
				for i, solver := range table.Head {
					var times []float64
					for _, t := range filter(trials, func(t *trial) bool { return t.taken(solver) != nil }) {
						times = append(times, w.time(t, solver))
					}
					if len(times) == 0 {
						continue
					}
					slices.Sort(times)
					figures, _, _ := strings.Cut(row[i].Text, " (")
					median, quartiles, given := strings.Cut(strings.TrimSuffix(figures, "]"), " [")
					medians[solver] = times[len(times)/2]
					check("median", median, medians[solver])
					if lower, upper, _ := strings.Cut(quartiles, ", "); given {
						check("quartile", lower, times[(len(times)-1)/4])
						check("quartile", upper, times[len(times)-1-(len(times)-1)/4])
					}
				}
				if least, named := medians[row[len(row)-1].Text]; named {
					for _, median := range medians {
						check("least", fmt.Sprint(">", least), median)
					}
				}
			}
		}
	}
}

// The bounds of a quantile are the least and the most that it is over every sample, so none is looser than it need be.
func TestQuantileAgainstEverySample(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		all := make([]span, 1+random.IntN(7))
		for i := range all {
			lo := float64(random.IntN(6))
			all[i] = []span{exactly(lo), atLeast(lo), {lo, lo + 2}}[random.IntN(3)]
		}
		sure := random.IntN(len(all) + 1)
		for _, at := range []rank{lowerQuartile, middle, upperQuartile} {
			want := span{math.Inf(1), 0}
			for chosen := count(sure == 0); chosen < 1<<(len(all)-sure); chosen++ {
				var los, his []float64
				for i, s := range all {
					if i < sure || chosen>>(i-sure)&1 == 1 {
						los, his = append(los, s.lo), append(his, s.hi)
					}
				}
				slices.Sort(los)
				slices.Sort(his)
				want = span{min(want.lo, los[at(len(los))]), max(want.hi, his[at(len(his))])}
			}
			if got := quantile(all[:sure], all[sure:], at); got != want {
				t.Fatalf("of %v and maybe %v: got %v, want %v", all[:sure], all[sure:], got, want)
			}
		}
	}
}

// Any mix of outcomes, and any value that a result may hold, can be drawn.
func TestEveryFigureCanBeDrawn(t *testing.T) {
	values := []string{"-3", "0", "0.001", "1e-320", "1e300", "NaN", "9", "9.0", "9007199254740993"}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		w := newWorld(random)
		chosen := []string{values[random.IntN(len(values))], values[random.IntN(len(values))]}
		for i := range w.results {
			run := &w.results[i]
			run.Params[0].Value = chosen[count(run.Params[0].Value == "1")]
			if nodes := random.Uint64() >> random.IntN(128); random.IntN(4) > 0 {
				run.Nodes = &nodes
			}
			if random.IntN(20) == 0 {
				run.Timing.Wall = []float64{0, 5e-324, 1e9}[random.IntN(3)]
			}
		}
		r, err := New(w.results, Options{Measure: []Measure{Time, Nodes}[seed%2]})
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range r.figures() {
			svg, err := f.chart().svg()
			if text := strings.ReplaceAll(string(svg), ">NaN<", ""); err != nil || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
				t.Fatalf("seed %d: %s cannot be drawn: %v", seed, f.name, err)
			}
		}
	}
}
