package main

type satCommands struct {
	Encode encodeCmd `cmd:"" group:"Exchange" help:"Write a problem as DLX text, DIMACS CNF or OPB."`
	Decode decodeCmd `cmd:"" group:"Exchange" help:"Turn another solver's answer into a checked solution or picture."`
	SAT    satCmd    `cmd:"" name:"sat" group:"Exchange" help:"Solve a DIMACS CNF file."`
}
