package scaling

import (
	"context"
	"errors"
	"sync"

	"github.com/dovetail/dovetail/internal/search"
)

// An Engine makes searchers for one model.
type Engine struct {
	*system
	finishing *search.Plan

	root     node
	possible bool      // the root has not been refuted
	ease     []float32 // for each group; see measure
	first    int32     // the item to branch on at the root

	// A pause leaves here the rows' weights for each subproblem that it makes, by a hash of the
	// options that are in. Any weights are right, so a collision costs only time.
	starts sync.Map
}

// ErrNoPieces refuses a model in which no set of items shares out most of the options, as the
// pieces of a puzzle do. The slack would then be too large to prune.
var ErrNoPieces = errors.New("the model has nothing like pieces")

// New prepares to search the model of another plan, which is to finish the nodes.
func New(ctx context.Context, finishing *search.Plan) (*Engine, error) {
	sys, err := newSystem(ctx, finishing.Model)
	if err != nil {
		return nil, err
	}
	if !sys.mostlyWhole() {
		return nil, ErrNoPieces
	}
	return newEngine(ctx, sys, finishing), ctx.Err()
}

func newEngine(ctx context.Context, sys *system, finishing *search.Plan) *Engine {
	e := &Engine{system: sys, finishing: finishing}
	e.root = node{room: sys.Max, out: make([]uint64, sys.words), rows: make([]int32, len(sys.rows))}
	s := &searcher{Engine: e, task: &search.Task{Poll: func() search.Signal {
		if ctx.Err() != nil {
			return search.Quit
		}
		return search.Continue
	}}}
	e.possible = s.scale(&e.root, rootSteps)
	if e.possible {
		s.prepare(&e.root)
		e.ease = s.measure(&e.root)
		e.first = s.choose(&e.root)
	}
	return e
}

// FirstItem returns the exact item that the search would branch on first. The model must have one.
func (e *Engine) FirstItem() int32 { return e.first }

// Plan returns the engine in the form that a [search.Pool] runs.
func (e *Engine) Plan() *search.Plan {
	return &search.Plan{Model: e.Model, Name: "scaling", Method: "iterative scaling", Unsampled: true, NewSearcher: func() (search.Searcher, error) {
		finisher, err := e.finishing.NewSearcher()
		return &searcher{Engine: e, finisher: finisher}, err
	}}
}
