package scaling

import (
	"cmp"
	"slices"
)

// choose returns the exact item to branch on, or none if all are covered.
//
// It adds up a guess at the size of each option's subtree. Options of little value are soon refuted,
// and so are those of a hard group, however many they are.
func (s *searcher) choose(n *node) int32 {
	s.sizes, s.degrees = sized(s.sizes, int(s.Items)), sized(s.degrees, int(s.Items))
	sizes, degrees := s.sizes, s.degrees
	clear(sizes)
	clear(degrees)
	for j, o := range n.options {
		size := power(bias + int32(valuePower*float32(n.weights[j])-hardnessPower*s.hardness[s.groupOf[o]]))
		option := s.Option(s.original[o])
		for _, e := range option {
			sizes[e.Item] += size
			degrees[e.Item]++
		}
		s.effort += len(option)
	}
	best := int32(none)
	for i := range s.Exact {
		switch {
		case n.room[i] == 0:
		case degrees[i] <= 1:
			return i
		case best == none || sizes[i] < sizes[best]:
			best = i
		}
	}
	return best
}

// measure returns the hardness of each group at the node that was last prepared: how much entropy
// it costs to choose one of its options. A piece with an awkward notch is hard, since a fractional cover
// can spread the notch thin, and a placed piece cannot.
//
// Only the groups with the longest options are sampled, and the rest count as 0.
func (s *searcher) measure(n *node) []float32 {
	members, longest := make([][]int32, len(s.groups)), make([]int, len(s.groups))
	var open []int32
	for j, o := range n.options {
		g := s.groupOf[o]
		if members[g] == nil && s.groups[g].item != none {
			open = append(open, g)
		}
		members[g], longest[g] = append(members[g], int32(j)), max(longest[g], len(s.Option(s.original[o])))
	}
	slices.SortStableFunc(open, func(a, b int32) int { return cmp.Compare(longest[b], longest[a]) })
	var trials []trial
	for _, g := range open[:min(measuredGroups, len(open))] {
		trials = n.sample(trials, members[g])
	}
	hardness := make([]float32, len(s.groups))
	for _, t := range trials[:s.try(n, trials, sampleSteps)] {
		drop := n.entropy - t.entropy
		if t.refuted {
			drop += refutedDrop * unit
		}
		hardness[s.groupOf[t.option]] += float32(min(max(drop, 0), 200*unit)) / samples
	}
	return hardness
}

// sample appends trials of some of the node's options, evenly spaced by their values.
func (n *node) sample(trials []trial, members []int32) []trial {
	sum := 0.0
	for _, j := range members {
		sum += float64(power(bias + n.weights[j]))
	}
	credit, wanted := 0.5, len(trials)+samples
	for _, j := range members {
		credit += samples * float64(power(bias+n.weights[j])) / sum
		for ; credit >= 1 && len(trials) < wanted; credit-- {
			trials = append(trials, trial{option: n.options[j]})
		}
	}
	return trials
}
