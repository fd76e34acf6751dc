package portfolio

import (
	"math/bits"
	"slices"

	"github.com/dovetail/dovetail/internal/engine/learning"
	"github.com/dovetail/dovetail/internal/search"
)

// startFolds returns an engine that looks for a symmetric solution, by clause learning
// on the model's folds. Each fold gets half the effort of the next smaller one.
func startFolds(s *scheduler, with resources) (search.Engine, error) {
	const maxFolds = 6
	ctx := s.lifetime
	return search.Paced(func(spend func(int) bool) (search.Verdict, error) {
		g, err := s.symmetries(spend)
		if g == nil {
			return search.Verdict{GaveUp: true}, err
		}
		folds, err := g.Folds(ctx, spend)
		if err != nil || len(folds) == 0 {
			return search.Verdict{GaveUp: true}, err
		}
		folds = folds[:min(len(folds), maxFolds)]
		memory := with.reserve()
		settings, solvers := learning.Settings{Memory: memory / int64(len(folds))}, make([]*learning.Solver, len(folds))
		for turn := uint(1); len(folds) > 0 && spend(search.PollEffort); turn++ {
			j := bits.TrailingZeros(turn) % len(folds)
			if solvers[j] == nil {
				formula, err := learning.FromModel(ctx, folds[j].Model)
				if err != nil {
					return search.Verdict{}, err
				}
				solvers[j] = formula.NewSolver(settings)
				spend(learnSetup * folds[j].Entries())
			}
			switch solvers[j].Search(search.PollEffort) {
			case learning.Found:
				return search.Verdict{Found: true, Solution: folds[j].Unfold(solvers[j].Chosen())}, nil
			case learning.Done:
				folds, solvers = slices.Delete(folds, j, j+1), slices.Delete(solvers, j, j+1)
			}
		}
		return search.Verdict{GaveUp: true}, nil
	}), nil
}
