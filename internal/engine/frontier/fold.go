package frontier

// A step that only forgets costs a pass over the table, and one option may leave dozens of items with
// nothing to decide. A step that hashes can forget them on its way, at almost no cost, and then
// the larger table before them is never made.

// worthHashing is how many such passes cost more than to hash a step that could be merged.
const worthHashing = 4

// fold makes the steps at the end that only forget a part of the step before them, if that pays.
func (p *planner) fold() {
	if p.use == forCosts || p.strict { // the caller needs each item's own step
		return
	}
	first := len(p.steps)
	for p.onlyForgets(p.steps[first-1]) && p.steps[first-2].kind != begin {
		first--
	}
	host, tail := &p.steps[first-1], p.steps[first:]
	if len(tail) == 0 || len(tail) < worthHashing && p.merges(*host) {
		return
	}
	host.unfolded = max(host.unfolded, host.entropy)
	for _, s := range tail {
		host.folded = append(append(append(host.folded, s.item), s.others...), s.folded...)
		host.entropy = s.entropy
	}
	p.steps = p.steps[:first]
}

// onlyForgets is false for an item with no options at all, whose field may be one that the step before has freed.
func (p *planner) onlyForgets(s step) bool {
	return (s.kind == forget || s.kind == settle) && len(s.options) == 0 && len(p.columns.At(s.item)) > 0
}

// forgetting returns a visit that first forgets some items, and passes over the edges that leave one short.
func (p *Plan) forgetting(items []int32, visit func(edge) bool) func(edge) bool {
	if len(items) == 0 {
		return visit
	}
	type minimum struct {
		field
		least uint64
	}
	var minima []minimum
	cleared := make([]uint64, p.words)
	for _, i := range items {
		f := p.fields[i]
		cleared[f.word] |= f.mask()
		least, _ := p.limits(i)
		if least > 0 {
			minima = append(minima, minimum{f, least})
		}
	}
	return func(e edge) bool {
		for _, m := range minima {
			if m.of(e.key) < m.least {
				return true
			}
		}
		for w, mask := range cleared {
			e.key[w] &^= mask
		}
		return visit(e)
	}
}
