package plan

import (
	"errors"
	"maps"
	"slices"
)

// numbers spells out, in increasing order, a TOML value such as 8, [8, 10] or
// {from = 8, to = 20, step = 2}.
func numbers(value any) ([]int, error) {
	if table, isRange := value.(map[string]any); isRange {
		return numberRange(table)
	}
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	var all []int
	for _, element := range list {
		if n, ok := natural(element); ok {
			all = append(all, n)
		}
	}
	if len(all) == 0 || len(all) < len(list) {
		return nil, errors.New("give a whole number from 0 up, a list of them, or a range like {from = 8, to = 20, step = 2}")
	}
	slices.Sort(all)
	return all, nil
}

func numberRange(table map[string]any) ([]int, error) {
	full := map[string]any{"step": int64(1)}
	maps.Copy(full, table)
	from, hasFrom := natural(full["from"])
	to, hasTo := natural(full["to"])
	step, _ := natural(full["step"])
	if !hasFrom || !hasTo || len(full) != 3 || from > to || step == 0 {
		return nil, errors.New("a range is like {from = 8, to = 20, step = 2}, with 0 ≤ from ≤ to and a step of at least 1")
	}
	if (to-from)/step >= maxRuns {
		return nil, errTooManyRuns()
	}
	all := make([]int, (to-from)/step+1)
	for i := range all {
		all[i] = from + i*step
	}
	return all, nil
}

func natural(value any) (int, bool) {
	n, ok := value.(int64)
	if !ok || n < 0 || int64(int(n)) != n {
		return 0, false
	}
	return int(n), true
}
