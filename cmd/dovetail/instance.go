package main

import (
	"context"
	"time"

	"github.com/dovetail/dovetail/cover"
)

// An instance is a FILE argument, read and encoded.
type instance struct {
	problem *cover.Problem
	encode  time.Duration
}

// loadInstance reads a DLX or puzzle file.
func loadInstance(ctx context.Context, path string) (*instance, error) {
	began := time.Now()
	p, err := readFile(ctx, path, cover.ReadDLX)
	if err != nil {
		return nil, err
	}
	for _, warning := range p.Warnings() {
		notef("warning: %s: %s", displayName(path), warning)
	}
	return &instance{problem: p, encode: time.Since(began)}, nil
}

// print writes a checked solution: an option a line, or a picture.
func (in *instance) print(out *output, s cover.Solution) {
	for _, k := range s {
		out.printf("%s\n", in.problem.OptionString(k))
	}
}
