package factoring

import (
	"encoding/binary"
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
)

// A component is some variables that have no value, and that the clauses which are not yet true link.
// Its arrays lie on the stacks of a [splitter].
type component struct {
	vars span // in increasing order
	// key says what is left of the formula there. It has the clauses that have lost a literal and are not
	// true, and then the variables. Any other clause is left just if all its variables are.
	key    span
	choice int32 // the variable to branch on
}

type span struct{ from, to int }

// A splitter finds the components that a propagator's values leave.
type splitter struct {
	*propagator
	partners lists.Flat // for each variable, the others in its clauses of two literals
	occurs   lists.Flat // and its longer clauses
	long     lists.Flat // the literals of those
	bonus    []int32    // for each variable, what its level adds to its score

	// The stacks.
	components []component
	vars       []int32
	keys       []byte

	// A variable or a clause has been met in this split if it has this stamp.
	stamp       uint64
	varStamp    []uint64
	clauseStamp []uint64
	score       []int32 // for each variable that has been met, by the clauses that it is left in
	owner       []int32 // and its component, or free
	queue       []int32
	shortened   []int32
}

const free = -1

func newSplitter(f *formula) *splitter {
	s := &splitter{propagator: newPropagator(f), varStamp: make([]uint64, f.vars()), score: make([]int32, f.vars()), owner: make([]int32, f.vars())}
	s.partners = lists.Group(f.vars(), func(add func(list, value int32)) {
		for _, clause := range f.clauses {
			if len(clause) == 2 {
				add(variable(clause[0]), variable(clause[1]))
				add(variable(clause[1]), variable(clause[0]))
			}
		}
	})
	var long int32
	for _, clause := range f.clauses {
		if len(clause) > 2 {
			s.long.Append(clause)
			long++
		}
	}
	s.occurs = lists.Group(f.vars(), func(add func(list, value int32)) {
		for c := range long {
			for _, l := range s.long.At(c) {
				add(variable(l), c)
			}
		}
	})
	s.clauseStamp = make([]uint64, long)
	return s
}

// split pushes the components among some variables, and returns how many of those are in no clause that is left.
func (s *splitter) split(among span) (freeVars uint) {
	s.stamp++
	end := len(s.vars)
	for _, v := range s.vars[among.from:among.to] {
		if s.isSet(positive(v)) {
			s.owner[v] = free
			continue
		}
		if s.varStamp[v] == s.stamp {
			continue
		}
		s.explore(v)
		if len(s.queue) == 1 {
			s.owner[v] = free
			freeVars++
			continue
		}
		s.push(end)
		end += len(s.queue)
	}
	// Dealing the variables out in their order spares a sort.
	s.vars = slices.Grow(s.vars, end-len(s.vars))[:end]
	for _, v := range s.vars[among.from:among.to] {
		if s.owner[v] != free {
			c := &s.components[s.owner[v]]
			s.vars[c.vars.to] = v
			c.vars.to++
		}
	}
	s.effort += 40 + 6*(among.to-among.from)
	return freeVars
}

// explore leaves a variable's component in the queue, and the clauses for its key in shortened.
func (s *splitter) explore(start int32) {
	s.queue, s.shortened = s.queue[:0], s.shortened[:0]
	s.meet(start)
	for next := 0; next < len(s.queue); next++ { //nolint:intrange // the queue grows
		v := s.queue[next]
		for _, w := range s.partners.At(v) {
			if !s.isSet(positive(w)) {
				s.meet(w)
				s.score[w]++
			}
		}
		for _, c := range s.occurs.At(v) {
			if s.clauseStamp[c] != s.stamp {
				s.clauseStamp[c] = s.stamp
				s.follow(c)
			}
		}
		s.effort += 20 + 3*len(s.partners.At(v)) + 2*len(s.occurs.At(v))
	}
}

func (s *splitter) meet(v int32) {
	if s.varStamp[v] != s.stamp {
		s.varStamp[v], s.score[v] = s.stamp, s.bonus[v]
		s.queue = append(s.queue, v)
	}
}

// follow meets the variables of a long clause, unless it is true.
func (s *splitter) follow(c int32) {
	clause := s.long.At(c)
	s.effort += 10 + 3*len(clause)
	for _, l := range clause {
		if s.isTrue[l] {
			return
		}
	}
	whole := true
	for _, l := range clause {
		if s.isTrue[l^1] {
			whole = false
			continue
		}
		s.meet(variable(l))
		s.score[variable(l)]++
	}
	if !whole {
		s.shortened = append(s.shortened, c)
	}
}

// push makes a component of the queue, whose variables are to lie from a place on.
//
// The search began at the least variable, and what it met depends only on the component.
// So the same component always has the same key, although nothing is sorted.
func (s *splitter) push(at int) {
	c := component{vars: span{at, at}, key: span{from: len(s.keys)}, choice: s.queue[0]}
	s.keys = binary.AppendUvarint(s.keys, uint64(len(s.shortened)))
	s.keys = appendSteps(appendSteps(s.keys, s.shortened), s.queue)
	c.key.to = len(s.keys)
	for _, v := range s.queue {
		s.owner[v] = int32(len(s.components))
		if s.score[v] > s.score[c.choice] {
			c.choice = v
		}
	}
	s.components = append(s.components, c)
}

// appendSteps appends each number's difference from the last, which is mostly a byte.
func appendSteps(key []byte, numbers []int32) []byte {
	last := int32(0)
	for _, n := range numbers {
		key = binary.AppendVarint(key, int64(n-last))
		last = n
	}
	return key
}
