package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"

	"github.com/dovetail/dovetail"
)

// A status is an answer as --json gives it.
type status string

const (
	statusSat     status = "sat"
	statusUnsat   status = "unsat"
	statusUnknown status = "unknown"
)

// statusOf names the outcome of a search that found a solution or not.
func statusOf(found bool, err error) status {
	switch {
	case found:
		return statusSat
	case err != nil:
		return statusUnknown
	}
	return statusUnsat
}

// unknownIfCut returns err. If that cut a search short, it first says that the answer is unknown.
func unknownIfCut(con *console, asJSON bool, err error) error {
	if !dovetail.CutShort(err) {
		return err
	}
	_, failed := con.Write(unknownLine(0, asJSON))
	return errors.Join(err, failed)
}

// unknownInJSON is unknownIfCut for a listing. As text, "unknown" could be taken for an
// option, so there only the exit status says it.
func unknownInJSON(con *console, asJSON bool, err error) error {
	if !asJSON {
		return err
	}
	return unknownIfCut(con, true, err)
}

// unknownLine takes a case's number, or 0.
func unknownLine(number int, asJSON bool) []byte {
	if !asJSON {
		return fmt.Appendln(nil, statusUnknown)
	}
	line, _ := jsonLine(answer{Case: number, Status: statusUnknown})
	return line
}

func jsonLine(v any) ([]byte, error) {
	line, err := json.Marshal(v)
	return append(line, '\n'), err
}

// numberedLine returns one line of a table of counts. key names its number in JSON.
func numberedLine(key string, number int, count *big.Int, asJSON bool) []byte {
	if asJSON {
		return fmt.Appendf(nil, "{%q:%d,\"count\":\"%v\"}\n", key, number, count)
	}
	return fmt.Appendf(nil, "%d %v\n", number, count)
}
