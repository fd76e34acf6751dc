package gophersat

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/dovetail/dovetail/internal/sat/formula"
)

// A process is a worker if it has both this name and this variable, so that one
// inherited by mistake does no harm.
const (
	workerName     = "dovetail-gophersat"
	workerVariable = "DOVETAIL_GOPHERSAT_WORKER"
)

var useWorkers atomic.Bool

// UseWorkers has every later search run in a copy of this program, where the system allows
// that. In such a copy it serves the parent, and never returns.
func UseWorkers() {
	if len(os.Args) == 0 || os.Args[0] != workerName || os.Getenv(workerVariable) == "" {
		useWorkers.Store(canStartWorkers())
		return
	}
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	runtime.GOMAXPROCS(1) // one search is one thread, its garbage collection included
	serve(newWire(inherited(3), inherited(4)))
}

// UseNoWorkers undoes [UseWorkers], for a process that exists to make one search.
func UseNoWorkers() { useWorkers.Store(false) }

// exitOn ends the worker if a pipe has failed, which means that the parent has
// done with it or is dead.
func exitOn(err error) {
	if err != nil {
		os.Exit(1)
	}
}

// serve is always reading, even during a search, so it sees the pipe close.
func serve(w wire) {
	jobs := make(chan job)
	go func() {
		for j := range jobs {
			answer(w, j)
		}
	}()
	for {
		j, err := w.receiveJob()
		exitOn(err)
		jobs <- j
	}
}

func answer(w wire, j job) {
	flushed := time.Now()
	flush := func() {
		exitOn(w.out.Flush())
		flushed = time.Now()
	}
	sendNow := func(kind messageKind, words ...int32) {
		exitOn(w.send(kind, words...))
		flush()
	}
	exhausted, err := j.run(context.Background(), listener{
		effort: func(e formula.Effort) {
			exitOn(w.send(effortMessage, effortWords(e)...))
			if time.Since(flushed) > heartbeat/2 { // the others go with their models
				flush()
			}
		},
		lemmas: func(lemmas formula.List) error { return w.send(lemmasMessage, lemmas...) },
		model: func(m formula.Model) bool {
			sendNow(modelMessage, m...)
			return true
		},
	})
	switch {
	case err != nil:
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	case exhausted:
		sendNow(exhaustedMessage)
	default:
		sendNow(limitMessage)
	}
}
