package dovetail

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/auto"
	"github.com/dovetail/dovetail/cover/longrun"
	"github.com/dovetail/dovetail/internal/geometry/tilecheck"
	"github.com/dovetail/dovetail/internal/longrun/checkpoint"
	"github.com/dovetail/dovetail/internal/longrun/progress"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/solvers"
	"github.com/dovetail/dovetail/internal/view"
)

// A kind of question decides which form of the instance's problem is searched.
type kind struct {
	name    string // as the command has it
	costs   bool   // a puzzle's pieces get their default cost
	classes bool   // it can heed Options.Distinct
	// counts says that it matters how many solutions there are, and not only what they are.
	counts bool
	// tilings says that it can be answered from a puzzle's tilings, however they are found.
	tilings  bool
	noSolver bool // it ignores Options.Solver
}

var (
	solving  = kind{name: "solve", classes: true, tilings: true}
	counting = kind{name: "count", classes: true, counts: true, tilings: true}
	listing  = kind{name: "list", classes: true, counts: true, tilings: true}
)

// A question is an instance and some options, ready for a solver.
type question struct {
	Options
	in     *Instance
	kind   kind
	route  route
	solver cover.Solver
	began  time.Time
	done   func() // frees the timer of Options.Timeout

	// These are set by encode.
	view    view.View
	problem *cover.Problem // under the assumptions
	took    time.Duration

	tried   cover.Stats        // of a search on outlines that gave way to the solver
	checker *tilecheck.Checker // made when it is first needed

	// These are nil unless the problem is a formula's projection; see projection.go.
	shown       []bool
	unprojected *cover.Problem
}

// ask prepares a question, and returns the context for its search. Unless there is an
// error, the caller calls done afterwards.
func (in *Instance) ask(ctx context.Context, o Options, k kind) (context.Context, *question, error) {
	ctx, q, err := in.begin(ctx, o, k)
	if err != nil {
		return nil, nil, err
	}
	if err := q.encode(ctx); err != nil {
		q.done()
		return nil, nil, err
	}
	return ctx, q, nil
}

// begin is ask for a question that may need no encoding.
func (in *Instance) begin(ctx context.Context, o Options, k kind) (context.Context, *question, error) {
	ctx, done := o.limit(ctx)
	q := &question{Options: o, in: in, kind: k, began: time.Now(), done: done}
	if err := q.prepare(ctx); err != nil {
		done()
		return nil, nil, err
	}
	return cover.WithStats(ctx, func(s cover.Stats) { cover.ReportStats(ctx, q.complete(s)) }), q, nil
}

// complete adds to a search's statistics what was done before it.
func (q *question) complete(s cover.Stats) cover.Stats {
	if q.view != nil {
		s.Items, s.Options, s.Encode = q.view.Problem().NumItems(), q.view.Problem().NumOptions(), q.took
	}
	if q.tried.Engines != nil {
		s.Setup, s.Search, s.Nodes = s.Setup+q.tried.Setup, s.Search+q.tried.Search, s.Nodes+q.tried.Nodes
		s.Engines, s.Method = slices.Concat(q.tried.Engines, s.Engines), s.Method+", after a try on outlines"
	}
	puzzle, _ := q.view.(view.Tiling)
	if d := cmp.Or(q.route.division, puzzle.Division); d != nil {
		s.Method += fmt.Sprintf(", with lengths divided by %d", d.Factor)
	}
	return s
}

func (o Options) limit(ctx context.Context) (_ context.Context, done func()) {
	if o.Timeout > 0 {
		return context.WithTimeout(ctx, o.Timeout)
	}
	return ctx, func() {}
}

func (q *question) prepare(ctx context.Context) (err error) {
	switch {
	case q.Distinct && q.in.Puzzle() == nil:
		return refusef("--distinct needs a puzzle: a problem alone has no board to turn")
	case q.Distinct && !q.kind.classes:
		return refusef("%s cannot go with --distinct", q.kind.name)
	case q.kind.counts && q.in.Countable() != nil:
		return q.in.Countable()
	}
	q.solver, err = q.Options.solver()
	if err != nil {
		return err
	}
	if q.solver == nil { // the solver is outline, and any will do for a puzzle that needs no search
		q.solver = auto.Solver{}
	}
	q.route, err = q.in.route(ctx, q.Options, q.kind)
	return err
}

