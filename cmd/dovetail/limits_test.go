//go:build linux && !race

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dovetail/dovetail"
)

// A limitCase is a call that could go on for long, or fill the memory.
type limitCase struct {
	call      string        // without --timeout
	timeout   time.Duration // 0 means a twentieth of a second
	statuses  []int         // with which it may end; nil means just that of a time-out
	mebibytes int           // the most that it may hold; 0 means smallProcess
}

// smallProcess is the program, a small problem, a budget of 16 MiB, and the garbage that
// the collector allows.
const smallProcess = 90

func limitCases() []limitCase {
	const long = 400 * time.Millisecond
	cases := []limitCase{
		{call: "estimate board.dlx"},
		{call: "count board.dlx --checkpoint board.checkpoint"},
		{call: "split board.dlx --shards 5000 --out job"},
		{call: "count dominoes.toml --size 40x40 --distinct"},
		{call: "series dominoes.toml --size NxN --to 60"},
		{call: "list dominoes.toml --size 40x40 --svg list.svg"},
		{call: "sat pigeons.cnf", statuses: []int{exitAnswered}}, // as in the SAT Competition, "unknown" is status 0
		{call: "encode dominoes.toml --size 900x900 --to cnf", mebibytes: 400},
		{call: "square cannonball.in", statuses: []int{exitLimit, exitBadInput}, mebibytes: 400},
		{call: "nim clusters.in --solver backtrack --pairs all"},
		{call: "work pigeons --shard 0 --solver backtrack"},
		{call: "check dominoes.toml model --size 900x900", mebibytes: 400},
		{call: "decode dominoes.toml model --size 900x900", mebibytes: 400},
		{call: "pieces slabs.toml --svg pieces.svg"},

		// Tables that fill quickly.
		{call: "count board.dlx --solver frontier --memory 16MiB", timeout: long},
		{call: "count board.dlx --solver bitset --memory 16MiB", timeout: long},
		// A node whose branches all die at once, and a step with very many moves.
		{call: "count dead.dlx --solver bitset", timeout: 2 * long, statuses: []int{exitLimit, exitAnswered}, mebibytes: 250},
		{call: "count wide.dlx --solver frontier --memory 16MiB", timeout: long, mebibytes: 130},
		// Answers that are larger than the budget. Those that are kept may take it once more, and their garbage as much again.
		{call: "sample dominoes.toml --size 10x10 --limit 9000000 --memory 16MiB", timeout: long},
		{call: "optimize parts.dlx --top 100000 --memory 16MiB", timeout: long},
		{call: "optimize parts.dlx --top 100000 --memory 16MiB --solver frontier", timeout: long, statuses: []int{exitLimit, exitBadInput}, mebibytes: 130},
		{call: "optimize parts.dlx --top 100000 --memory 16MiB --solver dlx", timeout: time.Minute, statuses: []int{exitBadInput}, mebibytes: 130},
		{call: "count dominoes.toml --size 2x10000 --each-option --memory 16MiB", timeout: time.Minute, statuses: []int{exitBadInput}},
	}
	for _, solver := range dovetail.Solvers() {
		for _, question := range []string{"solve pigeons.dlx", "list board.dlx", "count board.dlx", "count board.dlx --each-option",
			"count board.dlx --by 0", "sample board.dlx", "optimize pigeons.dlx", "explain pigeons.dlx", "solve pigeons.dlx --closest"} {
			c := limitCase{call: question + " --memory 16MiB --solver " + solver}
			if strings.Contains(question, "pigeons") { // which some see through
				c.statuses = []int{exitLimit, exitAnswered}
			}
			cases = append(cases, c)
		}
	}
	return cases
}

// TestLimits judges by CPU time. A process on one core cannot use more than the time that
// passes, so a loaded machine can hide an overrun, but cannot make one up.
func TestLimits(t *testing.T) {
	t.Parallel()
	dir := writeHardProblems(t)
	split := exec.CommandContext(t.Context(), "dovetail", strings.Fields("split pigeons.dlx --shards 1 --solver backtrack --out pigeons")...)
	split.Dir = dir
	if messages, err := split.CombinedOutput(); err != nil {
		t.Fatalf("split: %v\n%s", err, messages)
	}
	for _, c := range limitCases() {
		t.Run(c.call, func(t *testing.T) {
			t.Parallel()
			timeout := cmp.Or(c.timeout, 50*time.Millisecond)
			command := exec.CommandContext(t.Context(), "dovetail", append(strings.Fields(c.call), "--timeout", timeout.String())...)
			var messages bytes.Buffer
			command.Dir, command.Stderr, command.Env = dir, &messages, append(os.Environ(), "GOMAXPROCS=1")
			peak := runMeasured(t, command, timeout+30*time.Second)
			state := command.ProcessState
			if c.statuses == nil {
				c.statuses = []int{exitLimit}
			}
			if !slices.Contains(c.statuses, state.ExitCode()) {
				t.Errorf("%v, want one of %v\n%s", state, c.statuses, &messages)
			}
			if used := state.UserTime() + state.SystemTime(); used > timeout+600*time.Millisecond {
				t.Errorf("it used %v of CPU time under --timeout %v", used, timeout)
			}
			if most := cmp.Or(c.mebibytes, smallProcess); peak > most {
				t.Errorf("it held %d MiB, want at most %d", peak, most)
			}
		})
	}
}

