package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/bench/report"
)

type reportCmd struct {
	Results []string    `arg:"" help:"The folder that bench --out wrote, or a results.jsonl file. Several are shown side by side, unless they are parts of one experiment."`
	Family  []string    `sep:"none" placeholder:"NAME,…" help:"Report just these families, by their labels or their generators."`
	Solvers []string    `sep:"none" placeholder:"NAME,…" help:"Report just these solvers."`
	Out     string      `placeholder:"DIR" help:"Write report.html, report.md, report.tex and the CSV files here (default: the folder given, if there is just one)."`
	Report  reportFlags `embed:""`
}

func (c *reportCmd) Run(ctx context.Context, con *console) error {
	dir := c.Out
	var folders []report.Folder
	for i, name := range folderNames(c.Results) {
		path := c.Results[i]
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			if len(c.Results) == 1 {
				dir = cmp.Or(dir, path)
			}
			path = filepath.Join(path, record.FileName)
		}
		lines, err := readFile(ctx, con, path, record.Read)
		if err != nil {
			return err
		}
		if len(lines) == 0 {
			return usagef("%s: there are no results", displayName(path))
		}
		folders = append(folders, report.Folder{Name: name, Results: record.Current(lines)})
	}
	c.Report.families, c.Report.solvers = strings.Join(c.Family, ","), strings.Join(c.Solvers, ",")
	return c.Report.publish(ctx, con, report.Combine(folders), dir)
}

// folderNames names each path by as few of its last parts as tell them all apart.
func folderNames(paths []string) []string {
	var parts [][]string
	longest := 0
	for _, path := range paths {
		if filepath.Base(path) == record.FileName {
			path = filepath.Dir(path)
		}
		if whole, err := filepath.Abs(displayName(path)); err == nil {
			path = whole
		}
		parts = append(parts, strings.Split(filepath.ToSlash(path), "/"))
		longest = max(longest, len(parts[len(parts)-1]))
	}
	lastParts := func(n int) (names []string, different int) {
		for _, p := range parts {
			names = append(names, strings.Join(p[max(0, len(p)-n):], "/"))
		}
		return names, len(slices.Compact(slices.Sorted(slices.Values(names))))
	}
	_, all := lastParts(longest) // a path may be given twice
	for n := 1; ; n++ {
		if names, different := lastParts(n); different == all {
			return names
		}
	}
}

// reportFlags are the flags that bench and report share.
type reportFlags struct {
	Format   string   `default:"table" enum:"table,markdown,csv,latex" help:"What to print: one of ${enum}."`
	Detail   bool     `help:"In the table, show every run, and the rankings."`
	JSON     bool     `help:"Print the results instead, one JSON object a line."`
	Plots    string   `placeholder:"DIR" help:"Also write each plot here, as SVG and as PDF."`
	Scatter  []string `placeholder:"A,B" sep:"none" help:"Plot these two solvers against each other, in place of the usual pairs. It may be repeated."`
	Time     string   `default:"auto" enum:"auto,solve,solve-cpu,wall,cpu" help:"The time to compare: solve or solve-cpu, of the call to the solver; wall or cpu, of its whole process; or auto, for solve-cpu under --cpu-timeout and else solve."`
	Measure  string   `default:"time" enum:"time,nodes,conflicts,memory,variables,clauses" help:"What the plots and the tables of medians show: one of ${enum}."`
	Baseline string   `placeholder:"NAME" help:"The solver that speed-ups are over (default: backtrack, or else the first)."`

	families, solvers string // lists that only the command report takes
}

func (f *reportFlags) build(results []record.Result) (*report.Report, error) {
	o := report.Options{
		Clock: report.Clock(f.Time), Measure: report.Measure(f.Measure), Baseline: f.Baseline,
		Scatters: f.Scatter, Families: f.families, Solvers: f.solvers,
	}
	r, err := report.New(results, o)
	if err != nil {
		return nil, usageError{err}
	}
	return r, nil
}

// publish prints the report, saves it in dir unless that is empty, and fails if
// an answer is wrong.
func (f *reportFlags) publish(ctx context.Context, con *console, results []record.Result, dir string) error {
	var printed bytes.Buffer
	r, err := abandon.Value(ctx, func() (*report.Report, error) {
		r, err := f.build(results)
		if err != nil {
			return nil, err
		}
		return r, f.print(&printed, r)
	})
	if err != nil {
		return err
	}
	con.printf("%s", &printed)
	if err := con.Flush(); err != nil { // what follows goes to standard error
		return err
	}
	faults, err := abandon.Value(ctx, func() ([]string, error) { return r.Faults(), f.save(con, r, dir) })
	switch {
	case err != nil || len(faults) == 0:
		return err
	case len(faults) == 1:
		return errors.New(report.Printable(faults[0]))
	}
	return fmt.Errorf("%s; and %d more", report.Printable(faults[0]), len(faults)-1)
}

func (f *reportFlags) print(w *bytes.Buffer, r *report.Report) error {
	switch {
	case f.JSON:
		for _, result := range r.Results() {
			if err := json.NewEncoder(w).Encode(result); err != nil {
				return err
			}
		}
	case f.Format == "csv":
		return r.WriteCSV(w)
	case f.Format == "markdown":
		w.WriteString(r.Markdown())
	case f.Format == "latex":
		w.WriteString(r.LaTeX())
	default:
		w.WriteString(r.Text(f.Detail))
	}
	return nil
}

func (f *reportFlags) save(con *console, r *report.Report, dir string) error {
	if dir != "" {
		if err := r.Save(dir); err != nil {
			return err
		}
		con.notef("wrote %s", filepath.Join(dir, "report.html"))
	}
	if f.Plots == "" {
		return nil
	}
	return r.SavePlots(f.Plots)
}
