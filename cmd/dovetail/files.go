package main

import (
	"context"
	"io"
	"os"
)

// displayName is what messages call a FILE argument.
func displayName(path string) string {
	if path == "" || path == "-" {
		return "standard input"
	}
	return path
}

// readFile parses a FILE argument, and blames the input for any error. It
// returns as soon as ctx ends, even if a read is blocked or parse is busy.
func readFile[T any](ctx context.Context, path string, parse func(io.Reader) (T, error)) (T, error) {
	return abandonable(ctx, func() (value T, err error) {
		file := os.Stdin
		if path != "" && path != "-" {
			if file, err = os.Open(path); err != nil {
				return value, usageError{err}
			}
			defer file.Close()
		}
		if value, err = parse(file); err != nil {
			return value, usagef("%s: %w", displayName(path), err)
		}
		return value, nil
	})
}

// abandonable returns f's result, or the context's error if that comes first.
// f is then left running, which suits only a command that is about to exit.
func abandonable[T any](ctx context.Context, f func() (T, error)) (T, error) {
	var value, zero T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = f()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}
