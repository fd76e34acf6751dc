package frontier

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/covertest/structured"
	"github.com/dovetail/dovetail/internal/search/model"
)

func always(int) bool { return true }

func subjectOf(t *testing.T, p *cover.Problem) *subject {
	t.Helper()
	m, err := model.New(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	s, err := newSubject(t.Context(), m, -1, forTrace)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// star makes three arms that meet in five items, of any kinds. Each arm reaches many
// states of those, so that a join needs its trie.
func star(r *rand.Rand) (*cover.Problem, error) {
	var b cover.Builder
	var hub [5]func() cover.Entry
	for j := range hub {
		name, least := fmt.Sprint("hub", j), r.IntN(3)
		var item cover.Entry
		switch r.IntN(5) {
		case 0:
			item = b.Primary(name)
		case 1:
			item = b.Bounded(name, least, max(1, least+r.IntN(2)))
		case 2:
			item = b.Bounded(name, least, 99)
		default:
			item = b.Secondary(name)
			if colors := r.IntN(9); colors > 0 {
				hub[j] = func() cover.Entry {
					if r.IntN(6) == 0 {
						return item
					}
					return b.Colored(item, fmt.Sprint(r.IntN(colors)))
				}
				continue
			}
		}
		hub[j] = func() cover.Entry { return item }
	}
	for arm := range 3 {
		root := b.Bounded(fmt.Sprint("arm", arm), 0, 2)
		for range 9 {
			option := []cover.Entry{root}
			for _, j := range r.Perm(len(hub))[:1+r.IntN(2)] {
				option = append(option, hub[j]())
			}
			b.Option(option...)
		}
	}
	return b.Build()
}

// armsFirst gives each arm a table, and joins those before it deals with the hub.
func armsFirst(s *subject, p *cover.Problem) layout {
	var arms, hub layout
	for item, i := range s.ItemNumbers() {
		if p.Item(item).Name[0] == 'a' {
			arms.items, arms.joins = append(arms.items, i), append(arms.joins, 0)
		} else {
			hub.items, hub.joins = append(hub.items, i), append(hub.joins, 1)
		}
	}
	hub.joins[0] = int32(len(arms.items))
	return layout{items: append(arms.items, hub.items...), joins: append(arms.joins, hub.joins...)}
}

func TestJoinsAgainstOracle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	levels := map[string]int{} // of the tries, by the kind of item
	for range covertest.Cases(120) {
		p, err := star(r)
		if err != nil {
			t.Fatal(err)
		}
		want, ok := structured.Count(p, nil, nil)
		if !ok {
			continue
		}
		s := subjectOf(t, p)
		tree, _ := s.tree(r.Uint64N(3), always)
		for _, l := range []layout{armsFirst(s, p), tree.postorder(0), tree.postorder(2)} {
			trace, err := s.plan(l, maxExponent, always).Start(1, memory.NewBudget(1<<24), always).Trace()
			if err != nil || trace.Total.Cmp(want) != 0 {
				t.Fatalf("got %v, %v; want %v\n%s", trace.Total, err, want, covertest.Text(p))
			}
			if want.Sign() == 0 {
				continue
			}
			each, err := trace.EachOption()
			o := r.Int32N(s.Options())
			if with, _ := structured.Count(p, []int{int(s.ID[o])}, nil); err != nil || each[o].Cmp(with) != 0 {
				t.Fatalf("option %d is in %v solutions (%v), want %v\n%s", s.ID[o], &each[o], err, with, covertest.Text(p))
			}
			countLevels(trace, levels)
		}
	}
	if len(levels) < 5 {
		t.Errorf("the tries branched only on %v", levels)
	}
}

func countLevels(trace *Trace, levels map[string]int) {
	_ = trace.backward(func(j int) error { // any error leaves the levels short
		from, other := trace.sources(j)
		if other == nil {
			return nil
		}
		p := trace.newPairing(trace.steps[j], from, other)
		for _, n := range p.nodes {
			if n.level != leaf {
				m := p.levels[n.level]
				levels[fmt.Sprint("colours: ", m.colors > 0, ", one bit: ", m.size == 1, ", closed: ", m.least > 0)]++
			}
		}
		return nil
	})
}

// Trying every pair would take 20,000 times the effort for each state.
func TestJoinOfManyColorsIsLinear(t *testing.T) {
	const colors = 20_000
	var b cover.Builder
	hub := b.Secondary("hub")
	for _, arm := range []cover.Entry{b.Primary("a1"), b.Primary("a2")} {
		for color := range colors {
			b.Option(arm, b.Colored(hub, fmt.Sprint(color)))
		}
	}
	p, _ := b.Build()
	s, effort := subjectOf(t, p), 0
	n, err := s.plan(armsFirst(s, p), maxExponent, always).Start(1, memory.NewBudget(1<<26), func(more int) bool {
		effort += more
		return effort < 1000*colors
	}).Count()
	if err != nil || n.Cmp(big.NewInt(colors)) != 0 {
		t.Errorf("got %v, %v, after the effort %d", n, err, effort)
	}
}
