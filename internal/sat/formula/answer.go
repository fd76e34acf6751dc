package formula

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/dovetail/dovetail/internal/base/text"
)

// A Status is what follows "s" in a solver's output.
type Status string

// The statuses.
const (
	Satisfiable   Status = "SATISFIABLE"
	Unsatisfiable Status = "UNSATISFIABLE"
	Unknown       Status = "UNKNOWN"
)

// ExitCode returns the exit status that goes with s in the SAT Competition.
func (s Status) ExitCode() int {
	switch s {
	case Satisfiable:
		return 10
	case Unsatisfiable:
		return 20
	}
	return 0
}

// Allows reports whether a solver may end with this exit status after saying s. Beside
// the competition's, clasp has 30 for a last model, and 11 for one before its time limit.
// Solvers that give up follow no rule, so then any will do that claims no answer.
func (s Status) Allows(exitCode int) bool {
	claimed := Unknown
	switch exitCode {
	case 0:
		return true
	case 10, 11, 30:
		claimed = Satisfiable
	case 20:
		claimed = Unsatisfiable
	}
	return exitCode > 0 && s == claimed
}

// An Answer is what a solver claims.
type Answer struct {
	Status Status
	Model  Model
	Effort Effort
}

// ErrNoStatus is the error for output that has no "s" line.
var ErrNoStatus = errors.New(`no "s" line, such as "s SATISFIABLE"`)

// ErrNoModel is the error for a bare "SATISFIABLE".
var ErrNoModel = errors.New("it says SATISFIABLE, but gives no model; MiniSat writes that to the file named after the formula")

// ReadAnswer reads the output of a solver that follows the SAT Competition
// ("v 1 -2 0") or the Pseudo-Boolean one ("v x1 -x2"). Lines other than "s" and
// "v" are skipped. A variable that is not given is false, and one above vars is
// refused. The closing 0 may be missing, since a model is checked anyway.
//
// Where there is no "s" line, a word by itself will do, as in MiniSat's "SAT" with the
// model on the next line, or CaDiCaL's "c UNKNOWN".
func ReadAnswer(r io.Reader, vars int32) (Answer, error) {
	a, bare := answerReader{vars: vars}, bareReader{answerReader: answerReader{vars: vars}}
	var effort Effort
	lines := text.NewLines(r)
	lines.AllowZeros = true // in the lines that are skipped, which may hold anything
	for lines.Next() {
		line := bytes.TrimSpace(lines.Bytes())
		if err := a.readLine(line); err != nil {
			return Answer{}, fmt.Errorf("line %d: %w", lines.Number(), err)
		}
		bare.readLine(line, lines.Number())
		effort.ReadLine(line)
	}
	switch {
	case lines.Err() != nil:
		return Answer{}, lines.Err()
	case a.Status != "":
	case bare.err != nil:
		return Answer{}, bare.err
	case bare.hasValues:
		a = bare.answerReader
	case bare.Status == Satisfiable && !a.hasValues:
		return Answer{}, ErrNoModel
	default:
		a.Status = bare.Status
	}
	switch {
	case a.Status == "":
		return Answer{}, ErrNoStatus
	case a.Status == Unsatisfiable && a.hasValues:
		return Answer{}, errors.New(`"s UNSATISFIABLE" comes with "v" lines`)
	case a.Status != Satisfiable:
		return Answer{Status: a.Status, Effort: effort}, nil
	case !a.hasValues:
		return Answer{}, errors.New(`"s SATISFIABLE" comes with no "v" lines`)
	}
	slices.Sort(a.Model)
	a.Effort = effort
	return a.Answer, nil
}

// A bareReader reads an answer that has no "s" and no "v". Its mistakes count only if
// there turns out to be no other.
type bareReader struct {
	answerReader
	listing bool // the lines since the status have been values
	err     error
}

