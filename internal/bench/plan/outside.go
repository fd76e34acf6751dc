package plan

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"

	"github.com/google/shlex"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// defaultNodesPattern reads Knuth's programs.
const defaultNodesPattern = `(\d+) (?:search )?nodes?\b`

func (s *Solver) external(c Configuration) (err error) {
	if c.Engine != "" || c.needs() != 0 || c.CountCommand+c.MIPCommand != "" {
		return errors.New("a solver with a dlx_command takes its settings on that command line")
	}
	s.Settings = record.Settings{
		Engine:        record.External,
		CountPattern:  c.CountPattern,
		NodesPattern:  cmp.Or(c.NodesPattern, defaultNodesPattern),
		AnyExitStatus: c.AnyExitStatus, PrintsSolution: c.PrintsSolution,
	}
	if err := cmp.Or(blame("count_pattern", checkPattern(c.CountPattern)), blame("nodes_pattern", checkPattern(c.NodesPattern))); err != nil {
		return err
	}
	s.Settings.Command, err = s.split(c.DLXCommand)
	if err != nil || c.DLXSolveCommand == "" {
		return blame("dlx_command", err)
	}
	s.first, err = s.split(c.DLXSolveCommand)
	return blame("dlx_solve_command", err)
}

func checkPattern(pattern string) error {
	re, err := regexp.Compile(pattern)
	if err == nil && pattern != "" && re.NumSubexp() == 0 {
		return fmt.Errorf("the pattern %s needs brackets around the number", text.Quote(pattern))
	}
	return err
}

// translated sets up a model counter or a solver of integer programs.
func (s *Solver) translated(c Configuration) (err error) {
	own := Configuration{Name: c.Name, Version: c.Version, MIPCommand: c.MIPCommand, place: c.place}
	key := "mip_command"
	s.Settings = record.Settings{Engine: record.MIP}
	if c.MIPCommand == "" {
		key = "count_command"
		own.CountCommand, own.CountPattern, own.AMO = c.CountCommand, c.CountPattern, c.AMO
		s.Settings = record.Settings{Engine: record.Counter, AMO: c.AMO, CountPattern: c.CountPattern}
		badEncoding := dovetail.Options{Solver: "sat", AMO: c.AMO}.Validate()
		err = cmp.Or(blame("amo", badEncoding), blame("count_pattern", checkPattern(c.CountPattern)))
	}
	if !reflect.DeepEqual(own, c) {
		return errors.New("beside its version, a mip_command takes no setting, and a count_command only amo and count_pattern")
	}
	if err != nil {
		return err
	}
	s.Settings.Command, err = s.split(c.CountCommand + c.MIPCommand)
	return blame(key, err)
}

// split splits a command line as a shell would, and finds its program.
func (s *Solver) split(line string) ([]string, error) {
	words, err := shlex.Split(line)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("the command %s is empty, or has an unclosed quote", text.Quote(line))
	}
	if strings.Contains(words[0], "/") {
		words[0], err = filepath.Abs(Within(s.Dir, words[0]))
		if err != nil {
			return nil, err
		}
	}
	_, err = exec.LookPath(words[0])
	return words, err
}

// Within returns the file that path means to a program that runs in dir.
func Within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
