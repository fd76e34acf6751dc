package report

import (
	"fmt"
	"slices"

	"github.com/dovetail/dovetail/internal/bench/record"
)

// A Folder has the current results of one benchmark, under a name that no other has.
type Folder struct {
	Name    string
	Results []record.Result
}

// Combine makes one set of results from several folders, which it may change.
//
// Folders that are parts of one experiment are joined. Where folders are not, a solver that is in
// more than one gets its folder's name, as in "auto (old)". So does an instance whose name
// stands for different problems.
func Combine(folders []Folder) []record.Result {
	if len(folders) == 1 {
		return folders[0].Results
	}
	separateProblems(folders)
	var experiments []*experiment
	for _, f := range folders {
		i := slices.IndexFunc(experiments, func(e *experiment) bool { return e.admits(f) })
		if i < 0 {
			i = len(experiments)
			experiments = append(experiments, &experiment{Folder{Name: f.Name}, map[record.Slot]int{}, map[entrant]string{}})
		}
		experiments[i].add(f)
	}
	homes := map[string]int{} // for each solver, the experiments that have it
	for _, e := range experiments {
		for _, solver := range distinct(e.Results, func(run record.Result) string { return run.Solver }) {
			homes[solver]++
		}
	}
	var all []record.Result
	for _, e := range experiments {
		for _, run := range e.Results {
			run.Folder = e.Name
			for _, name := range []*string{&run.Solver, &run.Ablates} {
				if homes[*name] > 1 {
					*name = inFolder(*name, e.Name)
				}
			}
			all = append(all, run)
		}
	}
	return all
}

func inFolder(name, folder string) string { return name + " (" + folder + ")" }

// An experiment is the folders joined so far, under the name of the first.
type experiment struct {
	Folder
	slots  map[record.Slot]int // places in Results
	builds map[entrant]string
}

// An entrant is a solver on one task, for which it has one set of settings.
type entrant struct {
	solver string
	task   record.Task
}

func buildOf(run *record.Result) string {
	return fmt.Sprint(run.Machine.Program, run.Settings, run.Limits)
}

// admits reports whether a folder can be a part of the experiment. Its solvers must be the
// same programs under the same limits, and any run that both have must be a copy. The machine
// may differ, as on a cluster.
func (e *experiment) admits(f Folder) bool {
	return !slices.ContainsFunc(f.Results, func(run record.Result) bool {
		if build, seen := e.builds[entrant{run.Solver, run.Task}]; seen && build != buildOf(&run) {
			return true
		}
		i, filled := e.slots[run.Slot()]
		if !filled {
			return false
		}
		other := &e.Results[i]
		bothRan := run.Status != record.Skipped && other.Status != record.Skipped
		return run.Key != other.Key || bothRan && (!run.Started.Equal(other.Started) || run.Wall != other.Wall)
	})
}

func (e *experiment) add(f Folder) {
	for _, run := range f.Results {
		e.builds[entrant{run.Solver, run.Task}] = buildOf(&run)
		if i, filled := e.slots[run.Slot()]; !filled {
			e.slots[run.Slot()] = len(e.Results)
			e.Results = append(e.Results, run)
		} else if run.Status != record.Skipped {
			e.Results[i] = run
		}
	}
}

// separateProblems renames each instance whose name an earlier folder has for another problem.
func separateProblems(folders []Folder) {
	type version struct {
		run  record.Result
		name string
	}
	versions := map[string][]version{}
	for _, f := range folders {
		for i := range f.Results {
			run := &f.Results[i]
			known := versions[run.Instance]
			k := slices.IndexFunc(known, func(v version) bool { return sameProblem(&v.run, run) })
			if k < 0 {
				k, known = len(known), append(known, version{*run, run.Instance})
				if k > 0 {
					known[k].name = inFolder(run.Instance, f.Name)
				}
				versions[run.Instance] = known
			}
			run.Instance = known[k].name
		}
	}
}

// sameProblem compares two runs on instances of one name. Every build generates the same
// instance, but two builds may encode it differently.
func sameProblem(a, b *record.Result) bool {
	if a.Task == record.Optimize && b.Task == record.Optimize && (a.Maximize != b.Maximize || a.Hash == b.Hash && a.Costs != b.Costs) {
		return false
	}
	if a.Hash == b.Hash {
		return true
	}
	if a.Machine.Program == b.Machine.Program || a.Family != b.Family || a.Size != b.Size || a.Seed != b.Seed {
		return false
	}
	// A result with a family and no SizeName is of a generator, but does not say which.
	if a.SizeName == "" || b.SizeName == "" {
		return a.Family != ""
	}
	return a.Generator != "" && a.Generator == b.Generator && slices.Equal(a.Params, b.Params)
}
