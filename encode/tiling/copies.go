package tiling

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/dovetail/dovetail/cover"
)

// appendCopies adds a kind for each copy of a piece, as [Puzzle.CopiesApart] asks.
func (p *Puzzle) appendCopies(kinds []*kind, piece int, own []*orientation) ([]*kind, error) {
	copies, area := p.Pieces[piece].copies(), p.Pieces[piece].Shape.area
	room := int(new(big.Int).Quo(p.Board.area, area).Int64())
	unlimited := copies.most > max(copies.least, 1) && copies.most >= room
	apart := copies.most
	if unlimited {
		apart = copies.least
	}
	// Each of n copies has n placements or more, if there is room for them all.
	if err := new(tally).add(apart*apart, 1); err != nil {
		return nil, err
	}
	each := slices.Repeat([]bounds{{1, 1}}, copies.least)
	each = append(each, slices.Repeat([]bounds{{0, 1}}, apart-copies.least)...)
	if unlimited {
		each = append(each, bounds{0, Unlimited})
	}
	if len(kinds)+len(each) >= maxPieces {
		return nil, tooLarge("the number of copies", maxPieces-1)
	}
	for _, one := range each {
		k := &kind{supply: supply{[]int{piece}, one}, area: int(area.Int64()), copyNumber: len(kinds) + 1}
		for _, o := range own {
			k.orientations = append(k.orientations, &orientation{kind: len(kinds), form: o.form, key: o.key, poses: o.poses})
		}
		kinds = append(kinds, k)
	}
	return kinds, nil
}

// declareSupply declares the item that watches a kind's copies. A spare copy that is told apart
// has a secondary one, unless gaps could leave its options with no primary item.
func (e *Encoding) declareSupply(b *cover.Builder, k *kind, copies bounds) cover.Entry {
	if e.puzzle.CopiesApart && copies.least == 0 && !e.puzzle.hasGaps() {
		return b.Secondary(pieceItemName(k))
	}
	return b.Bounded(pieceItemName(k), copies.least, copies.most)
}

func pieceItemName(k *kind) string {
	if k.copyNumber > 0 {
		return "c" + strconv.Itoa(k.copyNumber)
	}
	return "p" + strconv.Itoa(k.pieces[0])
}
