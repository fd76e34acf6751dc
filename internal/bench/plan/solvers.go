package plan

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/bench/record"
	"github.com/dovetail/dovetail/internal/solvers"
)

// A Configuration is a [[solver]] table.
type Configuration struct {
	Name string `toml:"name"`
	Tuning
	Engine string `toml:"engine"`

	DLXCommand      string `toml:"dlx_command"`
	DLXSolveCommand string `toml:"dlx_solve_command"`
	CountPattern    string `toml:"count_pattern"`
	NodesPattern    string `toml:"nodes_pattern"`
	AnyExitStatus   bool   `toml:"any_exit_status"`
	PrintsSolution  bool   `toml:"prints_solution"`

	CountCommand string `toml:"count_command"`
	MIPCommand   string `toml:"mip_command"`
	Version      string `toml:"version"`

	Entered bool `toml:"-"` // it is a solver of the Go program that runs the benchmark

	chosen bool // named on the command line, so its paths are the current folder's
	place  *place
}

// Tuning is the settings of a built-in solver.
type Tuning struct {
	Threads    int      `toml:"threads"`
	Symmetry   string   `toml:"symmetry"`
	Disable    []string `toml:"disable"`
	Memo       string   `toml:"memo"`
	AMO        string   `toml:"amo"`
	SATCommand string   `toml:"sat_command"`
}

// A setting is a key of Tuning, and the ability of a solver that has a use for it.
type setting struct {
	key   string
	needs solvers.Ability
}

// given lists the settings that have a value.
func (t Tuning) given() (all []setting) {
	for s, set := range map[setting]bool{
		{"threads", solvers.Threads}: t.Threads != 0, {"symmetry", solvers.Symmetry}: t.Symmetry != "",
		{"disable", solvers.Techniques}: len(t.Disable) > 0, {"memo", solvers.Memory}: t.Memo != "",
		{"amo", solvers.Clauses}: t.AMO != "", {"sat_command", solvers.External}: t.SATCommand != "",
	} {
		if set {
			all = append(all, s)
		}
	}
	slices.SortFunc(all, func(a, b setting) int { return cmp.Compare(a.needs, b.needs) })
	return all
}

// needs returns the abilities of a solver that has a use for all the settings.
func (t Tuning) needs() (needed solvers.Ability) {
	for _, s := range t.given() {
		needed |= s.needs
	}
	return needed
}

// of keeps the settings that an engine has a use for.
func (t Tuning) of(engine string) Tuning {
	var own Tuning
	if solvers.Can(engine, solvers.Threads) {
		own.Threads = t.Threads
	}
	if solvers.Can(engine, solvers.Symmetry) {
		own.Symmetry = t.Symmetry
	}
	if solvers.Can(engine, solvers.Techniques) {
		own.Disable = t.Disable
	}
	if solvers.Can(engine, solvers.Memory) {
		own.Memo = t.Memo
	}
	if solvers.Can(engine, solvers.Clauses) {
		own.AMO = t.AMO
	}
	if solvers.Can(engine, solvers.External) {
		own.SATCommand = t.SATCommand
	}
	return own
}

// Choose narrows the solvers to those named, if any are. A name that the
// experiment does not define is a built-in solver's. The tuning goes to every
// solver that has no more than a name, and each setting must be of use to one.
func (e *Experiment) Choose(names []string, t Tuning) error {
	defined := e.configurations()
	e.Solvers, e.defined = nil, defined
	if len(names) == 0 {
		e.Solvers = defined
	}
	for len(names) > 0 {
		c, parts := firstNamed(names, defined)
		e.Solvers, names = append(e.Solvers, c), names[parts:]
	}
	var used solvers.Ability
	for i, c := range e.Solvers {
		if !reflect.DeepEqual(c, Configuration{Name: c.Name, place: c.place}) {
			continue
		}
		own := t.of(c.Name)
		if !solvers.Can(c.Name, 0) {
			own = t // the name is refused later, which says more
		}
		e.Solvers[i].Tuning, e.Solvers[i].chosen = own, true
		if own.needs() != 0 {
			e.Solvers[i].place = nil // a fault is then more likely a flag's
		}
		used |= own.needs()
	}
	if used != t.needs() {
		return errors.New("a setting applies to none of the solvers: " + whoseSettings())
	}
	return nil
}

// firstNamed returns the solver whose name starts a list that was split at commas, and how many
// parts that name has. A defined name may hold commas, and the longest is taken.
func firstNamed(names []string, defined []Configuration) (c Configuration, parts int) {
	for parts = len(names); parts > 0; parts-- {
		c = Configuration{Name: strings.TrimSpace(strings.Join(names[:parts], ","))}
		if i := slices.IndexFunc(defined, func(d Configuration) bool { return d.Name == c.Name }); i >= 0 {
			return defined[i], parts
		}
	}
	return c, 1
}

func whoseSettings() string {
	who := func(a solvers.Ability) string { return solvers.Phrase(a, "and") }
	return fmt.Sprintf("threads is for %s; symmetry and disable for %s; memo for %s; amo for %s; and a SAT command for %s",
		who(solvers.Threads), who(solvers.Symmetry), who(solvers.Memory), who(solvers.Clauses), who(solvers.External))
}

func (e *Experiment) configurations() []Configuration {
	if len(e.Solvers) > 0 {
		return e.Solvers
	}
	var all []Configuration
	for _, name := range solvers.Names(solvers.Compared) {
		all = append(all, Configuration{Name: name})
	}
	return all
}

