package nim

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/deadline"
)

// A Pairing says which pairs of clusters become options.
type Pairing int

const (
	// InOrder pairs the i-th cluster of each shape on one board with the i-th
	// on the other. No item has two options, so no solver has to search. There
	// is one solution if the boards match at all.
	InOrder Pairing = iota

	// AllPairs has an option for every two clusters of one shape, so its
	// solutions are all the matchings. That is k² options for k equal clusters,
	// and a pigeonhole problem when the boards do not match.
	AllPairs
)

// A Config chooses the rules and the encoding. The zero value has the contest's
// rules and the linear encoding.
type Config struct {
	Moves   Moves
	Pairing Pairing
}

// An Encoding is a case as an exact-cover problem, with the means to read its
// solutions. Any number of goroutines may use it at once.
type Encoding struct {
	problem      *cover.Problem
	clusters     []Cluster     // by item: the first board's, then the second's
	orientations []orientation // by item: see pose
	split        int           // the first item of the second board
	shapes       []members
}

// members lists the items of one shape on each board.
type members [2][]int32

// A Pair is a cluster of the first board and its partner on the second.
type Pair struct {
	First, Second Cluster
	Motion        Motion // maps the points of First onto those of Second
}

// pollEvery is how many clusters are handled between looks at the context.
const pollEvery = 1 << 10

// Encode encodes a case. Its boards may differ in their numbers of points. A
// problem past the limits of package cover is refused before it is built, with
// an error that wraps [cover.ErrTooLarge].
func Encode(ctx context.Context, c Case, config Config) (*Encoding, error) {
	ctx = deadline.Polled(ctx)
	if config.Moves < Flip || config.Moves > Fixed || config.Pairing < InOrder || config.Pairing > AllPairs {
		return nil, fmt.Errorf("unknown moves or pairing in %+v", config)
	}
	if err := c.checkSize(max(len(c.First), len(c.Second))); err != nil {
		return nil, err
	}
	first, _, err := c.sortBoard(c.First, "first")
	if err != nil {
		return nil, err
	}
	second, _, err := c.sortBoard(c.Second, "second")
	if err != nil {
		return nil, err
	}
	e := new(Encoding)
	e.clusters, e.split = findClusters(first, second)
	if err := e.classify(ctx, config.Moves); err != nil {
		return nil, err
	}
	e.problem, err = e.build(ctx, config.Pairing)
	if err != nil {
		return nil, err
	}
	return e, nil
}

func (e *Encoding) classify(ctx context.Context, moves Moves) error {
	shapes := catalogue{moves: moves, known: map[string]pose{}}
	e.orientations = make([]orientation, len(e.clusters))
	for i := range e.clusters {
		if i%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		c := &e.clusters[i]
		p := shapes.classify(c.Points)
		c.Shape, e.orientations[i] = int(p.shape), p.orientation
		if c.Shape == len(e.shapes) {
			e.shapes = append(e.shapes, members{})
		}
		e.shapes[c.Shape][c.Board] = append(e.shapes[c.Shape][c.Board], int32(i))
	}
	return nil
}

func (e *Encoding) build(ctx context.Context, pairing Pairing) (*cover.Problem, error) {
	var b cover.Builder
	if pairing == AllPairs {
		var options int64
		for _, m := range e.shapes {
			options += int64(len(m[0])) * int64(len(m[1]))
		}
		if options > cover.MaxOptions {
			return nil, fmt.Errorf("all pairs of equal clusters make %d options, which is %w: the limit is %d; pair them in order instead",
				options, cover.ErrTooLarge, cover.MaxOptions)
		}
		b.Grow(int(options), 2*int(options))
	}

	for i, c := range e.clusters {
		if i%pollEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		b.Primary(c.itemName())
	}
	seen := make([]int, len(e.shapes)) // clusters of each shape so far
	for i, c := range e.clusters[:e.split] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		partners := e.shapes[c.Shape][1]
		if pairing == InOrder {
			rank := seen[c.Shape]
			partners = partners[min(rank, len(partners)):min(rank+1, len(partners))]
			seen[c.Shape]++
		}
		for _, j := range partners {
			b.Option(cover.Entry{Item: int32(i)}, cover.Entry{Item: j})
		}
	}
	return b.Build()
}

func (c Cluster) itemName() string { return "ab"[c.Board:c.Board+1] + strconv.Itoa(c.Index) }

