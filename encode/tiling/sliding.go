package tiling

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/dovetail/dovetail/internal/base/deadline"
	"github.com/dovetail/dovetail/internal/geometry/grid"
	"github.com/dovetail/dovetail/internal/geometry/outline"
)

// The limits of the search on outlines.
const (
	maxOutlineSide  = 1_000_000_000 // twice an area then fits 64 bits
	maxOutlineCells = 1_000_000     // in the shapes that have no vertices
	maxPlaced       = 100_000       // pieces in the tiling that has fewest
)

// Outlines are a flat puzzle without gaps as regions that only slide, and the way back.
// They are to the search on outlines what an [Encoding] is to the other solvers, and
// have the same tilings. Package dovetail runs that search.
type Outlines struct {
	puzzle *Puzzle
	grid   *grid.Grid
	kinds  []*outlineKind
	colors map[vec]uint8 // of the board's cells
}

// An outlineKind is a supply, with the regions that it can cover.
type outlineKind struct {
	supply
	orientations []*outlineOrientation // sorted by key
	fitting      []*outlineOrientation // those within the board's bounding box, as the search numbers them
}

// An outlineOrientation is a region up to sliding.
type outlineOrientation struct {
	key string
	// shapes has, for each of the kind's pieces, its shape turned to cover the region at the
	// origin. A piece with colours may do that in several ways.
	shapes [][]Shape
}

// An unsupported error says what the search on outlines cannot do.
type unsupported string

func (u unsupported) Error() string { return string(u) }

func (unsupported) Unwrap() error { return errors.ErrUnsupported }

// HasOutlines returns nil if [Puzzle.Outlines] takes a valid puzzle. Otherwise its error
// wraps [errors.ErrUnsupported] or [ErrLimit].
func (p *Puzzle) HasOutlines() error {
	switch {
	case p.Board.solid:
		return unsupported("the board has three dimensions")
	case p.hasGaps():
		return unsupported("cells of the board may stay empty")
	case p.Wrap != 0:
		return unsupported("the board wraps")
	case p.CopiesApart:
		return unsupported("the copies of a piece are told apart")
	case p.ColorsApart:
		return unsupported("placements on one region are told apart by their colours")
	case max(p.Board.size()[0], p.Board.size()[1]) > maxOutlineSide:
		return tooLarge("a side of the board", maxOutlineSide)
	}
	listed := 0.0
	if !p.Board.hasVertices() {
		listed = p.Board.cellCount()
	}
	for _, piece := range p.Pieces {
		if !piece.Shape.hasVertices() {
			listed += piece.Shape.cellCount()
		}
	}
	switch {
	case listed > maxOutlineCells:
		return tooLarge("the number of cells in shapes other than rectangles and polygons", maxOutlineCells)
	case p.fewestPieces() > maxPlaced:
		return tooLarge("the number of pieces in a tiling", maxPlaced)
	}
	return nil
}

// fewestPieces returns about how many a tiling needs at least: the copies that must be used, and then the largest.
func (p *Puzzle) fewestPieces() (pieces float64) {
	var optional []Piece
	rest := new(big.Int).Set(p.Board.area) // exact, since a small piece may have to fill what a huge one leaves
	take := func(s Shape, copies int) {
		pieces += float64(copies)
		rest.Sub(rest, new(big.Int).Mul(s.area, big.NewInt(int64(copies))))
	}
	for _, piece := range p.Pieces {
		take(piece.Shape, piece.copies().least)
		if piece.copies().least < piece.copies().most {
			optional = append(optional, piece)
		}
	}
	slices.SortFunc(optional, func(a, b Piece) int { return b.Shape.area.Cmp(a.Shape.area) })
	for _, piece := range optional {
		spare := piece.copies().most - piece.copies().least
		if room := new(big.Int).Quo(rest, piece.Shape.area); room.Cmp(big.NewInt(int64(spare))) < 0 {
			return pieces + float64(max(room.Int64(), 0))
		}
		take(piece.Shape, spare)
	}
	return pieces
}

// Outlines fails if the puzzle is malformed, if [Puzzle.HasOutlines] does, or if the context ends.
// The puzzle must not change afterwards.
func (p *Puzzle) Outlines(ctx context.Context) (_ *Outlines, err error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	if err := cmp.Or(p.HasOutlines(), p.checkPins()); err != nil {
		return nil, err
	}
	o := &Outlines{puzzle: p, grid: p.Board.geometry(), colors: map[vec]uint8{}}
	o.kinds, err = p.outlineKinds(deadline.Polled(ctx), func(Piece) bool { return true })
	if err != nil {
		return nil, err
	}
	for _, k := range o.kinds {
		for _, turned := range k.orientations {
			if within(turned.shapes[0][0].size(), p.Board.size()) {
				k.fitting = append(k.fitting, turned)
			}
		}
	}
	for _, c := range p.Board.cells {
		if c.Color != 0 {
			o.colors[c.At] = c.Color
		}
	}
	return o, nil
}

