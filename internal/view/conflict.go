package view

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/internal/base/text"
)

// TellConflict says what some items ask, which cannot all be had together with some options. Items that
// ask the same share a sentence, and each sentence has a line.
func TellConflict(v View, items, with []int, least bool) string {
	if puzzle, ok := v.(Tiling); ok && puzzle.Impossible() != "" {
		return "No solution: " + puzzle.Impossible() + ".\n"
	}
	p := v.Problem()
	options, colored := make([]int, p.NumItems()), make([]bool, p.NumItems())
	for k := range p.NumOptions() {
		for e := range p.Option(k) {
			options[e.Item]++
			colored[e.Item] = colored[e.Item] || e.Color != 0
		}
	}
	var demands []demand
	names := map[demand][]string{}
	for _, i := range items {
		noun, name := itemName(v, i)
		d := demand{noun, p.Item(i).Min, p.Item(i).Max, colored[i]}
		if noun == "clause" || noun == "constraint" { // whose bounds are no part of the sentence
			d.least, d.most = 0, 0
		} else if d.most > d.least && d.least > 0 && d.most >= options[i] {
			d.most = math.MaxInt
		}
		if names[d] == nil {
			demands = append(demands, d)
		}
		names[d] = append(names[d], name)
	}
	lines := []string{conflictHeading(len(items), len(with), least)}
	for _, d := range demands {
		lines = append(lines, d.sentence(names[d]))
	}
	for _, k := range with {
		lines = append(lines, fmt.Sprintf("Option %d must be chosen.", k))
	}
	if len(items) == 1 && len(with) == 0 {
		lines = append(lines, "It has too few options for that.")
	}
	return strings.Join(lines, "\n") + "\n"
}

func conflictHeading(items, options int, least bool) string {
	switch {
	case items+options == 1:
		return "No solution, because one demand cannot be met."
	case least:
		return fmt.Sprintf("No solution, because these %d demands conflict. None of them can be spared.", items+options)
	}
	return fmt.Sprintf("No solution, because these %d demands conflict. That may not be the least: there was no time to try sparing each.", items+options)
}

// itemName returns what an item is to the user: a "cell" or a "piece" of a puzzle, a "variable", "clause" or "constraint" of a formula, or else "", and its name.
func itemName(v View, item int) (noun, name string) {
	name = v.Problem().Item(item).Name
	if puzzle, ok := v.(Tiling); ok {
		piece, isPiece := puzzle.ItemPiece(item)
		if !isPiece {
			return "cell", "(" + name + ")"
		}
		return "piece", listed(pieceName(puzzle.Puzzle, piece))
	}
	formula, ok := v.(Formula) // whose items are its variables, and then c1, c2, … or c.1, c.2, …
	switch {
	case !ok:
		return "", listed(name)
	case item < formula.Variables && formula.Named:
		return "variable", listed(name)
	case item < formula.Variables:
		return "variable", strconv.Itoa(item + 1)
	case formula.Named:
		return "constraint", strings.TrimPrefix(name, "c.")
	}
	return "clause", strings.TrimPrefix(name, "c")
}

// listed quotes a name if it could be misread in a list.
func listed(name string) string {
	if strings.Contains(name, ",") {
		return strconv.Quote(name)
	}
	return quoteOdd(name)
}

// A demand is what an item asks.
type demand struct {
	noun        string
	least, most int // which is math.MaxInt if it cannot bind
	colored     bool
}

func (d demand) sentence(names []string) string {
	subject, each, verb := text.Enumerate(names, "and"), "", "covered"
	if len(names) > 1 {
		each = " each"
	}
	switch {
	case d.noun != "" && len(names) > 1:
		subject = "The " + d.noun + "s " + subject
	case d.noun != "":
		subject = "The " + d.noun + " " + subject
	}
	if d.noun != "cell" {
		verb = "used"
	}
	must, may := subject+" must"+each+" be "+verb, subject+" may"+each+" be "+verb
	switch {
	case d.noun == "variable":
		return subject + " must" + each + " have one value."
	case d.noun == "clause" || d.noun == "constraint":
		return subject + " must" + each + " hold."
	case d.colored:
		return may + " in only one colour, or once with none."
	case d.most == math.MaxInt:
		return must + " at least " + times(d.least) + "."
	case d.least == 0:
		return may + " at most " + times(d.most) + "."
	case d.least == d.most:
		return must + " exactly " + times(d.least) + "."
	}
	return fmt.Sprintf("%s %d to %d times.", must, d.least, d.most)
}

func times(n int) string {
	if n == 1 || n == 2 {
		return [...]string{1: "once", 2: "twice"}[n]
	}
	return fmt.Sprintf("%d times", n)
}
