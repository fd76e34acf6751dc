package frontier

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// Optimize finishes the state, and makes the ranking final.
func (s *Solver) Optimize(ctx context.Context, ranking *optimum.Ranking) error {
	err := s.eachRun(ctx, forCosts, func(r *Run) (*big.Int, error) {
		_, err := r.Cheapest(ranking, ranking.Prices(r.Model, ranking.Taxes(r.Model)), math.MaxInt)
		return new(big.Int), err
	})
	if err == nil {
		ranking.Raise(optimum.Beyond)
	}
	return err
}

// Cheapest makes a run of a plan from [ChooseForCosts], with tables of about so many states at most,
// and offers its best solutions to the ranking. It returns a bound on those that it may
// have missed, which is [optimum.Beyond] if the width was enough.
//
// A width for which the tables of a [history] would not fit gives only the bound. If the
// solutions themselves do not fit, it offers the best of them and fails with [ErrTooWide].
func (r *Run) Cheapest(ranking *optimum.Ranking, prices *optimum.Prices, width int) (bound int64, err error) {
	allowance := prices.Allowance(ranking.Cutoff())
	if allowance < 0 {
		return optimum.Beyond, nil
	}
	r.scoring = &scoring{Prices: prices, allowance: uint64(allowance), width: width, dropped: noPenalty}
	t := retrace{history: r.newHistory(), size: ranking.Size()}
	traced := width == math.MaxInt || float64(width)*float64(8*(r.words+1)*(2*t.stride+8)) < float64(r.memory.Left())
	step := r.step
	if traced {
		step = t.forward
	}
	for r.done < len(r.steps) {
		err := step()
		if err != nil || r.top().n == 0 {
			return prices.Bound(int64(r.scoring.dropped)), err
		}
	}
	if !traced {
		return prices.Bound(int64(min(r.scoring.dropped, r.top().counts[0]))), nil
	}
	bound, t.suffixes = prices.Bound(int64(r.scoring.dropped)), []suffix{{r.top().counts[0], &chain{}, nil}}
	defer func() { r.memory.Take(-t.charged) }()
	if err := t.backward(t.back); err != nil {
		return 0, err
	}
	for _, s := range t.suffixes {
		var options []int32
		for c := s.options; c != nil; c = c.next {
			options = append(options, c.value)
		}
		ranking.Offer(search.Solution(r.Model, options))
		if !r.spend(50 * (len(options) + len(r.Forced))) {
			return 0, ErrStopped
		}
	}
	if t.size < ranking.Size() {
		return 0, ErrTooWide
	}
	return bound, nil
}

// A retrace follows the cheapest solutions back through a run's steps.
type retrace struct {
	*history
	size     int // the most suffixes to keep
	suffixes []suffix
	links    int64 // at least as many as their chains of options have
	counted  int32 // how often those have been counted
	charged  int64 // bytes of the budget
}

// A suffix is the later steps of a solution. The tables say exactly what the best earlier
// steps would add, so the best few suffixes are those of the best few solutions.
type suffix struct {
	penalty uint64 // of that best whole
	states  *chain // that it starts from, one for each table of the stack, from the top down
	options *chain
}

// A chain is a list that shares its tail with others.
type chain struct {
	value   int32
	counted int32 // see [retrace]
	next    *chain
}

// back extends the suffixes by a step.
func (t *retrace) back(step int) error {
	made := t.tables[step]
	from, other := t.sources(step)
	states, waiting := groupBy(t.suffixes, func(x suffix) int32 { return x.states.value })
	t.suffixes = t.suffixes[:0]
	err := t.edgesInto(step, states, func(e edge, k int) bool {
		t.extend(waiting[k], e, e.total(from, other)-made.counts[states[k]], other != nil)
		return t.spend(10 * len(waiting[k]))
	})
	if err != nil {
		return err
	}
	t.keepBest()
	for j := step - 1; j >= 0 && t.steps[j].kind == begin; j-- { // their tables leave the stack
		for k := range t.suffixes {
			t.suffixes[k].states = t.suffixes[k].states.next
		}
	}
	t.fitBudget()
	return nil
}

// extend adds the suffixes that take an edge, which costs so much more than the best
// into its state. Those that are waiting there are in order.
func (t *retrace) extend(waiting []suffix, e edge, extra uint64, joins bool) {
	for _, x := range waiting {
		x.penalty += extra
		if x.penalty > t.scoring.allowance {
			break
		}
		x.states = &chain{value: int32(e.state), next: x.states.next}
		if joins {
			x.states = &chain{value: int32(e.other), next: x.states}
		}
		if e.option >= 0 {
			x.options = &chain{value: e.option, next: x.options}
			t.links++
		}
		t.suffixes = append(t.suffixes, x)
		if len(t.suffixes) > 2*t.size {
			t.keepBest()
		}
	}
}

func (t *retrace) keepBest() {
	slices.SortFunc(t.suffixes, func(a, b suffix) int { return cmp.Compare(a.penalty, b.penalty) })
	t.spend(30 * len(t.suffixes))
	keep := min(len(t.suffixes), t.size)
	clear(t.suffixes[keep:])
	t.suffixes = t.suffixes[:keep]
}

// fitBudget charges for the suffixes. While they do not fit, it drops the worse half for good.
// It asks for twice what they take, so that they are seldom counted.
func (t *retrace) fitBudget() {
	const suffixBytes, linkBytes, free = 160, 16, 1 << 20
	bytes := func() int64 { return suffixBytes*int64(len(t.suffixes)) + linkBytes*t.links - free }
	for len(t.suffixes) > 1 && bytes() > t.charged {
		t.countLinks()
		more := max(0, 2*bytes()+free-t.charged)
		if t.memory.Take(more) {
			t.charged += more
			return
		}
		t.size = len(t.suffixes) / 2
		t.keepBest()
	}
}

func (t *retrace) countLinks() {
	t.links = 0
	t.counted++
	for _, x := range t.suffixes {
		for c := x.options; c != nil && c.counted != t.counted; c = c.next {
			c.counted = t.counted
			t.links++
		}
	}
	t.spend(5 * int(min(t.links, 1<<28)))
}
