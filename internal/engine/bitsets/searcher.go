package bitsets

import (
	"math/bits"
	"slices"

	"github.com/dovetail/dovetail/internal/engine/bitsets/kernel"
	"github.com/dovetail/dovetail/internal/engine/bitsets/memo"
	"github.com/dovetail/dovetail/internal/search"
)

const maxBatch = 32

// A level is the working memory of the nodes at one depth. It is allocated when
// the search first gets there, and reused from then on.
type level struct {
	candidates []int32
	children   []uint64
	keys       [maxBatch]uint32
	live       []uint64 // for a node that withdraws options
	pruned     []uint64 // for a node that prunes them
	state      []uint64
	gate       gate // of the memo
	rationing  gate
}

type searcher struct {
	*Layout
	engine *Engine
	task   *search.Task

	frames     []*frame // frames[0] is the root; those past top are spare
	top        int
	yields     yields
	waves      []*kernel.Wave
	floodLimit float32 // the largest subtree to flood, in nodes
	lifetime   search.Cost

	viable       []uint64 // see [searcher.rootOptions]
	rootIsPruned bool
	ventured     int64 // see [searcher.venture]

	start  []uint64 // the live options at the task's own node
	levels []*level
	spare  []*level
	chosen []int32
	room   []int32 // for each bounded item; see [bounds]
	roomed int     // how many of the chosen options have been taken out of it
	known  int     // levels up to this one have the right state

	// exclusions is above 0 while some option is out by a decision, and not because
	// it clashes with a chosen one. The state then does not describe the node, so
	// the memo and the fit tables cannot be used.
	exclusions int

	memo      *memo.Table
	relevance relevance
	fit       *fitTables
	weights   []float32
	residues  residues
	rations   *rations

	total    memo.Count
	nodes    uint64
	effort   int64
	saved    float64 // effort that the memo has spared
	nextPoll int64
	base     int // the depth of the task's own node
	signal   search.Signal
	path     []search.Fork // deepest first
}

func (s *searcher) Search(t *search.Task) search.Result {
	s.task, s.total, s.nodes, s.signal, s.path = t, memo.Count{}, 0, search.Continue, nil
	s.nextPoll, s.effort, s.saved = s.nextPoll-s.effort, 0, 0
	overhead := 0.0
	live, open, key, alive := s.enter(t.With, t.Without)
	if alive && t.Expand {
		s.expand(s.frames[0], live, open, key)
		overhead = float64(s.frames[0].cost)*float64(int(s.nodes)+s.branches()) + float64(s.enterCost(s.base))
	} else if alive {
		s.effort += s.enterCost(s.base)
		s.node(s.frames[0], live, open, key)
	}
	slices.Reverse(s.path)
	if !t.Expand {
		s.lifetime.Effort += float64(s.effort)
		s.lifetime.Saved = min(s.lifetime.Saved+s.saved, search.Huge)
	}
	cost := search.Cost{Nodes: s.nodes, Effort: float64(s.effort), Saved: s.saved}
	return search.Result{Cost: cost, Count: s.total.Int(), Signal: s.signal, Overhead: overhead, Path: s.path}
}

// enter moves to the node that has chosen with and ruled out without, and
// reports whether it is alive.
func (s *searcher) enter(with, without []int32) (live []uint64, open int32, key uint32, ok bool) {
	f := s.frames[0]
	s.chosen, s.known, s.exclusions, s.top = s.chosen[:0], 0, len(without), 0
	s.resetCounters()
	s.start = append(s.start[:0], s.rootOptions()...)
	live, open = s.start, s.Exact
	for _, o := range without {
		remove(live, s.inRoot[o])
	}
	for _, o := range with {
		if !has(live, s.inRoot[o]) {
			if slices.Contains(s.chosen, o) {
				continue
			}
			return nil, 0, 0, false
		}
		remove(live, s.inRoot[o])
		s.updateRoom(f)
		s.kernel.Strike(&f.Matrix, live, s.atomsOf(o), live)
		open -= s.options[o].Exact
		if s.options[o].Exact == 0 {
			s.exclusions++
		}
		s.take(f, o)
	}
	s.base = len(s.chosen)
	s.nodes++
	s.effort += f.cost
	key, ok = s.assess(f, live, open)
	return live, open, key, ok
}

// assess returns the key of a node and whether it is alive.
func (s *searcher) assess(f *frame, live []uint64, open int32) (key uint32, alive bool) {
	nothing, keys := [1]int32{f.size}, [1]uint32{}
	alive = s.kernel.Sift(&f.Matrix, live, nothing[:], open, live, keys[:]) != 0
	f.counted = &live[0]
	return keys[0], alive
}

