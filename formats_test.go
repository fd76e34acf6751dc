package dovetail_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dovetail/dovetail"
)

// A randomFile has a meaning of its own, apart from any encoding.
type randomFile struct {
	text     string
	vars     int
	maximize bool
	// judge takes a bit for each variable or column, from bit 1 up.
	judge func(bits int) (cost int64, holds bool)
}

func isTrue(literal, bits int) bool { return (bits>>max(literal, -literal)&1 == 1) == (literal > 0) }

func randomLiteral(r *rand.Rand, vars int) int { return (1 + r.IntN(vars)) * (1 - 2*r.IntN(2)) }

func randomSCP(r *rand.Rand) randomFile {
	rows, costs := make([][]int, r.IntN(5)), make([]int64, 1+r.IntN(6))
	text := fmt.Sprintln(len(rows), len(costs))
	for j := range costs {
		costs[j] = r.Int64N(12) - 2
		text += fmt.Sprint(" ", costs[j])
	}
	for i := range rows {
		for range r.IntN(5) {
			rows[i] = append(rows[i], 1+r.IntN(len(costs)))
		}
		text += fmt.Sprintf("\n%d %s", len(rows[i]), strings.Trim(fmt.Sprint(rows[i]), "[]"))
	}
	return randomFile{text: text, vars: len(costs), judge: func(bits int) (cost int64, holds bool) {
		for j, c := range costs {
			cost += c * int64(bits>>(j+1)&1)
		}
		return cost, !slices.ContainsFunc(rows, func(row []int) bool {
			return !slices.ContainsFunc(row, func(j int) bool { return isTrue(j, bits) })
		})
	}}
}

func randomWCNF(r *rand.Rand) randomFile {
	const top = 9
	vars, header := 1+r.IntN(5), r.IntN(2) == 0
	clauses := [][]int{{0, vars}} // each is a weight and literals; this one names the last variable
	for range r.IntN(9) {
		clause := []int{r.IntN(top + 3)}
		for range r.IntN(4) + r.IntN(2) {
			clause = append(clause, randomLiteral(r, vars))
		}
		clauses = append(clauses, clause)
	}
	text := "c random\n"
	if header {
		text += fmt.Sprintln("p wcnf", vars, len(clauses), top)
	}
	for _, clause := range clauses {
		weight := strconv.Itoa(clause[0])
		if clause[0] >= top && !header {
			weight = "h"
		}
		text += fmt.Sprintln(weight, strings.Trim(fmt.Sprint(clause[1:]), "[]"), 0)
	}
	return randomFile{text: text, vars: vars, judge: func(bits int) (cost int64, holds bool) {
		for _, clause := range clauses {
			switch {
			case slices.ContainsFunc(clause[1:], func(literal int) bool { return isTrue(literal, bits) }):
			case clause[0] >= top:
				return 0, false
			default:
				cost += int64(clause[0])
			}
		}
		return cost, true
	}}
}

// A linear sum has pairs of a coefficient and a literal.
type linear [][2]int

func (l linear) String() (text string) {
	for _, term := range l {
		text += fmt.Sprintf("%+d %s ", term[0], strings.Replace(fmt.Sprint("x", term[1]), "x-", "~x", 1))
	}
	return text
}

func (l linear) value(bits int) (sum int) {
	for _, term := range l {
		if isTrue(term[1], bits) {
			sum += term[0]
		}
	}
	return sum
}

