// Package record defines a benchmark's results, keeps them in results.jsonl,
// and decides which of them are wrong.
package record

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dovetail/dovetail/internal/base/text"
)

// Version is the format of a line. Fields may be added under one version, but
// none may change its meaning.
const Version = 1

// A Task is what a solver is asked to do.
type Task string

// The tasks.
const (
	Solve    Task = "solve" // find one solution, or prove that there is none
	Count    Task = "count"
	Optimize Task = "optimize" // find the best solution, and prove that it is
)

// Valid reports whether t is one of those.
func (t Task) Valid() bool { return t == Solve || t == Count || t == Optimize }

// A Status is the outcome of a run.
type Status string

// The outcomes.
const (
	Sat     Status = "sat"
	Unsat   Status = "unsat"
	Timeout Status = "timeout"
	Memout  Status = "memout"
	Crash   Status = "crash"
	Wrong   Status = "wrong"
	Skipped Status = "skipped" // not run, as the solver had failed a smaller size

	Unknown     Status = "unknown"     // the solver gave up, or gave less than was asked
	Unsupported Status = "unsupported" // the solver cannot take the problem
)

// Failures returns the statuses other than Sat and Unsat, the gravest first.
func Failures() []Status {
	return []Status{Wrong, Crash, Memout, Timeout, Unknown, Unsupported, Skipped}
}

// Solved reports whether the run gave an answer that stands.
func (s Status) Solved() bool { return s == Sat || s == Unsat }

// An Answer is "sat", "unsat", a count in digits, or "" for none.
type Answer string

// Valid reports whether a has one of those forms, with no leading zero.
func (a Answer) Valid() bool {
	return !a.IsCount() || strings.Trim(string(a), "0123456789") == "" && (a[0] != '0' || a == "0")
}

// Status is Sat or Unsat, as an answer other than "" implies.
func (a Answer) Status() Status {
	if a == "0" || a == Answer(Unsat) {
		return Unsat
	}
	return Sat
}

// IsCount reports whether a valid answer is a number.
func (a Answer) IsCount() bool { return a != "" && a != Answer(Sat) && a != Answer(Unsat) }

// contradicts reports whether a and b cannot both be true.
func (a Answer) contradicts(b Answer) bool {
	return a != "" && b != "" && (a.Status() != b.Status() || a.IsCount() && b.IsCount() && a != b)
}

