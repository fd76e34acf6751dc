package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/dovetail/dovetail/internal/base/text"
)

const wrongHeader = "; if the header is wrong, use --ignore-header"

// readWCNF reads weighted MaxSAT, with the header or in the form of 2022 without it. A model costs the
// weights of the soft clauses that it fails. Clause k is the item "ck".
func readWCNF(r io.Reader, o Options) (*File, error) {
	w := wcnfReader{lenient: o.IgnoreHeader}
	last, err := eachLine(r, w.readLine)
	switch {
	case err != nil:
		return nil, err
	case w.open:
		return nil, fmt.Errorf("line %d: the input ends inside a clause, so it may be cut short; if it is whole, end the clause with 0", last)
	case w.strict() && w.clauses < w.declared:
		return nil, fmt.Errorf("line %d: the input ends after %d of the %d clauses that the header declares"+wrongHeader, last, w.clauses, w.declared)
	}
	return w.file()
}

type wcnfReader struct {
	boolean
	lenient bool

	// What the header says, if there is one.
	hasHeader  bool
	unweighted bool   // it is "p cnf", so each clause is soft and weighs 1
	top        uint64 // a clause of this weight or more is hard; 0 if none is
	declared   int

	clauses    int  // that have begun
	open, hard bool // the last of them has not had its 0; it is hard
	weight     uint64
	clause     []int32
}

func (w *wcnfReader) strict() bool { return w.hasHeader && !w.lenient }

func (w *wcnfReader) readLine(line []byte) error {
	words := bytes.Fields(line)
	comment := slices.IndexFunc(words, func(word []byte) bool { return word[0] == 'c' })
	if comment >= 0 && (comment == 0 || string(words[0]) != "p") {
		words = words[:comment]
	}
	if len(words) > 0 && string(words[0]) == "p" {
		return w.readHeader(words)
	}
	for _, word := range words {
		if err := w.readWord(word); err != nil {
			return err
		}
	}
	if w.open && !w.strict() { // nothing else would show that two clauses had run together
		return errors.New("the clause does not end with 0")
	}
	return nil
}

func (w *wcnfReader) readHeader(words [][]byte) error {
	if w.hasHeader || w.clauses > 0 {
		return errors.New("a header must come first, and only once")
	}
	malformed := fmt.Errorf(`%s is not the header, "p wcnf VARIABLES CLAUSES TOP"`, text.Quote(bytes.Join(words, []byte(" "))))
	if len(words) < 4 {
		return malformed
	}
	w.hasHeader, w.unweighted = true, string(words[1]) == "cnf" && len(words) == 4
	vars, badVars := strconv.ParseUint(string(words[2]), 10, 31)
	clauses, badClauses := strconv.ParseUint(string(words[3]), 10, 31)
	if badVars != nil || badClauses != nil || len(words) > 5 || !w.unweighted && string(words[1]) != "wcnf" {
		return malformed
	}
	if len(words) == 5 {
		top, err := strconv.ParseUint(string(words[4]), 10, 64)
		if err != nil || top == 0 {
			return malformed
		}
		w.top = top
	}
	w.declared = int(clauses)
	return w.mention(int(vars))
}

func (w *wcnfReader) readWord(word []byte) error {
	if !w.open {
		err := w.begin(word)
		if err != nil || !w.unweighted {
			return err
		}
	}
	literal, err := strconv.ParseInt(string(word), 10, 31)
	variable := int(max(literal, -literal))
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return fmt.Errorf("%s is not a literal", text.Quote(word))
	case literal == 0:
		return w.end()
	case w.strict() && variable > w.vars:
		return fmt.Errorf("literal %s is beyond the %d variables that the header declares"+wrongHeader, text.Quote(word), w.vars)
	}
	w.clause = append(w.clause, literalOf(variable, literal > 0))
	return w.mention(variable)
}

// begin takes the first word of a clause, which is its weight if it has one.
func (w *wcnfReader) begin(word []byte) (err error) {
	if w.strict() && w.clauses == w.declared {
		return fmt.Errorf("more clauses than the %d that the header declares"+wrongHeader, w.declared)
	}
	w.clauses++
	w.open, w.hard, w.weight, w.clause = true, string(word) == "h", 1, w.clause[:0]
	if w.hard || w.unweighted {
		return nil
	}
	w.weight, err = strconv.ParseUint(string(word), 10, 64)
	if err != nil {
		return fmt.Errorf(`%s is not a weight, which is "h" or a whole number from 0 to 2^64 - 1`, text.Quote(word))
	}
	w.hard = w.top > 0 && w.weight >= w.top
	return nil
}

func (w *wcnfReader) end() error {
	w.open = false
	slices.Sort(w.clause)
	literals, name := slices.Compact(w.clause), "c"+strconv.Itoa(w.clauses)
	switch {
	case alwaysTrue(literals):
		return nil
	case w.hard:
		w.addItem(name, literals, 1, max(1, len(literals)))
		return nil
	}
	return w.prefer(name, literals, int64(min(w.weight, math.MaxInt64)))
}
