package frontier

import (
	"context"
	"math"
	"slices"

	"github.com/dovetail/dovetail/cover"
)

// WithCounter returns a plan in the same order, whose kept item counts the options that marked
// accepts by their numbers in the problem. It returns nil if spend stops it.
//
// The counter is in every table whatever the order. If it were there while an order is chosen,
// its many values would make every plan look slow, and so buy a long search for a better one.
func (p *Plan) WithCounter(ctx context.Context, marked func(id int32) bool, spend func(effort int) bool) (*Plan, error) {
	counter := p.Primary // the secondary items move up by one
	s, err := newSubject(ctx, p.Model.WithCounter(marked, cover.Item{Max: int(p.Options()) + 2}), counter, forTrace)
	if err != nil {
		return nil, err
	}
	l := p.followed
	l.items = slices.Clone(l.items)
	for j, i := range l.items {
		if i >= counter {
			l.items[j]++
		}
	}
	return s.plan(l, math.Inf(1), spend), nil
}
