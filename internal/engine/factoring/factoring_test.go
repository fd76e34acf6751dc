package factoring

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/search/model"
)

func always(int) bool { return true }

func newCounter(bytes int64) *Counter {
	return &Counter{Memory: memory.NewBudget(bytes), Spend: always}
}

func count(t *testing.T, c *Counter, p *cover.Problem) (*big.Int, error) {
	t.Helper()
	m, err := model.New(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return c.Count(t.Context(), m)
}

// randomFormula has short clauses, gates and equal variables, and now and then a unit.
func randomFormula(r *rand.Rand) *formula {
	f := &formula{gone: make([]bool, 3+r.IntN(10))}
	literal := func() lit { return r.Int32N(2 * f.vars()) }
	for range r.IntN(2 * len(f.gone)) {
		lits := []lit{literal(), literal(), literal(), literal(), literal()}
		switch r.IntN(12) {
		case 0, 1:
			gate := lits[:2+r.IntN(3)]
			for _, input := range gate[1:] {
				f.add([]lit{gate[0] ^ 1, input ^ 1})
			}
			f.add(gate)
		case 2:
			f.add(lits[:1+r.IntN(2)])
		default:
			f.add(lits[:2+r.IntN(4)])
		}
	}
	return f
}

// models tries all the values of the variables that are not gone.
func (f *formula) models() (n int64) {
	gone := 0
	for v, isGone := range f.gone {
		if isGone {
			gone |= 1 << v
		}
	}
	for values := range 1 << f.vars() {
		isTrue := func(l lit) bool { return lit(values>>variable(l)&1) != l&1 }
		broken := slices.ContainsFunc(f.clauses, func(clause []lit) bool { return !slices.ContainsFunc(clause, isTrue) })
		if values&gone == 0 && !broken {
			n++
		}
	}
	return n
}

func TestEachPassKeepsTheCount(t *testing.T) {
	passes := []func(*formula, func(int) bool){(*formula).probe, (*formula).shorten, (*formula).eliminateGates}
	r, shrunk := rand.New(rand.NewPCG(1, 1)), make([]int, len(passes))
	for k := range covertest.Cases(3000) {
		f := randomFormula(r)
		want := f.models()
		for range r.IntN(4) {
			pass, size, reports := r.IntN(len(passes)), f.size(), r.IntN(60)
			passes[pass](f, func(int) bool { reports--; return reports > 0 })
			if f.size() < size {
				shrunk[pass]++
			}
		}
		got, err := newCounter(1 << 20).countFormula(f)
		if err != nil || got.Int64() != want || f.models() != want {
			t.Fatalf("formula %d: got %v, %v, and by brute force %d; want %d", k, got, err, f.models(), want)
		}
	}
	if slices.Min(shrunk) < covertest.Cases(3000)/10 {
		t.Errorf("the passes shrank only %v formulas", shrunk)
	}
}

func TestProblemsOfAnyKind(t *testing.T) {
	counted := 0
	for p, solutions := range covertest.Small {
		got, err := count(t, newCounter(1<<24), p)
		if errors.Is(err, ErrUnsuited) {
			continue
		}
		counted++
		if err != nil || got.Int64() != int64(len(solutions)) {
			t.Fatalf("got %v, %v; want %d\n%s", got, err, len(solutions), covertest.Text(p))
		}
	}
	if counted < 20 {
		t.Errorf("only %d problems could be written as clauses", counted)
	}
}

// The memo and the keys matter only on formulas that are too large for brute force.
func TestCountsThatAreKnown(t *testing.T) {
	got, err := count(t, newCounter(1<<26), covertest.Dominoes(8, 8))
	if err != nil || got.Int64() != 12988816 {
		t.Errorf("dominoes: got %v, %v", got, err)
	}
	// No three in a row are false. Such strings are counted by the tribonacci numbers.
	const length = 3000
	var clauses [][]int32
	a, b, want := big.NewInt(1), big.NewInt(2), big.NewInt(4)
	for v := range int32(length - 2) {
		clauses = append(clauses, []int32{positive(v), positive(v + 1), positive(v + 2)})
		a, b, want = b, want, a.Add(a, b).Add(a, want)
	}
	c := newCounter(1 << 26)
	got, err = count(t, c, covertest.Shuffled(covertest.Formula(length, clauses), rand.New(rand.NewPCG(1, 1))))
	if err != nil || got.Cmp(want) != 0 || c.Nodes > 30*length {
		t.Errorf("a chain: got %v, %v, in %d nodes; want %v", got, err, c.Nodes, want)
	}
}

func TestLittleMemoryAndStops(t *testing.T) {
	p := covertest.Features(rand.New(rand.NewPCG(1, 1)), 120, 180)
	roomy, cramped := newCounter(1<<26), newCounter(200_000)
	want, _ := count(t, roomy, p)
	got, err := count(t, cramped, p)
	if err != nil || got.Cmp(want) != 0 || cramped.Nodes <= roomy.Nodes {
		t.Errorf("got %v, %v, in %d nodes; want %v in more than %d", got, err, cramped.Nodes, want, roomy.Nodes)
	}
	if _, err := count(t, newCounter(1000), p); !errors.Is(err, ErrTooLarge) {
		t.Errorf("with too little memory: %v", err)
	}
	for reports := 1; ; reports *= 2 {
		c, left := newCounter(1<<26), reports
		c.Spend = func(int) bool { left--; return left > 0 }
		got, err := count(t, c, p)
		if left > 0 {
			break
		}
		if !errors.Is(err, ErrStopped) {
			t.Errorf("stopped at report %d: got %v, %v", reports, got, err)
		}
	}
}
