//go:build !unix

package proc

import (
	"context"
	"errors"
	"io"
	"os"
	"time"
)

var errNeedsUnix = errors.New("bench needs a Unix system to measure its runs")

// Available says why this system cannot run jobs.
func Available() error { return errNeedsUnix }

// Run fails here.
func Run(context.Context, []string, Job, *os.File, io.Writer, io.Writer) (Usage, error) {
	return Usage{}, errNeedsUnix
}

// Supervise fails here.
func Supervise(context.Context, string) error { return errNeedsUnix }

// OwnPeak is 0 here.
func OwnPeak() int64 { return 0 }

// OwnCPU is 0 here.
func OwnCPU() time.Duration { return 0 }
