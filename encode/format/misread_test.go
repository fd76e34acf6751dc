package format_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/encode/format"
	"github.com/dovetail/dovetail/internal/covertest"
)

// outcome returns the number of a file's solutions, or why it is refused.
func outcome(t *testing.T, data string, o format.Options) string {
	t.Helper()
	file, err := format.Read(strings.NewReader(data), o)
	if err != nil {
		return "refused: " + err.Error()
	}
	p := file.Problem
	if file.Puzzle != nil {
		e, err := file.Puzzle.Encode(t.Context())
		if err != nil {
			return "refused: " + err.Error()
		}
		p = e.Problem()
	}
	n := 0
	for _, err := range (dlx.Solver{}).All(t.Context(), p) {
		if err != nil {
			t.Fatal(err)
		}
		n++
	}
	return strconv.Itoa(n)
}

// wantOutcome takes a count, or a part of a refusal.
func wantOutcome(t *testing.T, data string, o format.Options, want string) {
	t.Helper()
	got := outcome(t, data, o)
	_, notCount := strconv.Atoi(want)
	if got != want && (notCount == nil || !strings.Contains(got, want)) {
		t.Errorf("%s, %q: got %s, want %s", o.Name, data, got, want)
	}
}

func sample(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../testdata/faults/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, want := range map[string]string{
		"cut-between-blocks.dlx.xz": "cut short", "cut-in-index.xc.xz": "cut short", "truncated.cnf": "the input ends after 1 of the 2 clauses",
		"colour-by-colon.json": `{"item": "van", "color": "north"}`, "surrogates.json": "surrogate", "tuple-float.json": "2", "at-least-once.json": "5",
		"comment-after-items.txt": "--from cover", "cost-first.dlx": "line 2: ", "one-line-sudoku.txt": "--from sudoku", "model.mps": "MPS",
		"hash-row-label.csv": "2", "hash-names.csv": "0", "title-in-b1.csv": "1", "named-index-two-columns.csv": "may be the names 0 and 1",
		"pandas-nan.csv": "2", "wrapped-name.csv": "1", "semicolon-in-name.csv": "1", "excel-ansi.csv": "1", "width-first.txt": "--from matrix",
		"coordinates.toml": "2", "latin1-comment.xmpuzzle": "4",
	} {
		wantOutcome(t, sample(t, name), format.Options{Name: name}, want)
	}
	wantOutcome(t, sample(t, "width-first.txt"), format.Options{Format: "matrix"}, "2")
	wantOutcome(t, sample(t, "at-least-one.toml"), format.Options{Format: "toml", Sides: []int{3, 5}}, "1")
	wantOutcome(t, sample(t, "truncated.cnf"), format.Options{}, "--from cnf")
	wantOutcome(t, "0,1\n1,0", format.Options{Format: "matrix", IgnoreHeader: true}, "--ignore-header is for")
	wantOutcome(t, "a\na", format.Options{IgnoreHeader: true}, "1") // as in count *.cnf *.dlx
	for _, name := range []string{"truncated.cnf", "cut-in-index.xc.xz"} {
		if got := outcome(t, sample(t, name), format.Options{Name: name}); strings.Contains(got, "--from") {
			t.Errorf("%s is only cut short, but gives %s", name, got)
		}
	}
	p := read(t, "m.csv", sample(t, "excel-ansi.csv")).Problem
	if got := p.Item(0).Name + " " + p.Item(1).Name; got != `M\xfcller M\xf6ller` {
		t.Errorf("the names are %q", got)
	}
}

