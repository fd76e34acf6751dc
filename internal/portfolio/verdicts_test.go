package portfolio

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/covertest/structured"
	"github.com/dovetail/dovetail/internal/engine/dancinglinks"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

func TestOpeningSparesTheTreeSearches(t *testing.T) {
	tree, row := &fakeTree{slowness: 1}, rowOf(&fakeEngine{verdict: search.Verdict{Count: new(big.Int)}}, refute, 1, 1, 1)
	if _, found, err := beside(tree, row).Solve(t.Context(), covertest.Hard()); found || err != nil || tree.prepared {
		t.Errorf("got %v, %v; the tree was prepared: %v", found, err, tree.prepared)
	}
}

// However soon the leader claims that it will end, another engine has its share of the past.
func TestShareIsGuaranteed(t *testing.T) {
	tree, idle := &fakeTree{name: "tree", slowness: 25}, &fakeEngine{needs: search.Huge}
	wantCount(t, beside(tree, idle.row(count)), covertest.Queens(10), 724, "tree")
	if idle.had < 0.25*tree.effort/4 {
		t.Errorf("it had %.2g beside %.2g", idle.had, tree.effort)
	}
}

// A patient engine answers only when it runs on a thread of its own.
type patient struct{ fakeEngine }

func (p *patient) Run(_ context.Context, effort float64) (search.Verdict, error) {
	if effort < search.Huge {
		return search.Verdict{}, nil
	}
	return search.Verdict{Count: new(big.Int)}, nil
}

func TestEnginesRunSideBySide(t *testing.T) {
	for threads, want := range map[int]error{1: search.ErrLimit, 2: nil} {
		r := rowOf(new(patient), refute, 0, 16, 8)
		r.serial = true
		_, err := scheduling(threads, r, (&fakeTree{slowness: 1}).row()).Run(t.Context(), covertest.Hard(), search.Request{Limit: 1e8})
		if !errors.Is(err, want) {
			t.Errorf("%d threads: got %v, want %v", threads, err, want)
		}
	}
}

func learningRow(opening float64) row {
	r := realRow(nameLearning)
	r.can, r.suits = explore, nil // as both its rows
	r.share = rowOf(nil, 0, opening, 30, 8).share
	return r
}

// An engine may keep its context, although it starts in a round that is then cut off.
func TestEngineOutlivesItsFirstRound(t *testing.T) {
	apart, late := learningRow(200), rowOf(nil, refute, 0, 1, 1)
	late.start = func(s *scheduler, _ resources) (search.Engine, error) {
		return search.Paced(func(spend func(int) bool) (search.Verdict, error) {
			spend(5e6)
			return search.Verdict{Count: new(big.Int)}, s.lifetime.Err()
		}), nil
	}
	if _, _, err := scheduling(2, apart, late, (&fakeTree{slowness: 1}).row()).Solve(t.Context(), covertest.Hard()); err != nil {
		t.Error(err)
	}
}

// Clause learning starts, and the leader joins in at every possible point.
func TestLearningAndTheLeaderShareAList(t *testing.T) {
	p, methods := covertest.Queens(8), map[string]bool{}
	for _, threads := range []int{1, 2} {
		for _, opening := range []float64{0, 500, 5000, 50_000, 1e6} {
			d, seen := scheduling(threads, learningRow(opening), (&fakeTree{name: "tree", slowness: 1}).row()), map[string]int{}
			answer, err := d.Run(t.Context(), p, search.Request{Goal: search.List, Emit: func(s cover.Solution) bool {
				seen[fmt.Sprint(s)]++
				return p.Check(s) == nil
			}})
			methods[answer.Stats.Method] = true
			if err != nil || len(seen) != 92 || answer.Stats.Solutions.Int64() != 92 {
				t.Errorf("opening %g: %d different solutions of %v; %v", opening, len(seen), answer.Stats.Solutions, err)
			}
			covertest.WantCount(t, d, p, "92")
		}
	}
	if len(methods) != 2 {
		t.Errorf("only %v finished", methods)
	}
}

