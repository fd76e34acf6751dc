//go:build unix

package sat_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/sat"
	"github.com/dovetail/dovetail/internal/covertest"
	"github.com/dovetail/dovetail/internal/sat/formula"
	"github.com/dovetail/dovetail/internal/sat/sattest"
)

func TestCaDiCaL(t *testing.T) {
	cadical := sattest.CaDiCaL(t)
	forEachAMO(t, func(t *testing.T, s sat.Solver) {
		s.Command = cadical
		covertest.WantCount(t, s, covertest.Queens(6), "4")
		covertest.WantCount(t, s, covertest.Dominoes(5, 5), "0")
		covertest.WantCount(t, s, covertest.Parse(t, "0:2|a | x\na x:1\na x:1\na x:2\na x\na"), "11")
	})
}

func script(text string) sat.Solver { return sat.Solver{Command: []string{"sh", "-c", text, "solver"}} }

// scratch gives the solver a temporary folder that it must leave empty.
func scratch(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Cleanup(func() {
		if left, err := os.ReadDir(dir); len(left) > 0 || err != nil {
			t.Errorf("left behind: %v, %v", left, err)
		}
	})
}

func TestBadSolvers(t *testing.T) {
	scratch(t)
	p := covertest.Parse(t, "a\na\na")
	for text, want := range map[string]string{
		`echo s SATISFIABLE; echo v 1 2 0; exit 10`:  "false model",
		`echo s SATISFIABLE; echo v 0; exit 10`:      "false model",
		`echo s SATISFIABLE; echo v 1 -2 0; exit 20`: "exited with status 20",
		`echo s UNSATISFIABLE; exit 10`:              "exited with status 10",
		`echo s UNSATISFIABLE; kill -s KILL $$`:      "signal: killed",
		`echo s UNSATISFIABLE; echo oh >&2; exit 1`:  `exit status 1; it said "oh"`,
		`exit 20`:        `no "s" line`,
		`echo s UNKNOWN`: "gave up",
	} {
		_, found, err := script(text).Solve(t.Context(), p)
		if found || err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, formula.ErrFalseModel) != (want == "false model") {
			t.Errorf("%s: %v, %v; want %s", text, found, err, want)
		}
	}
	if n, err := script(`echo s SATISFIABLE; echo v 1 -2 0`).Count(t.Context(), p); !errors.Is(err, formula.ErrFalseModel) {
		t.Errorf("a solver that repeats itself: %v, %v", n, err)
	}
}

// watchChild returns the start of a solver's script that leaves a child
// running. It calls started once the child is there, and gone waits for it to die.
func watchChild(t *testing.T, started func()) (prefix string, gone func()) {
	fifo := filepath.Join(t.TempDir(), "alive")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	done := make(chan error, 1)
	go func() {
		alive, err := os.Open(fifo)
		if err == nil {
			defer alive.Close()
			_, err = bufio.NewReader(alive).ReadString('\n')
			if err == nil {
				started()
				_, err = io.Copy(io.Discard, alive) // until no process holds it
			}
		}
		done <- err
	}()
	return "exec 9>'" + fifo + "'; sleep 100 & echo >&9; ", func() {
		select {
		case err := <-done:
			if err != nil {
				t.Error(err)
			}
		case <-time.After(time.Minute):
			t.Error("the solver's child lives on")
		}
	}
}

func TestAnswerEndsTheGroup(t *testing.T) {
	scratch(t)
	prefix, gone := watchChild(t, func() {})
	covertest.WantCount(t, script(prefix+"echo s UNSATISFIABLE"), covertest.Parse(t, "a"), "0")
	gone()
}

func TestCancelEndsTheGroup(t *testing.T) {
	scratch(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	prefix, gone := watchChild(t, cancel)
	if _, _, err := script(prefix+"wait").Solve(ctx, covertest.Parse(t, "a")); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	gone()
}

// The test runs itself as the parent, and kills that while the solver runs.
func TestGroupDiesWithItsParent(t *testing.T) {
	const role = "SAT_TEST_SCRIPT"
	if text := os.Getenv(role); text != "" {
		t.Fatal(script(text).Solve(t.Context(), covertest.Parse(t, "a")))
	}
	scratch(t)
	ctx, kill := context.WithCancel(t.Context())
	defer kill()
	prefix, gone := watchChild(t, kill)
	parent := exec.CommandContext(ctx, os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), role+"="+prefix+"wait")
	if err := parent.Run(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Errorf("the parent ended with %v", err)
	}
	gone()
}

func TestStatsOfAnOutsideSolver(t *testing.T) {
	var got cover.Stats
	ctx := cover.WithStats(t.Context(), func(s cover.Stats) { got = s })
	solver := script(`echo s SATISFIABLE; echo v 1 0; echo 'c conflicts:  28  2477.88 per second'; echo 'decisions : 50 (0.00 % random)'`)
	if _, _, err := solver.Solve(ctx, covertest.Parse(t, "a\na")); err != nil {
		t.Fatal(err)
	}
	if got.Method != "sh, product at-most-one" || got.Formula.Encoding != "product" || got.Conflicts != 28 || got.Nodes != 50 {
		t.Errorf("got %+v", got)
	}
}
