package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dovetail/dovetail/internal/serve"
)

// A transcript is all that a command gives.
type transcript struct {
	stdout, stderr, file string
	status               int
}

// ask sends requests all at once, and returns a transcript for each.
func ask(t *testing.T, a *answerer, requests ...map[string]any) []transcript {
	var in, out bytes.Buffer
	for id, r := range requests {
		r["id"] = id
		if err := json.NewEncoder(&in).Encode(r); err != nil {
			t.Fatal(err)
		}
	}
	if err := (serve.Server{Run: a.answer, MaxLine: 1 << 20, Linger: time.Hour}).Serve(t.Context(), &in, &out); err != nil {
		t.Fatal(err)
	}
	all := make([]transcript, len(requests))
	for line := range bytes.Lines(out.Bytes()) {
		var r struct {
			ID, Exit                             int
			Answer                               json.RawMessage
			Text, Warning, Note, Error, Contents string
		}
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		got := &all[r.ID]
		got.stdout, got.file, got.status = got.stdout+r.Text+string(r.Answer), got.file+r.Contents, r.Exit
		if r.Answer != nil {
			got.stdout += "\n"
		}
		if r.Warning != "" {
			r.Note = "warning: " + r.Warning
		}
		if r.Note+r.Error != "" {
			got.stderr += r.Note + r.Error + "\n"
		}
	}
	return all
}

// The same lines run twice over, and side by side, so that any state that they shared would show.
func TestARequestGivesWhatTheCommandDoes(t *testing.T) {
	const problem = "a b c\na b |3\nc |1\na |1\nb c |1\n"
	testdata, _ := filepath.Abs("../../testdata")
	var requests []map[string]any
	var want []transcript
	for _, c := range [][2]string{
		{"solve --solver dlx", problem},
		{"list --json --solver dlx", problem},
		{"count --each-option", problem},
		{"count", "a | x\na\nx\n"},
		{"optimize --top 3 --json", problem},
		{"sample --limit 4 --seed 7 --json --brief", problem},
		{"explain --without 0,2", problem},
		{"encode --to cnf", problem},
		{"encode", problem},
		{"encode --to dlx --no-costs --with 1", problem},
		{"encode --to dlx --costs --with 2", problem},
		{"check", ""},
		{"check $/soma.dlx", "nothing"},
		{"count", "a b\nc\n"},
		{"count $/soma.dlx $/missing.dlx $ --json", ""},
		{"sat", "p cnf 1 2\n1 0\n-1 0\n"},
		{"count $/puzzles/soma.toml --distinct --mirrors apart", ""},
		{"solve $/puzzles/tangram.toml --solver dlx --svg OUT", ""},
		{"solve $/puzzles/dominoes-8x8.toml --size 3x3", ""},
		{"solve --from toml --threads 1 --certificate OUT", "[board]\ncells = '''\n.###\n####\n####\n###.\n'''\n[[piece]]\nsize = [1, 2]\ncount = 'any'\n"},
		{"series $/puzzles/dominoes-8x8.toml --size 2xN --to 5 --recurrence", ""},
		{"pieces $/puzzles/house.toml", ""},
		{"square $/square-sample.in --solver sat --svg OUT", ""},
		{"nim $/nim-sample.in --json --svg OUT", ""},
		{"nim $/nim-sample.in --json --svg OUT", ""},
		{"gen square 5 --seed 3", ""},
		{"count --help", ""},
		{"version", ""},
		{"frobnicate", ""},
	} {
		args := strings.Fields(c[0])
		for i := range args {
			args[i] = strings.Replace(args[i], "$", testdata, 1)
		}
		var stdout, stderr bytes.Buffer
		alone := exec.Command("dovetail", args...)
		alone.Dir, alone.Stdin, alone.Stdout, alone.Stderr = t.TempDir(), strings.NewReader(c[1]), &stdout, &stderr
		if err := alone.Run(); alone.ProcessState == nil {
			t.Fatal(err)
		}
		file, _ := os.ReadFile(filepath.Join(alone.Dir, "OUT"))
		if strings.Contains(c[0], "OUT") && len(file) == 0 {
			t.Errorf("%s wrote nothing: %s", c[0], &stderr)
		}
		want = append(want, transcript{stdout.String(), strings.ReplaceAll(stderr.String(), "dovetail: ", ""), string(file), alone.ProcessState.ExitCode()})
		requests = append(requests, map[string]any{"args": args, "input": c[1], "files": map[string]any{"OUT": nil}})
	}
	a := new(answerer)
	for range 2 {
		for i, got := range ask(t, a, requests...) {
			if got != want[i] {
				t.Errorf("%v:\ngot  %+v\nwant %+v", requests[i]["args"], got, want[i])
			}
		}
	}
}

