package tiling

import (
	"context"
	"iter"
	"slices"

	"github.com/dovetail/dovetail/internal/geometry/grid"
)

// A symmetry is a motion that maps the board onto itself, with its colours and optional
// cells, and the pieces onto themselves, with their moves, numbers of copies and pins.
type symmetry struct {
	motion grid.Motion
	slide  vec         // what follows the motion, to bring the board back
	kinds  permutation // the image of each kind
}

// symmetries returns the puzzle's group of symmetries, the identity first.
func (e *Encoding) symmetries(ctx context.Context) (group []symmetry, _ error) {
	b, twins := e.board, e.twins()
	var pace pacer
	for _, m := range b.grid.Motions {
		if e.puzzle.MirrorsApart && m.Mirrors() || !b.survives(b.grid, m) {
			continue
		}
		for slide := range b.slides(m) {
			g := symmetry{motion: m, slide: slide}
			kept := slices.IndexFunc(b.cells, func(c cell) bool { return b.image(g, c) < 0 })
			if kept < 0 {
				g.kinds, kept = e.mapKinds(g, twins), len(b.cells)
				if g.kinds != nil {
					group = append(group, g)
				}
			}
			if err := pace.did(ctx, 1+kept); err != nil {
				return nil, err
			}
			if len(group) > maxSymmetries {
				return nil, tooLarge("the number of symmetries", maxSymmetries)
			}
		}
	}
	return group, nil
}

// slides yields those that might bring the board back after a motion. Sliding keeps the
// scan order, so unless the board wraps there is just one: from first cell to first cell.
func (b *board) slides(m grid.Motion) iter.Seq[vec] {
	from, targets := b.grid.Place(m, b.cells[0].At), b.cells
	if !b.wraps() {
		for _, c := range b.cells {
			if at := b.grid.Place(m, c.At); b.scan.compare(&at, &from) < 0 {
				from = at
			}
		}
		targets = targets[:1]
	}
	return func(yield func(vec) bool) {
		for _, c := range targets {
			slide := c.At.Minus(from)
			if b.grid.Kind(slide) == 0 && !yield(slide) {
				return
			}
		}
	}
}

// move returns where g takes a place.
func (b *board) move(g symmetry, at vec) vec {
	return b.reduce(b.grid.Place(g.motion, at).Plus(g.slide))
}

// image returns the number of the board's cell that g takes c to, or -1 if it has none like c there.
func (b *board) image(g symmetry, c cell) int {
	moved := b.grid.Move(g.motion, c)
	moved.At = b.move(g, c.At)
	i, found := b.seek(0, moved.At)
	if found && b.cells[i] == moved {
		return i
	}
	return -1
}

// A role is all that a tiling can tell of a kind, apart from which it is.
type role struct {
	repertoire
	copies bounds
	pins   string
	origin origin
}

// twins lists the kinds that have each role, under the key of every orientation.
func (e *Encoding) twins() map[role][]int {
	twins := map[role][]int{}
	for i, k := range e.kinds {
		for _, o := range k.orientations {
			r := e.role(k, o.key, grid.Identity(), unmoved)
			twins[r] = append(twins[r], i)
		}
	}
	return twins
}

func unmoved(cell int) int { return cell }

func (e *Encoding) role(k *kind, key string, m grid.Motion, image func(cell int) int) role {
	return role{repertoire{key, len(k.orientations)}, k.copies, k.pins.key(e.board.grid, m, image), k.origin}
}

// mapKinds returns the image of each kind under g, or nil if one has none.
//
// Equal pieces that are listed apart are told apart, so no symmetry exchanges
// them: the nth kind of a role goes to the nth of the role's image. That also
// makes the image under two motions in turn the image under their product.
func (e *Encoding) mapKinds(g symmetry, twins map[role][]int) permutation {
	images, image := make(permutation, len(e.kinds)), func(i int) int { return e.board.image(g, e.board.cells[i]) }
	for i, k := range e.kinds {
		moved, _ := formOf(e.board.grid, k.orientations[0].form, g.motion, e.board.scan)
		from := twins[e.role(k, k.orientations[0].key, grid.Identity(), unmoved)]
		to := twins[e.role(k, moved.key(), g.motion, image)]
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
		moved, first := formOf(e.board.grid, o.form, g.motion, e.board.scan)
		choices := e.kinds[g.kinds[o.kind]].orientations
		j, _ := slices.BinarySearchFunc(choices, moved.key(), compareKey)
		for _, anchor := range o.anchors {
			at := e.board.cells[anchor].At.Minus(o.form[0].At).Plus(o.form[first].At)
			newAnchor, _ := e.board.seek(0, e.board.move(g, at))
			images = append(images, choices[j].optionAt(newAnchor))
		}
	}
	return images, nil
}

// A permutation maps each index to its image.
type permutation []int

// leaders returns, for each index, the least member of its cycle.
func (p permutation) leaders() []int {
	leaders := slices.Repeat([]int{-1}, len(p))
	for i := range p {
		for j := i; leaders[j] < 0; j = p[j] {
			leaders[j] = i
		}
	}
	return leaders
}

// cycle yields the members of the cycle through i.
func (p permutation) cycle(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for j := i; yield(j) && p[j] != i; {
			j = p[j]
		}
	}
}
