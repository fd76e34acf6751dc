// Package proc runs a program under limits on time and memory, measures it
// with all its descendants, and leaves none of them behind.
//
// A supervisor process stands between the caller and the program, because
// nothing in the caller can act once the caller is killed. The supervisor holds
// one end of a pipe, the lifeline, and ends the run when the other end closes,
// whether the caller gave up or died. It has a process group of its own, so a
// signal to the caller's group does not reach it. On Linux it also adopts
// orphans, so a process cannot leave the tree by changing its group or session.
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

// A Job is a program and its limits.
type Job struct {
	Command []string
	Dir     string        // where it runs; "" for the current folder
	Timeout time.Duration // of wall time
	Memory  int64         // bytes resident in the whole tree
}

// Usage is how a job ended and what its tree of processes used.
type Usage struct {
	Wall, CPU   time.Duration
	Memory      int64
	TimedOut    bool
	OutOfMemory bool
	Failure     string // such as "exit status 3"; empty if the program succeeded
}

// The supervisor's descriptors after the standard three, which the job inherits.
const (
	lifelineFD = 3
	usageFD    = 4
)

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
