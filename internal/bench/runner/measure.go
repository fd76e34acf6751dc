package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/dovetail/dovetail/internal/bench/proc"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// signalLag is how long to wait before calling a failure a crash. A batch system
// signals every process of a job, and the solver may hear before we do.
const signalLag = 100 * time.Millisecond

// sampled is how long a DLX program must last for its memory to be known. A sample of a shorter run
// may come before the program has loaded, and the kernel's own figure includes the supervisor's.
const sampled = 10 * time.Millisecond

// measure makes the run that result describes, and fills in the rest.
func (b *benchmark) measure(ctx context.Context, dir string, in *input, result *record.Result, how calls) error {
	if err := b.self.unchanged(); err != nil {
		return err
	}
	stdin, err := in.open(ctx)
	if err != nil {
		return err
	}
	job := proc.Job{
		Command: result.Settings.Command, Dir: dir,
		Timeout: seconds(result.Limits.Timeout), CPU: seconds(result.Limits.CPU), Memory: result.Limits.Memory,
	}
	const kept = 1 << 20
	stdout, stderr := &tail{most: kept}, &tail{most: kept}
	external := result.Settings.Engine == record.External
	if !external {
		req := request{Task: result.Task, Settings: result.Settings, Calls: how}
		if in.puzzle != nil {
			req.Puzzle, req.Shuffle = &in.puzzle.Input, in.shuffle
		}
		order, err := json.Marshal(req)
		if err != nil {
			return err
		}
		job.Command = []string{b.self.path, b.Work, string(order)}
		stdout.most += len("100000000,") * result.Options // room for any solution
	} else if result.Task == record.Solve {
		stdout.most += in.size + len(" (100000000 of 100000000)")*result.Options // likewise
	}

	usage, err := proc.Run(ctx, []string{b.self.path, b.Supervise}, job, stdin, stdout, stderr)
	if usage.Exited && result.Settings.AnyExitStatus {
		usage.Failure = ""
	}
	if err != nil || usage.Failure != "" && !usage.TimedOut && !usage.OutOfMemory {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(signalLag):
		}
	}
	if err != nil {
		return fmt.Errorf("%w%s", err, lastWords(stderr))
	}

	var said reply
	if external {
		said = dlxReply(result, in.short, stdout.lines(), stderr.lines())
		said.Timing = record.Timing{Calls: 1, Wall: usage.Wall.Seconds(), CPU: usage.CPU.Seconds()}
	} else if err := json.Unmarshal(stdout.data, &said); err != nil {
		said = reply{Status: record.Crash, Detail: "no answer"}
	}
	result.Wall, result.CPU, result.Memory = usage.Wall.Seconds(), usage.CPU.Seconds(), max(usage.Memory, said.Peak)
	if external && usage.Wall < sampled && !usage.OutOfMemory {
		result.Memory = 0
	}
	said.describe(result)
	switch {
	case result.Memory > job.Memory:
		result.Status = record.Memout
	case usage.TimedOut:
		result.Status = record.Timeout
	case usage.Exited && (said.Status == record.Unknown || said.Status == record.Unsupported): // whatever its exit status
		said.settle(result, in.short)
	case usage.Failure != "" || said.Status == record.Crash:
		result.Status, result.Detail = record.Crash, cmp.Or(usage.Failure, said.Detail)+lastWords(stderr)
	default:
		said.settle(result, in.short)
	}
	result.Unchecked = result.IsUnchecked()
	return nil
}

func seconds(t float64) time.Duration { return time.Duration(t * float64(time.Second)) }
