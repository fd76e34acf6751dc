package frontier

import (
	"errors"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/dovetail/dovetail/internal/base/memory"
)

// ErrStopped says that spend has returned false.
var ErrStopped = errors.New("the dynamic programming was stopped")

// A Run carries out a plan. Its tables are drawn from a budget.
type Run struct {
	*Plan
	States uint64 // in all the tables so far

	memory *memory.Budget
	spend  func(effort int) bool
	done   int // steps
	stack  []*table
	spare  *table // its arrays are for the next table
	// retained has the copies that a [history] keeps, or nil in their places.
	retained []*table
	scale    float64 // of the logarithms of the tables' sizes, as found over as guessed
	widest   float64 // the guess from which that was taken

	stepPart float64 // of the step in progress that is done, if it hashes; otherwise 0

	afterStep func()
	scoring   *scoring // nil for a count

	moveList
	moveBytes int64 // that the budget is charged for those
	merger    merger
	adder     *adder // made for the first step that hashes
	workers   []worker
}

// Start returns a run that has not begun. It tells spend of its effort, and fails if
// that returns false. The caller must Close it.
func (p *Plan) Start(threads int, budget *memory.Budget, spend func(effort int) bool) *Run {
	return &Run{Plan: p, memory: budget, spend: spend, spare: new(table), workers: make([]worker, max(1, threads)), scale: p.scale, widest: p.widest, afterStep: func() {}}
}

// Close frees the tables.
func (r *Run) Close() {
	r.freeStack()
	for _, t := range r.retained {
		t.free(r.memory)
	}
	r.memory.Take(-r.moveBytes)
	r.moveList, r.moveBytes = moveList{}, 0
}

func (r *Run) freeStack() {
	for _, t := range r.stack {
		t.free(r.memory)
	}
	r.spare.free(r.memory)
}

// Left guesses at the effort to go. The first tables hold only the states that the edge
// of the board allows, so early in the run it expects them to grow.
func (r *Run) Left() float64 {
	const growth, grownAt = 0.25, 0.4
	early := max(0, 1-float64(max(r.done, r.probed))/float64(len(r.steps))/grownAt)
	return r.cost(r.done, min(r.scale*(1+growth*early), max(r.scale, 1))) // at 1 the items are independent
}

// overflow guesses how many times too large for the memory the widest table still to come is, or returns 1.
func (r *Run) overflow() float64 {
	return max(1, r.widestBytes(r.done, r.scale)/float64(r.memory.Total()))
}

// widestBytes guesses at the room for the largest step from one on, which has two tables.
func (p *Plan) widestBytes(from int, scale float64) float64 {
	entropy := 0.0
	for _, s := range p.steps[from:] {
		entropy = max(entropy, s.entropy)
	}
	return 16 * float64(p.words+1) * math.Exp(min(scale*entropy, maxExponent/2))
}

// bottleneck returns a primary item that is dealt with just as the table is largest,
// from now on, or failing that any with an option. If there is none it returns -1.
func (r *Run) bottleneck() int32 {
	widest := min(r.done, len(r.steps)-1)
	for j := widest; j < len(r.steps); j++ {
		if r.steps[j].entropy > r.steps[widest].entropy {
			widest = j
		}
	}
	for _, s := range slices.Concat(r.steps[widest:], r.steps) {
		if s.item >= 0 && s.item < r.Primary && len(r.columns.At(s.item)) > 0 {
			return s.item
		}
	}
	return -1
}

// Count makes the remaining steps, and returns the number of solutions.
func (r *Run) Count() (*big.Int, error) {
	counts, err := r.CountByKept()
	total := new(big.Int)
	for _, n := range counts {
		total.Add(total, n)
	}
	return total, err
}

// CountByKept is Count for each number of times that the plan's kept item is covered.
func (r *Run) CountByKept() (map[int]*big.Int, error) {
	for r.done < len(r.steps) {
		err := r.step()
		if err != nil || r.top().n == 0 {
			return nil, err
		}
	}
	counts, t := map[int]*big.Int{}, r.top()
	for k := range t.n {
		times := 0
		if r.kept >= 0 {
			times = int(r.fields[r.kept].of(t.key(k)))
		}
		counts[times] = t.number(k, new(big.Int))
	}
	return counts, nil
}

