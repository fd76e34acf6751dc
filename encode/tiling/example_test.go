package tiling_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/encode/tiling"
)

// How many ways are there to lay dominoes on a 4 × 4 board?
func Example() {
	ctx := context.Background()
	puzzle := tiling.Puzzle{
		Board:  tiling.Rectangle(4, 4),
		Pieces: []tiling.Piece{{Shape: tiling.Picture("##"), Max: tiling.Unlimited}},
	}
	e, err := puzzle.Encode(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(dlx.Solver{}.Count(ctx, e.Problem()))
	fmt.Println(e.CountDistinct(ctx, dlx.Solver{}))
	// Output:
	// 36 <nil>
	// 9 <nil>
}

func ExampleEncoding_Decode() {
	ctx := context.Background()
	puzzle := tiling.Puzzle{
		Board: tiling.Picture("◢##"),
		Pieces: []tiling.Piece{
			{Name: "tile", Shape: tiling.Rectangle(1, 1)},
			{Name: "wedge", Shape: tiling.Polygon([]tiling.Point{{X: 0, Y: 0}, {X: 2, Y: 0}, {X: 1, Y: 1}, {X: 0, Y: 1}}), Moves: tiling.Flip},
		},
	}
	e, err := puzzle.Encode(ctx)
	if err != nil {
		log.Fatal(err)
	}
	solution, found, err := dlx.Solver{}.Solve(ctx, e.Problem())
	if !found {
		log.Fatal("no tiling: ", err)
	}
	placements, err := e.Decode(solution)
	if err != nil {
		log.Fatal(err)
	}
	for cell := range placements[0].Shape.Cells() {
		fmt.Println("tile:", cell.X, cell.Y)
	}
	fmt.Println("wedge:", placements[1].Shape.Outline())
	// Output:
	// tile: 2 0
	// wedge: [{2 0} {0 0} {1 1} {2 1}]
}

func ExampleReadPuzzle() {
	puzzle, err := tiling.ReadPuzzle(strings.NewReader(`
		[board]
		size = [8, 8]

		[[piece]]
		set = "pentominoes"
	`))
	if err != nil {
		log.Fatal(err)
	}
	e, err := puzzle.Encode(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.Impossible())
	// Output: the board's area is 64, but the pieces' is 60
}
