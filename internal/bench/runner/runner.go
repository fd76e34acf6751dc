// Package runner carries out a benchmark's plan, one process at a time.
//
// This process encodes each instance once, and writes it as DLX text. Every
// solver, built in or not, then reads that same text in a process of its own.
// Solutions come back here to be checked, so a solver can spoil neither the
// checker nor another's measurement. A solver that searches a puzzle's outlines
// gets the puzzle's text instead, and the front door checks its tiling.
package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dovetail/dovetail/internal/bench/plan"
	"github.com/dovetail/dovetail/internal/bench/proc"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// Options connect a benchmark to the program that runs it.
type Options struct {
	// Supervise and Work are the hidden commands of this executable that pass
	// their one argument to proc.Supervise and to [Work].
	Supervise, Work string

	Log      *record.Log                        // nil to keep nothing
	Progress func(done, total int, next string) // if not nil, called before each run
}

// An Outcome is what a benchmark gave, in the order of its plan.
type Outcome struct {
	Results []record.Result
	Reused  int
}

// A benchmark is a plan being carried out.
type benchmark struct {
	Options
	plan        *plan.Plan
	self        *executable
	machine     record.Machine
	ledger      *ledger
	digests     map[string]string
	versions    map[string]string // by program
	startups    map[trait]record.Times
	lacks       map[trait]bool
	hopeless    map[ladder]map[int]bool // for each size tried, whether every run hit a limit
	done, total int
	rounds      int
	reused      int
}

// A ladder is one solver's runs on the sizes of one family. Time need not grow with a parameter,
// as the far side of a phase transition shows, so each mix of swept values has a ladder of its own.
type ladder struct {
	family, swept, solver string
	task                  record.Task
	shuffled              bool
}

// Run runs the plan, reusing what the log already holds. When ctx ends, the run
// under way is killed and leaves no result.
func Run(ctx context.Context, p *plan.Plan, o Options) (Outcome, error) {
	if err := proc.Available(); err != nil {
		return Outcome{}, err
	}
	b := &benchmark{
		Options: o, plan: p, ledger: newLedger(o.Log), hopeless: map[ladder]map[int]bool{},
		digests: map[string]string{}, versions: map[string]string{}, startups: map[trait]record.Times{}, lacks: map[trait]bool{},
	}
	var err error
	b.self, err = findSelf()
	if err != nil {
		return Outcome{}, err
	}
	b.machine = describeMachine(b.self)
	for _, in := range p.Instances {
		b.total += len(b.entrants(in)) * p.Repeats * (in.Shuffles + 1)
	}
	if b.total == 0 {
		return Outcome{}, plan.InputError{Err: errors.New("nothing to run: a solver that only counts needs the task count, or a dlx_solve_command; a mip_command cannot count")}
	}
	for _, in := range p.Instances {
		if err = b.instance(ctx, in); err != nil {
			break
		}
	}
	return Outcome{b.ledger.results(p), b.reused}, err
}

// entrants returns the solvers that take part in an instance, set up for it.
func (b *benchmark) entrants(in plan.Instance) []plan.Solver {
	var entrants []plan.Solver
	for _, s := range b.plan.Solvers {
		var runs bool
		s.Settings, runs = s.For(in.Task, in.Known)
		if runs && !slices.Contains(in.Without, s.Name) {
			entrants = append(entrants, s)
		}
	}
	return entrants
}

func (b *benchmark) instance(ctx context.Context, in plan.Instance) error {
	s, like, err := open(ctx, in)
	like.Limits, like.Machine = b.plan.Limits, b.machine
	for like.Shuffle = 0; like.Shuffle <= in.Shuffles && err == nil; like.Shuffle++ {
		err = b.rotate(ctx, b.entrants(in), like, &trial{s, input{shuffle: like.Shuffle}, input{shuffle: like.Shuffle, puzzle: s.Case}})
	}
	return err
}

// A trial is one shuffle of an instance, in the two forms that solvers read.
type trial struct {
	*subject
	encoded, asText input
}

// rotate interleaves the solvers: each has a turn in every round, and each round
// starts with a different one, so that a drift in the machine's speed and the
// cost of going first fall on all alike.
func (b *benchmark) rotate(ctx context.Context, solvers []plan.Solver, like record.Result, t *trial) error {
	defer t.encoded.close()
	defer t.asText.close()
	for like.Repeat = 0; like.Repeat < b.plan.Repeats; like.Repeat++ {
		for turn := range solvers {
			if err := b.one(ctx, solvers[(turn+b.rounds)%len(solvers)], like, t); err != nil {
				return err
			}
			b.done++
		}
		b.rounds++
	}
	return nil
}

// one reuses, skips or makes one run.
func (b *benchmark) one(ctx context.Context, s plan.Solver, result record.Result, t *trial) (err error) {
	result.Solver, result.Settings, result.Ablates = s.Name, s.Settings, s.Ablates
	result.Started = time.Now().UTC().Truncate(time.Millisecond)
	result.Settings.Program, err = b.digest(s)
	if err != nil {
		return err
	}
	result.Settings.Version = b.version(ctx, s)
	result.Key = result.Conditions()
	c := ladder{result.Family, t.Swept(), s.Name, result.Task, result.Shuffle > 0}

	earlier, reusable := b.ledger.reusable(&result)
	size, skip := b.failedSize(c, result.Size)
	switch {
	case reusable:
		result = earlier
		b.reused++
	case skip:
		result.Status, result.Detail = record.Skipped, fmt.Sprintf("every run of size %d hit a limit", size)
		return b.ledger.add(result)
	default:
		if b.Progress != nil {
			b.Progress(b.done, b.total, s.Name+" on "+result.Instance)
		}
		if err := b.run(ctx, s.Dir, t, &result); err != nil {
			return err
		}
	}

	if b.hopeless[c] == nil {
		b.hopeless[c] = map[int]bool{}
	}
	soFar, tried := b.hopeless[c][result.Size]
	b.hopeless[c][result.Size] = (soFar || !tried) && (result.Status == record.Timeout || result.Status == record.Memout)
	return b.ledger.add(result)
}

// leastEncodingTime is how long a puzzle with long sides may take to encode, if a run's limit is less.
const leastEncodingTime = 5 * time.Second

// run makes the run that result describes, and fills in the rest.
func (b *benchmark) run(ctx context.Context, dir string, t *trial, result *record.Result) (err error) {
	in := &t.asText
	result.Unencoded = t.goesAsText(result.Settings.Engine)
	if result.Unencoded {
		result.Encode = 0
	} else {
		if err := t.encodeWithin(ctx, max(seconds(result.Limits.Timeout), leastEncodingTime)); err != nil {
			return err
		}
		if t.refusal != "" {
			result.Status, result.Detail = record.Unsupported, t.refusal
			return nil
		}
		t.describe(result)
		in, t.encoded.original = &t.encoded, t.problem
	}
	result.Startup, err = b.startup(ctx, dir, *result)
	if err != nil {
		return err
	}
	if err := b.measure(ctx, dir, in, result, once); err != nil {
		return err
	}
	if err := b.explainFailure(ctx, dir, t.subject, result); err != nil {
		return err
	}
	return b.retime(ctx, dir, in, result)
}

// failedSize returns the least smaller size at which every run hit a limit.
func (b *benchmark) failedSize(c ladder, size int) (at int, ok bool) {
	at = size
	for smaller, hopeless := range b.hopeless[c] {
		if hopeless {
			at = min(at, smaller)
		}
	}
	return at, b.plan.GiveUp && c.family != "" && at < size
}
