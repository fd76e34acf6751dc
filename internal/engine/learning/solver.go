package learning

import (
	"bufio"
	"slices"
)

// A Solver is one search of a formula. It can be paused at any conflict or guess,
// and after one model it goes on to the next.
type Solver struct {
	*Formula
	Decisions, Conflicts uint64

	values     []int8       // for each literal
	assigned   []assignment // for each variable
	trail      []lit        // the true literals, oldest first
	guesses    []int32      // for each level but 0, where it begins on the trail
	propagated int          // so much of the trail has been propagated
	never      lit          // a literal that is false from the start

	left    []int32 // for each quota, how many more of its literals may be false
	store   store
	watches [][]watch // for each literal

	// exhausted has an entry for each of the lowest levels, which enumeration has
	// fixed. It is true if all the models with the opposite guess have been given.
	exhausted []bool
	status    Status
	finished  bool // no assumption can bring another model

	assumed []lit
	held    int // so many of those are known to be true

	analysis
	chooser
	schedule
	proof           proof
	scratch, broken []lit
	effort          int
}

// A Status is how a call of [Solver.Search] ended.
type Status uint8

// The statuses.
const (
	Paused Status = iota
	Found         // [Solver.Chosen] is a new solution
	Done          // there are no more
)

// Settings are those of a solver.
type Settings struct {
	Seed   uint64        // 0 starts from the first option, and any other from a random one
	Memory int64         // bytes for learnt clauses
	Proof  *bufio.Writer // if not nil, it gets a refutation, or part of one
	// InOrder has every guess choose the first open option, and never restarts. It is for [FromModel].
	InOrder bool
}

// NewSolver returns a solver that has not begun.
func (f *Formula) NewSolver(with Settings) *Solver {
	vars := f.vars + 1
	s := &Solver{
		Formula: f, never: yes(f.vars), proof: proof{to: with.Proof},
		values: make([]int8, 2*vars), assigned: make([]assignment, vars), trail: make([]lit, 0, vars),
		left: append([]int32(nil), f.spare...), watches: make([][]watch, 2*vars),
	}
	s.marks, s.stamps = make([]uint8, vars), make([]uint64, vars+1)
	s.store.maxSize = int(min(with.Memory/bytesPerWord, maxLiterals))
	s.loadClauses()
	s.inOrder = with.InOrder
	if !s.inOrder {
		s.startChoosing(with.Seed)
	}
	s.startSchedule()
	s.assign(s.never^1, guessed)
	s.propagated = 1
	broken := f.refuted
	for _, l := range f.units {
		broken = broken || s.values[l] == isFalse
		if s.values[l] == open {
			s.assign(l, guessed)
		}
	}
	if broken {
		s.finish()
	}
	return s
}

// bytesPerWord allows for the store's growth, its watches, and the collector.
const bytesPerWord = 16

// Search goes on for about so much effort.
func (s *Solver) Search(effort float64) Status {
	if s.status == Found {
		s.status = Paused
		s.exclude(s.level())
	}
	for until := s.effort + int(effort); s.status == Paused && s.effort < until; {
		conflict := s.propagate()
		switch {
		case conflict != nil:
			s.Conflicts++
			if s.level() <= s.floor() {
				s.exclude(s.level())
				continue
			}
			s.resolve(conflict)
		case s.held < len(s.assumed):
			s.assumeNext()
		case len(s.trail) == len(s.assigned):
			s.status = Found
		case !s.maintain():
			s.Decisions++
			s.guess(s.choose())
		}
	}
	return s.status
}

// resolve learns a clause from a conflict, and jumps back.
func (s *Solver) resolve(conflict []lit) {
	involved := s.analyze(conflict)
	if !s.inOrder {
		s.noteProgress()
		s.bump(involved)
		s.blame()
	}
	s.unmark()
	s.noteGlue(s.learn())
}

// Effort returns the work done so far.
func (s *Solver) Effort() float64 { return float64(s.effort) }

// Chosen returns the options of the solution just found, in increasing order.
func (s *Solver) Chosen() []int32 {
	var options []int32
	for v := range s.options {
		if s.values[yes(v)] == isTrue {
			options = append(options, s.option(v))
		}
	}
	slices.Sort(options)
	return options
}

// OpenGuesses returns how many guesses of the solution just found have yet to be reversed.
func (s *Solver) OpenGuesses() int {
	n := len(s.guesses)
	for _, reversed := range s.exhausted {
		if reversed {
			n--
		}
	}
	return n
}

// floor is the level below which nothing but exclude may backtrack.
func (s *Solver) floor() int32 { return int32(len(s.exhausted)) }

// exclude moves on from the guesses up to a level, which have no further model. As
// in plain backtracking, it reverses the last of them that has not been reversed, and
// the levels up to that one stay fixed (Gebser, Kaufmann, Neumann and Schaub). So no
// clause is needed to block a model, and memory does not grow with their number.
func (s *Solver) exclude(level int32) {
	for s.floor() < level {
		s.exhausted = append(s.exhausted, false)
	}
	for level > 0 && s.exhausted[level-1] {
		level--
	}
	if level == 0 {
		s.finish()
		return
	}
	last := s.trail[s.guesses[level-1]]
	s.backtrack(level - 1)
	s.exhausted = append(s.exhausted[:level-1], true)
	s.guess(last ^ 1)
}

func (s *Solver) finish() {
	s.proof.add(nil)
	s.status, s.finished = Done, true
}
