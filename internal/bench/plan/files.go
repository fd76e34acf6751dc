package plan

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/internal/base/text"
)

func (b *builder) addFiles(g Group, like Instance) error {
	formats := dovetail.Formats()
	switch {
	case g.From != "" && !slices.Contains(formats, g.From):
		return blamef("from", "from is %s; it must be one of %s", text.Quote(g.From), strings.Join(formats, ", "))
	case g.Params != nil || g.Seeds != nil:
		return blamef("files", "params and seeds are for a generator, not for files")
	case g.Family != "" && g.Label != "":
		return blamef("label", "with files, family and label are the same: give one")
	}
	var names, keys []string
	for i, pattern := range g.Files {
		for _, name := range b.expand(pattern) {
			names, keys = append(names, name), append(keys, fmt.Sprint("files.", i))
		}
	}
	sizes, err := g.sizesOf(names)
	if err != nil {
		return err
	}
	like.Family = g.Family + g.Label
	for i, name := range names {
		if sizes != nil {
			like.Size, like.SizeName = sizes[i], cmp.Or(g.SizeName, "size")
		}
		b.recipe = fmt.Sprintln(name, g.From, g.suffix())
		err := b.addFile(g, like, name)
		if _, blamed := errors.AsType[keyError](err); blamed {
			return err
		} else if err != nil {
			return blame(keys[i], err)
		}
	}
	return nil
}

// sizesOf returns the size of each file, or nil if the table gives none.
func (g Group) sizesOf(names []string) ([]int, error) {
	switch {
	case g.Sizes != nil && g.SizePattern != "":
		return nil, blamef("size_pattern", "give either sizes or size_pattern")
	case g.SizePattern != "":
		sizes, err := sizesInNames(g.SizePattern, names)
		return sizes, blame("size_pattern", err)
	case g.Sizes == nil && g.SizeName != "":
		return nil, blamef("size_name", "size_name needs sizes or size_pattern")
	case g.Sizes == nil:
		return nil, nil
	}
	list, isList := g.Sizes.([]any)
	if !isList {
		list = []any{g.Sizes}
	}
	var sizes []int
	for _, element := range list { // one at a time, since two files may have one size
		some, err := numbers(element)
		if err != nil {
			return nil, blamef("sizes", "sizes: %w", err)
		}
		sizes = append(sizes, some...)
	}
	switch {
	case len(sizes) == 1:
		return slices.Repeat(sizes, len(names)), nil
	case len(sizes) != len(names):
		return nil, blamef("sizes", "there are %d sizes for %d files; give one for each, or one for all", len(sizes), len(names))
	case len(names) != len(g.Files): // q10.dlx would come before q8.dlx
		return nil, blamef("sizes", "a list of sizes needs the files named one by one; with a pattern, give size_pattern")
	}
	return sizes, nil
}

func sizesInNames(pattern string, names []string) (sizes []int, _ error) {
	if err := checkPattern(pattern); err != nil {
		return nil, err
	}
	re := regexp.MustCompile(pattern)
	for _, name := range names {
		match := append(re.FindStringSubmatch(name), "", "")
		size, err := strconv.Atoi(match[1])
		if err != nil || size < 0 {
			return nil, fmt.Errorf("size_pattern finds no whole number in %s", text.Quote(name))
		}
		sizes = append(sizes, size)
	}
	return sizes, nil
}

// expand returns the names that a pattern matches, relative as the pattern is.
// A pattern that is a file's own name, or that matches none, stands for itself.
func (b *builder) expand(pattern string) []string {
	if _, err := os.Stat(Within(b.dir, pattern)); err == nil {
		return []string{filepath.Clean(pattern)}
	}
	literal := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`).Replace(b.dir)
	matches, _ := filepath.Glob(Within(literal, pattern)) // a malformed pattern matches none
	if len(matches) == 0 {
		return []string{pattern}
	}
	for i, match := range matches {
		if name, err := filepath.Rel(filepath.Clean(b.dir), match); err == nil && !filepath.IsAbs(pattern) {
			matches[i] = name
		}
	}
	return matches
}

func (b *builder) addFile(g Group, in Instance, name string) error {
	path := Within(b.dir, name)
	info, err := os.Stat(path)
	s := source{name: name, format: g.From, once: err != nil || !info.Mode().IsRegular()}
	if name == "-" {
		path, s.name, s.once = name, "standard input", true
	}
	s.open = func() (io.ReadCloser, string, error) {
		if b.open != nil {
			return b.open(path)
		}
		file, err := os.Open(path)
		return file, "", err
	}
	// JSON cannot hold other bytes, and a name must read back as it was written.
	in.Name = words(strings.ToValidUTF8(s.name, "\uFFFD"), g.suffix())
	err = b.addCases(in, g.Rules, s)
	ending := strings.ToLower(filepath.Ext(name))
	switch {
	case !errors.Is(err, dovetail.ErrRefused) || g.From != "" || g.Copies != "" || b.dir != "" || ending == ".dlx":
		return err
	case ending == ".toml":
		return fmt.Errorf("%w (read as a puzzle; an experiment file needs --experiment)", err)
	}
	return fmt.Errorf("%w (contest input needs --from square or --from nim)", err)
}
