package portfolio

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/engine/dancinglinks"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

// A fakeTree is Dancing Links that claims to take so many times the effort that it
// does. The scheduler goes by effort and not by the clock, so it is slow at no cost in time.
type fakeTree struct {
	name     string
	slowness int
	mu       sync.Mutex
	effort   float64 // that it has claimed
	prepared bool
}

type fakeSearcher struct {
	search.Searcher
	*fakeTree
}

func (f fakeSearcher) Search(t *search.Task) search.Result {
	slow := *t
	slow.Poll = func() (signal search.Signal) {
		for range f.slowness {
			signal = t.Poll()
		}
		return signal
	}
	r := f.Searcher.Search(&slow)
	r.Effort *= float64(f.slowness)
	if !t.Expand {
		f.mu.Lock()
		f.effort += r.Effort
		f.mu.Unlock()
	}
	return r
}

func (f *fakeTree) row() row {
	return row{name: f.name, can: explore, saves: inState, share: treeShare, start: func(s *scheduler, with resources) (search.Engine, error) {
		links, err := dancinglinks.Plan(s.lifetime, s.model)
		f.prepared = true
		plan := &search.Plan{Model: s.model, Name: f.name, Method: f.name, NewSearcher: func() (search.Searcher, error) {
			s, err := links.NewSearcher()
			return fakeSearcher{s, f}, err
		}}
		return s.newTree(search.NewPool(plan, with.threads)), err
	}}
}

// A fakeEngine gives its verdict once it has had so much effort.
type fakeEngine struct {
	needs, had float64
	verdict    search.Verdict
	closed     bool
}

func (f *fakeEngine) Run(_ context.Context, effort float64) (search.Verdict, error) {
	f.had += effort
	if f.had < f.needs {
		return search.Verdict{}, nil
	}
	return f.verdict, nil
}

func (f *fakeEngine) Close(*cover.Stats) { f.closed = true }

func (f *fakeEngine) row(can ability) row { return rowOf(f, can, 0, 16, 0.25) }

// rowOf returns a row whose share is limited to a part of the horizon.
func rowOf(e search.Engine, can ability, opening, pace, part float64) row {
	return row{
		name: "fake", method: "fake", can: can,
		share: func(s *scheduler, _ *engine) share {
			return share{opening: opening, pace: pace, limit: part * s.horizon()}
		},
		start: func(*scheduler, resources) (search.Engine, error) { return e, nil },
	}
}

func realRow(name string) row {
	return table()[slices.IndexFunc(table(), func(r row) bool { return r.name == name })]
}

// scheduling returns the driver that has a table of just these rows.
func scheduling(threads int, rows ...row) search.Driver {
	return func(ctx context.Context, m *model.Model, c *search.Call) error {
		return newPortfolio(Settings{Threads: threads}, rows).schedule(ctx, m, c)
	}
}

func against(first, other *fakeTree) search.Driver { return scheduling(1, first.row(), other.row()) }

func beside(first *fakeTree, r row) search.Driver { return scheduling(1, r, first.row()) }

func wantCount(t *testing.T, d search.Driver, p *cover.Problem, want int64, method string) {
	t.Helper()
	answer, err := d.Run(t.Context(), p, search.Request{Goal: search.Count})
	if err != nil || answer.State.Count.Int64() != want || answer.Stats.Method != method {
		t.Errorf("%v by %q, %v; want %d by %q", answer.State.Count, answer.Stats.Method, err, want, method)
	}
}

func TestSmallProblemPaysForNoRival(t *testing.T) {
	other := &fakeTree{slowness: 1}
	wantCount(t, against(&fakeTree{name: "first", slowness: 1}, other), covertest.Queens(6), 4, "first")
	if other.prepared {
		t.Error("the rival was set up")
	}
}

