package tiling

import (
	"cmp"
	"slices"

	"github.com/dovetail/dovetail/internal/geometry/grid"
	"github.com/dovetail/dovetail/internal/geometry/outline"
)

// An outlineSymmetry is a [symmetry] of a puzzle's outlines.
type outlineSymmetry struct {
	motion grid.Motion
	images [][]outline.Placement // of each kind's fitting orientations, when they lie at the origin
}

// Least returns a test that passes one tiling of each class that [Encoding.CountDistinct] counts.
// It fails for a puzzle with covers, avoids, pins or colours.
func (o *Outlines) Least() (func([]outline.Placement) bool, error) {
	if o.puzzle.restricted() || o.puzzle.Board.colored {
		return nil, unsupported("it finds no symmetries of a puzzle with covers, avoids, pins or colours")
	}
	group := o.symmetries()
	compare := func(p, q outline.Placement) int {
		return cmp.Or(p.Piece-q.Piece, p.Orientation-q.Orientation, cmp.Compare(p.Shift.X, q.Shift.X), cmp.Compare(p.Shift.Y, q.Shift.Y))
	}
	return func(tiling []outline.Placement) bool {
		own, image := slices.SortedFunc(slices.Values(tiling), compare), make([]outline.Placement, len(tiling))
		return !slices.ContainsFunc(group, func(g outlineSymmetry) bool {
			for i, p := range own {
				// In the search's coordinates, the shifts of every grid turn by the motion's own matrix.
				shift := g.motion.Apply(vec{int(p.Shift.X), int(p.Shift.Y)})
				image[i] = g.images[p.Piece][p.Orientation]
				image[i].Shift.X += int64(shift[0])
				image[i].Shift.Y += int64(shift[1])
			}
			slices.SortFunc(image, compare)
			return slices.CompareFunc(image, own, compare) < 0
		})
	}, nil
}

// symmetries returns the puzzle's, without the identity.
func (o *Outlines) symmetries() (group []outlineSymmetry) {
	twins := map[role][]int{}
	for i, k := range o.kinds {
		for _, turned := range k.orientations {
			twins[k.role(turned.key)] = append(twins[k.role(turned.key)], i)
		}
	}
	board := o.puzzle.Board.turned(o.grid, grid.Identity())
	key := borderKey(board.loops())
	for _, m := range o.grid.Motions[1:] {
		if o.puzzle.MirrorsApart && m.Mirrors() || borderKey(board.turned(o.grid, m).loops()) != key {
			continue
		}
		images := o.images(m, board.moved(o.grid, m, vec{}).origin(o.grid), twins)
		if images != nil {
			group = append(group, outlineSymmetry{m, images})
		}
	}
	return group
}

func (k *outlineKind) role(key string) role {
	return role{repertoire: repertoire{key, len(k.orientations)}, copies: k.copies}
}

// images returns nil if a kind has no image under a motion, which takes the board to corner.
// It pairs equal kinds as [Encoding.mapKinds] does.
func (o *Outlines) images(m grid.Motion, corner vec, twins map[role][]int) [][]outline.Placement {
	imageKey := func(turned *outlineOrientation) string {
		return borderKey(turned.shapes[0][0].turned(o.grid, m).loops())
	}
	images := make([][]outline.Placement, len(o.kinds))
	for i, k := range o.kinds {
		from, to := twins[k.role(k.orientations[0].key)], twins[k.role(imageKey(k.orientations[0]))]
		if len(from) != len(to) {
			return nil
		}
		kind := to[slices.Index(from, i)]
		for _, turned := range k.fitting {
			j, _ := slices.BinarySearchFunc(o.kinds[kind].fitting, imageKey(turned), compareOutlineKey)
			shift := turned.shapes[0][0].moved(o.grid, m, vec{}).origin(o.grid).Minus(corner)
			images[i] = append(images[i], outline.Placement{Piece: kind, Orientation: j, Shift: outline.Point{X: int64(shift[0] / o.grid.Step), Y: int64(shift[1])}})
		}
	}
	return images
}