// outlineKinds is findKinds for the flat pieces that are wanted. It lists no cell of a polygon.
func (p *Puzzle) outlineKinds(ctx context.Context, wanted func(Piece) bool) (kinds []*outlineKind, _ error) {
	g := p.Board.geometry()
	motions, merged := newMotionTable(g), map[likeness]*outlineKind{}
	for i, piece := range p.Pieces {
		if !wanted(piece) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		own := orientOutline(g, piece.Shape, motions[piece.Moves])
		id := piece.likeness(repertoire{own[0].key, len(own)})
		if piece.Shape.colored { // equal regions are not enough
			forms, err := orient(ctx, g, piece.Shape, motions[piece.Moves], scan{2, 1, 0})
			if err != nil {
				return nil, err
			}
			id.repertoire = repertoire{forms[0].key, -len(forms)}
		}
		k := merged[id]
		if k == nil || !p.MergeEqual {
			k = &outlineKind{orientations: own}
			kinds, merged[id] = append(kinds, k), k
		} else {
			for j, o := range k.orientations {
				o.shapes = append(o.shapes, own[j].shapes[0])
			}
		}
		k.add(i, piece.copies())
	}
	return kinds, nil
}

// Merged returns the groups of pieces that [Puzzle.MergeEqual] makes copies of one, each in increasing
// order. It needs no encoding, and returns none for a solid puzzle. The puzzle must not be malformed.
func (p *Puzzle) Merged(ctx context.Context) (groups [][]int, _ error) {
	if !p.MergeEqual || p.CopiesApart || p.Board.solid {
		return nil, nil
	}
	kinds, err := p.outlineKinds(ctx, func(Piece) bool { return true })
	for _, k := range kinds {
		if len(k.pieces) > 1 {
			groups = append(groups, k.pieces)
		}
	}
	return groups, err
}

// orientOutline returns the distinct regions that a shape can cover, sorted by key.
func orientOutline(g *grid.Grid, s Shape, motions []grid.Motion) (list []*outlineOrientation) {
	for _, m := range motions {
		turned := s.turned(g, m)
		key := borderKey(turned.loops())
		i, found := slices.BinarySearchFunc(list, key, compareOutlineKey)
		if !found {
			list = slices.Insert(list, i, &outlineOrientation{key: key, shapes: [][]Shape{{turned}}})
		} else if s.colored {
			list[i].shapes[0] = append(list[i].shapes[0], turned)
		}
	}
	return list
}

func compareOutlineKey(o *outlineOrientation, key string) int { return strings.Compare(o.key, key) }

// Problem is how the other packages of this module give the puzzle to the search.
func (o *Outlines) Problem() *outline.Puzzle {
	problem := &outline.Puzzle{Board: regionOf(o.puzzle.Board.turned(o.grid, grid.Identity()))}
	for _, k := range o.kinds {
		piece := outline.Piece{Min: k.copies.least, Max: k.copies.most}
		for _, turned := range k.fitting {
			piece.Orientations = append(piece.Orientations, regionOf(turned.shapes[0][0]))
		}
		problem.Pieces = append(problem.Pieces, piece)
	}
	if o.puzzle.restricted() {
		problem.Allows = func(p outline.Placement) bool {
			_, allowed := o.lay(p, 0)
			return allowed
		}
	}
	return problem
}

// restricted reports whether pins or colours forbid any placement.
func (p *Puzzle) restricted() bool {
	return slices.ContainsFunc(p.Pieces, func(piece Piece) bool { return piece.Pinned() || piece.Shape.colored })
}

func regionOf(s Shape) (r outline.Region) {
	for _, loop := range s.loops() {
		points := make([]outline.Point, len(loop))
		for i, p := range loop {
			points[i] = outline.Point{X: int64(p.X), Y: int64(p.Y)}
		}
		r = append(r, points)
	}
	return r
}

// slide returns how far a placement lies from the origin.
func (o *Outlines) slide(p outline.Placement) vec {
	return o.puzzle.Board.origin(o.grid).Plus(vec{o.grid.Step * int(p.Shift.X), int(p.Shift.Y)})
}

// lay returns the shape, still at the origin, with which one of a kind's pieces makes a
// placement, and whether pins and colours allow that.
func (o *Outlines) lay(p outline.Placement, member int) (_ Shape, allowed bool) {
	k, slide := o.kinds[p.Piece], o.slide(p)
	piece, shapes := &o.puzzle.Pieces[k.pieces[member]], k.fitting[p.Orientation].shapes[member]
	clashes := func(c cell) bool { return c.Color != 0 && !o.puzzle.colorFits(c.Color, o.colors[c.At.Plus(slide)]) }
	i := slices.IndexFunc(shapes, func(s Shape) bool { return !s.colored || !slices.ContainsFunc(s.cells, clashes) })
	return shapes[max(i, 0)], i >= 0 && piece.mayLie(shapes[0], slide)
}

// Decode returns the tiling that the search has found, ordered by piece. It does not check it.
func (o *Outlines) Decode(found []outline.Placement) []Placement {
	byKind := make([][]outline.Placement, len(o.kinds))
	for _, p := range found {
		byKind[p.Piece] = append(byKind[p.Piece], p)
	}
	tiling := make([]Placement, 0, len(found))
	for kind, placements := range byKind {
		k := o.kinds[kind]
		// A false tiling may have too many copies, which the first piece then gets.
		members := append(o.puzzle.deal(k.supply, max(len(placements), k.copies.least)), make([]int, len(placements))...)
		for i, p := range placements {
			turned, _ := o.lay(p, members[i])
			placed := turned.moved(o.grid, grid.Identity(), o.slide(p))
			placed.motion = turned.motion
			tiling = append(tiling, Placement{k.pieces[members[i]], placed})
		}
	}
	slices.SortStableFunc(tiling, func(a, b Placement) int { return cmp.Compare(a.Piece, b.Piece) })
	return tiling
}