// runMeasured returns a command's peak memory in MiB. The figure that the kernel gives at
// the end will not do, since that starts from the parent's.
func runMeasured(t *testing.T, command *exec.Cmd, patience time.Duration) (peak int) {
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	ended, late := make(chan struct{}), time.After(patience)
	go func() {
		_ = command.Wait() // the caller sees its status
		close(ended)
	}()
	for ticks := time.Tick(10 * time.Millisecond); ; {
		select {
		case <-ended:
			return peak
		case <-late:
			_ = command.Process.Kill() // the caller sees its status
		case <-ticks:
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
			_, line, _ := strings.Cut(string(status), "VmHWM:")
			var kibibytes int
			_, _ = fmt.Sscan(line, &kibibytes) // it stays 0 if the process has just ended
			peak = max(peak, kibibytes>>10)
		}
	}
}

// The runtime takes over half of this address space, and each thread more.
func TestAddressSpaceLimit(t *testing.T) {
	t.Parallel()
	for _, solver := range dovetail.Solvers() {
		queens, want := 10, "724\n" // OEIS A000170
		if solver == "sat" || solver == "frontier" {
			queens, want = 8, "92\n"
		}
		script := fmt.Sprintf("ulimit -v 2000000; dovetail gen queens %d | (sleep 0.05; cat) | dovetail count --threads 8 --solver %s", queens, solver)
		command := exec.CommandContext(t.Context(), "sh", "-c", script)
		command.Env = append(os.Environ(), "GOMAXPROCS=32")
		if got, err := command.CombinedOutput(); err != nil || string(got) != want {
			t.Errorf("%s: got %q and %v", script, got, err)
		}
	}
}

func writeHardProblems(t *testing.T) (dir string) {
	dir = t.TempDir()
	r := rand.New(rand.NewPCG(1, 1))
	names := func(w *bytes.Buffer, prefix string, n int) {
		for i := range n {
			fmt.Fprintf(w, "%s%d ", prefix, i)
		}
	}
	const holes = 13
	for name, write := range map[string]func(w *bytes.Buffer){
		"dominoes.toml": func(w *bytes.Buffer) { fmt.Fprint(w, "[[piece]]\nsize = [1, 2]\ncount = \"any\"\n") },
		"cannonball.in": func(w *bytes.Buffer) { // squares of 1 to 24 have the area of one of 70, and do not fill it
			fmt.Fprintln(w, "1\n24 70")
			for s := 1; s <= 24; s++ {
				fmt.Fprintln(w, 4, 0, 0, s, 0, s, s, 0, s)
			}
		},
		"model": func(w *bytes.Buffer) { fmt.Fprint(w, "s SATISFIABLE\nv 1 0") },
		"slabs.toml": func(w *bytes.Buffer) {
			fmt.Fprint(w, "[board]\nsize = [250, 250]\n", strings.Repeat("[[piece]]\nsize = [250, 250]\n", 500))
		},
		"clusters.in": func(w *bytes.Buffer) { // 42 single points, against 40 and a domino
			fmt.Fprintln(w, "1\n90 3 42")
			for _, last := range []string{"0 2 2 2", "0 2 1 2"} {
				for x := range 40 {
					fmt.Fprint(w, 2*x, " 0 ")
				}
				fmt.Fprintln(w, last)
			}
		},
		"board.dlx": func(w *bytes.Buffer) {
			const side = 36
			names(w, "", side*side)
			for cell := range side * side {
				if cell%side > 0 {
					fmt.Fprint(w, "\n", cell-1, " ", cell)
				}
				if cell >= side {
					fmt.Fprint(w, "\n", cell-side, " ", cell)
				}
			}
		},
		"pigeons.dlx": func(w *bytes.Buffer) {
			names(w, "p", holes+1)
			fmt.Fprint(w, "| ")
			names(w, "h", holes)
			for k := range (holes + 1) * holes {
				fmt.Fprintf(w, "\np%d h%d |%d", k/holes, k%holes, r.IntN(100))
			}
		},
		"pigeons.cnf": func(w *bytes.Buffer) {
			fmt.Fprintln(w, "p cnf", (holes+1)*holes, holes+1+(holes+1)*holes*holes/2)
			for p := range holes + 1 {
				for h := 1; h <= holes; h++ {
					fmt.Fprint(w, p*holes+h, " ")
				}
				fmt.Fprintln(w, 0)
				for k := range p * holes {
					fmt.Fprintln(w, -(k + 1), -(p*holes + k%holes + 1), 0)
				}
			}
		},
		"parts.dlx": func(w *bytes.Buffer) {
			names(w, "a", 1000)
			for k := range 3000 {
				fmt.Fprintf(w, "\na%d |%d", k/3, r.IntN(100))
			}
		},
		"dead.dlx": func(w *bytes.Buffer) { // each option has two of a0, a1 and a2
			names(w, "a", 3)
			names(w, "x", 24)
			for k := range 150_000 {
				fmt.Fprintf(w, "\na%d a%d", k%3, (k+1)%3)
				for group := range 6 {
					fmt.Fprintf(w, " x%d", 4*group+r.IntN(4))
				}
			}
		},
		"wide.dlx": func(w *bytes.Buffer) {
			names(w, "a", 3)
			fmt.Fprint(w, "| ")
			names(w, "x", 1000)
			for k := range 60_000 {
				fmt.Fprintf(w, "\na%d x%d x%d", k%3, r.IntN(500), 500+r.IntN(500))
			}
		},
	} {
		var text bytes.Buffer
		r = rand.New(rand.NewPCG(1, 1))
		write(&text)
		if err := os.WriteFile(filepath.Join(dir, name), append(text.Bytes(), '\n'), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
