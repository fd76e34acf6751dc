package frontier

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash"
	"io"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A stash is a summary, and then perhaps tables. Each of the two parts ends with its own
// SHA-256, so that the summary can be used before the tables are read. Version 1 of the file has
// the tables of a sweep alone, with one byte and not a word to say whether each is sorted.

// A summary is all that a count has done, but for its tables.
type summary struct {
	Model []byte // the fingerprint of the solver's
	// Count and Cases are the solver's state, if it stands for all the model's solutions.
	// Otherwise Count is nil.
	Count     *big.Int
	Cases     []savedCase
	ByBuckets bool

	// The rest is about the case in progress.
	Case    []byte  // the fingerprint of what it leaves of the model
	Effort  float64 // that all the runs have spent on it
	Plan    *savedPlan
	Buckets []int32 // the order of bucket elimination, if there is one
	Draft   bool    // the plans were still being chosen
	// Stuck has its parts, in place of plans, if a step has proved too long.
	Stuck []savedCase
}

type savedCase struct {
	With, Without []int32
	Share         float64
}

func saveCases(subproblems []search.Subproblem) (cases []savedCase) {
	for _, p := range subproblems {
		with, without := p.Decisions()
		cases = append(cases, savedCase{with, without, p.Share})
	}
	return cases
}

// restoreCases returns them as parts of whole.
func restoreCases(whole search.Subproblem, cases []savedCase) (parts []search.Subproblem) {
	for _, c := range cases {
		p := whole.With(c.With...).Without(c.Without...)
		p.Share *= c.Share
		parts = append(parts, p)
	}
	return parts
}

type savedPlan struct {
	Items, Joins []int32
	Slight       []bool
	Scale        float64
}

const (
	summaryMagic = "dovetail stash 2"
	maxSummary   = 1 << 30 // bytes
)

func (s summary) write(w io.Writer) error {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(s); err != nil {
		return err
	}
	head := binary.LittleEndian.AppendUint64([]byte(summaryMagic), uint64(body.Len()))
	sum := sha256.Sum256(body.Bytes())
	_, err := w.Write(slices.Concat(head, body.Bytes(), sum[:]))
	return err
}

// readSummary reports false if there is none, or it is damaged.
func readSummary(r io.Reader) (s summary, ok bool) {
	head := make([]byte, len(summaryMagic)+8)
	_, err := io.ReadFull(r, head)
	length, found := bytes.CutPrefix(head, []byte(summaryMagic))
	if err != nil || !found {
		return s, false
	}
	body, err := io.ReadAll(io.LimitReader(r, int64(min(binary.LittleEndian.Uint64(length), maxSummary))))
	var sum [sha256.Size]byte
	if err == nil {
		_, err = io.ReadFull(r, sum[:])
	}
	if err != nil || sum != sha256.Sum256(body) {
		return s, false
	}
	err = gob.NewDecoder(bytes.NewReader(body)).Decode(&s)
	return s, err == nil
}

// fingerprint returns the SHA-256 of what describe writes.
func fingerprint(describe func(*bufio.Writer)) []byte {
	sum := sha256.New()
	w := bufio.NewWriter(sum)
	describe(w)
	_ = w.Flush() // a hash never fails
	return sum.Sum(nil)
}

func fingerprintOf(m *model.Model) []byte {
	return fingerprint(func(w *bufio.Writer) {
		fmt.Fprintln(w, m.Items, m.Min, m.Max)
		var line []byte
		for o := range m.Options() {
			line = binary.AppendVarint(line[:0], int64(m.ID[o]))
			for _, e := range m.Option(o) {
				line = binary.AppendVarint(binary.AppendVarint(line, int64(e.Item)), int64(e.Color))
			}
			_, _ = w.Write(binary.AppendVarint(line, -1))
		}
	})
}

// A savable run is one of either kind of plan. Its methods are those of [buckets.Run].
type savable interface {
	Count() (*big.Int, error)
	Rewind()
	Describe(w *bufio.Writer)
	Words() int
	Save(put func(words ...uint64))
	Load(get func(words []uint64) bool) bool
}

// wordsAtOnce bounds the buffer between a table and the file.
const wordsAtOnce = 1 << 16

