// Package squares makes ragged Square Puzzles for the tests of solvers. They have many different
// pieces, few solutions or none, and symmetries that the encoding does not show.
package squares

import (
	"bytes"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/bench/gen"
)

// Cut returns a square that has been cut into pieces, so it has a solution.
func Cut(t testing.TB, pieces int, seed uint64) *cover.Problem {
	return ragged(t, "square", pieces, seed)
}

// Miss returns one with a piece changed, which seldom has.
func Miss(t testing.TB, pieces int, seed uint64) *cover.Problem {
	return ragged(t, "square-miss", pieces, seed)
}

func ragged(t testing.TB, family string, pieces int, seed uint64) *cover.Problem {
	t.Helper()
	in, err := gen.Make(gen.Spec{Family: family, Size: pieces, Seed: seed, Params: map[string]string{"style": "ragged"}})
	if err != nil {
		t.Fatal(err)
	}
	puzzles, err := tiling.ReadSquares(bytes.NewReader(in.Text))
	if err != nil {
		t.Fatal(err)
	}
	e, err := puzzles[0].Encode(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return e.Problem()
}
