package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// LaTeX is a whole document, whose tables can be lifted into a paper. Every time in it is in seconds.
func (r *Report) LaTeX() string {
	var b strings.Builder
	b.WriteString(`\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs,longtable}
\begin{document}
\section*{Benchmark}
`)
	paragraphs := func(prefix string, lines ...string) {
		for _, line := range abridged(lines) {
			fmt.Fprintf(&b, "\n\\noindent %s%s\\par\\smallskip\n", prefix, latexText(line))
		}
	}
	paragraphs(`\textbf{Wrong:} `, r.faults...)
	paragraphs(`\textbf{Crash:} `, r.crashes()...)
	paragraphs("", sentences(r.overview(), r.legend(), r.evidence()))
	paragraphs("", r.cautions()...)
	// A table may be lifted out, so each caption names the clock.
	clock := fmt.Sprintf("Times are the %s, in seconds.", r.clock)
	var tables []table
	for _, k := range r.rankings() {
		t := r.summary(k, number).without("gained", "lost", "failures") // so that it fits a page
		t.Note = sentences(clock, "Speed-ups are geometric means over "+k.baseline+": on all these instances, and on those that both solved.", boundsLegend, t.Note)
		tables = append(tables, t)
	}
	for _, t := range slices.Concat(r.overviews(number), r.allMedians(number, false)) {
		t.Note = sentences(t.Note, only(t.timed, clock))
		tables = append(tables, t)
	}
	for _, s := range r.sections() {
		t := r.times(s, r.latexTime)
		t.Note = sentences(clock, "The fastest is in bold. A time marked * is mostly start-up, u is unchecked, and i had under half a core.", t.Note)
		tables = append(tables, t)
	}
	for i, t := range tables {
		t.latex(&b)
		if i%4 == 3 { // LaTeX can hold only so many tables while they wait for a page
			b.WriteString("\n\\clearpage\n")
		}
	}
	b.WriteString("\n\\clearpage\n\\section*{Method}\n\\raggedright\n")
	paragraphs("", r.method()...)
	b.WriteString("\n\\end{document}\n")
	return b.String()
}

// latexTable writes rows that are LaTeX already. The first is the head. A table that fits a page is a
// float with a tabular, since a longtable is refused in a paper of two columns.
func latexTable(b *strings.Builder, caption string, rows [][]string) {
	const pageRows = 45
	columns, end := "l"+strings.Repeat("r", len(rows[0])-1), ""
	head := "\\toprule\n" + strings.Join(rows[0], " & ") + " \\\\\n\\midrule\n"
	if len(rows) <= pageRows {
		fmt.Fprintf(b, "\n\\begin{table}[!htbp]\n\\centering\\small\\setlength{\\tabcolsep}{4pt}\n\\caption{%s}\n\\smallskip\n\\begin{tabular}{%s}\n%s", caption, columns, head)
		end = "\\end{tabular}\n\\end{table}\n"
	} else {
		fmt.Fprintf(b, "\n\\clearpage\n{\\small\\setlength{\\tabcolsep}{4pt}\n\\begin{longtable}{%s}\n\\caption{%s}\\\\\n%s\\endfirsthead\n%[3]s\\endhead\n", columns, caption, head)
		end = "\\end{longtable}}\n"
	}
	for _, row := range rows[1:] {
		fmt.Fprintf(b, "%s \\\\\n", strings.Join(row, " & "))
	}
	b.WriteString("\\bottomrule\n" + end)
}

// latexTables deals the columns out to as many tables as the width of a page needs. Each has the first.
func latexTables(b *strings.Builder, caption string, rows [][]string) {
	const pageWidth, padding = 112, 2 // in characters
	width := func(column int) (most int) {
		for _, row := range rows {
			for line := range strings.SplitSeq(row[column], `\\`) {
				most = max(most, utf8.RuneCountInString(latexMarkup.ReplaceAllString(line, "")))
			}
		}
		return most + padding
	}
	for from := 1; from < len(rows[0]); {
		to, used := from+1, width(0)+width(from)
		for ; to < len(rows[0]) && used+width(to) <= pageWidth; to++ {
			used += width(to)
		}
		var part [][]string
		for _, row := range rows {
			part = append(part, slices.Concat(row[:1], row[from:to]))
		}
		latexTable(b, caption, part)
		from = to
	}
}

// latexMarkup matches what takes no room in a cell.
var latexMarkup = regexp.MustCompile(`\\rlap\{.*|\\[a-z]+(\[r])?|[{}$\\]`)

func (t table) latex(b *strings.Builder) {
	if len(t.Rows) == 0 {
		return
	}
	rows := [][]string{nil}
	for _, name := range t.Head {
		text := latexText(name)
		if i := strings.LastIndexByte(text, ' '); i > 0 {
			text = `\shortstack[r]{` + text[:i] + `\\` + text[i+1:] + "}"
		}
		rows[0] = append(rows[0], text)
	}
	for _, row := range t.Rows {
		var texts []string
		for _, c := range row {
			text := latexText(c.Text)
			if c.Text == blank {
				text = "--"
			} else if c.Class == "best" {
				text = `\textbf{` + text + "}"
			}
			texts = append(texts, text+only(c.Marks != "", `\rlap{$^{`+c.Marks+"}$}"))
		}
		rows = append(rows, texts)
	}
	latexTables(b, latexText(sentences(t.Title+".", t.Note)), rows)
}

func (r *Report) latexTime(t *trial, run *outcome) cell {
	c := r.timeCell(t, run, run.time.text(3, number))
	c.Marks = only(r.marksStartup(run.Result), startupMark) + only(run.IsUnchecked(), "u") + only(idle(run.Result), "i")
	return c
}

// latexText keeps users' text as text. pdfLaTeX knows few letters beyond Latin-1, so others are spelt as in Go.
func latexText(s string) string {
	var b strings.Builder
	for _, c := range Printable(s) {
		switch {
		case strings.ContainsRune("#$%&_{}", c):
			b.WriteString(`\` + string(c))
		case c == '\\':
			b.WriteString(`\textbackslash{}`)
		case c == '~':
			b.WriteString(`\textasciitilde{}`)
		case c == '^':
			b.WriteString(`\textasciicircum{}`)
		case strings.ContainsRune("[]*<>-`", c): // these could belong to the line before, or make a ligature
			b.WriteString("{" + string(c) + "}")
		case c == '…':
			b.WriteString(`\ldots{}`)
		case c > 0xff:
			fmt.Fprintf(&b, `\textbackslash{}u%04x`, c)
		default:
			b.WriteRune(c)
		}
	}
	return b.String()
}
