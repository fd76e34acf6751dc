package tiling

import (
	"math"
	"testing"
)

// For a rectangle, which is its bounding box, somePlaces misses no placement.
func TestSomePlacesAreTheEncodings(t *testing.T) {
	board := Polygon([]Point{{3, -2}, {12, -2}, {15, 1}, {15, 9}, {11, 9}, {11, 5}, {8, 5}, {3, 10}, {-1, 6}, {-1, 2}})
	for width := 1; width < 8; width++ {
		for _, piece := range []Piece{{}, {Covers: []Cell{{X: 6, Y: 2}}}, {Avoids: []Cell{{X: 6, Y: 2}, {X: 13, Y: 3}}}} {
			piece.Shape, piece.Moves = Rectangle(width, 3), Fixed
			p := &Puzzle{Board: board, Gaps: true, Pieces: []Piece{piece}}
			e, err := p.Encode(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			steps := math.MaxInt
			if got, want := p.somePlaces(piece, piece.Shape, math.MaxInt, &steps), len(e.Placements(0)); got != want || want == 0 {
				t.Errorf("%+v: %d places, not %d", piece, got, want)
			}
		}
	}
}
