//go:build unix

package proc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// The supervisor's descriptors after the standard three, which the job inherits.
const (
	lifelineFD = 3
	usageFD    = 4
)

// Available returns nil, since this system can run jobs.
func Available() error { return nil }

// Run runs a job. supervisor is a command that calls [Supervise] with one more
// argument. When ctx ends first, the job is killed and the error is the context's.
func Run(ctx context.Context, supervisor []string, job Job, stdin *os.File, stdout, stderr io.Writer) (Usage, error) {
	request, err := json.Marshal(job)
	if err != nil {
		return Usage{}, err
	}
	lifeline, held, err := os.Pipe()
	if err != nil {
		return Usage{}, err
	}
	defer lifeline.Close()
	defer held.Close()
	reply, replyEnd, err := os.Pipe()
	if err != nil {
		return Usage{}, err
	}
	defer reply.Close()

	cmd := exec.CommandContext(ctx, supervisor[0], append(slices.Clone(supervisor[1:]), string(request))...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	cmd.ExtraFiles = []*os.File{lifeline, replyEnd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = held.Close
	cmd.WaitDelay = 5 * time.Second // in case a process that cannot be killed holds the output open
	err = cmd.Run()
	replyEnd.Close()
	if ctx.Err() != nil {
		return Usage{}, ctx.Err()
	}
	var usage Usage
	if decodeErr := json.NewDecoder(reply).Decode(&usage); decodeErr != nil {
		return Usage{}, fmt.Errorf("the supervisor of a run failed: %w", errors.Join(err, decodeErr))
	}
	return usage, nil
}

// OwnCPU is the CPU time of this process so far, with the children that it has waited for.
func OwnCPU() (sum time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var used syscall.Rusage
		_ = syscall.Getrusage(who, &used) // it fails only for a bad argument
		sum += time.Duration(used.Utime.Nano() + used.Stime.Nano())
	}
	return sum
}
