package dovetail

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/conflict"
	"github.com/dovetail/dovetail/internal/draw/picture"
	"github.com/dovetail/dovetail/internal/portfolio"
	"github.com/dovetail/dovetail/internal/view"
)

// A Conflict is some items that cannot all be satisfied, even if nothing is asked of the others.
type Conflict struct {
	Items []string // their names in [Instance.Problem]
	With  []int    // the options of [Options.With] that take part
	// Least says that none of them can be spared. Another conflict may still have fewer.
	Least bool
	Words string // a sentence on each line

	in      *Instance
	view    view.View
	numbers []int // of the items
}

// Explain says why there is no solution, or returns nil if there is one. If it is cut short
// after it has seen that there is none, it returns the conflict so far beside the error.
func (in *Instance) Explain(ctx context.Context, o Options) (*Conflict, error) {
	with := slices.Compact(slices.Sorted(slices.Values(o.With)))
	o.With = nil // which would hide the items that those options take
	ctx, q, err := in.ask(ctx, o, kind{name: "explain"})
	if err != nil {
		return nil, err
	}
	defer q.done()
	p, err := insisting(q.problem, with)
	if err != nil {
		return nil, err
	}
	found, err := conflict.Find(ctx, p, q.solver, cmp.Or(max(0, o.Memory), portfolio.DefaultMemory))
	if found == nil || err != nil && !CutShort(err) {
		return nil, blame(err)
	}
	c := &Conflict{Items: []string{}, Least: found.Least, in: in, view: q.view}
	for _, i := range found.Items {
		if own := q.problem.NumItems(); i >= own {
			c.With = append(c.With, with[i-own])
		} else {
			c.numbers, c.Items = append(c.numbers, i), append(c.Items, p.Item(i).Name)
		}
	}
	c.Words = view.TellConflict(q.view, c.numbers, c.With, c.Least)
	return c, err
}

// insisting returns p with one more item for each of some options, which only that option covers.
func insisting(p *cover.Problem, with []int) (*cover.Problem, error) {
	if len(with) == 0 {
		return p, nil
	}
	if _, err := p.Assume(with, nil); err != nil {
		return nil, refusef("--with or --without: %w", err)
	}
	b := p.Part(lists.Numbers(p.NumItems()), nil).Builder()
	b.AnyNames = true
	for k := range p.NumOptions() {
		option := slices.Collect(p.Option(k))
		if _, insists := slices.BinarySearch(with, k); insists {
			own := b.Primary(p.UnusedName(fmt.Sprint("option ", k)))
			if slices.ContainsFunc(option, func(e cover.Entry) bool { return !p.Item(int(e.Item)).Secondary }) {
				option = append(option, own)
			}
		}
		b.Option(option...)
	}
	return b.Build()
}

// Draw pictures a puzzle's board with the conflict's cells shaded, and the conflict's pieces.
func (c *Conflict) Draw(ctx context.Context) (*Picture, error) {
	puzzle, ok := c.view.(view.Tiling)
	if !ok {
		return nil, errNoCells
	}
	return abandon.Value(ctx, func() (*Picture, error) {
		sheet, err := picture.Conflict(c.in.title(), puzzle.Puzzle, puzzle.Encoding, c.numbers, c.Words)
		if err != nil {
			return nil, blame(err)
		}
		return &Picture{*sheet}, nil
	})
}

var errNoCells = refusef("--svg needs a puzzle: a problem alone has no board to draw")
