package runner

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/bench/proc"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// signalLag is how long to wait before calling a failure a crash. A batch system
// signals every process of a job, and the solver may hear before we do.
const signalLag = 100 * time.Millisecond

// measure makes the run that result describes, and fills in the rest.
func (b *benchmark) measure(ctx context.Context, dir string, in *input, result *record.Result) error {
	if err := b.self.unchanged(); err != nil {
		return err
	}
	stdin, err := in.open(ctx)
	if err != nil {
		return err
	}
	job := proc.Job{
		Command: result.Settings.Command, Dir: dir,
		Timeout: time.Duration(result.Limits.Timeout * float64(time.Second)), Memory: result.Limits.Memory,
	}
	const kept = 1 << 20
	stdout, stderr := &tail{most: kept}, &tail{most: kept}
	external := result.Settings.Engine == record.External
	if !external {
		order, err := json.Marshal(request{result.Task, result.Settings})
		if err != nil {
			return err
		}
		job.Command = []string{b.self.path, b.Work, string(order)}
		stdout.most += len("100000000,") * result.Options // room for any solution
	}

	usage, err := proc.Run(ctx, []string{b.self.path, b.Supervise}, job, stdin, stdout, stderr)
	if err != nil || usage.Failure != "" && !usage.TimedOut && !usage.OutOfMemory {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(signalLag):
		}
	}
	if err != nil {
		return fmt.Errorf("%w%s", err, lastWords(stderr))
	}

	var said reply
	if external {
		said = scrape(result, slices.Concat(stderr.lines(), stdout.lines()))
	} else if err := json.Unmarshal(stdout.data, &said); err != nil {
		said = reply{Failure: "no answer"}
	}
	result.Wall, result.CPU, result.Memory = usage.Wall.Seconds(), usage.CPU.Seconds(), max(usage.Memory, said.Peak)
	result.Solve, result.Setup, result.Nodes, result.Conflicts, result.Method = said.Solve, said.Setup, said.Nodes, said.Conflicts, said.Method
	switch {
	case result.Memory > job.Memory:
		result.Status = record.Memout
	case usage.TimedOut:
		result.Status = record.Timeout
	case usage.Failure != "" || said.Failure != "":
		result.Status, result.Detail = record.Crash, cmp.Or(usage.Failure, said.Failure)+lastWords(stderr)
	default:
		said.settle(result, in.problem)
	}
	return nil
}

// settle takes the reply of a solver that finished. A built-in solver that says
// there is a solution must show one.
func (said reply) settle(result *record.Result, p *cover.Problem) {
	switch {
	case said.Refused != "":
		result.Status, result.Detail = record.Memout, said.Refused
	case said.FalseModel != "":
		result.Refute(said.FalseModel)
	case said.Answer != record.Answer(record.Sat) || result.Settings.Engine == record.External:
		result.Answered(said.Answer)
	default:
		if err := p.Check(said.Solution); err != nil {
			result.Refute(fmt.Sprintf("a false solution: %v", err))
			return
		}
		result.Answered(said.Answer)
		result.Checked = true
	}
}

// scrape finds an external solver's count and nodes in its output.
func scrape(result *record.Result, output []string) reply {
	var said reply
	if nodes, err := strconv.ParseUint(lastNumber(result.Settings.NodesPattern, output), 10, 64); err == nil {
		said.Nodes = &nodes
	}
	switch said.Answer = record.Answer(lastNumber(result.Settings.CountPattern, output)); {
	case !said.Answer.IsCount() || !said.Answer.Valid():
		said.Failure = "no count in the output"
	case result.Task == record.Solve:
		said.Answer = record.Answer(said.Answer.Status())
	}
	return said
}

// lastNumber returns what a pattern captures in the last line that it matches,
// without commas or leading zeros.
func lastNumber(pattern string, lines []string) string {
	re := regexp.MustCompile(pattern) // the plan has checked it
	for _, line := range slices.Backward(lines) {
		if groups := re.FindStringSubmatch(line); groups != nil {
			digits := strings.ReplaceAll(cmp.Or(groups[1:]...), ",", "")
			for len(digits) > 1 && digits[0] == '0' {
				digits = digits[1:]
			}
			return digits
		}
	}
	return ""
}

// lastWords quotes the lines of standard error most likely to explain a failure:
// the last two or, as Go ends a crash with its stacks, the one before those.
func lastWords(stderr *tail) string {
	lines := stderr.lines()
	telling := lines[max(len(lines)-2, 0):]
	if i := slices.IndexFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
	}); i >= 0 {
		telling = lines[i : i+1]
	}
	words := ""
	for _, line := range telling {
		words += fmt.Sprintf("; %.100q", line)
	}
	return words
}

// A tail keeps the end of an output of any length: at least most bytes of it.
type tail struct {
	most int
	data []byte
	cut  bool
}

func (t *tail) Write(p []byte) (int, error) {
	if t.data = append(t.data, p...); len(t.data) > 2*t.most {
		t.data, t.cut = t.data[:copy(t.data, t.data[len(t.data)-t.most:])], true
	}
	return len(p), nil
}

// lines returns the whole lines that are not empty. One that lost its start
// could pass for another number.
func (t *tail) lines() []string {
	data := t.data
	if t.cut {
		_, data, _ = bytes.Cut(data, []byte{'\n'})
	}
	return strings.FieldsFunc(string(data), func(c rune) bool { return c == '\n' || c == '\r' })
}
