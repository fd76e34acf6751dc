package main

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/serve"
)

// A request is the [host] that a client of serve or play is. Its replies' errors are dropped,
// since a client that cannot be reached has its searches stopped anyway.
type request struct {
	*serve.Call
	confined bool // it has no files but its own
}

func (r request) console(asJSON bool) *console {
	return &console{host: r, stdout: r.Output(asJSON), stderr: noteWriter{r}}
}

// has reports whether a file is the request's, and not the disk's.
func (r request) has(path string) bool {
	_, listed := r.Files[path]
	return listed || r.confined
}

func (r request) open(ctx context.Context, path string) (_ io.ReadCloser, format string, _ error) {
	contents, listed := r.Files[path]
	switch {
	case isStdin(path):
		contents = r.Input
	case !r.has(path) && carriesProtocol(path):
		return nil, "", usagef("%s carries serve's requests or replies; the request's input is called -", path)
	case !r.has(path):
		return process{}.open(ctx, path)
	case !listed:
		return nil, "", usagef("%s is not among the request's files", path)
	}
	if contents.JSON {
		format = "json"
	}
	return io.NopCloser(bytes.NewReader(contents.Bytes)), format, nil
}

func (r request) checkDestination(flag, path string, inputs ...string) error {
	if !isStdin(path) && r.has(path) {
		return nil
	}
	onDisk := slices.DeleteFunc(slices.Clone(inputs), func(name string) bool { return isStdin(name) || r.has(name) })
	return cmp.Or(process{}.checkDestination(flag, path, onDisk...), r.checkOnDisk(flag, path))
}

func (r request) checkOnDisk(flag, path string) error {
	switch {
	case path == "":
	case r.has(path):
		return usagef("%s must be on the disk, so it cannot be one of the request's files", flag)
	case carriesProtocol(path):
		return usagef("%s: %s carries serve's requests or replies", flag, path)
	}
	return nil
}

// carriesProtocol reports whether a path such as /dev/stdout leads to a stream of serve itself.
// To use it would steal requests, or spoil the replies.
func carriesProtocol(path string) bool {
	file, _ := os.Stat(path)
	return slices.ContainsFunc([]*os.File{os.Stdin, os.Stdout}, func(stream *os.File) bool {
		info, _ := stream.Stat()
		return os.SameFile(file, info) // false if either is missing
	})
}

func (r request) save(ctx context.Context, path string, data []byte) error {
	if !r.has(path) {
		return process{}.save(ctx, path, data)
	}
	return r.Send(serve.Reply{File: path, Contents: &serve.Contents{Bytes: data}})
}

func (r request) note(message string) { _ = r.Send(serve.Reply{Note: message}) }

func (r request) warn(message string) { _ = r.Send(serve.Reply{Warning: message}) }

// A noteWriter makes a note of each write.
type noteWriter struct{ request }

func (w noteWriter) Write(p []byte) (int, error) {
	if len(p) > 0 {
		w.note(strings.TrimSuffix(string(p), "\n"))
	}
	return len(p), nil
}

type statsJSON struct {
	Items     int          `json:"items"`
	Options   int          `json:"options"`
	Nodes     uint64       `json:"nodes"`
	Conflicts uint64       `json:"conflicts"`
	Method    string       `json:"method"`
	Encode    float64      `json:"encode"`
	Setup     float64      `json:"setup"`
	Search    float64      `json:"search"`
	Engines   []engineJSON `json:"engines"`
}

type engineJSON struct {
	Name     string  `json:"name"`
	Effort   float64 `json:"effort"`
	Seconds  float64 `json:"seconds"`
	Answered bool    `json:"answered"`
}

func (r request) showStats(_ *searchFlags, s cover.Stats) {
	stats := statsJSON{
		Items: s.Items, Options: s.Options, Nodes: s.Nodes, Conflicts: s.Conflicts, Method: s.Method,
		Encode: s.Encode.Seconds(), Setup: s.Setup.Seconds(), Search: s.Search.Seconds(),
	}
	for _, e := range s.Engines {
		stats.Engines = append(stats.Engines, engineJSON{e.Name, e.Effort, e.Time.Seconds(), e.Answered})
	}
	_ = r.Send(serve.Reply{Stats: stats})
}

// These are the three forms of progress.
type (
	searchProgress struct {
		Seconds     float64 `json:"seconds"`
		Nodes       uint64  `json:"nodes"`
		Solutions   string  `json:"solutions"`
		SecondsLeft float64 `json:"seconds_left,omitzero"`
	}
	costProgress struct {
		Cost  string `json:"cost,omitzero"`
		Bound string `json:"bound"`
	}
	runProgress struct {
		Done  int    `json:"done"`
		Total int    `json:"total"`
		Next  string `json:"next"`
	}
)

func (r request) observe(o *dovetail.Options) {
	if r.Progress > 0 {
		o.Interval = r.Progress
		o.Progress = func(p dovetail.Progress) { _ = r.Send(serve.Reply{Progress: progressJSON(p)}) }
	}
}

func progressJSON(p dovetail.Progress) any {
	if p.Best == nil {
		return searchProgress{p.Seconds, p.Nodes, p.Solutions.String(), p.SecondsLeft}
	}
	costs := costProgress{Bound: strconv.FormatInt(p.Best.Bound, 10)}
	if len(p.Best.Solutions) > 0 {
		costs.Cost = strconv.FormatInt(p.Best.Solutions[0].Cost, 10)
	}
	return costs
}

func (r request) observeRuns() (progress func(done, total int, next string), end func()) {
	if r.Progress > 0 {
		progress = func(done, total int, next string) { _ = r.Send(serve.Reply{Progress: runProgress{done, total, next}}) }
	}
	return progress, func() {}
}
