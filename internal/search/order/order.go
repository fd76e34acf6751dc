// Package order arranges a model's exact items so that covering them one after
// another keeps a narrow frontier. It looks at structure only, never at names,
// and finds a sweep of a board however the file was shuffled.
//
// Imagine the items before some point all covered. Their options are spent, and
// an item further on, of whose options a fraction p are spent, is covered with a
// chance of about p. The entropies of those chances add up to the logarithm of
// how many states the search can be in at that point.
package order

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search/model"
)

type order struct {
	items []int32
	width float64 // a guess at the natural logarithm of the number of states
}

// A sweep places items one at a time.
type sweep struct {
	*model.Model
	columns  lists.Flat
	spent    []bool  // for each option
	left     []int32 // for each item, its options that are not spent
	placed   []bool
	frontier []int32 // exact items not placed but with a spent option, oldest first
	entropy  float64
	// entropies has that of each item for each number of options left, from entropiesOf[item] on.
	entropies   []float64
	entropiesOf []int
	order       order
	starts      int
	unplaced    int32 // every item before it is placed

	hits    []int32 // scratch, for each item; zero between uses
	touched []int32

	unpolled int // the entries read since the last look at the context
}

func newSweep(m *model.Model, columns lists.Flat) *sweep {
	s := &sweep{
		Model: m, columns: columns, spent: make([]bool, m.Options()),
		left: make([]int32, m.Items), placed: make([]bool, m.Items), hits: make([]int32, m.Items),
		entropies: make([]float64, 0, m.Entries()+int(m.Items)),
	}
	for i := range m.Items {
		s.left[i] = s.size(i)
		s.entropiesOf = append(s.entropiesOf, len(s.entropies))
		for left := range s.size(i) + 1 {
			s.entropies = append(s.entropies, s.itemEntropy(i, left))
		}
	}
	return s
}

func (s *sweep) size(i int32) int32 { return int32(len(s.columns.At(i))) }

// itemEntropy returns the entropy of item i if so many of its options were left.
func (s *sweep) itemEntropy(i, left int32) float64 {
	if left == 0 || left == s.size(i) {
		return 0
	}
	p := float64(left) / float64(s.size(i))
	// Close to -p ln p - (1-p) ln (1-p), and far cheaper.
	q := math.Sqrt(4 * p * (1 - p))
	return math.Ln2 * q * math.Sqrt(q)
}

// growth returns what placing item i would add to the entropy.
func (s *sweep) growth(i int32) float64 {
	s.touched = s.touched[:0]
	for _, o := range s.columns.At(i) {
		if s.spent[o] {
			continue
		}
		s.unpolled += len(s.Option(o))
		for _, e := range s.Option(o) {
			s.hits[e.Item]++
			if s.hits[e.Item] == 1 {
				s.touched = append(s.touched, e.Item)
			}
		}
	}
	growth := 0.0
	for _, j := range s.touched {
		now := s.entropiesOf[j] + int(s.left[j])
		growth += s.entropies[now-int(s.hits[j])] - s.entropies[now]
		s.hits[j] = 0
	}
	return growth
}

func (s *sweep) place(i int32) {
	s.entropy += s.growth(i)
	s.placed[i] = true
	if j := slices.Index(s.frontier, i); j >= 0 {
		s.frontier = slices.Delete(s.frontier, j, j+1)
	}
	for _, o := range s.columns.At(i) {
		if s.spent[o] {
			continue
		}
		s.spent[o] = true
		for _, e := range s.Option(o) {
			j := e.Item
			if j < s.Exact && !s.placed[j] && s.left[j] == s.size(j) {
				s.frontier = append(s.frontier, j)
			}
			s.left[e.Item]--
		}
	}
	high, low := max(s.order.width, s.entropy), min(s.order.width, s.entropy)
	s.order = order{append(s.order.items, i), high + math.Log1p(math.Exp(low-high))}
}

// After maxStarts fresh starts, any item will do: a scan for each would be quadratic.
const maxStarts = 32

