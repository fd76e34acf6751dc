package tiling

import (
	"cmp"
	"slices"
	"sort"

	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// A scan orders cells by their coordinates on these axes, the slowest first.
// Sliding a shape does not change the order of its cells.
type scan [3]int

// scanFor makes the shortest side change fastest. A search that fills the first
// empty cell then keeps its frontier short, and meets dead ends early.
func scanFor(size vec) scan {
	s := scan{2, 1, 0}
	slices.SortStableFunc(s[:], func(a, b int) int { return cmp.Compare(size[b], size[a]) })
	return s
}

func (s scan) compare(a, b *vec) int {
	for _, axis := range s {
		if a[axis] != b[axis] {
			return cmp.Compare(a[axis], b[axis])
		}
	}
	return 0
}

func (s scan) sort(cells []cell) {
	slices.SortFunc(cells, func(a, b cell) int { return s.compare(&a.At, &b.At) })
}

// A board is a shape with its cells numbered in scan order.
type board struct {
	seam
	grid  *grid.Grid
	scan  scan
	cells []cell
	step  vec     // along the axis that changes fastest
	reach []int32 // for each cell, the length of the run that begins there
}

func newBoard(p *Puzzle) *board {
	b := &board{seam: p.Wrap.seam(p.Board), grid: p.Board.geometry(), scan: scanFor(p.Board.size()), cells: p.Board.list()}
	b.scan.sort(b.cells)
	for _, axis := range b.scan {
		if p.Board.size()[axis] > 1 && !b.wraps() {
			b.step = vec{}
			b.step[axis] = 1
		}
	}
	b.reach = slices.Repeat([]int32{1}, len(b.cells))
	for i := len(b.cells) - 2; i >= 0; i-- {
		if b.follows(b.cells[i], b.cells[i+1]) {
			b.reach[i] += b.reach[i+1]
		}
	}
	return b
}

// follows reports whether two cells are whole, and d is one step after c. On a board
// that wraps, no cell follows another.
func (b *board) follows(c, d cell) bool {
	return c.Part == grid.Whole && d.Part == grid.Whole && d.At == c.At.Plus(b.step)
}

// find returns the cell at a place, which is taken round the board if that wraps.
func (b *board) find(at vec) (i int, found bool) { return b.seek(0, b.reduce(at)) }

// seek returns the first cell, numbered from or later, that does not come before
// the place at, and whether it is at that place. It gallops, so a short way
// costs little.
func (b *board) seek(from int, at vec) (i int, found bool) {
	reached := func(i int) bool { return b.scan.compare(&b.cells[i].At, &at) >= 0 }
	end := from
	for stride := 1; end < len(b.cells) && !reached(end); stride *= 2 {
		from, end = end+1, end+stride
	}
	i = from + sort.Search(min(end, len(b.cells))-from, func(i int) bool { return reached(from + i) })
	return i, i < len(b.cells) && b.cells[i].At == at
}

// A slider moves one orientation over the board. Its anchor, the board cell
// under its first cell, only goes forward in scan order. So does the board cell
// under each of its runs, and most often by as many cells. Finding them needs
// neither a hash table nor an array as large as the bounding box. Only a cell that
// has gone round a wrapped board is sought from the start.
//
// A fit costs a step for each run, not for each cell. So large pieces are counted, and
// refused if their placements are too many, in a small part of the time that listing would take.
type slider struct {
	board   *board
	cells   []cell
	runs    []run
	blocker int   // the run that last failed to fit, which is likely to fail again
	under   []int // the result of covered
}

// A run is some cells of a form, each of which follows the one before.
type run struct {
	first, length int // among the form's cells
	under, anchor int // the board cell under the first, when the form was last at this anchor
}

func (b *board) slider(cells []cell) *slider {
	s := &slider{board: b, cells: cells}
	for j := range cells {
		if j > 0 && b.follows(cells[j-1], cells[j]) {
			s.runs[len(s.runs)-1].length++
		} else {
			s.runs = append(s.runs, run{first: j, length: 1})
		}
	}
	return s
}

// fits reports whether the orientation lies on the board at this anchor, which
// must be greater than the one before.
func (s *slider) fits(anchor int) bool {
	origin := s.board.cells[anchor].At.Minus(s.cells[0].At)
	if s.board.grid.Step > 1 && s.board.grid.Kind(origin) != 0 || !s.advance(&s.runs[s.blocker], anchor, origin) {
		return false
	}
	for j := range s.runs {
		if j != s.blocker && !s.advance(&s.runs[j], anchor, origin) {
			s.blocker = j
			return false
		}
	}
	return true
}

func (s *slider) advance(r *run, anchor int, origin vec) bool {
	cells, own := s.board.cells, &s.cells[r.first]
	at, i := origin.Plus(own.At), r.under+anchor-r.anchor
	found := i < len(cells) && cells[i].At == at
	if !found && s.board.wraps() {
		i, found = s.board.find(at)
	} else if !found {
		i, found = s.board.seek(r.under, at)
	}
	r.under, r.anchor = i, anchor
	return found && int(s.board.reach[i]) >= r.length && (cells[i].Part == grid.Whole || cells[i].Part == own.Part)
}

// covered returns, after a fit, the board cell under each of the orientation's cells.
func (s *slider) covered() []int {
	s.under = s.under[:0]
	for _, r := range s.runs {
		for i := range r.length {
			s.under = append(s.under, r.under+i)
		}
	}
	return s.under
}
