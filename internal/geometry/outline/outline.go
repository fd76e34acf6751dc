// Package outline tiles a polygon with polygons, in exact integers and without cells. So its time and
// memory follow the numbers of pieces and vertices, however long the sides are.
//
// The search keeps the region that is still free as directed edges. In any tiling, a convex corner
// of that region holds a convex corner of exactly one piece that has a side along the edge that
// leaves it. So the search picks a corner, tries each such piece there, and meets every tiling once.
package outline

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"
)

// A Region is closed loops with the inside on their left, so outer ones run anticlockwise and holes
// clockwise. It may be in several parts, and may touch itself. Edges are horizontal, vertical or
// diagonal, and those that run both ways cancel. No coordinate is further than 2^31 from 0, and no
// region is wider or higher than 2×10^9.
type Region [][]Point

// A Piece has between Min and Max interchangeable copies in a tiling. Max may be math.MaxInt.
type Piece struct {
	// Orientations have one area, which is not 0, and no two are equal but for a shift. The search only slides them.
	Orientations []Region
	Min, Max     int
}

// A Puzzle asks for the ways to cover a board exactly.
type Puzzle struct {
	Board  Region
	Pieces []Piece
	// Allows, unless nil, rules placements out. Several threads may call it at once.
	Allows func(Placement) bool
}

// A Placement is an orientation of a piece, shifted onto the board.
type Placement struct {
	Piece, Orientation int
	Shift              Point
}

// Options say how to search. The zero value is one thread.
type Options struct {
	Threads int
	// MaxEffort, unless 0, ends the search with [ErrEffort] once its threads together have spent so much.
	MaxEffort float64
	// Progress, unless nil, is called about every millisecond, by one thread at a time.
	Progress func(Stats)
}

// Stats says how much a search has done.
type Stats struct {
	Nodes  uint64
	Effort float64 // about one for each nanosecond
}

// ErrEffort ends a search that has spent [Options.MaxEffort].
var ErrEffort = errors.New("the search on outlines has spent its effort")

// Find returns a tiling, if there is one.
func (p *Puzzle) Find(ctx context.Context, o Options) (tiling []Placement, found bool, stats Stats, err error) {
	_, stats, err = p.search(ctx, o, finding, func(t []Placement) bool {
		tiling, found = t, true
		return false
	})
	return tiling, found, stats, err
}

// Count returns the number of tilings, or with an error those that it has seen so far.
func (p *Puzzle) Count(ctx context.Context, o Options) (*big.Int, Stats, error) {
	return p.search(ctx, o, counting, nil)
}

// List yields each tiling, until yield returns false. One thread at a time calls yield, which may keep its argument.
func (p *Puzzle) List(ctx context.Context, o Options, yield func([]Placement) bool) (Stats, error) {
	_, stats, err := p.search(ctx, o, listing, yield)
	return stats, err
}

// memoBytes is the room for all the threads' memos together.
const memoBytes = 32 << 20

// A team is what the threads of one search share.
type team struct {
	sync.Mutex
	claimed map[string]bool
	stats   Stats
	total   big.Int
	done    bool // yield has said so, or err is set
	err     error
}

func (p *Puzzle) search(ctx context.Context, o Options, g goal, yield func([]Placement) bool) (*big.Int, Stats, error) {
	m, scale := p.prepare()
	due, ok := m.finish()
	if !ok {
		return new(big.Int), Stats{}, nil
	}
	symmetries := m.symmetries()
	group := slices.DeleteFunc(slices.Clone(symmetries), func(s *symmetry) bool { return !s.keepsBoard })
	t := team{claimed: map[string]bool{}}
	found := func(moves []move) bool {
		if yield == nil {
			return true
		}
		tiling := make([]Placement, len(moves))
		for i, m := range moves {
			tiling[i] = scale.placement(m)
		}
		t.Lock()
		defer t.Unlock()
		t.done = t.done || !yield(tiling)
		return !t.done
	}
	threads := max(o.Threads, 1)
	if m.area == 0 {
		threads = 1
	}
	work := func(thread int) {
		s := &search{model: m, goal: g, found: found, memo: memo{room: memoBytes / threads}}
		if threads > 1 {
			s.claim, s.width = t.claim, float64(64*threads)
		}
		var reported int64 // of its effort
		report := func() bool {
			t.Lock()
			defer t.Unlock()
			t.stats.Nodes, s.nodes = t.stats.Nodes+s.nodes, 0
			t.stats.Effort, reported = t.stats.Effort+float64(s.effort-reported), s.effort
			if !t.done && o.MaxEffort > 0 && t.stats.Effort > o.MaxEffort {
				t.done, t.err = true, ErrEffort
			}
			if o.Progress != nil {
				o.Progress(t.stats)
			}
			if !t.done && ctx.Err() != nil {
				t.done, t.err = true, ctx.Err()
			}
			return !t.done
		}
		s.poll = report
		count := s.run(due, group)
		t.Lock()
		defer t.Unlock()
		t.stats.Nodes += s.nodes
		t.stats.Effort += float64(s.effort - reported)
		if count != nil {
			t.total.Add(&t.total, count)
		}
	}
	var others sync.WaitGroup
	for thread := 1; thread < threads; thread++ {
		others.Go(func() { work(thread) })
	}
	work(0)
	others.Wait()
	return &t.total, t.stats, t.err
}

func (t *team) claim(path []move) bool {
	name := fmt.Sprint(path)
	t.Lock()
	defer t.Unlock()
	taken := t.claimed[name]
	t.claimed[name] = true
	return !taken
}
