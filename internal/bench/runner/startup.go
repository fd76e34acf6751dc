package runner

import (
	"context"
	"os"
	"regexp"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/version"
	"github.com/dovetail/dovetail/internal/bench/plan"
	"github.com/dovetail/dovetail/internal/bench/proc"
	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/solvers"
)

// brief is the most time for a run that is not one of the benchmark's own.
const brief = time.Second

// startup returns the least times of a few runs on a problem of one option, or zeros if
// the solver does not finish that. It is measured once for each solver and task.
func (b *benchmark) startup(ctx context.Context, dir string, like record.Result) (record.Times, error) {
	const runs = 3
	key := trait{solver: like.Solver, task: like.Task}
	if times, known := b.startups[key]; known {
		return times, nil
	}
	var least record.Times
	for n := range runs {
		run, err := b.try(ctx, dir, oneOption(), like)
		if err != nil {
			return least, err
		}
		if !run.Status.Solved() {
			break
		}
		if n == 0 {
			least = record.Times{Wall: run.Wall, CPU: run.CPU, Solve: run.Timing.Wall}
		}
		least = record.Times{Wall: min(least.Wall, run.Wall), CPU: min(least.CPU, run.CPU), Solve: min(least.Solve, run.Timing.Wall)}
	}
	b.startups[key] = least
	return least, nil
}

func oneOption() *cover.Problem {
	var b cover.Builder
	b.Option(b.Primary("a"))
	p, _ := b.Build() // it is sound
	return p
}

// try runs a result's solver on a tiny problem.
func (b *benchmark) try(ctx context.Context, dir string, p *cover.Problem, like record.Result) (record.Result, error) {
	in := &input{original: p}
	defer in.close()
	run := record.Result{Task: like.Task, Settings: like.Settings, Limits: like.Limits, Options: p.NumOptions()}
	run.Limits.Timeout = min(run.Limits.Timeout, brief.Seconds())
	err := b.measure(ctx, dir, in, &run, once)
	return run, err
}

// version returns what the experiment says of a solver's, or else what its program says to
// --version. A DLX program is not asked, nor is the interpreter of a script.
func (b *benchmark) version(ctx context.Context, s plan.Solver) string {
	command := s.Settings.Command
	if len(command) == 0 && solvers.Can(s.Settings.Engine, solvers.Clauses) {
		return version.Of("github.com/crillab/gophersat")
	}
	isFile := func(argument string) bool { return regularFile(plan.Within(s.Dir, argument)) }
	if s.Settings.Version != "" || len(command) == 0 || s.Settings.Engine == record.External || len(command) > 1 && isFile(command[1]) {
		return s.Settings.Version
	}
	if _, asked := b.versions[command[0]]; !asked {
		b.versions[command[0]] = b.askVersion(ctx, proc.Job{Command: []string{command[0], "--version"}, Dir: s.Dir, Timeout: brief, Memory: b.plan.Limits.Memory})
	}
	return b.versions[command[0]]
}

func (b *benchmark) askVersion(ctx context.Context, job proc.Job) string {
	nothing, err := os.Open(os.DevNull)
	if err != nil {
		return ""
	}
	defer nothing.Close()
	said := &tail{most: 1 << 16}
	if usage, err := proc.Run(ctx, []string{b.self.path, b.Supervise}, job, nothing, said, said); err != nil || usage.Failure != "" {
		return ""
	}
	return regexp.MustCompile(`\d+(\.\d+)+|\bsc\d{4}\b`).FindString(string(said.data))
}

func regularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
