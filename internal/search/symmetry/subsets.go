package symmetry

import (
	"cmp"
	"iter"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/dovetail/dovetail/internal/search"
)

// A solution may hold several options of a bounded item, so no one of them can stand for its orbit.
// But the symmetries map each orbit of options to itself, and so permute the subsets of it that a
// solution can hold. Take the orbits that meet the item in some order. Every solution has a first one in
// which it holds anything, and one subset stands for all that are like it. Each subproblem then keeps
// out whole orbits, where the search by itself would keep out only the item's own options.

// bySubsets splits a subproblem that stands for all the solutions in that way. It returns nil unless
// the search would branch on a bounded item, or if time runs out.
func (s *splitter) bySubsets(whole search.Subproblem, g group) (parts []search.Subproblem) {
	item := s.tightest()
	if item < s.Exact {
		return nil
	}
	orbits := s.orbitsMeeting(item, g)
	for len(orbits) > 0 && len(orbits[0]) > maxSubsetOrbit && !s.stop() { // a subgroup has smaller ones
		g = g.stabiliser(orbits[0][:1], s.random, s.meter)
		orbits = s.orbitsMeeting(item, g)
	}
	if len(orbits) == 0 || len(orbits[0]) == 1 {
		return nil
	}
	rest, total := whole, 0.0
	for _, orbit := range orbits {
		if !s.spend(wayCost * (len(g.generators) + 1) << min(len(orbit), maxSubsetOrbit)) {
			return nil
		}
		for subset, like := range unlikeSubsets(orbit, g) {
			if part, possible := s.holding(rest, orbit, subset); possible {
				part.Weight = new(big.Int).Mul(whole.Weight, big.NewInt(int64(like)))
				parts, total = append(parts, part), total+part.Share
			}
		}
		if len(parts) > maxSubproblems {
			return nil
		}
		for _, point := range orbit {
			rest = rest.Without(s.ID[point-s.Items])
		}
		rest.Share = max(rest.Share*laterOrbit, whole.Share*1e-6)
	}
	for j := range parts {
		parts[j].Share *= whole.Share / total
	}
	return parts
}

// tightest returns the item that needs an option and has the fewest branches, or -1 if there is none.
func (s *splitter) tightest() int32 {
	best, least := int32(-1), math.MaxInt
	for i := range s.Primary {
		spare := len(s.columns.At(i)) - int(s.Min[i])
		if s.Min[i] > 0 && spare < least {
			best, least = i, spare
		}
	}
	return best
}

// orbitsMeeting returns the orbits of an item's options, as points, the largest first.
func (s *splitter) orbitsMeeting(item int32, g group) (orbits [][]int32) {
	seen := make([]bool, s.Items+s.Options())
	for _, o := range s.columns.At(item) {
		if seen[s.Items+o] {
			continue
		}
		seen[s.Items+o] = true
		orbit := []int32{s.Items + o}
		for j := 0; j < len(orbit); j++ {
			for _, p := range g.generators {
				if point := p[orbit[j]]; !seen[point] {
					seen[point] = true
					orbit = append(orbit, point)
				}
			}
		}
		orbits = append(orbits, orbit)
	}
	s.spend(len(seen) * (len(g.generators) + 1))
	slices.SortStableFunc(orbits, func(a, b []int32) int { return cmp.Compare(len(b), len(a)) })
	return orbits
}

// unlikeSubsets yields one subset of an orbit for each class that g maps to one another, with the
// size of that class. Bit j of a subset stands for orbit[j]. The empty one is left out.
func unlikeSubsets(orbit []int32, g group) iter.Seq2[uint, int] {
	moves := make([][]int, len(g.generators))
	for k, p := range g.generators {
		for _, point := range orbit {
			moves[k] = append(moves[k], slices.Index(orbit, p[point]))
		}
	}
	return func(yield func(subset uint, like int) bool) {
		seen := make([]bool, 1<<len(orbit))
		for subset := uint(1); subset < uint(len(seen)); subset++ {
			if seen[subset] {
				continue
			}
			seen[subset] = true
			class := []uint{subset}
			for j := 0; j < len(class); j++ {
				for _, move := range moves {
					if next := moved(class[j], move); !seen[next] {
						seen[next] = true
						class = append(class, next)
					}
				}
			}
			if !yield(subset, len(class)) {
				return
			}
		}
	}
}

func moved(subset uint, move []int) (image uint) {
	for ; subset != 0; subset &= subset - 1 {
		image |= 1 << move[bits.TrailingZeros(subset)]
	}
	return image
}

// holding returns the part of p that holds just that subset of an orbit, unless its options clash.
func (s *splitter) holding(p search.Subproblem, orbit []int32, subset uint) (_ search.Subproblem, possible bool) {
	for j, point := range orbit {
		o := point - s.Items
		switch {
		case subset>>j&1 == 0:
			p = p.Without(s.ID[o])
		case !s.Fits(o):
			return p, false
		default:
			s.Add(o, 1)
			defer s.Add(o, -1)
			p = p.With(s.ID[o])
			p.Share *= furtherOption
		}
	}
	return p, true
}
