package order_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/order"
)

func TestOptionsKeepANarrowFrontierOnEachOfTwoBoards(t *testing.T) {
	boards := covertest.Union(covertest.Dominoes(40, 6), covertest.Dominoes(5, 30))
	m, err := model.New(t.Context(), covertest.Shuffled(boards, rand.New(rand.NewPCG(1, 2))))
	if err != nil {
		t.Fatal(err)
	}
	options, err := order.Options(t.Context(), m)
	if err != nil || len(options) != int(m.Options()) || len(slices.Compact(slices.Sorted(slices.Values(options)))) != len(options) {
		t.Fatalf("order %v, %v", options, err)
	}
	columns, _ := m.Columns(t.Context())
	met := map[int32]int{} // for each item on the frontier, its options so far
	for k, o := range options {
		for _, e := range m.Option(o) {
			met[e.Item]++
			if met[e.Item] == len(columns.At(e.Item)) {
				delete(met, e.Item)
			}
		}
		if len(met) > 9 {
			t.Fatalf("after %d options the frontier has %d items", k, len(met))
		}
	}
}
