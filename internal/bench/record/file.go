package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dovetail/dovetail/internal/base/atomicfile"
	"github.com/dovetail/dovetail/internal/base/filelock"
	"github.com/dovetail/dovetail/internal/base/text"
)

// FileName is the name of the results in a benchmark's folder.
const FileName = "results.jsonl"

// Read reads every result. A last line that was cut short is dropped; any other
// damage is an error that names the line.
func Read(r io.Reader) ([]Result, error) { return read(r, func([]byte) {}) }

// read also passes each sound line to keep.
func read(r io.Reader, keep func(line []byte)) ([]Result, error) {
	var results []*Result // a Result is too large to be copied each time that a slice grows
	var torn error        // harmless unless another line follows
	lines := text.NewLines(r)
	lines.AllowZeros = true // a loss of power can leave them in place of the end of a file
	for lines.Next() {
		line := bytes.Trim(lines.Bytes(), " \t\x00")
		if len(line) == 0 {
			continue
		}
		if torn != nil {
			return nil, torn
		}
		result, err := parse(line)
		if err != nil {
			err = fmt.Errorf("line %d: %w", lines.Number(), err)
			if !errors.Is(err, io.ErrUnexpectedEOF) {
				return nil, err
			}
			torn = err
			continue
		}
		results = append(results, &result)
		keep(line)
	}
	all := make([]Result, len(results))
	for i, r := range results {
		all[i] = *r
	}
	return all, lines.Err()
}

func parse(line []byte) (Result, error) {
	var r Result
	decoder := json.NewDecoder(bytes.NewReader(line))
	// Decode goes on past a field of the wrong type, so the version is known
	// even if a later format has changed one.
	err := decoder.Decode(&r)
	switch {
	case r.Version > Version:
		return r, fmt.Errorf("format version %d is newer than this Dovetail, which reads version %d", r.Version, Version)
	case err != nil:
		return r, fmt.Errorf("not a result: %w", err)
	case r.Version != Version || decoder.InputOffset() < int64(len(line)):
		return r, errors.New("not a result: a line is one JSON object with a format version")
	}
	return r, r.validate()
}

// A Log is a results file that one process holds open for appending.
type Log struct {
	Earlier []Result // what the file held when it was opened

	file *os.File
	lock filelock.Lock
}

// Open makes dir if need be, locks its results against other processes, and
// mends a torn last line. A file with other damage is left as it is.
func Open(dir string) (*Log, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	l := &Log{lock: filelock.New(filepath.Join(dir, ".lock"))}
	state, err := l.lock.Try()
	if err != nil {
		return nil, err
	}
	if state == filelock.Busy {
		return nil, fmt.Errorf("%s: another benchmark is writing to this folder", dir)
	}
	if err := l.open(filepath.Join(dir, FileName)); err != nil {
		l.lock.Release()
		return nil, err
	}
	return l, nil
}

func (l *Log) open(path string) error {
	stored, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	sound := make([]byte, 0, len(stored)+1)
	l.Earlier, err = read(bytes.NewReader(stored), func(line []byte) { sound = append(append(sound, line...), '\n') })
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if !bytes.Equal(sound, stored) {
		if err := atomicfile.WriteBytes(path, filepath.Dir(path), 0o666, sound); err != nil {
			return err
		}
	}
	l.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	return err
}

// Append writes one result through to the disk.
func (l *Log) Append(r Result) error {
	if err := json.NewEncoder(l.file).Encode(r); err != nil {
		return err
	}
	return l.file.Sync()
}

// Close releases the file.
func (l *Log) Close() error {
	defer l.lock.Release()
	return l.file.Close()
}

// A Slot is a run's place in a benchmark. Of the lines for a slot, the last counts.
type Slot struct {
	Instance, Solver string
	Task             Task
	Shuffle, Repeat  int
}

// Slot returns the place of r.
func (r *Result) Slot() Slot { return Slot{r.Instance, r.Solver, r.Task, r.Shuffle, r.Repeat} }

// Current drops the results that later lines supersede: by filling the same
// slot, by showing that the instance or its known answer has changed, or by
// repeating the run under other conditions. Slots stay in their first order.
func Current(lines []Result) []Result {
	anyRepeat := func(r *Result) Slot { return Slot{r.Instance, r.Solver, r.Task, r.Shuffle, 0} }
	anySolver := func(r *Result) Slot { return Slot{Instance: r.Instance, Task: r.Task} }
	hashes, known, keys := map[string]string{}, map[Slot]string{}, map[Slot]string{}
	for _, r := range lines {
		hashes[r.Instance], known[anySolver(&r)], keys[anyRepeat(&r)] = r.Hash, r.question(), r.Key
	}
	current, index := make([]Result, 0, len(lines)), make(map[Slot]int, len(lines))
	for _, r := range lines {
		if r.Hash != hashes[r.Instance] || r.question() != known[anySolver(&r)] || r.Key != keys[anyRepeat(&r)] {
			continue
		}
		if i, filled := index[r.Slot()]; filled {
			current[i] = r
		} else {
			index[r.Slot()] = len(current)
			current = append(current, r)
		}
	}
	return current
}
