package view

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
)

// Formula shows a solution as a SAT solver prints a model. Variable v is true in option
// 2v - 2, and false in option 2v - 1. Any further option pays for a soft clause, and is not shown. It
// is in a solution just if the variables leave its primary item uncovered.
type Formula struct {
	Of        *cover.Problem
	Variables int
	// Named says that literals are spelt as in OPB, such as -x2, or by Names if there are any.
	Named bool
	Names []string
}

// Variable returns the variable to which an option of a formula gives a value.
func Variable(option int) int { return option/2 + 1 }

// Option returns the option that stands for a literal.
func Option(literal int) int { return max(2*literal-2, -2*literal-1) }

func literal(option int) int { return Variable(option) * (1 - option%2*2) }

// Problem implements [View].
func (v Formula) Problem() *cover.Problem { return v.Of }

// appendLiteral appends the literal that an option stands for.
func (v Formula) appendLiteral(b []byte, option int) []byte {
	if literal(option) < 0 {
		b = append(b, '-')
	}
	if v.Names != nil {
		return append(b, v.Names[Variable(option)-1]...)
	}
	if v.Named {
		b = append(b, 'x')
	}
	return strconv.AppendInt(b, int64(Variable(option)), 10)
}

// AppendText implements [View].
func (v Formula) AppendText(b []byte, s cover.Solution, _ Style) ([]byte, error) {
	b = append(b, 'v')
	for _, k := range s {
		if Variable(k) <= v.Variables {
			b = v.appendLiteral(append(b, ' '), k)
		}
	}
	if !v.Named {
		b = append(b, " 0"...)
	}
	return append(b, '\n'), nil
}

// Describe implements [View].
func (v Formula) Describe(a *Answer) error {
	a.Lines, a.True = []string{}, []int{}
	for _, k := range a.Options {
		if Variable(k) > v.Variables {
			continue
		}
		a.Lines = append(a.Lines, string(v.appendLiteral(nil, k)))
		if literal(k) > 0 {
			a.True = append(a.True, literal(k))
		}
	}
	return nil
}

// Parse implements [View]. It also takes the comments, costs and verdict that other solvers print
// around a model, and the row of bits that MaxSAT solvers have printed since 2020.
func (v Formula) Parse(_ context.Context, t Text) (cover.Solution, error) {
	solution, cost, options := cover.Solution{}, "", v.spellings()
	for n, line := range t.Lines {
		words := strings.Fields(line)
		switch {
		case len(words) == 0, words[0] == "c", slices.Contains([]string{"s SATISFIABLE", "s OPTIMUM FOUND", "SAT"}, strings.Join(words, " ")):
			continue
		case words[0] == "o" && len(words) == 2:
			cost = words[1]
			continue
		case words[0] == "v" && len(words) == 2 && v.isBits(words[1]):
			for j, bit := range words[1] {
				solution = append(solution, 2*j+int('1'-bit))
			}
			continue
		case words[0] == "v":
			words = words[1:]
		}
		for _, word := range words {
			option, ok := options(word)
			if !ok {
				return nil, fmt.Errorf("line %d: %s is not a literal of the formula", n+1, text.Quote(word))
			}
			if option >= 0 {
				solution = append(solution, option)
			}
		}
	}
	slices.Sort(solution)
	solution = v.complete(slices.Compact(solution))
	if actual := strconv.FormatInt(v.Of.Cost(solution...), 10); cost != "" && cost != actual && v.Of.Check(solution) == nil {
		return nil, fmt.Errorf("its model costs %s, not %s", actual, text.Quote(cost))
	}
	return solution, nil
}

// isBits reports whether a word has a bit for each variable. Only a formula with costs has such models.
func (v Formula) isBits(word string) bool {
	return v.Of.HasCosts() && len(word) == v.Variables && strings.Trim(word, "01") == ""
}

// spellings returns a function that gives the option of a literal, or -1 for the 0 that ends a model.
func (v Formula) spellings() func(word string) (option int, ok bool) {
	numbers := map[string]int{}
	for j, name := range v.Names {
		numbers[name] = j + 1
	}
	return func(word string) (int, bool) {
		name, negated := strings.CutPrefix(word, "-")
		variable, ok := numbers[name]
		if v.Names == nil {
			if v.Named {
				name = strings.TrimPrefix(name, "x")
			}
			n, err := strconv.ParseUint(strings.TrimPrefix(name, "+"), 10, 30)
			variable, ok = int(n), err == nil && int(n) <= v.Variables
		}
		if negated {
			variable = -variable
		}
		return Option(variable), ok
	}
}

// complete adds to the variables' options those that pay for the soft clauses that they fail.
func (v Formula) complete(s cover.Solution) cover.Solution {
	if v.Of.NumOptions() == 2*v.Variables {
		return s
	}
	covered := make([]bool, v.Of.NumItems())
	for _, k := range s {
		for e := range v.Of.Option(k) {
			covered[e.Item] = true
		}
	}
	for k := 2 * v.Variables; k < v.Of.NumOptions(); k++ {
		for e := range v.Of.Option(k) {
			if e.Color == 0 && !covered[e.Item] {
				s = append(s, k)
			}
		}
	}
	return s
}

// Model returns the solution in which just these variables are true.
func (v Formula) Model(isTrue []int) (cover.Solution, error) {
	solution := make(cover.Solution, v.Variables)
	for i := range solution {
		solution[i] = Option(-(i + 1))
	}
	for _, variable := range isTrue {
		if variable < 1 || variable > len(solution) {
			return nil, fmt.Errorf("the formula has no variable %d", variable)
		}
		solution[variable-1] = Option(variable)
	}
	return v.complete(solution), nil
}
