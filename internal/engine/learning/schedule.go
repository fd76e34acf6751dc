package learning

import "math"

// A schedule says when to restart, to reduce the store and to reset the saved values.
//
// The search has two modes, which take turns of equal and growing effort (Chanseok
// Oh). The focused one restarts whenever its clauses have lately been worse than usual,
// and is better at refuting. The stable one restarts seldom and heads for the target,
// and is better at finding.
type schedule struct {
	stable             bool
	modes              int // so many have ended
	firstMode, modeEnd int // in effort

	recentGlue, usualGlue float64
	restarted             uint64 // the conflicts at the last restart
	lubyIndex, luby       uint64 // of Luby, Sinclair and Zuckerman's sequence 1, 1, 2, 1, 1, 2, 4, …

	reductions, resets    int
	nextReduce, nextReset uint64 // in conflicts
}

// The schedule's numbers. Lengths of time are in conflicts.
const (
	firstModeLength = 1000
	stableRestart   = 200 // times Luby's sequence
	minRestart      = 2
	restartMargin   = 1.1 // of the recent glue over the usual
	recentWindow    = 33
	usualWindow     = 10_000
	reduceInterval  = 300    // times the root of the reductions so far
	resetInterval   = 10_000 // times the resets so far
)

func (s *Solver) startSchedule() {
	s.schedule = schedule{stable: true, lubyIndex: 1, luby: 1, nextReduce: firstModeLength, nextReset: resetInterval}
}

func (s *Solver) noteGlue(glue int32) {
	n := float64(s.Conflicts)
	s.recentGlue += (float64(glue) - s.recentGlue) / min(n, recentWindow)
	s.usualGlue += (float64(glue) - s.usualGlue) / min(n, usualWindow)
}

// maintain does whatever is due before a guess, and reports whether anything was.
func (s *Solver) maintain() bool {
	since := s.Conflicts - s.restarted
	switch {
	case s.Conflicts >= s.nextReduce || s.store.full():
		s.reduce()
		s.reductions++
		s.nextReduce = s.Conflicts + uint64(reduceInterval*math.Sqrt(float64(s.reductions+10)))
	case s.inOrder:
		return false
	case s.modes == 0 && s.Conflicts > firstModeLength || s.modes > 0 && s.effort > s.modeEnd:
		s.modes++
		if s.modes == 1 {
			s.firstMode = s.effort
		}
		round := s.modes/2 + 1
		s.stable, s.modeEnd, s.lubyIndex, s.luby = !s.stable, s.effort+s.firstMode*round*round, 1, 1
		s.restart()
	case s.stable && since >= s.luby*stableRestart:
		s.luby *= 2
		if s.luby > s.lubyIndex&-s.lubyIndex {
			s.lubyIndex, s.luby = s.lubyIndex+1, 1
		}
		s.restart()
	case !s.stable && since >= minRestart && s.recentGlue > restartMargin*s.usualGlue:
		s.restart()
	case s.Conflicts >= s.nextReset:
		s.backtrack(s.floor())
		s.resets++
		s.resetValues(s.resets%2 == 0)
		s.nextReset = s.Conflicts + resetInterval*uint64(s.resets+1)
	default:
		return false
	}
	return true
}

// restart keeps the guesses that would be made again at once (Peter van der Tak,
// Antonio Ramos and Marijn Heule).
func (s *Solver) restart() {
	level, next := s.floor(), s.activity[s.mostActive()]
	for level < s.level() && s.activity[variable(s.trail[s.guesses[level]])] > next {
		level++
	}
	s.backtrack(level)
	s.restarted = s.Conflicts
}
