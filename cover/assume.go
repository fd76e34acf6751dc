package cover

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Assume returns the problem whose solutions are those of p that hold every option
// in with, and none in without. Assumptions that contradict each other leave no
// solution; the only error is a number that is not an option's.
//
// The result is an ordinary problem with the same numbers for its options and
// items, so any solver can take it, and its solutions are solutions of p. The
// options that are ruled out are empty in it. That takes one quick pass over p, and
// what is left is small if much is assumed. An option that is forced, but has no
// item that is covered exactly once, gains a new item of its own.
func (p *Problem) Assume(with, without []int) (*Problem, error) {
	for _, k := range slices.Concat(with, without) {
		if k < 0 || k >= p.NumOptions() {
			return nil, fmt.Errorf("there is no option %d: the problem has %d, numbered from 0", k, p.NumOptions())
		}
	}
	with = slices.Compact(slices.Sorted(slices.Values(with)))
	without = slices.Compact(slices.Sorted(slices.Values(without)))
	q := &Problem{items: slices.Clip(p.items), colors: p.colors, costs: p.costs, escaped: p.escaped, ends: make([]int32, len(p.ends)), byName: new(nameIndex)}
	claims, possible := p.claim(with, without)
	if !possible {
		q.items = append(q.items, Item{Name: p.UnusedName("impossible"), Min: 1, Max: 1})
		return q, nil
	}
	if len(with) == 0 {
		q.entries = make([]Entry, 0, len(p.entries))
	}
	prefix := sync.OnceValue(func() string { return p.unusedPrefix("forced") })
	for k := range p.ends {
		option := p.option(k)
		switch {
		case len(without) > 0 && without[0] == k:
			without = without[1:]
		case len(with) > 0 && with[0] == k:
			with, q.entries = with[1:], append(q.entries, option...)
			// An exact item forces the option, since its other options are ruled out.
			if !slices.ContainsFunc(option, p.exact) {
				q.entries = append(q.entries, Entry{Item: int32(len(q.items))})
				q.items = append(q.items, Item{Name: prefix() + strconv.Itoa(k), Min: 1, Max: 1})
			}
		case claims.admit(option):
			q.entries = append(q.entries, option...)
		}
		q.ends[k] = int32(len(q.entries))
	}
	return q, nil
}

// claims has, for each item, 0 if it is free, usedUp, or the colour that it must have.
type claims []int32

const usedUp = -1

func (c claims) admit(option []Entry) bool {
	for _, e := range option {
		claim := c[e.Item]
		if claim != 0 && claim != e.Color {
			return false
		}
	}
	return true
}

// claim returns what the forced options leave of the items that take just one
// option or one colour, or false if the options cannot all be forced.
func (p *Problem) claim(with, without []int) (claims, bool) {
	c := make(claims, len(p.items))
	for _, k := range with {
		_, forbidden := slices.BinarySearch(without, k)
		if forbidden || !p.choosable(k) || !c.admit(p.option(k)) {
			return nil, false
		}
		for _, e := range p.option(k) {
			if p.items[e.Item].Max == 1 {
				c[e.Item] = cmp.Or(e.Color, usedUp)
			}
		}
	}
	return c, true
}

func (p *Problem) exact(e Entry) bool { return p.items[e.Item].Min == 1 && p.items[e.Item].Max == 1 }

// unusedPrefix returns one with which no item's name begins.
func (p *Problem) unusedPrefix(prefix string) string {
	for slices.ContainsFunc(p.items, func(item Item) bool { return strings.HasPrefix(item.Name, prefix) }) {
		prefix += "_"
	}
	return prefix
}
