package search

import (
	"context"
	"math/big"

	"github.com/dovetail/dovetail/cover"
)

// An Engine is a method that is not a tree search, at work on one model. A tree
// search is a [Plan] instead, and can hand its unexplored part to another. An
// Engine keeps its progress to itself, and has nothing to show until it has the
// answer.
type Engine interface {
	// Run goes on for about so much effort from where it left off.
	Run(ctx context.Context, effort float64) (Verdict, error)
	// Close frees the engine, and adds the work that it has done to stats.
	Close(stats *cover.Stats)
}

// A Tallier is an [Engine] that tells its nodes after each Run, so that a watcher sees them.
// Its Close does not add them.
type Tallier interface {
	Nodes() uint64 // so far
}

// A Verdict is what an [Engine] has found out. The zero value is "nothing yet".
type Verdict struct {
	Found    bool
	Solution []int32  // options of the model, if Found
	Count    *big.Int // the number of solutions, unless nil; 0 refutes the model
	Left     float64  // a guess at the effort to go, or 0 if it has none
	Draft    float64  // until it has one, a guess that may be far too high, or 0
	Rough    bool     // Left or Draft may be wrong by far too much to show to a user
	GaveUp   bool     // more effort would not help
	Done     bool     // it has itself given the call its answer
	Spent    float64  // the effort that it took, or 0 if that is about what it was given
	Needs    float64  // a shorter turn would be of no use to it
}