func (b *bareReader) readLine(line []byte, number int) {
	var status Status
	var err error
	switch string(line) {
	case "SAT", "sat", "SATISFIABLE":
		status = Satisfiable
	case "UNSAT", "unsat", "UNSATISFIABLE":
		status = Unsatisfiable
	case "INDET", "INDETERMINATE", "UNKNOWN", "c UNKNOWN", "unknown", "timeout", "*** INTERRUPTED ***":
		status = Unknown
	}
	switch {
	case status != "" && b.Status != "" && status != b.Status:
		err = fmt.Errorf("it says both %s and %s", b.Status, status)
	case status != "":
		b.Status, b.listing = status, status == Satisfiable && !b.hasValues
	case b.listing && len(line) > 0 && len(bytes.Trim(line, "-0123456789 \t")) == 0:
		err = b.readValues(line)
	default:
		b.listing = false
	}
	if err != nil && b.err == nil {
		b.err = fmt.Errorf("line %d: %w", number, err)
	}
}

type answerReader struct {
	Answer
	vars              int32
	signs             map[int32]*[signsPerPage]int8
	hasValues, closed bool
}

// The signs seen are kept in pages, so that memory follows the input's length
// and not its largest number.
const signsPerPage = 256

func (a *answerReader) readLine(line []byte) error {
	if bytes.HasPrefix(line, []byte("c Answer: ")) { // clasp prints each model, and the last is the best
		*a = answerReader{Answer: Answer{Status: a.Status}, vars: a.vars}
	}
	if len(line) == 0 || len(line) > 1 && line[1] != ' ' && line[1] != '\t' {
		return nil
	}
	rest := bytes.TrimSpace(line[1:])
	switch line[0] {
	case 's':
		return a.readStatus(Status(rest))
	case 'v':
		return a.readValues(rest)
	}
	return nil
}

func (a *answerReader) readValues(values []byte) error {
	a.hasValues = true
	for field := range bytes.FieldsSeq(values) {
		if err := a.readValue(field); err != nil {
			return err
		}
	}
	return nil
}

func (a *answerReader) readStatus(s Status) error {
	if a.Status != "" {
		return errors.New(`a second "s" line`)
	}
	switch s {
	case Satisfiable, Unsatisfiable, Unknown:
		a.Status = s
	case "OPTIMUM FOUND":
		a.Status = Satisfiable
	case "INDETERMINATE", "UNSUPPORTED": // the latter is the Pseudo-Boolean Competition's
		a.Status = Unknown
	default:
		return fmt.Errorf("%s is not a status", text.Quote(string(s)))
	}
	return nil
}

func (a *answerReader) readValue(field []byte) error {
	digits, negative := bytes.CutPrefix(field, []byte("-"))
	digits, named := bytes.CutPrefix(digits, []byte("x"))
	n, err := strconv.ParseUint(string(digits), 10, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax) || n == 0 && (negative || named):
		return fmt.Errorf("%s is not a literal", text.Quote(field))
	case n > uint64(a.vars):
		return fmt.Errorf("literal %s is beyond the last variable, %d", text.Quote(field), a.vars)
	case a.closed:
		return errors.New("a value follows the closing 0")
	case n == 0:
		a.closed = true
		return nil
	}
	v, sign := int32(n), int8(1)
	if negative {
		sign = -1
	}
	seen := a.sign(v)
	if *seen == -sign {
		return fmt.Errorf("variable %d is both true and false", v)
	}
	if *seen == 0 && !negative {
		a.Model = append(a.Model, v)
	}
	*seen = sign
	return nil
}

func (a *answerReader) sign(v int32) *int8 {
	if a.signs == nil {
		a.signs = map[int32]*[signsPerPage]int8{}
	}
	page := a.signs[v/signsPerPage]
	if page == nil {
		page = new([signsPerPage]int8)
		a.signs[v/signsPerPage] = page
	}
	return &page[v%signsPerPage]
}

// Write writes the "s" line, and for a model "v" lines with every variable up
// to vars.
func (a Answer) Write(w io.Writer, vars int32) error {
	const width = 66 // one more literal and the 0 still fit in 80 columns
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "s %s\n", a.Status)
	if a.Status != Satisfiable {
		return out.Flush()
	}
	line, rest := []byte("v"), a.Model
	for v := int32(1); v <= vars; v++ {
		if len(line) > width {
			if _, err := out.Write(append(line, '\n')); err != nil {
				return err
			}
			line = line[:1]
		}
		lit := -v
		if len(rest) > 0 && rest[0] == v {
			lit, rest = v, rest[1:]
		}
		line = strconv.AppendInt(append(line, ' '), int64(lit), 10)
	}
	fmt.Fprintf(out, "%s 0\n", line)
	return out.Flush()
}
