package cnf

import (
	"math"
	"slices"
)

// few is the most literals that every encoding treats pairwise. Up to here that
// takes the fewest clauses, and it ends the recursive encodings.
const few = 4

// maxNative is the most literals in a native constraint. A solver reads the whole
// constraint to explain each literal that it made false, so one conflict can cost
// n². A larger set takes one step of product first, down to √n.
const maxNative = 1024

func (e *encoder) atMostOne(lits []int32) {
	switch {
	case e.whole && len(lits) > few && (e.amo == Pairwise || len(lits) <= maxNative):
		e.pairs += pairs(len(lits))
		e.stopped = e.stopped || !e.emit(AtMostOne, lits)
		if e.amo == Native {
			e.vars += productHelpers(len(lits)) // skipped, to number the rest as the clauses do
		}
	case e.amo == Pairwise || len(lits) <= few:
		e.pairwise(lits)
	case e.amo == Sequential:
		e.sequential(lits)
	case e.amo == Commander:
		e.commander(lits)
	default:
		e.product(lits)
	}
}

func pairs(n int) int { return n * (n - 1) / 2 }

func (e *encoder) pairwise(lits []int32) {
	for i := 1; i < len(lits) && !e.stopped; i++ {
		for _, x := range lits[:i] {
			e.clause(-x, -lits[i])
		}
	}
}

// sequential has a helper after each literal that says "this or an earlier one
// is true".
func (e *encoder) sequential(lits []int32) {
	earlier, last := lits[0], len(lits)-1
	for _, x := range lits[1:last] {
		next := e.helper()
		e.clause(-earlier, -x)
		e.clause(-earlier, next)
		e.clause(-x, next)
		earlier = next
	}
	e.clause(-earlier, -lits[last])
}

// commander puts the literals in threes. Each three has a helper that is true
// when one of them is, and at most one helper is true.
func (e *encoder) commander(lits []int32) {
	var commanders []int32
	for group := range slices.Chunk(lits, 3) {
		if len(group) == 1 {
			commanders = append(commanders, group[0])
			continue
		}
		c := e.helper()
		commanders = append(commanders, c)
		e.pairwise(group)
		some := [4]int32{-c}
		for i, x := range group {
			e.clause(-x, c)
			some[i+1] = x
		}
		e.clause(some[:]...)
	}
	e.atMostOne(commanders)
}

// product lays the literals on a grid. Each implies its row and its column, and
// at most one row and one column are true.
func (e *encoder) product(lits []int32) {
	height, width := grid(len(lits))
	rows, columns := e.helpers(height), e.helpers(width)
	for i, x := range lits {
		e.clause(-x, rows[i/width])
		e.clause(-x, columns[i%width])
	}
	e.atMostOne(rows)
	e.atMostOne(columns)
}

func grid(n int) (height, width int) {
	width = int(math.Ceil(math.Sqrt(float64(n))))
	return (n + width - 1) / width, width
}

// productHelpers is the number of helpers that product uses for n literals.
func productHelpers(n int) int32 {
	if n <= few {
		return 0
	}
	height, width := grid(n)
	return int32(height+width) + productHelpers(height) + productHelpers(width)
}