// CountThrough goes on with a [Sweep] until it has dealt with an item. It returns the
// number of solutions of the items so far that use no others.
func (r *Run) CountThrough(item int32) (*big.Int, error) {
	for r.done == 0 || r.steps[r.done-1].item != item || r.steps[r.done-1].kind == offer {
		if err := r.step(); err != nil {
			return nil, err
		}
	}
	for k := range r.top().n {
		if slices.Max(r.top().key(k)) == 0 {
			return r.top().number(k, new(big.Int)), nil
		}
	}
	return new(big.Int), nil
}

func (r *Run) top() *table { return r.stack[len(r.stack)-1] }

// step makes the next step. If it is stopped, the stack is as before a step.
func (r *Run) step() error {
	s := r.steps[r.done]
	var err error
	switch s.kind {
	case begin:
		t := new(table)
		t.reset(r.words, 1)
		err = t.reserve(1, r.memory, r.spend)
		if err == nil {
			t.n, t.counts[0], t.top, t.sorted = 1, 1, 1, true
			if r.scoring != nil {
				t.counts[0] = 0
			}
		}
		r.stack = append(r.stack, t)
	case join:
		err = r.join(s)
	default:
		err = r.advance(s)
	}
	if err == nil && r.scoring != nil {
		r.spend(r.scoring.trim(r.top(), r.done))
	}
	if err != nil {
		return err
	}
	r.done, r.States = r.done+1, r.States+uint64(r.top().n)
	if s.entropy > max(minEvidence, 0.9*r.widest) {
		r.scale, r.widest = math.Log(float64(1+r.top().n))/s.entropy, max(r.widest, s.entropy)
	}
	r.afterStep()
	if !r.spend(stepCost) {
		return ErrStopped
	}
	return nil
}

// minEvidence is the entropy below which a table says little about larger ones.
const minEvidence = 6

// maxMerged is the most moves whose streams are merged. Each chunk of a merge costs time for
// every move, even one that admits nothing.
const maxMerged = 1024

// maxRises is the most rises in a move that is merged, since each doubles its streams.
const maxRises = 5

// merges reports whether a step is made by merging, and not by hashing.
func (p *Plan) merges(s step) bool {
	switch {
	case s.kind == begin || s.kind == join || len(p.shade) > 0 || len(s.folded) > 0:
		return false
	case s.kind == forget:
		return p.ways(s) <= 1<<maxRises
	}
	return p.ways(s) <= maxMerged+2 && !slices.ContainsFunc(s.options, func(o int32) bool { return p.rising[o] > maxRises })
}

// advance makes a step that has one table.
func (r *Run) advance(s step) error {
	if !r.merges(s) {
		ways := bits.Len(uint(r.top().n)) + bits.Len(uint(2+len(s.options)))
		return r.replaceTop(r.top().bits()+ways, func(from, to *table) error { return r.hash(s, from, nil, to) })
	}
	if !r.top().sorted {
		if err := r.replaceTop(0, func(from, to *table) error { return from.sortInto(to, r.memory, r.spend) }); err != nil {
			return err
		}
	}
	if err := r.listMoves(s); err != nil {
		return err
	}
	return r.replaceTop(r.top().bits()+bits.Len(uint(len(r.moves))), func(from, to *table) error { return r.merge(from, to, r.moves) })
}

// replaceTop has fill make a table with counts of up to so many bits.
func (r *Run) replaceTop(bits int, fill func(from, to *table) error) error {
	from, to := r.top(), r.spare
	if r.scoring != nil {
		bits = 64
	}
	to.reset(r.words, bits)
	if err := fill(from, to); err != nil {
		return err
	}
	r.stack[len(r.stack)-1], r.spare = to, from
	return nil
}

// clone returns a copy of t, which is to be freed even if there is an error.
func (r *Run) clone(t *table) (*table, error) {
	c := *t
	c.keys, c.counts = r.memory.Words(t.n*t.words), r.memory.Words(t.n*t.limbs)
	if c.keys == nil || c.counts == nil {
		return &c, ErrTooWide
	}
	if !copyWords(c.keys, t.keys, r.spend) || !copyWords(c.counts, t.counts, r.spend) {
		return &c, ErrStopped
	}
	return &c, nil
}
