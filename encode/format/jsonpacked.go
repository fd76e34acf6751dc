package format

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
)

// packedOptions are the rows of a sparse matrix. A program that holds them in arrays can
// write them without spelling each number, which takes longer than many a search.
type packedOptions struct {
	lengths []uint32       // for each option
	items   []uint32       // for each entry, its place among the declared items
	colors  []uint32       // for each entry, where 0 is no colour; or none at all
	costs   jsontext.Value // a list with a number for each option, or nil
}

// unpack reads a string of numbers that have so many bytes each, with the lowest first.
func unpack(key string, value jsontext.Value, width int) ([]uint32, error) {
	if value == nil {
		return nil, fmt.Errorf(`packed options need %q, a string in base64`, key)
	}
	letters, _ := stringOf(value) // half a surrogate pair is no base64 either
	data, err := base64.StdEncoding.DecodeString(letters)
	if err != nil || len(data)%width != 0 {
		return nil, fmt.Errorf("%q is not base64 with %d bytes for each number", key, width)
	}
	numbers := make([]uint32, len(data)/width)
	for i := range numbers {
		if width == 2 {
			numbers[i] = uint32(binary.LittleEndian.Uint16(data[2*i:]))
		} else {
			numbers[i] = binary.LittleEndian.Uint32(data[4*i:])
		}
	}
	return numbers, nil
}

func readPacked(object jsontext.Value) (p packedOptions, err error) {
	var lengths, items, colors, bytes jsontext.Value
	err = readFields(object, field{"lengths", aString, &lengths}, field{"items", aString, &items},
		field{"colors", aString, &colors}, field{"bytes", aNumber, &bytes}, field{"costs", aList, &p.costs})
	if err != nil {
		return p, fmt.Errorf(`"options" is a list, or else is packed: %w`, err)
	}
	width, _ := strconv.Atoi(string(bytes))
	if width != 2 && width != 4 {
		return p, errors.New(`packed options need "bytes", which is 2 or 4`)
	}
	var badLengths, badItems, badColors error
	p.lengths, badLengths = unpack("lengths", lengths, width)
	p.items, badItems = unpack("items", items, width)
	if colors != nil {
		p.colors, badColors = unpack("colors", colors, width)
	}
	return p, cmp.Or(badLengths, badItems, badColors, p.checkSizes())
}

func (p packedOptions) checkSizes() error {
	var entries int64
	for _, length := range p.lengths {
		entries += int64(length)
	}
	switch {
	case entries != int64(len(p.items)):
		return fmt.Errorf(`"lengths" add up to %d, but the options have %d "items"`, entries, len(p.items))
	case p.colors != nil && len(p.colors) != len(p.items):
		return fmt.Errorf(`the options have %d "items", but %d "colors"`, len(p.items), len(p.colors))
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
	if costs != len(p.lengths) {
		return fmt.Errorf("there are %d options, but %d costs", len(p.lengths), costs)
	}
	return nil
}

func (j *jsonReader) packedProblem(items, secondary, options jsontext.Value) (*cover.Problem, error) {
	p, err := readPacked(options)
	if err != nil {
		return nil, err
	}
	j.countOptions = func() int { return len(p.lengths) }
	declared, err := j.readPackedItems(items, secondary)
	if err != nil {
		return nil, err
	}
	j.Grow(len(p.lengths), len(p.items))
	costs := enter(p.costs)
	defer costs.leave()
	entry := 0
	for k, length := range p.lengths {
		j.option = j.option[:0]
		for range length {
			item := int64(p.items[entry])
			if item >= declared {
				return nil, fmt.Errorf("option %d: there is no item %d; they are counted from 0, and there are %d", k, item, declared)
			}
			e := cover.Entry{Item: int32(item)}
			if p.colors != nil && p.colors[entry] != 0 {
				e = j.Colored(e, strconv.FormatUint(uint64(p.colors[entry]), 10))
			}
			j.option = append(j.option, e)
			entry++
		}
		var cost jsontext.Value
		if p.costs != nil {
			cost = costs.next()
		}
		if err := j.addOption(cost); err != nil {
			return nil, fmt.Errorf("option %d: %w", k, err)
		}
	}
	return j.Build()
}

// readPackedItems returns how many there are. A number stands for so many primary items, named from 0.
func (j *jsonReader) readPackedItems(items, secondary jsontext.Value) (int64, error) {
	switch {
	case items == nil:
		return 0, errors.New(`packed options need the problem's "items", a list or a number`)
	case !isNumber(items):
		n := countMembers(items) + countMembers(secondary)
		j.items = make(map[string]knownItem, n)
		j.GrowItems(n)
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
	j.GrowItems(int(n))
	for i := range int(n) {
		j.Primary(strconv.Itoa(i))
	}
	return n, j.Err()
}