// encode makes the problem for the solver.
func (q *question) encode(ctx context.Context) (err error) {
	began := time.Now()
	if q.route.division != nil {
		q.view, err = q.in.dividedView(ctx, q.route.division)
	} else {
		q.view, err = q.in.view(ctx)
	}
	q.took = time.Since(began)
	if err != nil {
		return err
	}
	q.problem = q.view.Problem()
	if q.kind.costs {
		q.problem, err = q.in.ProblemWithCosts(ctx)
	}
	if err != nil {
		return err
	}
	if q.assumes() {
		q.problem, err = q.problem.Assume(q.With, q.Without)
	}
	if err != nil {
		return refusef("--with or --without: %w", err)
	}
	if q.kind.counts && q.in.file.Shown != nil {
		return q.project(ctx)
	}
	return nil
}

// sum returns what must be counted: the problem, and for classes the symmetric tilings too.
func (q *question) sum(ctx context.Context) (cover.Sum, error) {
	if !q.Distinct {
		return cover.SumOf(q.problem), nil
	}
	classes, err := q.view.(view.Tiling).Classes(ctx)
	return classes, blame(err)
}

// watched returns the context under which a solver reports to Options.Progress, if that is wanted.
// The reports go on from a time and a number of nodes.
func (o Options) watched(ctx context.Context, began time.Time, nodes uint64) context.Context {
	// Nothing says that a stranger's solver would call ours on the caller's goroutine.
	if o.Progress == nil || o.Custom != nil && solvers.Driver(o.Custom) == nil {
		return ctx
	}
	return search.WithWatcher(ctx, &search.Watcher{Interval: o.interval(), Nodes: nodes, Report: func(p search.Progress) {
		o.Progress(Progress{Progress: longrun.Progress(progress.ReportOf(p, time.Since(began).Seconds()))})
	}})
}

// watching is watched for a question, whose encoding and try on outlines count too.
func (q *question) watching(ctx context.Context) context.Context {
	return q.watched(ctx, q.began, q.tried.Nodes)
}

// driver returns the solver's driver, for a command or a flag that takes the search apart.
func (o Options) driver(user string) (search.Driver, error) {
	s, err := o.solver()
	if err != nil {
		return nil, err
	}
	d := solvers.Driver(s)
	if d == nil {
		name := o.name()
		if o.Custom != nil {
			name = "this solver"
		}
		return nil, refusal{unsupported{fmt.Errorf("%s needs a search tree, which %s does not have; use %s", user, name, solvers.Phrase(solvers.Tree, "or"))}}
	}
	return d, nil
}

// saving returns how a count with a checkpoint is to report.
func (o Options) saving() checkpoint.Options {
	saving := checkpoint.Options{Notice: o.Notice}
	if o.Progress != nil {
		saving.Watch = func(r progress.Report) { o.Progress(Progress{Progress: longrun.Progress(r)}) }
	}
	return saving
}

// accept checks what a solver has found. Every solution passes here on its way out.
func (q *question) accept(ctx context.Context, s cover.Solution) (Solution, error) {
	if err := q.problem.Check(s); err != nil {
		return Solution{}, view.FalseSolution(err)
	}
	if q.route.division != nil {
		l, err := q.view.(view.Tiling).Layout(s)
		if err != nil {
			return Solution{}, err
		}
		return q.acceptTiling(ctx, l.Placements)
	}
	solution := q.priced(s)
	if q.shown != nil {
		solution.Options = slices.DeleteFunc(s, q.hidden)
	}
	return solution, nil
}

// priced takes a solution that has been checked, as the optimiser's have.
func (q *question) priced(s cover.Solution) Solution {
	return Solution{Options: s, Cost: q.problem.Cost(s...), view: q.view}
}
