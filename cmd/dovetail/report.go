package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/bench/report"
)

type reportCmd struct {
	Results string      `arg:"" help:"The folder that bench --out wrote, or a results.jsonl file."`
	Out     string      `placeholder:"DIR" help:"Write report.html, report.md and results.csv here (default: the folder given, if any)."`
	Report  reportFlags `embed:""`
}

func (c *reportCmd) Run(ctx context.Context, out *output) error {
	path, dir := c.Results, c.Out
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path, dir = filepath.Join(path, record.FileName), cmp.Or(dir, path)
	}
	lines, err := readFile(ctx, path, record.Read)
	if err != nil {
		return err
	}
	if len(lines) == 0 {
		return usagef("%s: there are no results", displayName(path))
	}
	return c.Report.publish(out, record.Current(lines), dir)
}

// reportFlags are the flags that bench and report share.
type reportFlags struct {
	Format   string `default:"table" enum:"table,markdown,csv" help:"What to print: one of ${enum}."`
	JSON     bool   `help:"Print the results instead, one JSON object a line."`
	Plots    string `placeholder:"DIR" help:"Also write each plot here, as an SVG file."`
	Time     string `default:"auto" enum:"auto,solve,wall,cpu" help:"The time to compare: solve, wall, cpu, or auto for solve unless there is an external DLX solver."`
	Baseline string `placeholder:"NAME" help:"The solver that speed-ups are over (default: backtrack, or else the first)."`
}

func (f *reportFlags) build(results []record.Result) (*report.Report, error) {
	r, err := report.New(results, report.Options{Clock: report.Clock(f.Time), Baseline: f.Baseline})
	if err != nil {
		return nil, usageError{err}
	}
	return r, nil
}

// publish prints the report, saves it in dir unless that is empty, and fails if
// an answer is wrong.
func (f *reportFlags) publish(out *output, results []record.Result, dir string) error {
	r, err := f.build(results)
	if err != nil {
		return err
	}
	if err := f.print(out, r); err != nil {
		return err
	}
	if err := out.Flush(); err != nil { // what follows goes to standard error
		return err
	}
	if dir != "" {
		if err := r.Save(dir); err != nil {
			return err
		}
		notef("wrote %s", filepath.Join(dir, "report.html"))
	}
	if f.Plots != "" {
		if err := r.SavePlots(f.Plots); err != nil {
			return err
		}
	}
	switch faults := r.Faults(); len(faults) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%s", report.Printable(faults[0]))
	default:
		return fmt.Errorf("%s; and %d more", report.Printable(faults[0]), len(faults)-1)
	}
}

func (f *reportFlags) print(out *output, r *report.Report) error {
	switch {
	case f.JSON:
		for _, result := range r.Results() {
			if err := out.json(result); err != nil {
				return err
			}
		}
	case f.Format == "csv":
		return r.WriteCSV(out)
	case f.Format == "markdown":
		out.printf("%s", r.Markdown())
	default:
		out.printf("%s", r.Text())
	}
	return nil
}