func TestOtherSlipsOfTheSameKinds(t *testing.T) {
	const board = "[board]\nsize = [2, 2]\n[[piece]]\ncount = 2\n"
	for name, cases := range map[string][][2]string{
		"m.csv": {
			{"#1,1,0\n#2,0,1\n#3,1,1", "2"},
			{"bus,a,b\n#1,1,0\n#2,0,1\n#3,1,1", "2"},
			{"#,a,b\n1,1,0\n2,0,1", "1"},
			{"# a,b\n1,\n1,", "0"},
			{"# it's 5\" wide, really\na,b\n1,1\n#1,1\n# 1,1\n# the end, really", "1"},
			{"# 1 2\n# part 1\n1 1 0\n# part 2\n0 0 1\n# 0 0 1", "1"},
			{"A,1,0\n\"# 7\",0,1", "1"},
			{"A,1,0\n# 7,0,1", "line 2 may be a comment or a row"},
			{"A,1,0\n#7,0,l", `"l" is neither`},
			{"A,1,0\n#7,0,1,", "line 2 has 4 cells"},
			{"A,1,0\n#7 \"fast\",0,1", "line 2"},
			{"yes,1,0\nno,0,1", `"yes" is neither`},
			{"Unnamed: 0,a,b\n0,1,0\n1,0,1\n2,1,1", "2"},
			{"1,0\n#7,1", `"#7" is neither`},
			{"Shift plan\n\n,,March\na,b,c\n1,1,1", "1"},
			{",,\n,a,b\n,1,0\n,0,1", "1"},
			{",,a,b\n,A,1,0\n,B,0,1", "1"},
			{",Plan,March\n1,1,0\n0,1,0\n0,0,1", "column 1 has 0s or 1s, but no name"},
			{",Plan\n0,1\n1,1", "may be a title"},
			{",0,1\n0,1,0\n1,0,1", "1"},
			{",a,b\n7,1,0\n3,0,1", "1"},
			{"0,1\n1.0,0.0\n0.0,1.0", "1"},
			{"0,1\n1,0\n0,1", "2"},
			{"0,1\n1.0,\n,1.0", "1"},
			{"set,0,1,2\nA,1,1,1", "1"},
			{"set,1,2\nA,1,1\nB,1,1", "2"},
			{"1,5,9\n1,1,1", "1"},
			{"A,1,l\nB,1,1", `"l" is neither`},
			{"NA,EU\n1,NA\nNA,1", "1"},
			{"a,b\n1,NA\n0,1", `"NA" is neither`},
			{"Nan,1,0\nInf,0,1", "1"},
			{"\"Mon\n#1\",\"say \"\"hi\"\"\"\n1,1", "1"},
			{"a\tb,c\n1,1", "1"},
			{"Mon; x,1,0\nTue; y,0,1", "1"},
			{"a,b\n1,0,\n0,1,", "1"},
			{"a,b\n1,0,1\n0,1,0", "2 names, but there are 3 columns"},
			{"1,,1\n1,,", "column 2 is empty"},
			{"a,b,c\n110\n001", "1"},
			{"2 3\n1 1 0\n0 0 1", "1"},
			{"5 3\n1 1 0\n0 0 1", "2 names"},
			{"2\n1 0\n0 1\n1 1", "2"},
			{"only\n1\n1", "2"},
			{"a,b\n1,0\nTotal,1", `"Total" is neither`},
			{"a b c\na b\nc", "--from dlx"},
		},
		"s.json": {
			{`{"secondary": ["van"], "options": [["a", ["van", "north"]]]}`, `{"item": "van", "color": "north"}`},
			{`{"secondary": ["8:00"], "options": [["a", "8:00:x"]]}`, `{"item": "8:00", "color": "x"}`},
			{`{"items": ["van:north"], "secondary": ["van"], "options": [["van:north"]]}`, "1"},
			{`[["a", "|7"]]`, `"cost": 7`},
			{`{"items": ["a", "|", "x"], "options": [["a"]]}`, `"secondary"`},
			{`[[[[1e0, -0.0], "é"]], [[[1, 0], "\u00e9"]]]`, "2"},
			{`[[0.5], [0.50], [5e-1]]`, "3"},
			{`[[1e20], [100000000000000000000]]`, "2"},
			{`[[9007199254740993], [9007199254740992.0]]`, "1"},
			{`[[[1, 2]], [[12]], [["1", 2]], [[[1], 2]]]`, "1"},
			{`[[["\udc80"]], [["\udc81"]]]`, "surrogate"},
			{`[["\ud83d\ude00", "\ufffd"], ["😀", "` + "\ufffd" + `"]]`, "2"},
			{`[[1e999999999]]`, "digits"},
			{`{"secondary": ["x"], "options": [["a", {"item": "x", "color": [1]}], ["b", {"item": "x", "color": [1.0]}]]}`, "1"},
			{`{"secondary": ["x"], "options": [["a", {"item": "x", "color": 1}], ["b", {"item": "x", "color": "1"}]]}`, "both with quotes"},
			{`{"items": [{"name": "a", "min": 0.0, "max": 2.0}], "options": [["a"], ["a"], {"items": ["a"], "cost": 1e3}]}`, "7"},
			{`{"items": [{"name": "a", "min": 0, "max": null}], "options": [["a"], ["a"], ["a"]]}`, "8"},
			{`{"items": [{"name": "a", "min": 2}], "options": [["a"]]}`, "0"},
			{`{"items": [{"name": "a", "min": 0.5}], "options": []}`, "not a whole number"},
			{`{"options": [["a"]], "options": [["b"]]}`, "given twice"},
			{`{"options": [{"items": ["\\", "]:"], "\u0069tems" : ["b"]}]}`, "given twice"},
			{`[[["a\"],", 1e1, [ true ]]], [[ "\u0061\"],",10,[true]]], [["a\\", "b"], ["a\\\",\"b"]]]`, "2"},
		},
		"p.dlx": {
			{"a b\n|-3 a b\na b", "line 2: "},
			{"a | x\na\n  |2.5 a x:red", "line 3: "},
			{"|3 a\na b\n|3 a day\n| 3 a\n|a b\n|3\na b", "1"},
			{"a b # two items\na\nb", `"#" is in no option`},
			{"a b %two\na\nb", `"%two" is in no option`},
			{"a b //two\na\nb", "--from cover"},
			{"a 1|#\na", "0"},
			{"#1 #2\n#1", "0"},
			{"# a\n# a", "1"},
			{"| see // this\na b", "0"},
			{"1,1\n1,1", "--from matrix"},
			{"110\n011", "--from matrix"},
			{"....\n....\n....\n....", "--from sudoku"},
			{"Grid 01\n12|..\n3.|..\n--+--\n..|4.\n.3|.1", "--from sudoku"},
			{"1000\n1..4.4....4.4..1 2.3\n", "--from sudoku"},
			{"1\n1 1\n4 0 0 1 0 1 1 0 1", "--from square"},
			{"1\n3 3 1\n0 0\n2 2", "--from nim"},
			{"Minimize\n obj: x\nSubject To\n c: x = 1\nEnd", "LP"},
			{"+1 x1 +1 x2 = 1 ;", "OPB"},
			{"p wcnf 2 1 10\n10 1 2 0", "WCNF"},
			{"c new\nh 1 2 0\n3 -1 0", "WCNF"},
			{"NAME T\nROWS\n N COST", "MPS"},
			{"PK\x03\x04", ".xlsx"},
		},
		"p.xc":   {{"a b\n|3 a // cheap\nb", "line 2: "}, {"a b // two\n| a\na\nb", "1"}},
		"p.wcnf": {{"3 1 2 0\n2 -1 0", "4"}},
		"p.toml": {
			{board + "cells = [[-1, 5], [-1, 6]]", "2"},
			{board + "cells = [[0, 0], [0, 0]]", "given twice"},
			{board + "cells = [[0, 0], [0, 1, 0]]", "cell 2 is not"},
			{board + "cells = [[0, 0.5]]", "cell 1 is not"},
			{board + "cells = []", "no cells"},
			{board + "cells = 3", "cells must be"},
			{"[board]\ncells = [[0, 0, 0], [1, 0, 0]]\n[[piece]]\ncells = [[0, 0, 0], [0, 0, 1]]", "1"},
			{"gaps = true\n[board]\nsize = [3, 1]\n[[piece]]\ncells = '#'\ncount = [2, 'any']", "4"},
		},
	} {
		for _, c := range cases {
			wantOutcome(t, c[0], format.Options{Name: name}, c[1])
		}
	}
}