// A Result is one run of one solver on one instance: a line of results.jsonl.
// Times are in seconds and sizes in bytes.
type Result struct {
	Version  int    `json:"version"`
	Instance string `json:"instance"`
	Solver   string `json:"solver"`
	Task     Task   `json:"task"`
	Status   Status `json:"status"`
	Answer   Answer `json:"answer,omitempty"`  // what the solver said, even if wrong; none for a false solution
	Count    string `json:"count,omitempty"`   // the answer, if it is a count that stands
	Checked  bool   `json:"checked,omitempty"` // it gave a solution that passed the checker
	Known    Answer `json:"known,omitempty"`
	Detail   string `json:"detail,omitempty"` // why the run has no answer that stands
	// Unchecked records what IsUnchecked said when the run was made.
	Unchecked bool `json:"unchecked,omitempty"`

	// For Optimize: the cost that the solver says is best, and the one that is known to be.
	Cost      *int64 `json:"cost,omitempty,string"`
	KnownCost *int64 `json:"known_cost,omitempty,string"`
	Maximize  bool   `json:"maximize,omitempty"`
	Costs     string `json:"costs_sha256,omitempty"` // of the problem's costs, which Hash leaves out

	Wall      float64 `json:"wall_seconds"`
	CPU       float64 `json:"cpu_seconds"`
	Memory    int64   `json:"peak_bytes"`
	Encode    float64 `json:"encode_seconds"`          // making the problem, before the run
	Solve     float64 `json:"solve_seconds,omitempty"` // the call to the solver, within the run
	Setup     float64 `json:"setup_seconds,omitempty"` // the part of that spent on tables or clauses
	Nodes     *uint64 `json:"nodes,omitempty"`
	Conflicts *uint64 `json:"conflicts,omitempty"`
	Method    string  `json:"method,omitempty"`
	Startup   Times   `json:"startup_seconds,omitzero"` // the solver's, on a problem of one option
	Timing    Timing  `json:"timing,omitzero"`

	// The formula that a SAT solver or a model counter was given.
	Encoding  string `json:"encoding,omitempty"` // of at-most-one
	Variables int    `json:"variables,omitempty"`
	Clauses   int    `json:"clauses,omitempty"`

	Ablates string `json:"ablates,omitempty"` // the solver that differs from this one only in that it disables less

	Family    string  `json:"family,omitempty"` // instances of one family differ only in size, seed and swept parameters
	Generator string  `json:"generator,omitempty"`
	Params    []Param `json:"params,omitempty"` // those that the experiment gives, by name
	Size      int     `json:"size,omitempty"`
	SizeName  string  `json:"size_name,omitempty"` // what Size measures, such as "pieces"
	Seed      uint64  `json:"seed,omitempty"`
	Shuffle   int     `json:"shuffle"` // the seed of the shuffle, or 0 for none
	Repeat    int     `json:"repeat"`
	Hash      string  `json:"hash"` // of the problem before it is shuffled
	Items     int     `json:"items"`
	Options   int     `json:"options"`
	Unencoded bool    `json:"unencoded,omitempty"` // the solver read the puzzle itself

	Settings Settings  `json:"settings"`
	Limits   Limits    `json:"limits"`
	Machine  Machine   `json:"machine"`
	Started  time.Time `json:"started"`
	Key      string    `json:"key"`

	Folder string `json:"folder,omitempty"` // where it came from, in a report of several folders
}

// Times are those of one run, on each clock.
type Times struct {
	Wall  float64 `json:"wall"`
	CPU   float64 `json:"cpu"`
	Solve float64 `json:"solve"`
}

// A Timing is the time of the solver's call alone: from a problem in memory to the answer. A
// short call is made many times, each from fresh state, and these are then the means.
type Timing struct {
	Calls int     `json:"calls"`
	Wall  float64 `json:"wall_seconds"`
	CPU   float64 `json:"cpu_seconds"`
	// Launches says that each call starts an outside program, which reads the problem as text.
	// That cannot be taken out of the times. Startup is how long it takes at the least.
	Launches bool `json:"launches,omitempty"`
}

// A Param is the value of a generator's parameter.
type Param struct {
	Name  string `json:"name"`
	Value string `json:"value"` // a number or a word
	Unit  string `json:"unit,omitempty"`
	Swept bool   `json:"swept,omitempty"` // the family has other values of it
}

// Settings are all that configures a solver.
type Settings struct {
	Engine       string   `json:"engine"` // a built-in solver's name, or one of those below
	Threads      int      `json:"threads,omitempty"`
	Symmetry     string   `json:"symmetry,omitempty"`
	Disable      []string `json:"disable,omitempty"`    // sorted
	Memo         int64    `json:"memo_bytes,omitempty"` // negative for none
	AMO          string   `json:"amo,omitempty"`
	Command      []string `json:"command,omitempty"`
	CountPattern string   `json:"count_pattern,omitempty"`
	NodesPattern string   `json:"nodes_pattern,omitempty"`
	Program      string   `json:"program_sha256,omitempty"` // of the files that Command names
	Version      string   `json:"version,omitempty"`        // of a solver that is not Dovetail's own
	Entered      string   `json:"entered,omitempty"`        // the name under which a Go program has entered it

	AnyExitStatus  bool `json:"any_exit_status,omitempty"`
	PrintsSolution bool `json:"prints_solution,omitempty"`
}

// The engines of the solvers that are not built in.
const (
	External = "external" // a program that reads DLX text and prints a count
	Counter  = "counter"  // a model counter, which is given CNF
	MIP      = "mip"      // a solver of integer programs, which is given an LP file
	Entered  = "go"       // a cover.Solver of the program that runs the benchmark
)

