// Package plan says what a benchmark runs: which solvers, on which instances,
// under which limits. The built-in suites are experiment files like any other.
package plan

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/base/tomlfile"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// An Experiment is the content of an experiment file. Zero values mean defaults.
type Experiment struct {
	Version    int             `toml:"version"`
	Timeout    string          `toml:"timeout"`
	CPUTimeout string          `toml:"cpu_timeout"`
	Memory     string          `toml:"memory"`
	Repeats    *int            `toml:"repeats"`
	Shuffles   int             `toml:"shuffles"`
	GiveUp     bool            `toml:"give_up"`
	Solvers    []Configuration `toml:"solver"`
	Suites     []string        `toml:"suites"` // whose instances come before its own
	Instances  []Group         `toml:"instances"`

	Dir string `toml:"-"` // what paths are relative to; "" for the current folder
	// Open opens a file of instances, or for "-" standard input. It may know the file's format. If it is nil, [os.Open] is used.
	Open func(path string) (file io.ReadCloser, format string, err error) `toml:"-"`
	// Own are instances that a Go program has made, with [NewInstance].
	Own []Instance `toml:"-"`
	// AllShuffles, unless nil, overrides Shuffles and those of every table.
	AllShuffles *int `toml:"-"`

	place   *place
	defined []Configuration // the solvers before any were chosen
	typed   bool            // the instances are from the command line
}

// The limits of an experiment.
const (
	formatVersion = 1
	maxFileBytes  = 1 << 24
	maxRuns       = 1_000_000
	maxTimeout    = 365 * 24 * time.Hour
)

// Read reads an experiment file.
func Read(r io.Reader) (*Experiment, error) {
	var e Experiment
	lines, err := tomlfile.DecodeLines(r, maxFileBytes, &e)
	e.place = &place{lines: lines}
	if e.Version != 0 && e.Version != formatVersion {
		return nil, e.place.locate(blamef("version", "format version %d is not %d, the one that this Dovetail reads", e.Version, formatVersion))
	}
	if err != nil {
		return nil, explainType(err)
	}
	for i := range e.Solvers {
		e.Solvers[i].place = &place{lines, fmt.Sprintf("solver.%d.", i)}
	}
	for i := range e.Instances {
		e.Instances[i].place = &place{lines, fmt.Sprintf("instances.%d.", i)}
	}
	_, err = e.settings() // now, while a fault can only be the file's and not a flag's
	return &e, e.place.locate(err)
}

// UseFiles puts files from the command line in place of the experiment's instances.
func (e *Experiment) UseFiles(g Group) { e.Suites, e.Instances, e.typed = nil, []Group{g}, true }

//go:embed suites/*.toml
var suites embed.FS

// SuiteNames lists the built-in experiments.
func SuiteNames() (names []string) {
	files, _ := suites.ReadDir("suites") // it is embedded
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".toml"))
	}
	return names
}

// Suite returns a built-in experiment.
func Suite(name string) (*Experiment, error) {
	file, err := suites.Open("suites/" + name + ".toml")
	if err != nil {
		return nil, fmt.Errorf("unknown suite %s; the suites are %s", text.Quote(name), strings.Join(SuiteNames(), ", "))
	}
	e, err := Read(file)
	return e, errors.Join(err, file.Close())
}

// A Plan is an experiment that has been checked and spelt out.
type Plan struct {
	Instances []Instance
	Solvers   []Solver
	Limits    record.Limits
	Repeats   int
	GiveUp    bool // skip a family's larger sizes once a solver fails a whole size
	Warnings  []string
}

