package dovetail

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"strconv"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/longrun/checkpoint"
	"github.com/dovetail/dovetail/internal/view"
)

// Count returns the number of solutions, or with [Options.Distinct] of their classes. A
// count that is cut short returns an [*Unfinished].
func (in *Instance) Count(ctx context.Context, o Options) (*big.Int, error) {
	return counted(in.count(ctx, o))
}

// counted returns a count, or the error for one that failed.
func counted(r checkpoint.Result, err error) (*big.Int, error) {
	if CutShort(err) {
		return nil, &Unfinished{AtLeast: cmp.Or(r.AtLeast, new(big.Int)), Err: err}
	}
	if err != nil {
		return nil, blame(err)
	}
	return r.Count, nil
}

// Unfinished is the error of a count that was cut short.
type Unfinished struct {
	AtLeast *big.Int // solutions are known, before any are merged into classes
	Err     error    // why it ended
}

func (u *Unfinished) Error() string { return u.Err.Error() }

func (u *Unfinished) Unwrap() error { return u.Err }

func (in *Instance) count(ctx context.Context, o Options) (r checkpoint.Result, err error) {
	ctx, q, err := in.begin(ctx, o, counting)
	if err != nil {
		return r, err
	}
	defer q.done()
	answered, err := q.byOutlines(ctx, func(ctx context.Context, search *outlineSearch) (err error) {
		r.Count, err = search.count(ctx)
		r.AtLeast = search.stats.Solutions
		return err
	})
	if answered || err != nil {
		return r, err
	}
	r = checkpoint.Result{}
	sum, err := q.sum(ctx)
	if err != nil {
		return r, err
	}
	if o.Checkpoint != "" {
		d, err := o.driver("--checkpoint")
		if err != nil {
			return r, err
		}
		saving := o.saving()
		saving.Superseded = q.unprojected // which an earlier release counted
		return checkpoint.Count(ctx, d, sum, o.Checkpoint, saving)
	}
	noting := cover.WithStats(ctx, func(s cover.Stats) {
		r.AtLeast = s.Solutions
		cover.ReportStats(ctx, s)
	})
	r.Count, err = sum.Count(q.watching(noting), q.solver)
	return r, err
}

// CountEachOption returns, for each option, the number of solutions that hold it. That is nil
// for an option of a variable that a formula's projection hides.
func (in *Instance) CountEachOption(ctx context.Context, o Options) ([]*big.Int, error) {
	ctx, q, err := in.ask(ctx, o, kind{name: "--each-option", counts: true})
	if err != nil {
		return nil, err
	}
	defer q.done()
	counts, err := q.asker(q.solver).EachOption(ctx, q.problem)
	if err != nil {
		return nil, blame(err)
	}
	counts = counts[:q.view.Problem().NumOptions()]
	for k := range counts {
		if q.hidden(k) {
			counts[k] = nil
		}
	}
	return counts, nil
}

// CountBy returns, at each index k, the number of solutions that use a piece or an item just
// k times. It ends with the last that is not 0. A piece goes by its name, or by its number from 0.
func (in *Instance) CountBy(ctx context.Context, name string, o Options) ([]*big.Int, error) {
	ctx, q, err := in.ask(ctx, o, kind{name: "--by", counts: true})
	if err != nil {
		return nil, err
	}
	defer q.done()
	options, known := q.placementsOf(name)
	if !known {
		options, known = q.optionsOf(name)
	}
	if !known {
		return nil, refusef("--by: there is no piece or item %s; a piece also goes by its number, from 0", text.Quote(name))
	}
	if slices.ContainsFunc(options, q.hidden) {
		return nil, refusef("--by: %s depends on a variable that the formula's projection hides", text.Quote(name))
	}
	counts, err := q.asker(q.solver).By(ctx, q.problem, options)
	return counts, blame(err)
}

// placementsOf returns the options of the pieces with a name, or else of the piece with that number.
func (q *question) placementsOf(name string) (options []int, known bool) {
	puzzle, ok := q.view.(view.Tiling)
	if !ok {
		return nil, false
	}
	for j, piece := range puzzle.Puzzle.Pieces {
		if piece.Name == name {
			options, known = append(options, puzzle.Placements(j)...), true
		}
	}
	j, err := strconv.Atoi(name)
	if !known && err == nil && j >= 0 && j < len(puzzle.Puzzle.Pieces) {
		return puzzle.Placements(j), true
	}
	return options, known
}

// optionsOf returns the options that hold the item with a name.
func (q *question) optionsOf(name string) (options []int, known bool) {
	p := q.view.Problem()
	item, known := p.FindItem(name)
	for k := 0; known && k < p.NumOptions(); k++ {
		if slices.ContainsFunc(slices.Collect(p.Option(k)), func(e cover.Entry) bool { return e.Item == item.Item }) {
			options = append(options, k)
		}
	}
	return options, known
}
