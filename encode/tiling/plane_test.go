package tiling_test

import (
	"maps"
	"math"
	"math/cmplx"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/encode/tiling"
)

// This file is a brute force for flat puzzles on any grid, with marks, pins and wrapping.
// It shares no geometry with the package: cells are points of the complex plane, and a
// turn is a multiplication.

// A dot is a point in twelfths of the two steps by which the grid repeats.
type dot [2]int

type plane struct {
	*tiling.Puzzle
	up     complex128 // the second step; the first is 1
	turns  int
	period dot
	board  map[dot]tiling.Mark
}

func newPlane(p *tiling.Puzzle, period dot) plane {
	pl := plane{Puzzle: p, up: cmplx.Rect(1, math.Pi/3), turns: 6, period: period}
	if p.Board.Grid() == tiling.SquareGrid {
		pl.up, pl.turns = 1i, 4
	}
	pl.board = pl.dotsOf(p.Board)
	return pl
}

// dots returns a hexagon's or a triangle's centre, or a point in each quarter of a square.
func (p plane) dots(c tiling.Cell) (dots []dot) {
	switch p.Board.Grid() {
	case tiling.HexGrid:
		return []dot{{12 * c.X, 12 * c.Y}}
	case tiling.TriangleGrid:
		return []dot{{6*c.X + 4 - 2*(c.X&1), 12*c.Y + 4 + 4*(c.X&1)}}
	}
	for _, quarter := range regionOf(tiling.FromCells([]tiling.Cell{c}), false) {
		dots = append(dots, dot{3 * quarter[0], 3 * quarter[1]})
	}
	return dots
}

func (p plane) dotsOf(s tiling.Shape) map[dot]tiling.Mark {
	dots := map[dot]tiling.Mark{}
	for c, mark := range s.Marks() {
		for _, d := range p.dots(c) {
			dots[d] = mark
		}
	}
	return dots
}

type motion struct {
	turn   int
	mirror bool
	slide  dot
}

func (p plane) apply(m motion, d dot) dot {
	z := complex(float64(d[0]), 0) + complex(float64(d[1]), 0)*p.up
	if m.mirror {
		z = cmplx.Conj(z)
	}
	z *= cmplx.Rect(1, 2*math.Pi*float64(m.turn)/float64(p.turns))
	y := imag(z) / imag(p.up)
	return dot{int(math.Round(real(z)-y*real(p.up))) + m.slide[0], int(math.Round(y)) + m.slide[1]}
}

func (p plane) round(d dot) dot {
	for i, period := range p.period {
		if period > 0 {
			d[i] = (d[i]%period + period) % period
		}
	}
	return d
}

// motions returns those of some moves that take one dot to any of the board's.
func (p plane) motions(moves tiling.Moves, from dot) (all []motion) {
	for n := range map[tiling.Moves]int{tiling.Fixed: 1, tiling.Rotate: p.turns, tiling.Flip: 2 * p.turns}[moves] {
		m := motion{turn: n % p.turns, mirror: n >= p.turns}
		at := p.apply(m, from)
		for _, to := range sortedDots(p.board) {
			if slide := (dot{to[0] - at[0], to[1] - at[1]}); slide[0]%12 == 0 && slide[1]%12 == 0 {
				all = append(all, motion{m.turn, m.mirror, slide})
			}
		}
	}
	return all
}

func sortedDots[V any](set map[dot]V) []dot {
	return slices.SortedFunc(maps.Keys(set), func(a, b dot) int { return slices.Compare(a[:], b[:]) })
}

// A lying piece is one placement.
type lying struct {
	piece int
	dots  []dot
}

func (p plane) placements() (all []lying) {
	seen := map[string]bool{}
	for i, piece := range p.Pieces {
		own := p.dotsOf(piece.Shape)
		for _, m := range p.motions(piece.Moves, sortedDots(own)[0]) {
			under, fits := map[dot]bool{}, true
			for d, mark := range own {
				d = p.round(p.apply(m, d))
				below, on := p.board[d]
				fits = fits && on && !under[d] && (mark.Color == 0 || mark.Color == below.Color)
				under[d] = true
			}
			touches := func(c tiling.Cell) bool { return slices.ContainsFunc(p.dots(c), func(d dot) bool { return under[d] }) }
			misses := func(c tiling.Cell) bool { return !touches(c) }
			l := lying{i, sortedDots(under)}
			fits = fits && (piece.Pin == nil || slices.Equal(l.dots, p.pinDots(piece, motion{})))
			if fits && !slices.ContainsFunc(piece.Covers, misses) && !slices.ContainsFunc(piece.Avoids, touches) && !seen[spell(i, l.dots)] {
				all, seen[spell(i, l.dots)] = append(all, l), true
			}
		}
	}
	return all
}

