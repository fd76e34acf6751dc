package cnf

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/bits"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/deadline"
	"github.com/dovetail/dovetail/internal/sat/formula"
)

// Comment lines stay under 64 KiB, beyond which drat-trim refuses a file.
const (
	maxOptionText = 60_000
	shownPerLine  = 5_000
)

// WriteDIMACS writes the clauses in DIMACS CNF. Comments of the form
// "c option 7: a b x:red" say what each option's variable stands for, and
// "c p show" lines give model counters the variables to count over. It stops at
// the first error from w.
func (f *Formula) WriteDIMACS(w io.Writer) error {
	p := f.table.problem
	out := bufio.NewWriterSize(w, 1<<16)
	fmt.Fprintf(out, "c t pmc\nc exact cover: variable k is option k, for k up to %d; at-most-one encoding: %s\n", p.NumOptions(), f.amo.AsClauses())
	fmt.Fprintf(out, "p cnf %d %d\n", f.vars, f.clauses)
	for first := 1; first <= max(p.NumOptions(), 1); first += shownPerLine {
		var shown []int32
		for k := first; k < first+shownPerLine && k <= p.NumOptions(); k++ {
			shown = append(shown, int32(k))
		}
		if _, err := out.Write(formula.AppendClause([]byte("c p show "), shown)); err != nil {
			return err
		}
	}
	if err := writeOptions(out, "c", p); err != nil {
		return err
	}
	for clause := range f.Clauses() {
		if _, err := out.Write(formula.AppendClause(out.AvailableBuffer(), clause)); err != nil {
			return err
		}
	}
	return out.Flush()
}

func writeOptions(out *bufio.Writer, comment string, p *cover.Problem) error {
	for k := range p.NumOptions() {
		option := p.OptionString(k)
		if comment == "*" && strings.ContainsFunc(option, func(r rune) bool { return r < ' ' || r > '~' }) {
			option = strconv.QuoteToASCII(option) // OPB is ASCII throughout
		}
		if len(option) > maxOptionText {
			option = strings.ToValidUTF8(option[:maxOptionText], "") + "..."
		}
		if _, err := fmt.Fprintf(out, "%s option %d: %s\n", comment, k+1, option); err != nil {
			return err
		}
	}
	return nil
}

// WriteOPB writes p as linear constraints, in the OPB format of the
// Pseudo-Boolean Competition, as of 2024. Variable xk is option k, counted from 1. Bounds
// need no encoding there, so the only helpers stand for colours, and each
// solution has exactly one model. Costs become the objective. It stops at the first error from w.
func WriteOPB(ctx context.Context, w io.Writer, p *cover.Problem) error {
	return writeOPB(ctx, w, p, true)
}

// WriteOPBOldHeader is [WriteOPB] with the header from before 2024, which is all that clasp 3.3 takes.
func WriteOPBOldHeader(ctx context.Context, w io.Writer, p *cover.Problem) error {
	return writeOPB(ctx, w, p, false)
}

func writeOPB(ctx context.Context, w io.Writer, p *cover.Problem, fullHeader bool) error {
	ctx = deadline.Polled(ctx)
	t, err := newTable(ctx, p)
	if err != nil {
		return err
	}
	constraints, equalities, largest := 0, 0, uint64(0)
	for k := range p.NumOptions() {
		largest += uint64(max(p.Cost(k), -p.Cost(k)))
	}
	vars := linear(t, func(s sum) bool {
		constraints++
		if s.relation == "=" {
			equalities++
		}
		largest = max(largest, uint64(len(s.terms))+uint64(max(s.bound, -s.bound)))
		return constraints&pollMask != 0 || ctx.Err() == nil
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	out := bufio.NewWriterSize(w, 1<<16)
	fmt.Fprintf(out, "* #variable= %d #constraint= %d", vars, constraints)
	if fullHeader { // intsize is the bits that hold any one line's numbers, added up without their signs
		fmt.Fprintf(out, " #equal= %d intsize= %d", equalities, max(1, bits.Len64(largest)))
	}
	fmt.Fprintf(out, "\n* exact cover: variable xk is option k, for k up to %d\n", p.NumOptions())
	if err := writeOptions(out, "*", p); err != nil {
		return err
	}
	if p.HasCosts() {
		fmt.Fprint(out, "min:")
		writeCosts(out, p, "")
		fmt.Fprint(out, " ;\n")
	}
	linear(t, func(s sum) bool { return s.write(out) == nil })
	return out.Flush()
}

// writeCosts writes the terms of the objective, and a line end after every few.
func writeCosts(out *bufio.Writer, p *cover.Problem, lineEnd string) {
	for k := range p.NumOptions() {
		fmt.Fprintf(out, " %+d x%d", p.Cost(k), k+1)
		if k%termsPerLine == termsPerLine-1 {
			fmt.Fprint(out, lineEnd)
		}
	}
}

// A sum is a linear constraint. A term is a variable to add, or minus a
// variable to subtract.
type sum struct {
	terms    []int32
	relation string
	bound    int
}

func (s sum) write(out *bufio.Writer) error {
	for _, x := range s.terms {
		coefficient := "+1 x"
		if x < 0 {
			coefficient, x = "-1 x", -x
		}
		term := strconv.AppendInt(append(out.AvailableBuffer(), coefficient...), int64(x), 10)
		if _, err := out.Write(append(term, ' ')); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(out, "%s %d ;\n", s.relation, s.bound)
	return err
}

// linear yields the constraints of a problem and returns its number of
// variables.
func linear(t *table, yield func(sum) bool) (vars int32) {
	e := newEncoder(t, Native)
	mentioned := make([]bool, t.problem.NumOptions()+1) // helpers always are
	add := func(terms []int32, relation string, bound int) {
		for _, x := range terms {
			x = max(x, -x)
			if int(x) < len(mentioned) {
				mentioned[x] = true
			}
		}
		e.stopped = e.stopped || !yield(sum{terms, relation, bound})
	}
	// The only clauses here are those of rivals: an option implies its colour.
	var colors []int32
	users := map[int32][]int32{}
	e.emit = func(_ Kind, clause []int32) bool {
		x, color := -clause[0], clause[1]
		if users[color] == nil {
			colors = append(colors, color)
		}
		users[color] = append(users[color], x)
		return yield(sum{clause, ">=", 0})
	}
	for _, x := range t.idle {
		add([]int32{x}, "=", 0)
	}
	for i := int32(0); int(i) < t.problem.NumItems() && !e.stopped; i++ {
		item, terms := t.problem.Item(int(i)), t.vars.At(i)
		if item.Secondary {
			terms = e.rivals(terms, t.colors.At(i))
			for _, color := range colors { // and a colour implies one of its options
				add(append(users[color], -color), ">=", 0)
				delete(users, color)
			}
			colors = colors[:0]
		}
		switch {
		case len(terms) == 0 && item.Min > 0: // the format has no empty sum
			e.vars = max(e.vars, 1)
			add([]int32{1}, ">=", 2)
		case item.Min == item.Max:
			add(terms, "=", item.Min)
		default:
			if item.Min > 0 {
				add(terms, ">=", item.Min)
			}
			if item.Max < len(terms) {
				add(negated(terms), ">=", -item.Max)
			}
		}
	}
	for x := 1; x < len(mentioned) && !e.stopped; x++ {
		if !mentioned[x] { // the format wants every variable in some constraint
			add([]int32{int32(x)}, ">=", 0)
		}
	}
	return e.vars
}
