// Package batch shows answers soon after they are found, even if the next one takes
// hours, without a system call for each when they come quickly.
package batch

import (
	"io"
	"sync"
	"time"
)

// full is the size at which a batch waits no longer.
const full = 1 << 16

// A Writer gathers writes, and passes them on together. It never cuts one in two. It is
// safe for concurrent use.
type Writer struct {
	To    io.Writer
	Delay time.Duration // the longest that a write waits for others

	mu      sync.Mutex
	waiting []byte
	timer   *time.Timer // not nil while a flush is due
	err     error       // the first from To
}

// Write reports any earlier failure too, so that a search does not go on for nobody.
func (w *Writer) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.waiting)+len(p) > full {
		w.flush()
	}
	if len(p) > full {
		w.pass(p)
	} else {
		w.waiting = append(w.waiting, p...)
	}
	if w.err != nil {
		return 0, w.err
	}
	if w.timer == nil {
		w.timer = time.AfterFunc(w.Delay, func() { _ = w.Flush() }) // the next call gets the error
	}
	return len(p), nil
}

// Flush passes on what is waiting. After it, and until the next write, w leaves To alone.
func (w *Writer) Flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil {
		w.timer.Stop()
		w.timer = nil
	}
	w.flush()
	return w.err
}

func (w *Writer) flush() {
	w.pass(w.waiting)
	w.waiting = w.waiting[:0]
}

func (w *Writer) pass(p []byte) {
	if len(p) > 0 && w.err == nil {
		_, w.err = w.To.Write(p)
	}
}
