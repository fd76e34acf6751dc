package scaling

// These numbers affect only the speed.
const (
	rootSteps  = 60  // from no weights at all
	entrySteps = 20  // for a subproblem, from the root's weights
	trialSteps = 100 // the most for a child, from its parent's
	patience   = 50  // a trial ends once it would take more steps than this at its present rate

	measuredGroups = 16 // so many have their hardness sampled,
	samples        = 8  // each by so many trials
	sampleSteps    = 15 // of at most so many steps
	refutedDrop    = 10 // in bits: what a refuted sample is taken to have lost beyond its last step

	// A child's subtree is taken to grow as these powers: of its option's value, of the inverse
	// of the hardness of that option's group, and once it has been tried, of its slack.
	valuePower    = 0.8
	hardnessPower = 0.2
	slackPower    = 0.12

	maxOvertime = 3e7 // the effort for which a node goes on with its trials once it is to pause
)

// The effort of some operations.
const (
	settleCost = 15 // for each option
	loadCost   = 2  // for each option and row
)

func stepCost(members, weights, rows int) int {
	cost := members + weights + 10*rows
	if !vectorized {
		cost *= 10
	}
	return cost
}
