package localsearch

import (
	"context"
	"strconv"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search/model"
)

// withVacancies restates a packing. Each item that takes at most one option, and that has a
// negative price, becomes exact, and gets a gap. The search then keeps the options apart, and
// weighs the room that they leave, which suits options that interlock.
//
// The gaps come after m's options. It also returns the prices under the items' new numbers. If no
// item is of that kind, it returns m.
func withVacancies(ctx context.Context, m *model.Model, prices []float64) (*model.Model, []float64, error) {
	var b cover.Builder
	var vacant []int32
	for i := range m.Items {
		name := strconv.Itoa(int(i))
		least, most := m.Range(i)
		switch {
		case least == 0 && most == 1 && prices[i] < 0:
			b.Primary(name)
			vacant = append(vacant, i)
		case i < m.Primary:
			b.Bounded(name, int(least), int(most))
		default:
			b.Secondary(name)
		}
	}
	if vacant == nil {
		return m, prices, nil
	}
	var option []cover.Entry
	for o := range m.Options() {
		option = option[:0]
		for _, e := range m.Option(o) {
			if e.Color != 0 {
				e = b.Colored(cover.Entry{Item: e.Item}, strconv.Itoa(int(e.Color)))
			}
			option = append(option, e)
		}
		b.Option(option...)
	}
	for _, i := range vacant {
		b.Option(cover.Entry{Item: i})
	}
	p, err := b.Build()
	if err != nil {
		return nil, nil, err
	}
	restated, err := model.New(ctx, p)
	renumbered := make([]float64, m.Items)
	for i, number := range restated.ItemNumbers() {
		renumbered[number] = prices[i]
	}
	return restated, renumbered, err
}
