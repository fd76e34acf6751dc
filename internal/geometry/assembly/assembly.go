// Package assembly asks whether the clusters of one Nim board, the pieces, can be packed
// together to make exactly the clusters of the other, the holes.
//
// That is a tiling puzzle with a board in many parts, so a piece is tried only in the holes that
// are large enough (fit.go). Most pieces may need no search (reduce.go), and the rest become an
// exact-cover problem (encode.go).
package assembly

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/internal/base/deadline"
)

// Keep says what the problem must have in common with the puzzle. The less that is, the more
// pieces are settled beforehand.
type Keep int

// What a problem can keep.
const (
	Placements Keep = iota // each is an option
	Count                  // its solutions, times [Encoding.Exchanges], are as many
	Existence              // it has a solution just if the puzzle has one
)

// An Encoding is the puzzle as an exact-cover problem, in which clusters of one
// shape are interchangeable.
type Encoding struct {
	boards   nim.Case
	moves    nim.Moves
	motions  []nim.Motion
	clusters []nim.Cluster // the pieces
	parts    [][]nim.Point // for each piece that is settled, where it lies
	choices  *big.Int      // the ways to choose the equal holes that those fill

	problem  *cover.Problem
	points   []nim.Point // the first items
	supplies [][]int     // the pieces of each shape that has options, in the order of those
}

// A shape has its pieces, by their numbers, and its holes.
type shape struct {
	size   int
	pieces []int
	holes  [][]nim.Point
}

// Encode encodes a case.
func Encode(ctx context.Context, c nim.Case, moves nim.Moves, keep Keep) (*Encoding, error) {
	ctx = deadline.Polled(ctx)
	e := &Encoding{boards: c, moves: moves, choices: big.NewInt(1)}
	shapes, err := e.classify(ctx, c.First, c.Second)
	if err != nil {
		return nil, err
	}
	e.motions = motions(moves)
	possible := len(c.First) == len(c.Second)
	if possible && keep != Placements {
		shapes, possible, err = e.reduce(ctx, shapes, keep)
	}
	if possible && err == nil {
		e.problem, err = e.encode(ctx, shapes, keep)
	}
	if e.problem == nil && err == nil {
		var b cover.Builder
		b.Primary("unsat")
		e.problem, err = b.Build()
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}

// classify groups the pieces that are not settled, whose points it is given, and the holes that
// the free points make. The shapes are in the order of their first pieces.
func (e *Encoding) classify(ctx context.Context, unsettled, free []nim.Point) (shapes []shape, err error) {
	both, err := e.match(ctx, unsettled, free)
	if err != nil {
		return nil, err
	}
	pieces, holes := both.Clusters()
	if e.parts == nil {
		e.clusters, e.parts = pieces, make([][]nim.Point, len(pieces))
	}
	shapeOf := func(c nim.Cluster) *shape {
		if c.Shape == len(shapes) {
			shapes = append(shapes, shape{size: len(c.Points)})
		}
		return &shapes[c.Shape]
	}
	for i, part := range e.parts {
		if part == nil {
			s := shapeOf(pieces[0])
			s.pieces, pieces = append(s.pieces, i), pieces[1:]
		}
	}
	for _, hole := range holes {
		s := shapeOf(hole)
		s.holes = append(s.holes, hole.Points)
	}
	return shapes, nil
}

func (e *Encoding) match(ctx context.Context, first, second []nim.Point) (*nim.Encoding, error) {
	return nim.Encode(ctx, nim.Case{Width: e.boards.Width, Height: e.boards.Height, First: first, Second: second}, nim.Config{Moves: e.moves})
}

// Problem returns the exact-cover problem.
func (e *Encoding) Problem() *cover.Problem { return e.problem }

// Exchanges returns how many assemblies each solution stands for, when clusters
// of one shape are told apart as they are in a matching.
func (e *Encoding) Exchanges(ctx context.Context) (*big.Int, error) {
	self, err := e.match(ctx, e.boards.First, e.boards.First)
	if err != nil {
		return nil, err
	}
	return new(big.Int).Mul(self.Matchings(), e.choices), nil
}

// Decode pairs each cluster of the first board, in order, with the part of the
// second board that it covers. It checks the whole assembly against the boards.
func (e *Encoding) Decode(s cover.Solution) ([]nim.Pair, error) {
	if err := e.problem.Check(s); err != nil {
		return nil, err
	}
	pairs, covered := make([]nim.Pair, len(e.clusters)), make([]nim.Point, 0, len(e.boards.Second))
	for i, part := range e.partsOf(s) {
		cluster := e.clusters[i]
		m, ok := e.motionOnto(cluster.Points, part)
		if !ok {
			return nil, errors.New("a placed piece is not an image of its cluster")
		}
		pairs[i] = nim.Pair{First: cluster, Second: nim.Cluster{Board: 1, Index: i, Shape: cluster.Shape, Points: part}, Motion: m}
		covered = append(covered, part...)
	}
	slices.SortFunc(covered, byRow)
	if !slices.Equal(covered, slices.SortedFunc(slices.Values(e.boards.Second), byRow)) {
		return nil, errors.New("the placed pieces do not make the second board")
	}
	return pairs, nil
}

// ItemCluster returns the point of the second board that an item stands for, as a cluster. For any
// other item it has no points.
func (e *Encoding) ItemCluster(item int) nim.Cluster {
	if item >= len(e.points) {
		return nim.Cluster{}
	}
	return nim.Cluster{Board: 1, Points: []nim.Point{e.points[item]}}
}

// partsOf returns where a solution puts each piece, sorted by row.
func (e *Encoding) partsOf(s cover.Solution) [][]nim.Point {
	parts, taken := slices.Clone(e.parts), make([]bool, len(e.points))
	options := slices.Sorted(slices.Values(s))
	for _, pieces := range e.supplies {
		for _, i := range pieces {
			for entry := range e.problem.Option(options[0]) {
				if int(entry.Item) < len(e.points) {
					parts[i], taken[entry.Item] = append(parts[i], e.points[entry.Item]), true
				}
			}
			slices.SortFunc(parts[i], byRow)
			options = options[1:]
		}
	}
	gap := 0
	for i := range parts {
		if parts[i] == nil { // a single point
			gap += slices.Index(taken[gap:], false)
			parts[i] = []nim.Point{e.points[gap]}
			gap++
		}
	}
	return parts
}

// motionOnto finds the simplest motion that maps some points onto others, which are sorted by row.
func (e *Encoding) motionOnto(from, to []nim.Point) (nim.Motion, bool) {
	around, corner := boxAround(from...), boxAround(to...).low
	for _, m := range e.motions {
		m.Shift = minus(corner, around.moved(m).low)
		misses := func(p nim.Point) bool {
			_, found := slices.BinarySearchFunc(to, m.Apply(p), byRow)
			return !found
		}
		if len(from) == len(to) && !slices.ContainsFunc(from, misses) {
			return m, true
		}
	}
	return nim.Motion{}, false
}
