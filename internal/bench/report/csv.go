package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/internal/bench/record"
)

// WriteCSV writes a row for every run, repeats included.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := [][]string{{
		"instance", "solver", "task", "status", "answer", "known", "family", "size", "seed", "shuffle", "repeat",
		"wall_seconds", "cpu_seconds", "peak_bytes", "encode_seconds", "solve_seconds", "setup_seconds",
		"nodes", "conflicts", "items", "options", "threads", "limit_seconds", "limit_bytes", "hash", "detail",
	}}
	for _, run := range r.results {
		nodes, solve, setup := "", "", ""
		if run.Nodes != nil {
			nodes = integer(*run.Nodes)
		}
		if run.Solve > 0 {
			solve, setup = decimal(run.Solve), decimal(run.Setup)
		}
		wall, cpu, memory := decimal(run.Wall), decimal(run.CPU), integer(run.Memory)
		if run.Status == record.Skipped {
			wall, cpu, memory = "", "", ""
		}
		rows = append(rows, []string{
			inert(run.Instance), inert(run.Solver), string(run.Task), string(run.Status), string(run.Answer), string(run.Known),
			inert(run.Family), integer(run.Size), integer(run.Seed), integer(run.Shuffle), integer(run.Repeat),
			wall, cpu, memory, decimal(run.Encode), solve, setup,
			nodes, integer(*cmp.Or(run.Conflicts, new(uint64))), integer(run.Items), integer(run.Options), integer(run.Settings.Threads),
			decimal(run.Limits.Timeout), integer(run.Limits.Memory), inert(run.Hash), inert(cmp.Or(run.Detail, remarks(&run))),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// remarks has what there is no column for.
func remarks(run *record.Result) string {
	if run.Cost != nil {
		return answerOf(run) + marks(run)
	}
	return strings.TrimSpace(marks(run))
}

// inert keeps a spreadsheet from taking text for a formula, by an apostrophe.
// Some locales split cells at semicolons, so text after one is treated alike.
func inert(s string) string {
	parts := strings.Split(Printable(s), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

func integer[N int | int64 | uint64](n N) string { return fmt.Sprint(n) }

func decimal(seconds float64) string { return strconv.FormatFloat(seconds, 'f', 6, 64) }
