package localsearch

import "github.com/dovetail/dovetail/cover"

// maxLooks is the most options that one step compares, which keeps it short.
const maxLooks = 1000

// A move is an option to flip, and how good that would be.
type move struct {
	option int32 // -1 for none
	merit  float64
}

var noMove = move{option: -1}

// consider makes a move the best if it is better. Of equals it keeps the option that has rested longest.
func (s *Search) consider(best *move, o int32, merit float64) {
	if best.option < 0 || merit > best.merit || merit == best.merit && s.options[o].moved < s.options[best.option].moved {
		*best = move{o, merit}
	}
}

func (s *Search) isTabu(o int32) bool {
	return s.options[o].moved+int64(s.options[o].tenure) > s.steps
}

// window returns a list, or a random stretch of it if it has more than so many members.
func (s *Search) window(list []int32, most int) []int32 {
	if len(list) <= most {
		return list
	}
	return list[s.random.IntN(len(list)-most+1):][:most]
}

// bestAddition returns the best option to put in for an item that has too few.
func (s *Search) bestAddition(i int32) move {
	best := noMove
	column := s.window(s.columns.At(i), maxLooks)
	s.effort += 3 * len(column)
	for _, o := range column {
		if s.options[o].chosen || s.isTabu(o) {
			continue
		}
		gain, extra := s.gain(o)
		s.consider(&best, o, float64(gain)-s.rate*extra)
	}
	return best
}

// bestRemoval returns the best way to take a holder from an item that has too many.
func (s *Search) bestRemoval(i int32) move {
	best := noMove
	for _, o := range s.window(s.holders[i], maxLooks/maxSubstitutes) {
		s.effort += 5
		if s.isTabu(o) {
			continue
		}
		s.consider(&best, o, s.rate*s.cost(o)-float64(s.options[o].loss))
		for _, other := range s.substitutes(o) {
			if other != o && !s.isTabu(other) && !s.Holds(other, i) {
				gain, extra := s.gain(other)
				s.consider(&best, other, float64(gain)-s.rate*extra)
			}
		}
	}
	return best
}

const maxSubstitutes = 8

// substitutes returns options that would throw out a chosen one and take its place. They are those
// of its first exact item, if it has one with few, such as a variable's values.
func (s *Search) substitutes(o int32) []int32 {
	if s.options[o].from == 0 {
		return nil
	}
	column := s.columns.At(s.Option(o)[0].Item)
	if len(column) > maxSubstitutes {
		return nil
	}
	return column
}

// gain returns by how much the weight of the broken items would fall if an option were put in, and
// what that would add to the cost. Both allow for the options that it would throw out.
func (s *Search) gain(o int32) (gain int64, extra float64) {
	op := &s.options[o]
	s.effort += 6
	if op.plain {
		return s.offered[o], s.cost(o)
	}
	entries := s.Option(o)
	s.looks++
	s.victims = s.victims[:0]
	if op.from == op.to {
		gain = s.claim(entries)
		return gain, s.extraCost(o)
	}
	bounded := entries[op.from:op.to]
	gain = s.offered[o] + s.claim(entries[:op.from]) + s.claim(entries[op.to:])
	if op.wide {
		gain += s.wideOffers(bounded)
	}
	if len(s.victims) > 0 {
		gain += s.handedOver(bounded)
	}
	return gain, s.extraCost(o)
}

// extraCost returns the net cost of an option, less that of the victims.
func (s *Search) extraCost(o int32) float64 {
	if s.budget == nil {
		return 0
	}
	extra := s.budget.net[o]
	for _, victim := range s.victims {
		extra -= s.budget.net[victim]
	}
	return extra
}

func (s *Search) wideOffers(bounded []cover.Entry) (sum int64) {
	s.effort += 3 * len(bounded)
	for _, e := range bounded {
		if s.isWide(e.Item) {
			sum += s.offers[e.Item]
		}
	}
	return sum
}

// claim adds to the victims the options in the way of some entries, and returns their items' weight
// less what the new victims lose.
func (s *Search) claim(entries []cover.Entry) (weight int64) {
	s.effort += 6 * len(entries)
	for _, e := range entries {
		it := &s.items[e.Item]
		weight += it.weight
		switch {
		case !it.blocks(e):
		case it.color == 0:
			weight -= s.addVictim(it.holder)
		default:
			s.effort += 2 * len(s.holders[e.Item])
			for _, o := range s.holders[e.Item] {
				weight -= s.addVictim(o)
			}
		}
	}
	return weight
}

// addVictim returns an option's loss, or 0 if it is a victim already.
func (s *Search) addVictim(o int32) int64 {
	op := &s.options[o]
	if op.look == s.looks {
		return 0
	}
	op.look = s.looks
	s.victims = append(s.victims, o)
	return op.loss
}

// handedOver corrects a gain for the bounded items that pass from a victim to the new option. Nothing
// changes for such an item, but its offer and its stake have both been counted.
func (s *Search) handedOver(bounded []cover.Entry) (correction int64) {
	for _, e := range bounded {
		s.items[e.Item].look = s.looks
	}
	for _, victim := range s.victims {
		theirs := s.Option(victim)[s.options[victim].from:s.options[victim].to]
		s.effort += 5 + 2*len(theirs) + len(bounded)
		for _, e := range theirs {
			it := &s.items[e.Item]
			if it.look == s.looks {
				it.look = 0
				correction += it.stake - s.offers[e.Item]
			}
		}
	}
	return correction
}
