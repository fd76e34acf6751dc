package gen

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/dovetail/dovetail/cover"
)

// sudoku empties random cells of a grid that it has mixed well.
func sudoku(a args) (Instance, error) {
	box, n := a.size, a.size*a.size
	square := make([][]int, n)
	for i := range square {
		for j := range n {
			square[i] = append(square[i], (box*(i%box)+i/box+j)%n)
		}
	}
	// Two rows of one band may trade their symbols along a cycle of columns, and so may columns.
	for range 20 * n * n {
		band, pair := box*a.rand.IntN(box), a.rand.Perm(box)
		upper, lower := square[band+pair[0]], square[band+pair[1]]
		cycle := []int{a.rand.IntN(n)}
		for j := slices.Index(upper, lower[cycle[0]]); j != cycle[0]; j = slices.Index(upper, lower[j]) {
			cycle = append(cycle, j)
		}
		for _, j := range cycle {
			upper[j], lower[j] = lower[j], upper[j]
		}
		for i := range n {
			for j := range i {
				square[i][j], square[j][i] = square[j][i], square[i][j]
			}
		}
	}
	var b cover.Builder
	cells, inRow, inColumn, inBox := grid(b.Primary, "p", n, n), grid(b.Primary, "r", n, n), grid(b.Primary, "c", n, n), grid(b.Primary, "b", n, n)
	for place, rank := range a.rand.Perm(n * n) {
		i, j := place/n, place%n
		for k := range n {
			if rank < n*n*a.numbers["empty"]/100 || k == square[i][j] {
				b.Option(cells[i][j], inRow[i][k], inColumn[j][k], inBox[i/box*box+j/box][k])
			}
		}
	}
	return written(&b, Instance{Status: Sat})
}

// An edge joins two vertices, the lesser first.
type edge [2]int

// edgeSet collects edges, each once, in the order in which they come.
type edgeSet struct {
	list []edge
	has  map[edge]bool
}

func (s *edgeSet) add(u, v int) {
	e := (edge{min(u, v), max(u, v)})
	if u != v && !s.has[e] {
		if s.has == nil {
			s.has = map[edge]bool{}
		}
		s.list, s.has[e] = append(s.list, e), true
	}
}

// coloring has 2.3 edges for each vertex by default, where three colours are hardest.
func coloring(a args) (Instance, error) {
	n, colors := a.size, a.numbers["colors"]
	pairs := n * (n - 1) / 2
	wanted := a.number("edges", min(23*n/10, pairs))
	if degree, given := a.numbers["degree"]; given {
		wanted = int((int64(degree)*int64(n) + 1000) / 2000) // to the nearest
		switch {
		case a.numbers["edges"] > 0:
			return Instance{}, errors.New("give either edges or degree")
		case wanted > maxEdges:
			return Instance{}, fmt.Errorf("%d edges is %w: the limit is %d", wanted, cover.ErrTooLarge, maxEdges)
		}
	}
	if wanted > pairs {
		return Instance{}, fmt.Errorf("%d vertices have room for only %d edges", n, pairs)
	}
	var graph edgeSet
	for len(graph.list) < wanted {
		graph.add(a.rand.IntN(n), a.rand.IntN(n))
	}
	var b cover.Builder
	if a.choices["options"] == "edges" {
		edges, vertices := numbered(b.Primary, "e", wanted), numbered(b.Secondary, "v", n)
		for j, e := range graph.list {
			for pair := range colors * colors {
				x, y := pair/colors, pair%colors
				if x != y {
					b.Option(edges[j], b.Colored(vertices[e[0]], strconv.Itoa(x)), b.Colored(vertices[e[1]], strconv.Itoa(y)))
				}
			}
		}
		return written(&b, Instance{})
	}
	vertices, ends := numbered(b.Primary, "v", n), grid(b.Secondary, "e", wanted, colors)
	meeting := make([][]int, n)
	for j, e := range graph.list {
		meeting[e[0]], meeting[e[1]] = append(meeting[e[0]], j), append(meeting[e[1]], j)
	}
	for v, vertex := range vertices {
		for c := range colors {
			option := []cover.Entry{vertex}
			for _, j := range meeting[v] {
				option = append(option, ends[j][c])
			}
			b.Option(option...)
		}
	}
	return written(&b, Instance{})
}

// matchings lays random perfect matchings over one another.
func matchings(a args) (Instance, error) {
	var graph edgeSet
	for range a.numbers["degree"] {
		for pair := range slices.Chunk(a.rand.Perm(2*a.size), 2) {
			graph.add(pair[0], pair[1])
		}
	}
	slices.SortFunc(graph.list, func(e, f edge) int { return slices.Compare(e[:], f[:]) }) // or the file would begin with a solution
	var b cover.Builder
	vertices := numbered(b.Primary, "v", 2*a.size)
	for _, e := range graph.list {
		b.Option(vertices[e[0]], vertices[e[1]])
	}
	return written(&b, Instance{Status: Sat})
}

const maxEdges = 300_000