// settings returns a plan that has only what the keys at the top of a file say.
func (e *Experiment) settings() (p *Plan, err error) {
	p = &Plan{Repeats: *cmp.Or(e.Repeats, new(1)), GiveUp: e.GiveUp}
	switch {
	case p.Repeats < 1:
		return nil, blamef("repeats", "repeats must be at least 1")
	case p.Repeats > maxRuns:
		return nil, blame("repeats", errTooManyRuns())
	case e.Shuffles < 0:
		return nil, blamef("shuffles", "shuffles must not be negative")
	case e.Shuffles > maxRuns:
		return nil, blame("shuffles", errTooManyRuns())
	}
	p.Limits, err = e.limits()
	return p, err
}

// Plan checks everything that can be checked before the first run. That means
// reading every file and generating every instance, but not encoding them.
func (e *Experiment) Plan() (*Plan, error) {
	e.Shuffles = *cmp.Or(e.AllShuffles, &e.Shuffles)
	p, err := e.settings()
	if err != nil {
		return nil, err
	}
	p.Solvers, err = e.solvers()
	if err != nil {
		return nil, err
	}
	if len(e.Instances)+len(e.Suites)+len(e.Own) == 0 {
		return nil, errors.New("there is no [[instances]] table")
	}
	b := builder{plan: p, dir: e.Dir, open: e.Open, shuffles: e.Shuffles, named: map[record.Slot]bool{}, recipes: map[string]string{}}
	if e.defined == nil {
		e.defined = e.configurations()
	}
	for _, c := range e.defined {
		b.solvers = append(b.solvers, c.Name)
	}
	b.room = maxRuns / len(p.Solvers) / p.Repeats
	if e.typed {
		b.dir = ""
	}
	if err := b.addAll(e); err != nil {
		return nil, err
	}
	if len(p.Instances) == 0 {
		return nil, errors.New("the input has no cases")
	}
	partSweeps(p.Instances)
	return p, nil
}

func (b *builder) addAll(e *Experiment) error {
	add := func(g Group) error {
		g.Shuffles = cmp.Or(e.AllShuffles, g.Shuffles)
		return b.addGroup(g)
	}
	for n, name := range e.Suites {
		suite, err := Suite(name)
		for i := 0; err == nil && i < len(suite.Instances); i++ {
			err = add(suite.Instances[i])
		}
		if err != nil {
			return e.place.locate(blame(fmt.Sprint("suites.", n), err))
		}
	}
	b.recipe, b.name = "own", ""
	for _, in := range e.Own {
		in.Shuffles = e.Shuffles
		if err := b.add(in); err != nil {
			return err
		}
	}
	for _, g := range e.Instances {
		if err := add(g); err != nil {
			return g.place.locate(err)
		}
	}
	return nil
}

// wallSlack is how many times its CPU limit a run may last, unless it has a timeout too.
const wallSlack = 5

func parseTime(key, value string) (time.Duration, error) {
	t, err := time.ParseDuration(value)
	if err != nil || t <= 0 || t > maxTimeout {
		return 0, blamef(key, "%s is %s; it must be a time like 10s, above zero and at most a year", key, text.Quote(value))
	}
	return t, nil
}

func (e *Experiment) limits() (_ record.Limits, err error) {
	var cpu time.Duration
	if e.CPUTimeout != "" {
		cpu, err = parseTime("cpu_timeout", e.CPUTimeout)
		if err != nil {
			return record.Limits{}, err
		}
	}
	timeout := wallSlack * cpu
	if cpu == 0 || e.Timeout != "" {
		timeout, err = parseTime("timeout", cmp.Or(e.Timeout, "10s"))
		if err != nil {
			return record.Limits{}, err
		}
	}
	memory, ok := parseSize(cmp.Or(e.Memory, "4GiB"))
	if !ok || memory < 1e6 {
		return record.Limits{}, blamef("memory", "memory is %s; it must be a size like 4GiB, and at least 1MB", text.Quote(e.Memory))
	}
	return record.Limits{Timeout: timeout.Seconds(), Memory: memory, CPU: cpu.Seconds()}, nil
}

func parseSize(s string) (int64, bool) {
	n, err := humanize.ParseBytes(s)
	return int64(n), err == nil && int64(n) >= 0
}
