package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/batch"
	"github.com/dovetail/dovetail/internal/view"
)

// A console is all that a command has of the world. A command uses no other stream, so that
// serve can run many at once.
type console struct {
	*bufio.Writer // on stdout. It keeps the first error, which is reported when the command ends.
	host

	stdout, stderr io.Writer
	style          dovetail.Style // of stdout
	progressLine   bool           // stderr is a terminal
}

// A host is where a command runs: in a [process] of its own, or as a [request].
type host interface {
	// open opens a FILE argument, which may be standard input. format is the one that it is known to have, or "".
	open(ctx context.Context, path string) (file io.ReadCloser, format string, err error)
	// checkDestination refuses, before a search that may take hours, a flag's FILE
	// that could not be written or is one of the inputs. "" is a flag left out.
	checkDestination(flag, path string, inputs ...string) error
	// checkOnDisk refuses a flag's FILE that must be on the disk, if the command may not use it there.
	checkOnDisk(flag, path string) error
	// save writes a file, whole or not at all.
	save(ctx context.Context, path string, data []byte) error

	note(message string)
	warn(message string)
	// showStats is called after each search, if --stats or --engines is given.
	showStats(f *searchFlags, s cover.Stats)
	// observe asks a question for the reports of progress that the host wants of every one.
	observe(o *dovetail.Options)
	// observeRuns returns what a benchmark calls before each run, and what ends its reports.
	observeRuns() (progress func(done, total int, next string), end func())
}

// execute runs a command, and returns its error or that of its output.
func (con *console) execute(ctx context.Context, c command) error {
	con.Writer = bufio.NewWriter(con.stdout)
	err := c.Run(ctx, con)
	if flushErr := con.Flush(); flushErr != nil {
		return flushErr
	}
	return err
}

func (con *console) printf(format string, args ...any) { fmt.Fprintf(con.Writer, format, args...) }

// json writes v as one line.
func (con *console) json(v any) error { return json.NewEncoder(con).Encode(v) }

// notef gives a word about the answer.
func (con *console) notef(format string, args ...any) { con.note(fmt.Sprintf(format, args...)) }

// warnf says that the input or a flag may not be what was meant.
func (con *console) warnf(format string, args ...any) { con.warn(fmt.Sprintf(format, args...)) }

// remarkf writes whole lines to standard error, with no prefix.
func (con *console) remarkf(format string, args ...any) {
	_, _ = fmt.Fprintf(con.stderr, format, args...)
}

// harmless quotes a name that would give orders to a terminal.
func (con *console) harmless(name string) string { return view.Style(con.style).Harmless(name) }

// stream calls a function that writes answers one by one, each of which is shown soon after.
// The function must print nothing else.
func (con *console) stream(write func(answers io.Writer) error) error {
	if err := con.Flush(); err != nil {
		return err
	}
	answers := &batch.Writer{To: con.stdout, Delay: 20 * time.Millisecond}
	err := write(answers)
	if flushErr := answers.Flush(); flushErr != nil {
		return flushErr
	}
	return err
}
