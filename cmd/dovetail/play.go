package main

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cli/browser"
	"github.com/dustin/go-humanize"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/play"
	"github.com/dovetail/dovetail/internal/serve"
)

type playCmd struct {
	File      string `arg:"" optional:"" help:"A puzzle or a problem to begin with. It is never changed."`
	From      string `placeholder:"FORMAT" help:"FILE's format, whatever its ending: ${formats}."`
	Port      *int   `placeholder:"N" help:"The port on 127.0.0.1, or 0 for any (default: 10639 if it is free). The browser keeps your work apart for each port."`
	NoBrowser bool   `help:"Only print the page's address."`
}

func (c *playCmd) Run(ctx context.Context, con *console) error {
	switch {
	case c.Port != nil && (*c.Port < 0 || *c.Port > 65535):
		return usagef("--port must be between 0 and 65535")
	case c.From != "" && c.File == "":
		return usagef("--from needs a FILE")
	case c.From != "" && !slices.Contains(dovetail.Formats(), c.From):
		return usagef("--from must be one of %s, not %q", strings.Join(dovetail.Formats(), ", "), c.From)
	}
	file, err := c.read(ctx, con)
	if err != nil {
		return err
	}
	site, err := play.Listen(c.Port, file, (&answerer{confined: true}).answer)
	if err != nil {
		return err
	}
	con.printf("%s\n", site.Address())
	if err := con.Flush(); err != nil {
		return err
	}
	con.notef("the page is at that address until you press Ctrl-C")
	if !c.NoBrowser {
		go openBrowser(con, site.Invitation()) // which may wait until the browser is closed
	}
	return site.Serve(ctx)
}

func openBrowser(con *console, address string) {
	browser.Stdout, browser.Stderr = nil, nil
	if err := browser.OpenURL(address); err != nil {
		con.notef("no browser could be started (%v); open the address yourself", err)
	}
}

// read returns FILE, or nil if there is none. The page reports what is wrong with its text, where it can be mended.
func (c *playCmd) read(ctx context.Context, con *console) (*play.File, error) {
	if c.File == "" {
		return nil, nil
	}
	file, _, err := con.open(ctx, c.File)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := abandon.Value(ctx, func() ([]byte, error) { return io.ReadAll(io.LimitReader(file, play.MaxFile+1)) })
	if err != nil {
		return nil, blameInput(err)
	}
	if len(data) > play.MaxFile {
		return nil, usagef("%s is too large for the page, which takes %s", displayName(c.File), humanize.IBytes(play.MaxFile))
	}
	return &play.File{Name: filepath.Base(displayName(c.File)), Format: c.From, Contents: serve.Contents{Bytes: data}}, nil
}

// A page may use these commands and flags, and no others. None of them starts another program,
// raises the memory budget, or reaches a file except through its [host].
var (
	pageCommands = strings.Fields("solve list count optimize explain sample trace pieces check square nim encode decode estimate gen")
	pageFlags    = strings.Fields(`from size case copies ignore-header moves pairs assemble with without
		solver threads timeout symmetry disable amo seed time
		closest limit all distinct mirrors by each-option maximize top count to costs no-costs long-colors old-header
		json brief stats engines svg certificate`)
)

// checkConfined looks at the words before kong does, since that has some flags checked against the disk.
func checkConfined(args []string) error {
	if !slices.Contains(pageCommands, args[0]) {
		return usagef("the page cannot run %q; its commands are %s", args[0], strings.Join(pageCommands, ", "))
	}
	for _, word := range args {
		flag, _, _ := strings.Cut(word, "=")
		name, isFlag := strings.CutPrefix(flag, "--")
		if isFlag && name != "" && !slices.Contains(pageFlags, name) {
			return usagef("the page cannot use %s", flag)
		}
	}
	return nil
}
