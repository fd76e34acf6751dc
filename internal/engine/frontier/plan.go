package frontier

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A Plan is the steps by which a model is counted.
type Plan struct {
	*subject
	followed      layout
	steps         []step
	fields        []field // for each item
	words         int     // in a key
	guess         float64 // at its effort
	scale, widest float64 // see [Run]; a probe may have set them,
	probed        int     // after so many steps
}

// A subject is a model, with what all its plans share.
type subject struct {
	*model.Model
	columns lists.Flat
	atoms   model.Atoms
	colors  []int32 // for each item, how many colours it is given
	shade   []int32 // for each coloured atom, its number among its item's, from 1
	use     purpose
	kept    int32 // an item that is never forgotten, or -1
	// saturates marks the items that have no upper bound, and whose counts stop at the lower one.
	saturates []bool
	rising    []int32 // for each option, how many of those it holds that have a lower bound
}

// The tables form a stack, and each step works on its top.
type kind uint8

const (
	begin  kind = iota // push a table that has only the empty state
	settle             // choose at most one of the options, which all hold the item, and forget it
	offer              // choose the one option, or not
	forget             // check the item's bounds, and forget it
	join               // multiply the two top tables
)

type step struct {
	kind    kind
	item    int32
	options []int32
	// For a join, the items that both tables hold. For a settle, further exact items that
	// it leaves with nothing to decide, and forgets at no extra cost.
	others  []int32
	closed  int     // so many of a join's others come first: primary items with no option outside its tables
	entropy float64 // a guess at the logarithm of the size of the table that it makes
	pairs   float64 // and of the work that it does

	folded   []int32 // further items that it forgets, for which it has to hash
	unfolded float64 // the entropy that its table would have with those
}

// A field is the bits of a key that say how one item is covered: whether, how often,
// or in which colour. Its place is free again once the item is forgotten.
type field struct {
	word        int32
	shift, size uint8
}

// maxField is the size of the largest: a count of 31 bits and its spare one.
const maxField = 32

func (f field) mask() uint64           { return (1<<f.size - 1) << f.shift }
func (f field) of(key []uint64) uint64 { return key[f.word] & f.mask() >> f.shift }

// limits returns the least count with which an item may be forgotten, and the most that its
// field can say, if it has no colours.
func (s *subject) limits(i int32) (least, most uint64) {
	if i >= s.Primary {
		return 0, 1
	}
	if s.saturates[i] {
		return uint64(s.Min[i]), uint64(s.Min[i])
	}
	return uint64(s.Min[i]), uint64(min(int(s.Max[i]), max(1, len(s.columns.At(i)))))
}

// single reports whether an item is just covered or not.
func (s *subject) single(i int32) bool {
	least, most := s.limits(i)
	return least <= 1 && most == 1 && s.colors[i] == 0 && !s.saturates[i]
}

// size returns that of an item's field. A count has a spare bit on top, into which it
// overflows when it is tested. A colour has one more value, for a use without colour.
func (s *subject) size(i int32) int {
	_, most := s.limits(i)
	switch {
	case s.single(i):
		return 1
	case s.saturates[i] && most <= 1:
		return int(most)
	case s.colors[i] > 0:
		return bits.Len(uint(s.colors[i] + 1))
	default:
		return bits.Len64(most) + 1
	}
}

// itemEntropy guesses the entropy of an item, so many of whose options have been decided.
func (s *subject) itemEntropy(i, decided int32) float64 {
	p := float64(decided) / float64(max(1, len(s.columns.At(i))))
	q := math.Sqrt(4 * p * (1 - p))
	_, most := s.limits(i)
	switch {
	case s.colors[i] > 0:
		return math.Log(float64(1 + min(decided, s.colors[i])))
	case i >= s.Exact:
		return math.Log(float64(1+min(uint64(decided), most))) * max(q, p)
	}
	return math.Ln2 * math.Sqrt(q) // flatter than the entropy of p, since a rare state takes as much room as any
}

// A layout is an order of the items, and the shape of the tables' stack.
type layout struct {
	items []int32
	// joins is nil for a sweep. Otherwise it says for each of the items how many tables
	// hold it, which are then the top ones.
	joins []int32
	// strict keeps each item until its turn, even once all its options are decided.
	strict bool
	// slight marks the options that the guesses are to ignore. It may be nil.
	slight []bool
}