// tilings returns them all, or false if that takes too long.
func (p plane) tilings() (all [][]lying, finished bool) {
	placements, taken, used, budget := p.placements(), map[dot]bool{}, make([]int, len(p.Pieces)), 5000
	var fill func(rest []dot, t []lying)
	fill = func(rest []dot, t []lying) {
		budget--
		if budget < 0 || len(all) > 100 {
			budget = -1
			return
		}
		if len(rest) == 0 {
			for i, piece := range p.Pieces {
				if used[i] < piece.Min {
					return
				}
			}
			all = append(all, slices.Clone(t))
			return
		}
		if taken[rest[0]] || p.Gaps || p.board[rest[0]].Optional {
			fill(rest[1:], t)
		}
		for _, l := range placements {
			if l.dots[0] == rest[0] && used[l.piece] < p.Pieces[l.piece].Max && !slices.ContainsFunc(l.dots, func(d dot) bool { return taken[d] }) {
				used[l.piece]++
				for _, d := range l.dots {
					taken[d] = true
				}
				fill(rest[1:], append(t, l))
				for _, d := range l.dots {
					taken[d] = false
				}
				used[l.piece]--
			}
		}
	}
	fill(sortedDots(p.board), nil)
	return all, budget >= 0
}

// spell is a quick fmt.Sprint, for keys.
func spell(piece int, dots []dot) string {
	key := strconv.AppendInt(nil, int64(piece), 10)
	for _, d := range dots {
		key = strconv.AppendInt(append(key, ' '), int64(d[0]), 10)
		key = strconv.AppendInt(append(key, ','), int64(d[1]), 10)
	}
	return string(key)
}

// forms describes the orientations of a piece, after a motion.
func (p plane) forms(piece tiling.Piece, then motion) string {
	var forms []string
	dots := p.dotsOf(piece.Shape)
	for n := range map[tiling.Moves]int{tiling.Fixed: 1, tiling.Rotate: p.turns, tiling.Flip: 2 * p.turns}[piece.Moves] {
		moved, form := map[dot]uint8{}, map[dot]uint8{}
		for d, mark := range dots {
			moved[p.apply(then, p.apply(motion{turn: n % p.turns, mirror: n >= p.turns}, d))] = mark.Color
		}
		first := sortedDots(moved)[0]
		for d, color := range moved {
			form[dot{d[0] - first[0] + (first[0]%12+12)%12, d[1] - first[1] + (first[1]%12+12)%12}] = color
		}
		sorted := sortedDots(form)
		var colors []byte
		for _, d := range sorted {
			colors = append(colors, form[d])
		}
		forms = append(forms, spell(0, sorted)+string(colors))
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(forms))), ";")
}

// rules describes all that a piece may do, after a motion.
func (p plane) rules(piece tiling.Piece, then motion) string {
	pins := [2]map[dot]bool{{}, {}}
	for j, cells := range [][]tiling.Cell{piece.Covers, piece.Avoids} {
		for _, c := range cells {
			for _, d := range p.dots(c) {
				pins[j][p.round(p.apply(then, d))] = true
			}
		}
	}
	return p.forms(piece, then) + ";" + spell(piece.Min, sortedDots(pins[0])) + ";" + spell(piece.Max, sortedDots(pins[1])) + spell(0, p.pinDots(piece, then))
}

func (p plane) pinDots(piece tiling.Piece, then motion) []dot {
	dots := map[dot]bool{}
	for _, c := range piece.Pin {
		for _, d := range p.dots(c) {
			dots[p.round(p.apply(then, d))] = true
		}
	}
	return sortedDots(dots)
}

// partners returns the image of each piece if m is a symmetry, and otherwise nil. It takes the pieces' rules.
func (p plane) partners(m motion, unmoved []string) (partners []int) {
	for _, seam := range []dot{{p.period[0], 0}, {0, p.period[1]}} {
		if p.round(p.apply(m, seam)) != p.round(m.slide) {
			return nil
		}
	}
	for d, mark := range p.board {
		if image, on := p.board[p.round(p.apply(m, d))]; !on || image != mark {
			return nil
		}
	}
	for _, piece := range p.Pieces {
		image := p.rules(piece, m)
		for j, other := range unmoved {
			if !slices.Contains(partners, j) && image == other {
				partners = append(partners, j)
				break
			}
		}
	}
	if len(partners) < len(p.Pieces) {
		return nil
	}
	return partners
}

func (p plane) key(t []lying, m motion, partners []int) string {
	var parts []string
	for _, l := range t {
		moved := map[dot]bool{}
		for _, d := range l.dots {
			moved[p.round(p.apply(m, d))] = true
		}
		if partners != nil {
			l.piece = partners[l.piece]
		}
		parts = append(parts, spell(l.piece, sortedDots(moved)))
	}
	return strings.Join(slices.Sorted(slices.Values(parts)), ";")
}

// classes numbers the class of each tiling, by its key.
func (p plane) classes(all [][]lying) (classOf map[string]int, n int) {
	if len(all) == 0 {
		return nil, 0
	}
	var unmoved []string
	for _, piece := range p.Pieces {
		unmoved = append(unmoved, p.rules(piece, motion{}))
	}
	moves, group := tiling.Flip, map[motion][]int{}
	if p.MirrorsApart {
		moves = tiling.Rotate
	}
	for _, m := range p.motions(moves, sortedDots(p.board)[0]) {
		partners := p.partners(m, unmoved)
		if partners != nil {
			group[m] = partners
		}
	}
	classOf = map[string]int{}
	for _, t := range all {
		if classOf[p.key(t, motion{}, nil)] == 0 {
			n++
			for m, partners := range group {
				classOf[p.key(t, m, partners)] = n
			}
		}
	}
	return classOf, n
}
