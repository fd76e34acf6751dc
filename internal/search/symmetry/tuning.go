package symmetry

// These numbers choose among the ways to split a search. Whether to look for
// symmetries at all, and for how long, is decided in package portfolio.
const (
	maxSubproblems = 1 << 17 // that a split makes
	maxOrbitItems  = 8       // the largest orbit of items to branch on at once
	maxWays        = 1 << 18 // to cover them
	minOrder       = 1.5     // orders are floats; below this one a group is trivial

	// At a node, so many branchings of each kind are looked at.
	fixedLooks = 3 // on an item that the whole group fixes
	movedLooks = 3 // on an item that it moves
	orbitLooks = 2 // on a whole orbit of items

	minGain       = 1.2 // a branching that shrinks the search by less is dropped
	nearlyAll     = 0.8 // one that gains this part of the group's order ends the looking,
	nearlyFewest  = 1.1 // if its items have at most so many times the fewest options
	manyBranches  = 2e4 // so many branches halve a branching's merit
	clearMerit    = 1.3 // below this, leaving the node alone is a rival
	naturalDegree = 1.5 // an item with at most so many times the fewest options needs no sample

	shortlist       = 3    // the most branchings that are sampled
	closeMerit      = 0.6  // the part of the best merit that they must have
	leaveDiscount   = 1.5  // leaving the node alone counts as the best merit over this
	minSampledShare = 0.05 // a node that is less of the search is not worth a sample
	worthSampling   = 4e6  // nor is a search of less effort

	maxSubsetOrbit = 12  // the most options in an orbit whose subsets are listed
	laterOrbit     = 0.7 // a guess at how much smaller a subproblem is for each orbit that it keeps out,
	furtherOption  = 0.1 // and for each option that it holds

	impliedCost    = 15     // the effort to find the implied items, for each entry
	wayCost        = 80     // the effort to list a way, or to map it by one symmetry
	wayPasses      = 6      // how often that is done to each way, as a rule
	subproblemCost = 10_000 // the effort that a subproblem adds, by starting from the root
)
