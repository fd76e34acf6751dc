package format

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/sudoku"
	"github.com/dovetail/dovetail/internal/base/compressed"
	"github.com/dovetail/dovetail/internal/base/text"
)

// A start is the first lines of a file that are not blank, without spaces round them.
type start []string

const startBytes = 1 << 12

func startOf(data []byte) (s start) {
	for lines := text.NewLines(bytes.NewReader(data[:min(len(data), startBytes)])); lines.Next(); {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) > 0 {
			s = append(s, string(line))
		}
	}
	return s
}

// A foreign format is one that people bring, and that has no reader.
type foreign struct {
	title, endings string
	pattern        string // of one of its first lines
}

func foreignFormats() []foreign {
	return []foreign{
		{"a model in MPS", ".mps", `^(ROWS|COLUMNS)$`},
		{"a model in LP format", ".lp", `(?i)^(subject to|such that|s\.t\.)$|^(min|max)imi[sz]e$`},
		{"soft pseudo-Boolean constraints in WBO", ".wbo", `^soft:`},
		{"a quantified formula in QDIMACS", ".qdimacs", `^[ae](\s+[1-9]\d*)+\s+0$`},
		{"a DIMACS graph", ".col .clq .gr", `^p\s+(edge|col|tw)\s+\d`},
		{"SMT-LIB", ".smt2", `^\((set-logic|set-info|declare-fun|declare-const)\s`},
		{"MiniZinc or FlatZinc", ".mzn .fzn .dzn", `^(constraint|solve|var|array)\s.*;$`},
		{"XCSP", ".xcsp .xcsp3", `^<instance\b`},
		{"a Matrix Market file", ".mtx", `^%%MatrixMarket`},
		{"a web page", ".html .htm", `(?i)^<(!doctype )?html`},
		{"a document in RTF", ".rtf", `^\{\\rtf`},
		{"Git LFS's pointer to a file", "", `^version https://git-lfs`},
	}
}

// hint names another format that a file looks like, or returns "".
func (f row) hint(s start, name string) string {
	if len(s) == 0 {
		return ""
	}
	ending, known := compressed.Ending(name), foreignFormats()
	i := slices.IndexFunc(known, func(other foreign) bool { return slices.Contains(strings.Fields(other.endings), ending) })
	own := slices.IndexFunc(table(), func(other row) bool { return other.looks(s) })
	if i < 0 && (own < 0 || table()[own].name != f.name) {
		i = slices.IndexFunc(known, func(other foreign) bool { return s.has(other.pattern) })
	}
	switch {
	case i >= 0:
		return fmt.Sprintf("read as %s; it looks like %s, which Dovetail does not read", f.title, known[i].title)
	case own >= 0 && table()[own].name != f.name:
		return fmt.Sprintf("read as %s; it looks like %s, which needs --from %s", f.title, table()[own].title, table()[own].name)
	case f.name != "dlx" && !f.looks(s) && s.readsAsDLX():
		return fmt.Sprintf("read as %s; if it is DLX text, it needs --from dlx", f.title)
	}
	return ""
}

func (f row) withHint(err error, s start, name string) error {
	if errors.Is(err, compressed.ErrCutShort) {
		return compressed.ErrCutShort // neither the line nor the format is at fault
	}
	if hint := f.hint(s, name); hint != "" {
		return fmt.Errorf("%w (%s)", err, hint)
	}
	return err
}

// checkGuess refuses a file that passes for DLX text only by chance. Any one line does, as
// items with no options, and so does one word on many lines, and a formula that is cut short.
func (f row) checkGuess(p *cover.Problem, s start, name string) error {
	s = slices.DeleteFunc(s, func(line string) bool { return line[0] == '|' })
	byChance := p.NumOptions() == 0 || p.NumItems() == 1 || s[:min(1, len(s))].has(`^p\s+(cnf|wcnf|ec)\s+\d`)
	if !byChance {
		return nil
	}
	if hint := f.hint(s, name); hint != "" {
		return fmt.Errorf("its format is in doubt (%s); if it is DLX text, say --from dlx", hint)
	}
	return nil
}

// readsAsDLX leaves out the last line of a long start, which may be cut short.
func (s start) readsAsDLX() bool {
	p, err := cover.ReadDLX(strings.NewReader(strings.Join(s[:min(len(s), max(2, len(s)-1))], "\n")))
	return err == nil && p.NumOptions() > 0 && p.NumItems() > 1
}

func (s start) has(pattern string) bool {
	return slices.ContainsFunc(s, regexp.MustCompile(pattern).MatchString)
}

func looksLikePuzzle(s start) bool { return s.has(`^(\[board\]|\[\[piece\]\])`) }

func looksLikeBurrTools(s start) bool { return s.has(`<puzzle\b`) }

func looksLikeJSON(s start) bool {
	return start{strings.Join(s, "")}.has(`^(\[\s*(\]$|\[\s*[]["\d-]|\{)|\{\s*")`)
}

func hasHeader(kind string) func(start) bool {
	return func(s start) bool { return s.has(`^p\s+` + kind + `\s+\d`) }
}

func looksLikeDialect(s start) bool { return s.has(`(^|\s)(//|\\$)|\[\d+:\d+\]`) }

// looksLikeMatrix allows one row of names.
func looksLikeMatrix(s start) bool {
	const bit = `[01](\.0*(e[+-]0+)?)?`
	row, others := regexp.MustCompile(`^`+bit+`(([,;]\s*|\s+)`+bit+`)+|^[01]{3,}`), 0
	s = slices.DeleteFunc(slices.Clone(s), func(line string) bool { return line[0] == '#' })
	for i, line := range s {
		whole := row.FindString(line)
		if whole == "" || whole != line && i < len(s)-1 { // the last may be cut short
			others++
		}
	}
	return others < len(s) && (others == 0 || others == 1 && !row.MatchString(s[0]))
}

// looksLikeSudoku tries each number of lines, since the start may end inside a grid.
func looksLikeSudoku(s start) bool {
	for n := range min(len(s), 40) {
		if _, err := sudoku.Read(strings.NewReader(strings.Join(s[:n+1], "\n"))); err == nil {
			return true
		}
	}
	return len(s) > 1 && s[:1].has(`^\d+$`) && looksLikeSudoku(s[1:2]) // after their number
}

// looksLikeContest sees a number of cases, and then a line with so many sizes.
func looksLikeContest(sizes int) func(start) bool {
	return func(s start) bool {
		return len(s) > 2 && s[:1].has(`^\d+$`) && s[1:2].has(fmt.Sprintf(`^\d+(\s+\d+){%d}$`, sizes-1))
	}
}

func looksLikeORLibrary(s start) bool {
	return len(s) > 1 && s[:1].has(`^\d+\s+\d+$`) && s[1:2].has(`^-?\d+(\s+\d+){2,}$`)
}

func looksLikeOPB(s start) bool {
	return !s.has(`^soft:`) && s.has(`^\* #variable=|^(m(in|ax):\s*)?([+-]?\d+\s+~?x\d+\s*)+([<>]?=\s*[+-]?\d+\s*)?;$`)
}

func looksLikeWCNF(s start) bool { return s.has(`^p\s+wcnf\s|^h(\s+-?[1-9]\d*)+\s+0$`) }

// looksLikeSCP sees two sizes, and then costs. Those of set partitioning would be a cost, a length and so many items.
func looksLikeSCP(s start) bool {
	if !looksLikeORLibrary(s) {
		return false
	}
	words := strings.Fields(s[1])
	return words[1] != strconv.Itoa(len(words)-2)
}
