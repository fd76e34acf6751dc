// Package serve has the protocol by which other programs run commands in this process: a JSON
// request on each line, and replies that carry its id. docs/serve.md describes it. The package
// knows no command; it frames, steers and ends the calls of a function that does.
package serve

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/dovetail/dovetail/internal/base/batch"
)

// A Server answers requests.
type Server struct {
	// Run answers one. It is called on many goroutines, and must return soon after its context ends.
	Run func(context.Context, *Call) Exit

	MaxLine    int // in bytes
	MaxRunning int // requests at once; 0 means any number
	// Linger is how long the requests may go on, once the input has ended, without any of them finishing.
	Linger time.Duration
}

// exitRefused is the command's status for bad input.
const exitRefused = 2

// replyDelay lets a quick request's replies go out in one write, so that its client wakes only once.
const replyDelay = 2 * time.Millisecond

// A session is one client.
type session struct {
	Server
	replies  *batch.Writer
	finished chan struct{} // has a value if a call has ended since it was last read

	mu      sync.Mutex
	running map[string]*Call // by id
	closed  bool             // no more calls start
	calls   sync.WaitGroup
}

// Serve answers the requests of r on w, until r ends, w fails or the context ends. Each write
// to w holds whole lines. When it returns, no request is running, but a read of r may still be blocked.
func (s Server) Serve(ctx context.Context, r io.Reader, w io.Writer) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	ses := &session{Server: s, finished: make(chan struct{}, 1), running: map[string]*Call{}}
	ses.replies = &batch.Writer{To: fatal{w, fail}, Delay: replyDelay}
	inputEnded := make(chan struct{})
	go func() {
		defer close(inputEnded)
		if err := ses.read(ctx, r); err != nil {
			fail(err)
		}
	}()
	select {
	case <-inputEnded:
		ses.linger(ctx)
	case <-ctx.Done():
	}
	ses.close()
	return context.Cause(ctx)
}

// A fatal writer ends the session when it fails, since nobody hears the searches any more.
type fatal struct {
	io.Writer
	fail context.CancelCauseFunc
}

func (f fatal) Write(p []byte) (int, error) {
	n, err := f.Writer.Write(p)
	if err != nil {
		f.fail(err)
	}
	return n, err
}

// read takes each line. It never waits for a call, so that a cancel always gets through.
func (s *session) read(ctx context.Context, r io.Reader) error {
	lines := bufio.NewReaderSize(r, 1<<16)
	for {
		line, err := readLine(lines, s.MaxLine)
		trimmed := bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
		if len(line) > s.MaxLine {
			s.refuse(findID(trimmed), fmt.Errorf("a request may have at most %s", humanize.IBytes(uint64(s.MaxLine))))
		} else if len(trimmed) > 0 {
			s.take(ctx, trimmed)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// readLine reads to the end of a line, but keeps little more than limit bytes of it. The line is valid until the next read.
func readLine(r *bufio.Reader, limit int) ([]byte, error) {
	var line []byte
	for {
		piece, err := r.ReadSlice('\n')
		piece = bytes.TrimSuffix(piece, []byte("\n"))
		last := !errors.Is(err, bufio.ErrBufferFull)
		if line == nil && last {
			return piece, err
		}
		if len(line) <= limit {
			line = append(line, piece...)
		}
		if last {
			return line, err
		}
	}
}

func (s *session) take(ctx context.Context, line []byte) {
	m, err := parse(line)
	switch {
	case err != nil:
		s.refuse(findID(line), err)
	case m.steers():
		s.steer(m)
	default:
		if err := s.start(ctx, m); err != nil {
			s.refuse(m.ID, err)
		}
	}
}

// refuse answers a bad line. It leaves out the id of a running call, whose client would take this for its end.
func (s *session) refuse(id jsontext.Value, err error) {
	if id == nil || s.find(id) != nil {
		id = jsontext.Value("null")
	}
	_ = writeReply(s.replies, id, Exit{exitRefused, err.Error()}) // a failure ends the session
	_ = s.replies.Flush()
}

func (s *session) find(id jsontext.Value) *Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.running[string(id)]
}

func (s *session) steer(m *message) {
	switch c := s.find(m.ID); {
	case c == nil: // it has just ended
	case m.Cancel:
		c.cancel()
	default:
		c.widen(*m.More)
	}
}

func (s *session) start(ctx context.Context, m *message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return nil
	case s.running[string(m.ID)] != nil:
		return fmt.Errorf("the id %s is that of a request that is still running", m.ID)
	case s.MaxRunning > 0 && len(s.running) >= s.MaxRunning:
		return fmt.Errorf("at most %d requests may run at once", s.MaxRunning)
	}
	c := &Call{
		Args: m.Args, Input: m.Input, Files: m.Files, Progress: m.interval(),
		id: m.ID, replies: s.replies, widened: sync.NewCond(new(sync.Mutex)), window: unlimited,
	}
	if m.Window != nil {
		c.window = *m.Window
	}
	ctx, c.stop = context.WithCancel(ctx)
	s.running[string(c.id)] = c
	s.calls.Go(func() { s.finish(c, s.Run(ctx, c)) })
	return nil
}

// finish frees the call's id before the client hears that it has ended.
func (s *session) finish(c *Call, exit Exit) {
	c.cancel()
	s.mu.Lock()
	delete(s.running, string(c.id))
	s.mu.Unlock()
	_ = c.end(exit) // a failure ends the session
	select {
	case s.finished <- struct{}{}:
	default:
	}
}

// linger waits for the calls, for as long as they keep finishing.
func (s *session) linger(ctx context.Context) {
	for !s.idle() {
		select {
		case <-s.finished:
		case <-time.After(s.Linger):
			return
		case <-ctx.Done():
			return
		}
	}
}

func (s *session) idle() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.running) == 0
}

// close stops the calls, and waits for their last replies.
func (s *session) close() {
	s.mu.Lock()
	s.closed = true
	for _, c := range s.running {
		c.cancel()
	}
	s.mu.Unlock()
	s.calls.Wait()
}
