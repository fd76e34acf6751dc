package model

import (
	"math"
	"slices"

	"github.com/dovetail/dovetail/cover"
)

// An upper bound cannot bind if the other items' upper bounds already keep its item within it.
// Such a bound is lifted to the item's number of options, which is how engines know that there
// is none. They then need not tell apart the counts above the lower bound.
//
// A lower bound stays even if others imply it. To drop it might part two components, and
// [Model.Restrict] would then ask each of them to meet it alone.

// liftBounds lifts the upper bounds that cannot bind. Each proof uses only bounds that are still
// in force, so two cannot excuse each other.
func (r *reducer) liftBounds() {
	var p *packer
	for i := r.Exact; i < r.Primary && r.ctx.Err() == nil; i++ {
		if !r.binds(i) || r.max[i] == 1 || r.min[i] == r.max[i] { // the engines make good use of those
			continue
		}
		if p == nil {
			p = newPacker(r)
		}
		if p.cannotExceed(i) {
			r.max[i] = r.live[i]
		}
	}
}

// binds reports whether a primary item has an upper bound.
func (r *reducer) binds(i int32) bool { return !r.settled[i] && r.max[i] < r.live[i] }

// dropIdle settles the primary items that have no bound of either kind. One stays if some option
// has no other primary item to be chosen by.
func (r *reducer) dropIdle() {
	idle := func(i int32) bool { return r.settled[i] || r.min[i] <= 0 && !r.binds(i) }
	if !r.anyBounded(func(i int32) bool { return !r.settled[i] && idle(i) }) {
		return
	}
	needed := make([]bool, r.Items)
	for o := range r.Options() {
		option := r.Option(o)
		hosted := slices.ContainsFunc(option, func(e cover.Entry) bool { return e.Item < r.Primary && !idle(e.Item) })
		if r.fate[o] == undecided && !hosted {
			for _, e := range option {
				needed[e.Item] = true
			}
		}
	}
	for i := r.Exact; i < r.Primary; i++ {
		r.settled[i] = r.settled[i] || idle(i) && !needed[i]
	}
}

func (r *reducer) anyBounded(test func(i int32) bool) bool {
	for i := r.Exact; i < r.Primary; i++ {
		if test(i) {
			return true
		}
	}
	return false
}

// A packer finds out how many of one item's options fit together, if that item's own bound is ignored.
type packer struct {
	*reducer
	item    int32
	column  []int32 // its undecided options
	others  []int32 // the items with room that those hold
	allowed int     // the entries that may still be read, which keeps presolving linear

	// For each item. Both are 0 between uses.
	load, price []float64
}

func newPacker(r *reducer) *packer {
	return &packer{reducer: r, allowed: 50*r.Entries() + 5e6, load: make([]float64, r.Items), price: make([]float64, r.Items)}
}

// room returns how many options may make such a use of another item, or 0 if any number may.
func (p *packer) room(e cover.Entry) float64 {
	switch {
	case e.Item == p.item || e.Color != 0 || p.settled[e.Item]:
		return 0
	case e.Item >= p.Primary:
		return 1
	case p.binds(e.Item):
		return float64(p.max[e.Item])
	}
	return 0
}

// cannotExceed reports whether it can prove that an item's upper bound follows from the others.
func (p *packer) cannotExceed(i int32) bool {
	p.item, p.column = i, p.liveColumn(p.column[:0], i)
	return p.sharesTighterItem() || p.allowed > 0 && !p.overfills() && p.pricesOut()
}

// sharesTighterItem reports whether all the options hold another item with no more room.
func (p *packer) sharesTighterItem() bool {
	first := p.Option(p.column[0])
	p.allowed -= len(first)
	return p.allowed > 0 && slices.ContainsFunc(first, func(e cover.Entry) bool {
		room := p.room(e)
		if room == 0 || room > float64(p.max[p.item]) || p.live[e.Item] < p.live[p.item] {
			return false
		}
		return !slices.ContainsFunc(p.column, func(o int32) bool {
			p.allowed--
			j, held := p.place(o, e.Item)
			return !held || p.Option(o)[j].Color != 0
		})
	})
}

// overfills reports whether taking each option that fits exceeds the bound. Most bounds that do bind show it at once.
func (p *packer) overfills() bool {
	full := func(e cover.Entry) bool { return p.load[e.Item] > 0 && p.load[e.Item] == p.room(e) }
	var taken []int32
	for j := 0; j < len(p.column) && len(taken) <= int(p.max[p.item]); j++ {
		option := p.Option(p.column[j])
		p.allowed -= len(option)
		if slices.ContainsFunc(option, full) {
			continue
		}
		taken = append(taken, p.column[j])
		for _, e := range option {
			p.load[e.Item]++
		}
	}
	for _, o := range taken {
		for _, e := range p.Option(o) {
			p.load[e.Item] = 0
		}
	}
	return len(taken) > int(p.max[p.item])
}

// pricesOut looks for prices of the other items at which all their room is worth too little to
// pay for one option more than the bound allows. Equal prices give the argument by area. From
// there it raises the prices of the items that the cheapest options crowd, which finds for
// example that only so many pieces can cross a line of the board.
func (p *packer) pricesOut() bool {
	const rounds, roundingError = 40, 1e-6
	p.others = p.others[:0]
	for _, o := range p.column {
		for _, e := range p.Option(o) {
			room := p.room(e)
			if room > 0 && p.price[e.Item] == 0 {
				p.others, p.price[e.Item] = append(p.others, e.Item), 1/(room*room)
			}
		}
	}
	proved := false
	for round := 0; round < rounds && !proved && p.allowed > 0 && p.ctx.Err() == nil; round++ {
		worth := 0.0
		for _, i := range p.others {
			worth += p.price[i] * p.room(cover.Entry{Item: i})
		}
		cheapest := p.reprice()
		if cheapest == 0 {
			break
		}
		proved = worth*(1+roundingError) < cheapest*float64(p.max[p.item]+1)
	}
	for _, i := range p.others {
		p.price[i], p.load[i] = 0, 0
	}
	return proved
}

// reprice returns the price of the cheapest option, and then takes a step towards better prices.
func (p *packer) reprice() (cheapest float64) {
	cheapest = math.Inf(1)
	for _, o := range p.column {
		price := 0.0
		for _, e := range p.Option(o) {
			if e.Color == 0 {
				price += p.price[e.Item]
			}
		}
		if price == 0 {
			return 0
		}
		cheapest = min(cheapest, price)
		demand := 1 / (price * price * price * price)
		for _, e := range p.Option(o) {
			if e.Color == 0 && p.price[e.Item] > 0 {
				p.load[e.Item] += demand
			}
		}
		p.allowed -= 2 * len(p.Option(o))
	}
	for _, i := range p.others {
		crowding := p.load[i] / p.room(cover.Entry{Item: i})
		const least, most = 1e-30, 1e30 // so that no sum can overflow or vanish
		p.price[i], p.load[i] = min(max(p.price[i]*math.Cbrt(crowding), least), most), 0
	}
	return cheapest
}
