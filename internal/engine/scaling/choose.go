package scaling

import (
	"cmp"
	"math"
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
)

// choose returns the exact item to branch on, or none if all are covered.
//
// It adds up a guess at the size of each option's subtree: its bulk, times the ease of its group.
// Near the leaves, the cost of trying the option at all is what counts.
func (s *searcher) choose(n *node) int32 {
	s.sizes, s.degrees = lists.Sized(s.sizes, int(s.Items)), lists.Sized(s.degrees, int(s.Items))
	sizes, degrees := s.sizes, s.degrees
	clear(sizes)
	clear(degrees)
	trying := float32(subtree(trialEntropy*unit, n.entropy))
	for j, o := range n.options {
		size := trying + s.ease[s.groupOf[o]]*bulk(n.weights[j])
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

// bulk is the square root of an option's value. Those of little value are soon refuted.
func bulk(weight int32) float32 { return power(bias + weight/2) }

// subtree guesses at the size of a child's subtree from its entropy, relative to that of some other node.
func subtree(entropy, other int64) float64 {
	return math.Exp2(entropyPower * min(max(float64(entropy-other)/unit, -200), 0))
}

// measure returns the ease of each group at the node that was last prepared: the size of its options'
// subtrees, for each unit of their bulk. A piece with an awkward notch has little, since a fractional
// cover can spread the notch thin and a placed piece cannot.
//
// It samples the groups with the longest options, and then the more promising of those again. The rest
// count as easier than any. To sample afresh at deeper nodes was found to do worse.
func (s *searcher) measure(n *node) []float32 {
	members, longest, bulks := make([][]int32, len(s.groups)), make([]int, len(s.groups)), make([]float64, len(s.groups))
	var open []int32
	for j, o := range n.options {
		g := s.groupOf[o]
		if members[g] == nil && s.groups[g].item != none {
			open = append(open, g)
		}
		members[g], longest[g] = append(members[g], int32(j)), max(longest[g], len(s.Option(s.original[o])))
		bulks[g] += float64(bulk(n.weights[j]))
	}
	slices.SortStableFunc(open, func(a, b int32) int { return cmp.Compare(longest[b], longest[a]) })
	sums, counts := make([]float64, len(s.groups)), make([]float64, len(s.groups))
	for _, round := range [...]struct{ groups, samples int }{{16, 6}, {6, 16}} {
		open = open[:min(round.groups, len(open))]
		var trials []trial
		for _, g := range open {
			trials = n.sample(trials, members[g], round.samples)
		}
		for _, t := range trials[:s.try(n, trials, sampleSteps)] {
			if t.refuted {
				t.entropy -= refutedDrop * unit
			}
			weight, g := s.weight(t.option, n.rows), s.groupOf[t.option]
			chance := float64(power(bias + weight))
			sums[g], counts[g] = sums[g]+subtree(t.entropy, n.entropy)/chance, counts[g]+float64(bulk(weight))/chance
		}
		size := func(g int32) float64 { return bulks[g] * sums[g] / counts[g] }
		slices.SortStableFunc(open, func(a, b int32) int { return cmp.Compare(size(a), size(b)) })
	}
	ease, most := make([]float32, len(s.groups)), float32(0)
	for g, count := range counts {
		if count > 0 {
			ease[g] = float32(sums[g] / count)
			most = max(most, ease[g])
		}
	}
	for g, count := range counts {
		if count == 0 {
			ease[g] = 4 * most
		}
	}
	return ease
}

// sample appends trials of so many of the node's options, each with a chance in proportion to its value.
func (n *node) sample(trials []trial, members []int32, samples int) []trial {
	sum := 0.0
	for _, j := range members {
		sum += float64(power(bias + n.weights[j]))
	}
	credit, wanted := 0.5, len(trials)+samples
	for _, j := range members {
		credit += float64(samples) * float64(power(bias+n.weights[j])) / sum
		for ; credit >= 1 && len(trials) < wanted; credit-- {
			trials = append(trials, trial{option: n.options[j]})
		}
	}
	return trials
}