// A Solver is a configuration that has been checked.
type Solver struct {
	Name     string
	Dir      string // where it runs
	Settings record.Settings
	Ablates  string   // as in a result
	first    []string // an external solver's command that stops at the first solution
}

// For returns the settings for a task, if the solver can do it. An external solver that can only count
// sits out a search for one solution, unless there is known to be none: then
// the two tasks are the same.
func (s Solver) For(task record.Task, known record.Answer) (settings record.Settings, runs bool) {
	settings = s.Settings
	switch {
	case settings.Engine == record.Counter:
		return settings, task == record.Count
	case settings.Engine == record.MIP:
		return settings, task != record.Count
	case settings.Engine != record.External || task == record.Count:
		return settings, true
	case task == record.Optimize:
		return settings, false
	case s.first != nil:
		settings.Command = s.first
		return settings, true
	}
	return settings, known != "" && known.Status() == record.Unsat
}

// Options returns those of the built-in solver with these settings.
func Options(s record.Settings) dovetail.Options {
	return dovetail.Options{
		Solver: s.Engine, Threads: s.Threads, NoSymmetry: s.Symmetry == "off", Disable: s.Disable,
		Memory: s.Memo, AMO: s.AMO, SATCommand: s.Command,
	}
}

func (e *Experiment) solvers() ([]Solver, error) {
	var all []Solver
	named := map[string]bool{}
	for _, c := range e.configurations() {
		s := Solver{Name: c.Name, Dir: e.Dir}
		if c.chosen {
			s.Dir = ""
		}
		var err error
		switch {
		case c.Name == "":
			return nil, c.place.locate(errors.New("a solver has no name"))
		case named[c.Name]:
			err = blamef("name", "it is given twice")
		case c.Entered:
			s.Settings = record.Settings{Engine: record.Entered, Entered: c.Name}
		case c.DLXCommand != "":
			err = s.external(c)
		case c.CountCommand != "" || c.MIPCommand != "":
			err = s.translated(c)
		default:
			err = s.builtIn(c)
		}
		if err != nil {
			return nil, c.place.locate(fmt.Errorf("solver %s: %w", text.Quote(c.Name), err))
		}
		s.Settings.Version = c.Version
		all, named[c.Name] = append(all, s), true
	}
	for i, s := range all {
		all[i].Ablates = s.fuller(all)
	}
	return all, nil
}

// fuller returns the solver that is s with the most techniques restored, or "" if there is none.
func (s Solver) fuller(all []Solver) (name string) {
	fewest := len(s.Settings.Disable)
	for _, other := range all {
		lacks, same := other.Settings.Disable, other.Settings
		same.Disable = s.Settings.Disable
		extra := slices.ContainsFunc(lacks, func(technique string) bool { return !slices.Contains(s.Settings.Disable, technique) })
		if len(lacks) < fewest && !extra && reflect.DeepEqual(same, s.Settings) {
			name, fewest = other.Name, len(lacks)
		}
	}
	return name
}

func (s *Solver) builtIn(c Configuration) (err error) {
	engine := cmp.Or(c.Engine, c.Name)
	switch {
	case c.Engine != "":
	case c.SATCommand != "":
		engine = solvers.Names(solvers.External)[0]
	case len(c.Disable) > 0 && !solvers.Can(c.Name, 0):
		engine = solvers.Default
	}
	s.Settings = record.Settings{Engine: engine, Threads: max(c.Threads, 1), Symmetry: c.Symmetry, AMO: c.AMO}
	s.Settings.Disable = slices.Compact(slices.Sorted(slices.Values(c.Disable)))
	switch {
	case !solvers.Can(engine, 0):
		return blamef("engine", "%s is not one of the built-in solvers: %s", text.Quote(engine), strings.Join(solvers.Names(0), ", "))
	case c.DLXSolveCommand+c.CountPattern+c.NodesPattern != "" || c.AnyExitStatus || c.PrintsSolution:
		return errors.New("dlx_solve_command, any_exit_status, prints_solution and the patterns need a dlx_command")
	case c.Version != "" && c.SATCommand == "":
		return blamef("version", "version is for a solver with a command")
	case c.Threads < 0 || c.Threads > dovetail.MaxThreads:
		return blamef("threads", "threads must be between 1 and %d", dovetail.MaxThreads)
	case c.Symmetry != "" && c.Symmetry != "on" && c.Symmetry != "off":
		return blamef("symmetry", "symmetry is %s; it must be on or off", text.Quote(c.Symmetry))
	}
	for _, one := range c.given() {
		if !solvers.Can(engine, one.needs) {
			return blamef(one.key, "%s has no use for %s, which is for %s", engine, one.key, solvers.Phrase(one.needs, "and"))
		}
	}
	if c.Memo != "" {
		size, ok := parseSize(c.Memo)
		if !ok {
			return blamef("memo", "memo is %s; it must be a size like 512MiB", text.Quote(c.Memo))
		}
		s.Settings.Memo = cmp.Or(size, -1)
	}
	if c.SATCommand != "" {
		s.Settings.Threads = 0 // the program's own affair
		s.Settings.Command, err = s.split(c.SATCommand)
		if err != nil {
			return blame("sat_command", err)
		}
	}
	if c.AMO != "" { // no solver takes both this and disable
		return blame("amo", Options(s.Settings).Validate())
	}
	return blame("disable", Options(s.Settings).Validate())
}
