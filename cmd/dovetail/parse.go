package main

import (
	"context"
	"errors"
	"fmt"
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

// clone returns a line with the same flags. A command may set its own fields as it runs, but
// it changes nothing that they point to, and neither does kong as it reads the next line.
func (p parsed) clone() parsed {
	original := reflect.ValueOf(p.command).Elem()
	fresh := reflect.New(original.Type())
	fresh.Elem().Set(original)
	p.command = fresh.Interface().(command)
	return p
}

// A parser reads command lines. Making kong's model of a command takes longer than many a
// search, so each is made when it is first needed, and kept.
type parser struct {
	models map[string]*kong.Kong // by the field of cli; "" has every command

	// A client of serve mostly asks one question of many inputs.
	lastArgs []string
	last     parsed
}

// parse prints any help that is asked for.
func (p *parser) parse(args []string, stdout io.Writer) (parsed, error) {
	switch {
	case len(args) == 0 || args[0] == "help":
		args = append(slices.Clone(args[min(1, len(args)):]), "--help")
	case args[0] == "version" || args[0] == "--version": // which would need the model of every command
		_, err := fmt.Fprintln(stdout, versionLine())
		return parsed{}, err
	case slices.Equal(args, p.lastArgs):
		return p.last.clone(), nil
	}
	helped := false
	model := p.model(args[0])
	model.Stdout, model.Exit = stdout, func(int) { helped = true }
	line, err := model.Parse(args)
	switch {
	case helped:
		return parsed{}, nil
	case err != nil:
		return parsed{}, usagef("%w (see %s --help)", err, helpTopic(err))
	}
	chosen := line.Selected()
	asJSON := slices.ContainsFunc(chosen.Flags, func(f *kong.Flag) bool { return f.Name == "json" && f.Target.Bool() })
	p.lastArgs, p.last = args, parsed{chosen.Target.Addr().Interface().(command), chosen.Name, asJSON}.clone()
	return p.last.clone(), nil
}

// model returns one that knows the named command, and nothing of earlier lines.
func (p *parser) model(name string) *kong.Kong {
	field, others := commandFields(name)
	if p.models == nil {
		p.models = map[string]*kong.Kong{}
	}
	if p.models[field] == nil {
		p.models[field] = newModel(others)
	}
	// kong clears the flags' values for each line, but not its marks of which were given.
	_ = kong.Visit(p.models[field].Model, func(node kong.Visitable, next kong.Next) error {
		if value, ok := node.(*kong.Value); ok {
			value.Set = false
		}
		return next(nil)
	})
	return p.models[field]
}

// newModel leaves out some fields of cli.
func newModel(without []string) *kong.Kong {
	return kong.Must(new(cli),
		kong.Name("dovetail"),
		kong.IgnoreFields(`^cli\.(`+strings.Join(without, "|")+")$"),
		kong.Description("Solve exact-cover problems, tiling puzzles and SAT formulas, and compare solvers."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 100}),
		helpVars(),
		decimalNumbers(),
		kong.PostBuild(hideProof),
		kong.Vars{"version": versionLine()})
}

func versionLine() string { return "dovetail " + version.String() }

// commandFields returns the field of cli that has the named command, and those of the other
// commands. Both are empty if there is no such command.
func commandFields(name string) (own string, others []string) {
	for field := range reflect.TypeFor[cli]().Fields() {
		_, command := field.Tag.Lookup("cmd")
		if command && strings.ToLower(field.Name) == strings.Replace(name, "bench-", "bench", 1) {
			own = field.Name
		} else if command {
			others = append(others, field.Name)
		}
	}
	if own == "" {
		return "", nil
	}
	return own, others
}

// helpTopic returns the command whose help explains an error of kong's.
func helpTopic(err error) string {
	bad, ok := errors.AsType[*kong.ParseError](err)
	if ok && bad.Context != nil && bad.Context.Selected() != nil {
		return "dovetail " + bad.Context.Selected().Name
	}
	return "dovetail"
}
