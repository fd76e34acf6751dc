package portfolio

import (
	"errors"

	"github.com/dovetail/dovetail/internal/engine/factoring"
	"github.com/dovetail/dovetail/internal/search"
)

func factoringRow() row {
	return row{name: nameFactoring, method: "search by components", can: count | refute, suits: suitsFactoring, start: startFactoring, share: factoringShare}
}

// suitsFactoring accepts a formula, and any other sparse model whose choices are all between yes and no.
func suitsFactoring(s *scheduler) bool {
	if s.call.Goal != search.Count {
		return false
	}
	return s.kind == formula || s.kind <= sparse && s.model.OnlySwitches()
}

// factoringFirst returns the effort that the search by components gets before dynamic programming
// acts on a forecast. It has none of its own, and on a formula it often needs a millionth of the time.
func (s *scheduler) factoringFirst(forecast float64) float64 {
	if s.kind == formula {
		return forecast / 20
	}
	return forecast / 200
}

// factoringShare has an opening that pays for simplifying a formula, after which little is left
// of most that describe a product.
func factoringShare(s *scheduler, _ *engine) share {
	if s.kind != formula {
		return share{pace: 100, limit: s.horizon() / 16}
	}
	sh := share{opening: 5000, pace: 100, limit: search.Huge}
	tables := s.find(nameFrontier)
	if tables != nil && tables.draft > 0 {
		sh.opening = min(sh.opening, s.factoringFirst(tables.draft)/float64(s.model.Entries()))
	}
	return sh
}

// waitsForFactoring reports whether an engine that forecasts so much effort is to wait for the search by components.
func (s *scheduler) waitsForFactoring(left float64) bool {
	e := s.find(nameFactoring)
	return e != nil && e.given < min(s.factoringFirst(left), factoringShare(s, e).limit/2)
}

// A factorer is the search by components as a [search.Engine].
type factorer struct {
	search.Engine
	counter factoring.Counter
}

func startFactoring(s *scheduler, with resources) (search.Engine, error) {
	e := &factorer{counter: factoring.Counter{Memory: with.memory}}
	e.Engine = search.Paced(func(spend func(int) bool) (search.Verdict, error) {
		e.counter.Spend = spend
		n, err := e.counter.Count(s.lifetime, s.model)
		if errors.Is(err, factoring.ErrUnsuited) || errors.Is(err, factoring.ErrTooLarge) {
			return search.Verdict{GaveUp: true}, nil
		}
		return search.Verdict{Count: n}, err
	})
	return e, nil
}

func (e *factorer) Nodes() uint64 { return e.counter.Nodes }
