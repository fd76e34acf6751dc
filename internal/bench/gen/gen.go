// Package gen makes benchmark instances from a family, a size and a seed.
//
// One [Spec] gives the same bytes on every machine and in every release, so that
// a published experiment can be repeated. To keep that promise the generators
// use no floating point and never range over a map, and they draw from the PCG
// of math/rand/v2, whose streams Go keeps fixed. Tests pin the output. A better
// generator must be a new family or a new parameter.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
)

// A Format is the kind of text that a family writes.
type Format string

// The formats.
const (
	DLX    Format = "dlx"
	TOML   Format = "toml"   // a puzzle file
	Square Format = "square" // contest input
	Nim    Format = "nim"    // contest input
)

// A Status says whether an instance has a solution.
type Status string

// The statuses.
const (
	Sat     Status = "sat"
	Unsat   Status = "unsat"
	Unknown Status = "unknown"
)

// A Spec names an instance.
type Spec struct {
	Family string
	Size   int
	Params map[string]string // those left out take their defaults
	Seed   uint64
}

// An Instance is a generated file, and what its construction or a published
// value says about it. No solver has a part in Status or Count.
type Instance struct {
	Format Format
	Text   []byte
	Status Status   // of every case in contest input, under the contest's rules
	Count  *big.Int // the number of solutions, or nil if it is not known
}

// A Family is a kind of instance.
type Family struct {
	Name, Help string
	Format     Format
	Seeded     bool // whether the seed can matter
	Assembly   bool // its status is that of a Nim case that is assembled
	Size       Param
	Params     []Param
	generate   func(args) (Instance, error)
}

// A Param is a number from Min to Max, or else one of Choices.
type Param struct {
	Name, Help string
	Min, Max   int
	Choices    []string // the first is the default
	Default    string   // of a number; "" if it follows from the size, as Help says
	Decimal    bool     // it may have three decimals, and the generator gets it in thousandths
	Percent    bool
}

// args holds a Spec's values once they are checked.
type args struct {
	size    int
	numbers map[string]int
	choices map[string]string
	rand    *rand.Rand
}

// number returns a parameter whose default follows from the size.
func (a args) number(name string, otherwise int) int {
	if n, given := a.numbers[name]; given {
		return n
	}
	return otherwise
}

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x646f76657461696c)) }

// Lookup returns the family of that name.
func Lookup(name string) (Family, error) {
	var names []string
	for _, f := range Families() {
		if f.Name == name {
			return f, nil
		}
		names = append(names, f.Name)
	}
	return Family{}, fmt.Errorf("unknown family %s; the families are %s", text.Quote(name), strings.Join(names, ", "))
}

// Make generates an instance. Every error is the fault of the Spec, and one
// past a limit wraps [cover.ErrTooLarge].
func Make(s Spec) (Instance, error) {
	f, err := Lookup(s.Family)
	if err != nil {
		return Instance{}, err
	}
	a, err := f.args(s)
	if err != nil {
		return Instance{}, fmt.Errorf("%s: %w", f.Name, err)
	}
	in, err := f.generate(a)
	if err != nil {
		return Instance{}, fmt.Errorf("%s: %w", f.Name, err)
	}
	in.Format = f.Format
	switch {
	case in.Status == Unsat || in.Count != nil && in.Count.Sign() == 0:
		in.Status, in.Count = Unsat, new(big.Int)
	case in.Count != nil:
		in.Status = Sat
	case in.Status == "":
		in.Status = Unknown
	}
	return in, nil
}

func (f Family) args(s Spec) (args, error) {
	a := args{size: s.Size, numbers: map[string]int{}, choices: map[string]string{}, rand: newRand(s.Seed)}
	if _, err := f.Size.parse(strconv.Itoa(s.Size)); err != nil {
		return a, err
	}
	for _, name := range slices.Sorted(maps.Keys(s.Params)) {
		if _, err := f.Param(name); err != nil {
			return a, err
		}
	}
	for _, p := range f.Params {
		value, given := s.Params[p.Name]
		var err error
		switch {
		case p.Choices != nil && !given:
			a.choices[p.Name] = p.Choices[0]
		case p.Choices != nil:
			a.choices[p.Name], err = value, p.Check(value)
		case given:
			a.numbers[p.Name], err = p.parse(value)
		case p.Default != "":
			a.numbers[p.Name], err = p.parse(p.Default)
		}
		if err != nil {
			return a, err
		}
	}
	return a, nil
}

// Param returns the family's parameter of that name.
func (f Family) Param(name string) (Param, error) {
	var names []string
	for _, p := range f.Params {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Param{}, fmt.Errorf("unknown parameter %s; the family has %s", text.Quote(name), cmp.Or(strings.Join(names, ", "), "only a size"))
}

// Unit returns "%" for a percentage, and otherwise "".
func (p Param) Unit() string {
	if p.Percent {
		return "%"
	}
	return ""
}

// Check returns an error unless the parameter can have that value.
func (p Param) Check(value string) (err error) {
	if p.Choices == nil {
		_, err = p.parse(value)
	} else if !slices.Contains(p.Choices, value) {
		err = fmt.Errorf("%s is %s; it must be %s", p.Name, text.Quote(value), strings.Join(p.Choices, " or "))
	}
	return err
}

// parse returns a number, in thousandths if it is a decimal.
func (p Param) parse(value string) (int, error) {
	digits, scale, form := value, 1, "an integer"
	if p.Decimal {
		whole, fraction, _ := strings.Cut(value, ".")
		digits, scale, form = whole+(fraction + "000")[:3], 1000, "a number with at most three decimals"
		if len(fraction) > 3 || whole == "" {
			digits = ""
		}
	}
	n, err := strconv.Atoi(digits) // saturates when out of range
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return 0, fmt.Errorf("%s is %s, which is not %s", p.Name, text.Quote(value), form)
	case n < p.Min*scale:
		return 0, fmt.Errorf("%s must be at least %d", p.Name, p.Min)
	case n > p.Max*scale:
		return 0, fmt.Errorf("%s is %w: the limit is %d", p.Name, cover.ErrTooLarge, p.Max)
	}
	return n, nil
}

// contest writes as many cases as the parameter "cases" asks for. Each has about
// the given number of cells or points.
func contest(a args, cells int, status Status, appendCase func([]byte) ([]byte, error)) (Instance, error) {
	cases := a.numbers["cases"]
	if cases*cells > maxCells {
		return Instance{}, fmt.Errorf("%d cells in all is %w: the limit is %d", cases*cells, cover.ErrTooLarge, maxCells)
	}
	out := fmt.Appendln(nil, cases)
	for range cases {
		var err error
		out, err = appendCase(out)
		if err != nil {
			return Instance{}, err
		}
	}
	return Instance{Text: out, Status: status}, nil
}

const maxCells = 10_000_000
