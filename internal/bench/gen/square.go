package gen

import (
	"errors"
	"fmt"
	"slices"
)

func cutSquares(a args) (Instance, error) {
	return squares(a, Sat, func(cut func() [][]point) ([][]point, error) { return cut(), nil })
}

// nearMisses changes one piece of a cut square. The result may still have a
// solution, so its status is unknown.
func nearMisses(a args) (Instance, error) {
	return squares(a, Unknown, func(cut func() [][]point) ([][]point, error) {
		// A small square often has no piece to change. A large one that has
		// none has pieces too small for it, so it gets few tries.
		for range 2 + 5000/(a.size+squareSide(a)*squareSide(a)) {
			pieces := cut()
			shuffle(a.rand, pieces)
			if a.choices["change"] == "mirror" && mirrorOne(pieces) || a.choices["change"] == "swap" && swapOne(pieces, cut()) {
				return pieces, nil
			}
		}
		return nil, errors.New("found no piece to change; try a larger side, more diagonals or style=ragged")
	})
}

func squareSide(a args) int { return a.number("side", sideFor(6*a.size)) }

// squares writes the cases whose pieces come from choose, which is given a way
// to cut squares. The pieces are turned and shuffled, and show nothing of where
// they lay.
func squares(a args, status Status, choose func(cut func() [][]point) ([][]point, error)) (Instance, error) {
	side := squareSide(a)
	diagonals := side * side * a.numbers["diagonals"] / 100
	if most := side*side + diagonals; a.size > most {
		return Instance{}, fmt.Errorf("a square of side %d with %d diagonals has at most %d pieces", side, diagonals, most)
	}
	return contest(a, side*side, status, func(out []byte) ([]byte, error) {
		pieces, err := choose(func() [][]point {
			return newCutting(side, diagonals, a.rand).mergeDown(a.size, a.choices["style"] == "ragged")
		})
		if err != nil {
			return nil, err
		}
		shuffle(a.rand, pieces)
		return appendSquare(out, a.rand, side, pieces), nil
	})
}

// mirrorOne reflects the first piece that differs from its mirror image.
func mirrorOne(pieces [][]point) bool {
	for i, outline := range pieces {
		mirrored := image(outline, mirror)
		if !alike(outline, mirrored, turns) {
			slices.Reverse(mirrored) // anticlockwise again
			pieces[i] = mirrored
			return true
		}
	}
	return false
}

// swapOne replaces a piece by a spare of the same area and another shape.
func swapOne(pieces, spares [][]point) bool {
	byArea := map[int][]point{}
	for _, outline := range spares {
		byArea[halves(outline)] = outline
	}
	for i, outline := range pieces {
		spare, ok := byArea[halves(outline)]
		if ok && !alike(outline, spare, turns) {
			pieces[i] = spare
			return true
		}
	}
	// Large pieces seldom have equal areas by chance.
	const large = 40
	for i, outline := range pieces {
		area := halves(outline)
		if area >= large && !alike(outline, block(area), turns) {
			pieces[i] = block(area)
			return true
		}
	}
	return false
}

// block returns the outline of that many half-cells, laid in rows to make a rough
// square.
func block(area int) []point {
	width := sideFor(area / 2)
	rows, rest := area/(2*width), area%(2*width)
	if rest == 0 {
		return []point{{0, 0}, {width, 0}, {width, rows}, {0, rows}}
	}
	return slices.Compact([]point{{0, 0}, {width, 0}, {width, rows}, {(rest + 1) / 2, rows}, {rest / 2, rows + 1}, {0, rows + 1}})
}

// halves returns twice the area inside an anticlockwise outline.
func halves(outline []point) int {
	sum := 0
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		sum += p.x*q.y - p.y*q.x
	}
	return sum
}
