// Package matching decides a problem whose options have at most two items each.
//
// Its items are then the vertices of a graph, and its options the edges. A solution is a set of
// edges that gives each vertex a degree within its bounds, which for exact items is a perfect
// matching. In a bipartite graph the algorithm of John Hopcroft and Richard Karp finds such a set
// (augment.go). If there is none, it ends at some vertices that need more edges than their
// neighbours have room for. By Philip Hall's theorem that is the only obstacle. The weights 1 for
// those vertices and -1 for their neighbours are a certificate.
//
// Any other graph is replaced by its bipartite double cover, which has a solution just if the
// problem has one in fractions. That can refute the problem, but not solve it. The same goes for
// colours: a coloured entry is ignored, so edges that break no bound may yet disagree.
package matching

import (
	"math"

	"github.com/dovetail/dovetail/internal/base/unionfind"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A Result is a solution, or a refutation, or if neither was found the zero value.
type Result struct {
	Found    bool
	Solution []int32 // options of the model
	Weights  []int64 // for each item, or nil; see [Refutes]
}

// Solve works on a model that is a graph. It tells spend of its effort, and gives up if
// that returns false.
func Solve(m *model.Model, spend func(effort int) bool) Result {
	copies, bipartite := doubleCover(m)
	if !spend(5 * m.Entries()) {
		return Result{}
	}
	if weights := byTotals(m, copies); weights != nil {
		return Result{Weights: weights}
	}
	g := newGraph(m, copies, bipartite)
	g.spend = spend
	root, finished := g.match()
	switch {
	case !finished:
		return Result{}
	case root >= 0:
		weights := make([]int64, m.Items)
		for v, weight := range g.violator(root)[spares:] {
			weights[v%len(weights)] += weight
		}
		return Result{Weights: weights}
	case !bipartite:
		return Result{}
	}
	var solution []int32
	for o, chosen := range g.chosen {
		if chosen {
			solution = append(solution, int32(o))
		}
	}
	return Result{Found: m.Solves(solution), Solution: solution}
}

// IsBipartite reports whether a model that is a graph has no cycle of odd length.
func IsBipartite(m *model.Model) bool {
	_, bipartite := doubleCover(m)
	return bipartite
}

// Refutes reports whether the weights show that m has no solution, and shares no code with the
// search for them. A solution's options add up to no less than the items' bounds say, and to no
// more than all the options with a positive sum.
//
// The weights are a [cover.Certificate] if there is no such option. That holds for those of
// [Solve], unless all the items of some option may be covered more than once.
func Refutes(m *model.Model, weights []int64) (refutes, certifies bool) {
	if weights == nil {
		return false, false
	}
	var least, most int64
	for i, weight := range weights {
		low, high := m.Range(int32(i))
		least += min(weight*low, weight*high)
	}
	for o := range m.Options() {
		sum := int64(0)
		for _, e := range m.Option(o) {
			if e.Color == 0 {
				sum += weights[e.Item]
			}
		}
		most += max(0, sum)
	}
	return least > most, least > 0 && most == 0
}

// ends returns the items of an option. The second is -1 if it has no other without a colour.
func ends(m *model.Model, o int32) (a, b int32) {
	option := m.Option(o)
	if len(option) < 2 || option[1].Color != 0 {
		return option[0].Item, -1
	}
	return option[0].Item, option[1].Item
}

// doubleCover returns the components of the graph in which item i has the copies 2i and 2i+1,
// and an option joins each copy of one item to the unlike copy of the other. An item's copies
// are connected just if its component has an odd cycle.
func doubleCover(m *model.Model) (copies unionfind.Forest, bipartite bool) {
	copies = unionfind.New(2 * int(m.Items))
	for o := range m.Options() {
		if a, b := ends(m, o); b >= 0 && copies[2*a] != copies[2*b+1] {
			copies.Join(2*a, 2*b+1)
			copies.Join(2*a+1, 2*b)
		}
	}
	for i := range m.Items {
		if copies.Root(2*i) == copies.Root(2*i+1) {
			return copies, false
		}
	}
	return copies, true
}

// byTotals returns weights if one whole side of a component needs more than the other has room
// for, or else nil. That is the usual obstacle, and to see it takes no matching.
func byTotals(m *model.Model, copies unionfind.Forest) []int64 {
	excess := make([]int64, len(copies))
	for i := range m.Items {
		least, most := m.Range(i)
		excess[copies.Root(2*i)] += least
		excess[copies.Root(2*i+1)] -= most
	}
	for o := range m.Options() {
		if a, b := ends(m, o); b < 0 {
			excess[copies.Root(2*a)] = 0
		}
	}
	for root, more := range excess {
		if more <= 0 {
			continue
		}
		weights := make([]int64, m.Items)
		for i := range m.Items {
			switch int32(root) {
			case copies.Root(2 * i):
				weights[i] = 1
			case copies.Root(2*i + 1):
				weights[i] = -1
			}
		}
		return weights
	}
	return nil
}

// The first two vertices stand for no item, and take any number of edges. Vertex s is on side s,
// and is the second end of each option that has just one item, on the other side.
const spares = 2

// newGraph returns m's own graph, with option o as edge o, or else its double cover. There
// the first copy of an item has its bounds, and the second only the upper one.
func newGraph(m *model.Model, copies unionfind.Forest, bipartite bool) *graph {
	g := &graph{vertices: []vertex{{most: math.MaxInt32}, {most: math.MaxInt32, side: 1}}, head: make([]int32, 0, 2*m.Options())}
	for i := range m.Items {
		least, most := m.Range(i)
		v := vertex{least: int32(least), most: int32(most)}
		if copies.Root(2*i) > copies.Root(2*i+1) && bipartite {
			v.side = 1
		}
		g.vertices = append(g.vertices, v)
	}
	if !bipartite {
		for _, v := range g.vertices[spares:] {
			g.vertices = append(g.vertices, vertex{most: v.most, side: 1})
		}
	}
	for o := range m.Options() {
		a, b := ends(m, o)
		switch {
		case b < 0:
			g.head = append(g.head, spares+a, 1-g.vertices[spares+a].side)
		case bipartite:
			g.head = append(g.head, spares+a, spares+b)
		default:
			g.head = append(g.head, spares+a, spares+m.Items+b, spares+b, spares+m.Items+a)
		}
	}
	g.chosen = make([]bool, len(g.head)/2)
	return g
}
