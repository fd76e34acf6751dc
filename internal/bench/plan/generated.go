package plan

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/internal/bench/gen"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// addFamily adds an instance for each size, each mix of the parameters' values, and each seed.
// The sizes increase, so that a solver can give up on the larger ones.
func (b *builder) addFamily(g Group, like Instance) error {
	family, err := gen.Lookup(g.Family)
	switch {
	case err != nil:
		return blame("family", err)
	case g.From != "":
		return blamef("from", "from is for files, not for a family")
	case g.SizePattern != "" || g.SizeName != "":
		return errors.New("size_pattern and size_name are for files, not for a family")
	case g.Sizes == nil:
		return fmt.Errorf("a family needs sizes: for %s, the %s from %d to %d", family.Name, family.Size.Name, family.Size.Min, family.Size.Max)
	case g.Seeds == nil:
		g.Seeds = int64(1)
	case !family.Seeded:
		return blamef("seeds", "%s takes no seeds; shuffles gives it variety", family.Name)
	}
	sizes, err := numbers(g.Sizes)
	if err != nil {
		return blamef("sizes", "sizes: %w", err)
	}
	seeds, err := numbers(g.Seeds)
	if err != nil {
		return blamef("seeds", "seeds: %w", err)
	}
	for _, size := range sizes {
		if err := family.Size.Check(strconv.Itoa(size)); err != nil {
			return blamef("sizes", "size %d: %s: %w", size, family.Name, err)
		}
	}
	s, err := newSweep(family, g.Params, b.room/len(sizes)/len(seeds))
	if err != nil {
		return err
	}
	g.Assemble = g.Assemble || family.Assembly
	like.Generator, like.SizeName = family.Name, family.Size.Name
	for _, like.Size = range sizes {
		for like.Params = range s.mixes() {
			for _, seed := range seeds {
				if err := b.addGenerated(g, family, like, uint64(seed)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// A sweep has the values of each parameter that a table gives, in the order of their names.
type sweep [][]record.Param

// newSweep checks every value, and that there are at most so many mixes of them.
func newSweep(family gen.Family, given map[string]any, room int) (s sweep, _ error) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		key := "params." + name
		param, err := family.Param(name)
		if err != nil && name == family.Size.Name {
			return nil, blamef(key, "%s is the size of %s, so give it as sizes", name, family.Name)
		} else if err != nil {
			return nil, blamef(key, "%s: %w", family.Name, err)
		}
		all, err := values(given[name])
		if err != nil {
			return nil, blamef(key, "%s: %w", name, err)
		}
		var own []record.Param
		for _, value := range all {
			if err := param.Check(value); err != nil {
				return nil, blame(key, err)
			}
			own = append(own, record.Param{Name: name, Value: value, Unit: param.Unit(), Swept: len(all) > 1})
		}
		s, room = append(s, own), room/len(own)
	}
	if room == 0 {
		return nil, errTooManyRuns()
	}
	return s, nil
}

// mixes yields each way to choose a value of every parameter.
func (s sweep) mixes() iter.Seq[[]record.Param] {
	return func(yield func([]record.Param) bool) {
		if len(s) == 0 {
			yield(nil)
			return
		}
		for _, first := range s[0] {
			for rest := range s[1:].mixes() {
				if !yield(append([]record.Param{first}, rest...)) {
					return
				}
			}
		}
	}
}

func (b *builder) addGenerated(g Group, family gen.Family, in Instance, seed uint64) error {
	spec := gen.Spec{Family: family.Name, Size: in.Size, Seed: seed, Params: map[string]string{}}
	fixed := ""
	for _, p := range in.Params {
		spec.Params[p.Name] = p.Value
		if !p.Swept {
			fixed = words(fixed, p.Name+"="+p.Value)
		}
	}
	in.Family = cmp.Or(g.Label, words(family.Name, fixed, g.suffix()))
	in.Name = words(in.Family, in.Swept(), strconv.Itoa(in.Size))
	if family.Seeded {
		in.Seed, in.Name = seed, fmt.Sprintf("%s seed %d", in.Name, seed)
	}
	b.recipe = fmt.Sprintln(spec, g.suffix())

	made, err := gen.Make(spec)
	if err != nil {
		return blamef("sizes", "%s: %w", words(fmt.Sprint("size ", in.Size), in.Swept()), err)
	}
	in.Known = cmp.Or(in.Known, g.known(family, made, in.Task))
	unread := made.Text // for the first reading only, so that it is not kept
	open := func() (io.ReadCloser, string, error) {
		first := unread
		unread = nil
		if first != nil {
			return io.NopCloser(bytes.NewReader(first)), "", nil
		}
		again, err := gen.Make(spec)
		return io.NopCloser(bytes.NewReader(again.Text)), "", err
	}
	return b.addCases(in, g.Rules, source{name: in.Name, format: string(made.Format), open: open})
}

// partSweeps renames the families that sweep different parameters under one name, as in
// "coloring by edges", since a family is one curve.
func partSweeps(instances []Instance) {
	swept := func(in Instance) string {
		var names []string
		for _, p := range in.Params {
			if p.Swept {
				names = append(names, p.Name)
			}
		}
		return strings.Join(names, " and ")
	}
	first, mixed := map[string]string{}, map[string]bool{}
	for _, in := range instances {
		if _, seen := first[in.Family]; !seen {
			first[in.Family] = swept(in)
		}
		mixed[in.Family] = mixed[in.Family] || first[in.Family] != swept(in)
	}
	for i, in := range instances {
		if mixed[in.Family] && swept(in) != "" {
			instances[i].Family += " by " + swept(in)
		}
	}
}
