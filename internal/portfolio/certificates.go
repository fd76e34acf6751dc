package portfolio

import (
	"context"
	"fmt"
	"math/big"
	"strconv"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/deadline"
	"github.com/dovetail/dovetail/internal/engine/certificates"
	"github.com/dovetail/dovetail/internal/engine/matching"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// The methods that refute a problem by weights.
const (
	byArea    = "a colouring argument, by area"
	byResidue = "a colouring argument, by residues"
	byReals   = "a colouring argument, by linear programming"
)

// ByColoring reports whether a search with these statistics ended in a colouring argument.
func ByColoring(s cover.Stats) bool {
	return answeredBy(s, nameGaps, nameMatching, nameResidues, nameLinear)
}

func startResidues(s *scheduler, with resources) (search.Engine, error) {
	return refuter(s.model, func(spend func(int) bool) *certificates.Weights {
		return certificates.Modular(s.model, with.reserve(), false, spend)
	}), nil
}

func startLinear(s *scheduler, with resources) (search.Engine, error) {
	return refuter(s.model, func(spend func(int) bool) *certificates.Weights {
		return certificates.Real(s.model, with.reserve(), spend)
	}), nil
}

// refuter returns an engine that says "no" if the checker accepts the weights that it finds.
func refuter(m *model.Model, find func(spend func(int) bool) *certificates.Weights) search.Engine {
	return search.Paced(func(spend func(int) bool) (search.Verdict, error) {
		w := find(spend)
		if w == nil {
			return search.Verdict{GaveUp: true}, nil
		}
		p, err := m.Problem()
		if err != nil {
			return search.Verdict{}, err
		}
		_, err = checked(p, w.Certificate(func(i int32) string { return strconv.Itoa(int(i)) }))
		return search.Verdict{Count: new(big.Int)}, err
	})
}

func checked(p *cover.Problem, c cover.Certificate) (*cover.Certificate, error) {
	if err := p.CheckCertificate(c); err != nil {
		return nil, fmt.Errorf("internal error: a false certificate: %w", err)
	}
	return &c, nil
}

// Certify looks for a certificate of the problem as it is given, for at most so much
// effort. It returns nil if it finds none.
func Certify(ctx context.Context, p *cover.Problem, limit float64) (*cover.Certificate, error) {
	ctx = deadline.Polled(ctx)
	m, err := model.New(ctx, p)
	if err != nil {
		return nil, err
	}
	demand, err := m.Demand(ctx)
	if err != nil {
		return nil, err
	}
	spent, polled := 0.0, 0.0
	spend := func(effort int) bool {
		spent += float64(effort)
		if spent-polled > search.PollEffort {
			polled = spent
			if ctx.Err() != nil {
				limit = 0
			}
		}
		return spent < limit
	}
	w := certificates.ByArea(demand)
	fractional := false // the problem is known to have a solution in fractions
	if w == nil && m.IsGraph() {
		r := matching.Solve(m, spend)
		if r.Found {
			return nil, nil
		}
		fractional = r.Weights == nil
		if _, certifies := matching.Refutes(m, r.Weights); certifies {
			w = &certificates.Weights{Of: r.Weights}
		}
	}
	if w == nil {
		w = certificates.Modular(m, DefaultMemory, true, spend)
	}
	if w == nil && !fractional {
		w = certificates.Real(m, DefaultMemory, spend)
	}
	if w == nil {
		return nil, ctx.Err()
	}
	w.Simplify(m)
	names := make([]string, m.Items)
	for item, i := range m.ItemNumbers() {
		names[i] = p.Item(item).Name
	}
	return checked(p, w.Certificate(func(i int32) string { return names[i] }))
}