// A planner follows a layout.
type planner struct {
	*Plan
	layout
	touched         []int32 // the items of the options just decided
	fresh           []int32 // for each of those, 1 plus how many of its options count; otherwise 0
	options, others []int32 // those of all the steps, which are cut from these
	decided         []bool  // for each option
	undecided       []int32 // for each item, its options that are
	gone            []bool  // for each item
	holders         []int32 // for each item, the tables that hold it
	stack           []sketch
	taken           []uint64            // the bits of a key that are in use
	firstFit        [maxField + 1]int32 // for each size of field, no word before this has room for one
	ripe            []int32             // items that may have nothing left to decide
	examined        int                 // so many of those are known to be none that a settle can forget
}

// A sketch stands for a table: for each item that it holds, how many of its options count.
type sketch struct {
	held    map[int32]int32
	entropy float64 // the sum of those items' entropies
	size    float64 // the logarithm of the table's, which may be less
}

// plan returns nil if some table would have more than maxEntropy.
func (s *subject) plan(l layout, maxEntropy float64, spend func(effort int) bool) *Plan {
	p := planner{
		Plan: &Plan{subject: s, scale: usualScale, fields: make([]field, s.Items)}, layout: l, options: make([]int32, 0, s.Options()), taken: []uint64{0},
		decided: make([]bool, s.Options()), undecided: make([]int32, s.Items), gone: make([]bool, s.Items), holders: make([]int32, s.Items),
		fresh: make([]int32, s.Items),
	}
	p.steps = make([]step, 0, s.Items+1)
	for i := range s.Items {
		p.undecided[i] = int32(len(s.columns.At(i)))
	}
	p.begin()
	for j, i := range l.items {
		if l.joins != nil {
			if l.joins[j] == 0 {
				p.begin()
			}
			for range l.joins[j] - 1 {
				p.join()
			}
		}
		if !spend(p.deal(i)) || p.top().size > maxEntropy {
			return nil
		}
	}
	for len(p.stack) > 1 {
		p.join()
	}
	for i := range s.Items { // those that the order leaves out
		if !spend(p.deal(i)) || p.top().size > maxEntropy {
			return nil
		}
	}
	p.words, p.followed = len(p.taken), l
	p.followed.items = slices.Clone(l.items) // the caller may reuse them
	return p.Plan
}

func (p *planner) top() *sketch { return &p.stack[len(p.stack)-1] }

// add records a step that has so many ways to go from a state.
func (p *planner) add(s step, ways int) {
	t := p.top()
	s.pairs = t.size + math.Log(float64(ways))
	t.size = max(0, min(t.entropy, s.pairs))
	s.entropy = t.size
	p.steps = append(p.steps, s)
}

func (p *planner) begin() {
	p.stack = append(p.stack, sketch{held: map[int32]int32{}})
	p.add(step{kind: begin, item: -1}, 1)
}

func (p *planner) join() {
	a, b := &p.stack[len(p.stack)-2], p.top()
	if len(a.held) < len(b.held) {
		*a, *b = *b, *a
	}
	var open []int32
	from, disagreement := len(p.others), 0.0 // the logarithm of all the pairs over those that agree
	density := min(a.size/max(a.entropy, 1), b.size/max(b.entropy, 1), 1)
	// Maps have no order, so the entropies are added in one of our own.
	for _, i := range slices.Sorted(maps.Keys(b.held)) {
		before, shared := a.held[i]
		if shared {
			p.holders[i]--
			p.ripe = append(p.ripe, i)
			closed := p.undecided[i] == 0 && p.holders[i] == 1 && i != p.kept
			if closed && i < p.Primary {
				p.others = append(p.others, i)
			} else {
				open = append(open, i)
			}
			entropy := min(p.itemEntropy(i, before), p.itemEntropy(i, b.held[i]))
			switch {
			case p.saturates[i] && !closed: // any two counts agree
				entropy = 0
			case p.colors[i] == 0 && (!closed || i >= p.Exact):
				entropy *= looseAgreement
			}
			disagreement += density * entropy
		}
		a.held[i], a.entropy = before+b.held[i], a.entropy+p.itemEntropy(i, before+b.held[i])-p.itemEntropy(i, before)
	}
	a.size = max(a.size+b.size-disagreement, a.size, b.size)
	closed := len(p.others) - from
	p.stack, p.others = p.stack[:len(p.stack)-1], append(p.others, open...)
	p.add(step{kind: join, item: -1, others: p.others[from:], closed: closed}, 1)
}

// Two states must match in a colour, or in an exact item that is closed, which leaves one
// pair in two. Other items only must not be covered by both, which leaves three in four.
const looseAgreement = 0.4 // log(4/3) / log 2

// hold makes the top table hold an item, with so many more decided options.
func (p *planner) hold(i, more int32) {
	t := p.top()
	before, held := t.held[i]
	if !held {
		p.holders[i]++
		if p.holders[i] == 1 {
			p.fields[i] = p.allocate(p.size(i))
		}
	}
	t.held[i], t.entropy = before+more, t.entropy+p.itemEntropy(i, before+more)-p.itemEntropy(i, before)
}