// start returns a random one of the unplaced items with the fewest options.
func (s *sweep) start(r *rand.Rand) int32 {
	s.starts++
	if s.starts > maxStarts {
		for s.placed[s.unplaced] {
			s.unplaced++
		}
		return s.unplaced
	}
	best, ties := int32(-1), 0
	for i := range s.Exact {
		switch {
		case s.placed[i]:
		case best < 0 || s.left[i] < s.left[best]:
			best, ties = i, 1
		case s.left[i] == s.left[best]:
			ties++
			if r.IntN(ties) == 0 {
				best = i
			}
		}
	}
	return best
}

// A rule scores an item on the frontier. The lowest is placed next; of equals,
// the one that has waited longest, which makes rows and not a spiral.
type rule func(s *sweep, i int32) float64

func fewestLeft(s *sweep, i int32) float64 { return float64(s.left[i]) }

func mostSpent(s *sweep, i int32) float64 { return float64(s.left[i]) / float64(s.size(i)) }

func leastGrowth(s *sweep, i int32) float64 { return s.growth(i) + math.Log(float64(s.left[i]+1)) }

const pollEntries = 1 << 20

// next returns the best item on the frontier by a rule. Only those that are
// nearly as spent as the most spent are scored, since growth is slow to work out.
// If the context ends, any item will do.
func (s *sweep) next(ctx context.Context, score rule) int32 {
	cutoff := 1.0
	for _, i := range s.frontier {
		cutoff = min(cutoff, mostSpent(s, i)+0.25)
	}
	best, least := int32(0), math.Inf(1)
	for _, i := range s.frontier {
		if mostSpent(s, i) > cutoff {
			continue
		}
		if s.unpolled > pollEntries {
			s.unpolled = 0
			if ctx.Err() != nil {
				return i
			}
		}
		v := score(s, i)
		if v < least-1e-9 {
			best, least = i, v
		}
	}
	return best
}

// Cost guesses at the effort that [Best] takes.
func Cost(m *model.Model) float64 {
	return float64(400*m.Entries() + 50*int(m.Exact)*int(math.Sqrt(float64(m.Exact))))
}

// The file's order may have been chosen with care, so another must have a tenth fewer states to displace it.
const givenBonus = 0.1

// Best returns the narrowest of the given order and several greedy ones.
func Best(ctx context.Context, m *model.Model) ([]int32, error) {
	columns, err := m.Columns(ctx)
	if err != nil {
		return nil, err
	}
	r := rand.New(rand.NewPCG(1, 1))
	best := order{width: math.Inf(1)}
	for _, score := range []rule{nil, leastGrowth, fewestLeft, mostSpent, leastGrowth} {
		s := newSweep(m, columns)
		if err := s.run(ctx, score, r, best.width); err != nil {
			return nil, err
		}
		if s.order.width < best.width {
			best = s.order
		}
		if score == nil {
			best.width -= givenBonus
		}
	}
	return best.items, nil
}

// Greedy returns one greedy order. Each seed gives another.
func Greedy(ctx context.Context, m *model.Model, seed uint64) ([]int32, error) {
	columns, err := m.Columns(ctx)
	if err != nil {
		return nil, err
	}
	s, rules := newSweep(m, columns), []rule{leastGrowth, fewestLeft, mostSpent}
	err = s.run(ctx, rules[seed%uint64(len(rules))], rand.New(rand.NewPCG(seed, 2)), math.Inf(1))
	return s.order.items, err
}

// run places the items by a rule, or as they come if that is nil, until the order is
// too wide.
func (s *sweep) run(ctx context.Context, score rule, r *rand.Rand, widest float64) error {
	for i := int32(0); i < s.Exact && s.order.width < widest && ctx.Err() == nil; i++ {
		switch {
		case score == nil:
			s.place(i)
		case len(s.frontier) == 0:
			s.place(s.start(r))
			r.Shuffle(len(s.frontier), func(a, b int) { s.frontier[a], s.frontier[b] = s.frontier[b], s.frontier[a] })
		default:
			s.place(s.next(ctx, score))
		}
	}
	return ctx.Err()
}