func TestNamesLikeRemarksSurviveWriting(t *testing.T) {
	for _, items := range []string{`"a", "#", "//x"`, `"a", " b", ""`} {
		p := read(t, "p.json", `{"items": [`+items+`], "options": [["a"]]}`).Problem
		if again := covertest.Parse(t, covertest.Text(p)); shape(again) != shape(p) {
			t.Errorf("it has changed in\n%s", covertest.Text(p))
		}
	}
}

// A matrix is written with a random choice of what spreadsheets, pandas and R put round one.
func TestDressedMatrices(t *testing.T) {
	r, refused := rand.New(rand.NewPCG(3, 3)), 0
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	const trials = 1000
	for range trials {
		height, width := 4+r.IntN(3), 3+r.IntN(3)
		bits := strings.Split(pick("0 1", "0 1", " 1", "0.0 1.0", "False True", " 1.0", "0,0 1,0"), " ")
		name := pick("", "c%d", "#%d", "%d", "Mon; %d", "a, %d", "x\n%d", "\xfc %d")
		label := pick("", "", "r%d", "#%d", "%d", "bus; %d")
		margin := make([]string, r.IntN(2))
		if bits[0] == "" && name == "" {
			margin = nil
		}
		record := func(first string, cells []string) []string {
			if label != "" {
				cells = slices.Insert(cells, 0, first)
			}
			return slices.Concat(margin, cells, margin)
		}
		var records [][]string
		if r.IntN(3) == 0 {
			title := make([]string, width)
			title[r.IntN(width)] = pick("Plan", "Plan; March, 2024")
			records = append(records, record("", title))
		}
		var names []string
		for j := range width {
			names = append(names, fmt.Sprintf(name, j))
		}
		if name != "" {
			records = append(records, record(pick("", "set"), names))
		}
		want := strings.Repeat("1 1 false;", width)
		for k := range height {
			cells := slices.Repeat(bits[:1], width)
			sure := r.IntN(width)
			for j := range cells {
				if j == sure || r.IntN(2) == 0 {
					cells[j] = bits[1]
					want += fmt.Sprintf(" %d:", j)
				}
			}
			want += "|0"
			records = append(records, record(fmt.Sprintf(label, k), cells))
		}
		var out bytes.Buffer
		w := csv.NewWriter(&out)
		w.Comma, w.UseCRLF = rune(pick(",", ";", "\t")[0]), r.IntN(2) == 0
		if err := w.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		file, err := format.Read(bytes.NewReader(out.Bytes()), format.Options{Format: "matrix"})
		if err != nil && bits[0] == "" { // without 0s, much is ambiguous
			refused++
		} else if err != nil || shape(file.Problem) != want {
			t.Fatalf("%v, or it is misread:\n%s", err, &out)
		}
	}
	if refused > trials/100 {
		t.Errorf("%d are refused", refused)
	}
}

