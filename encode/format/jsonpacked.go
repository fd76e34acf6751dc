package format

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
)

// packedOptions are the rows of a sparse matrix. A program that holds them in arrays can
// write them without spelling each number, which takes longer than many a search.
type packedOptions struct {
	lengths packedNumbers  // for each option
	items   packedNumbers  // for each entry, its place among the declared items
	colors  packedNumbers  // for each entry, where 0 is no colour; or none at all
	costs   jsontext.Value // a list with a number for each option, or nil
}

// packedNumbers have four bytes each, with the lowest first.
type packedNumbers []byte

func (p packedNumbers) len() int { return len(p) / 4 }

func (p packedNumbers) at(i int) int64 { return int64(binary.LittleEndian.Uint32(p[4*i:])) }

func unpack(key string, value jsontext.Value) (packedNumbers, error) {
	if value == nil {
		return nil, fmt.Errorf(`"options" is a list, or else is packed and has %q`, key)
	}
	var numbers []byte
	err := jsonv2.Unmarshal(value, &numbers)
	if err != nil || len(numbers)%4 != 0 {
		return nil, fmt.Errorf("%q is not base64 with four bytes for each number", key)
	}
	return numbers, nil
}

func readPacked(object jsontext.Value) (p packedOptions, err error) {
	var lengths, items, colors jsontext.Value
	err = readFields(object, field{"lengths", aString, &lengths}, field{"items", aString, &items}, field{"colors", aString, &colors}, field{"costs", aList, &p.costs})
	if err != nil {
		return p, fmt.Errorf(`"options" is a list, or else is packed: %w`, err)
	}
	var badLengths, badItems, badColors error
	p.lengths, badLengths = unpack("lengths", lengths)
	p.items, badItems = unpack("items", items)
	if colors != nil {
		p.colors, badColors = unpack("colors", colors)
	}
	return p, cmp.Or(badLengths, badItems, badColors, p.checkSizes())
}

func (p packedOptions) checkSizes() error {
	var entries int64
	for k := range p.lengths.len() {
		entries += p.lengths.at(k)
	}
	switch {
	case entries != int64(p.items.len()):
		return fmt.Errorf(`"lengths" add up to %d, but the options have %d "items"`, entries, p.items.len())
	case p.colors != nil && p.colors.len() != p.items.len():
		return fmt.Errorf(`the options have %d "items", but %d "colors"`, p.items.len(), p.colors.len())
	case p.costs == nil:
		return nil
	}
	costs := 0
	for k, cost := range members(p.costs) {
		if !isNumber(cost) {
			return fmt.Errorf("option %d: the cost %s is not a number", k, text.Quote([]byte(cost)))
		}
		costs++
	}
	if costs != p.lengths.len() {
		return fmt.Errorf("there are %d options, but %d costs", p.lengths.len(), costs)
	}
	return nil
}

func (j *jsonReader) packedProblem(items, secondary, options jsontext.Value) (*cover.Problem, error) {
	p, err := readPacked(options)
	if err != nil {
		return nil, err
	}
	j.countOptions = p.lengths.len
	declared, err := j.readPackedItems(items, secondary)
	if err != nil {
		return nil, err
	}
	j.Grow(p.lengths.len(), p.items.len())
	costs := enter(p.costs)
	defer costs.leave()
	entry := 0
	for k := range p.lengths.len() {
		j.option = j.option[:0]
		for range p.lengths.at(k) {
			item := p.items.at(entry)
			if item >= declared {
				return nil, fmt.Errorf("option %d: there is no item %d; they are counted from 0, and there are %d", k, item, declared)
			}
			e := cover.Entry{Item: int32(item)}
			if p.colors != nil && p.colors.at(entry) != 0 {
				e = j.Colored(e, strconv.FormatInt(p.colors.at(entry), 10))
			}
			j.option = append(j.option, e)
			entry++
		}
		if err := j.addOption(costs.next()); err != nil {
			return nil, fmt.Errorf("option %d: %w", k, err)
		}
	}
	return j.Build()
}

// readPackedItems returns how many there are. A number stands for so many primary items, named from 0.
func (j *jsonReader) readPackedItems(items, secondary jsontext.Value) (int64, error) {
	switch {
	case items == nil:
		return 0, errors.New(`packed options need "items"`)
	case !isNumber(items):
		err := j.readItems(items, secondary)
		return int64(len(j.items)), err
	case secondary != nil:
		return 0, errors.New(`"secondary" needs a list of "items"`)
	}
	n, err := wholeNumber("the number of items", json.Number(items))
	switch {
	case err != nil:
		return 0, err
	case n < 0:
		return 0, fmt.Errorf("the number of items is %d", n)
	case n > maxNumbered:
		return 0, fmt.Errorf("the problem is %w: the limit is %d items without names", cover.ErrTooLarge, maxNumbered)
	}
	for i := range int(n) {
		j.Primary(strconv.Itoa(i))
	}
	return n, j.Err()
}
