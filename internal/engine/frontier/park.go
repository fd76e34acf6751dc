package frontier

import (
	"errors"
	"math/big"
	"slices"
)

// A step does to each state what it would do to it alone. So when the next table does not fit,
// half of the states can be parked while the run finishes the others, and the two counts add up.
// Unlike a cut into cases, that loses none of the work so far.
//
// The halves must not grow back into the same states, or each would need as much room as both.
// So they differ in an item that is not forgotten until the tables have shrunk again, such as a
// piece that may lie anywhere. A board of interchangeable pieces has none.

const (
	maxOverflow = 4 // the parked tables need room too, so parking cannot make up for more than this
	maxParkings = 32
)

// A parked table is waiting for a step.
type parked struct {
	*table
	step int
}

// countInParts is Count for a run that need not be saved.
func (r *Run) countInParts() (*big.Int, error) {
	var waiting []parked
	defer func() {
		for _, p := range waiting {
			p.free(r.memory)
		}
	}()
	total := new(big.Int)
	for parkings := 0; ; {
		n, err := r.Count()
		if errors.Is(err, ErrTooWide) && parkings < maxParkings {
			half := r.halve()
			if half != nil {
				waiting, parkings = append(waiting, parked{half, r.done}), parkings+1
				continue
			}
		}
		if err != nil {
			return nil, err
		}
		total.Add(total, n)
		if len(waiting) == 0 {
			return total, nil
		}
		last := waiting[len(waiting)-1]
		r.freeStack()
		r.stack, r.done, waiting = []*table{last.table}, last.step, waiting[:len(waiting)-1]
	}
}

// halve takes some of the states out of the run's only table, and returns them. If that would not
// help, or it is stopped, it returns nil, and the run is of no more use.
func (r *Run) halve() *table {
	if len(r.stack) != 1 || r.top().n < 2 || r.overflow() > maxOverflow {
		return nil
	}
	f, found := r.divider()
	if !found {
		return nil
	}
	t, uncovered := r.top(), 0
	for k := range t.n {
		if f.of(t.key(k)) == 0 {
			uncovered++
		}
	}
	r.spare.free(r.memory)
	halves := [2]*table{r.likeTop(uncovered), r.likeTop(t.n - uncovered)}
	going := halves[0] != nil && halves[1] != nil
	for k := 0; k < t.n && going; k++ {
		half := halves[min(1, f.of(t.key(k)))]
		copy(half.key(half.n), t.key(k))
		copy(half.count(half.n), t.count(k))
		half.n++
		going = k%pollStates != 0 || r.spend(10*pollStates)
	}
	if !going {
		halves[0].free(r.memory)
		halves[1].free(r.memory)
		return nil
	}
	t.free(r.memory)
	r.stack[0] = halves[1] // the other grows more, so it waits until it has the memory to itself
	return halves[0]
}

// likeTop returns an empty table of the same form as the top one, with room for just n states, or nil.
func (r *Run) likeTop(n int) *table {
	t := *r.top()
	t.n, t.keys, t.counts = 0, r.memory.Words(n*t.words), r.memory.Words(n*t.limbs)
	if t.keys == nil || t.counts == nil {
		t.free(r.memory)
		return nil
	}
	return &t
}

// divider returns the field of the item that is forgotten last, of those that about half of the states leave uncovered.
func (r *Run) divider() (f field, found bool) {
	const shrunk = 0.7 // the logarithm of 2
	held := make([]bool, r.Items)
	for _, s := range r.steps[:r.done] {
		for _, o := range s.options {
			for _, e := range r.Option(o) {
				held[e.Item] = true
			}
		}
	}
	for _, s := range slices.Backward(r.steps[r.done:]) {
		if s.entropy > r.steps[r.done].entropy-shrunk {
			break
		}
		if s.kind != settle && s.kind != forget {
			continue
		}
		for _, i := range append([]int32{s.item}, s.others...) {
			if held[i] && r.top().dividedBy(r.fields[i]) {
				return r.fields[i], true
			}
		}
	}
	return field{}, false
}

// dividedBy reports whether a field is 0 in about half of a sample of the states.
func (t *table) dividedBy(f field) bool {
	const samples = 255
	zeros := 0
	for j := range int64(samples) {
		if f.of(t.key(int(j*int64(t.n)/samples))) == 0 {
			zeros++
		}
	}
	return zeros > samples/3 && zeros < 2*samples/3
}
