package frontier

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/covertest"
)

// Langford's pairs, swept by their places, have tables that swell and shrink, and each number stays for long.
func TestParkingCountsWhatDoesNotFit(t *testing.T) {
	const n, want = 11, 2 * 17792 // OEIS A014552
	var text strings.Builder
	for i := range 3 * n {
		fmt.Fprint(&text, i, " ")
	}
	for number := range n {
		for place := 0; place+number+2 < 2*n; place++ {
			fmt.Fprint(&text, "\n", 2*n+number, place, place+number+2)
		}
	}
	s := subjectOf(t, covertest.Parse(t, text.String()))
	plan, saved := s.plan(layout{items: identity(s.Primary)}, maxExponent, always), 0
	for bytes := int64(1 << 19); bytes < 1<<22; bytes += bytes / 8 {
		budget := memory.NewBudget(bytes)
		r := plan.Start(1, budget, always)
		_, whole := r.Count()
		r.Rewind()
		got, err := r.countInParts()
		r.Close()
		if err == nil && got.Int64() != want || err != nil && !errors.Is(err, ErrTooWide) || budget.Left() != bytes {
			t.Fatalf("in %d bytes: got %v, %v, and %d are free; want %d", bytes, got, err, budget.Left(), want)
		}
		if whole != nil && err == nil {
			saved++
		}
	}
	if saved < 3 {
		t.Errorf("parking made only %d counts fit", saved)
	}
}
