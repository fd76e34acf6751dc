package outline

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// These puzzles are made of quarters of cells, and counted by plain backtracking on those.
// That shares nothing with the search but the type Point.

// quarters holds the centres of quarters of cells, in quarters of a unit. The cell at (0, 0) has (2, 1), (3, 2), (2, 3) and (1, 2).
type quarters []Point

func sorted(q quarters) quarters {
	return slices.SortedFunc(slices.Values(q), func(a, b Point) int { return int((a.Y-b.Y)*1000 + a.X - b.X) })
}

func (q quarters) mapped(f func(Point) Point) (out quarters) {
	for _, p := range q {
		out = append(out, f(p))
	}
	return sorted(out)
}

func (q quarters) atOrigin() quarters {
	low := Point{math.MaxInt64, math.MaxInt64}
	for _, p := range q {
		low = Point{min(low.X, p.X&^3), min(low.Y, p.Y&^3)}
	}
	return q.mapped(func(p Point) Point { return Point{p.X - low.X, p.Y - low.Y} })
}

// region gives each half of a cell a loop of its own. The quarters must make up whole halves.
func (q quarters) region(scale int64) (r Region) {
	cells := map[Point][4]bool{}
	for _, p := range q {
		cell := cells[Point{p.X >> 2, p.Y >> 2}]
		cell[slices.Index(sides[:], Point{p.X & 3, p.Y & 3})] = true
		cells[Point{p.X >> 2, p.Y >> 2}] = cell
	}
	corners := []Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	for _, c := range sorted(slices.Collect(maps.Keys(cells))) {
		var loop []Point
		for k, corner := range corners {
			if cells[c][k] || cells[c][(k+3)%4] {
				loop = append(loop, Point{(c.X + corner.X) * scale, (c.Y + corner.Y) * scale})
			}
		}
		r = append(r, loop)
	}
	return r
}

var sides = [4]Point{{2, 1}, {3, 2}, {2, 3}, {1, 2}}

type cellPiece struct {
	orientations []quarters
	min, max     int
}

type cellPuzzle struct {
	board  quarters
	pieces []cellPiece
	allows func(Placement) bool
}

func newCellPiece(q quarters, turns, mirrors int) cellPiece {
	p := cellPiece{min: 1, max: 1}
	for range mirrors {
		for range turns {
			if !slices.ContainsFunc(p.orientations, func(o quarters) bool { return slices.Equal(o, q.atOrigin()) }) {
				p.orientations = append(p.orientations, q.atOrigin())
			}
			q = q.mapped(func(p Point) Point { return Point{-p.Y, p.X} })
		}
		q = q.mapped(func(p Point) Point { return Point{-p.X, p.Y} })
	}
	return p
}

