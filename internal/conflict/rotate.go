package conflict

import (
	"context"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/lists"
)

// A choice is a set of options that satisfies nearly all the items of a problem.
type choice struct {
	problem *cover.Problem
	columns lists.Flat
	chosen  []bool
	takers  [][]cover.Entry // for each item, its entries in the chosen options
	broken  int             // items
}

// rotate takes a solution of the items but for some spared ones. If it breaks just one item, that is
// needed. Putting one option in or out may then mend that item and break just one other, which is needed too,
// and so on. This is the recursive model rotation of Anton Belov and João Marques-Silva.
func (f *finder) rotate(ctx context.Context, solution []int) {
	c := newChoice(f.problem, f.items)
	for _, k := range solution {
		c.flip(k)
	}
	if c.broken != 1 {
		return
	}
	last := 0
	for !c.breaks(last) {
		last++
	}
	// Each step on the path has the options yet to try for an item that is broken, and the one that broke it.
	type step struct {
		options []int32
		flipped int
	}
	f.needed[f.items[last]] = true
	for path := []step{{c.columns.At(int32(last)), -1}}; len(path) > 0 && ctx.Err() == nil; {
		top := &path[len(path)-1]
		if len(top.options) == 0 {
			if top.flipped >= 0 {
				c.flip(top.flipped)
			}
			path = path[:len(path)-1]
			continue
		}
		k := int(top.options[0])
		top.options = top.options[1:]
		c.flip(k)
		if j := c.onlyBroken(k); j >= 0 && !f.needed[f.items[j]] {
			f.needed[f.items[j]] = true
			path = append(path, step{c.columns.At(int32(j)), k})
		} else {
			c.flip(k)
		}
	}
}

// newChoice starts with no option. It numbers the items from 0.
func newChoice(whole *cover.Problem, items []int) *choice {
	options := lists.Numbers(whole.NumOptions())
	p := whole.Part(items, options)
	c := &choice{problem: p, chosen: make([]bool, len(options)), takers: make([][]cover.Entry, len(items))}
	c.columns = lists.Group(int32(len(items)), func(add func(list, value int32)) {
		for k := range options {
			for e := range p.Option(k) {
				add(e.Item, int32(k))
			}
		}
	})
	for j := range items {
		c.count(j, 1)
	}
	return c
}

func (c *choice) breaks(j int) bool {
	item, takers := c.problem.Item(j), c.takers[j]
	if !item.Secondary || len(takers) < 2 {
		return len(takers) < item.Min || len(takers) > item.Max
	}
	return slices.ContainsFunc(takers, func(e cover.Entry) bool { return e.Color == 0 || e != takers[0] })
}

func (c *choice) count(j, by int) {
	if c.breaks(j) {
		c.broken += by
	}
}

func (c *choice) flip(k int) {
	c.chosen[k] = !c.chosen[k]
	for e := range c.problem.Option(k) {
		c.count(int(e.Item), -1)
		takers := c.takers[e.Item]
		if c.chosen[k] {
			c.takers[e.Item] = append(takers, e)
		} else {
			at := slices.Index(takers, e)
			c.takers[e.Item] = slices.Delete(takers, at, at+1)
		}
		c.count(int(e.Item), 1)
	}
}

// onlyBroken returns the item of option k that is broken, if no other item is, and else -1.
func (c *choice) onlyBroken(k int) int {
	for e := range c.problem.Option(k) {
		if c.broken == 1 && c.breaks(int(e.Item)) {
			return int(e.Item)
		}
	}
	return -1
}
