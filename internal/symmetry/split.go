package symmetry

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/dovetail/dovetail/internal/model"
	"github.com/dovetail/dovetail/internal/race"
	"github.com/dovetail/dovetail/internal/work"
)

const (
	maxPieces = 1 << 17
	// maxEntries keeps each step between two looks at the context short.
	maxEntries = 4 << 20
)

// A node is a piece that some symmetries still map to itself.
type node struct {
	work.Piece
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
	sample  race.Sampler
	wanting bool    // a branching was passed over for lack of time
	whole   float64 // the share of the piece that is being split
	random  *rand.Rand
}

// A meter is the effort that is left to spend.
type meter struct {
	ctx  context.Context
	left float64
}

func (m *meter) stop() bool { return m.left <= 0 || m.ctx.Err() != nil }

// spend takes some effort, and reports whether to go on.
func (m *meter) spend(effort int) bool {
	m.left -= float64(effort)
	return !m.stop()
}

// wayCost is the effort to list a way, or to find its image under one symmetry.
const wayCost = 80

// mostWays returns how many ways there is time to sort into orbits.
func (s *splitter) mostWays() int { return int(min(maxWays, s.left/(6*wayCost))) }

// Split restates from, whose one piece stands for all the solutions of m, as
// fewer weighted pieces. It spends about limit at most, in effort.
func Split(ctx context.Context, m *model.Model, from work.State, sample race.Sampler, limit float64) (race.Restated, error) {
	if m.Exact == 0 || m.Entries() > maxEntries {
		return race.Restated{}, nil
	}
	if limit < float64(40*m.Entries()) {
		return race.Restated{Retry: true}, nil
	}
	s := splitter{meter: &meter{ctx, limit}, sample: sample, whole: from.Pending[0].Share, random: rand.New(rand.NewPCG(1, 1))}
	generators, order, complete := find(newGraph(m), s.meter)
	if len(generators) == 0 || !complete {
		return race.Restated{Retry: !complete}, ctx.Err()
	}
	columns, err := m.Columns(ctx)
	if err != nil {
		return race.Restated{}, err
	}
	s.position = position{m, columns, make([]int32, m.Items), make([]int32, m.Items)}

	var pieces []work.Piece
	queue := []node{{Piece: from.Pending[0], parent: group{generators, min(order, work.Huge)}, size: 1}}
	split := false
	for len(queue) > 0 && len(pieces)+len(queue) < maxPieces && !s.stop() {
		n := queue[0]
		queue = queue[1:]
		children, ok, err := s.split(n)
		if err != nil {
			return race.Restated{}, err
		}
		if !ok {
			pieces = append(pieces, n.Piece)
		}
		queue, split = append(queue, children...), split || ok
	}
	if !split {
		return race.Restated{Retry: s.stop() || s.wanting}, ctx.Err()
	}
	// What is still waiting matters only if its group is large, or it is much of the whole.
	waiting := 0.0
	for _, n := range queue {
		pieces, waiting = append(pieces, n.Piece), waiting+n.Share*math.Log2(max(1, n.parent.order/n.size))
	}
	slices.Reverse(pieces)
	return race.Restated{
		State:  &work.State{Count: from.Count, Pending: pieces},
		Method: fmt.Sprintf("%.6g symmetries, %d pieces", order, len(pieces)),
		Retry:  s.wanting || s.stop() && waiting > from.Pending[0].Share,
		Worth:  worth(pieces, from.Pending[0]),
	}, ctx.Err()
}

// worth returns the mean logarithm of the weights that the pieces have gained.
func worth(pieces []work.Piece, whole work.Piece) float64 {
	if len(pieces) == 0 {
		return math.Inf(1)
	}
	var sum, shares float64
	for _, p := range pieces {
		sum, shares = sum+p.Share*float64(p.Weight.BitLen()-whole.Weight.BitLen()), shares+p.Share
	}
	return sum / max(shares, 1/work.Huge)
}

// split returns a node's children, or reports that it is best left as it is.
func (s *splitter) split(n node) (children []node, ok bool, err error) {
	if n.parent.order < 1.5*n.size {
		return nil, false, nil
	}
	g := n.parent.stabiliser(n.way, s.random, s.meter)
	if g.trivial() {
		return nil, false, nil
	}
	for _, o := range n.chosen {
		s.play(o, 1)
	}
	options, fewest := s.branchings(g)
	s.spend(2*s.Entries() + 4*len(g.generators)*int(s.Exact))
	clear(s.times)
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
// pieces.
func (b *branching) merit(fewest int) float64 {
	return b.gain() / math.Sqrt(b.degree(fewest)) / (1 + float64(len(b.branches))/2e4)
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
	options = slices.DeleteFunc(options[:min(3, len(options))], func(b *branching) bool { return b.merit(fewest) < 0.6*top })
	// Covering items far apart forces the search's hand, which can cost more than
	// the symmetry gains if most of the tree dies near the first of them.
	if top < 1.3 || len(options[0].branches[0].way) > 1 {
		options = append(options, nil)
	}
	best, least := options[0], math.Inf(1)
	if len(options) == 1 || len(best.branches[0].way) == 1 && best.degree(fewest) <= 1.5 {
		return best, nil
	}
	if n.Share < minSampledShare*s.whole {
		if top < 1.3 {
			return nil, nil
		}
		return best, nil
	}
	for _, b := range options {
		if s.stop() || least < worthSampling {
			break
		}
		pieces, merit := []work.Piece{n.Piece}, max(1, top/1.5)
		if b != nil {
			pieces, merit = nil, b.merit(fewest)
			for _, child := range s.children(n, b) {
				pieces = append(pieces, child.Piece)
			}
		}
		e, err := s.sample(pieces)
		if s.left -= e.Spent; err != nil || !e.Complete {
			return best, err
		}
		if score := (e.Effort + pieceCost*float64(len(pieces))) * top / merit; score < least {
			best, least = b, score
		}
	}
	return best, nil
}

// pieceCost is about the effort that a piece adds, in starting from the root.
const pieceCost = 10_000

// minSampledShare is the part of the search below which a node is not worth a sample.
const minSampledShare = 0.05

// worthSampling is the effort below which another sample costs more than it saves.
const worthSampling = 4e6

func (s *splitter) children(n node, b *branching) []node {
	children := make([]node, len(b.branches))
	for j, branch := range b.branches {
		child := node{Piece: n.Piece, chosen: slices.Clip(n.chosen), parent: b.group, way: branch.way, size: float64(branch.size)}
		for _, point := range branch.way {
			o := point - s.Items
			child.Piece, child.chosen = child.With(s.ID[o]), append(child.chosen, o)
		}
		child.Weight = new(big.Int).Mul(n.Weight, big.NewInt(int64(branch.size)))
		child.Share /= float64(len(children))
		children[j] = child
	}
	return children
}