func TestFasterRivalTakesTheLead(t *testing.T) {
	alone, slow, fast := &fakeTree{name: "slow", slowness: 200}, &fakeTree{name: "slow", slowness: 200}, &fakeTree{name: "fast", slowness: 1}
	wantCount(t, scheduling(1, alone.row()), covertest.Queens(10), 724, "slow")
	wantCount(t, against(slow, fast), covertest.Queens(10), 724, "fast")
	if slow.effort+fast.effort > alone.effort/10 {
		t.Errorf("the two took %.2g and %.2g, and the slow one alone %.2g", slow.effort, fast.effort, alone.effort)
	}
}

func TestSlowerRivalGetsLittle(t *testing.T) {
	fast, slow := &fakeTree{name: "fast", slowness: 25}, &fakeTree{name: "slow", slowness: 100}
	wantCount(t, against(fast, slow), covertest.Queens(10), 724, "fast")
	if slow.effort == 0 || slow.effort > fast.effort/5 {
		t.Errorf("the trials took %.2g, and the leader %.2g", slow.effort, fast.effort)
	}
}

// Rivals find solutions in their trials too, and the winner must not repeat those
// that the first leader has given out.
func TestHandOverDuringList(t *testing.T) {
	p := covertest.Queens(11)
	slow, fast := &fakeTree{name: "slow", slowness: 8}, &fakeTree{name: "fast", slowness: 1}
	seen, early := map[string]bool{}, 0
	answer, err := against(slow, fast).Run(t.Context(), p, search.Request{Goal: search.List, Emit: func(s cover.Solution) bool {
		if key := fmt.Sprint(s); seen[key] || p.Check(s) != nil {
			t.Errorf("%v is repeated or false", s)
		}
		seen[fmt.Sprint(s)] = true
		if fast.effort == 0 {
			early++
		}
		return true
	}})
	if err != nil || len(seen) != 2680 || answer.Stats.Method != "fast" || early == 0 {
		t.Errorf("%d solutions, %d of them before any trial; last by %s; %v", len(seen), early, answer.Stats.Method, err)
	}
}

// A demanding engine wants four times as much for each turn as for the last, and uses half of it.
type demanding struct {
	fakeEngine
	turns []float64
}

func (d *demanding) Run(_ context.Context, effort float64) (search.Verdict, error) {
	d.turns = append(d.turns, effort)
	return search.Verdict{Spent: effort / 2, Needs: 4 * effort}, nil
}

func TestTurnWaitsUntilItIsLongEnough(t *testing.T) {
	d := new(demanding)
	answer, err := beside(&fakeTree{name: "tree", slowness: 200}, rowOf(d, assist, 0, 1, 1)).Run(t.Context(), covertest.Queens(10), search.Request{Goal: search.Count})
	if err != nil || len(d.turns) < 3 {
		t.Fatalf("the turns were %v; %v", d.turns, err)
	}
	sum := d.turns[0]
	for j, turn := range d.turns[1:] {
		sum += turn
		if turn < 4*d.turns[j] {
			t.Errorf("the turns were %v", d.turns)
		}
	}
	if got := answer.Stats.Engines[1]; got.Name != "fake" || got.Answered || math.Abs(got.Effort-sum/2) > 1 {
		t.Errorf("it spent %g, and its row is %+v", sum/2, got)
	}
}

// A greedy engine takes half the memory that is left, and notes how much that was.
func greedy(left *[]int64, v search.Verdict) row {
	r := rowOf(nil, refute, 1, 1, 1)
	r.start = func(_ *scheduler, with resources) (search.Engine, error) {
		*left = append(*left, with.memory.Left())
		with.memory.Take(with.memory.Left() / 2)
		return &fakeEngine{verdict: v}, nil
	}
	return r
}

func TestEnginesShareOneBudget(t *testing.T) {
	var left []int64
	rows := []row{greedy(&left, search.Verdict{}), greedy(&left, search.Verdict{GaveUp: true}), greedy(&left, search.Verdict{}), (&fakeTree{slowness: 1}).row()}
	d := search.Driver(newPortfolio(Settings{Memory: 1 << 20}, rows).solve)
	covertest.WantCount(t, d, covertest.Union(covertest.Queens(6), covertest.Queens(6)), "16")
	// The second gives its memory back at once, and the others when their component is done.
	if want := []int64{1 << 20, 1 << 19, 1 << 19, 1 << 20, 1 << 19, 1 << 19}; !slices.Equal(left, want) {
		t.Errorf("the engines found %v bytes, want %v", left, want)
	}
}

