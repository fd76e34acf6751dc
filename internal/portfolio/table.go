package portfolio

import (
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/engine/localsearch"
	"github.com/dovetail/dovetail/internal/engine/scaling"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/order"
)

// A row describes an engine.
type row struct {
	name   string // for [Settings.Disable] and [cover.EngineStats]; rows for different cases may share one
	method string // for [cover.Stats]; a tree search describes itself
	can    ability
	saves  saving
	suits  func(*scheduler) bool // nil means always
	share  func(*scheduler, *engine) share
	setup  func(*model.Model) float64 // guesses at the effort of start; nil means none
	least  float64                    // for each entry of the model: a shorter first turn would be of no use
	start  func(*scheduler, resources) (search.Engine, error)
	// serial says that it uses one thread, and can be interrupted and taken up again.
	serial bool
	// partial says that it may give up, although it can both find and refute; or that it optimises, but proves nothing.
	partial bool
}

// An ability is something that an engine can find out. It decides which goals the engine serves.
type ability uint8

const (
	find     ability = 1 << iota // a solution
	refute                       // that there is none
	count                        // how many there are
	list                         // each of them in turn, and then how many that was
	optimize                     // the cheapest ones
	assist                       // nothing, but it makes the tree searches faster

	explore = find | refute | count | list // all that a tree search can
)

// A saving says where an engine keeps its unfinished work.
type saving uint8

const (
	inMemory saving = iota // it is lost when the call ends
	inStash                // see [search.Stash]
	inState                // as subproblems, which any tree search can take up
)

// resources are what an engine is started with.
type resources struct {
	threads int
	memory  *memory.Budget // a part of the call's, which is given back when the engine is closed
	stash   *search.Stash  // nil unless the engine saves its work there
}

// reserve charges an eighth of the memory that is left, for an engine that keeps to a fixed
// amount, and returns how much that is.
func (r resources) reserve() int64 {
	bytes := r.memory.Left() / 8
	r.memory.Take(bytes)
	return bytes
}

// The names of the engines.
const (
	nameLinks       = "dlx"
	nameBitset      = "bitset"
	nameScaling     = "scaling"
	nameFirstBranch = "first-branch"
	nameWeighted    = "weighted"
	nameFirstItem   = "first-item"
	nameFit         = "fit-tables"
	nameSymmetry    = "symmetry"
	nameOrder       = "item-order"
	nameFrontier    = "frontier"
	nameFactoring   = "factoring"
	nameLearning    = "learning"
	nameInOrder     = "learning-in-order"
	nameLocal       = "local-search"
	nameBeam        = "beam"
	nameFolds       = "symmetric-solution"
	nameMatching    = "matching"
	nameResidues    = "residues"
	nameLinear      = "linear-program"
	nameBranch      = "branch-and-bound"
	nameListing     = "listing"
)

// The names of the techniques that are not rows of the table.
const (
	namePresolve   = "presolve"
	nameComponents = "components"
	nameMemo       = "memo"
	nameImpacts    = "impacts"
	nameGaps       = "gaps"
	nameDive       = "dive"
)

