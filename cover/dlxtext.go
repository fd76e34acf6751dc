package cover

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/internal/base/text"
)

// ReadDLX reads a problem in the text format of Donald Knuth's DLX programs:
//
//	| A comment. The first other line declares the items.
//	a b 2:3|c | x y
//	a c x:red
//	b c x:red y |7
//
// Primary items come before the lone '|' and secondary ones after it. "2:3|c"
// is covered two or three times, and "2|c" twice. Each later line is an option,
// and a word such as "|7" or "|-7" in it adds to its cost, as in Knuth's DLX5.
// An error names the line and the cause.
//
// Two slips would give a wrong answer in silence, and are refused: a comment that
// reads as an option with its cost first, and a remark such as "// two items"
// after the items.
func ReadDLX(r io.Reader) (*Problem, error) {
	d := dlxReader{bounded: map[string]bool{}}
	lines := text.NewLines(r)
	for lines.Next() {
		line := bytes.TrimSpace(lines.Bytes())
		switch {
		case len(line) == 0:
		case line[0] == '|':
			d.checkComment(line)
		case d.problem.NumItems() == 0:
			d.itemsLine = lines.Number()
			d.readItems(string(line))
		default:
			d.readOption(line, lines.Number())
		}
		if d.err != nil {
			return nil, fmt.Errorf("line %d: %w", lines.Number(), d.err)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	if d.problem.NumItems() == 0 {
		return nil, errors.New("no line of items: the input is empty or all comments")
	}
	for _, i := range d.problem.remarks() {
		name := d.problem.items[i].Name
		if !d.bounded[name] {
			return nil, fmt.Errorf("line %d: %s is in no option, and looks like a remark, but a comment is a whole line that begins with '|'; if it is an item, write 1|%.40s",
				d.itemsLine, text.Quote(name), name)
		}
	}
	if d.idle > maxWarnings {
		d.warnf("%d more options have no primary item", d.idle-maxWarnings)
	}
	return d.Build()
}

const maxWarnings = 5

type dlxReader struct {
	Builder
	option    []Entry // reused from line to line
	idle      int     // options with no primary item
	itemsLine int
	bounded   map[string]bool // the names that begin like a remark, but were given bounds
}

// checkComment refuses one such as "|3 a b", where a and b are items.
func (d *dlxReader) checkComment(line []byte) {
	line, _, _ = bytes.Cut(line, []byte(" //"))
	words := bytes.Fields(line)
	amount := bytes.TrimLeft(words[0][1:], "+-")
	isNumber := len(amount) > 0 && len(bytes.Trim(amount, "0123456789.")) == 0
	if !isNumber || len(words) == 1 || d.problem.NumItems() == 0 {
		return
	}
	for _, word := range words[1:] {
		name, _, _ := bytes.Cut(word, []byte{':'})
		_, known := d.items[string(name)]
		if !known && word[0] != '|' {
			return
		}
	}
	d.failf("%s may be a comment, or an option with its cost first; put a space after the bar of a comment, and a cost after the items", text.Quote(line))
}

// remarkSign returns the sign with which a name begins, if that starts a comment or
// continues a line in other formats.
func remarkSign(name string) string {
	for _, sign := range []string{"//", "/*", "#", "%", ";", "--", `\`} {
		if strings.HasPrefix(name, sign) {
			return sign
		}
	}
	return ""
}

// remarks returns the plain primary items that are in no option, and begin with a sign of a
// comment. A name such as #7 is not among them if an item such as #1 is in an option.
func (p *Problem) remarks() (items []int) {
	for i, item := range p.items {
		if item.Min == 1 && item.Max == 1 && remarkSign(p.spell(item.Name)) != "" {
			items = append(items, i)
		}
	}
	if items == nil {
		return nil
	}
	used, inUse := make([]bool, len(p.items)), map[string]bool{}
	for _, e := range p.entries {
		used[e.Item] = true
	}
	for i, item := range p.items {
		if used[i] {
			inUse[remarkSign(p.spell(item.Name))] = true
		}
	}
	return slices.DeleteFunc(items, func(i int) bool {
		name := p.spell(p.items[i].Name)
		return used[i] || name != remarkSign(name) && inUse[remarkSign(name)]
	})
}

func (d *dlxReader) readItems(line string) {
	secondary := false
	for field := range strings.FieldsSeq(line) {
		bounds, name, bounded := strings.Cut(field, "|")
		switch {
		case field[0] == '|' && secondary:
			d.failf("a second '|' among the items")
		case field[0] == '|':
			secondary = true
			if name != "" {
				d.Secondary(name)
			}
		case bounded:
			least, most, ok := parseBounds(bounds)
			if !ok {
				d.failf("%s is not a bounded item like 2|a or 2:3|a; the '|' before the secondary items needs a space before it", text.Quote(field))
			} else if secondary {
				d.failf("item %s is secondary, so it cannot have bounds", text.Quote(name))
			}
			d.Bounded(name, least, most)
			if remarkSign(name) != "" {
				d.bounded[name] = true
			}
		case secondary:
			d.Secondary(field)
		default:
			d.Primary(field)
		}
	}
}

// parseBounds reads "v", "u:v", or ":v" for "0:v". A huge number saturates, for the builder to
// refuse.
func parseBounds(s string) (least, most int, ok bool) {
	u, v, isRange := strings.Cut(s, ":")
	if !isRange {
		v = u
	}
	least, errU := strconv.Atoi(cmp.Or(u, "0"))
	most, errV := strconv.Atoi(v)
	return least, most, !errors.Is(errU, strconv.ErrSyntax) && !errors.Is(errV, strconv.ErrSyntax)
}

func (d *dlxReader) readOption(line []byte, number int) {
	d.option = d.option[:0]
	cost, priced := int64(0), false
	for field := range bytes.FieldsSeq(line) {
		if field[0] == '|' {
			cost, priced = d.addCost(cost, field), true
			continue
		}
		name, color, colored := bytes.Cut(field, []byte{':'})
		i, known := d.items[string(name)]
		if !known {
			d.failf("unknown item %s", text.Quote(name))
			return
		}
		e := Entry{Item: i}
		if colored {
			e = d.Colored(e, string(color))
		}
		d.option = append(d.option, e)
	}
	k := d.Option(d.option...)
	if priced && d.err == nil {
		d.err = d.problem.costs.put(k, cost)
	}
	if d.err == nil && !d.problem.choosable(k) {
		d.idle++
		if d.idle <= maxWarnings {
			d.warnf("line %d: the option has no primary item, so it is never chosen", number)
		}
	}
}

// addCost returns a sum plus the cost in a word such as "|7".
func (d *dlxReader) addCost(sum int64, word []byte) int64 {
	cost, err := strconv.ParseInt(string(word[1:]), 10, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		d.failf("%s is not a cost: that is a bar and a whole number, with no space between, such as |7", text.Quote(word))
	case cost < -MaxCosts || cost > MaxCosts || max(sum+cost, -sum-cost) > MaxCosts:
		d.failf("%w", errCosts)
	default:
		return sum + cost
	}
	return 0
}

func (d *dlxReader) warnf(format string, args ...any) {
	d.problem.warnings = append(d.problem.warnings, fmt.Sprintf(format, args...))
}

// WriteDLX writes p as text that [ReadDLX] reads back with the same option
// numbers, costs and solutions. The format cannot show an empty option or a problem
// without primary items; those get a filler item that changes no solution.
func (p *Problem) WriteDLX(w io.Writer) error {
	var primary, secondary []string
	remarks := p.remarks()
	for i, item := range p.items {
		item.Name = p.spell(item.Name)
		_, isRemark := slices.BinarySearch(remarks, i)
		switch {
		case item.Secondary:
			secondary = append(secondary, item.Name)
		case item.Min != item.Max:
			primary = append(primary, fmt.Sprintf("%d:%d|%s", item.Min, item.Max, item.Name))
		case item.Max != 1 || isRemark:
			primary = append(primary, fmt.Sprintf("%d|%s", item.Max, item.Name))
		default:
			primary = append(primary, item.Name)
		}
	}
	if len(primary) == 0 {
		primary = []string{"0:1|" + p.UnusedName("none")}
	}
	filler := ""
	for k := range p.ends {
		if len(p.option(k)) == 0 {
			filler = p.UnusedName("empty")
			secondary = append(secondary, filler)
			break
		}
	}
	if len(secondary) > 0 {
		primary = append(append(primary, "|"), secondary...)
	}

	if primary[0][0] >= 0xef { // it might begin like a byte-order mark
		primary[0] = " " + primary[0]
	}

	out := bufio.NewWriter(w) // keeps the first error for Flush
	fmt.Fprintln(out, strings.Join(primary, " "))
	for k := range p.ends {
		line := p.OptionString(k)
		if line == "" {
			line = filler
		}
		if p.HasCosts() {
			line += " |" + strconv.FormatInt(p.Cost(k), 10)
		}
		fmt.Fprintln(out, line)
	}
	return out.Flush()
}

// spell returns a name as DLX text has it. Different names stay different.
func (p *Problem) spell(name string) string {
	if !p.escaped {
		return name
	}
	return cmp.Or(strings.ReplaceAll(url.PathEscape(name), ":", "%3A"), "%")
}

// UnusedName returns the name, with underscores added if some item has it.
func (p *Problem) UnusedName(name string) string {
	for slices.ContainsFunc(p.items, func(item Item) bool { return item.Name == name }) {
		name += "_"
	}
	return name
}