func TestAPageReachesNoFileAndNoProgram(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("private.dlx", []byte("a\na\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"count private.dlx":                   "not among the request's files",
		"count -- p.toml private.dlx":         "not among the request's files",
		"check p.toml private.dlx":            "not among the request's files",
		"decode p.toml private.dlx":           "not among the request's files",
		"gen shuffle private.dlx":             "not among the request's files",
		"solve p.toml --proof=x":              "cannot use --proof",
		"count p.toml --checkpoint x":         "cannot use --checkpoint",
		"count p.toml --memory 9GiB":          "cannot use --memory",
		"solve --solver sat --sat-command sh": "cannot use --sat-command",
		"bench private.dlx":                   "cannot run",
		"split p.toml --shards 1":             "cannot run",
		"--json bench":                        "cannot run",
		"solve p.toml --svg private.dlx":      "",
	} {
		files := map[string]string{"p.toml": "[board]\nsize = [1, 1]\n[[piece]]\nsize = [1, 1]\n"}
		got := ask(t, &answerer{confined: true}, map[string]any{"args": strings.Fields(line), "files": files})[0]
		if !strings.Contains(got.stderr, want) || (want == "") != strings.HasPrefix(got.file, "<svg") {
			t.Errorf("%s: %+v", line, got)
		}
	}
	left, err := os.ReadDir(".")
	text, unread := os.ReadFile("private.dlx")
	if err := errors.Join(err, unread); err != nil || len(left) != 1 || string(text) != "a\na\n" {
		t.Errorf("the folder has %v, and the file %q: %v", left, text, err)
	}
}

// checkConfined goes by long names, so a short one or an alias would slip past it.
func TestEachFlagOfAPageHasOneName(t *testing.T) {
	var names []string
	for _, c := range newModel(nil).Model.Children {
		for _, flag := range c.Flags {
			if flag.Short != 0 || flag.Aliases != nil {
				t.Errorf("%s --%s has another name", c.Name, flag.Name)
			}
			if slices.Contains(pageCommands, c.Name) {
				names = append(names, flag.Name)
			}
		}
		if _, runs := reflect.TypeAssert[command](c.Target.Addr()); !runs {
			t.Errorf("%s is no command", c.Name)
		}
	}
	for _, name := range pageFlags {
		if !slices.Contains(names, strings.TrimPrefix(name, "no-")) {
			t.Errorf("no command of the page has --%s", name)
		}
	}
}

func BenchmarkSmallRequest(b *testing.B) {
	for name, seed := range map[string]int{"same": 0, "new": 1} {
		b.Run(name, func(b *testing.B) {
			requests, client := io.Pipe()
			answers, replies := io.Pipe()
			defer func() { _ = client.Close() }()
			go func() {
				_ = serve.Server{Run: new(answerer).answer, MaxLine: 1 << 20}.Serve(b.Context(), requests, replies)
			}()
			reply := make([]byte, 1000)
			for i := 0; b.Loop(); i++ {
				_, _ = fmt.Fprintf(client, `{"id":1,"args":["solve","--json","--brief","--timeout","%ds"],"input":[[1,2],[1],[3],[2,3]]}`+"\n", 9+i*seed)
				for n := 0; !bytes.HasSuffix(reply[:n], []byte(`"exit":0}`+"\n")); {
					n, _ = answers.Read(reply)
				}
			}
		})
	}
}