func TestListingSharesTheOptimisersBudget(t *testing.T) {
	var left []int64
	first := greedy(&left, search.Verdict{})
	first.can = optimize
	p := newPortfolio(Settings{Memory: 1 << 20}, []row{first, realRow(nameListing), greedy(&left, search.Verdict{}), (&fakeTree{slowness: 1}).row()})
	rank := func(m *model.Model) *optimum.Ranking {
		return optimum.NewRanking(m, func(id int32) int64 { return int64(id) }, 1)
	}
	_, err := optimizing(p.optimize, p.solve).Run(t.Context(), covertest.Queens(6), search.Request{Goal: search.Optimize, Ranking: rank})
	if err != nil || len(left) < 2 || left[0] != 1<<20 || slices.Max(left[1:]) != 1<<19 {
		t.Errorf("the engines found %v bytes; %v", left, err)
	}
}

func TestOtherEngineKeepsToItsShare(t *testing.T) {
	tree, idle := &fakeTree{name: "tree", slowness: 25}, &fakeEngine{needs: search.Huge}
	wantCount(t, beside(tree, idle.row(count)), covertest.Queens(10), 724, "tree")
	if idle.had == 0 || idle.had > tree.effort || !idle.closed {
		t.Errorf("it had %.2g beside %.2g; closed: %v", idle.had, tree.effort, idle.closed)
	}
}

func TestOtherEngineRunsOnlyIfItCanAnswer(t *testing.T) {
	finder := &fakeEngine{needs: search.Huge}
	wantCount(t, beside(&fakeTree{name: "tree", slowness: 5}, finder.row(find)), covertest.Queens(10), 724, "tree")
	if finder.had > 0 {
		t.Error("an engine that only finds was run in a count")
	}
}

func TestOtherEngineCountsASubproblem(t *testing.T) {
	counter := &fakeEngine{needs: 1e6, verdict: search.Verdict{Count: big.NewInt(100)}}
	from := search.State{Count: big.NewInt(5), Pending: []search.Subproblem{{Weight: big.NewInt(3), Share: 1}}}
	answer, err := beside(&fakeTree{slowness: 1}, counter.row(count)).Run(t.Context(), covertest.Queens(20), search.Request{Goal: search.Count, From: &from})
	if err != nil || answer.State.Count.Int64() != 305 {
		t.Errorf("got %v, %v", answer.State.Count, err)
	}
}

func TestOtherEngineRefutes(t *testing.T) {
	for _, goal := range []search.Goal{search.First, search.List, search.Count} {
		refuter := &fakeEngine{needs: 1e6, verdict: search.Verdict{Count: new(big.Int)}}
		answer, err := beside(&fakeTree{slowness: 1}, refuter.row(refute)).Run(t.Context(), covertest.Hard(), search.Request{Goal: goal})
		if err != nil || answer.Found || answer.Stats.Solutions.Sign() != 0 || answer.Stats.Method != "fake" {
			t.Errorf("goal %d: %+v, %v", goal, answer, err)
		}
	}
}

func TestFalseSolutionIsCaught(t *testing.T) {
	liar := &fakeEngine{verdict: search.Verdict{Found: true, Solution: []int32{0}}}
	if _, found, err := beside(&fakeTree{slowness: 1}, liar.row(find)).Solve(t.Context(), covertest.Hard()); found || err == nil || !strings.Contains(err.Error(), "false solution") {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestWatcherStopsTheEngines(t *testing.T) {
	enough, idle := errors.New("enough"), &fakeEngine{needs: search.Huge}
	_, err := beside(&fakeTree{slowness: 1}, idle.row(find)).Run(t.Context(), covertest.Hard(), search.Request{Watch: func(search.Progress) error {
		if idle.had > 0 {
			return enough
		}
		return nil
	}})
	if !errors.Is(err, enough) || !idle.closed {
		t.Errorf("got %v; closed: %v", err, idle.closed)
	}
}
