// Package estimate predicts the size of a count.
//
// It has two sources. Random descents (sample.go) give the nodes of the solver's first search
// tree, without bias, and stretches of that search give the CPU time of a node. A trial run of
// the real count (trial.go) knows what the memo, another strategy or dynamic programming may
// save, but its forecast is far rougher. Neither is a bound.
package estimate

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/cputime"
	"github.com/dovetail/dovetail/internal/search"
)

// A Figure is the mean of some samples.
type Figure struct {
	Mean  float64 `json:"mean"`
	Error float64 `json:"error"` // the standard error of the mean
}

// A Range is where a figure is likely to lie.
type Range struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// A Prediction is for one count. Its seconds are CPU time on one thread.
type Prediction struct {
	// These are sampled, so they know of no memo and no change of strategy.
	Nodes, Solutions, Seconds Figure
	Samples                   int
	// Forecast is the solver's own guess at its seconds, which does know of them. It
	// is 0 unless it held steady in a trial run, and is far below Seconds.
	Forecast float64
	// Range is for the seconds of the real count, with all that is known.
	Range Range
	// Count is not nil if the trial run ended. Then the figures are measured.
	Count *big.Int
}

// Predict studies a count of p for about the given time. The driver should be set
// to one thread.
func Predict(ctx context.Context, d search.Driver, p *cover.Problem, budget time.Duration, seed uint64) (Prediction, error) {
	t, err := try(ctx, d, p, budget/3, budget)
	if err != nil {
		return Prediction{}, err
	}
	if t.count != nil {
		return measured(t.count, t.stats, t.seconds), nil
	}
	watch := cputime.Start()
	survey, err := d.Run(ctx, p, search.Request{Goal: search.Survey})
	if err != nil {
		return Prediction{}, err
	}
	outline, random := survey.Outline, rand.New(rand.NewPCG(seed, 0))
	if len(outline.Trees) == 0 { // every component was small enough to count
		return measured(outline.Count, survey.Stats, max(watch.Seconds(), t.seconds)), nil
	}
	e := Prediction{Solutions: Figure{Mean: 1}, Samples: math.MaxInt}
	if outline.Product != nil {
		e.Solutions.Mean = float(outline.Product.Weight)
	}
	for _, tree := range outline.Trees {
		one, err := sample(ctx, tree, (budget-budget/3)/time.Duration(len(outline.Trees)), random)
		if err != nil {
			return Prediction{}, err
		}
		e.Nodes, e.Seconds, e.Solutions = e.Nodes.plus(one.Nodes), e.Seconds.plus(one.Seconds), e.Solutions.times(one.Solutions)
		e.Samples = min(e.Samples, one.Samples)
	}
	return e.with(t), nil
}

// How many times too high or too low a figure may well be.
const (
	// The cost of a node differs from place to place, and other engines take some of the time.
	sampledSlack = 1.6
	// A solver with a choice of methods may come on a better one after its trial.
	strategySlack = 3
	// A forecast from the first moments is more often too high than too low.
	forecastAbove, forecastBelow = 10, 5
)

// with completes a sampled prediction by a trial that did not end.
func (e Prediction) with(t trial) Prediction {
	// The count is known to take longer than the trial. If the samples say less, they have missed something.
	if e.Seconds.Mean < 2*t.seconds {
		e.Seconds = Figure{2 * t.seconds, max(e.Seconds.Error, t.seconds)}
	}
	// Most samples are too low and a few are far too high, so the range reaches further up than down.
	mean, spread := e.Seconds.Mean, e.Seconds.Error/e.Seconds.Mean
	e.Range = Range{mean / sampledSlack / (1 + 2*spread), mean * sampledSlack * (1 + 6*spread)}
	if len(t.stats.Engines) > 1 {
		e.Range.Low /= strategySlack
	}
	if t.leader.Tree {
		e.Range.Low /= t.leader.Runner.Gain()
	} else { // the tree search gets only a part of the time, and the engine that gets most may end at any moment
		e.Range = Range{0, e.Range.High * t.slowdown()}
	}
	if t.forecast > 0 {
		e.Range.Low = min(e.Range.Low, t.forecast/forecastAbove)
	}
	// A plain search forecasts by the same sampling, with fewer samples, so it can differ only by chance.
	plain := len(t.stats.Engines) <= 1 && t.leader.Tree && t.leader.Runner.Gain() <= 1
	if !plain && t.steady && t.forecast < mean/3 {
		e.Forecast = t.forecast
		e.Range.Low = t.forecast / forecastAbove
		if !t.leader.Tree { // what a memo will save is too uncertain for that
			e.Range.High = min(e.Range.High, t.forecast*forecastBelow)
		}
	}
	e.Range = Range{max(e.Range.Low, t.seconds), min(e.Range.High, search.Huge)}
	return e
}

// plus returns the sum of two independent figures.
func (f Figure) plus(g Figure) Figure {
	return Figure{min(f.Mean+g.Mean, search.Huge), math.Hypot(f.Error, g.Error)}
}

// times returns their product.
func (f Figure) times(g Figure) Figure {
	spread := math.Hypot(math.Hypot(f.Error*g.Mean, f.Mean*g.Error), f.Error*g.Error)
	return Figure{min(f.Mean*g.Mean, search.Huge), min(spread, search.Huge)}
}

func float(n *big.Int) float64 {
	x, _ := new(big.Float).SetInt(n).Float64()
	return min(x, search.Huge)
}

func measured(count *big.Int, stats cover.Stats, seconds float64) Prediction {
	return Prediction{
		Nodes: Figure{Mean: float64(stats.Nodes)}, Solutions: Figure{Mean: float(count)},
		Seconds: Figure{Mean: seconds}, Range: Range{seconds, seconds}, Count: count,
	}
}
