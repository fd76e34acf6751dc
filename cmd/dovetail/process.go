package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/base/atomicfile"
	"github.com/dovetail/dovetail/internal/bench/report"
)

// A process is the [host] that has the standard streams and the disk.
type process struct{}

func (p process) console() *console {
	terminal, smart := isTerminal(os.Stdout), os.Getenv("TERM") != "dumb"
	return &console{
		host: p, stdout: os.Stdout, stderr: os.Stderr,
		style:        dovetail.Style{Terminal: terminal, Color: terminal && smart && os.Getenv("NO_COLOR") == ""},
		progressLine: smart && isTerminal(os.Stderr),
	}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func (process) open(ctx context.Context, path string) (_ io.ReadCloser, format string, err error) {
	file := os.Stdin
	if !isStdin(path) {
		file, err = abandon.Value(ctx, func() (*os.File, error) { return os.Open(path) }) // a named pipe may block
	}
	if err != nil {
		return nil, "", blameInput(err)
	}
	var opened io.ReadCloser = file
	if isStdin(path) {
		opened = io.NopCloser(file)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		_ = opened.Close()
		return nil, "", usagef("%s is a folder, not a file", displayName(path))
	}
	return opened, "", nil
}

func (process) checkDestination(flag, path string, inputs ...string) error {
	switch path {
	case "":
		return nil
	case "-":
		return usagef("%s needs a file name: standard output has the answer", flag)
	}
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return usagef("%s: there is no folder %s", flag, filepath.Dir(path))
	}
	target, err := os.Stat(path)
	if err == nil && target.IsDir() {
		return usagef("%s: %s is a folder", flag, path)
	}
	for _, name := range inputs {
		input, _ := os.Stat(name)
		if isStdin(name) {
			input, _ = os.Stdin.Stat()
		}
		if os.SameFile(input, target) && target.Mode().IsRegular() { // false if either is missing
			return usagef("%s would overwrite the input, %s", flag, path)
		}
	}
	return nil
}

func (process) checkOnDisk(string, string) error { return nil }

func (process) save(ctx context.Context, path string, data []byte) error {
	return atomicfile.Save(ctx, path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func (process) note(message string) { fmt.Fprintf(os.Stderr, "dovetail: %s\n", message) }

func (p process) warn(message string) { p.note("warning: " + message) }

func (process) showStats(f *searchFlags, s cover.Stats) {
	if f.Stats {
		printStats(f.Solver, s)
	}
	if f.Engines {
		printEngines(s.Engines)
	}
}

func printStats(solver string, s cover.Stats) {
	conflicts := ""
	if s.Conflicts > 0 {
		conflicts = fmt.Sprintf(", %d conflicts", s.Conflicts)
	}
	if s.Formula.Encoding != "" {
		s.Method += fmt.Sprintf(", %d variables, %d clauses", s.Formula.Variables, s.Formula.Clauses)
	}
	fmt.Fprintf(os.Stderr, "%d items, %d options; encode %.3fs, setup %.3fs, solve %.3fs; %d nodes%s; %s: %s\n",
		s.Items, s.Options, s.Encode.Seconds(), s.Setup.Seconds(), s.Search.Seconds(), s.Nodes, conflicts, solver, s.Method)
}

func printEngines(engines []cover.EngineStats) {
	table := tabwriter.NewWriter(os.Stderr, 0, 0, 2, ' ', 0)
	rows := "engine\teffort\ttime\tanswered\n"
	for _, e := range engines {
		answered := "no"
		if e.Answered {
			answered = "yes"
		}
		rows += fmt.Sprintf("%s\t%.3g\t%.3fs\t%s\n", e.Name, e.Effort, e.Time.Seconds(), answered)
	}
	_, _ = table.Write([]byte(rows))
	_ = table.Flush()
}

// observe asks for nothing: only the commands that can spare a line of the terminal show their progress.
func (process) observe(*dovetail.Options) {}

// observeRuns ignores the bar's errors: a terminal that has gone away is no reason to stop measuring.
func (process) observeRuns() (progress func(done, total int, next string), end func()) {
	if !isTerminal(os.Stderr) {
		return nil, func() {}
	}
	var bar *progressbar.ProgressBar
	progress = func(done, total int, next string) {
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(16),
				progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false), progressbar.OptionSetRenderBlankState(true))
		}
		bar.Describe(fmt.Sprintf("%-36.36s", report.Printable(next)))
		_ = bar.Set(done)
	}
	return progress, func() {
		if bar != nil {
			_ = bar.Clear()
		}
	}
}
