package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/internal/bench/record"
)

// WriteCSV writes a row for every run, repeats included. After the columns that every
// report has comes one for each parameter.
func (r *Report) WriteCSV(w io.Writer) error {
	head := []string{
		"instance", "solver", "task", "status", "answer", "known", "family", "size", "seed", "shuffle", "repeat",
		"wall_seconds", "cpu_seconds", "peak_bytes", "encode_seconds", "solve_seconds", "setup_seconds",
		"nodes", "conflicts", "items", "options", "threads", "limit_seconds", "limit_bytes", "hash", "detail",
		"method", "encoding", "variables", "clauses", "calls", "call_wall_seconds", "call_cpu_seconds", "launches",
		"limit_cpu_seconds", "disable", "ablates", "generator", "size_name", "folder",
	}
	fixed, params := len(head), map[string]int{}
	for _, run := range r.results {
		for _, p := range run.Params {
			if params[p.Name] == 0 {
				params[p.Name], head = len(head), append(head, inert("param_"+p.Name))
			}
		}
	}
	out := csv.NewWriter(w)
	if err := out.Write(head); err != nil {
		return err
	}
	for _, run := range r.results {
		row := append(csvRow(run), make([]string, len(head)-fixed)...)
		for _, p := range run.Params {
			row[params[p.Name]] = inertValue(p.Value)
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// csvRow leaves a field empty if it does not apply. A run that was skipped or is unsupported has no measurements.
func csvRow(run *record.Result) []string {
	ran := run.Status != record.Skipped && run.Status != record.Unsupported
	called, timed, encoded := ran && run.Solve > 0, ran && run.Timing.Calls > 0, run.Encoding != ""
	return []string{
		inert(run.Instance), inert(run.Solver), string(run.Task), string(run.Status), string(run.Answer), string(run.Known),
		inert(run.Family), integer(run.Size), integer(run.Seed), integer(run.Shuffle), integer(run.Repeat),
		only(ran, decimal(run.Wall)), only(ran, decimal(run.CPU)), only(ran, integer(run.Memory)),
		decimal(run.Encode), only(called, decimal(run.Solve)), only(called, decimal(run.Setup)),
		only(ran, optional(run.Nodes, integer)), only(ran, optional(run.Conflicts, integer)),
		integer(run.Items), integer(run.Options), integer(run.Settings.Threads),
		decimal(run.Limits.Timeout), integer(run.Limits.Memory), inert(run.Hash), inert(cmp.Or(run.Detail, remarks(run))),
		inert(run.Method), inert(run.Encoding), only(encoded, integer(run.Variables)), only(encoded, integer(run.Clauses)),
		only(timed, integer(run.Timing.Calls)), only(timed, precise(run.Timing.Wall)), only(timed, precise(run.Timing.CPU)),
		only(timed, strconv.FormatBool(run.Timing.Launches)), only(run.Limits.CPU > 0, decimal(run.Limits.CPU)),
		inert(strings.Join(run.Settings.Disable, " ")), inert(run.Ablates), inert(run.Generator), inert(run.SizeName), inert(run.Folder),
	}
}

// writeCurves writes a row for each point of each curve, for those who draw their own.
// Each figure has two columns, for the least and the most that it can be.
func (r *Report) writeCurves(w io.Writer) error {
	rows := [][]string{{
		"curve", "axis", "value", "answer", "shuffled", "instances", "solvable_percent_least", "solvable_percent_most", "solver", "supported", "solved", "measure",
		"q1_least", "q1_most", "median_least", "median_most", "q3_least", "q3_most",
	}}
	for _, c := range r.curves() {
		for _, p := range c.panels {
			for _, s := range p.samples {
				for _, solver := range filter(c.solvers, func(solver string) bool { return s.spreads[solver].of > 0 }) {
					one := s.spreads[solver]
					row := []string{
						inert(c.title), inert(c.axis.String()), inertValue(s.value), cmp.Or(string(p.answer), "all"), strconv.FormatBool(p.shuffled),
						integer(len(s.trials)), precise(s.share.lo), precise(s.share.hi), inert(solver), integer(one.of), integer(one.solved),
						r.quantity + only(r.measure == Time, " (s)"),
					}
					for _, q := range []span{one.lower, one.median, one.upper} {
						row = append(row, precise(q.lo), only(q.bounded(), precise(q.hi)))
					}
					rows = append(rows, row)
				}
			}
		}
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

// inertValue leaves a number as it is, even a negative one.
func inertValue(s string) string {
	if v, err := strconv.ParseFloat(s, 64); err == nil && v < 0 && !math.IsInf(v, 0) {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return inert(s)
}

func precise(v float64) string { return strconv.FormatFloat(v, 'g', 9, 64) }

func integer[N int | int64 | uint64](n N) string { return fmt.Sprint(n) }

func decimal(seconds float64) string { return strconv.FormatFloat(seconds, 'f', 6, 64) }
