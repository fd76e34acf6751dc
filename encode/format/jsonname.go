package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dovetail/dovetail/internal/base/text"
)

// A jsonName is that of an item or a colour.
type jsonName struct {
	text   string // as it is shown
	key    string // equal for all spellings of one value, such as [1, "é"] and [1.0, "\u00e9"]
	quoted bool
}

// nameOf takes a string, a number, or a list such as Python makes of a tuple.
func nameOf(value []byte) (jsonName, error) {
	switch {
	case len(value) == 0:
		return jsonName{}, errors.New("a name is missing")
	case value[0] == '"':
		s, err := stringOf(value)
		return jsonName{s, s, true}, err
	case value[0] == '[':
		return nameOfList(value)
	case !isNumber(value):
		return jsonName{}, fmt.Errorf("%s is not a name, which is a string, a number or a list", text.Quote(value))
	}
	key, whole, err := keyOfNumber(string(value))
	if whole {
		return jsonName{key, key, false}, err
	}
	return jsonName{string(value), key, false}, err
}

func isNumber(value []byte) bool {
	return value[0] == '-' || '0' <= value[0] && value[0] <= '9'
}

func stringOf(value []byte) (s string, err error) {
	if bytes.IndexByte(value, '\\') < 0 {
		return string(value[1 : len(value)-1]), nil
	}
	err = json.Unmarshal(value, &s)
	return s, errors.Join(err, checkSurrogates(value, s))
}

// checkSurrogates refuses half a surrogate pair, which is Python's way to write a byte that is
// not UTF-8. Each is decoded as U+FFFD, so two names would become one.
func checkSurrogates(value []byte, decoded string) error {
	const replacement = string(utf8.RuneError)
	got := strings.Count(decoded, replacement)
	if got == 0 {
		return nil
	}
	escapes := strings.ToLower(strings.ReplaceAll(string(value), `\\`, " "))
	if got > strings.Count(escapes, replacement)+strings.Count(escapes, `\ufffd`) {
		return fmt.Errorf("the name %.40s has half a surrogate pair, which is no character", value)
	}
	return nil
}

// nameOfList leaves out the white space. In the key, each string and number is spelt in one way.
func nameOfList(value []byte) (jsonName, error) {
	compact, key := make([]byte, 0, len(value)), make([]byte, 0, len(value))
	for token := range tokens(value) {
		compact = append(compact, token...)
		switch {
		case token[0] == '{':
			return jsonName{}, fmt.Errorf("%s is not a name, since it holds an object", text.Quote(value))
		case token[0] == '"':
			s, err := stringOf(token)
			if err != nil {
				return jsonName{}, err
			}
			key = strconv.AppendQuote(key, s)
		case isNumber(token):
			number, _, err := keyOfNumber(string(token))
			if err != nil {
				return jsonName{}, err
			}
			key = append(key, number...)
		default:
			key = append(key, token...)
		}
	}
	return jsonName{string(compact), string(key), false}, nil
}

// tokens yields the strings, numbers, words and punctuation of a list or an object that is
// known to be valid. It is many times quicker than [json.Decoder.Token], which checks each.
func tokens(value []byte) iter.Seq[[]byte] {
	const space, marks = jsonSpace, "[]{},:"
	return func(yield func([]byte) bool) {
		for rest := value; len(rest) > 0; {
			n := 1
			switch {
			case rest[0] == '"':
				for escaped := false; escaped || rest[n] != '"'; n++ {
					escaped = !escaped && rest[n] == '\\'
				}
				n++
			case strings.IndexByte(marks, rest[0]) < 0:
				n = bytes.IndexAny(rest, space+marks)
			}
			if !yield(rest[:n]) {
				return
			}
			rest = bytes.TrimLeft(rest[n:], space)
		}
	}
}

// keyOfNumber spells a number exactly, in plain decimals.
func keyOfNumber(number string) (key string, whole bool, err error) {
	if !strings.ContainsAny(number, ".eE") && number != "-0" {
		return number, true, nil
	}
	const mostDigits = 400 // beyond those of a float64
	_, exponent, _ := strings.Cut(strings.ToLower(number), "e")
	places, _ := strconv.Atoi(exponent) // a huge one saturates
	if len(number) > mostDigits || places > mostDigits || places < -mostDigits {
		return "", false, fmt.Errorf("the number %s has over %d digits", text.Quote(number), mostDigits)
	}
	x, ok := new(big.Rat).SetString(number)
	if !ok {
		return "", false, fmt.Errorf("%s is not a number", text.Quote(number))
	}
	decimals, _ := x.FloatPrec()
	return x.FloatString(decimals), x.IsInt(), nil
}

// wholeNumber takes 7, 7.0 or 7e0. A huge one saturates, for the builder to refuse.
func wholeNumber(what string, number json.Number) (int64, error) {
	digits, whole, err := keyOfNumber(string(number))
	if err == nil && !whole {
		err = fmt.Errorf("%s %s is not a whole number", what, text.Quote(string(number)))
	}
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n, err
}
