package gen

import (
	"math/rand/v2"
	"slices"
)

// cutBoards has a rough square as the second board, and its pieces as the first. A straight
// border gives a search no hint of where a piece belongs. For a near miss one piece gets another
// shape, after which there may still be an assembly.
func cutBoards(a args) (Instance, error) {
	board, status := make([]point, a.size*a.numbers["points"]), Sat
	side := sideFor(len(board))
	for i := range board {
		board[i] = point{i % side, i / side}
	}
	if a.choices["change"] == "move" {
		status = Unknown
	}
	return contest(a, len(board), status, func(out []byte) ([]byte, error) {
		pieces := divide(a.rand, board, a.size)
		if status == Unknown {
			shuffle(a.rand, pieces)
			reshape(a.rand, pieces[slices.IndexFunc(pieces, func(piece []point) bool { return len(piece) >= 3 })])
		}
		return appendScattered(out, a.rand, pieces, [][]point{board}), nil
	})
}

// divide cuts a connected board into n pieces. They grow from random points, and then points move
// to neighbouring pieces that are smaller. That evens out the sizes, since a small piece would fit
// anywhere, and makes the outlines ragged.
func divide(r *rand.Rand, board []point, n int) [][]point {
	order := slices.Clone(board)
	shuffle(r, order)
	pieces, owner := make([][]point, n), map[point]int{} // owner is 1 + the piece, or 0
	for i, p := range order[:n] {
		pieces[i], owner[p] = []point{p}, i+1
	}
	const stirs = 30
	for round := 0; round < stirs || len(owner) < len(board); round++ {
		for _, p := range order {
			from, to := owner[p]-1, owner[p.neighbours()[r.IntN(4)]]-1
			if to < 0 || to == from || from >= 0 && len(pieces[from]) <= len(pieces[to]) {
				continue
			}
			if from >= 0 {
				rest := slices.DeleteFunc(slices.Clone(pieces[from]), func(q point) bool { return q == p })
				if !connected(rest) {
					continue
				}
				pieces[from] = rest
			}
			pieces[to], owner[p] = append(pieces[to], p), to+1
		}
	}
	return pieces
}

// reshape moves one point of a cluster of at least three, so that it has another shape.
func reshape(r *rand.Rand, cluster []point) {
	old := slices.Clone(cluster)
	for {
		moved := old[r.IntN(len(old))].neighbours()[r.IntN(4)]
		cluster[r.IntN(len(old))] = moved
		if !slices.Contains(old, moved) && connected(cluster) && !alike(old, cluster, symmetries) {
			return
		}
		copy(cluster, old)
	}
}

// connected reports whether some points, of which there is at least one, are a cluster.
func connected(points []point) bool {
	list, reached := slices.Clone(points), 1 // the points that are reached come first
	for i := 0; i < reached; i++ {
		for j := reached; j < len(list); j++ {
			if dx, dy := list[i].x-list[j].x, list[i].y-list[j].y; dx*dx+dy*dy == 1 {
				list[reached], list[j] = list[j], list[reached]
				reached++
			}
		}
	}
	return reached == len(list)
}
