package cover

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/base/text"
)

// A Builder assembles a [Problem]. The zero value is ready to use.
//
// Declaring an item returns the [Entry] that puts it in an option. Names must
// be distinct and hold no white space, ':' or '|', so that every problem can
// be written as DLX text. After a mistake further calls do nothing, and Build
// reports it.
type Builder struct {
	// AnyNames lets the names of items and colours be any text. If one then needs it, DLX
	// text spells them all as in a URL, so "Mon 08:00" is Mon%2008%3A00.
	AnyNames bool

	problem  Problem
	items    map[string]int32
	colors   map[string]int32
	lastUser []int32 // for each item, 1 + the last option that holds it
	err      error
}

// Builder returns a builder that starts with p's items and options, under the same
// numbers, so p's entries can be given to it. What it adds does not change p.
func (p *Problem) Builder() *Builder {
	b := &Builder{
		problem:  Problem{items: slices.Clip(p.items), colors: slices.Clip(p.colors), entries: slices.Clip(p.entries), ends: slices.Clip(p.ends), costs: p.costs.clip(), escaped: p.escaped},
		AnyNames: p.escaped,
		items:    indexItems(p.items),
		colors:   make(map[string]int32, len(p.colors)),
		lastUser: make([]int32, len(p.items)),
	}
	for c, name := range p.colors {
		b.colors[name] = int32(c + 1)
	}
	return b
}

// Primary declares an item that a solution covers exactly once.
func (b *Builder) Primary(name string) Entry { return b.Bounded(name, 1, 1) }

// Bounded declares a primary item that a solution covers between least and
// most times, where 0 ≤ least ≤ most and 1 ≤ most < 2³¹.
func (b *Builder) Bounded(name string, least, most int) Entry {
	switch {
	case least < 0:
		b.failf("item %s: the lower bound %d is negative", text.Quote(name), least)
	case least > most:
		b.failf("item %s: the lower bound %d is above the upper bound %d", text.Quote(name), least, most)
	case most == 0:
		b.failf("item %s: the upper bound is 0; it must be at least 1", text.Quote(name))
	case most > math.MaxInt32:
		b.failf("item %s: the bound is %w; the limit is %d", text.Quote(name), ErrTooLarge, math.MaxInt32)
	}
	return b.declare(Item{Name: name, Min: least, Max: most})
}

// Secondary declares an item that a solution covers at most once, or any
// number of times with one colour.
func (b *Builder) Secondary(name string) Entry {
	return b.declare(Item{Name: name, Max: 1, Secondary: true})
}

// Colored returns the entry that gives a secondary item the named colour. The
// name holds no white space.
func (b *Builder) Colored(item Entry, color string) Entry {
	c, known := b.colors[color]
	if !known {
		if (color == "" || strings.ContainsFunc(color, blank)) && !b.escape() {
			b.failf("the colour %s is empty or holds white space", text.Quote(color))
			return item
		}
		if b.colors == nil {
			b.colors = map[string]int32{}
		}
		color = strings.Clone(color) // lets a caller's string stay on its stack
		b.problem.colors = append(b.problem.colors, color)
		c = int32(len(b.problem.colors))
		b.colors[color] = c
	}
	return Entry{Item: item.Item, Color: c}
}

// Grow makes room for so many more options and entries, which saves copying a large problem as it grows.
func (b *Builder) Grow(options, entries int) {
	p := &b.problem
	options, entries = min(options, MaxOptions), min(entries, MaxEntries)
	b.need(4*int64(options) + 8*int64(entries))
	if b.err == nil {
		p.ends, p.entries = slices.Grow(p.ends, max(0, options)), slices.Grow(p.entries, max(0, entries))
	}
}

// GrowItems is [Builder.Grow] for so many more items. It saves most before the first is declared.
func (b *Builder) GrowItems(n int) {
	n = min(max(n, 0), MaxItems)
	b.need(100 * int64(n)) // the items, with their names and index
	if b.err != nil {
		return
	}
	if b.items == nil {
		b.items = make(map[string]int32, n)
	}
	b.problem.items, b.lastUser = slices.Grow(b.problem.items, n), slices.Grow(b.lastUser, n)
}

