package matching

import (
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
)

// A graph is bipartite, and has some edges chosen.
//
// Invariant: no vertex has more chosen edges than its most, and none ever falls further short of
// its least. So the sides can be satisfied one after the other (Nathan Mendelsohn and Lloyd Dulmage).
//
// A path starts at a vertex that is short. It leaves that side by edges that are not chosen, and
// comes back by chosen ones. It ends on the far side at a vertex with room, or on its own side at
// one that can spare an edge. To exchange its edges helps the start, and changes no degree between.
type graph struct {
	vertices []vertex
	head     []int32 // edge e is the arcs 2e and 2e+1, which are each other's reverse
	chosen   []bool  // for each edge
	out      lists.Flat
	spend    func(effort int) bool

	side  int32   // on which the paths start
	queue []int32 // the vertices that have a level
	path  []int32 // arcs
}

type vertex struct {
	least, most, degree int32
	side                int32
	level               int32 // 1 + its distance from the starts, or 0 if no path reaches it
	tried               int32 // how many of its arcs are known to lead nowhere in this phase
}

func (v *vertex) short() bool { return v.degree < v.least }
func (v *vertex) full() bool  { return v.degree == v.most }

// arcEffort is that of a look at an arc, and at the vertex that it leads to.
const arcEffort = 8

// match returns a vertex that must stay short, or -1 if none is. finished is false if spend stopped it.
func (g *graph) match() (root int32, finished bool) {
	if g.takeInOrder() {
		return -1, true
	}
	g.out = lists.Group(int32(len(g.vertices)), func(add func(list, value int32)) {
		for arc := range int32(len(g.head)) {
			add(g.head[arc^1], arc)
		}
	})
	if !g.takeScarcest() {
		return -1, false
	}
	for g.side = range 2 {
		var starts []int32
		for v := range g.vertices {
			if g.vertices[v].side == g.side && g.vertices[v].short() {
				starts = append(starts, int32(v))
			}
		}
		for len(starts) > 0 {
			helped, finished := g.phase(starts)
			if !helped || !finished {
				return starts[0], finished
			}
			starts = slices.DeleteFunc(starts, func(v int32) bool { return !g.vertices[v].short() })
		}
	}
	return -1, true
}

// phase exchanges paths that go up one level at each step, until none is left. The shortest path
// is then longer than before, which bounds the phases by about the square root of the edges.
func (g *graph) phase(starts []int32) (helped, finished bool) {
	if !g.setLevels(starts, g.spend) {
		return false, false
	}
	for _, start := range starts {
		for found := true; found && g.vertices[start].short(); {
			var arcs int
			found, arcs = g.augment(start)
			helped = helped || found
			if !g.spend(arcEffort * arcs) {
				return helped, false
			}
		}
	}
	return helped, true
}

// open reports whether a path may leave v by an arc.
func (g *graph) open(v *vertex, arc int32) bool { return g.chosen[arc/2] != (v.side == g.side) }

// isEnd reports whether a path may end at v.
func (g *graph) isEnd(v *vertex) bool {
	if v.side == g.side {
		return v.degree > v.least
	}
	return !v.full()
}

// setLevels searches breadth first. It reports whether spend let it finish.
func (g *graph) setLevels(starts []int32, spend func(effort int) bool) bool {
	for _, v := range g.queue {
		g.vertices[v].level, g.vertices[v].tried = 0, 0
	}
	g.queue = append(g.queue[:0], starts...)
	for _, v := range starts {
		g.vertices[v].level = 1
	}
	for next := 0; next < len(g.queue); next++ {
		v, arcs := &g.vertices[g.queue[next]], g.out.At(g.queue[next])
		if g.isEnd(v) {
			continue
		}
		for _, arc := range arcs {
			if g.open(v, arc) && g.vertices[g.head[arc]].level == 0 {
				g.vertices[g.head[arc]].level = v.level + 1
				g.queue = append(g.queue, g.head[arc])
			}
		}
		if !spend(arcEffort * len(arcs)) {
			return false
		}
	}
	return true
}

// augment searches depth first for a path from start, and exchanges its edges. It also
// returns how many arcs it looked at.
func (g *graph) augment(start int32) (found bool, looked int) {
	g.path = g.path[:0]
	at := start
	for ; !g.isEnd(&g.vertices[at]); looked++ {
		v, arcs := &g.vertices[at], g.out.At(at)
		switch {
		case int(v.tried) < len(arcs):
			arc := arcs[v.tried]
			v.tried++
			if g.open(v, arc) && g.vertices[g.head[arc]].level == v.level+1 {
				g.path, at = append(g.path, arc), g.head[arc]
			}
		case at == start:
			return false, looked
		default:
			last := len(g.path) - 1
			g.path, at = g.path[:last], g.head[g.path[last]^1]
		}
	}
	for _, arc := range g.path {
		g.chosen[arc/2] = !g.chosen[arc/2]
	}
	g.vertices[start].degree++
	if g.vertices[at].side == g.side {
		g.vertices[at].degree--
	} else {
		g.vertices[at].degree++
	}
	return true, looked
}

// violator returns, for a root that no path can help, the weight 1 for each vertex that paths
// reach on its side, and -1 for their neighbours.
func (g *graph) violator(root int32) []int64 {
	g.setLevels([]int32{root}, func(int) bool { return true })
	weights := make([]int64, len(g.vertices))
	for _, v := range g.queue {
		if g.vertices[v].side != g.side {
			continue
		}
		weights[v] = 1
		for _, arc := range g.out.At(v) {
			// A neighbour that no path reaches has a chosen edge from v. It counts if that fills it.
			if w := &g.vertices[g.head[arc]]; w.level > 0 || w.most == 1 {
				weights[g.head[arc]] = -1
			}
		}
	}
	return weights
}
