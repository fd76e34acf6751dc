package symmetry

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/dovetail/dovetail/internal/search"
)

// A Sampler estimates the effort to search some subproblems.
type Sampler func(subproblems []search.Subproblem) (search.Estimate, error)

// A Result is what [Symmetries.Split] has found.
type Result struct {
	State  *search.State // nil if nothing was gained
	Method string
	Retry  bool    // more effort might gain more
	Worth  float64 // about how many times it halves the search
	Spent  float64 // in effort
}

// A node is a subproblem that some symmetries still map to itself.
type node struct {
	search.Subproblem
	chosen []int32 // options of the model
	// The node's group is the stabiliser of way in parent. It is worked out only
	// when the node's turn comes, so waiting nodes take little memory.
	parent group
	way    []int32
	size   float64 // of the way's orbit
}

type splitter struct {
	position
	*meter
	sample  Sampler
	wanting bool    // a branching was passed over for lack of time
	whole   float64 // the share of the subproblem that is being split
	random  *rand.Rand
}

// A meter is the effort that is left to spend.
type meter struct {
	ctx  context.Context
	left float64
	pace func(effort int) bool // unless nil, it too is told, and can stop the work
}

func (m *meter) stop() bool { return m.left <= 0 || m.ctx.Err() != nil }

// spend takes some effort, and reports whether to go on.
func (m *meter) spend(effort int) bool {
	m.left -= float64(effort)
	if m.pace != nil && !m.pace(effort) {
		m.left = 0
	}
	return !m.stop()
}

// mostWays returns how many ways there is time to sort into orbits.
func (s *splitter) mostWays() int { return int(min(maxWays, s.left/(wayPasses*wayCost))) }

// Split restates from, whose one subproblem stands for all the model's solutions, as
// fewer weighted subproblems. It spends about limit at most, in effort.
func (g *Symmetries) Split(ctx context.Context, from search.State, sample Sampler, limit float64) (result Result, _ error) {
	if g.trivial() {
		return Result{}, nil
	}
	s := g.newSplitter(ctx, limit)
	s.sample, s.whole = sample, from.Pending[0].Share
	defer func() { result.Spent = limit - s.left }()

	var subproblems []search.Subproblem
	queue := []node{{Subproblem: from.Pending[0], parent: g.group, size: 1}}
	split := false
	for len(queue) > 0 && len(subproblems)+len(queue) < maxSubproblems && !s.stop() {
		n := queue[0]
		queue = queue[1:]
		children, ok, err := s.split(n)
		if err != nil {
			return Result{}, err
		}
		if !ok {
			subproblems = append(subproblems, n.Subproblem)
		}
		queue, split = append(queue, children...), split || ok
	}
	if !split {
		queue, subproblems = nil, s.bySubsets(from.Pending[0], g.group)
		if subproblems == nil {
			return Result{Retry: s.stop() || s.wanting}, ctx.Err()
		}
	}
	// What is still waiting matters only if its group is large, or it is much of the whole.
	waiting := 0.0
	for _, n := range queue {
		subproblems, waiting = append(subproblems, n.Subproblem), waiting+n.Share*math.Log2(max(1, n.parent.order/n.size))
	}
	slices.Reverse(subproblems)
	// No split gains more than the group's order, and a fresh start must win a factor of two.
	gained := worth(subproblems, from.Pending[0])
	improvable := math.Log2(g.order)-gained >= 1
	return Result{
		State:  &search.State{Count: from.Count, Pending: subproblems},
		Method: fmt.Sprintf("%.6g symmetries, %d subproblems", g.order, len(subproblems)),
		Retry:  improvable && (s.wanting || s.stop() && waiting > from.Pending[0].Share),
		Worth:  gained,
	}, ctx.Err()
}

