package bitsets

import (
	"github.com/dovetail/dovetail/internal/engine/bitsets/memo"
	"github.com/dovetail/dovetail/internal/search"
)

// A gate decides whether the nodes at one depth use the memo. It stays open
// while the hits there save more than the probes cost. Otherwise it shuts, for
// twice as long each time, and tries again.
type gate struct {
	shut   int64 // visits until it opens
	rest   int64 // how long it was last shut
	probes int64
	hits   int64
	effort int64 // spent on the misses
}

const gateTrial = 256

// hope is added to the hit rate. An empty table has no hits, so a depth whose
// subtrees dwarf a probe goes on filling it on trust. A memo that has long saved
// next to nothing is trusted only with subtrees too few to take up memory.
func (s *searcher) hope() float64 {
	if s.lifetime.Effort+float64(s.effort) > 1e8 && s.gain() < 1.005 {
		return 0.0002
	}
	return 0.03
}

// gain returns the factor by which the memo has sped this searcher up.
func (s *searcher) gain() float64 {
	return 1 + (s.lifetime.Saved+s.saved)/(1+s.lifetime.Effort+float64(s.effort))
}

func (g *gate) open() bool {
	g.shut--
	return g.shut < 0
}

func (g *gate) review(hope float64) {
	rate := float64(g.hits) / float64(g.probes)
	g.endTrial((rate+hope)*float64(g.effort) >= probeCost*float64(g.probes-g.hits))
}

// note records a probe whose hit is worth so much that one in 8 is enough.
func (g *gate) note(hit bool) {
	g.probes++
	if hit {
		g.hits++
	}
	if g.probes >= gateTrial {
		g.endTrial(8*g.hits >= g.probes)
	}
}

func (g *gate) endTrial(paid bool) {
	if !paid {
		rest := min(2*g.rest+4*gateTrial, 1<<20)
		*g = gate{shut: rest, rest: rest}
	} else {
		*g = gate{}
	}
}

// A miss is the searcher's tallies when a state was not found in the memo.
type miss struct {
	hash   uint64
	total  memo.Count
	effort int64
	saved  float64
}

// recall looks up the state of the current node, whose level is l, and on a hit
// accounts for its whole subtree. When solutions are wanted, only a count of 0
// will do.
func (s *searcher) recall(l *level, state []uint64) (m miss, hit bool) {
	s.relevance.forget(state)
	s.effort += probeCost + int64(len(s.relevance.floors))
	m = miss{memo.Hash(state), s.total, s.effort, s.saved}
	l.gate.probes++
	count, cost, found := s.memo.Get(state, m.hash)
	if !found || s.task.Emit != nil && count != (memo.Count{}) {
		return m, false
	}
	l.gate.hits++
	s.total.Add(count)
	s.saved = min(s.saved+cost, search.Huge)
	return m, true
}

// remember stores what was found since a miss, unless the search was cut short.
func (s *searcher) remember(l *level, m miss) {
	if s.signal != search.Continue {
		return
	}
	effort := s.effort - m.effort
	count := s.total.Since(m.total)
	if s.task.Emit == nil || count == (memo.Count{}) {
		s.memo.Put(l.state, m.hash, count, 1+float64(effort)+(s.saved-m.saved))
	}
	l.gate.effort += effort
	if l.gate.probes >= gateTrial {
		l.gate.review(s.hope())
	}
}