// Problem returns the exact-cover problem. Its items are the first board's
// clusters a0, a1, … and then the second board's b0, b1, ….
func (e *Encoding) Problem() *cover.Problem { return e.problem }

// Clusters returns the clusters of the two boards.
func (e *Encoding) Clusters() (first, second []Cluster) {
	return slices.Clone(e.clusters[:e.split]), slices.Clone(e.clusters[e.split:])
}

// ItemCluster returns the cluster that an item of the problem stands for.
func (e *Encoding) ItemCluster(item int) Cluster { return e.clusters[item] }

// Decode returns the matching that s stands for, in the order of the first
// board's clusters, or an error if s is not a solution. A motion has a flip only
// where no turn will do, and is a translation where one will do.
func (e *Encoding) Decode(s cover.Solution) ([]Pair, error) {
	if err := e.problem.Check(s); err != nil {
		return nil, err
	}
	pairs := make([]Pair, len(s))
	for _, k := range s {
		var items [2]int32
		for entry := range e.problem.Option(k) {
			items[e.clusters[entry.Item].Board] = entry.Item
		}
		pairs[items[0]] = e.pair(items[0], items[1])
	}
	return pairs, nil
}

// pair takes the items of two clusters of one shape.
func (e *Encoding) pair(first, second int32) Pair {
	a, b := e.clusters[first], e.clusters[second]
	m := e.orientations[first].thenUndo(e.orientations[second])
	return Pair{a, b, m.landing(boxAround(a.Points), boxAround(b.Points).low)}
}

// Closest pairs as many clusters as can be paired, as [InOrder] does, and returns the rest too.
// Both are in the order of the items.
func (e *Encoding) Closest() (pairs []Pair, unpaired []Cluster) {
	seen := make([][2]int, len(e.shapes)) // clusters of each shape and board so far
	for i, c := range e.clusters {
		rank, partners := seen[c.Shape][c.Board], e.shapes[c.Shape][1-c.Board]
		seen[c.Shape][c.Board]++
		switch {
		case rank >= len(partners):
			unpaired = append(unpaired, c)
		case c.Board == 0:
			pairs = append(pairs, e.pair(int32(i), partners[rank]))
		}
	}
	return pairs, unpaired
}

// Unmatched explains why the boards do not match. It returns a cluster whose
// shape is more frequent on its own board than on the other, or ok = false if
// there is none. It prefers a shape that the other board lacks altogether.
func (e *Encoding) Unmatched() (c Cluster, ok bool) {
	for _, m := range e.shapes {
		more, fewer := m[0], m[1]
		if len(more) < len(fewer) {
			more, fewer = fewer, more
		}
		if len(fewer) == 0 {
			return e.clusters[more[0]], true
		}
		if len(more) > len(fewer) && !ok {
			c, ok = e.clusters[more[len(fewer)]], true
		}
	}
	return c, ok
}

// Copies returns how many clusters with the shape of c each board has.
func (e *Encoding) Copies(c Cluster) [2]int {
	return [2]int{len(e.shapes[c.Shape][0]), len(e.shapes[c.Shape][1])}
}

// Certificate proves that the boards do not match, given the cluster that [Encoding.Unmatched]
// returns. Its copies weigh 1 on its own board and -1 on the other, so they break Philip Hall's
// condition. That holds under either [Pairing].
func (e *Encoding) Certificate(unmatched Cluster) cover.Certificate {
	weights := map[string]*big.Int{}
	for board, items := range e.shapes[unmatched.Shape] {
		weight := int64(-1)
		if board == unmatched.Board {
			weight = 1
		}
		for _, i := range items {
			weights[e.clusters[i].itemName()] = big.NewInt(weight)
		}
	}
	return cover.Certificate{Weights: weights}
}

// Matchings returns the number of ways to pair the clusters, which is the number
// of solutions under [AllPairs]. It needs no search: a shape that each board has
// k times is paired in k! ways, whatever is done with the other shapes.
func (e *Encoding) Matchings() *big.Int {
	if _, ok := e.Unmatched(); ok {
		return new(big.Int)
	}
	return matchings(e.shapes)
}

// matchings multiplies by halves, which keeps the factors alike in size.
func matchings(shapes []members) *big.Int {
	switch len(shapes) {
	case 0:
		return big.NewInt(1)
	case 1:
		return new(big.Int).MulRange(1, int64(len(shapes[0][0])))
	}
	n := matchings(shapes[:len(shapes)/2])
	return n.Mul(n, matchings(shapes[len(shapes)/2:]))
}
