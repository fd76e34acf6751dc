package frontier

// An edge leads from a state of a step's table to one of the next. In a join it has a
// state of each table, and in any other step one state and perhaps an option.
type edge struct {
	state, other int
	option       int32
	penalty      uint64   // of the step itself, in a search for the cheapest solutions
	key          []uint64 // of the new state; valid only during the visit
}

// edges visits all those of a step, in a fixed order, and is stopped if visit returns false.
// other is the second table of a join.
func (r *Run) edges(s step, t, other *table, visit func(edge) bool) error {
	e := edge{option: -1, key: make([]uint64, t.words)}
	visit = r.forgetting(s.folded, visit)
	var each func(key []uint64) (effort int, more bool)
	switch s.kind {
	case join:
		bytes := pairingBytes(t, other)
		if !r.memory.Take(bytes) {
			return ErrTooWide
		}
		defer r.memory.Take(-bytes)
		p := r.newPairing(s, t, other)
		if p == nil {
			return ErrStopped
		}
		each = func(key []uint64) (int, bool) { return p.edges(key, &e, visit) }
	case forget:
		f := r.fields[s.item]
		least, _ := r.limits(s.item)
		each = func(key []uint64) (int, bool) {
			copy(e.key, key)
			e.key[f.word] &^= f.mask()
			if r.scoring != nil {
				e.penalty = uint64(r.scoring.Penalty(s.item, int64(f.of(key))))
			}
			return 1, f.of(key) < least || visit(e)
		}
	default:
		if err := r.listMoves(s); err != nil {
			return err
		}
		index := indexMoves(r.moves)
		each = func(key []uint64) (effort int, more bool) {
			lists, effort := index.open(key)
			for _, moves := range lists {
				effort += len(moves) * (2 + len(key))
				for _, m := range moves {
					e.option, e.penalty = m.option, m.penalty
					if m.apply(key, e.key) && !visit(e) {
						return effort, false
					}
				}
			}
			return effort, true
		}
	}
	defer func() { r.stepPart = 0 }()
	share := 1 / float64(t.n)
	for e.state = range t.n {
		r.stepPart += share
		effort, more := each(t.key(e.state))
		if !more || !r.spend(10+effort) {
			return ErrStopped
		}
	}
	return nil
}