// Limits bound one run.
type Limits struct {
	Timeout float64 `json:"seconds"` // of wall time
	Memory  int64   `json:"bytes"`
	CPU     float64 `json:"cpu_seconds,omitempty"`
}

// Seconds returns the time limit that scores go by.
func (l Limits) Seconds() float64 { return cmp.Or(l.CPU, l.Timeout) }

// A Machine is the hardware and the build of Dovetail that made a run.
type Machine struct {
	CPU      string `json:"cpu"`
	Cores    int    `json:"cores"`
	Memory   int64  `json:"memory_bytes"`
	System   string `json:"system"`
	Go       string `json:"go"`
	Dovetail string `json:"dovetail"`
	Program  string `json:"program_sha256"`
}

// Conditions digests all that a run depends on, for its Key. Runs with one key
// are repeats of each other. The kernel's release and the size of memory are
// left out, as they differ between like nodes of a cluster.
func (r *Result) Conditions() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %d %#v %#v %q %d %q",
		r.Hash, r.Task, r.question(), r.Shuffle, r.Settings, r.Limits, r.Machine.CPU, r.Machine.Cores, r.Machine.Program))
	return hex.EncodeToString(sum[:16])
}

// question is what is known or asked of an instance, beyond its hash.
func (r *Result) question() string {
	if r.KnownCost == nil {
		return string(r.Known) + r.Costs
	}
	return fmt.Sprint(r.Known, r.Costs, *r.KnownCost)
}

// IsUnshown reports whether the solver says that it has found a solution, but has shown none.
func (r *Result) IsUnshown() bool { return r.Status == Sat && r.Task != Count && !r.Checked }

// IsUnchecked reports whether an answer rests on the solver's word. A solution is checked
// only by the checker. A count, a "no" or an optimum is checked only by the known answer.
func (r *Result) IsUnchecked() bool {
	switch {
	case !r.Status.Solved():
		return false
	case r.Status == Unsat:
		return r.Known == ""
	case r.Task == Count:
		return !r.Known.IsCount()
	}
	return !r.Checked || r.Task == Optimize && r.KnownCost == nil
}

// Answered records what the solver said.
func (r *Result) Answered(a Answer) {
	r.Answer, r.Status, r.Detail = a, a.Status(), ""
	if a.IsCount() {
		r.Count = string(a)
	}
}

// maxSeconds is about thirty years. Below it, sums and ratios stay finite.
const maxSeconds = 1e9

func (r *Result) validate() error {
	times := []float64{r.Wall, r.CPU, r.Encode, r.Solve, r.Setup, r.Limits.Timeout, r.Limits.CPU, r.Startup.Wall, r.Startup.CPU, r.Startup.Solve, r.Timing.Wall, r.Timing.CPU}
	switch {
	case r.Instance == "" || r.Solver == "":
		return errors.New("the instance or the solver is missing")
	case !r.Task.Valid():
		return fmt.Errorf("unknown task %s", text.Quote(string(r.Task)))
	case !r.Status.Solved() && !slices.Contains(Failures(), r.Status):
		return fmt.Errorf("unknown status %s", text.Quote(string(r.Status)))
	case !r.Answer.Valid() || !r.Known.Valid():
		return errors.New("an answer is not sat, unsat or a count")
	case r.Status.Solved() && (r.Answer == "" || r.Answer.Status() != r.Status):
		return errors.New("the status does not match the answer")
	case r.Task == Optimize && r.Status == Sat && r.Cost == nil:
		return errors.New("the cost is missing")
	case slices.Min(times) < 0 || slices.Max(times) > maxSeconds || r.Limits.Timeout == 0:
		return errors.New("a time is out of range, or the time limit is missing")
	case min(r.Memory, r.Limits.Memory, r.Machine.Memory, int64(min(r.Size, r.Timing.Calls, r.Variables, r.Clauses))) < 0:
		return errors.New("a size is negative")
	}
	return nil
}
