package tiling

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// A Placement is one copy of a piece where it lies on the board.
type Placement struct {
	Piece int // an index into the puzzle's Pieces

	// Shape is the piece's shape, moved. Its cells, and its outline if it has
	// one, are in the order of those that they came from. On a board that wraps,
	// its cells are taken round, and it has no outline. If no encoding placed it,
	// a polygon or a rectangle is a polygon, whose cells come row by row.
	Shape Shape
}

// Decode returns the tiling that a solution stands for, ordered by piece. It
// fails if s is not a solution of the problem, as judged by [cover.Problem.Check].
func (e *Encoding) Decode(s cover.Solution) ([]Placement, error) {
	if err := e.problem.Check(s); err != nil {
		return nil, err
	}
	return e.decode(slices.Sorted(slices.Values(s))), nil
}

// decode takes a solution's options in increasing order.
func (e *Encoding) decode(options []int) []Placement {
	tiling := make([]Placement, 0, len(options))
	for len(options) > 0 {
		kind := e.orientationOf(options[0]).kind
		n := sort.Search(len(options), func(i int) bool { return e.orientationOf(options[i]).kind > kind })
		for i, member := range e.puzzle.deal(e.kinds[kind].supply, n) {
			tiling = append(tiling, e.place(options[i], member))
		}
		options = options[n:]
	}
	slices.SortStableFunc(tiling, func(a, b Placement) int { return cmp.Compare(a.Piece, b.Piece) })
	return tiling
}

// KindOf returns a number that two options share just if they place one piece, or pieces that
// [Puzzle.MergeEqual] has merged.
func (e *Encoding) KindOf(option int) int { return e.orientationOf(option).kind }

// Place returns the placement that one option stands for, in a tiling that so far has
// so many options of its kind. That decides which of several merged pieces it is.
func (e *Encoding) Place(option, earlier int) Placement {
	pieces := e.kinds[e.KindOf(option)].pieces
	for member, piece := range pieces { // first the copies that must be used
		earlier -= e.puzzle.Pieces[piece].copies().least
		if earlier < 0 {
			return e.place(option, member)
		}
	}
	for member, piece := range pieces {
		copies := e.puzzle.Pieces[piece].copies()
		earlier -= copies.most - copies.least
		if earlier < 0 {
			return e.place(option, member)
		}
	}
	return e.place(option, 0)
}

func (e *Encoding) orientationOf(option int) *orientation {
	return e.orientations[sort.Search(len(e.orientations), func(i int) bool { return e.orientations[i].option > option })-1]
}

// deal shares n copies among the pieces merged in k, each within its own
// bounds. It returns an index into k.pieces for each copy.
func (p *Puzzle) deal(k supply, n int) []int {
	if len(k.pieces) == 1 {
		return make([]int, n)
	}
	members := make([]int, 0, n)
	spare := n - k.copies.least
	for member, piece := range k.pieces {
		copies := p.Pieces[piece].copies()
		extra := min(spare, copies.most-copies.least)
		spare -= extra
		for range copies.least + extra {
			members = append(members, member)
		}
	}
	return members
}

// place moves one of a kind's pieces to where an option puts it.
func (e *Encoding) place(option, member int) Placement {
	o := e.orientationOf(option)
	piece, pose := e.kinds[o.kind].pieces[member], o.poses[member]
	own := e.puzzle.Pieces[piece].Shape
	slide := e.board.cells[o.anchors[option-o.option]].At.Minus(e.board.grid.Place(pose.motion, pose.first))

	cells := make([]cell, 0, len(o.form))
	for c := range own.all() {
		c = e.board.grid.Move(pose.motion, c)
		c.At = e.board.reduce(c.At.Plus(slide))
		cells = append(cells, c)
	}
	moved := own.grid.listed(cells, e.puzzle.Board.solid)
	moved.motion = pose.motion
	if !moved.solid && !e.board.wraps() {
		for _, p := range own.outline {
			v := pose.motion.Vertex(grid.Corner(p))
			moved.outline = append(moved.outline, Point{v.X + slide[0], v.Y + slide[1]})
		}
	}
	return Placement{piece, moved}
}

// ItemCell returns the cell of the board that an item of the problem stands for, or
// false if it stands for none. Where pieces can cut a cell it has several items, and
// side says at which of its edges each lies: 's', 'e', 'n' or 'w'. Otherwise side is 0.
func (e *Encoding) ItemCell(item int) (c Cell, side byte, ok bool) {
	i := sort.Search(len(e.items), func(i int) bool { return int(e.items[i].first) > item }) - 1
	if i < 0 || item-int(e.items[i].first) >= e.items[i].kept.count() {
		return Cell{}, 0, false
	}
	kept := e.items[i].kept
	if kept.count() > 1 {
		for range item - int(e.items[i].first) {
			kept &= kept - 1
		}
		side = sideLetters[bits.TrailingZeros8(uint8(kept))]
	}
	return export(e.board.cells[i]), side, true
}

// Placements returns the options that place a piece, given by its index among the puzzle's.
// Pieces that [Puzzle.MergeEqual] has merged share theirs.
func (e *Encoding) Placements(piece int) (options []int) {
	for _, o := range e.orientations {
		if e.reason == "" && slices.Contains(e.kinds[o.kind].pieces, piece) {
			for j := range o.anchors {
				options = append(options, o.option+j)
			}
		}
	}
	return options
}

// ItemPiece returns the piece whose copies an item of the problem counts, as an index among the
// puzzle's, or false if the item is no piece's. Of pieces that were merged, it is the first.
func (e *Encoding) ItemPiece(item int) (piece int, ok bool) {
	name := e.problem.Item(item).Name
	if _, _, isCell := e.ItemCell(item); isCell || e.reason != "" {
		return 0, false
	}
	k := e.kinds[slices.IndexFunc(e.kinds, func(k *kind) bool { return pieceItemName(k) == name })]
	return k.pieces[0], true
}
