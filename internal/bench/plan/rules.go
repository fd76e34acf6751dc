package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/bench/gen"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// Rules say how a puzzle or a Nim case is encoded, as the flags of the same names do.
type Rules struct {
	Copies   string `toml:"copies"`
	Pairs    string `toml:"pairs"`
	Moves    string `toml:"moves"`
	Assemble bool   `toml:"assemble"`

	reduce bool // an assembly is only to be found, so what needs no search is settled first
}

// A rule is one of the Rules that take a word.
type rule struct {
	key, value string
	choices    []string // the first is the default
}

func (r Rules) list() []rule {
	return []rule{
		{"copies", r.Copies, []string{"together", "apart"}},
		{"pairs", r.Pairs, []string{"order", "all"}},
		{"moves", r.Moves, []string{"flip", "rotate", "fixed"}},
	}
}

// input returns how to read text of a format.
func (r Rules) input(format string) (dovetail.Input, error) {
	input := dovetail.Input{Format: format, CopiesApart: r.Copies == "apart"}
	for _, one := range r.list() {
		switch {
		case one.value == "":
		case !slices.Contains(one.choices, one.value):
			return input, blamef(one.key, "%s is %s; it must be %s", one.key, text.Quote(one.value), strings.Join(one.choices, " or "))
		case one.key != "copies" && format != "nim":
			return input, blamef(one.key, "%s is only for Nim cases", one.key)
		}
	}
	switch {
	case input.CopiesApart && (format == "nim" || format == "dlx"):
		return input, blamef("copies", "copies is only for puzzles")
	case format != "nim" && r.Assemble:
		return input, blamef("assemble", "assemble is only for Nim cases")
	case format != "nim":
		return input, nil
	case r.Assemble && r.Pairs == "all":
		return input, blamef("pairs", "pairs is about matchings, so it cannot go with assemble")
	}
	input.Nim = dovetail.NimRules{
		Moves:    map[string]nim.Moves{"flip": nim.Flip, "rotate": nim.Rotate, "fixed": nim.Fixed}[cmp.Or(r.Moves, "flip")],
		Assemble: r.Assemble, Reduce: r.Assemble && r.reduce,
	}
	if r.Pairs == "all" {
		input.Nim.Pairing = nim.AllPairs
	}
	return input, nil
}

// suffix tells apart the names of one case's encodings.
func (r Rules) suffix() (suffix string) {
	for _, one := range r.list() {
		if one.value != "" && one.value != one.choices[0] {
			suffix = words(suffix, one.key+"="+one.value)
		}
	}
	switch {
	case r.Assemble && r.reduce:
		return words(suffix, "assemble")
	case r.Assemble:
		return words(suffix, "assemble unreduced")
	}
	return suffix
}

// known returns as much of what a generator knows as holds under the rules. Fewer moves can
// only take solutions away, and to assemble can only add some.
func (r Rules) known(family gen.Family, made gen.Instance, task record.Task) record.Answer {
	stricter := r.Moves != "" && r.Moves != "flip"
	looser := r.Assemble && !family.Assembly
	switch {
	case made.Status == gen.Unknown, made.Status == gen.Sat && stricter, made.Status == gen.Unsat && looser:
		return ""
	case task == record.Count && made.Count != nil && (made.Status == gen.Unsat || r.Copies != "apart"):
		return record.Answer(made.Count.String())
	}
	return record.Answer(made.Status)
}
