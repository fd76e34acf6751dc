package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/dovetail/dovetail/cover/sat"
)

func TestMain(m *testing.M) {
	sat.UseWorkers() // a worker has a name of its own, for which testscript would run the tests
	testscript.Main(m, map[string]func(){"dovetail": main})
}

// TestScripts runs testdata/script. In a script, $TESTDATA is the repository's
// testdata folder, and "exits N PROGRAM ARGS" is exec with a required status.
func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", testdata)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Condition: condition,
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// condition knows [race], and what a script may need. In CI that must be there.
func condition(name string) (bool, error) {
	var missing error
	switch name {
	case "race":
		info, _ := debug.ReadBuildInfo()
		return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}), nil
	case "solvers":
		for _, program := range strings.Fields("minisat clasp z3 cryptominisat5 picosat cadical") {
			_, err := exec.LookPath(program)
			missing = errors.Join(missing, err)
		}
	default:
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return missing == nil || os.Getenv("CI") != "", nil
}
