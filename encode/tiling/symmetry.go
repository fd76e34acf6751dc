package tiling

import (
	"context"
	"iter"
	"slices"
)

// A symmetry is a motion that maps the board onto itself, and the pieces, with
// their moves and numbers of copies, onto themselves.
type symmetry struct {
	motion motion
	slide  vec         // what follows the motion, to bring the board back
	kinds  permutation // the image of each kind
}

// symmetries returns the puzzle's group of symmetries, the identity first.
func (e *Encoding) symmetries(ctx context.Context) ([]symmetry, error) {
	twins := e.twins()
	var group []symmetry
	for _, m := range Flip.motions(e.puzzle.Board.solid) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		room := e.board.shape
		low, _ := boundingBox([]cell{{at: m.vec(room.low)}, {at: m.vec(room.high)}})
		g := symmetry{motion: m, slide: room.low.minus(low)}
		if !slices.ContainsFunc(e.board.cells, func(c cell) bool { return e.board.image(g, c) < 0 }) {
			if g.kinds = e.mapKinds(m, twins); g.kinds != nil {
				group = append(group, g)
			}
		}
	}
	return group, nil
}

// image returns the number of the board's cell that g takes c to, or -1.
func (b *board) image(g symmetry, c cell) int {
	c = g.motion.cell(c)
	if i, found := b.seek(0, c.at.plus(g.slide)); found && b.cells[i].part == c.part {
		return i
	}
	return -1
}

// A role is all that a tiling can tell of a kind, apart from which it is.
type role struct {
	repertoire
	copies bounds
}

// twins lists the kinds that have each role, under the key of every orientation.
func (e *Encoding) twins() map[role][]int {
	twins := map[role][]int{}
	for i, k := range e.kinds {
		for _, o := range k.orientations {
			r := k.role(o.key)
			twins[r] = append(twins[r], i)
		}
	}
	return twins
}

func (k *kind) role(key string) role { return role{repertoire{key, len(k.orientations)}, k.copies} }

// mapKinds returns the image of each kind under m, or nil if one has none.
//
// Equal pieces that are listed apart are told apart, so no symmetry exchanges
// them: the nth kind of a role goes to the nth of the role's image. That also
// makes the image under two motions in turn the image under their product.
func (e *Encoding) mapKinds(m motion, twins map[role][]int) permutation {
	images := make(permutation, len(e.kinds))
	for i, k := range e.kinds {
		moved, _ := formOf(k.orientations[0].form, m, e.board.scan)
		from, to := twins[k.role(k.orientations[0].key)], twins[k.role(moved.key())]
		if len(from) != len(to) {
			return nil
		}
		n, _ := slices.BinarySearch(from, i)
		images[i] = to[n]
	}
	return images
}

// mapCells returns the image of each of the board's cells.
func (e *Encoding) mapCells(g symmetry) permutation {
	images := make(permutation, len(e.board.cells))
	for i, c := range e.board.cells {
		images[i] = e.board.image(g, c)
	}
	return images
}

// mapOptions returns the image of each placement.
func (e *Encoding) mapOptions(ctx context.Context, g symmetry) (permutation, error) {
	images := make(permutation, 0, e.problem.NumOptions())
	for _, o := range e.orientations {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		moved, first := formOf(o.form, g.motion, e.board.scan)
		choices := e.kinds[g.kinds[o.kind]].orientations
		j, _ := slices.BinarySearchFunc(choices, moved.key(), compareKey)
		for _, anchor := range o.anchors {
			at := g.motion.vec(e.board.cells[anchor].at.plus(o.form[first].at)).plus(g.slide)
			newAnchor, _ := e.board.seek(0, at)
			n, _ := slices.BinarySearch(choices[j].anchors, int32(newAnchor))
			images = append(images, choices[j].option+n)
		}
	}
	return images, nil
}

// A permutation maps each index to its image.
type permutation []int

// least returns the least member of the cycle through i.
func (p permutation) least(i int) int {
	least := i
	for j := p[i]; j != i; j = p[j] {
		least = min(least, j)
	}
	return least
}

// cycle yields the members of the cycle through i.
func (p permutation) cycle(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for j := i; yield(j) && p[j] != i; {
			j = p[j]
		}
	}
}
