package search

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/deadline"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// A Goal is what a caller wants of a search.
type Goal uint8

// The goals.
const (
	First    Goal = iota // one solution, or the word that there is none
	List                 // every solution
	Count                // their number
	Survey               // the trees that a count would search, to estimate or to cut up
	Optimize             // the cheapest solutions
)

// A Request says all that a caller wants of one search.
type Request struct {
	Goal Goal
	// Emit is given each solution of a List, and returns false to end it.
	Emit func(cover.Solution) bool

	// Ranking, for Optimize, returns the one to fill for the problem's model. It is true
	// whenever the watcher is called, and when the search has ended.
	Ranking func(*model.Model) *optimum.Ranking

	// From, unless nil, is where a Count starts, or a Survey if it has no product.
	From *State
	// Entire says that From stands for all the solutions, and not for a shard of them.
	// An engine that cannot take it up may then start afresh.
	Entire bool
	// Young says that an Entire count has had so little time that a better start is worth its loss.
	Young bool
	// Resumable asks for a State that can be taken up again if the context ends.
	// Without it a search stops sooner, and drops what it had yet to explore.
	Resumable bool
	// Stash, unless nil, is where an engine may save work that a State cannot hold.
	Stash *Stash
	// Limit, unless 0, is about the most effort to spend. Past it the search
	// ends with [ErrLimit], and its State can be taken up again.
	Limit float64

	// Watch, unless nil, is called about once an Interval, on the caller's
	// goroutine with the search at rest. An error from it ends the search.
	Watch    func(Progress) error
	Interval time.Duration
	// Forecast asks for Progress.Left, which costs about 1% of the time.
	Forecast bool
}

// A Stash is a file beside a checkpoint. It only ever saves time: an engine that does
// not recognise what it holds starts afresh.
type Stash struct {
	Path     string
	Interval time.Duration // between two saves of a long run; 0 saves as often as it pays
	Cost     float64       // the effort that it takes to replace a small file
	// Write replaces the file in one step. It reports a failure to the user.
	Write func(fill func(io.Writer) error)
}

// ErrLimit ends a search that has used up its [Request.Limit].
var ErrLimit = errors.New("the search reached its limit on effort")

// Progress is what a watcher is told. A solver that changes its strategy may go
// back to an earlier state.
type Progress struct {
	State
	Nodes uint64  // of this request
	Left  float64 // a guess at the seconds to go, or 0 if there is none
}

// An Answer has the fields that suit the request's goal.
type Answer struct {
	Found    bool // First
	Solution cover.Solution
	State    State   // Count: how far it came. With no error, State.Count is the answer
	Left     float64 // Count, cut short by its Limit: as in [Progress]
	Leader   Leader  // Count, cut short by its Limit: the engine whose guess Left is
	Outline  Outline // Survey
	Stats    cover.Stats
}

// A Leader is the engine that is expected to finish first. Of a problem with components,
// it is that of the last one to have been worked on.
type Leader struct {
	Name string // as in [cover.EngineStats], or "" if none has begun
	// Tree says that it is a tree search, whose work so far is all in the State. That of
	// any other engine is lost when the call ends, unless it is in a [Stash].
	Tree   bool
	Runner *Runner // that search, or nil
}

// An Outline is a count that is ready to be searched. If Product is nil it has one
// tree, and the answer is Count plus that tree's solutions. Otherwise there is a
// tree for each of the product's factors, and the answer is Count plus the product.
type Outline struct {
	Count   *big.Int
	Product *Product
	Trees   []Tree
}

// A Tree is a search that has not begun.
type Tree struct {
	Plan  *Plan
	Roots []Subproblem
}

// A Driver carries out a call on a model. Its methods make it a [cover.Solver].
type Driver func(ctx context.Context, m *model.Model, c *Call) error

// Run carries out a request, and reports its statistics as [cover.WithStats] promises.
func (d Driver) Run(ctx context.Context, p *cover.Problem, r Request) (Answer, error) {
	d, ctx = d.watchedUnder(ctx)
	now := time.Now()
	c := newCall(r, &clock{began: now, watched: now})
	if emit := c.Emit; emit != nil {
		c.Emit = func(s cover.Solution) bool {
			for len(s) > 0 && s[len(s)-1] >= p.NumOptions() { // a gap
				s = s[:len(s)-1]
			}
			return emit(s)
		}
	}
	result, err := c.result(d.begin(deadline.Polled(ctx), p, c))
	result.Stats.Setup, result.Stats.Search = c.clock.phases()
	result.Stats.Solutions = big.NewInt(c.emitted)
	if r.Goal == Count {
		result.Stats.Solutions = c.State.AtLeast()
	}
	cover.ReportStats(ctx, result.Stats)
	return result, err
}

// A solver's own copies of a problem take about so many bytes for each entry, option
// and item.
const entryBytes, optionBytes, itemBytes = 48, 48, 64

func (d Driver) begin(ctx context.Context, p *cover.Problem, c *Call) error {
	if err := memory.Need(entryBytes*int64(p.NumEntries()) + optionBytes*int64(p.NumOptions()) + itemBytes*int64(p.NumItems())); err != nil {
		return fmt.Errorf("the problem is %w: %w", cover.ErrTooLarge, err)
	}
	m, err := model.New(ctx, p)
	if err != nil {
		return err
	}
	return d(ctx, m, c)
}

// Solve implements [cover.Solver].
func (d Driver) Solve(ctx context.Context, p *cover.Problem) (cover.Solution, bool, error) {
	r, err := d.Run(ctx, p, Request{Goal: First})
	return r.Solution, r.Found, err
}

// All implements [cover.Solver].
func (d Driver) All(ctx context.Context, p *cover.Problem) iter.Seq2[cover.Solution, error] {
	return d.List(ctx, p, Request{})
}

// List is All with a request, whose Goal and Emit it sets.
func (d Driver) List(ctx context.Context, p *cover.Problem, r Request) iter.Seq2[cover.Solution, error] {
	return func(yield func(cover.Solution, error) bool) {
		r, wanted, cut := r, true, false
		r.Goal, r.Emit = List, func(s cover.Solution) bool {
			// A slow consumer makes the searchers' polls rare, so look here too.
			cut = ctx.Err() != nil
			if !cut {
				wanted = yield(s, nil)
			}
			return wanted && !cut
		}
		_, err := d.Run(ctx, p, r)
		if cut {
			err = ctx.Err()
		}
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}

// Count implements [cover.Solver].
func (d Driver) Count(ctx context.Context, p *cover.Problem) (*big.Int, error) {
	r, err := d.Run(ctx, p, Request{Goal: Count})
	if err != nil {
		return nil, err
	}
	return r.State.Count, nil
}
