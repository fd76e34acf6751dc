package portfolio

import (
	"errors"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/engine/factoring"
	"github.com/dovetail/dovetail/internal/search"
)

func factoringRow() row {
	return row{name: nameFactoring, method: "search by components", can: count | refute, suits: countsModels, start: startFactoring, share: factoringShare}
}

// factoringShare is as large as that of dynamic programming. The opening pays for simplifying
// the formula, after which little is left of most that describe a product.
func factoringShare(*scheduler, *engine) share {
	return share{opening: 5000, pace: 100, limit: search.Huge}
}

// waitsForFactoring reports whether an engine that forecasts so much effort is to wait. The search by
// components has no forecast, and often needs a millionth of the time, so it first gets a part of that.
func (s *scheduler) waitsForFactoring(left float64) bool {
	e := s.find(nameFactoring)
	return e != nil && left > 20*e.given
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

func (e *factorer) Close(stats *cover.Stats) {
	e.Engine.Close(stats)
	stats.Nodes += e.counter.Nodes
}
