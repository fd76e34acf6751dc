package tiling

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// A form is a shape up to sliding: its cells in scan order, the first as near the
// origin as the grid allows.
type form []cell

// formOf returns the form of some cells after a motion, and the index of the
// cell that has become the first.
func formOf(g *grid.Grid, cells []cell, m grid.Motion, order scan) (f form, first int) {
	f = make(form, len(cells))
	for i, c := range cells {
		f[i] = g.Move(m, c)
		if order.compare(&f[i].At, &f[first].At) < 0 {
			first = i
		}
	}
	origin := f[first].At.Minus(vec{g.Kind(f[first].At)})
	for i := range f {
		f[i].At = f[i].At.Minus(origin)
	}
	order.sort(f)
	return f, first
}

// key is the same for equal forms, and only for them. It orders the options, which
// stored checkpoints name, so it must never change.
func (f form) key() string {
	key := make([]byte, 0, 4*len(f))
	for _, c := range f {
		for _, x := range c.At {
			key = binary.AppendVarint(key, int64(x))
		}
		key = binary.AppendUvarint(key, uint64(c.Part)+8*uint64(c.Color))
	}
	return string(key)
}

// A supply is interchangeable copies: those of one piece, or of several merged.
type supply struct {
	pieces []int
	copies bounds
}

func (s *supply) add(piece int, copies bounds) {
	s.pieces, s.copies = append(s.pieces, piece), s.copies.plus(copies)
}

// A likeness is the same for the pieces that [Puzzle.MergeEqual] merges.
type likeness struct {
	repertoire
	cost int64
	pins string
}

func (p Piece) likeness(r repertoire) likeness {
	if p.Pinned() {
		return likeness{r, p.cost(), fmt.Sprint(p.Covers, p.Avoids, p.Pin)}
	}
	return likeness{r, p.cost(), ""}
}

// A kind is a supply, with the forms of its cells.
type kind struct {
	supply
	area         int            // of one copy, in half-cells
	orientations []*orientation // sorted by key
	pins         pins
	origin       origin
	copyNumber   int // from 1 among all the copies that are told apart, or else 0
}

// An orientation is one form that a kind may take, and the places where it fits.
type orientation struct {
	kind    int
	form    form
	key     string
	poses   []pose  // for each of the kind's pieces
	anchors []int32 // increasing: the board cells that its first cell may lie on
	option  int     // the option of anchors[0]; the others follow it
	// repeats has, for an anchor at which it lies as an earlier placement does, that one's option.
	repeats map[int32]int
}

// A pose brings a piece's own shape to an orientation: the motion, and then a
// slide of the cell at first to the anchor.
type pose struct {
	motion grid.Motion
	first  vec
}

// A repertoire identifies a set of orientations. Such a set is an orbit under
// one of three nested groups, so two that share a form are nested too, and are
// equal if their sizes are.
type repertoire struct {
	key  string // of any one orientation
	size int
}

// findKinds works out the orientations of every piece, and merges equal pieces
// if the puzzle asks for it.
func findKinds(ctx context.Context, p *Puzzle, order scan) ([]*kind, error) {
	var kinds []*kind
	g := p.Board.geometry()
	motions := newMotionTable(g)
	merged := map[likeness]*kind{}
	for i, piece := range p.Pieces {
		own, err := orient(ctx, g, piece.Shape, motions[piece.Moves], order)
		if err != nil {
			return nil, err
		}
		if p.CopiesApart {
			kinds, err = p.appendCopies(kinds, i, own)
			if err != nil {
				return nil, err
			}
			continue
		}
		id := piece.likeness(repertoire{own[0].key, len(own)})
		if k := merged[id]; k != nil {
			k.add(i, piece.copies())
			for j, o := range k.orientations {
				o.poses = append(o.poses, own[j].poses[0])
			}
			continue
		}
		for _, o := range own {
			o.kind = len(kinds)
		}
		k := &kind{supply: supply{[]int{i}, piece.copies()}, area: int(piece.Shape.area.Int64()), orientations: own}
		kinds = append(kinds, k)
		if p.MergeEqual {
			merged[id] = k
		}
	}
	return kinds, nil
}

// orient returns the distinct orientations of a shape, sorted by key.
func orient(ctx context.Context, g *grid.Grid, s Shape, motions []grid.Motion, order scan) ([]*orientation, error) {
	cells := s.list()
	var list []*orientation
	for _, m := range motions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f, first := formOf(g, cells, m, order)
		key := f.key()
		if i, found := slices.BinarySearchFunc(list, key, compareKey); !found {
			list = slices.Insert(list, i, &orientation{form: f, key: key, poses: []pose{{m, cells[first].At}}})
		}
	}
	return list, nil
}

func compareKey(o *orientation, key string) int { return strings.Compare(o.key, key) }
