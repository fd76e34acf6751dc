package plan

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/internal/base/text"
)

// values spells out a TOML value such as 8, ["ragged", "compact"] or
// {from = 4.0, to = 5.0, step = 0.2}. Equal numbers have one spelling.
func values(value any) ([]string, error) {
	if table, isRange := value.(map[string]any); isRange {
		return valueRange(table)
	}
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	if len(list) == 0 {
		return nil, errors.New("the list is empty")
	}
	var all []string
	seen := map[string]bool{}
	for _, element := range list {
		word, isWord := element.(string)
		if n := exact(element); n != nil {
			word = spell(n)
		} else if !isWord {
			return nil, errors.New("give a number or a word in quotes, a list of them, or a range like {from = 8, to = 20, step = 2}")
		}
		if seen[word] {
			return nil, fmt.Errorf("%s is given twice", text.Quote(word))
		}
		all, seen[word] = append(all, word), true
	}
	return all, nil
}

// valueRange adds exactly, so that ten steps of 0.1 reach 1.
func valueRange(table map[string]any) ([]string, error) {
	full := map[string]any{"step": int64(1)}
	maps.Copy(full, table)
	from, to, step := exact(full["from"]), exact(full["to"]), exact(full["step"])
	switch {
	case from == nil || to == nil || step == nil || len(full) != 3:
		return nil, errors.New("a range is like {from = 8, to = 20, step = 2}, with numbers and no other keys")
	case from.Cmp(to) > 0 || step.Sign() <= 0:
		return nil, errors.New("a range is empty unless from ≤ to, and its step must be above 0")
	}
	steps := new(big.Rat).Sub(to, from)
	if steps.Quo(steps, step).Cmp(big.NewRat(maxRuns, 1)) >= 0 {
		return nil, errTooManyRuns()
	}
	var all []string
	for n := from; n.Cmp(to) <= 0; n.Add(n, step) {
		all = append(all, spell(n))
	}
	return all, nil
}

// exact returns a TOML number as it was written, or nil for any other value.
func exact(value any) *big.Rat {
	switch n := value.(type) {
	case int64:
		return big.NewRat(n, 1)
	case float64:
		r, _ := new(big.Rat).SetString(strconv.FormatFloat(n, 'f', -1, 64)) // nil for inf and nan
		return r
	}
	return nil
}

func spell(n *big.Rat) string {
	places, _ := n.FloatPrec()
	return n.FloatString(places)
}

// naturals is values for whole numbers from 0 up.
func naturals(value any) ([]int, error) {
	words, err := values(value)
	var all []int
	for _, word := range words {
		n, bad := strconv.Atoi(word)
		if bad != nil || n < 0 {
			return nil, fmt.Errorf("give a whole number from 0 up, a list of them, or a range like {from = 8, to = 20, step = 2}; not %s", text.Quote(word))
		}
		all = append(all, n)
	}
	return all, err
}

// numbers is naturals in increasing order.
func numbers(value any) ([]int, error) {
	all, err := naturals(value)
	slices.Sort(all)
	return all, err
}

// words joins those that are not empty.
func words(all ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(all), func(word string) bool { return word == "" }), " ")
}
