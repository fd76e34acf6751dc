package main

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"

	"github.com/alecthomas/kong"
	"github.com/google/shlex"
)

type amoFlag struct {
	AMO *string `name:"amo" enum:"pairwise,sequential,commander,product,native" placeholder:"NAME" help:"At-most-one encoding for SAT: one of ${enum} (default: native)."`
}

// engineFlags choose the SAT solver and what it leaves behind.
type engineFlags struct {
	Command commandLine `name:"sat-command" placeholder:"'cadical -q'" help:"Run this SAT solver in place of gophersat, with a DIMACS path as its last argument."`
	Proof   string      `placeholder:"FILE" help:"Write a DRAT proof if there is no solution (solve needs --solver auto, sat or learn)."`
}

// AfterApply is called by kong. It refuses a proof that could not be made.
func (f *engineFlags) AfterApply(parsed *kong.Context) error {
	if f.Proof == "" {
		return nil
	}
	command := parsed.Selected()
	if !proves(command) {
		return fmt.Errorf("--proof is for the commands solve and sat, not %s", command.Name)
	}
	if f.Command != nil {
		return errors.New("--proof needs gophersat, so it cannot go with --sat-command; for another solver's proof, run it on the output of encode")
	}
	return nil
}

// checkProof refuses a --proof that could not be written. It always goes to the disk, since it may be huge.
func (f *engineFlags) checkProof(con *console, input string) error {
	return cmp.Or(con.checkOnDisk("--proof", f.Proof), con.checkDestination("--proof", f.Proof, input))
}

func proves(command *kong.Node) bool { return command.Name == "solve" || command.Name == "sat" }

// hideProof leaves --proof out of the help of the commands that refuse it.
func hideProof(parser *kong.Kong) error {
	for _, command := range parser.Model.Children {
		for _, flag := range command.Flags {
			flag.Hidden = flag.Hidden || flag.Name == "proof" && !proves(command)
		}
	}
	return nil
}

// A commandLine is a program and its arguments. Quotes group words as in a
// shell, but nothing is expanded.
type commandLine []string

// UnmarshalText is called by kong.
func (c *commandLine) UnmarshalText(text []byte) (err error) {
	*c, err = shlex.Split(string(text))
	if err != nil {
		return err
	}
	if len(*c) == 0 {
		return errors.New("the command is empty")
	}
	_, err = exec.LookPath((*c)[0])
	return err
}
