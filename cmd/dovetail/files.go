package main

import (
	"context"
	"fmt"
	"io"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/base/compressed"
)

func isStdin(path string) bool { return path == "" || path == "-" }

// displayName is what messages call a FILE argument.
func displayName(path string) string {
	if isStdin(path) {
		return "standard input"
	}
	return path
}

// writeSVG writes the file that --svg names.
func (con *console) writeSVG(ctx context.Context, path string, picture *dovetail.Picture) error {
	document, err := picture.SVG(ctx)
	if err != nil {
		return err
	}
	return con.writeResult(ctx, "--svg", path, document)
}

// draw writes some solutions to the file that --svg names.
func (in *instance) draw(ctx context.Context, path string, solutions []dovetail.Solution) error {
	picture, err := in.Draw(ctx, solutions, nil)
	if err != nil {
		return err
	}
	return in.con.writeSVG(ctx, path, picture)
}

// writeResult writes the file that a flag names, whole or not at all.
func (con *console) writeResult(ctx context.Context, flag, path string, data []byte) error {
	if err := con.save(ctx, path, data); err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	return nil
}

// withInput opens a FILE argument for a function that reads it, and puts its name before an error.
func withInput[T any](ctx context.Context, con *console, path string, read func(io.Reader) (T, error)) (value T, err error) {
	file, _, err := con.open(ctx, path)
	if err != nil {
		return value, err
	}
	defer func() { _ = file.Close() }()
	contents, err := abandon.Value(ctx, func() (io.Reader, error) { return compressed.Open(file) })
	err = blameInput(err)
	if err == nil {
		value, err = read(contents)
	}
	if err != nil && !dovetail.CutShort(err) {
		err = fmt.Errorf("%s: %w", displayName(path), err)
	}
	return value, err
}

// readFile parses a FILE argument, and blames the input for any error. It
// returns as soon as ctx ends, even if a read is blocked or parse is busy.
func readFile[T any](ctx context.Context, con *console, path string, parse func(io.Reader) (T, error)) (T, error) {
	return withInput(ctx, con, path, func(r io.Reader) (T, error) {
		value, err := abandon.Value(ctx, func() (T, error) { return parse(r) })
		return value, blameInput(err)
	})
}

func blameInput(err error) error {
	if err == nil || dovetail.CutShort(err) {
		return err
	}
	return usageError{err}
}
