package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// A Group is an [[instances]] table: a generated family, or some files.
type Group struct {
	Family string         `toml:"family"` // a generator or, with files, the same as Label
	Params map[string]any `toml:"params"` // each a number or a word, a list or a range
	Sizes  any            `toml:"sizes"`  // a number, a list or a range
	Seeds  any            `toml:"seeds"`  // likewise
	Label  string         `toml:"label"`
	Name   string         `toml:"name"` // in place of the usual one, where there is just one instance

	Files       []string `toml:"files"`
	From        string   `toml:"from"`
	SizePattern string   `toml:"size_pattern"`
	SizeName    string   `toml:"size_name"`

	Rules
	Task     record.Task `toml:"task"`
	Maximize bool        `toml:"maximize"`
	Answer   any         `toml:"answer"` // a word, or a count or a cost as a number or a string
	Shuffles *int        `toml:"shuffles"`
	Solvers  []string    `toml:"solvers"` // those of the experiment that take part; by default all

	place *place
}

// An Instance is one problem and the task to do on it. It is encoded only when
// its turn comes, so that a long experiment holds one problem at a time.
type Instance struct {
	Name string

	// These are as in a result. If SizeName is "", the size is the number of options.
	Family, Generator string
	Params            []record.Param
	Size              int
	SizeName          string
	Seed              uint64

	Task      record.Task
	Known     record.Answer
	KnownCost *int64
	Maximize  bool
	Shuffles  int      // besides the order given
	Without   []string // the solvers that sit it out

	// Open returns the instance as the front door has read it.
	Open func(context.Context) (*Case, error)
}

// Swept returns the values of the parameters that differ within the family, as in "edges=110".
func (in Instance) Swept() (swept string) {
	for _, p := range in.Params {
		if p.Swept {
			swept = words(swept, p.Name+"="+p.Value)
		}
	}
	return swept
}

// NewInstance returns one that a function makes. Of the group, only the name, the task and the answer count.
func NewInstance(g Group, problem func(context.Context) (*cover.Problem, error)) (Instance, error) {
	in, err := g.question()
	in.Name, in.Open = g.Name, func(ctx context.Context) (*Case, error) {
		return timed(func() (*dovetail.Instance, error) {
			p, err := problem(ctx)
			return dovetail.New(p), err
		})
	}
	return in, err
}

// question returns an instance that has only the group's task and answer.
func (g Group) question() (Instance, error) {
	in := Instance{Task: cmp.Or(g.Task, record.Solve), Maximize: g.Maximize}
	if g.Answer != nil {
		in.Known = record.Answer(fmt.Sprint(g.Answer))
	}
	cost, err := strconv.ParseInt(string(in.Known), 10, 64)
	if err == nil && in.Task == record.Optimize {
		in.Known, in.KnownCost = record.Answer(record.Sat), &cost
	}
	switch {
	case !in.Task.Valid():
		return in, blamef("task", "task is %s; it must be solve or count, or optimize", text.Quote(string(g.Task)))
	case !in.Known.Valid() || in.Known.IsCount() && in.Task == record.Optimize:
		return in, blamef("answer", "answer is %s; it must be sat, unsat or a count, or for optimize a cost", text.Quote(string(in.Known)))
	case in.Maximize && in.Task != record.Optimize:
		return in, blamef("maximize", "maximize needs the task optimize")
	}
	return in, nil
}

// An InputError is a fault in the experiment that shows only once it is running.
type InputError struct{ Err error }

func (e InputError) Error() string { return e.Err.Error() }
func (e InputError) Unwrap() error { return e.Err }

// A builder adds instances to a plan.
type builder struct {
	plan     *Plan
	dir      string
	open     func(path string) (file io.ReadCloser, format string, err error)
	solvers  []string // that the experiment defines
	shuffles int      // of a group that does not say
	room     int      // how many more instances and shuffles there may be
	named    map[record.Slot]bool

	// Runs are compared by the instance's name, so a name must mean one problem.
	recipe  string // how the current group makes its problems
	recipes map[string]string
	name    string // that the current group gives its one instance
}

func errTooManyRuns() error {
	return fmt.Errorf("the experiment is %w: the limit is %d runs", cover.ErrTooLarge, maxRuns)
}

func (b *builder) addGroup(g Group) error {
	like, err := g.question()
	like.Shuffles = *cmp.Or(g.Shuffles, &b.shuffles)
	b.name, g.reduce = g.Name, like.Task == record.Solve
	if g.Solvers != nil {
		like.Without = slices.DeleteFunc(slices.Clone(b.solvers), func(name string) bool { return slices.Contains(g.Solvers, name) })
	}
	switch {
	case err != nil:
		return err
	case g.Solvers != nil && (len(g.Solvers) == 0 || len(g.Solvers)+len(like.Without) != len(b.solvers)):
		return blamef("solvers", "solvers must name one or more of the experiment's, each once: %q", b.solvers)
	case like.Shuffles < 0:
		return blamef("shuffles", "shuffles must not be negative")
	case len(g.Files) > 0:
		return b.addFiles(g, like)
	case g.Family != "":
		return b.addFamily(g, like)
	}
	return errors.New("give either a family or files")
}

func (b *builder) add(in Instance) error {
	slot := record.Slot{Instance: in.Name, Task: in.Task}
	switch {
	case b.named[slot] && b.name != "":
		return blamef("name", "the instance %s is given twice; name is for a table with one instance, and label for a family", text.Quote(in.Name))
	case b.named[slot]:
		return fmt.Errorf("the instance %s is given twice", text.Quote(in.Name))
	case cmp.Or(b.recipes[in.Name], b.recipe) != b.recipe:
		return fmt.Errorf("two different instances are named %s", text.Quote(in.Name))
	case in.Shuffles >= b.room:
		return errTooManyRuns()
	}
	b.room -= 1 + in.Shuffles
	b.plan.Instances, b.named[slot], b.recipes[in.Name] = append(b.plan.Instances, in), true, b.recipe
	return nil
}