func (s *searcher) push(o int32) {
	s.known = min(s.known, len(s.chosen))
	s.chosen = append(s.chosen, o)
	if len(s.chosen) >= len(s.levels) {
		s.deepen()
	}
}

func (s *searcher) pop() { s.chosen = s.chosen[:len(s.chosen)-1] }

// interrupted polls the task, and reports whether the search must unwind.
// At the task's own node a pause would hand back the task itself.
func (s *searcher) interrupted() bool { return len(s.chosen) > s.base && s.poll() }

// poll is interrupted for a node between two of its branches. Dead branches enter no
// node, so one with very many of them must poll for itself.
func (s *searcher) poll() bool {
	s.nextPoll = s.effort + search.PollEffort
	s.reviewFlood()
	s.signal = s.task.Poll()
	return s.signal != search.Continue
}

func (s *searcher) solution() {
	s.total.Add(memo.Count{Small: 1})
	if s.task.Emit != nil {
		s.effort += search.EmitEffort * int64(len(s.chosen)+len(s.Forced))
		if !s.task.Emit(s.chosen) {
			s.signal = search.Quit
		}
	}
}

// node searches below a node at which each of the open exact items has a live
// option. key is what the kernel said of it.
func (s *searcher) node(f *frame, live []uint64, open int32, key uint32) {
	s.effort += nodeCost
	if s.effort >= s.nextPoll && s.interrupted() {
		return
	}
	item, degree := s.decide(f, live, open, key)
	switch {
	case degree == 0:
		return
	case item == noItem:
		s.solution()
		return
	case s.engine.Fit && s.exclusions == 0:
		s.enterFit()
		return
	case degree == 1 && item < s.Exact:
		if !s.force(f, live, open) {
			s.branch(f, live, open, item)
		}
		return
	}
	l := s.levels[len(s.chosen)]
	if s.exclusions > 0 || !l.gate.open() {
		s.descend(f, live, open, item, degree)
	} else if m, hit := s.recall(l, s.stateAt(len(s.chosen))); !hit {
		s.descend(f, live, open, item, degree)
		s.remember(l, m)
	}
}

// branch tries each live option of an item.
func (s *searcher) branch(f *frame, live []uint64, open, item int32) {
	if item >= s.Exact {
		s.branchBounded(f, live, open, item)
		return
	}
	l := s.levels[len(s.chosen)]
	l.candidates = members(l.candidates[:0], live, f.column(item))
	for at := 0; at < len(l.candidates); at += f.batch {
		if s.effort >= s.nextPoll && at > 0 && s.poll() {
			s.unwind(f, search.Fork{Options: l.candidates, At: at})
			return
		}
		batch := l.candidates[at:min(at+f.batch, len(l.candidates))]
		alive := s.sift(f, l, live, batch, open)
		s.learn(f, l, live, item, len(batch), alive)
		for ; alive != 0; alive &= alive - 1 {
			j := bits.TrailingZeros64(alive)
			option := &f.Options[batch[j]]
			s.take(f, option.ID)
			s.node(f, l.children[j*f.Stride:][:f.Stride], open-option.Exact, l.keys[j])
			s.putBack(f)
			if s.signal != search.Continue {
				s.unwind(f, search.Fork{Options: l.candidates, At: at + j})
				return
			}
		}
	}
}

// sift tries a batch of candidates, leaving the results in l.
func (s *searcher) sift(f *frame, l *level, live []uint64, batch []int32, open int32) (alive uint64) {
	s.updateRoom(f)
	if n := len(batch) * f.Stride; n > len(l.children) {
		l.children = make([]uint64, n)
	}
	s.nodes += uint64(len(batch))
	s.effort += int64(len(batch)) * f.cost
	alive = s.kernel.Sift(&f.Matrix, live, batch, open, l.children, l.keys[:])
	f.counted = &l.children[(len(batch)-1)*f.Stride]
	if alive == 0 && s.weights != nil {
		s.blame(f, batch[len(batch)-1])
	}
	return alive
}

// unwind records a fork whose options are numbered as in f.
func (s *searcher) unwind(f *frame, fork search.Fork) {
	if s.signal == search.Pause {
		fork.Options = slices.Clone(fork.Options)
		for j, n := range fork.Options {
			fork.Options[j] = f.Options[n].ID
		}
		s.path = append(s.path, fork)
	}
}
