package portfolio

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/engine/beam"
	"github.com/dovetail/dovetail/internal/search"
)

// beams is a [search.Engine] with one beam search on each thread, each with its
// own seed.
type beams []*beam.Search

// beamPollCost is the effort between two of a beam search's polls.
const beamPollCost = 150_000

func startBeams(s *scheduler, with resources) (search.Engine, error) {
	shared, err := beam.New(s.lifetime, s.model)
	if err != nil {
		return nil, err
	}
	// The searches are on the heap, which doubles them. Together they take at most half the memory.
	copies := 2 * int64(with.threads)
	shared.Memory = min(shared.Memory, with.memory.Left()/2/copies)
	with.memory.Take(copies * shared.Memory)
	var b beams
	for seed := range uint64(with.threads) {
		b = append(b, shared.NewSearch(seed))
	}
	return b, nil
}

func (b beams) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	var solution atomic.Pointer[[]int32]
	var wg sync.WaitGroup
	for _, s := range b {
		wg.Go(func() {
			left := effort
			options, found := s.Run(func() bool {
				left -= beamPollCost
				return left <= 0 || solution.Load() != nil || ctx.Err() != nil
			})
			if found {
				solution.Store(&options)
			}
		})
	}
	wg.Wait()
	if s := solution.Load(); s != nil {
		return search.Verdict{Found: true, Solution: *s}, nil
	}
	return search.Verdict{}, ctx.Err()
}

func (b beams) Nodes() (n uint64) {
	for _, s := range b {
		n += s.Nodes()
	}
	return n
}

func (b beams) Close(*cover.Stats) {
	for _, s := range b {
		s.Close()
	}
}
