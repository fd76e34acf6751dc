package cover_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/covertest"
)

const clean = "a 2|b 0:3|c | x y\na b x:red\nb c y\n"

func TestReadsTextAsPeopleSaveIt(t *testing.T) {
	for _, dlx := range []string{
		clean,
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		strings.ReplaceAll(clean, " ", "\t  "),
		strings.ReplaceAll(clean, " ", "\u00a0"),
		strings.TrimSpace(clean),
		"| a comment\n\n  |another\n" + strings.ReplaceAll(clean, "\n", "\n \n| "+strings.Repeat("long", 100_000)+"\n"),
		strings.Replace(clean, "a 2|b", "1|a 2:2|b", 1),
	} {
		if got := covertest.Text(covertest.Parse(t, dlx)); got != clean {
			t.Errorf("%.60q reads as %q", dlx, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for dlx, want := range map[string]string{
		"":                        "empty",
		"| only a comment":        "empty",
		"a\n\nb":                  `line 3: unknown item "b"`,
		"a a":                     `line 1: item "a" is declared twice`,
		"a | a":                   "declared twice",
		"a\na a":                  `line 2: item "a" is twice in one option`,
		"a | x\na x:1 x:1":        "twice in one option",
		"a\na:red":                "primary, so it cannot have a colour",
		"a | x\na x:":             "colour",
		"a | x | y":               "a second '|'",
		"3:2|a":                   "the lower bound 3 is above the upper bound 2",
		"0|a":                     "the upper bound is 0",
		"-1:2|a":                  "negative",
		"a|x":                     "needs a space before it",
		"2|":                      "name",
		"a:b":                     "name",
		"a | 2|x":                 "cannot have bounds",
		"99999999999999999999|a":  "too large",
		"caf\xe9\ncaf\xe8":        "unknown item",
		"a\n\x1b[2J" + "\x01\x01": `\x1b[2J\x01`,
	} {
		if _, err := cover.ReadDLX(strings.NewReader(dlx)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", dlx, err, want)
		}
	}
}

func TestWarnsOfOptionsThatAreNeverChosen(t *testing.T) {
	got := covertest.Parse(t, "a | x\na\n"+strings.Repeat("x\n", 100)).Warnings()
	if len(got) != 6 || !strings.HasPrefix(got[0], "line 3:") || !strings.HasPrefix(got[5], "95 more") {
		t.Errorf("warnings: %q", got)
	}
}

func TestCheck(t *testing.T) {
	p := covertest.Parse(t, "a 0:2|b | x\na\nb x:1\nb x:1\nb x:2\nb x\nx\nb\na")
	for want, solutions := range map[string][]cover.Solution{
		"":               {{0}, {2, 0, 1}, {0, 4, 6}},
		"no option":      {{-1}, {8}},
		"chosen twice":   {{0, 6, 6}},
		"no primary":     {{0, 5}},
		"one colour":     {{0, 1, 3}, {0, 1, 4}, {0, 4, 1}},
		"covered 0":      {{}},
		`"a" is covered`: {{0, 7}},
		"covered 3":      {{0, 1, 2, 6}},
	} {
		for _, s := range solutions {
			if err := p.Check(s); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%v: got %v, want %q", s, err, want)
			}
		}
	}
}

func TestBuilder(t *testing.T) {
	var b cover.Builder
	a := b.Primary("a")
	b.Option(a)
	b.Grow(2, 10)
	first, _ := b.Build()
	b.Option(a, b.Primary("b"))
	if got := covertest.Text(first); got != "a\na\n" {
		t.Errorf("a built problem changed to %q", got)
	}
	b.Option(cover.Entry{Item: 7})
	b.Primary("two words")
	if _, err := b.Build(); err == nil || !strings.Contains(err.Error(), "did not make") {
		t.Errorf("got %v, want the first mistake", err)
	}
	if _, err := cover.ReadDLX(strings.NewReader("3000000000|a")); !errors.Is(err, cover.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestWrittenTextHasTheSameSolutions(t *testing.T) {
	for p, want := range covertest.Small {
		if got := covertest.BruteForce(covertest.Parse(t, covertest.Text(p))); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%v, want %v\n%s", got, want, covertest.Text(p))
		}
	}
	var b cover.Builder
	b.Secondary("none")
	b.Option()
	p, _ := b.Build()
	if got := covertest.Text(p); got != "0:1|none_ | none empty\nempty\n" {
		t.Errorf("got %q", got)
	}
}

func FuzzReadDLX(f *testing.F) {
	f.Add(clean)
	f.Add(" \xff\xfe") // a first name that looks like a byte-order mark
	f.Add("\xff\xfea\x00\n\x00a\x00")
	f.Fuzz(func(t *testing.T, dlx string) {
		p, err := cover.ReadDLX(strings.NewReader(dlx))
		if err != nil {
			return
		}
		written := covertest.Text(p)
		if again := covertest.Text(covertest.Parse(t, written)); again != written {
			t.Errorf("%q is written as %q, and then as %q", dlx, written, again)
		}
	})
}

func TestBuildersOfOneProblemAreApart(t *testing.T) {
	p := covertest.Parse(t, "a b | x\na x:red\nb\nb x\n")
	x, _ := p.FindItem("x")
	first, second := p.Builder(), p.Builder()
	first.Option(first.Primary("c"), first.Colored(x, "red"))
	second.Option(second.Primary("d"), second.Colored(x, "blue"))
	for b, want := range map[*cover.Builder]int{first: 1, second: 0} {
		q, err := b.Build()
		if err != nil || len(covertest.BruteForce(q)) != want {
			t.Errorf("%v, or not %d solutions:\n%s", err, want, covertest.Text(q))
		}
	}
	if _, found := p.FindItem("c"); found || p.NumOptions() != 3 {
		t.Error("a builder changed its problem")
	}
	first.Primary("a")
	if _, err := first.Build(); err == nil {
		t.Error("an old name was declared again")
	}
}
