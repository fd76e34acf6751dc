package bench

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/bench/plan"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// An Experiment says what a [Lab] runs. Zero values mean the defaults of "dovetail bench".
type Experiment struct {
	// Rivals names the built-in solvers that run beside the entrants. nil means auto,
	// bitset, dlx, sat and backtrack, and an empty slice none.
	Rivals []string

	Suite     string // a built-in one, whose limits are then the defaults
	Instances []Instance
	Sweeps    []Sweep

	Timeout    time.Duration // of wall time, for each run
	CPUTimeout time.Duration
	Memory     int64 // bytes, for each run
	Repeats    int
	Shuffles   int
	GiveUp     bool // a solver that fails every run of one size skips its family's larger sizes

	// Out is a folder for results.jsonl and the report. An experiment resumes from it.
	Out string
}

// An Instance is a problem, and what to do with it.
type Instance struct {
	Name string
	Task string // "solve", the default; "count"; or "optimize"
	// Answer is what is known: "sat", "unsat", a count or the least cost. Without it a
	// count, a "no" or an optimum is unchecked.
	Answer string
	// Problem is called when the instance's turn comes, so that one is held at a time.
	Problem func(context.Context) (*cover.Problem, error)

	// The instances of a Family are plotted against their Size. SizeName says what that
	// counts, such as "queens". If both are left out, the size is the number of options.
	Family   string
	Size     int
	SizeName string
}

func (e Experiment) plan(entrants []Entrant) (_ *plan.Plan, err error) {
	file := new(plan.Experiment)
	if e.Suite != "" {
		file, err = plan.Suite(e.Suite)
		if err != nil {
			return nil, err
		}
	}
	if err := file.Choose(e.Rivals, plan.Tuning{}); err != nil {
		return nil, err
	}
	if e.Rivals != nil && len(e.Rivals) == 0 {
		file.Solvers = nil
	}
	for _, entrant := range entrants {
		if entrant.Solver == nil {
			return nil, fmt.Errorf("the entrant %q has no solver", entrant.Name)
		}
		file.Solvers = append(file.Solvers, plan.Configuration{Name: entrant.Name, Version: entrant.Version, Entered: true})
	}
	for _, in := range e.Instances {
		if in.Name == "" || in.Problem == nil {
			return nil, fmt.Errorf("the instance %q needs a name and a problem", in.Name)
		}
		own, err := plan.NewInstance(plan.Group{Name: in.Name, Task: record.Task(in.Task), Answer: in.Answer}, in.Problem)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", in.Name, err)
		}
		if in.Size < 0 {
			return nil, fmt.Errorf("the instance %q has a negative size", in.Name)
		}
		own.Family = in.Family
		if in.Size > 0 || in.SizeName != "" {
			own.Size, own.SizeName = in.Size, cmp.Or(in.SizeName, "size")
		}
		file.Own = append(file.Own, own)
	}
	for _, s := range e.Sweeps {
		file.Instances = append(file.Instances, s.group())
	}
	e.limit(file)
	return file.Plan()
}

func (e Experiment) limit(file *plan.Experiment) {
	if e.CPUTimeout != 0 {
		file.CPUTimeout, file.Timeout = e.CPUTimeout.String(), ""
	}
	if e.Timeout != 0 {
		file.Timeout = e.Timeout.String()
	}
	if e.Memory != 0 {
		file.Memory = strconv.FormatInt(e.Memory, 10)
	}
	if e.Repeats != 0 {
		file.Repeats = &e.Repeats
	}
	if e.Shuffles != 0 {
		file.AllShuffles = &e.Shuffles
	}
	file.GiveUp = file.GiveUp || e.GiveUp
}
