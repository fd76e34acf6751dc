package tiling

import (
	"context"
	"slices"

	"github.com/dovetail/dovetail/cover"
)

// A Packing is a puzzle restated so that any cell may stay empty and any piece be left out. The
// cheapest solution of Priced comes closest to a solution of the puzzle. Areas are in half-cells.
type Packing struct {
	Puzzle *Puzzle // after that change
	*Encoding
	// Wanted is the area that the puzzle asks to have covered: the board's, without its optional
	// cells, or with Gaps that of the copies that must be placed.
	Wanted int64
	// Kept has the options of the pinned copies, but for any that cannot lie there or overlaps an earlier one.
	Kept cover.Solution
	// Priced is the encoding's problem with those options assumed. An option's cost is minus the part of the wanted area that it covers.
	Priced *cover.Problem
	// Supplies has each kind of piece. It is nil if the board has optional cells, since what a piece covers then depends on its place.
	Supplies []Supply
}

// A Supply is a piece, or some equal ones that were merged.
type Supply struct {
	Area        int64
	Least, Most int // the copies that the puzzle asks for, and that a packing can use
	Kept        int // the copies that a packing must use
}

// Pack returns the puzzle's packing. It fails as [Puzzle.Encode] does.
func (p *Puzzle) Pack(ctx context.Context) (*Packing, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	loose := *p
	loose.Gaps, loose.CopiesApart, loose.Pieces = true, false, slices.Clone(p.Pieces)
	packing := &Packing{Puzzle: &loose}
	if !p.Gaps {
		packing.Wanted = p.Board.area.Int64() - int64(p.Board.optional)
	}
	for i := range loose.Pieces {
		piece := &loose.Pieces[i]
		copies := piece.copies()
		if p.Gaps && copies.least > 0 {
			copies.most = copies.least
			packing.Wanted += piece.Shape.area.Int64() * int64(copies.least)
		}
		piece.Min, piece.Max = 0, copies.most
	}
	var err error
	packing.Encoding, err = loose.Encode(ctx)
	if err != nil {
		return nil, err
	}
	packing.Kept = packing.pinnedOptions(p)
	if p.Gaps || p.Board.optional == 0 {
		packing.Supplies = packing.supplies(p)
	}
	packing.Priced, err = packing.problem.WithCosts(packing.prices(p))
	if err == nil && len(packing.Kept) > 0 {
		packing.Priced, err = packing.Priced.Assume(packing.Kept, nil)
	}
	return packing, err
}

func (e *Encoding) pinnedOptions(asked *Puzzle) (kept cover.Solution) {
	taken := map[cover.Entry]bool{}
	for _, o := range e.orientations {
		k := e.kinds[o.kind]
		if k.pins.within == nil || asked.Pieces[k.pieces[0]].Least() == 0 {
			continue
		}
		entries := slices.Collect(e.problem.Option(o.option))
		if slices.ContainsFunc(entries, func(entry cover.Entry) bool { return taken[entry] }) {
			continue
		}
		kept = append(kept, o.option)
		for _, entry := range entries {
			taken[entry] = true
		}
	}
	return kept
}

func (p *Packing) supplies(asked *Puzzle) []Supply {
	supplies := make([]Supply, len(p.kinds))
	for j, k := range p.kinds {
		s := Supply{Area: int64(k.area), Most: min(k.copies.most, int(asked.Board.area.Int64())/k.area)}
		for _, piece := range k.pieces {
			s.Least += asked.Pieces[piece].Least()
		}
		if asked.Gaps {
			s.Most = min(s.Most, s.Least)
		}
		supplies[j] = s
	}
	for _, option := range p.Kept {
		supplies[p.KindOf(option)].Kept++
	}
	return supplies
}

// Exactly returns the problem of placing so many copies from each of the Supplies. Its options have the
// packing's numbers. A Kept copy has no other place to lie, so it is in every solution that has a copy of its supply.
func (p *Packing) Exactly(copies []int) (*cover.Problem, error) {
	var cells []int
	for i := range p.problem.NumItems() {
		if _, _, isCell := p.ItemCell(i); isCell {
			cells = append(cells, i)
		}
	}
	b := p.problem.Part(cells, nil).Builder()
	items := make([]cover.Entry, len(copies))
	for j, n := range copies {
		if n > 0 {
			items[j] = b.Bounded(pieceItemName(p.kinds[j]), n, n)
		}
	}
	var option []cover.Entry
	for k := range p.problem.NumOptions() {
		option = option[:0]
		if j := p.orientationOf(k).kind; copies[j] > 0 {
			option = slices.AppendSeq(option, p.problem.Option(k))
			option = slices.DeleteFunc(option, func(e cover.Entry) bool { return int(e.Item) >= len(cells) })
			option = append(option, items[j])
		}
		b.Option(option...)
	}
	return b.Build()
}

func (e *Encoding) prices(asked *Puzzle) func(option int) int64 {
	optional := map[vec]bool{}
	for c, mark := range asked.Board.Marks() {
		if mark.Optional && !asked.Gaps {
			optional[c.at()] = true
		}
	}
	required := func(piece int) bool { return asked.Pieces[piece].copies().least > 0 }
	return func(option int) int64 {
		k := e.kinds[e.orientationOf(option).kind]
		switch {
		case asked.Gaps && !slices.ContainsFunc(k.pieces, required):
			return 1 // so that it is never placed
		case len(optional) == 0:
			return -int64(k.area)
		}
		cost := int64(0)
		for c := range e.place(option, 0).Shape.Cells() {
			if !optional[c.at()] && c.Part == Whole {
				cost -= 2
			} else if !optional[c.at()] {
				cost--
			}
		}
		return cost
	}
}
