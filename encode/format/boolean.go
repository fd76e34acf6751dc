package format

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
)

// A boolean is constraints and costs on variables that are true or false. It makes a problem with one
// solution for each model. As for a formula, variable v is an item with option 2v - 2 for true and
// option 2v - 1 for false. A literal is the number of its option.
//
// A constraint is an item in the options of its literals. A soft clause has one more option, which
// comes after the variables' and pays its weight. That gives each of the clause's variables the colour
// of the value that fails it, so it is in a solution just if the clause is false.
type boolean struct {
	names    []string // of the variables, or nil if they are x1, x2 and so on
	vars     int
	items    []cover.Item
	literals lists.Flat // for each of those
	soft     []softClause
	costs    map[int32]int64 // by literal; nil if there is no objective
	size     int64           // the sum of the costs, without their signs
}

type softClause struct {
	item   int32
	weight int64
}

func literalOf(variable int, value bool) int32 {
	if value {
		return int32(2*variable - 2)
	}
	return int32(2*variable - 1)
}

// mention notes that there is a variable with this number.
func (b *boolean) mention(variable int) error {
	if variable > maxNumbered {
		return fmt.Errorf("the number of variables is %w: the limit is %d", cover.ErrTooLarge, maxNumbered)
	}
	b.vars = max(b.vars, variable)
	return nil
}

// require asks that from least to most of some literals be true. They are of different variables.
// It may change them.
func (b *boolean) require(name string, literals []int32, least, most int) {
	n := len(literals)
	least, most = max(least, 0), min(most, n)
	switch {
	case least > most:
		literals, least, most = nil, 1, 1
	case least == 0 && most == n:
		return
	case countsFalse(literals, least, most):
		for j := range literals {
			literals[j] ^= 1
		}
		least, most = n-most, n-least
	}
	b.addItem(name, literals, least, most)
}

func (b *boolean) addItem(name string, literals []int32, least, most int) {
	b.items = append(b.items, cover.Item{Name: name, Min: least, Max: most})
	b.literals.Append(literals)
}

// countsFalse reports whether a constraint is better stated by how many of its literals are false.
// The engines do best with small bounds, such as "at most one", but no upper bound may be 0.
func countsFalse(literals []int32, least, most int) bool {
	n, bound, negated := len(literals), most, 0
	if least > 0 {
		bound = least
	}
	for _, literal := range literals {
		negated += int(literal & 1)
	}
	return most == 0 || least < n && (2*bound > n || 2*bound == n && 2*negated > n)
}

// charge adds to the cost of a literal.
func (b *boolean) charge(literal int32, cost int64) error {
	if err := b.admit(cost); err != nil {
		return err
	}
	b.costs[literal] += cost
	return nil
}

// prefer adds a soft clause, whose literals are of different variables. With none it is a constant.
func (b *boolean) prefer(name string, literals []int32, weight int64) error {
	if len(literals) == 1 {
		return b.charge(literals[0]^1, weight)
	}
	if err := b.admit(weight); err != nil || weight == 0 {
		return err
	}
	b.soft = append(b.soft, softClause{int32(len(b.items)), weight})
	b.addItem(name, literals, 1, len(literals)+1)
	return nil
}

var errCosts = fmt.Errorf("the costs are %w: without their signs, they may add up to at most 4e18", cover.ErrTooLarge)

func (b *boolean) admit(cost int64) error {
	if cost < -cover.MaxCosts || max(cost, -cost) > cover.MaxCosts-b.size {
		return errCosts
	}
	b.size += max(cost, -cost)
	if b.costs == nil {
		b.costs = map[int32]int64{}
	}
	return nil
}

func (b *boolean) name(variable int) string {
	if b.names != nil {
		return b.names[variable-1]
	}
	return "x" + strconv.Itoa(variable)
}

func (b *boolean) file() (_ *File, err error) {
	var out cover.Builder
	for v := range b.vars {
		out.Primary(b.name(v + 1))
	}
	for _, item := range b.items {
		out.Bounded(item.Name, item.Min, item.Max)
	}
	colored := b.declareValues(&out)
	var itemsOf lists.Flat
	itemsOf.Transpose(b.literals, int32(2*b.vars))
	var option []cover.Entry
	for literal := int32(0); int(literal) < 2*b.vars && out.Err() == nil; literal++ {
		option = append(option[:0], cover.Entry{Item: literal / 2})
		for _, item := range itemsOf.At(literal) {
			option = append(option, cover.Entry{Item: int32(b.vars) + item})
		}
		if value, ok := colored[literal]; ok {
			option = append(option, value)
		}
		if b.costs == nil {
			out.Option(option...)
		} else {
			out.OptionWithCost(b.costs[literal], option...)
		}
	}
	for _, clause := range b.soft {
		option = append(option[:0], cover.Entry{Item: int32(b.vars) + clause.item})
		for _, literal := range b.literals.At(clause.item) {
			option = append(option, colored[literal^1])
		}
		out.OptionWithCost(clause.weight, option...)
	}
	file := &File{Variables: b.vars, Names: b.names}
	file.Problem, err = out.Build()
	return file, err
}

// declareValues gives a secondary item to each variable of a soft clause, and returns its entry for each literal.
func (b *boolean) declareValues(out *cover.Builder) map[int32]cover.Entry {
	var variables []int32
	for _, clause := range b.soft {
		for _, literal := range b.literals.At(clause.item) {
			variables = append(variables, literal/2)
		}
	}
	slices.Sort(variables)
	colored := map[int32]cover.Entry{}
	for _, v := range slices.Compact(variables) {
		item := out.Secondary("v" + strconv.Itoa(int(v)+1))
		colored[2*v], colored[2*v+1] = out.Colored(item, "1"), out.Colored(item, "0")
	}
	return colored
}