// Random cells reach the corners of the rules far sooner than random bytes. Whatever is taken
// for a matrix must have no more 1s than the file.
func TestRandomCells(t *testing.T) {
	r, taken := rand.New(rand.NewPCG(4, 4)), 0
	cells := []string{"0", "1", "0", "1", "", "", "2", "1.0", "NA", "ab", "x", "#", "#1", "# c", `"`, `"#"`, "01", " "}
	for range 1000 {
		var file strings.Builder
		width, separator := 1+r.IntN(4), string(",,;\t "[r.IntN(5)])
		for range 1 + r.IntN(4) {
			row, kinds := make([]string, width+r.IntN(8)/7), 2+r.IntN(len(cells)-1)
			for j := range row {
				row[j] = cells[r.IntN(kinds)]
			}
			fmt.Fprintln(&file, strings.Join(row, separator))
		}
		matrix, err := format.Read(strings.NewReader(file.String()), format.Options{Format: "matrix"})
		if err != nil {
			continue
		}
		taken++
		if strings.Count(shape(matrix.Problem), ":") > strings.Count(file.String(), "1") {
			t.Fatalf("%s comes from\n%s", shape(matrix.Problem), &file)
		}
	}
	if taken < 200 {
		t.Errorf("only %d are read", taken)
	}
}
