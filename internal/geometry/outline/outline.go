// Package outline tiles a polygon with polygons, in exact integers and without cells. So its time and
// memory follow the numbers of pieces and vertices, however long the sides are.
//
// The search keeps the region that is still free as directed edges. In any tiling, a convex corner
// of that region holds a convex corner of exactly one piece that has a side along the edge that
// leaves it. So the search picks a corner, tries each such piece there, and meets every tiling once.
// For squares this is the method of Bitner and Reingold, which fills the narrowest valley first.
//
// These rule a branch out (prune.go):
//
//   - Angles: a corner, or what a piece leaves of one, is sharper than any piece.
//   - Lengths: an edge between two convex corners is no sum of sides of the pieces that are left.
//   - Areas: a part of the free region has the area of no set of pieces, or a valley is larger
//     than all the pieces that can enter it.
//   - Symmetry: the move is the image of one that has failed.
//
// A memo knows the states that have been searched. To find one tiling, the search takes turns with a
// joiner, which lays pieces together by their equal edges. It is that which solves large puzzles.
package outline

import (
	"context"
	"errors"
	"math/big"
)

// A Region is closed loops with the inside on their left, so outer ones run anticlockwise and holes
// clockwise. It may be in several parts, and may touch itself. Edges are horizontal, vertical or
// diagonal, and those that run both ways cancel. No coordinate is further than 2^31 from 0, and no
// region is wider or higher than 2×10^9.
type Region [][]Point

// A Piece has between Min and Max interchangeable copies in a tiling. Max may be math.MaxInt.
type Piece struct {
	// Orientations have one area, which is not 0, and no two are equal but for a shift. The search only slides them.
	Orientations []Region
	Min, Max     int
}

// A Puzzle asks for the ways to cover a board exactly.
type Puzzle struct {
	Board  Region
	Pieces []Piece
	// Allows, unless nil, rules placements out. Several threads may call it at once.
	Allows func(Placement) bool
}

// A Placement is an orientation of a piece, shifted onto the board.
type Placement struct {
	Piece, Orientation int
	Shift              Point
}

// Options say how to search. The zero value is one thread.
type Options struct {
	Threads int
	// MaxEffort, unless 0, ends the search with [ErrEffort] once its threads together have spent so much.
	MaxEffort float64
	// Progress, unless nil, is called about every millisecond, by one thread at a time.
	Progress func(Stats)
}

// Stats says how much a search has done.
type Stats struct {
	Nodes  uint64
	Effort float64 // about one for each nanosecond
}

// ErrEffort ends a search that has spent [Options.MaxEffort].
var ErrEffort = errors.New("the search on outlines has spent its effort")

// Find returns a tiling, if there is one.
func (p *Puzzle) Find(ctx context.Context, o Options) (tiling []Placement, found bool, stats Stats, err error) {
	_, stats, err = p.search(ctx, o, finding, func(t []Placement) bool {
		tiling, found = t, true
		return false
	})
	return tiling, found, stats, err
}

// Count returns the number of tilings, or with an error those that it has seen so far.
func (p *Puzzle) Count(ctx context.Context, o Options) (*big.Int, Stats, error) {
	return p.search(ctx, o, counting, nil)
}

// List yields each tiling, until yield returns false. One thread at a time calls yield, which may keep its argument.
func (p *Puzzle) List(ctx context.Context, o Options, yield func([]Placement) bool) (Stats, error) {
	_, stats, err := p.search(ctx, o, listing, yield)
	return stats, err
}
