package report

import (
	"cmp"
	"errors"
	"math"

	"github.com/dovetail/dovetail/internal/bench/record"
)

// A Clock says which of a run's times is compared.
type Clock string

// The clocks. The first two time the solver's call alone, and the next two its whole process.
const (
	Solve    Clock = "solve"
	SolveCPU Clock = "solve-cpu"
	Wall     Clock = "wall"
	CPU      Clock = "cpu"
	Auto     Clock = "auto" // the call's if the results have it; CPU time under a limit on that
)

// resolution is the shortest time of a single call, in seconds, that is taken at face value.
// In a fresh process anything less is mostly page faults and scheduling.
const resolution = 1e-4

// tick is the least time, in seconds, that a clock can show.
const tick = 0x1p-30

func (c Clock) ofProcess() bool { return c == Wall || c == CPU }

func (c Clock) String() string {
	return map[Clock]string{
		Solve: "solver's wall time", SolveCPU: "solver's CPU time", Wall: "process's wall time", CPU: "process's CPU time",
	}[c]
}

func (r *Report) chooseClock(asked Clock) error {
	r.singleCalls = r.has(func(run *record.Result) bool { return run.Status.Solved() && run.Timing.Calls == 0 }) ||
		r.has(func(run *record.Result) bool { return run.Wall > 0 }) && !r.has(func(run *record.Result) bool { return run.Timing.Calls > 0 })
	untimed := r.singleCalls && r.has(func(run *record.Result) bool { return run.Settings.Engine == record.External })
	limitsCPU := r.results[0].Limits.CPU > 0
	r.clock = cmp.Or(asked, Auto)
	switch {
	case r.clock == Auto && limitsCPU && r.singleCalls:
		r.clock = CPU
	case r.clock == Auto && limitsCPU:
		r.clock = SolveCPU
	case r.clock == Auto && untimed:
		r.clock = Wall
	case r.clock == Auto:
		r.clock = Solve
	case r.clock == Solve && untimed:
		return errors.New("these results have no solve time for an external DLX solver; compare wall or cpu time")
	case r.clock == SolveCPU && r.singleCalls:
		return errors.New("some of these results have no CPU time of the solver alone; compare solve, wall or cpu time")
	}
	return nil
}

// reading returns what the clock showed for a run, and for its solver's start-up.
func (r *Report) reading(run *record.Result) (seconds, startup float64) {
	switch {
	case r.clock == Wall:
		return run.Wall, run.Startup.Wall
	case r.clock == CPU:
		return run.CPU, run.Startup.CPU
	case r.clock == SolveCPU:
		return run.Timing.CPU, run.Startup.Solve
	case r.singleCalls:
		return run.Solve, run.Startup.Solve
	}
	return run.Timing.Wall, run.Startup.Solve
}

func (r *Report) includesStartup(run *record.Result) bool {
	return r.clock.ofProcess() || r.singleCalls || run.Timing.Launches
}

// mostlyStartup reports whether at least half of a solved run's time is its solver's start-up.
func (r *Report) mostlyStartup(run *record.Result) bool {
	seconds, startup := r.reading(run)
	return run.Status.Solved() && r.includesStartup(run) && seconds <= 2*startup
}

// time is what is known of the time that the solver needs for a right answer. A process's time is
// what it is, start-up and all. A call's time is only an upper bound if it is mostly start-up.
func (r *Report) time(run *record.Result) span {
	seconds, _ := r.reading(run)
	switch {
	case run.Status == record.Timeout || run.Status == record.Memout:
		return atLeast(max(0, math.Floor((seconds-overrun(run))/tick)*tick))
	case !run.Status.Solved():
		return atLeast(0)
	case seconds < tick, r.clock == Solve && r.singleCalls && seconds <= resolution:
		return atMost(resolution)
	case r.mostlyStartup(run) && !r.clock.ofProcess():
		return atMost(seconds)
	}
	return exactly(seconds)
}

// overrun bounds the time that a run took past its limit. It may have been spent on stopping.
func overrun(run *record.Result) float64 {
	past := (run.Wall - run.Limits.Timeout) * float64(max(1, run.Settings.Threads))
	if run.Limits.CPU > 0 {
		past = max(past, run.CPU-run.Limits.CPU)
	}
	return max(0, past)
}

// idle reports whether a run had under half a core, for long enough to matter.
func idle(run *record.Result) bool {
	const long = 0.25
	return run.Wall >= long && run.CPU < run.Wall/2
}

// shareOfCore is the part of a core that a run had, where that bears on its time, and otherwise 1.
// Repeated calls last too briefly to be marked idle, but other programs stretch their wall time as much.
func (r *Report) shareOfCore(run *record.Result) float64 {
	switch {
	case r.clock == Solve && run.Timing.Calls > 1 && run.Timing.Wall > 0:
		return run.Timing.CPU / run.Timing.Wall
	case idle(run):
		return run.CPU / run.Wall
	}
	return 1
}