// holdTouched is hold for the items of the options just decided, each item once.
func (p *planner) holdTouched() (effort int) {
	for _, i := range p.touched {
		p.hold(i, p.fresh[i]-1)
		p.fresh[i] = 0
	}
	effort, p.touched = 100*len(p.touched), p.touched[:0]
	return effort
}

// allocate finds free bits within one word.
func (p *planner) allocate(size int) field {
	for word := int(p.firstFit[size]); ; word++ {
		if word == len(p.taken) {
			p.taken = append(p.taken, 0)
		}
		starts := ^p.taken[word]
		for range size - 1 {
			starts &= starts >> 1
		}
		if starts != 0 {
			f := field{int32(word), uint8(bits.TrailingZeros64(starts)), uint8(size)}
			p.taken[word] |= f.mask()
			p.firstFit[size] = f.word
			return f
		}
	}
}

// deal adds the steps for an item, and for others that it leaves with nothing to decide.
func (p *planner) deal(i int32) (effort int) {
	if p.gone[i] {
		return 1
	}
	effort = p.decide(i)
	for ; len(p.ripe) > 0; effort += 5 {
		j := p.ripe[len(p.ripe)-1]
		p.ripe = p.ripe[:len(p.ripe)-1]
		p.examined = min(p.examined, len(p.ripe))
		if p.spent(j) {
			effort += p.decide(j)
		}
	}
	p.fold()
	return effort
}

// spent reports whether the top table can forget an item before its turn.
func (p *planner) spent(i int32) bool {
	if p.strict || p.gone[i] || p.undecided[i] > 0 || p.holders[i] > 1 || i == p.kept {
		return false
	}
	_, held := p.top().held[i]
	return held
}

// drop takes an item out of the top table.
func (p *planner) drop(i int32) {
	t, f := p.top(), p.fields[i]
	t.entropy -= p.itemEntropy(i, t.held[i])
	delete(t.held, i)
	p.gone[i], p.taken[f.word] = true, p.taken[f.word]&^f.mask()
	if len(p.taken) > 1 {
		for size, word := range &p.firstFit {
			p.firstFit[size] = min(word, f.word)
		}
	}
}

func (p *planner) decide(i int32) (effort int) {
	p.hold(i, 0)
	atOnce, from := p.single(i) && i != p.kept, len(p.options)
	for _, o := range p.columns.At(i) {
		if p.decided[o] {
			continue
		}
		p.decided[o], p.options = true, append(p.options, o)
		counts := int32(1)
		if p.slight != nil && p.slight[o] {
			counts = 0
		}
		for _, e := range p.Option(o) {
			if p.fresh[e.Item] == 0 {
				p.touched, p.fresh[e.Item] = append(p.touched, e.Item), 1
			}
			p.fresh[e.Item] += counts
			p.undecided[e.Item]--
			if p.undecided[e.Item] == 0 {
				p.ripe = append(p.ripe, e.Item)
			}
		}
		effort += 8 * len(p.Option(o))
		if !atOnce {
			effort += p.holdTouched()
			p.add(step{kind: offer, item: i, options: p.options[len(p.options)-1:]}, 2)
		}
	}
	effort += p.holdTouched()
	p.gone[i] = true
	if i == p.kept {
		return effort
	}
	p.drop(i)
	if !atOnce {
		p.add(step{kind: forget, item: i}, 1)
		return effort + 200
	}
	first := len(p.others)
	for _, j := range p.ripe[p.examined:] {
		if j < p.Exact && p.spent(j) {
			p.others = append(p.others, j)
			p.drop(j)
		}
	}
	p.examined = len(p.ripe)
	p.add(step{kind: settle, item: i, options: p.options[from:], others: p.others[first:]}, 1+len(p.options)-from)
	return effort + 200 + len(p.taken)
}

// The effort of a step.
const (
	stateCost = 25  // for each state
	pairCost  = 120 // for each pair that agrees in a join
	sortCost  = 50  // for each state that the step after a join must sort
	stepCost  = 250
)

// cost guesses at the effort of the steps from one on, if the logarithms of the tables'
// sizes are so many times what was guessed.
func (p *Plan) cost(from int, scale float64) (effort float64) {
	for _, s := range p.steps[from:] {
		effort += stepCost + stateCost*float64(p.words)*math.Exp(min(scale*max(s.entropy, s.unfolded), maxExponent))
		if s.kind == join {
			effort += pairCost*math.Exp(min(scale*s.pairs, maxExponent)) + sortCost*math.Exp(min(scale*s.entropy, maxExponent))
		}
	}
	return effort
}

const maxExponent = 500
