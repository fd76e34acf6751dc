package formula

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

// An Engine is a SAT solver. Nothing that it says is trusted but "no more
// models": use it through a [Search].
type Engine interface {
	// Run yields at least one and at most limit models of f, which differ
	// within the projection, or reports that there are none. exhausted says
	// that f has no models but those yielded. Run has done with f before it
	// first calls yield, and stops if that returns false. It adds its work to
	// effort, even if it fails.
	Run(ctx context.Context, f *Formula, p Projection, limit int, effort *Effort, yield func(Model) bool) (exhausted bool, err error)
}

// Effort is the work of an engine, as far as it tells.
type Effort struct{ Decisions, Conflicts uint64 }

// Plus returns the sum of two efforts.
func (e Effort) Plus(more Effort) Effort {
	return Effort{e.Decisions + more.Decisions, e.Conflicts + more.Conflicts}
}

// statistic matches a line such as "c conflicts: 28", as Kissat, CaDiCaL, MiniSat and GPMC print.
var statistic = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:c\s+(?:o\s+)?)?(conflicts|decisions)\s*:?\s+(\d+)(?:\s|$)`)
})

// ReadLine takes the figure that a line of an outside solver's output gives, if it gives one.
func (e *Effort) ReadLine(line []byte) {
	match := statistic().FindSubmatch(line)
	if match == nil {
		return
	}
	n, _ := strconv.ParseUint(string(match[2]), 10, 64) // it saturates
	if string(match[1]) == "conflicts" {
		e.Conflicts = n
	} else {
		e.Decisions = n
	}
}

// A Projection tells models apart by the variables 1 to Shown alone.
type Projection struct {
	Shown int32
	// Loose lists, in increasing order, the shown variables that may be true in
	// a model that has all the true shown variables of another without them.
	Loose []int32
}

// Block returns a clause that excludes m and no other projected model: one of
// m's variables is false, or else a loose one is added.
func (p Projection) Block(m Model) []int32 {
	m = m.UpTo(p.Shown)
	clause := make([]int32, 0, len(m)+len(p.Loose))
	for _, v := range m {
		clause = append(clause, -v)
	}
	for _, v := range p.Loose {
		if !m.Has(v) {
			clause = append(clause, v)
		}
	}
	return clause
}

// A Search finds checked models. It is for one goroutine.
type Search struct {
	Engine  Engine
	Formula *Formula // which the search changes
	Effort  Effort
}

// First returns a model, or found = false if there is none.
func (s *Search) First(ctx context.Context) (m Model, found bool, err error) {
	exhausted, err := s.Engine.Run(ctx, s.Formula, Projection{}, 1, &s.Effort, func(model Model) bool {
		m, found = model, true
		return true
	})
	switch {
	case err != nil:
	case found:
		err = s.Formula.Check(ctx, m)
	case !exhausted: // silence is no refutation
		err = ErrGaveUp
	}
	if err != nil {
		return nil, false, err
	}
	return m, found, nil
}

// maxBlocked is the most blocking clauses that an engine is given. Each slows
// every later model, so with no limit the time to list n models grows as n².
const maxBlocked = 512

// A part is the models that agree with some literals, less those already found.
type part struct {
	cube  []int32
	found []Model
}

// All yields each projected model once, until yield returns false.
//
// Each model found is blocked by a clause. When a part of the search has too
// many of those, it is split on a variable, and each half starts afresh with
// only the clauses that concern it. The parts never overlap.
func (s *Search) All(ctx context.Context, p Projection, yield func(Model) bool) error {
	f := s.Formula
	base := len(f.Clauses)
	for todo := []part{{}}; len(todo) > 0; {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		f.Clauses = f.Clauses[:base]
		for _, lit := range at.cube {
			f.Clauses.Add(lit)
		}
		for _, m := range at.found {
			f.Clauses.Add(p.Block(m)...)
		}
		var wrong error
		more, exhausted := true, false
		accept := func(m Model) bool {
			// The check takes in the cube and the blocking clauses, so it also
			// catches a model that comes twice.
			wrong = f.Check(ctx, m)
			if wrong != nil {
				return false
			}
			m = slices.Clone(m.UpTo(p.Shown))
			f.Clauses.Add(p.Block(m)...)
			at.found = append(at.found, m)
			more = yield(m)
			return more
		}
		for !exhausted && len(at.found) < maxBlocked {
			var err error
			before := len(at.found)
			exhausted, err = s.Engine.Run(ctx, f, p, maxBlocked-len(at.found), &s.Effort, accept)
			if wrong != nil || !more {
				return wrong
			}
			if err != nil {
				return err
			}
			if !exhausted && len(at.found) == before {
				return ErrGaveUp
			}
		}
		if !exhausted {
			todo = append(todo, at.split(p.Shown)...)
		}
	}
	return nil
}

// split divides a part on the variable that shares out its models most evenly.
// They are distinct, so each half gets fewer.
func (at part) split(shown int32) []part {
	times := make([]int32, shown+1)
	for _, m := range at.found {
		for _, v := range m {
			times[v]++
		}
	}
	var best, smallerHalf int32
	for v, n := range times {
		n = min(n, int32(len(at.found))-n)
		if n > smallerHalf {
			best, smallerHalf = int32(v), n
		}
	}
	without := part{cube: append(slices.Clone(at.cube), -best)}
	with := part{cube: append(slices.Clone(at.cube), best)}
	for _, m := range at.found {
		if m.Has(best) {
			with.found = append(with.found, m)
		} else {
			without.found = append(without.found, m)
		}
	}
	return []part{without, with}
}
