package plan

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/bench/gen"
	"github.com/dovetail/dovetail/internal/bench/record"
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
	for _, name := range SuiteNames() {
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
		if name == "field" { // its tables differ only in their sizes, and it has no contest
			continue
		}
		p, err := e.Plan()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if !slices.ContainsFunc(p.Instances, func(in Instance) bool { return in.Shuffles > 0 }) {
			t.Errorf("%s has no shuffle", name)
		}
		for _, contest := range []string{"square", "nim"} {
			if !slices.ContainsFunc(p.Instances, func(in Instance) bool { return strings.HasPrefix(in.Generator, contest) }) {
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

// In each file, the line that is to be named ends in a #.
func TestMistakesNameTheirLine(t *testing.T) {
	const coloring = "timeout = '1s'\n\n[[instances]]\nfamily = 'coloring'\nsizes = 30\n"
	const second = "[[solver]]\nname = 'dlx'\n[[solver]]\nname = 'b'\n"
	for text, want := range map[string]string{
		"\ntimeout = 10 #\n" + coloring[15:]:     "timeout must be text",
		"\nrepeats = 0 #\n" + coloring:           "at least 1",
		"suites = [\n'first',\n'quik', #\n]":     "unknown suite",
		coloring + "params = { edge = 3 } #":     "unknown parameter",
		coloring + "params.vertices = 3 #":       "give it as sizes",
		coloring + "params.edges = [] #":         "empty",
		coloring + "params.edges = [9, 9.0] #":   "given twice",
		coloring + "params.degree = 4.0001 #":    "three decimals",
		coloring + "params.degree = nan #":       "give a number",
		coloring + "copies = 'apart' #":          "only for puzzles",
		coloring + "assemble = true #":           "only for Nim",
		coloring + "shuffles = -1 #":             "negative",
		coloring + "name = 'x' #\nseeds = [1,2]": "given twice",

		coloring + "params.edges = {from = 9, to = 5} #":                              "empty",
		coloring + "params.edges = {from = 1, to = 1e18} #":                           "too large",
		coloring + "params.edges = {from = 5, to = 9, step = 0.5} #":                  "not an integer",
		coloring + "[instances.params]\ncolors = 3\noptions = ['edges', 'edge'] #":    "vertices or edges",
		coloring + queens + "sizes = 4\n[instances.params.width] #\nfrom = 1\nto = 3": "only a size",

		"[[instances]]\nfiles = [\n'testdata/two.dlx',\n'absent.dlx', #\n]":     "absent.dlx",
		"[[instances]]\nfiles = ['testdata/two.dlx']\nsizes = [1, 2] #":         "2 sizes for 1 files",
		"[[instances]]\nfiles = ['testdata/two.dlx']\nsize_pattern = '(\\d)' #": "no whole number",

		second + "disable = ['lerning'] #":                              "lerning",
		second + "engine = 'dlx'\namo = 'product' #":                    "no use for amo",
		second + "dlx_command = 'true'\ndlx_solve_command = './none' #": "none",
		second + "dlx_command = 'true'\nversion = 2 #":                  "version must be text",
		"solver = [\n{name = 'dlx'},\n{name = 'gophersat'}, #\n]":       "not one of",
	} {
		before, _, _ := strings.Cut(text, "#")
		line := fmt.Sprintf("line %d: ", 1+strings.Count(before, "\n"))
		if _, err := planOf(".", text); err == nil || !strings.HasPrefix(err.Error(), line) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s%s", text, err, line, want)
		}
	}
}

func TestSweepsAndLabels(t *testing.T) {
	p, err := planOf("testdata", `instances = [
  { family = "coloring", sizes = 9, params = { degree = { from = 0.1, to = 0.3, step = 0.1 }, colors = [2] } },
  { family = "coloring", sizes = 9, params = { edges = [8, 6], options = ["edges", "vertices"], colors = 2 } },
  { files = ["two.dlx"], label = "mine", sizes = 7, size_name = "rows" },
]`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, in := range p.Instances {
		got = append(got, fmt.Sprintf("%s: %s: %d %s", in.Family, in.Swept(), in.Size, in.SizeName))
	}
	want := []string{
		"coloring colors=2 by degree: degree=0.1: 9 vertices",
		"coloring colors=2 by degree: degree=0.2: 9 vertices",
		"coloring colors=2 by degree: degree=0.3: 9 vertices",
		"coloring colors=2 by edges and options: edges=8 options=edges: 9 vertices",
		"coloring colors=2 by edges and options: edges=8 options=vertices: 9 vertices",
		"coloring colors=2 by edges and options: edges=6 options=edges: 9 vertices",
		"coloring colors=2 by edges and options: edges=6 options=vertices: 9 vertices",
		"mine: : 7 rows",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Whatever is said to be known of a generated instance must hold under the table's rules.
func TestKnownAnswersFollowTheRules(t *testing.T) {
	text := "instances = [{ family = 'squares', sizes = 4, copies = 'apart', task = 'count' }, { family = 'nim-assembly', sizes = 3 },"
	for _, rules := range []string{"moves = 'flip'", "moves = 'rotate'", "moves = 'fixed'", "assemble = true", "assemble = true, moves = 'fixed'"} {
		for _, family := range []string{"'nim', sizes = 3", "'nim-dense', sizes = 4"} {
			text += fmt.Sprintf("{ family = %s, seeds = {from = 1, to = 12}, params = { answer = ['yes', 'no'] }, %s },", family, rules)
		}
	}
	p, err := planOf(".", text+"]")
	if err != nil {
		t.Fatal(err)
	}
	known := 0
	for _, in := range p.Instances {
		c, err := in.Open(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		_, found, err := c.Solve(t.Context(), dovetail.Options{Threads: 1})
		if err != nil || in.Known != "" && found != (in.Known.Status() == record.Sat) {
			t.Errorf("%s is said to be %s, but found is %v (%v)", in.Name, in.Known, found, err)
		}
		if in.Known != "" {
			known++
		}
	}
	if known < len(p.Instances)/2 {
		t.Errorf("only %d of %d are known", known, len(p.Instances))
	}
}

func TestAblationsAndNamesWithCommas(t *testing.T) {
	e, err := Read(strings.NewReader(`solver = [
  { name = "auto, less", disable = ["memo"] }, { name = "auto" }, { name = "least", disable = ["memo", "learning"] },
  { name = "other", disable = ["memo"], threads = 2 },
]`))
	if err != nil {
		t.Fatal(err)
	}
	if err := e.Choose(strings.Split("auto, less,auto,least,other,dlx", ","), Tuning{}); err != nil {
		t.Fatal(err)
	}
	all, err := e.solvers()
	var got []string
	for _, s := range all {
		got = append(got, s.Name+"/"+s.Ablates)
	}
	if want := []string{"auto, less/auto", "auto/", "least/auto", "other/", "dlx/"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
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
