// Package estimate predicts the size of a count by random descents.
package estimate

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/work"
)

// A Figure is the mean of some samples.
type Figure struct {
	Mean  float64 `json:"mean"`
	Error float64 `json:"error"` // the standard error of the mean
}

// A Prediction is for a count on one thread, without a memo.
type Prediction struct {
	Nodes, Solutions, Seconds Figure
	Samples                   int
	// Count is not nil if the search ended during its trial run. Then the
	// figures are measured, and there are no samples.
	Count *big.Int
}

const (
	// minSamples are drawn however long that takes, for the sake of the errors.
	minSamples = 8
	// A sample is made as wide as leaves time for aimSamples of them.
	aimSamples = 24
	maxWidth   = 1 << 16
)

// Survey calls look with the solver's plan for counting p, and the state that it
// would start from.
func Survey(ctx context.Context, solver cover.Solver, p *cover.Problem, look func(*work.Plan, work.State) error) error {
	called := false
	_, err := solver.Count(work.WithJob(ctx, work.Job{Survey: func(plan *work.Plan, from work.State) error {
		called = true
		return look(plan, from)
	}}), p)
	if err == nil && !called {
		return errors.New("this solver has no search tree to survey")
	}
	return err
}

// Predict samples the solver's search of p for about the given time.
func Predict(ctx context.Context, solver cover.Solver, p *cover.Problem, budget time.Duration, seed uint64) (e Prediction, err error) {
	err = Survey(ctx, solver, p, func(plan *work.Plan, from work.State) (err error) {
		e, err = predict(ctx, plan, from, budget, rand.New(rand.NewPCG(seed, 0)))
		return err
	})
	return e, err
}

func predict(ctx context.Context, plan *work.Plan, from work.State, budget time.Duration, random *rand.Rand) (Prediction, error) {
	// A short real run shows how many seconds a unit of effort takes here. Its
	// first moments are left out, because they go into setting up.
	trial := work.NewRunner(work.NewPool(plan, 1), from)
	over, err := trial.Run(ctx, budget/100, nil)
	warm, warmed := trial.Cost.Effort, trial.Elapsed
	if err == nil && !over {
		over, err = trial.Run(ctx, budget/5, nil)
	}
	if err != nil {
		return Prediction{}, err
	}
	if over {
		solutions, _ := new(big.Float).SetInt(trial.State.Count).Float64()
		return Prediction{
			Nodes: Figure{Mean: float64(trial.Cost.Nodes)}, Solutions: Figure{Mean: min(solutions, work.Huge)},
			Seconds: Figure{Mean: trial.Elapsed.Seconds()}, Count: trial.State.Count,
		}, nil
	}
	pace := (trial.Elapsed - warmed).Seconds() / max(1, trial.Cost.Effort-warm)

	samples, err := draw(ctx, plan, from.Pending, budget-trial.Elapsed, random)
	if err != nil {
		return Prediction{}, err
	}
	return Prediction{
		Nodes:     average(samples, func(e work.Estimate) float64 { return e.Nodes }),
		Solutions: average(samples, func(e work.Estimate) float64 { return e.Solutions }),
		Seconds:   average(samples, func(e work.Estimate) float64 { return e.Effort * pace }),
		Samples:   len(samples),
	}, nil
}

// draw returns independent samples of one width. The narrower ones that find
// that width are thrown away, since their variance would swamp the rest.
func draw(ctx context.Context, plan *work.Plan, pieces []work.Piece, budget time.Duration, random *rand.Rand) ([]work.Estimate, error) {
	s, err := plan.NewSearcher()
	if err != nil {
		return nil, err
	}
	var samples []work.Estimate
	deadline := time.Now().Add(budget)
	for width, since := 1, time.Now(); len(samples) < minSamples || time.Now().Before(deadline); {
		samples = append(samples, plan.Estimate(s, pieces, width, random, func() bool { return ctx.Err() != nil }))
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		each := time.Since(since) / time.Duration(len(samples))
		if width < maxWidth && 2*each < time.Until(deadline)/aimSamples {
			width, since, samples = 2*width, time.Now(), nil
		}
	}
	return samples, nil
}

// average never squares a sample, which might overflow.
func average(samples []work.Estimate, value func(work.Estimate) float64) (f Figure) {
	n := float64(len(samples))
	for _, e := range samples {
		f.Mean += min(value(e), work.Huge) / n
	}
	for _, e := range samples {
		f.Error = math.Hypot(f.Error, min(value(e), work.Huge)-f.Mean)
	}
	f.Error /= math.Sqrt(n * (n - 1))
	return f
}
