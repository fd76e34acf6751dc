package main

type tilingCommands struct {
	Square squareCmd `cmd:"" group:"Contest" help:"Decide Square Puzzle cases (UVa 10639): do the pieces fill the square?"`
}
