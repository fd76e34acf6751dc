package format

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
)

func readJSON(r io.Reader) (*cover.Problem, error) {
	whole, err := readValidJSON(r)
	if err != nil {
		return nil, err
	}
	var items, secondary, options jsontext.Value
	switch whole[0] {
	case '[':
		options = whole
	case '{':
		err = readFields(whole, field{"items", aList | aNumber, &items}, field{"secondary", aList, &secondary}, field{"options", aList | anObject, &options})
	default:
		err = errNeither(whole)
	}
	if err != nil {
		return nil, err
	}
	if options == nil {
		return nil, errors.New(`there is no list of "options"`)
	}
	j := jsonReader{
		Builder: cover.Builder{AnyNames: true},
		items:   map[string]knownItem{},
		colors:  map[string]jsonName{},
		spelt:   map[string]cover.Entry{},
		closed:  items != nil,
	}
	if options[0] == '{' {
		return j.packedProblem(items, secondary, options)
	}
	return j.problem(items, secondary, options)
}

type jsonReader struct {
	cover.Builder
	items        map[string]knownItem // by key
	colors       map[string]jsonName  // by key
	closed       bool                 // the items are listed, so an option cannot bring a new one
	hasSecondary bool
	countOptions func() int
	option       []cover.Entry

	// spelt has the entries that have been read, by their very text. Most come up again and
	// again, and then cost one look-up.
	spelt map[string]cover.Entry
}

type knownItem struct {
	cover.Entry
	quoted, secondary, used bool
}

func (j *jsonReader) problem(items, secondary, options jsontext.Value) (*cover.Problem, error) {
	j.countOptions = sync.OnceValue(func() int { return countMembers(options) })
	if err := j.readItems(items, secondary); err != nil {
		return nil, err
	}
	for k, value := range members(options) {
		if err := j.readOption(value); err != nil {
			return nil, fmt.Errorf("option %d: %w", k, err)
		}
	}
	bar, declared := j.items["|"]
	if declared && !bar.used && !bar.secondary {
		return nil, errors.New(`the item "|" is in no option; secondary items go in a list of their own, "secondary"`)
	}
	return j.Build()
}

func (j *jsonReader) readItems(items, secondary jsontext.Value) error {
	if items != nil && isNumber(items) {
		return errors.New(`"items" can be a number only if the options are packed`)
	}
	for i, value := range members(items) {
		if err := j.readItem(value, false); err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
	}
	for i, value := range members(secondary) {
		if err := j.readItem(value, true); err != nil {
			return fmt.Errorf("secondary item %d: %w", i, err)
		}
	}
	return nil
}

func (j *jsonReader) readItem(value jsontext.Value, secondary bool) error {
	item := jsonItem{Secondary: secondary}
	if value[0] == '{' {
		var least, most, flag jsontext.Value
		err := readFields(value, field{"name", anything, &value}, field{"min", aNumber, &least}, field{"max", aNumber, &most}, field{"secondary", aBool, &flag})
		if err != nil {
			return err
		}
		item.Min, item.Max = json.Number(least), json.Number(most)
		if flag != nil {
			item.Secondary = string(flag) == "true"
		}
	}
	name, err := nameOf(value)
	if err != nil {
		return err
	}
	return j.declare(name, item)
}

func (j *jsonReader) declare(name jsonName, item jsonItem) error {
	if _, twice := j.items[name.key]; twice {
		return fmt.Errorf("item %s is declared twice", text.Quote(name.text))
	}
	known := knownItem{quoted: name.quoted, secondary: item.Secondary}
	if item.Secondary {
		known.Entry, j.hasSecondary = j.Secondary(name.text), true
		if item.Min != "" || item.Max != "" {
			return errors.New("it is secondary, so it cannot have bounds")
		}
	} else {
		least, most, err := j.bounds(item)
		if err != nil {
			return err
		}
		known.Entry = j.Bounded(name.text, int(least), int(most))
	}
	j.items[name.key] = known
	return j.Err()
}

func (j *jsonReader) bounds(item jsonItem) (least, most int64, err error) {
	switch {
	case item.Min == "" && item.Max == "":
		return 1, 1, nil
	case item.Min == "":
		return 0, 0, errors.New(`"max" needs "min", which could be 0 or 1`)
	}
	least, err = wholeNumber("the bound", item.Min)
	if err != nil || item.Max == "" {
		return least, max(least, 1, int64(j.countOptions())), err // no solution has more options than that
	}
	most, err = wholeNumber("the bound", item.Max)
	return least, most, err
}

