package scaling

// These numbers affect only the speed.
const (
	rootSteps  = 60  // from no weights at all
	entrySteps = 20  // for a subproblem, from the root's weights
	trialSteps = 100 // the most for a child, from its parent's
	patience   = 100 // a trial ends once it would take more steps than this at its present rate

	sampleSteps  = 9   // the most for a child that is only a sample
	refutedDrop  = 10  // in bits: the entropy that a refuted sample is taken to have lost beyond its last step
	entropyPower = 0.2 // a subtree is taken to grow by this many doublings for each bit of entropy

	maxOvertime = 3e7 // the effort for which a node goes on with its trials once it is to pause
)

// The effort of some operations.
const (
	settleCost = 15 // for each option
	loadCost   = 4  // for each row, and word of a set
)

func stepCost(members, weights, rows int) int {
	cost := members + 2*weights + 15*rows
	if !vectorized {
		cost *= 10
	}
	return cost
}
