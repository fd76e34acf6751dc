package frontier

import (
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/memory"
)

// Every subset is an option, so the first steps have too many moves to merge, and most of them clash with a state.
func TestSieveSkipsTheMovesThatClash(t *testing.T) {
	const items, bell = 13, 27644437 // OEIS A000110
	var b cover.Builder
	for i := range items {
		b.Primary(string(rune('a' + i)))
	}
	for set := 1; set < 1<<items; set++ {
		var option []cover.Entry
		for i := range int32(items) {
			if set>>i&1 != 0 {
				option = append(option, cover.Entry{Item: i})
			}
		}
		b.Option(option...)
	}
	p, _ := b.Build()
	effort := 0
	r := subjectOf(t, p).plan(layout{}, maxExponent, always).Start(1, memory.NewBudget(1<<24), func(more int) bool {
		effort += more
		return true
	})
	if got, err := r.Count(); err != nil || got.Int64() != bell || effort > 25e6 {
		t.Errorf("got %v, %v, with effort %d; want %d", got, err, effort, bell)
	}
}
