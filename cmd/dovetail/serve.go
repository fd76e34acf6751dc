package main

import (
	"bytes"
	"context"
	"math"
	"os"
	"runtime"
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
	// The collector runs when the heap has doubled, which for small problems is every dozen requests,
	// and takes a third of the time. These bytes put it off. They are never touched, so take no memory.
	ballast := make([]byte, 16<<20)
	defer runtime.KeepAlive(ballast)
	server := serve.Server{Run: new(answerer).answer, MaxLine: math.MaxInt32, Linger: c.Linger}
	return server.Serve(ctx, os.Stdin, con.stdout)
}

// An answerer runs the commands of requests.
type answerer struct {
	confined bool // to what a web page may do

	mu     sync.Mutex
	parser parser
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
	a.mu.Lock()
	line, err := a.parser.parse(r.Args, &help)
	a.mu.Unlock()
	switch {
	case err != nil:
		return err
	case line.command == nil:
		_, err = help.WriteTo(r.Output(false))
		return err
	case slices.Contains(ownProcess, line.name):
		return usagef("%s cannot be a request", line.name)
	}
	return r.console(line.asJSON).execute(ctx, line.command)
}