func (j *jsonReader) readOption(value jsontext.Value) error {
	var entries, cost jsontext.Value
	var err error
	switch value[0] {
	case '[':
		entries = value
	case '{':
		err = readFields(value, field{"items", aList, &entries}, field{"cost", aNumber, &cost})
	default:
		err = errNeither(value)
	}
	if err != nil {
		return err
	}
	if entries == nil {
		return errors.New(`there is no list of "items"`)
	}
	j.option = j.option[:0]
	for _, value := range members(entries) {
		e, known := j.spelt[string(value)]
		if !known {
			e, err = j.readEntry(value)
			if err != nil {
				return err
			}
			j.spelt[string(value)] = e
		}
		j.option = append(j.option, e)
	}
	err = j.addOption(cost)
	if err != nil && cost == nil && onlyBits(entries) {
		return fmt.Errorf("%w (an option lists its items; save a matrix of 0s and 1s as CSV, for --from matrix)", err)
	}
	return err
}

// addOption adds j.option. Its cost may be nil.
func (j *jsonReader) addOption(cost jsontext.Value) error {
	if cost == nil {
		j.Option(j.option...)
		return j.Err()
	}
	n, err := wholeNumber("the cost", json.Number(cost))
	j.OptionWithCost(n, j.option...)
	return cmp.Or(err, j.Err())
}

func onlyBits(list jsontext.Value) bool {
	for _, value := range members(list) {
		if !valueOf(string(value)).isBit() {
			return false
		}
	}
	return true
}

func (j *jsonReader) readEntry(value jsontext.Value) (cover.Entry, error) {
	var colorName jsontext.Value
	if value[0] == '{' {
		if err := readFields(value, field{"item", anything, &value}, field{"color", anything, &colorName}); err != nil {
			return cover.Entry{}, err
		}
	}
	item, err := j.use(value)
	if err != nil || colorName == nil {
		return item, err
	}
	color, err := nameOf(colorName)
	if err != nil {
		return item, err
	}
	first, known := j.colors[color.key]
	if !known {
		first, j.colors[color.key] = color, color
	}
	if first.quoted != color.quoted {
		return item, errTwoWays("colour", color)
	}
	return j.Colored(item, first.text), nil
}

// use returns the item that an option names, and declares it if it is new.
func (j *jsonReader) use(value jsontext.Value) (cover.Entry, error) {
	name, err := nameOf(value)
	if err != nil {
		return cover.Entry{}, err
	}
	item, known := j.items[name.key]
	if !known {
		if err := j.checkNew(name); err != nil {
			return cover.Entry{}, err
		}
		if err := j.declare(name, jsonItem{}); err != nil {
			return cover.Entry{}, err
		}
		item = j.items[name.key]
	}
	if item.quoted != name.quoted {
		return cover.Entry{}, errTwoWays("item", name)
	}
	if !item.used {
		item.used = true
		j.items[name.key] = item
	}
	return item.Entry, nil
}

func errTwoWays(what string, name jsonName) error {
	return fmt.Errorf("the %s %s is written both with quotes and without; use one way, or two names", what, text.Quote(name.text))
}

// checkNew refuses an undeclared name that was probably meant as a colour or a cost.
func (j *jsonReader) checkNew(name jsonName) error {
	const otherwise = `; if it is an item, list every item in "items"`
	if item, color, ok := j.asColored(name); ok {
		return fmt.Errorf(`%s is not an item: a colour is written {"item": %s, "color": %s}`+otherwise, text.Quote(name.text), item, color)
	}
	cost, barred := strings.CutPrefix(name.text, "|")
	_, err := strconv.Atoi(cost)
	if barred && err == nil {
		return fmt.Errorf(`%s is not an item: an option with a cost is written {"items": [...], "cost": %s}`+otherwise, text.Quote(name.text), cost)
	}
	if j.closed {
		return fmt.Errorf("unknown item %s", text.Quote(name.text))
	}
	return nil
}

// asColored reads a name such as "van:north" or ["van", "north"], if van is a secondary item.
func (j *jsonReader) asColored(name jsonName) (item, color json.RawMessage, ok bool) {
	if name.quoted {
		for _, i := range []int{strings.IndexByte(name.text, ':'), strings.LastIndexByte(name.text, ':')} {
			if i >= 0 && j.items[name.text[:i]].secondary {
				return marshal(name.text[:i]), marshal(name.text[i+1:]), true
			}
		}
		return nil, nil, false
	}
	var pair []json.RawMessage
	if !j.hasSecondary || json.Unmarshal([]byte(name.text), &pair) != nil || len(pair) != 2 {
		return nil, nil, false
	}
	first, err := nameOf(pair[0])
	return pair[0], pair[1], err == nil && j.items[first.key].secondary
}
