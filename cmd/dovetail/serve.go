package main

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/dovetail/dovetail/internal/serve"
)

type serveCmd struct {
	Linger time.Duration `default:"2s" help:"Once the input has ended, stop the requests that are left if none finishes for so long."`
}

func (*serveCmd) Help() string {
	return `For example: echo '{"id": 1, "args": ["count", "soma.toml", "--json"]}' | dovetail serve. A request may also have ` +
		`"input", "files", "progress" and "window". {"id": 1, "cancel": true} stops it.`
}

func (c *serveCmd) Run(ctx context.Context, con *console) error {
	if c.Linger < 0 {
		return usagef("--linger must not be negative")
	}
	server := serve.Server{Run: new(answerer).answer, MaxLine: math.MaxInt32, Linger: c.Linger}
	return server.Serve(ctx, os.Stdin, con.stdout)
}

// An answerer runs the commands of requests.
type answerer struct {
	confined bool // to what a web page may do

	// A client mostly asks one question of many inputs, and parsing its command line
	// would take longer than many a search.
	mu    sync.Mutex
	lines map[string]parsed
}

// ownProcess lists the commands that need a process to themselves.
var ownProcess = []string{"serve", "play", "bench-supervise", "bench-work"}

func (a *answerer) answer(ctx context.Context, call *serve.Call) serve.Exit {
	status, message := exitFor(a.run(ctx, request{call, a.confined}))
	return serve.Exit{Status: status, Error: message}
}

func (a *answerer) run(ctx context.Context, r request) error {
	if a.confined {
		if err := checkConfined(r.Args); err != nil {
			return err
		}
	}
	var help bytes.Buffer
	line, err := a.parse(r.Args, &help)
	switch {
	case err != nil:
		return err
	case line.command == nil:
		_, err = help.WriteTo(r.Output(false))
		return err
	case slices.Contains(ownProcess, line.name):
		return usagef("%s cannot be a request", line.name)
	}
	return r.console(line.asJSON).execute(ctx, copyOf(line.command))
}

// parse is the function of that name, for a line that may have come before.
func (a *answerer) parse(args []string, help *bytes.Buffer) (parsed, error) {
	const mostLines, longest = 256, 1 << 12
	key := fmt.Sprintf("%q", args)
	a.mu.Lock()
	line, known := a.lines[key]
	a.mu.Unlock()
	if known {
		return line, nil
	}
	line, err := parse(args, help)
	if line.command == nil || len(key) > longest {
		return line, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.lines == nil || len(a.lines) == mostLines {
		a.lines = map[string]parsed{}
	}
	a.lines[key] = line
	return line, nil
}

// copyOf returns a command with the same flags. A command may set its own fields as it
// runs, but it changes nothing that they point to.
func copyOf(c command) command {
	original := reflect.ValueOf(c).Elem()
	fresh := reflect.New(original.Type())
	fresh.Elem().Set(original)
	return fresh.Interface().(command)
}