// Each real engine runs alone, on problems that the scheduler would leave to the tree search.
func TestOtherEnginesAreNeverWrong(t *testing.T) {
	rows := slices.DeleteFunc(table(), func(r row) bool { return r.saves == inState || r.can&(find|refute) == 0 })
	verdicts := map[string]int{}
	try := func(t interface{ Fatalf(string, ...any) }, p *cover.Problem, solvable bool) {
		m, _ := model.New(context.Background(), p)
		s := &scheduler{model: m, lifetime: context.Background(), call: new(search.Call)}
		for _, r := range rows {
			if r.name == nameMatching && !m.IsGraph() {
				continue
			}
			budget := Settings{}.budget()
			engine, err := r.start(s, resources{threads: 1, memory: budget})
			if err != nil {
				t.Fatalf("%s: %v", r.name, err)
			}
			v, err := engine.Run(context.Background(), 3e5)
			engine.Close(new(cover.Stats))
			budget.Close()
			if err != nil || v.Found && !m.Solves(v.Solution) || v.Count != nil && solvable != (v.Count.Sign() > 0) {
				t.Fatalf("%s: %+v, %v\n%s", r.name, v, err, covertest.Text(p))
			}
			if v.Found || v.Count != nil {
				verdicts[r.name]++
			}
		}
	}
	tried := 0
	for p, solutions := range covertest.Small {
		try(t, p, len(solutions) > 0)
		tried++
		if tried == 150 {
			break
		}
	}
	structured.Check(t, 30, func(t *rapid.T) {
		p, n := structured.Counted(t)
		try(t, p, n.Sign() > 0)
	})
	for _, r := range rows {
		if verdicts[r.name] < 3 && !testing.Short() { // few cases may miss one
			t.Errorf("%s gave only %d verdicts", r.name, verdicts[r.name])
		}
	}
}

// A forecasting engine is a fakeEngine that says how much it still needs.
type forecasting struct{ fakeEngine }

func (f *forecasting) Run(ctx context.Context, effort float64) (search.Verdict, error) {
	v, err := f.fakeEngine.Run(ctx, effort)
	v.Left = max(0, f.needs-f.had)
	return v, err
}

func TestForecastDecidesTheFrontiersShare(t *testing.T) {
	for needs, method := range map[float64]string{1e9: "fake", 1e20: "tree"} {
		e := &forecasting{fakeEngine{needs: needs, verdict: search.Verdict{Count: big.NewInt(2680)}}}
		r, tree := rowOf(e, count, 0, 0, 0), &fakeTree{name: "tree", slowness: 200}
		r.share = frontierShare
		wantCount(t, beside(tree, r), covertest.Queens(11), 2680, method)
		if loser := min(e.had, tree.effort); loser > max(e.had, tree.effort)/10 {
			t.Errorf("%s won, with %.2g for the other engine and %.2g for the tree", method, e.had, tree.effort)
		}
	}
}

func TestLimitTellsWhichEngineWasAhead(t *testing.T) {
	for needs, name := range map[float64]string{1e9: "fake", 1e20: "tree"} {
		r := rowOf(&forecasting{fakeEngine{needs: needs}}, count, 0, 0, 0)
		r.share = frontierShare
		answer, err := beside(&fakeTree{name: "tree", slowness: 200}, r).Run(t.Context(), covertest.Queens(11), search.Request{Goal: search.Count, Limit: 3e8})
		if leader := answer.Leader; !errors.Is(err, search.ErrLimit) || leader.Name != name || leader.Tree != (name == "tree") || answer.Left <= 0 {
			t.Errorf("%+v with %g s to go, want %s; %v", leader, answer.Left, name, err)
		}
	}
}

// After a kill the leader's state has many subproblems, which dynamic programming cannot take up.
func TestOtherEngineCountsAfreshOnlyIfTheStateIsEntire(t *testing.T) {
	p, links := covertest.Queens(11), Alone(dancinglinks.Plan, 1)
	paused, _ := links.Run(t.Context(), p, search.Request{Goal: search.Count, Limit: 1e6, Resumable: true})
	for entire, want := range map[bool]int64{true: 7, false: 2680} {
		row := (&fakeEngine{verdict: search.Verdict{Count: big.NewInt(7)}}).row(count)
		answer, err := beside(&fakeTree{slowness: 1}, row).Run(t.Context(), p, search.Request{Goal: search.Count, From: &paused.State, Entire: entire})
		if err != nil || answer.State.Count.Int64() != want {
			t.Errorf("entire %v: got %v, %v", entire, answer.State.Count, err)
		}
	}
}
