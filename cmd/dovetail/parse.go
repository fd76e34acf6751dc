package main

import (
	"context"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/dovetail/dovetail/internal/base/version"
)

// A command is a pointer to a field of [cli], with its flags filled in.
type command interface {
	Run(context.Context, *console) error
}

// A parsed command line is ready to run.
type parsed struct {
	command        // nil if the line only asked for help or for the version
	name    string // of the command
	asJSON  bool
}

// parse reads a command line. It prints any help that is asked for.
func parse(args []string, stdout io.Writer) (parsed, error) {
	switch {
	case len(args) == 0 || args[0] == "help":
		args = append(slices.Clone(args[min(1, len(args)):]), "--help")
	case args[0] == "version":
		args = []string{"--version"}
	}
	helped := false
	parser := kong.Must(new(cli),
		kong.Name("dovetail"),
		onlyCommand(args[0]),
		kong.Description("Solve exact-cover problems, tiling puzzles and SAT formulas, and compare solvers."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 100}),
		kong.Writers(stdout, io.Discard),
		kong.Exit(func(int) { helped = true }),
		helpVars(),
		decimalNumbers(),
		kong.PostBuild(hideProof),
		kong.Vars{"version": "dovetail " + version.String()})
	line, err := parser.Parse(args)
	switch {
	case helped:
		return parsed{}, nil
	case err != nil:
		return parsed{}, usagef("%w (see %s --help)", err, helpTopic(err))
	}
	chosen := line.Selected()
	asJSON := slices.ContainsFunc(chosen.Flags, func(f *kong.Flag) bool { return f.Name == "json" && f.Target.Bool() })
	return parsed{chosen.Target.Addr().Interface().(command), chosen.Name, asJSON}, nil
}

// helpTopic returns the command whose help explains an error of kong's.
func helpTopic(err error) string {
	bad, ok := errors.AsType[*kong.ParseError](err)
	if ok && bad.Context != nil && bad.Context.Selected() != nil {
		return "dovetail " + bad.Context.Selected().Name
	}
	return "dovetail"
}

// onlyCommand spares kong the flags of every command but the named one, if there
// is such a command. Reading them all takes longer than many a search.
func onlyCommand(name string) kong.Option {
	var others []string
	known := false
	for field := range reflect.TypeFor[cli]().Fields() {
		_, command := field.Tag.Lookup("cmd")
		if command && strings.ToLower(field.Name) == strings.Replace(name, "bench-", "bench", 1) {
			known = true
		} else if command {
			others = append(others, field.Name)
		}
	}
	if !known {
		return kong.IgnoreFields()
	}
	return kong.IgnoreFields(`^cli\.(` + strings.Join(others, "|") + ")$")
}
