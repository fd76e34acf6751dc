package dovetail

import (
	"context"
	"io"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/cnf"
	"github.com/dovetail/dovetail/encode/format"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/base/rename"
	"github.com/dovetail/dovetail/internal/view"
)

// An Output says how to write a problem for another solver.
type Output struct {
	Format string // dlx, json, cnf, opb or lp

	// Costs, unless nil, says whether to write the options' costs, a puzzle's default ones
	// among them. If it is nil they are written, except that dlx and opb leave out default
	// costs that are the same for every tiling. Many solvers of those formats take no costs.
	Costs *bool

	LongColors bool // dlx keeps the colours' names, which are otherwise cut to one byte
	OldHeader  bool // opb has the header from before 2024
}

// Encode writes the instance's problem. It heeds the assumptions, [Options.AMO] for cnf, and
// [Options.Maximize] for opb and lp. In cnf, opb and lp, variable k is option k, counted from 1.
// It returns as soon as the context ends, even if a write to w is still blocked.
func (in *Instance) Encode(ctx context.Context, w io.Writer, to Output, o Options) error {
	if err := to.validate(o); err != nil {
		return err
	}
	amo := cnf.AMO(o.AMO)
	o.AMO = "" // no solver needs it
	// The other solver may count, so it gets a formula's projection.
	ctx, q, err := in.ask(ctx, o, kind{name: "encode", costs: true, noSolver: true, counts: in.Countable() == nil})
	if err != nil {
		return err
	}
	defer q.done()
	p := q.problem
	if !to.hasCosts(q) {
		p, _ = p.WithCosts(nil) // only a cost can fail
	}
	return blame(abandon.Run(ctx, func() error { return to.write(ctx, w, p, amo, o.Maximize || in.Maximizes() && p.HasCosts()) }))
}

func (to Output) validate(o Options) error {
	switch {
	case o.Maximize && to.Format != "opb" && to.Format != "lp":
		return refusef("--maximize needs --to opb or --to lp")
	case o.Maximize && to.Costs != nil && !*to.Costs:
		return refusef("--maximize cannot go with --no-costs")
	case to.OldHeader && to.Format != "opb":
		return refusef("--old-header needs --to opb")
	case to.LongColors && to.Format != "dlx":
		return refusef("--long-colors needs --to dlx")
	}
	return nil
}

func (to Output) hasCosts(q *question) bool {
	puzzle, isPuzzle := q.view.(view.Tiling)
	switch {
	case to.Costs != nil:
		return *to.Costs
	case !isPuzzle || puzzle.Problem().HasCosts() || q.Maximize || to.Format == "json" || to.Format == "lp":
		return true
	}
	return !puzzle.SameNumberOfPieces()
}

func (to Output) write(ctx context.Context, w io.Writer, p *cover.Problem, amo cnf.AMO, maximize bool) (err error) {
	switch to.Format {
	case "dlx":
		if !to.LongColors {
			p, err = rename.Colors(p)
		}
		if err != nil {
			return err
		}
		return p.WriteDLX(w)
	case "json":
		return format.WriteJSON(w, p)
	case "lp":
		return cnf.WriteLP(ctx, w, p, maximize)
	case "opb":
		if maximize { // the format can only minimise
			costs := p
			p, _ = p.WithCosts(func(k int) int64 { return -costs.Cost(k) }) // of the same size, so they fit
		}
		if to.OldHeader {
			return cnf.WriteOPBOldHeader(ctx, w, p)
		}
		return cnf.WriteOPB(ctx, w, p)
	case "cnf":
		f, err := cnf.Encode(ctx, p, amo)
		if err != nil {
			return err
		}
		return f.WriteDIMACS(w)
	}
	return refusef("--to must be one of dlx, json, cnf, opb and lp, not %q", to.Format)
}