// randomPuzzle cuts a board into pieces, which may be disconnected or touch themselves, and often spoils one.
func randomPuzzle(rng *rand.Rand) cellPuzzle {
	width, height := 1+rng.Int64N(5), 1+rng.Int64N(4)
	if rng.IntN(2) == 0 {
		width = height
	}
	diagonals, holes, scattered := rng.IntN(3)*30, rng.IntN(3)/2*15, rng.IntN(3)/2*25
	var atoms []quarters
	for x := range width {
		for y := range height {
			var cell quarters
			for k, start := 0, rng.IntN(4); k < 4; k++ {
				cell = append(cell, Point{4*x + sides[(start+k)%4].X, 4*y + sides[(start+k)%4].Y})
			}
			if rng.IntN(100) < diagonals {
				atoms = append(atoms, cell[:2], cell[2:])
			} else {
				atoms = append(atoms, cell)
			}
		}
	}
	atoms = slices.DeleteFunc(atoms, func(quarters) bool { return rng.IntN(100) < holes })
	c := cellPuzzle{board: sorted(slices.Concat(atoms...))}
	touch := func(a, b quarters) bool {
		return slices.ContainsFunc(a, func(p Point) bool {
			return slices.ContainsFunc(b, func(q Point) bool { return (p.X-q.X)*(p.X-q.X)+(p.Y-q.Y)*(p.Y-q.Y) <= 4 })
		})
	}
	for goal, tries := 1+rng.IntN(7), 0; len(atoms) > goal && tries < 2000; tries++ {
		i, j := rng.IntN(len(atoms)), rng.IntN(len(atoms))
		if i != j && (touch(atoms[i], atoms[j]) || rng.IntN(1000) < scattered) {
			atoms[i] = slices.Concat(atoms[i], atoms[j])
			atoms = slices.Delete(atoms, j, j+1)
		}
	}
	turns, mirrors, spare := []int{1, 4, 4, 4}[rng.IntN(4)], 1+rng.IntN(3)/2, rng.IntN(4) == 0
	for i, q := range atoms {
		if i == 0 && rng.IntN(2) == 0 {
			q = q.mapped(func(p Point) Point { return Point{-p.X, p.Y} })
		}
		p := newCellPiece(q, turns, max(mirrors, 1+rng.IntN(10)/9))
		equal := slices.IndexFunc(c.pieces, func(o cellPiece) bool { return slices.Equal(o.orientations[0], p.orientations[0]) })
		switch {
		case spare:
			p.min, p.max = rng.IntN(2), []int{1, 2, math.MaxInt}[rng.IntN(3)]
			if len(q) <= 4 {
				p.max = 1
			}
		case equal >= 0:
			c.pieces[equal].min++
			c.pieces[equal].max++
			continue
		}
		c.pieces = append(c.pieces, p)
	}
	if rng.IntN(8) == 0 {
		c.allows = func(p Placement) bool { return (p.Shift.X+2*p.Shift.Y+int64(p.Piece+p.Orientation))%7 != 0 }
	}
	return c
}

func (c cellPuzzle) outlines(scale int64) *Puzzle {
	p := &Puzzle{Board: c.board.region(scale)}
	for _, piece := range c.pieces {
		var regions []Region
		for _, q := range piece.orientations {
			regions = append(regions, q.region(scale))
		}
		p.Pieces = append(p.Pieces, Piece{regions, piece.min, piece.max})
	}
	if c.allows != nil {
		p.Allows = func(pl Placement) bool { return c.allows(unscaled(pl, scale)) }
	}
	return p
}

func unscaled(p Placement, scale int64) Placement {
	return Placement{p.Piece, p.Orientation, Point{p.Shift.X / scale, p.Shift.Y / scale}}
}

func nameOf(tiling []Placement, scale int64) string {
	var names []string
	for _, p := range tiling {
		names = append(names, fmt.Sprint(unscaled(p, scale)))
	}
	slices.Sort(names)
	return fmt.Sprint(names)
}

// tilings returns the names of all tilings, sorted, or false if that takes too long.
func (c cellPuzzle) tilings() (names []string, ok bool) {
	free := map[Point]bool{}
	for _, p := range c.board {
		free[p] = true
	}
	used, nodes := make([]int, len(c.pieces)), 0
	var path []Placement
	var fill func()
	fill = func() {
		nodes++
		first := slices.IndexFunc(c.board, func(p Point) bool { return free[p] })
		if first < 0 {
			for i, p := range c.pieces {
				if used[i] < p.min {
					return
				}
			}
			names = append(names, nameOf(path, 1))
			return
		}
		for i, p := range c.pieces {
			for j, q := range p.orientations {
				by := Point{c.board[first].X - q[0].X, c.board[first].Y - q[0].Y}
				placement := Placement{i, j, Point{by.X / 4, by.Y / 4}}
				taken := slices.ContainsFunc(q, func(p Point) bool { return !free[Point{p.X + by.X, p.Y + by.Y}] })
				if nodes > 3000 || used[i] == p.max || by.X%4 != 0 || by.Y%4 != 0 || taken || c.allows != nil && !c.allows(placement) {
					continue
				}
				mark := func(isFree bool) {
					for _, p := range q {
						free[Point{p.X + by.X, p.Y + by.Y}] = isFree
					}
				}
				mark(false)
				used[i]++
				path = append(path, placement)
				fill()
				path = path[:len(path)-1]
				used[i]--
				mark(true)
			}
		}
	}
	fill()
	slices.Sort(names)
	return names, nodes <= 3000
}
