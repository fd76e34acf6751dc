package portfolio

import (
	"context"

	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A kind is a class of models on which the engines do about equally well.
//
// It goes mostly by how many others an option rules out. The fewer they are, the cheaper a step of
// clause learning or local search is, and the more a learnt clause says. Where they are many, as
// in a puzzle of many different pieces, the beam search does best.
type kind uint8

const (
	graph   kind = iota // no option has more than two items
	sparse              // an option rules out under 100 others,
	medium              // under 1,500,
	dense               // or more
	huge                // it is dense, and so large that a tree search is too slow to be tried first
	formula             // most of it is clauses
	kinds
)

// A shape is what the shares depend on.
type shape struct {
	kind kind
	// board says that it takes many options to cross the model. Clause learning cannot count
	// across such a distance, but a linear program can.
	board bool
	// local says that a conflict is likely to involve a small part of a solution, so that a learnt
	// clause serves again and again, while a tree search meets the same conflict in each branch.
	local bool
	// rationed says that one item limits how often options from all over the model are used, as with
	// the gaps of a packing. No short clause says that a search has been wasteful, but a score does.
	rationed bool
	// large and sparse is where the setup of a tree search would cost as much as dynamic programming.
	largeAndSparse bool
}

const sparseClashes = 100

func shapeOf(ctx context.Context, m *model.Model, goal search.Goal) (s shape) {
	if goal == search.Optimize {
		return s
	}
	if m.IsFormula() {
		return shape{kind: formula}
	}
	clashes := m.Clashes()
	switch {
	case m.IsGraph():
		s.kind = graph
	case clashes < sparseClashes:
		s.kind = sparse
	case clashes < 1500:
		s.kind = medium
	case m.Entries() < 500_000 || m.Options() < 20_000: // long options cost bitsets little
		s.kind = dense
	default:
		s.kind = huge
	}
	s.local = s.kind == sparse && m.Exact >= 200 || s.kind == medium && m.Exact >= 1000
	s.rationed = goal == search.First && m.HasRation()
	s.largeAndSparse = m.Entries() >= 8000 && clashes < sparseClashes
	s.board = (goal == search.First && (s.kind == sparse || s.kind == medium) || s.local) && m.Span(ctx) >= 12
	return s
}

// isTiny reports whether Dancing Links would end before anything else is set up.
func isTiny(m *model.Model) bool { return m.Options() <= 8 }

func hasExactItems(s *scheduler) bool { return s.model.Exact > 0 }

// fillsBoard reports whether the call seeks one solution of a board.
func fillsBoard(s *scheduler) bool { return s.board && s.call.Goal == search.First }

func isCount(s *scheduler) bool { return s.call.Goal == search.Count }

// countsModels reports whether the call counts a formula's models.
func countsModels(s *scheduler) bool { return s.kind == formula && isCount(s) }
