package main

type nimCommands struct {
	Nim nimCmd `cmd:"" group:"Contest" help:"Decide 2D-Nim cases (UVa 10707): can the clusters of two boards be paired?"`
	Gen genCmd `cmd:"" group:"Benchmark" help:"Generate a seeded instance, or shuffle a file."`
}
