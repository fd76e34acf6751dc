// Package bench compares a Go program's own solvers with Dovetail's, as "dovetail bench"
// does: each run is a process of its own under limits, answers are checked, and the
// report is the same. It needs Unix.
//
// Those processes are the program itself, so main must begin with [Start]:
//
//	func main() {
//		lab := bench.Start(bench.Entrant{Name: "mine", Solver: mySolver{}})
//		report, err := lab.Run(context.Background(), bench.Experiment{Suite: "first"})
//		if err != nil {
//			log.Fatal(err)
//		}
//		fmt.Print(report.Text())
//	}
//
// [Generate] and [Sweep] call the generators of "dovetail gen".
// Package cover/covertest tests a solver before it is timed.
//
// This package's own Go benchmarks suit work on Dovetail's code, where a change of a few
// percent matters. Their names have the key=value parts that benchstat splits on:
//
//	go test ./bench -run '^$' -bench Solver -count 6 > runs.txt
//	benchstat -col /solver runs.txt
package bench
