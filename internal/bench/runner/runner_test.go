package runner

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/internal/bench/claim"
	"github.com/dovetail/dovetail/internal/bench/record"
)

func mustRead(t *testing.T, text string) *cover.Problem {
	p, err := cover.ReadDLX(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestInputKeepsTheProblemUnderShortNames(t *testing.T) {
	p := mustRead(t, `a-very-long-name 1:2|another-long-one | x y
a-very-long-name x:crimson y:green
a-very-long-name x:green
another-long-one x:crimson
another-long-one x:crimson y:crimson
another-long-one y:green
another-long-one y`)
	count := func(p *cover.Problem) *big.Int {
		n, err := dlx.Solver{}.Count(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	for shuffle := range 5 {
		in := input{original: p, shuffle: shuffle}
		var text strings.Builder
		if err := in.write(&text); err != nil {
			t.Fatal(err)
		}
		read := mustRead(t, text.String())
		if strings.Contains(text.String(), "long") || strings.Contains(text.String(), "green") || count(read).Cmp(count(p)) != 0 {
			t.Fatalf("shuffle %d became\n%s", shuffle, &text)
		}
		for solution, err := range (dlx.Solver{}).All(t.Context(), read) {
			if err != nil || in.short.Check(solution) != nil {
				t.Errorf("shuffle %d: %v does not carry back (%v)", shuffle, solution, err)
			}
		}
	}
}

func TestABuiltInSolverMustShowItsSolution(t *testing.T) {
	p := mustRead(t, "a b\na\nb\na b")
	for _, c := range []struct {
		solution cover.Solution
		want     record.Status
	}{{cover.Solution{0, 1}, record.Sat}, {cover.Solution{0, 2}, record.Wrong}, {nil, record.Wrong}} {
		var r record.Result
		(reply{Claim: claim.Found(c.solution)}).settle(&r, p)
		if r.Status != c.want || r.Checked != (c.want == record.Sat) {
			t.Errorf("%v gave %s, checked %v", c.solution, r.Status, r.Checked)
		}
	}
}

func TestTailDropsALineThatLostItsStart(t *testing.T) {
	out := &tail{most: 8}
	if _, err := fmt.Fprint(out, "the count is 1234567\nok\r\n"); err != nil {
		t.Fatal(err)
	}
	if got := out.lines(); !slices.Equal(got, []string{"ok"}) {
		t.Errorf("got %q", got)
	}
}

func TestRepeatsStartAfresh(t *testing.T) {
	p := mustRead(t, "a b\na b")
	fresh := func() *dovetail.Instance { return dovetail.New(p) }
	seen := map[*dovetail.Instance]bool{}
	said, timing, err := repeat(t.Context(), func(_ context.Context, in *dovetail.Instance) (claim.Claim, error) {
		seen[in] = true
		time.Sleep(time.Millisecond)
		return claim.None(), nil
	}, fresh)
	if err != nil || said.Answer != "unsat" || timing.Calls != len(seen)-1 || timing.Wall < 1e-3 {
		t.Errorf("got %v, %+v and %v from %d instances", said, timing, err, len(seen))
	}
}

func TestASolverThatDoesNotStopIsStillTimed(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	said := request{}.callOnce(ctx, func(context.Context, *dovetail.Instance) (claim.Claim, error) {
		stop()
		<-t.Context().Done()
		return claim.None(), nil
	}, nil)
	if said.Timing.Calls != 1 || said.Answer != "" {
		t.Errorf("got %+v", said)
	}
}
