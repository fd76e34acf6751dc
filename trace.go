package dovetail

import (
	"context"
	"iter"

	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/solvers"
	"github.com/dovetail/dovetail/internal/view"
)

// A Step is a node of a search: the option that was tried, and the item to be branched on next.
// As JSON it has the keys of the command's trace --json.
type Step = view.Step

// Tried is the option that led to a [Step].
type Tried = view.Tried

// Trace yields the steps that the solver dlx or backtrack takes, of which dlx is the default here.
// Those up to the first that is Solved are the nodes of [Instance.Solve] on one thread, and all of
// them are those of [Instance.List]. A formula's projection is ignored.
// A puzzle that needs no search has no steps.
//
// It yields up to [Options.Limit] steps. An error is yielded last. Leaving the loop stops the search.
func (in *Instance) Trace(ctx context.Context, o Options) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		wanted := true
		err := in.trace(ctx, o, func(s Step) bool {
			wanted = yield(s, nil) && s.Number != o.Limit
			return wanted
		})
		if err != nil && wanted {
			yield(Step{}, err)
		}
	}
}

func (in *Instance) trace(ctx context.Context, o Options, give func(Step) bool) error {
	if o.Solver == "" {
		o.Solver = "dlx"
	}
	if o.Custom != nil || !solvers.Can(o.Solver, solvers.Steps) {
		return refusef("trace needs --solver %s, whose searches go one option at a time", solvers.Phrase(solvers.Steps, "or"))
	}
	ctx, q, err := in.ask(ctx, o, kind{name: "trace", tilings: true})
	if err != nil {
		return err
	}
	defer q.done()
	if puzzle, ok := q.view.(view.Tiling); ok && puzzle.Impossible() != "" {
		return nil
	}
	narrator := view.NewNarrator(q.view, q.problem)
	var wrong error
	err = solvers.Driver(q.solver).Trace(ctx, q.problem, func(s search.Step) bool {
		if s.Item == search.NoItem {
			_, wrong = q.accept(ctx, s.Solution)
		}
		return wrong == nil && give(narrator.Describe(s))
	})
	if wrong != nil {
		return wrong
	}
	return blame(err)
}
