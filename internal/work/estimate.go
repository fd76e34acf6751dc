package work

import (
	"math/big"
	"math/rand/v2"
)

// An Estimate predicts a search without a memo.
type Estimate struct {
	Nodes, Effort float64
	Solutions     float64 // weighted
	// Complete is false if the sampling was stopped; the rest are then too low.
	Complete bool
	// Spent is the effort of the sampling itself.
	Spent float64
}

// A scout is a piece that stands for many like it.
type scout struct {
	Piece
	many float64
	bias float64 // the share of the piece that it descends from
}

// Estimate samples the trees below the pieces, without bias.
//
// With a width of 1 this is Donald Knuth's estimator: go down at random, and let
// each node stand for the product of the degrees above it. A greater width is
// Reuven Rubinstein's stochastic enumeration: so many scouts go down together,
// and those that die are replaced by the others' children. That tames the
// variance in trees where nearly every path dies early.
func (plan *Plan) Estimate(s Searcher, pieces []Piece, width int, r *rand.Rand, stop func() bool) Estimate {
	return plan.estimate(s, pieces, width, r, func(float64) bool { return stop() })
}

func (plan *Plan) estimate(s Searcher, pieces []Piece, width int, r *rand.Rand, stop func(spent float64) bool) Estimate {
	var e Estimate
	var scouts, next []scout
	for _, p := range pieces {
		next = append(next, scout{p, 1, max(p.Share, 1e-20)})
	}
	for len(next) > 0 {
		scouts, next = thin(scouts[:0], next, width, r), next[:0]
		for _, sc := range scouts {
			if stop(e.Spent) {
				return e
			}
			out := plan.Expand(s, sc.Piece)
			e.Spent += out.Effort + out.overhead + pieceCost + 60*float64(len(out.Rest))
			e.Nodes += sc.many * float64(out.Nodes)
			e.Effort += sc.many * out.Effort
			if out.Count.Sign() > 0 {
				count, _ := new(big.Float).SetInt(out.Count).Float64()
				e.Solutions = min(e.Solutions+sc.many*count, Huge)
			}
			for _, child := range out.Rest {
				next = append(next, scout{child, sc.many, sc.bias})
			}
		}
	}
	e.Complete = true
	return e
}

// thin appends about width of the scouts to kept. Each has a chance in
// proportion to the work that it stands for, and is scaled up by that chance.
func thin(kept, scouts []scout, width int, r *rand.Rand) []scout {
	if len(scouts) <= width {
		return append(kept, scouts...)
	}
	total := 0.0
	for _, sc := range scouts {
		total += sc.many * sc.bias
	}
	// One random offset serves all, which spreads the sample evenly.
	credit := r.Float64()
	for _, sc := range scouts {
		chance := min(1, sc.many*sc.bias/total*float64(width))
		if credit += chance; credit >= 1 {
			credit--
			sc.many = min(sc.many/chance, Huge)
			kept = append(kept, sc)
		}
	}
	return kept
}
