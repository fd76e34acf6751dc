package portfolio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// One factor with no solution makes the others' counts needless. So each first gets a short count,
// and those with no solution yet then look for one, for ever longer. That search is not saved, so it has a limit.
const (
	firstProbe  = 1e7
	probeGrowth = 8
	maxProbe    = 5e9
)

// A multiplication counts a product, one factor at a time.
type multiplication struct {
	call     *search.Call
	driver   search.Driver
	before   *big.Int // the solutions that the call had counted apart from the product
	given    []int32
	finished []*big.Int // the weight, and the counts of the finished factors
	factors  []*factor
	zero     bool // some factor has no solution
}

type factor struct {
	search.Factor
	model    *model.Model
	done     bool    // its count is among the finished ones
	solvable bool    // it is known to have a solution
	left     float64 // a guess at the seconds that it has to go
}

// multiply carries out a Count or a Survey of a product, whose factors have the
// given models.
func multiply(ctx context.Context, c *search.Call, d search.Driver, p search.Product, models []*model.Model) error {
	x := multiplication{call: c, driver: d, before: c.State.Count, given: p.Given, finished: []*big.Int{p.Weight}}
	for j, f := range p.Factors {
		x.factors = append(x.factors, &factor{Factor: f, model: models[j], solvable: f.AtLeast().Sign() > 0})
	}
	stages := []func(context.Context) error{x.countSmall, x.probe, x.countRest}
	if c.Goal == search.Survey {
		stages = []func(context.Context) error{x.countSmall, x.survey}
	}
	var err error
	for _, stage := range stages {
		if err = stage(ctx); err != nil {
			break
		}
	}
	c.State = x.state()
	if len(models) > 1 {
		c.Stats.Method = fmt.Sprintf("%d components, the last by %s", len(models), c.Stats.Method)
	}
	return err
}

// open returns the factors that remain to be counted.
func (x *multiplication) open() []*factor {
	if x.zero {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(x.factors), func(f *factor) bool { return f.done })
}

// state returns the call's state as it now stands.
func (x *multiplication) state() search.State {
	x.finished = []*big.Int{search.Multiply(x.finished)}
	product := &search.Product{Given: x.given, Weight: x.finished[0]}
	for _, f := range x.open() {
		product.Factors = append(product.Factors, f.Factor)
	}
	if len(product.Factors) == 0 {
		return search.State{Count: new(big.Int).Add(x.before, product.Weight)}
	}
	return search.State{Count: x.before, Product: product}
}

// nest carries out a request on one factor. It is no error if the request's own
// limit ends it, and then the result is not complete.
func (x *multiplication) nest(ctx context.Context, f *factor, request search.Request) (r search.Answer, complete bool, err error) {
	if x.call.WatchDue() { // as it can be after many factors, each too small to be paused
		x.call.State = x.state()
		err = x.call.Spend(ctx, 0)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return search.Answer{State: f.State}, false, err
	}
	r, err = x.call.Nest(ctx, x.driver, f.model, request, func(p search.Progress) search.Progress {
		if request.Goal == search.Count {
			f.State, f.left = p.State, p.Left
		}
		p.State, p.Left = x.state(), 0
		for _, other := range x.open() {
			p.Left += other.left
		}
		return p
	})
	x.call.Stats.Method = r.Stats.Method
	if errors.Is(err, search.ErrLimit) && !x.call.Exhausted() {
		return r, false, nil
	}
	return r, err == nil, err
}

// count goes on with a factor's count, for so much effort, or to the end if that is 0.
func (x *multiplication) count(ctx context.Context, f *factor, limit float64) error {
	from := f.State
	r, complete, err := x.nest(ctx, f, search.Request{Goal: search.Count, From: &from, Limit: limit})
	f.State, f.left, f.solvable = r.State, r.Left, f.solvable || r.State.AtLeast().Sign() > 0
	switch {
	case complete:
		x.finish(f, r.State.Count)
	case err == nil && len(from.Pending) == 1:
		f.State = from // symmetry can be used only from a single subproblem
	}
	return err
}

func (x *multiplication) finish(f *factor, count *big.Int) {
	f.done, x.finished, x.zero = true, append(x.finished, count), count.Sign() == 0
}

// countSmall gives every factor a short count.
func (x *multiplication) countSmall(ctx context.Context) error {
	for j, f := range x.factors {
		alone := j == len(x.factors)-1 && len(x.open()) == 1
		if x.zero || alone && x.call.Goal == search.Count {
			break
		}
		if err := x.count(ctx, f, firstProbe); err != nil {
			return err
		}
	}
	return nil
}

// probe looks for a solution of each factor that has shown none, so that one that
// is quickly refuted does not wait behind a long count. The last such factor needs
// no probe, since it is counted first.
func (x *multiplication) probe(ctx context.Context) error {
	for limit := float64(firstProbe); limit <= maxProbe; limit *= probeGrowth {
		unsettled := slices.DeleteFunc(x.open(), func(f *factor) bool { return f.solvable })
		if len(unsettled) < 2 {
			break
		}
		for _, f := range unsettled {
			r, complete, err := x.nest(ctx, f, search.Request{Goal: search.First, Limit: limit})
			f.solvable = r.Found
			if complete && !r.Found {
				x.finish(f, new(big.Int))
			}
			if err != nil || x.zero {
				return err
			}
		}
	}
	return nil
}

// countRest finishes the count, beginning with the factors that may have no solution.
func (x *multiplication) countRest(ctx context.Context) error {
	for _, solvable := range []bool{false, true} {
		for _, f := range x.open() {
			if x.zero || f.solvable != solvable {
				continue
			}
			if err := x.count(ctx, f, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

// survey outlines the factors that are too large to have been counted.
func (x *multiplication) survey(ctx context.Context) error {
	var trees []search.Tree
	open := x.open()
	for _, f := range open {
		r, _, err := x.nest(ctx, f, search.Request{Goal: search.Survey, Limit: surveyEffort / float64(len(open))})
		if err != nil {
			return err
		}
		trees = append(trees, r.Outline.Trees...)
	}
	s := x.state()
	x.call.Outline = search.Outline{Count: s.Count, Product: s.Product, Trees: trees}
	return nil
}
