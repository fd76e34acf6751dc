package learning

// What the analysis of one conflict has found out about a variable.
const (
	unmarked  uint8 = iota
	inClause        // or resolved out of it
	redundant       // the clause's other literals force it
	needed          // they do not
)

// analysis is scratch space. Between conflicts every mark is unmarked.
type analysis struct {
	clause  []lit
	marks   []uint8
	marked  []int32  // the variables whose marks are set
	stamps  []uint64 // for each level, when it was last seen
	stamp   uint64
	pending []lit
}

func (s *Solver) mark(v int32, mark uint8) {
	s.marks[v] = mark
	s.marked = append(s.marked, v)
}

// analyze resolves a conflict with the reasons of its literals, latest first, until
// just one literal of the current level is left. The result is in s.clause, with
// that literal first. It returns the variables that it met, and leaves them marked.
func (s *Solver) analyze(conflict []lit) (involved []int32) {
	s.clause = append(s.clause[:0], 0)
	level, unresolved := s.level(), 0
	for lits, place := conflict, len(s.trail); ; {
		s.effort += resolveCost * len(lits)
		for _, l := range lits {
			v := variable(l)
			at := s.assigned[v].level
			if s.marks[v] == unmarked && at > 0 {
				s.mark(v, inClause)
				if at == level {
					unresolved++
				} else {
					s.clause = append(s.clause, l)
				}
			}
		}
		for place--; s.marks[variable(s.trail[place])] == unmarked; {
			place--
		}
		p := s.trail[place]
		unresolved--
		if unresolved == 0 {
			s.clause[0] = p ^ 1
			break
		}
		r := s.assigned[variable(p)].reason
		if r.kind() == byClause && r.number() >= s.store.learnt {
			s.refresh(r.number())
		}
		lits = s.causes(p)
	}
	n := len(s.marked)
	s.minimize()
	return s.marked[:n]
}

func (s *Solver) unmark() {
	for _, v := range s.marked {
		s.marks[v] = unmarked
	}
	s.marked = s.marked[:0]
}

// blame replaces each option that the clause needs to be ruled out by the chosen one
// that ruled it out. The clause then says a little less. But it is shorter, and its
// literals fall only when an option is chosen, which is far rarer than being ruled out,
// so propagation seldom has to look at it.
func (s *Solver) blame() {
	s.unmark()
	s.mark(variable(s.clause[0]), inClause)
	kept := 1
	for _, l := range s.clause[1:] {
		r := s.assigned[variable(l)].reason
		if !negated(l) && r.kind() == byLiteral && negated(r.number()) {
			l = r.number()
		}
		if s.marks[variable(l)] == unmarked {
			s.mark(variable(l), inClause)
			s.clause[kept] = l
			kept++
		}
	}
	s.clause = s.clause[:kept]
}

// refresh notes that a learnt clause has been of use.
func (s *Solver) refresh(c int32) {
	glue := &s.store.words[c+glueWord]
	if *glue > coreGlue {
		*glue = min(*glue, s.glue(s.store.lits(c)))
	}
	s.store.touch(c)
}

// glue stamps the levels of some literals, and counts all but one of them.
func (s *Solver) glue(lits []lit) int32 {
	s.stamp++
	glue := int32(-1)
	for _, l := range lits {
		at := s.assigned[variable(l)].level
		if s.stamps[at] != s.stamp {
			s.stamps[at] = s.stamp
			glue++
		}
	}
	return glue
}

// minimize drops the literals that the others force (Niklas Sörensson).
func (s *Solver) minimize() {
	s.glue(s.clause)
	kept := 1
	for _, l := range s.clause[1:] {
		if !s.forced(l, 0) {
			s.clause[kept] = l
			kept++
		}
	}
	s.clause = s.clause[:kept]
}

const maxMinimizeDepth = 200

// forced reports whether every cause of the false literal l is in the clause, or is
// forced in turn. Nothing on a level that the clause does not touch can be.
func (s *Solver) forced(l lit, depth int) bool {
	a := s.assigned[variable(l)]
	if a.reason == guessed || s.stamps[a.level] != s.stamp || depth > maxMinimizeDepth {
		return false
	}
	causes := s.causes(l ^ 1)
	if a.reason.kind() != byClause { // they are in scratch space, which the recursion uses
		from := len(s.pending)
		s.pending = append(s.pending, causes...)
		causes = s.pending[from:]
		defer func() { s.pending = s.pending[:from] }()
	}
	for _, cause := range causes {
		s.effort += resolveCost
		v := variable(cause)
		switch {
		case cause == l^1 || s.assigned[v].level == 0:
		case s.marks[v] == needed:
			return false
		case s.marks[v] != unmarked:
		case s.forced(cause, depth+1):
			s.mark(v, redundant)
		default:
			s.mark(v, needed)
			return false
		}
	}
	return true
}

// learn adds the clause that analyze has made, jumps back to where it forces its
// first literal, though not below the floor, and returns its glue.
func (s *Solver) learn() (glue int32) {
	c := s.clause
	s.proof.add(c)
	glue, level := s.glue(c), int32(0)
	for j := 1; j < len(c); j++ {
		at := s.assigned[variable(c[j])].level
		if at > level {
			level, c[1], c[j] = at, c[j], c[1]
		}
	}
	s.backtrack(max(level, s.floor()))
	switch len(c) {
	case 1:
		s.assign(c[0], because(byLiteral, s.never))
	case 2:
		s.watchPair(c[0], c[1])
		s.assign(c[0], because(byLiteral, c[1]))
	default:
		at := s.store.add(c, glue)
		s.watch(at)
		s.assign(c[0], because(byClause, at))
	}
	return glue
}
