package main

type satCommands struct {
	SAT satCmd `cmd:"" name:"sat" group:"Exchange" help:"Solve a DIMACS CNF file, with the SAT Competition's output and exit statuses."`
}
