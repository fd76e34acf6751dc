package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/base/atomicfile"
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

// checkDestination refuses, before a search that may take hours, a flag's FILE
// that could not be written or is one of the inputs. "" is a flag left out.
func checkDestination(flag, path string, inputs ...string) error {
	switch path {
	case "":
		return nil
	case "-":
		return usagef("%s needs a file name: standard output has the answer", flag)
	}
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return usagef("%s: there is no folder %s", flag, filepath.Dir(path))
	}
	target, err := os.Stat(path)
	if err == nil && target.IsDir() {
		return usagef("%s: %s is a folder", flag, path)
	}
	for _, name := range inputs {
		input, _ := os.Stat(name)
		if isStdin(name) {
			input, _ = os.Stdin.Stat()
		}
		if os.SameFile(input, target) && target.Mode().IsRegular() { // false if either is missing
			return usagef("%s would overwrite the input, %s", flag, path)
		}
	}
	return nil
}

// writeSVG writes the file that --svg names.
func writeSVG(ctx context.Context, path string, picture *dovetail.Picture) error {
	document, err := picture.SVG(ctx)
	if err != nil {
		return err
	}
	return writeResult(ctx, "--svg", path, document)
}

// draw writes some solutions to the file that --svg names.
func (in *instance) draw(ctx context.Context, path string, solutions []dovetail.Solution) error {
	picture, err := in.Draw(ctx, solutions, nil)
	if err != nil {
		return err
	}
	return writeSVG(ctx, path, picture)
}

// writeResult writes the file that a flag names, whole or not at all.
func writeResult(ctx context.Context, flag, path string, data []byte) error {
	err := atomicfile.Save(ctx, path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	return nil
}

// withInput opens a FILE argument for a function that reads it, and puts its name before an error.
func withInput[T any](ctx context.Context, path string, read func(io.Reader) (T, error)) (value T, err error) {
	file := os.Stdin
	if !isStdin(path) {
		file, err = abandon.Value(ctx, func() (*os.File, error) { return os.Open(path) }) // a named pipe may block
		if err != nil {
			return value, blameInput(err)
		}
		defer file.Close()
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return value, usagef("%s is a folder, not a file", displayName(path))
	}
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
func readFile[T any](ctx context.Context, path string, parse func(io.Reader) (T, error)) (T, error) {
	return withInput(ctx, path, func(r io.Reader) (T, error) {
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
