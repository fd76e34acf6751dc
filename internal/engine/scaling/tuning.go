package scaling

import "github.com/dovetail/dovetail/internal/search/model"

// These numbers affect only the speed.
const (
	rootSteps  = 60  // from no weights at all
	entrySteps = 20  // for a subproblem, from the root's weights
	trialSteps = 100 // the most for a child, from its parent's
	patience   = 200 // a trial ends once it would take more steps than this at its present rate

	sampleSteps  = 9   // the most for a child that is only a sample
	refutedDrop  = 10  // in bits: the entropy that a refuted sample is taken to have lost beyond its last step
	trialEntropy = 38  // in bits: a trial is taken to cost as much as a subtree with this entropy
	entropyPower = 0.2 // a subtree is taken to grow by this many doublings for each bit of entropy

	maxOvertime = 3e7 // the effort for which a node goes on with its trials once it is to pause
)

// The effort of some operations.
const (
	settleCost = 15 // for each option
	loadCost   = 4  // for each row, and word of a set
)

// Cost guesses at the effort of [New], most of which is some 250 steps.
func Cost(m *model.Model) float64 {
	return 60*float64(m.Entries()) + 250*float64(stepCost(m.Entries()/3, int(m.Options()), int(m.Primary)))
}

func stepCost(members, weights, rows int) int {
	cost := members + 2*weights + 15*rows
	if !vectorized {
		cost *= 10
	}
	return cost
}
