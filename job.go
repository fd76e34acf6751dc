package dovetail

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/longrun/shard"
	"github.com/dovetail/dovetail/internal/portfolio"
	"github.com/dovetail/dovetail/internal/solvers"
)

// MaxShards is the most that a job may have.
const MaxShards = shard.MaxShards

// A Split says how to cut a count into shards, for processes that share nothing but a folder.
type Split struct {
	Dir    string // the job's folder, which must be new or empty
	Shards int

	// These are for the Slurm script that the folder gets.
	Program  string // the path of the dovetail command; "" looks for it on the PATH
	MaxTasks int    // in the array; 0 means as many as the site allows
}

// A JobSummary describes a new job: its ID, the numbers of Shards, of Empty ones and of
// Subproblems, and the path of its Script.
type JobSummary = shard.Summary

// Split writes a job that gives the number that [Instance.Count] would. Its script hands the
// options on to the workers. If it fails, it leaves the folder as it found it.
func (in *Instance) Split(ctx context.Context, s Split, o Options) (JobSummary, error) {
	switch {
	case s.Shards < 1 || s.Shards > MaxShards:
		return JobSummary{}, refusef("--shards must be between 1 and %d", MaxShards)
	case s.MaxTasks < 0:
		return JobSummary{}, refusef("--max-array must be at least 1")
	case s.Dir == "":
		return JobSummary{}, refusef("--out needs the name of a folder")
	}
	d, err := o.driver("split")
	if err != nil {
		return JobSummary{}, err
	}
	ctx, q, err := in.ask(ctx, o, kind{name: "split", classes: true, counts: true})
	if err != nil {
		return JobSummary{}, err
	}
	defer q.done()
	sum, err := q.sum(ctx)
	if err != nil {
		return JobSummary{}, err
	}
	summary, err := shard.Split(ctx, d, sum, s.Dir, s.Shards, s.script(o))
	return summary, blame(err)
}

func (s Split) script(o Options) shard.Script {
	script := shard.Script{Program: cmp.Or(s.Program, "dovetail"), Threads: o.Threads, MaxTasks: s.MaxTasks}
	if s.MaxTasks == 0 {
		script.MaxTasks = shard.SiteMaxTasks()
	}
	if o.name() != solvers.Default {
		script.Flags = append(script.Flags, "--solver="+o.name())
	}
	if o.NoSymmetry {
		script.Flags = append(script.Flags, "--symmetry=off")
	}
	if len(o.Disable) > 0 {
		script.Flags = append(script.Flags, "--disable="+strings.Join(o.Disable, ","))
	}
	if o.Memory != 0 {
		script.Flags = append(script.Flags, fmt.Sprint("--memory=", max(0, o.Memory)))
	}
	return script
}

// A Job is a folder that [Instance.Split] has written. It is not safe for concurrent use, but
// any number of Jobs, in any processes, may share the folder.
type Job struct{ folder *shard.Job }

// OpenJob reads what a job is, and none of its shards.
func OpenJob(dir string) (*Job, error) {
	folder, err := shard.Open(dir)
	if err != nil {
		return nil, blame(err)
	}
	return &Job{folder}, nil
}

// Shards returns the number of shards. They are numbered from 0.
func (j *Job) Shards() int { return j.folder.Shards }

// Distinct reports whether the job counts classes of tilings.
func (j *Job) Distinct() bool { return !j.folder.Plain() }

// Problem returns the problem that was split.
func (j *Job) Problem(ctx context.Context) (*cover.Problem, error) {
	p, err := j.folder.ReadProblem(ctx)
	return p, blame(err)
}

// Work counts one shard, or goes on from where it was left, and saves its result in the
// folder. It returns the shard's solutions, or an [*Unfinished]. Under Slurm, the default
// threads and memory are fitted to what the task was given.
func (j *Job) Work(ctx context.Context, number int, o Options) (*big.Int, error) {
	cores, memory := shard.Allowance()
	o.Threads = cmp.Or(o.Threads, min(cores, MaxThreads))
	if o.Memory == 0 && memory/2 < portfolio.DefaultMemory {
		o.Memory = memory / 2
	}
	d, err := o.driver("work")
	if err != nil {
		return nil, err
	}
	ctx, done := o.limit(ctx)
	defer done()
	return counted(j.folder.Work(ctx, d, number, o.saving()))
}

// A Tally is what the results of a job add up to. Its Count is the answer, or nil if some
// shards are Missing; then AtLeast is the number of solutions so far.
type Tally = shard.Tally

// Merge adds up the shards' results. It searches only for a job of an earlier release that
// counts classes, whose shards leave out the symmetric tilings.
func (j *Job) Merge(ctx context.Context, o Options) (Tally, error) {
	solver, err := o.solver()
	if err != nil {
		return Tally{}, err
	}
	ctx, done := o.limit(ctx)
	defer done()
	t, err := j.folder.Merge(o.watched(ctx, time.Now(), 0), shard.Upgrade{Classes: classesOf, Solver: solver})
	return t, blame(err)
}

// classesOf takes the text of a puzzle.
func classesOf(ctx context.Context, text string) (cover.Sum, error) {
	puzzle, err := tiling.ReadPuzzle(strings.NewReader(text))
	if err != nil {
		return cover.Sum{}, refusef("the job's puzzle: %w", err)
	}
	e, err := puzzle.Encode(ctx)
	if err != nil {
		return cover.Sum{}, err
	}
	return e.Classes(ctx)
}