// writeTables writes the fingerprint of a run's plan, and the run.
func writeTables(file io.Writer, r savable, plan []byte) error {
	sum := sha256.New()
	w := bufio.NewWriter(io.MultiWriter(file, sum)) // it keeps its first error
	_, _ = w.Write(plan)
	var buffer []byte
	r.Save(func(words ...uint64) {
		for chunk := range slices.Chunk(words, wordsAtOnce) {
			buffer, _ = binary.Append(buffer[:0], binary.LittleEndian, chunk)
			_, _ = w.Write(buffer)
		}
	})
	if err := w.Flush(); err != nil {
		return err
	}
	_, err := file.Write(sum.Sum(nil))
	return err
}

// readTables reports whether r has taken up a file: one that is whole, is of its plan and fits
// in the memory. It gives up if spend returns false.
func readTables(file io.Reader, version1 bool, r savable, plan []byte, spend func(effort int) bool) bool {
	in := hashingReader{bufio.NewReader(file), sha256.New(), nil}
	get := func(words []uint64) bool {
		for chunk := range slices.Chunk(words, wordsAtOnce) {
			_, err := binary.Decode(in.next(8*len(chunk)), binary.LittleEndian, chunk)
			if err != nil || !spend(wordCost*len(chunk)) {
				return false
			}
		}
		return true
	}
	load := r.Load
	sweep, ok := r.(*Run)
	if ok && version1 {
		load = func(get func([]uint64) bool) bool {
			return sweep.load(get, func() bool { return bytes.Equal(in.next(1), []byte{1}) })
		}
	}
	if bytes.Equal(in.next(len(plan)), plan) && load(get) {
		want := in.sum.Sum(nil)
		if bytes.Equal(in.next(len(want)), want) {
			return true
		}
	}
	r.Rewind()
	return false
}

type hashingReader struct {
	file   io.Reader
	sum    hash.Hash
	buffer []byte
}

// next returns so many bytes, or fewer if the file fails, until it is called again.
func (h *hashingReader) next(n int) []byte {
	h.buffer = slices.Grow(h.buffer[:0], n)
	n, _ = io.ReadFull(h.file, h.buffer[:n])
	h.sum.Write(h.buffer[:n])
	return h.buffer[:n]
}

// Describe writes what gives a table its meaning, and all that is to be done with it.
func (p *Plan) Describe(w *bufio.Writer) {
	fmt.Fprintln(w, "dovetail tables 1", p.Primary, p.Min, p.Max, p.fields)
	if slices.Contains(p.saturates, true) {
		fmt.Fprintln(w, p.saturates)
	}
	for _, s := range p.steps {
		fmt.Fprintln(w, s.kind, s.item, s.others)
		if len(s.folded) > 0 {
			fmt.Fprintln(w, "and", s.folded)
		}
		for _, o := range s.options {
			fmt.Fprintln(w, p.Option(o), p.atoms.OfOption.At(o))
		}
	}
}

// Words returns about how many Save would write.
func (r *Run) Words() (n int) {
	for _, t := range r.stack {
		n += t.n * (t.words + t.limbs)
	}
	return n
}

// Save writes the run as it stands between two steps.
func (r *Run) Save(put func(words ...uint64)) {
	put(uint64(r.done), uint64(len(r.stack)))
	for _, t := range r.stack {
		var sorted uint64
		if t.sorted {
			sorted = 1
		}
		put(uint64(t.n), uint64(t.limbs), t.top, sorted)
		put(t.keys[:t.n*t.words]...)
		put(t.counts[:t.n*t.limbs]...)
	}
}

// Load is the inverse of Save, as [buckets.Run.Load] is.
func (r *Run) Load(get func(words []uint64) bool) bool {
	flag := make([]uint64, 1)
	return r.load(get, func() bool { return get(flag) && flag[0] == 1 })
}

func (r *Run) load(get func(words []uint64) bool, getFlag func() bool) bool {
	sizes, head := make([]uint64, 2), make([]uint64, 3)
	if !get(sizes) || slices.Max(sizes) > uint64(len(r.steps)) {
		return false
	}
	for range sizes[1] {
		if !get(head) || head[0] > maxStates || head[1]-1 > uint64(r.Options()) {
			return false
		}
		t := &table{words: r.words, limbs: int(head[1]), top: head[2], sorted: getFlag()}
		r.stack = append(r.stack, t)
		if t.reserve(int(head[0]), r.memory, r.spend) != nil {
			return false
		}
		t.n = int(head[0])
		if !get(t.keys[:t.n*t.words]) || !get(t.counts[:t.n*t.limbs]) {
			return false
		}
	}
	r.done = int(sizes[0])
	return true
}

// Rewind puts the run back to its start.
func (r *Run) Rewind() {
	r.Close()
	r.done, r.stack = 0, nil
}
