package outline

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"
)

// A team is the threads that answer one question. They share the top of the tree, and each has its own memo.
type team struct {
	*model
	Options
	scale      *scaling
	symmetries []*symmetry
	goal       goal
	yield      func([]Placement) bool // nil for a count

	mu      sync.Mutex
	claimed map[string]bool
	stats   Stats
	total   big.Int
	done    bool // yield has said so, or err is set
	err     error
}

const (
	// memoBytes is the room for all the threads' memos together.
	memoBytes = 24 << 20
	// subtreesPerThread is about how many the threads have to claim.
	subtreesPerThread = 64
)

func (p *Puzzle) search(ctx context.Context, o Options, g goal, yield func([]Placement) bool) (*big.Int, Stats, error) {
	t := &team{Options: o, goal: g, yield: yield, claimed: map[string]bool{}}
	t.model, t.scale = p.prepare()
	if !t.finish() {
		return &t.total, t.stats, nil
	}
	t.symmetries = t.findSymmetries()
	if t.Threads < 1 || t.area == 0 {
		t.Threads = 1
	}
	var others sync.WaitGroup
	for thread := 1; thread < t.Threads; thread++ {
		others.Go(func() { t.work(ctx, thread) })
	}
	t.work(ctx, 0)
	others.Wait()
	return &t.total, t.stats, t.err
}

// work is one thread. For one tiling, the complete search takes turns with a joiner.
func (t *team) work(ctx context.Context, thread int) {
	s := &search{model: t.model, goal: t.goal, found: t.found, memo: memo{room: memoBytes / t.Threads}}
	if t.Threads > 1 {
		s.claim, s.width = t.claim, float64(subtreesPerThread*t.Threads)
	}
	j := &joiner{model: t.model, symmetries: t.symmetries, room: t.board.hull(), rng: rand.New(rand.NewPCG(uint64(thread), 0))}
	var told Stats
	tell := func() {
		now := Stats{s.nodes, float64(s.effort + j.effort)}
		t.stats = Stats{t.stats.Nodes + now.Nodes - told.Nodes, t.stats.Effort + now.Effort - told.Effort}
		told = now
	}
	resume, stop := iter.Pull(func(pause func(struct{}) bool) {
		j.pause = func() bool { return pause(struct{}{}) }
		if tiling := j.run(); tiling != nil {
			t.found(tiling)
		}
	})
	defer stop()
	joining, owed, paid := t.goal == finding && t.allows == nil, 0.0, int64(0)
	s.poll = func() bool {
		owed, paid = owed+joinerShare(s.progress())*float64(s.effort-paid), s.effort
		for t.goesOn(ctx, tell) {
			if !joining || float64(j.effort) >= owed {
				return true
			}
			_, joining = resume()
		}
		return false
	}
	count := s.run(slices.DeleteFunc(slices.Clone(t.symmetries), func(s *symmetry) bool { return !s.keepsBoard || s.motion == 0 }))

	t.mu.Lock()
	defer t.mu.Unlock()
	tell()
	if count != nil {
		t.total.Add(&t.total, count)
	}
	if s.err != nil && !t.done {
		t.done, t.err = true, s.err
	}
}

// joinerShare is the joiner's effort as a multiple of that of the complete search, which has done this part
// of its tree. A search that is in sight of its end loses little, and one that is not gives way.
func joinerShare(progress float64) float64 {
	if progress < 0.01 {
		return 4
	}
	return 0.25
}

// goesOn adds a thread's work to the statistics, and reports whether the search should go on.
func (t *team) goesOn(ctx context.Context, tell func()) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	tell()
	if t.Progress != nil {
		t.Progress(t.stats)
	}
	switch {
	case t.done:
	case ctx.Err() != nil:
		t.done, t.err = true, ctx.Err()
	case t.MaxEffort > 0 && t.stats.Effort > t.MaxEffort:
		t.done, t.err = true, ErrEffort
	}
	return !t.done
}

func (t *team) found(moves []move) bool {
	if t.yield == nil {
		return true
	}
	tiling := make([]Placement, len(moves))
	for i, m := range moves {
		tiling[i] = t.scale.placement(m)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.done = t.done || !t.yield(tiling)
	return !t.done
}

func (t *team) claim(path []move) bool {
	name := fmt.Sprint(path)
	t.mu.Lock()
	defer t.mu.Unlock()
	taken := t.claimed[name]
	t.claimed[name] = true
	return !taken
}
