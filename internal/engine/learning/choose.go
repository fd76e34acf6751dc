package learning

import (
	"math/rand/v2"
	"reflect"
	"slices"
)

// A chooser makes the guesses.
//
// It starts from the variable that recent conflicts have most involved (VSIDS, of
// Moskewicz and others), and gives it the value that it last had (Knot Pipatsrisawat
// and Adnan Darwiche). But to rule out one option of many says next to nothing. So if
// that value is false, it covers the tightest of the option's items instead.
//
// Or else it goes in order. On a board the covered part then stays in one piece, and the learnt
// clauses are the patterns along its edge that lead nowhere. Guesses by activity would start islands.
type chooser struct {
	inOrder bool
	first   int32 // in order, no variable before this one is open

	heap              // holds every open variable, and perhaps others
	increment float64 // of an activity; it grows, which makes the past fade

	saved []int8 // for each variable, its last value
	// The longest trails without a conflict (Armin Biere and Mathias Fleury): since
	// the values were last reset, and since they were last reset to the best.
	target, best record
}

type record struct {
	values []int8 // for each variable; open if it has never been on one
	length int
}

const (
	decay       = 0.95 // of all activities, at each conflict
	maxActivity = 1e100
	bumpCost    = 25
	popCost     = 80
)

func (s *Solver) startChoosing(seed uint64) {
	n := len(s.assigned)
	s.heap = heap{make([]float64, n), make([]int32, n), make([]int32, n)}
	s.saved, s.increment = slices.Repeat([]int8{isFalse}, n), 1
	s.target.values, s.best.values = make([]int8, n), make([]int8, n)
	for v := range s.heap.vars {
		s.heap.vars[v] = int32(v)
	}
	if seed != 0 {
		rand.New(rand.NewPCG(seed, 1)).Shuffle(n, reflect.Swapper(s.heap.vars))
	}
	for at, v := range s.heap.vars { // until the first conflict, go through the problem in order
		s.place[v], s.activity[v] = int32(at), 1e-3/float64(at+1)
	}
}

// valueOf returns the value that a true literal gives its variable.
func valueOf(l lit) int8 { return int8(1 - l&1*2) }

// release takes back the variables of some literals that are no longer true.
func (s *Solver) release(lits []lit) {
	if s.inOrder { // they begin with a guess, which was the first open variable
		s.first = variable(lits[0])
		return
	}
	for _, l := range lits {
		s.saved[variable(l)] = valueOf(l)
		s.push(variable(l))
	}
}

// bump raises the activity of the variables that a conflict has involved.
func (s *Solver) bump(vars []int32) {
	for _, v := range vars {
		s.activity[v] += s.increment
		if s.place[v] >= 0 {
			s.raise(v, s.place[v])
		}
	}
	s.effort += bumpCost * len(vars)
	s.increment /= decay
	if s.increment > maxActivity {
		for v := range s.activity {
			s.activity[v] /= maxActivity
		}
		s.increment /= maxActivity
	}
}

// mostActive returns an open variable. There must be one.
func (s *Solver) mostActive() int32 {
	for s.values[yes(s.heap.vars[0])] != open {
		s.pop()
		s.effort += popCost
	}
	return s.heap.vars[0]
}

// favoured reports whether a variable is to be guessed true.
func (s *Solver) favoured(v int32) bool {
	if s.stable && s.target.values[v] != open {
		return s.target.values[v] == isTrue
	}
	return s.saved[v] == isTrue
}

func (s *Solver) choose() lit {
	if s.inOrder {
		for s.values[yes(s.first)] != open {
			s.first++
		}
		return yes(s.first)
	}
	v := s.mostActive()
	if s.favoured(v) {
		return yes(v)
	}
	guess, fewest := no(v), len(s.values)
	for _, need := range s.needsOf.At(no(v)) {
		l, n := s.wayToMeet(need)
		if n > 0 && n < fewest {
			guess, fewest = l, n
		}
	}
	return guess
}

// wayToMeet returns the most active of a need's open literals, of those that are
// favoured if any are. n is how many are open, or 0 if the need is met.
func (s *Solver) wayToMeet(need int32) (best lit, n int) {
	s.effort += 2 * len(s.needs.At(need))
	bestFavoured := false
	for _, l := range s.needs.At(need) {
		switch s.values[l] {
		case isTrue:
			return 0, 0
		case open:
			favoured := s.favoured(variable(l))
			n++
			if n == 1 || favoured && !bestFavoured || favoured == bestFavoured && s.activity[variable(l)] > s.activity[variable(best)] {
				best, bestFavoured = l, favoured
			}
		}
	}
	return best, n
}

// noteProgress records the trail below a conflict's level, if none has been as long.
func (s *Solver) noteProgress() {
	trail := s.trail[:s.guesses[s.level()-1]]
	for _, r := range []*record{&s.target, &s.best} {
		if len(trail) > r.length {
			r.length = len(trail)
			for _, l := range trail {
				r.values[variable(l)] = valueOf(l)
			}
		}
	}
}

// resetValues replaces the saved values: by the best, or else by false.
func (s *Solver) resetValues(toBest bool) {
	for v, best := range s.best.values {
		if !toBest {
			s.saved[v] = isFalse
		} else if best != open {
			s.saved[v] = best
		}
	}
	clear(s.target.values)
	if toBest {
		s.best.length = 0
	}
	s.target.length = 0
}
