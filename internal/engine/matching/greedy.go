package matching

import "slices"

func (g *graph) take(edge int32) {
	g.chosen[edge] = true
	g.vertices[g.head[2*edge]].degree++
	g.vertices[g.head[2*edge+1]].degree++
}

// takeInOrder takes each edge that helps, and reports whether that leaves no vertex short, as it
// often does in a file that a program wrote. Otherwise it takes them all back.
func (g *graph) takeInOrder() bool {
	for e := range int32(len(g.chosen)) {
		a, b := &g.vertices[g.head[2*e]], &g.vertices[g.head[2*e+1]]
		if a.short() && !b.full() || b.short() && !a.full() {
			g.take(e)
		}
	}
	if !slices.ContainsFunc(g.vertices, func(v vertex) bool { return v.short() }) {
		return true
	}
	clear(g.chosen)
	for v := range g.vertices {
		g.vertices[v].degree = 0
	}
	return false
}

// takeScarcest serves first the vertices with the fewest choices left, after Richard Karp and
// Michael Sipser. On a sparse graph that leaves few paths to be found. It reports whether spend
// let it finish.
func (g *graph) takeScarcest() bool {
	choices := make([]int32, len(g.vertices)) // edges to vertices that are not full
	var waiting [5][]int32                    // by choices, with any more in the last; a vertex may be in several
	wait := func(v int32) {
		n := min(int(choices[v]), len(waiting)-1)
		waiting[n] = append(waiting[n], v)
	}
	for v := range int32(len(choices)) {
		choices[v] = int32(len(g.out.At(v)))
		wait(v)
	}
	withdraw := func(v int32) {
		for _, arc := range g.out.At(v) {
			w := g.head[arc]
			choices[w]--
			if int(choices[w]) < len(waiting)-1 && g.vertices[w].short() {
				wait(w)
			}
		}
	}
	for n := 1; n < len(waiting); n++ {
		last := len(waiting[n]) - 1
		if last < 0 {
			continue
		}
		v := waiting[n][last]
		waiting[n], n = waiting[n][:last], 0
		for _, arc := range g.out.At(v) {
			if !g.vertices[v].short() {
				break
			}
			if g.chosen[arc/2] || g.vertices[g.head[arc]].full() {
				continue
			}
			g.take(arc / 2)
			for _, end := range [2]int32{v, g.head[arc]} {
				if g.vertices[end].full() {
					withdraw(end)
				}
			}
		}
		if !g.spend(arcEffort * len(g.out.At(v))) {
			return false
		}
	}
	return true
}