// table lists the engines, in the order of their turns. The first tree search that suits a model,
// and can be set up for it, is the first to lead.
func table() []row {
	return []row{
		// Engines with a method of their own, the cheapest first.
		matchingRow(),
		{
			name: nameResidues, method: byResidue, can: refute, start: startResidues,
			share: shares{graph: {60, 1}, sparse: {60, 1}, medium: {60, 1}, dense: {0, 1}, huge: {20, 1}, formula: {0, 0.3}}.of,
		},
		{name: nameLearning, method: byLearning, can: count | refute, suits: isCount, start: startLearning, setup: perEntry(learnSetup), share: learningShare, serial: true},
		{name: nameFrontier, method: byFrontier, can: count | refute, saves: inStash, start: startFrontier, share: frontierShare},
		factoringRow(),
		{
			name: nameLocal, method: "local search", can: find, start: startLocalSearch, setup: perEntry(10),
			share: shares{graph: {2000, 30}, sparse: {300, 0.3}, medium: {100, 0.3}, dense: {0, 0.1}, huge: {30, 0.1}, formula: {0, 0.3}}.of,
		},
		{
			name: nameInOrder, method: byLearning + ", in order", can: find | refute, suits: fillsBoard, start: startLearningInOrder, setup: perEntry(learnSetup),
			share: shares{sparse: {1000, 10}, medium: {1000, 3}}.of,
		},
		{name: nameLearning, method: byLearning, can: find | refute | list, suits: not(isCount), start: startLearning, setup: perEntry(learnSetup), share: learningShare, serial: true},
		{name: nameLinear, method: byReals, can: refute, suits: suitsLinear, start: startLinear, share: linearShare},
		{name: nameBeam, method: "guided search", can: find, start: startBeams, setup: perEntry(100), share: beamShare},
		{
			name: nameFolds, method: byLearning + ", for a symmetric solution", can: find, suits: smallEnoughForSymmetry, start: startFolds, setup: perEntry(symmetrySetup),
			share: shares{graph: {0, 1}, sparse: {0, 1}, medium: {0, 3}, dense: {0, 0.5}, huge: {0, 0.5}}.of,
		},

		// What makes the tree searches faster.
		{name: nameSymmetry, can: assist, suits: maySplit, start: startSymmetry, least: symmetrySetup, share: symmetryShare},
		{name: nameFirstBranch, can: assist, suits: mayBranchFirst, start: startFirstBranch, least: firstBranchSetup, share: firstBranchShare},
		{name: nameOrder, can: assist, suits: hasExactItems, start: startOrder, setup: order.Cost, share: orderShare},

		// Tree searches.
		{name: nameLinks, can: explore, saves: inState, suits: suitsLinks, start: startLinks, setup: perEntry(linksSetup), share: treeShare},
		{name: nameBitset, can: explore, saves: inState, start: startBitset, setup: perEntry(linksSetup), share: treeShare},
		{name: nameLinks, can: explore, saves: inState, suits: not(suitsLinks), start: startLinks, setup: perEntry(linksSetup), share: linksShare},
		{name: nameScaling, can: explore, saves: inState, suits: suitsScaling, start: startScaling, setup: scaling.Cost, share: scalingShare},
		{name: nameWeighted, can: explore, saves: inState, suits: hasExactItems, start: startWeighted, share: treeShare},
		{name: nameFirstItem, can: explore, saves: inState, suits: hasExactItems, start: startFirstItem, share: inOrderShare},
		{name: nameFit, can: explore, saves: inState, suits: suitsFitTables, start: startFitTables, setup: perEntry(100), share: inOrderShare},

		// Optimisers.
		{name: nameLocal, method: "local search", can: optimize, partial: true, start: startImproving, least: 30, share: improvingShare},
		{name: nameBranch, method: "branch and bound", can: optimize, start: startBranchAndBound, share: branchShare},
		{name: nameListing, method: "listing", can: optimize, start: startCostListing, least: 200, share: listingShare},
		{name: nameFrontier, method: byFrontier, can: optimize, start: startWidening, least: 100, share: wideningShare},
	}
}

func (r *row) setupCost(m *model.Model) float64 {
	if r.setup == nil {
		return 0
	}
	return r.setup(m)
}

func perEntry(effort float64) func(*model.Model) float64 {
	return func(m *model.Model) float64 { return effort * float64(m.Entries()) }
}

func not(suits func(*scheduler) bool) func(*scheduler) bool {
	return func(s *scheduler) bool { return !suits(s) }
}

func startLocalSearch(s *scheduler, _ resources) (search.Engine, error) {
	return localsearch.New(s.lifetime, s.model, 1)
}

// Names returns all that [Settings.Disable] takes: the engines, and then the other techniques.
func Names() (names []string) {
	for _, r := range table() {
		if !slices.Contains(names, r.name) {
			names = append(names, r.name)
		}
	}
	return append(names, namePresolve, nameComponents, nameMemo, nameImpacts, nameGaps, nameDive)
}

// answeredBy reports whether one of these engines gave the answer. If components had their
// answers from several, it goes by the one that worked hardest.
func answeredBy(s cover.Stats, names ...string) bool {
	var chief cover.EngineStats
	for _, e := range s.Engines {
		if e.Answered && e.Effort >= chief.Effort {
			chief = e
		}
	}
	return slices.Contains(names, chief.Name)
}