// Option adds an option and returns its number. Options are numbered from 0.
func (b *Builder) Option(entries ...Entry) int {
	p := &b.problem
	k := len(p.ends)
	if b.err != nil {
		return k
	}
	if k >= MaxOptions || len(p.entries)+len(entries) > MaxEntries {
		b.failf("the problem is %w: the limits are %d options and %d entries", ErrTooLarge, MaxOptions, MaxEntries)
	}
	for _, e := range entries {
		switch {
		case e.Item < 0 || int(e.Item) >= len(p.items) || e.Color < 0 || int(e.Color) > len(p.colors):
			b.failf("option %d has an entry that this builder did not make", k)
		case int(b.lastUser[e.Item]) == k+1:
			b.failf("item %s is twice in one option", text.Quote(p.items[e.Item].Name))
		case e.Color != 0 && !p.items[e.Item].Secondary:
			b.failf("item %s is primary, so it cannot have a colour", text.Quote(p.items[e.Item].Name))
		default:
			b.lastUser[e.Item] = int32(k + 1)
		}
	}
	if len(p.entries)+len(entries) > cap(p.entries) {
		b.need(24 * int64(len(p.entries))) // twice the entries, and what grows beside them
	}
	if b.err == nil {
		p.entries = append(doubled(p.entries, len(entries)), entries...)
		p.ends = append(p.ends, int32(len(p.entries)))
	}
	return k
}

// Err returns the first mistake so far, or nil.
func (b *Builder) Err() error { return b.err }

// Build returns the problem made so far, or the first mistake. The builder may
// go on to make a larger problem; that does not change this one.
func (b *Builder) Build() (*Problem, error) {
	if b.err != nil {
		return nil, b.err
	}
	// The builder only ever appends, so the problem can share its arrays.
	p := b.problem
	p.byName = new(nameIndex)
	return &p, nil
}

func (b *Builder) declare(item Item) Entry {
	if b.items == nil {
		b.items = map[string]int32{}
	}
	i := int32(len(b.problem.items))
	b.items[item.Name] = i
	switch {
	case b.err != nil:
	case len(b.items) == int(i):
		b.failf("item %s is declared twice", text.Quote(item.Name))
	case (item.Name == "" || strings.ContainsFunc(item.Name, reserved)) && !b.escape():
		b.failf("the item name %s is empty or holds white space, ':' or '|'", text.Quote(item.Name))
	case len(b.problem.items) >= MaxItems:
		b.failf("the problem is %w: the limit is %d items", ErrTooLarge, MaxItems)
	case len(b.problem.items) == cap(b.problem.items):
		b.need(200 * int64(i)) // twice the items, with their names and index
	}
	if b.err != nil {
		return Entry{}
	}
	b.problem.items = append(doubled(b.problem.items, 1), item)
	b.lastUser = append(b.lastUser, 0)
	return Entry{Item: i}
}

// escape notes a name that DLX text cannot hold as it is, and reports whether that is allowed.
func (b *Builder) escape() bool {
	b.problem.escaped = b.AnyNames
	return b.AnyNames
}

// need fails unless the process has room for so many more bytes.
func (b *Builder) need(bytes int64) {
	if err := memory.Need(bytes); err != nil {
		b.failf("the problem is %w: %w", ErrTooLarge, err)
	}
}

func (b *Builder) failf(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf(format, args...)
	}
}

func reserved(r rune) bool { return r == ':' || r == '|' || blank(r) }

func blank(r rune) bool { return r == 0 || unicode.IsSpace(r) }

// doubled makes room for n more elements. append grows a large slice by a
// quarter, which copies a big problem five times over; doubling copies it once.
// The copy goes in chunks, because a single long one cannot be preempted, and
// would hold up the garbage collector and with it every other goroutine.
func doubled[T Entry | Item](s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	larger := make([]T, 0, len(s)+max(n, len(s)))
	for chunk := range slices.Chunk(s, 1<<16) {
		larger = append(larger, chunk...)
	}
	return larger
}
