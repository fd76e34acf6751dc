package frontier

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/engine/frontier/buckets"
	"github.com/dovetail/dovetail/internal/search"
)

// A run is stopped at many points: in a sweep, among the joins of a tree, and in bucket elimination.
func TestStoppedRunIsTakenUp(t *testing.T) {
	s := subjectOf(t, covertest.Dominoes(4, 6))
	tree, _ := s.tree(0, always)
	budget := memory.NewBudget(1 << 26)
	defer budget.Close()
	starts := []func(spend func(int) bool) savable{
		func(spend func(int) bool) savable {
			return s.plan(layout{items: identity(s.Items)}, maxExponent, always).Start(1, budget, spend)
		},
		func(spend func(int) bool) savable {
			return s.plan(tree.postorder(0), maxExponent, always).Start(1, budget, spend)
		},
		func(spend func(int) bool) savable {
			return &buckets.Run{Plan: buckets.Choose(t.Context(), s.Model, always), Memory: budget, Spend: spend}
		},
	}
	for j, start := range starts {
		for limit := 1; ; limit += 5 {
			calls := 0
			first := start(func(int) bool { calls++; return calls < limit })
			if _, err := first.Count(); err == nil {
				break
			}
			var file bytes.Buffer
			if err := writeTables(&file, first, fingerprint(first.Describe)); err != nil {
				t.Fatal(err)
			}
			flipped := bytes.Clone(file.Bytes())
			flipped[7*limit%len(flipped)] ^= 4
			for k, second := range []savable{start(always), starts[(j+1)%3](always), start(always), start(always)} {
				data := [][]byte{file.Bytes(), file.Bytes(), flipped, file.Bytes()[:file.Len()-1]}[k]
				taken := readTables(bytes.NewReader(data), false, second, fingerprint(second.Describe), always)
				if taken != (k == 0) || taken && second.Words() != first.Words() {
					t.Fatalf("plan %d, stopped at %d, file %d: taken up is %v", j, limit, k, taken)
				}
				n, err := second.Count()
				if err != nil || n.Int64() != 281 {
					t.Fatalf("plan %d, stopped at %d, file %d: got %v, %v", j, limit, k, n, err)
				}
				second.Rewind()
			}
			first.Rewind()
		}
	}
}

// colorings has a solution for each way to give a random graph four colours, with no two neighbours alike.
func colorings(t *testing.T, vertices, edges int) *cover.Problem {
	var b cover.Builder
	r := rand.New(rand.NewPCG(1, 1))
	options := make([][4][]cover.Entry, vertices)
	for e := range edges {
		ends := r.Perm(vertices)[:2]
		for color := range 4 {
			item := b.Secondary(fmt.Sprintf("e%d,%d", e, color))
			for _, v := range ends {
				options[v][color] = append(options[v][color], item)
			}
		}
	}
	for v := range options {
		vertex := b.Primary(fmt.Sprint("v", v))
		for _, option := range options[v] {
			b.Option(append(option, vertex)...)
		}
	}
	p, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Each run gets a third of the effort of the whole count, and all that it hands on is the stash.
func TestCountEndsInSlices(t *testing.T) {
	for name, c := range map[string]struct {
		problem   *cover.Problem
		byBuckets bool
		memory    int64
	}{
		"a sweep":            {covertest.Dominoes(13, 20), false, 1 << 26},
		"mostly planning":    {covertest.Dominoes(8, 30), false, 1 << 26},
		"buckets":            {colorings(t, 30, 85), true, 1 << 26},
		"buckets, in cases":  {colorings(t, 26, 75), true, 1 << 17},
		"buckets, long step": {covertest.Parse(t, "8:10|a"+strings.Repeat("\na", 18)), true, 1 << 26},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := subjectOf(t, c.problem).Model
			// run returns the count if it ends within the limit. A killed run does not see its context end.
			run := func(stash *search.Stash, limit float64, killed bool) (_ *big.Int, spent float64) {
				ctx, stop := context.WithCancel(t.Context())
				defer stop()
				state, budget := search.Start(search.Whole()), memory.NewBudget(c.memory)
				defer budget.Close()
				s := Solver{Model: m, State: &state, Memory: budget, Stash: stash, byBuckets: c.byBuckets, Spend: func(effort int) bool {
					spent += float64(effort)
					if spent > limit && !killed {
						stop()
					}
					return spent <= limit
				}}
				if s.Count(ctx) != nil {
					return nil, spent
				}
				return state.Count, spent
			}
			want, total := run(nil, search.Huge, false)
			for _, killed := range []bool{false, true} {
				stash := &search.Stash{Path: filepath.Join(t.TempDir(), "stash"), Cost: total / 200}
				stash.Write = func(fill func(io.Writer) error) {
					var file bytes.Buffer
					if fill(&file) != nil || os.WriteFile(stash.Path, file.Bytes(), 0o666) != nil {
						t.Error("the stash was not written")
					}
				}
				var got *big.Int
				runs := 0
				for ; got == nil && runs < 20; runs++ {
					got, _ = run(stash, total/3, killed)
				}
				if got == nil || got.Cmp(want) != 0 {
					t.Errorf("killed %v: got %v after %d runs, want %v", killed, got, runs, want)
				}
			}
		})
	}
}

// version1 writes a sweep's tables as that version of the file has them.
func version1(r *Run) []byte {
	file := fingerprint(r.Describe)
	put := func(data any) { file, _ = binary.Append(file, binary.LittleEndian, data) }
	put([]uint64{uint64(r.done), uint64(len(r.stack))})
	for _, t := range r.stack {
		put([]uint64{uint64(t.n), uint64(t.limbs), t.top})
		put(t.sorted)
		put(t.keys[:t.n*t.words])
		put(t.counts[:t.n*t.limbs])
	}
	sum := sha256.Sum256(file)
	return append(file, sum[:]...)
}

func TestVersion1IsTakenUp(t *testing.T) {
	m, budget := subjectOf(t, covertest.Dominoes(12, 12)).Model, memory.NewBudget(1<<26)
	defer budget.Close()
	plan, err := new(chooser).choose(t.Context(), m, forCount, always)
	if err != nil {
		t.Fatal(err)
	}
	var late []byte
	whole := plan.Start(1, budget, always)
	whole.afterStep = func() {
		if whole.done <= len(whole.steps)*3/4 {
			late = version1(whole)
		}
	}
	want, _ := whole.Count()

	state := search.Start(search.Whole())
	stash := &search.Stash{Path: filepath.Join(t.TempDir(), "stash"), Cost: search.Huge, Write: func(func(io.Writer) error) {}}
	if err := os.WriteFile(stash.Path, late, 0o666); err != nil {
		t.Fatal(err)
	}
	s := Solver{Model: m, State: &state, Memory: budget, Stash: stash, Spend: always}
	if err := s.Count(t.Context()); err != nil || state.Count.Cmp(want) != 0 || s.States > whole.States/2 {
		t.Errorf("got %v, %v, with %d of the %d states", state.Count, err, s.States, whole.States)
	}
}
