package plan

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/internal/bench/gen"
)

func planOf(dir, text string) (*Plan, error) {
	e, err := Read(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	e.Dir = dir
	return e.Plan()
}

// Only the least size of each table is generated, since the largest take seconds.
func TestSuites(t *testing.T) {
	for _, name := range []string{"first", "quick", "full", "comparison"} {
		e, err := Suite(name)
		if err != nil {
			t.Fatal(err)
		}
		for i, g := range e.Instances {
			family, unknown := gen.Lookup(g.Family)
			sizes, err := numbers(g.Sizes)
			if unknown != nil || err != nil || slices.Max(sizes) > family.Size.Max {
				t.Fatalf("%s: the sizes of %s are %v (%v, %v)", name, g.Family, sizes, unknown, err)
			}
			e.Instances[i].Sizes = int64(sizes[0])
		}
		p, err := e.Plan()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, contest := range []string{"square", "nim"} {
			if !slices.ContainsFunc(p.Instances, func(in Instance) bool { return strings.HasPrefix(in.Family, contest) }) {
				t.Errorf("%s has no %s instance", name, contest)
			}
		}
	}
}

func TestInstances(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "[odd]*")
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	p, err := planOf(dir, "\ufeff"+strings.ReplaceAll(`
[[instances]]
family = "queens"
task = "count"
sizes = { from = 4, to = 9, step = 4 }
[[instances]]
family = "nim-equal"
params = { answer = "no" }
pairs = "all"
sizes = [3, 2]
seeds = 7
[[instances]]
files = ["*.dlx"]
answer = 2
`, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, in := range p.Instances {
		c, err := in.Open(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		problem, _, err := in.Encode(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, fmt.Sprintf("%s: %s, %s, %d options", in.Name, in.Task, in.Known, problem.NumOptions()))
	}
	want := []string{
		"queens 4: count, 2, 16 options",
		"queens 8: count, 92, 64 options",
		"nim-equal answer=no pairs=all 2 seed 7: solve, unsat, 12 options",
		"nim-equal answer=no pairs=all 3 seed 7: solve, unsat, 24 options",
		"two.dlx: solve, 2, 3 options",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

const queens = "\n[[instances]]\nfamily = 'queens'\n"

func mistakes() map[string]string {
	const sound = queens + "sizes = 4\n"
	return map[string]string{
		"":                                       "no [[instances]]",
		"\ntimeut = '1s'":                        `line 2: unknown key "timeut"`,
		"version = 2\nnovel = 1":                 "format version 2",
		"timeout = 10":                           "line 1",
		"timeout = '10'" + sound:                 "a time like 10s",
		"memory = '4'" + sound:                   "a size like 4GiB",
		"repeats = 0" + sound:                    "at least 1",
		"repeats = 1000000000000" + sound:        "too large",
		"shuffles = 9223372036854775807" + sound: "too large",

		queens:                                           "line 2: a family needs sizes",
		sound + queens + "sizes = [4]":                   `line 6: the instance "queens 4" is given twice`,
		queens + "sizes = [4.5]":                         "sizes: give a whole number",
		queens + "sizes = {from = 9, to = 4}":            "sizes: a range is",
		queens + "sizes = {from = 1, to = 4, by = 2}":    "sizes: a range is",
		queens + "sizes = {from = 1, to = 100000000000}": "too large",
		queens + "sizes = 1000000":                       "too large",
		sound + "seeds = [1, 2]":                         "takes no seeds",
		sound + "params = {width = 3}":                   "unknown parameter",
		sound + "pairs = 'all'":                          "only for Nim",
		sound + "task = 'list'":                          "solve or count",
		sound + "answer = true":                          "sat, unsat or a count",
		"[[instances]]\nsizes = 4":                       "line 1: give either a family or files",
		sound + "[[instances]]\nfamily = 'latin'\nlabel = 'queens'\ntask = 'count'\nsizes = 4": "two different instances",

		"instances = [{files = ['none*.dlx']}]": "none*.dlx",

		"solver = [{engine = 'dlx'}]" + sound:                                        "no name",
		"solver = [{name = 'dlx'}, {name = 'dlx'}]" + sound:                          "given twice",
		"solver = [{name = 'dlx', amo = 'product'}]" + sound:                         "no use for",
		"solver = [{name = 'dlx', disable = ['memo']}]" + sound:                      "no use for",
		"solver = [{name = 'x', disable = ['magic']}]" + sound:                       "magic",
		"solver = [{name = 'sat', amo = 'best'}]" + sound:                            "unknown at-most-one",
		"solver = [{name = 'auto', symmetry = 'no'}]" + sound:                        "on or off",
		"solver = [{name = 'x', dlx_command = './absent'}]" + sound:                  "absent",
		"solver = [{name = 'x', dlx_command = 'true', threads = 2}]" + sound:         "on that command line",
		"solver = [{name = 'x', dlx_command = 'true', count_pattern = 'n'}]" + sound: "needs brackets",
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range mistakes() {
		if _, err := planOf(".", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

// FuzzRead stops short of Plan, which would open files and make large instances.
func FuzzRead(f *testing.F) {
	for text := range mistakes() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Read(strings.NewReader(text))
		if err != nil {
			return
		}
		if limits, err := e.limits(); err == nil && (limits.Timeout <= 0 || limits.Memory <= 0) {
			t.Errorf("the limits are %v", limits)
		}
		for _, g := range e.Instances {
			if sizes, err := numbers(g.Sizes); err == nil && (sizes[0] < 0 || !slices.IsSorted(sizes)) {
				t.Errorf("the sizes are %v", sizes)
			}
		}
	})
}