// worth returns the mean logarithm of the weights that the subproblems have gained.
func worth(subproblems []search.Subproblem, whole search.Subproblem) float64 {
	if len(subproblems) == 0 {
		return math.Inf(1)
	}
	var sum, shares float64
	for _, p := range subproblems {
		sum, shares = sum+p.Share*float64(p.Weight.BitLen()-whole.Weight.BitLen()), shares+p.Share
	}
	return sum / max(shares, 1/search.Huge)
}

// split returns a node's children, or reports that it is best left as it is.
func (s *splitter) split(n node) (children []node, ok bool, err error) {
	if n.parent.order < minOrder*n.size {
		return nil, false, nil
	}
	g := n.parent.stabiliser(n.way, s.random, s.meter)
	if g.trivial() {
		return nil, false, nil
	}
	for _, o := range n.chosen {
		s.Add(o, 1)
	}
	options, fewest := s.branchings(g)
	s.spend(2*s.Entries() + 4*len(g.generators)*int(s.Exact))
	clear(s.Times)
	if fewest == 0 {
		return nil, true, nil
	}
	best, err := s.pick(n, options, fewest)
	if best == nil {
		return nil, false, err
	}
	return s.children(n, best), true, nil
}

// merit is the gain of a branching, less something for branching on items that
// have more options than the search would choose for itself, and for making many
// subproblems.
func (b *branching) merit(fewest int) float64 {
	return b.gain() / math.Sqrt(b.degree(fewest)) / (1 + float64(len(b.branches))/manyBranches)
}

// degree returns the branching's ways for each option chosen, relative to fewest.
func (b *branching) degree(fewest int) float64 {
	return max(1, math.Pow(float64(b.ways), 1/float64(len(b.branches[0].way)))/float64(fewest))
}

// pick returns the best branching, or nil if none beats leaving the node alone.
// Samples are rough, so they only settle what the rule of thumb leaves in doubt.
func (s *splitter) pick(n node, options []*branching, fewest int) (*branching, error) {
	if len(options) == 0 {
		return nil, nil
	}
	top := options[0].merit(fewest)
	options = slices.DeleteFunc(options[:min(shortlist, len(options))], func(b *branching) bool { return b.merit(fewest) < closeMerit*top })
	// Covering items far apart forces the search's hand, which can cost more than
	// the symmetry gains if most of the tree dies near the first of them.
	if top < clearMerit || len(options[0].branches[0].way) > 1 {
		options = append(options, nil)
	}
	best, least := options[0], math.Inf(1)
	if len(options) == 1 || len(best.branches[0].way) == 1 && best.degree(fewest) <= naturalDegree {
		return best, nil
	}
	if n.Share < minSampledShare*s.whole {
		if top < clearMerit {
			return nil, nil
		}
		return best, nil
	}
	for _, b := range options {
		if s.stop() || least < worthSampling {
			break
		}
		subproblems, merit := []search.Subproblem{n.Subproblem}, max(1, top/leaveDiscount)
		if b != nil {
			subproblems, merit = nil, b.merit(fewest)
			for _, child := range s.children(n, b) {
				subproblems = append(subproblems, child.Subproblem)
			}
		}
		e, err := s.sample(subproblems)
		s.left -= e.Spent
		if err != nil || !e.Complete {
			return best, err
		}
		score := (e.Effort + subproblemCost*float64(len(subproblems))) * top / merit
		if score < least {
			best, least = b, score
		}
	}
	return best, nil
}

func (s *splitter) children(n node, b *branching) []node {
	children := make([]node, len(b.branches))
	for j, branch := range b.branches {
		child := node{Subproblem: n.Subproblem, chosen: slices.Clip(n.chosen), parent: b.group, way: branch.way, size: float64(branch.size)}
		for _, point := range branch.way {
			o := point - s.Items
			child.Subproblem, child.chosen = child.With(s.ID[o]), append(child.chosen, o)
		}
		child.Weight = new(big.Int).Mul(n.Weight, big.NewInt(int64(branch.size)))
		child.Share /= float64(len(children))
		children[j] = child
	}
	return children
}
