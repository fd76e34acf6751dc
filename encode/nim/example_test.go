package nim_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/encode/nim"
)

func Example() {
	ctx := context.Background()
	boards := nim.Case{
		Width: 5, Height: 5,
		First:  []nim.Point{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 4, Y: 4}},
		Second: []nim.Point{{X: 0, Y: 0}, {X: 3, Y: 2}, {X: 3, Y: 3}},
	}
	e, err := nim.Encode(ctx, boards, nim.Config{})
	if err != nil {
		log.Fatal(err)
	}
	solution, found, err := dlx.Solver{}.Solve(ctx, e.Problem())
	if err != nil || !found {
		log.Fatal("no matching: ", err)
	}
	pairs, err := e.Decode(solution)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range pairs {
		fmt.Printf("%v goes to %v by %+v\n", p.First.Points, p.Second.Points, p.Motion)
	}
	// Output:
	// [{0 0} {1 0}] goes to [{3 2} {3 3}] by {Flip:false Turns:3 Shift:{X:3 Y:3}}
	// [{4 4}] goes to [{0 0}] by {Flip:false Turns:0 Shift:{X:-4 Y:-4}}
}

// An L and its mirror image match only if clusters may be flipped.
func ExampleEncoding_Unmatched() {
	cases, err := nim.Read(strings.NewReader("1  3 2 4  0 0 1 0 2 0 0 1  0 0 1 0 2 0 2 1"))
	if err != nil {
		log.Fatal(err)
	}
	e, err := nim.Encode(context.Background(), cases[0], nim.Config{Moves: nim.Rotate})
	if err != nil {
		log.Fatal(err)
	}
	if c, ok := e.Unmatched(); ok {
		fmt.Println("no partner for", c.Points, "on board", c.Board)
	}
	// Output: no partner for [{0 0} {1 0} {2 0} {0 1}] on board 0
}
