// Package bench holds Go benchmarks of the solvers and the encoders. It exports
// nothing. Their names have the key=value parts that benchstat splits on:
//
//	go test ./bench -run '^$' -bench Solver -count 6 > runs.txt
//	benchstat -col /solver runs.txt
//
// They suit work on the code, where a change of a few percent matters. To compare
// solvers under limits on time and memory, with plots, use "dovetail bench".
package bench
