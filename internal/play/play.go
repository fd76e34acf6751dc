// Package play serves the web page of the command play, whose source is in page/. The page
// asks its questions in the protocol of package serve, over a WebSocket.
package play

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"runtime"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/dovetail/dovetail/internal/serve"
)

//go:embed page/dist
var built embed.FS

// The limits, in bytes and in requests of one page. A file must fit in a request after it has been escaped.
const (
	MaxRequest = 16 << 20
	MaxFile    = MaxRequest / 2
	maxRunning = 32
)

// usualPort is fixed because a browser keeps a page's storage by its port.
const usualPort = 10639

// A File is what the page begins with.
type File struct {
	Name     string         `json:"name"`
	Format   string         `json:"format,omitzero"`
	Contents serve.Contents `json:"contents"`
}

// start is what the page is told as it loads.
type start struct {
	Cores int   `json:"cores"`
	Limit int   `json:"limit"`
	File  *File `json:"file,omitzero"`
}

// A Site is the page, on a port of the loopback address.
type Site struct {
	*guard
	listener net.Listener
	file     *File
	server   serve.Server
	sockets  sync.WaitGroup
}

// Listen takes a port, where 0 means any, and nil the usual one if that is free. file may be nil.
func Listen(port *int, file *File, run func(context.Context, *serve.Call) serve.Exit) (*Site, error) {
	listener, err := listen(port)
	if err != nil {
		return nil, err
	}
	return &Site{
		guard: newGuard(listener.Addr().(*net.TCPAddr).Port), listener: listener, file: file,
		server: serve.Server{Run: run, MaxLine: MaxRequest, MaxRunning: maxRunning},
	}, nil
}

func listen(port *int) (net.Listener, error) {
	if port != nil {
		return net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
	}
	if listener, err := listen(new(usualPort)); err == nil {
		return listener, nil
	}
	return listen(new(0))
}

// Serve answers until the context ends, and then stops every search.
func (s *Site) Serve(ctx context.Context) error {
	page, _ := fs.Sub(built, "page/dist") // which fails only for a malformed path
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(page))
	routes.HandleFunc("GET /start", s.tellStart)
	routes.HandleFunc("GET /serve", s.converse)
	server := &http.Server{
		Handler:           s.protect(routes),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	err := server.Serve(s.listener)
	if !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	s.sockets.Wait()
	return ctx.Err()
}

func (s *Site) tellStart(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	told := start{Cores: runtime.GOMAXPROCS(0), Limit: MaxRequest, File: s.file}
	_ = json.MarshalWrite(w, told, jsontext.AllowInvalidUTF8(true)) // the page has gone if this fails
}
