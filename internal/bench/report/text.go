package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// Text is the report for a terminal. After the faults come a few instances side by side, or
// the rankings of many. In detail it has every run, the rankings, and every table of medians.
func (r *Report) Text(detail bool) string {
	var b strings.Builder
	list := func(prefix string, lines []string) {
		for _, line := range abridged(lines) {
			fmt.Fprintf(&b, "%s%s\n", prefix, Printable(line))
		}
		b.WriteString(only(len(lines) > 0, "\n"))
	}
	list("WRONG: ", r.faults)
	list("crash: ", r.crashes())
	var tables []table
	var words []string
	if glance := r.glance(); !detail && len(glance.Rows) > 0 {
		tables = append([]table{glance}, r.ablations(duration)...)
		words = []string{r.winners(), sentences(r.overview(), r.glanceLegend(), r.evidence(), "--detail shows every run.")}
	} else {
		if detail {
			for _, s := range r.sections() {
				tables = append(tables, r.runs(s))
			}
		}
		tables = slices.Concat(tables, r.summaries(duration), r.overviews(duration))
		words = []string{sentences(r.overview(), r.legend(), r.evidence(), only(!detail, "--detail shows every run."))}
	}
	for _, t := range append(tables, r.allMedians(duration, !detail)...) {
		t.text(&b)
	}
	for _, paragraph := range append(words, r.cautions()...) {
		b.WriteString(only(paragraph != "", wrapped(Printable(paragraph))))
	}
	return b.String()
}

// text aligns by the width on screen, where text/tabwriter would count runes
// and align every column the same way.
func (t table) text(b *strings.Builder) {
	fmt.Fprintf(b, "%s\n", Printable(t.Title))
	rows := t.Rows
	if len(rows) > 0 {
		rows = slices.Concat(t.headRows(), rows)
	}
	widths := make([]int, len(t.Head))
	for _, row := range rows {
		for i, c := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(c.Text))
		}
	}
	for _, row := range rows {
		line := ""
		for i, c := range row {
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(c.Text))
			if i < t.Words {
				line += "  " + c.Text + padding
			} else {
				line += "  " + padding + c.Text
			}
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	if t.Note != "" {
		for line := range strings.Lines(wrapped(Printable(t.Note))) {
			b.WriteString("  " + line)
		}
	}
	b.WriteByte('\n')
}

// headRows breaks each name of a stacked head at its last space.
func (t table) headRows() [][]cell {
	upper, lower := make([]string, len(t.Head)), slices.Clone(t.Head)
	for i, name := range t.Head {
		if space := strings.LastIndexByte(name, ' '); space > 0 && t.stacked {
			upper[i], lower[i] = name[:space], name[space+1:]
		}
	}
	if slices.Equal(lower, t.Head) {
		return [][]cell{cells(lower...)}
	}
	return [][]cell{cells(upper...), cells(lower...)}
}

// Markdown is the report, without its plots, in GitHub's Markdown.
func (r *Report) Markdown() string {
	var b strings.Builder
	list := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&b, "\n## %s\n\n", title)
		}
		for _, line := range abridged(lines) {
			fmt.Fprintf(&b, "- %s\n", markdownItem(line))
		}
	}
	b.WriteString("# Benchmark\n")
	list("Wrong answers", r.faults)
	fmt.Fprintf(&b, "\n%s\n", markdownText(sentences(r.overview(), r.legend(), r.evidence())))
	list("Cautions", r.cautions())
	list("Crashes", r.crashes())
	for _, t := range slices.Concat(r.summaries(duration), r.overviews(duration), r.allMedians(duration, false)) {
		t.markdown(&b)
	}
	for _, s := range r.sections() {
		r.times(s, r.timeAndRatio).markdown(&b)
	}
	list("Method", r.method())
	return b.String()
}

func (t table) markdown(b *strings.Builder) {
	fmt.Fprintf(b, "\n## %s\n", markdownText(t.Title))
	line := func(row []cell) {
		for _, c := range row {
			fmt.Fprintf(b, "| %s ", markdownText(c.Text))
		}
		b.WriteString("|\n")
	}
	if len(t.Rows) > 0 {
		b.WriteByte('\n')
		line(cells(t.Head...))
		b.WriteString(strings.Repeat("| --- ", t.Words) + strings.Repeat("| ---: ", len(t.Head)-t.Words) + "|\n")
	}
	for _, row := range t.Rows {
		line(row)
	}
	if t.Note != "" {
		fmt.Fprintf(b, "\n%s\n", markdownItem(t.Note))
	}
}

// markdownText escapes all that could start markup within a line.
func markdownText(s string) string {
	var b strings.Builder
	for _, c := range Printable(s) {
		if strings.ContainsRune("\\`*_[]<>|&~$", c) {
			b.WriteByte('\\')
		}
		b.WriteRune(c)
	}
	return b.String()
}

// markdownItem also escapes what could start a heading, a list or code at the
// beginning of a line.
func markdownItem(s string) string {
	s = markdownText(strings.TrimLeft(s, " "))
	i := len(s) - len(strings.TrimLeft(s, "0123456789"))
	if i < len(s) && strings.IndexByte("#+-.)", s[i]) >= 0 {
		return s[:i] + `\` + s[i:]
	}
	return s
}
