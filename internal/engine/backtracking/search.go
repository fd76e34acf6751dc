package backtracking

import (
	"math/big"
	"math/bits"

	"github.com/dovetail/dovetail/internal/search"
)

// A level is one branching, on moves[from:] of an item. The levels are an
// explicit stack, because a solution may have millions of options.
//
// A bounded item takes several levels: its moves are chosen in increasing
// order, and a last branch leaves the item if it has had enough.
type level struct {
	item, from int32
	at         int32 // the move in progress; the end of the item's moves for "leave"
}

type searcher struct {
	board
	levels []level
	chosen []int32 // options

	effort, pollEvery int64 // since the last poll, and between two
}

func newSearcher(t *table) *searcher {
	return &searcher{pollEvery: int64(search.PollEvery(t.Model)), board: board{
		table:   t,
		covered: make([]uint64, t.Exact/64+1),
		times:   make([]int32, t.Items),
		color:   make([]int32, t.Items),
		banned:  make([]bool, t.Options()),
	}}
}

func (s *searcher) Search(t *search.Task) search.Result {
	with, without, ok := s.Admit(t.With, t.Without)
	if !ok {
		return search.Result{}
	}
	set := func(step int32) {
		for _, o := range with {
			s.play(&s.moves[s.moveOf[o]], step)
			s.banned[o] = step > 0
		}
		for _, o := range without {
			s.banned[o] = step > 0
		}
	}
	set(1)
	defer set(-1)
	s.chosen = append(s.chosen[:0], with...)
	return s.run(t)
}

func (s *searcher) run(t *search.Task) (r search.Result) {
	var count uint64
	given := len(s.chosen) // a pause must wait for a choice, or it might hand back the task itself
	defer func() {
		r.Effort, s.effort = r.Effort+float64(s.effort), 0
		r.Count = new(big.Int).SetUint64(count)
	}()
	for {
		if (s.effort >= s.pollEvery || t.Expand) && len(s.chosen) > given {
			r.Effort, s.effort = r.Effort+float64(s.effort), 0
			r.Signal = t.Poll()
			if r.Signal == search.Pause {
				r.Path = s.path(t.Listed())
			}
			if r.Signal != search.Continue {
				return r
			}
		}
		r.Nodes++
		pruned, l := t.Visit != nil && t.Visit(s.chosen), s.nextLevel()
		switch {
		case pruned:
			s.effort += 10
		case l.item < s.Primary:
			s.effort += int64(s.starts[l.item+1]-l.from) + 30
			s.levels = append(s.levels, l)
			if s.advance() {
				continue
			}
		default:
			count++
			if t.Emit != nil && !s.emit(t) {
				r.Signal = search.Quit
				return r
			}
		}
		for {
			if len(s.levels) == 0 {
				return r
			}
			s.undo()
			if s.advance() {
				break
			}
		}
	}
}

// emit reports whether more solutions are wanted.
func (s *searcher) emit(t *search.Task) bool {
	s.effort += search.EmitEffort * int64(len(s.chosen)+len(s.Forced))
	return t.Emit(s.chosen)
}

// nextLevel finds the first item that is not settled, or Primary if all are.
func (s *searcher) nextLevel() level {
	i := int32(0)
	if len(s.levels) > 0 {
		l := s.levels[len(s.levels)-1]
		if l.item >= s.Exact && l.at < s.starts[l.item+1] {
			return level{item: l.item, from: l.at + 1, at: l.at}
		}
		i = l.item + 1
	}
	if i < s.Exact {
		w := i / 64
		for s.covered[w] == ^uint64(0) { // the last word always has a spare bit
			w++
		}
		i = w*64 + int32(bits.TrailingZeros64(^s.covered[w]))
	}
	return level{item: i, from: s.starts[i], at: s.starts[i] - 1}
}

// Look implements [search.Plain]. The search itself never counts an item's options.
func (s *searcher) Look() search.Choice {
	l := s.nextLevel()
	if l.item >= s.Primary {
		return search.Choice{Depth: len(s.levels), Item: search.NoItem}
	}
	c := search.Choice{Depth: len(s.levels), Item: l.item}
	end, need := s.starts[l.item+1], s.need(l.item)
	for j := s.next(l.from, end); j < end && end-j >= need; j = s.next(j+1, end) {
		c.Branches++
	}
	if need <= 0 {
		c.Branches++
	}
	return c
}

// advance starts the deepest level's next branch, or pops the level.
func (s *searcher) advance() bool {
	l := &s.levels[len(s.levels)-1]
	if end := s.starts[l.item+1]; l.at < end {
		need := s.need(l.item)
		l.at = s.next(l.at+1, end)
		if l.at < end && end-l.at >= need {
			s.play(&s.moves[l.at], 1)
			s.chosen = append(s.chosen, s.moves[l.at].option)
			return true
		}
		if need <= 0 {
			return true
		}
	}
	s.levels = s.levels[:len(s.levels)-1]
	return false
}

// need returns how many more options the unsettled item i must have.
func (s *searcher) need(i int32) int32 { return s.Min[i] - s.times[i] }

func (s *searcher) undo() {
	if l := s.levels[len(s.levels)-1]; l.at < s.starts[l.item+1] {
		s.play(&s.moves[l.at], -1)
		s.chosen = s.chosen[:len(s.chosen)-1]
	}
}

// path unwinds the search and describes each level as it passes.
func (s *searcher) path(listed int) []search.Fork {
	path := make([]search.Fork, len(s.levels))
	for d := len(path) - 1; d >= 0; d-- {
		s.undo()
		l := s.levels[d]
		s.levels = s.levels[:d]
		f := search.Fork{Bounded: l.item >= s.Exact, Optional: s.need(l.item) <= 0}
		end := s.starts[l.item+1]
		for j := s.next(l.from, end); j < end; j = s.next(j+1, end) {
			if f.Bounded && j > l.at && len(f.Options) > listed {
				f.More = int(end - j)
				break
			}
			if j < l.at {
				f.At++
			}
			f.Options = append(f.Options, s.moves[j].option)
		}
		path[d] = f
	}
	return path
}
