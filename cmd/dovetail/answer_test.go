package main

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
)

func TestFalseSolutionsAreNotPrinted(t *testing.T) {
	for _, side := range []int{2, 100} { // the larger is drawn aside
		puzzle, err := encodePuzzle(t.Context(), &tiling.Puzzle{
			Board:  tiling.Rectangle(side, side),
			Pieces: []tiling.Piece{{Shape: tiling.Rectangle(2, 1), Max: tiling.Unlimited}},
		})
		if err != nil {
			t.Fatal(err)
		}
		for _, in := range []*instance{puzzle, {problem: puzzle.problem}} {
			for _, asJSON := range []bool{false, true} {
				out := &output{bufio.NewWriter(io.Discard)}
				err := in.printWithin(t.Context(), out, cover.Solution{0}, asJSON)
				if err == nil || !strings.Contains(err.Error(), "false solution") || out.Buffered() > 0 {
					t.Errorf("error %v, and %d bytes printed", err, out.Buffered())
				}
			}
		}
	}
}

func TestStreamFlushesWithoutAnotherAnswer(t *testing.T) {
	r, w := io.Pipe()
	answers := stream{out: &output{bufio.NewWriter(w)}}
	defer answers.flush()
	if err := answers.write(func(out *output) error { return out.WriteByte('\n') }); err != nil {
		t.Fatal(err)
	}
	if line, err := bufio.NewReader(r).ReadString('\n'); line != "\n" {
		t.Errorf("read %q, error %v", line, err)
	}
}
