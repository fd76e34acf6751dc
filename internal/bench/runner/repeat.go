package runner

import (
	"context"
	"fmt"
	"reflect"
	"runtime"
	"time"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/bench/claim"
	"github.com/dovetail/dovetail/internal/bench/proc"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// This file times short calls. The first call in a process pays for page faults and for what the
// program sets up once, which can be a hundred times a small search. So a second process makes
// the call again and again, and its mean is the run's Timing. The first process still gives the
// answer, the memory and the process's times, under the run's limits.
//
// An outside program is never repeated. It cannot be called without starting it, the clock can tell
// a start, and nothing here could keep it from saving its work for the next call.
const (
	shortCall = 50 * time.Millisecond // of CPU time; a longer call is timed once
	repeatFor = 20 * time.Millisecond // likewise
	// repeatAtMost ends the calls of a solver that mostly waits.
	repeatAtMost = 10 * repeatFor
)

// retime replaces the Timing of a short run that was solved.
func (b *benchmark) retime(ctx context.Context, dir string, in *input, result *record.Result) error {
	if !result.Status.Solved() || result.Timing.Launches || seconds(result.Timing.CPU) >= shortCall || seconds(result.Timing.Wall) >= repeatAtMost {
		return nil
	}
	again := *result
	again.Limits.Timeout, again.Limits.CPU = 2*result.Wall+(2*repeatAtMost+brief).Seconds(), 0
	again.Limits.Memory = 2*result.Limits.Memory + garbage
	if err := b.measure(ctx, dir, in, &again, repeatedly); err != nil {
		return err
	}
	switch {
	case again.Status == record.Wrong:
		result.Refute("when the call was repeated: " + again.Detail)
	case !again.Status.Solved(): // the first call's time stands
	case again.Answer != result.Answer || again.Timing.Calls == 0 || !reflect.DeepEqual(again.Cost, result.Cost):
		result.Refute(fmt.Sprintf("answered %s, but not the same each time that the call was repeated", result.Answer))
	default:
		result.Timing = again.Timing
	}
	return nil
}

// garbage is room for what repeated calls leave before the first collection.
const garbage = 64 << 20

// How often a process calls its solver.
type calls bool

const (
	once       calls = false
	repeatedly calls = true
)

// A stopwatch reads both clocks.
type stopwatch struct {
	began time.Time
	cpu   time.Duration
}

// startWatch first collects, so that the solver is not charged for the reader's garbage.
func startWatch() stopwatch {
	runtime.GC()
	return stopwatch{cpu: proc.OwnCPU(), began: time.Now()}
}

func (w stopwatch) read() (wall, cpu time.Duration) {
	return time.Since(w.began), proc.OwnCPU() - w.cpu
}

func (w stopwatch) timing(calls int) record.Timing {
	wall, cpu := w.read()
	return record.Timing{Calls: calls, Wall: wall.Seconds() / float64(calls), CPU: cpu.Seconds() / float64(calls)}
}

// repeat makes the call until enough time has passed. Each gets an instance of its own and makes its
// own solver, so none inherits a table, and the mean includes the collection of their garbage.
// There is no timing if the answers differ.
func repeat(ctx context.Context, call attempt, fresh func() *dovetail.Instance) (claim.Claim, record.Timing, error) {
	_, _ = call(ctx, dovetail.New(oneOption())) // for what the program sets up once; not every solver takes it
	watch := startWatch()
	first, err := call(ctx, fresh())
	for made := 1; err == nil; {
		if wall, cpu := watch.read(); cpu >= repeatFor || wall >= repeatAtMost {
			return first, watch.timing(made), nil
		}
		for range 1 + made/4 { // so that the clocks are read seldom
			said, err := call(ctx, fresh())
			if err != nil || said.Answer != first.Answer {
				return said, record.Timing{}, err
			}
			made++
		}
	}
	return first, record.Timing{}, err
}