func randomOPB(r *rand.Rand) randomFile {
	f := randomFile{vars: 1 + r.IntN(6), maximize: r.IntN(3) == 0}
	var objective linear
	for range r.IntN(7) {
		objective = append(objective, [2]int{r.IntN(19) - 9, randomLiteral(r, f.vars)})
	}
	constant, tests := r.IntN(7)-3, make([]func(int) bool, r.IntN(4))
	f.text = fmt.Sprintf("* #variable= %d #constraint= %d\n%s: %v%+d;\n", f.vars, len(tests), map[bool]string{false: "min", true: "max"}[f.maximize], objective, constant)
	for k := range tests {
		var sum linear
		for _, v := range r.Perm(f.vars)[:r.IntN(f.vars+1)] {
			sum = append(sum, [2]int{1 - 2*r.IntN(2), (v + 1) * (1 - 2*r.IntN(2))})
		}
		if len(sum) > 0 && r.IntN(4) == 0 { // the two make a constant
			sum = append(sum, [2]int{sum[0][0], -sum[0][1]})
		}
		relation, bound := []string{">=", "<=", "=", ">", "<"}[r.IntN(5)], sum.value(r.Int())+r.IntN(3)-1
		f.text += fmt.Sprintf("%v%s %d ;\n", sum, relation, bound)
		tests[k] = func(bits int) bool {
			n := sum.value(bits)
			return n < bound && relation[0] == '<' || n > bound && relation[0] == '>' || n == bound && strings.HasSuffix(relation, "=")
		}
	}
	f.judge = func(bits int) (int64, bool) {
		return int64(objective.value(bits) + constant), !slices.ContainsFunc(tests, func(holds func(int) bool) bool { return !holds(bits) })
	}
	return f
}

// bitsOf reads a solution as a user would.
func bitsOf(s dovetail.Solution) (bits int) {
	for word := range strings.FieldsSeq(s.String()) {
		if n, _ := strconv.Atoi(strings.TrimPrefix(word, "x")); n > 0 {
			bits |= 1 << n
		}
	}
	return bits
}

func TestFormatsWithCostsAgainstBruteForce(t *testing.T) {
	for name, generate := range map[string]func(*rand.Rand) randomFile{"p.scp": randomSCP, "p.wcnf": randomWCNF, "p.opb": randomOPB} {
		r := rand.New(rand.NewPCG(1, 1))
		for range 300 {
			f := generate(r)
			in, err := dovetail.Input{}.Read(t.Context(), name, strings.NewReader(f.text))
			if err == nil {
				err = f.compare(t, in)
			}
			if err != nil {
				t.Fatalf("%v, for\n%s", err, f.text)
			}
		}
	}
}

func (f randomFile) compare(t *testing.T, in *dovetail.Instance) error {
	var want, got []int64
	for bits := 0; bits < 2<<f.vars; bits += 2 {
		if cost, holds := f.judge(bits); holds {
			want = append(want, cost)
		}
	}
	slices.Sort(want)
	if f.maximize {
		slices.Reverse(want)
	}
	n, err := in.Count(t.Context(), dovetail.Options{Threads: 1})
	if err != nil || n.Int64() != int64(len(want)) {
		return fmt.Errorf("the count is %v, not %d: %w", n, len(want), err)
	}
	const top = 3
	best, err := in.Optimize(t.Context(), dovetail.Options{Threads: 1, Top: top})
	if err != nil {
		return err
	}
	for _, s := range best.Solutions {
		if cost, holds := f.judge(bitsOf(s)); !holds || cost != s.Cost {
			return fmt.Errorf("%v is no solution of cost %d", s, s.Cost)
		}
		got = append(got, s.Cost)
		checkPrinted(t, in, s)
	}
	if !slices.Equal(got, want[:min(top, len(want))]) {
		return fmt.Errorf("the best costs are %v, but all are %v", got, want)
	}
	return nil
}

// checkPrinted has a solution checked as text and as JSON, with its own cost and with another.
func checkPrinted(t *testing.T, in *dovetail.Instance, s dovetail.Solution) {
	t.Helper()
	described, _ := s.Describe()
	object, _ := json.Marshal(described)
	for _, cost := range []int64{s.Cost, s.Cost + 1} {
		for _, answer := range []string{fmt.Sprintf("%vcost %d\n", s, cost), fmt.Sprintf(`{"status":"sat","cost":"%d",%s`, cost, object[1:])} {
			v, err := in.Check(t.Context(), strings.NewReader(answer), dovetail.Options{})
			if err != nil || (v.Fault == nil) != (cost == s.Cost) {
				t.Errorf("got %v, %v for %q, which costs %d", v.Fault, err, answer, s.Cost)
			}
		}
	}
}
