package nim_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/nim"
)

func TestReadTakesFilesAsPeopleSaveThem(t *testing.T) {
	want := []nim.Case{{Width: 3, Height: 2, First: []nim.Point{{2, 0}, {0, 1}}, Second: []nim.Point{{0, 0}, {1, 0}}}}
	for _, input := range []string{
		"1\n3 2 2\n0 1 2 0\n1 0 0 0\n",
		"\ufeff1\r\n\r\n3\t2\t2 \r\n0 1\r\n2 0\r\n1 0\r\n0 0",
		"1 3 2 2 0 1 2 0 1 0 0 0",
		"1 3 2 2/2 0 1 2 0 1 0 0 0",
	} {
		if got, err := nim.Read(strings.NewReader(input)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", input, got, err)
		}
	}
}

func TestReadNamesThePlaceAndTheCause(t *testing.T) {
	for input, want := range map[string]string{
		"":                               "line 1: the input ends before the number of cases",
		"-1":                             "line 1: the number of cases is negative",
		"1000000000000\n1 1 0":           "case 2: line 2: the input ends before the width",
		"1\n0 4 0":                       "case 1: line 2: the board is 0 by 4",
		"1\n4 4 -1":                      "case 1: line 2: the number of points, -1, is negative",
		"1\n4 4 0/-1":                    "case 1: line 2: the number of points, -1, is negative",
		"1\n4 4 1/":                      `case 1: line 2: the number of points is "1/", which is not an integer`,
		"1\n4 4 0/2 1 1":                 "case 1: line 2: the input ends before an x on the second board",
		"1\n9999 9999 40000000\n0 0":     "case 1: line 3: the input ends before an x on the first board",
		"1\n4 3 1\n0 3\n0 0":             "case 1: line 3: the point (0, 3) is off the first board, where x is 0 to 3 and y is 0 to 2",
		"1\n4 3 1\n0 0\n-1 0":            "case 1: line 4: the point (-1, 0) is off the second board",
		"1\n4 3 3\n1 1\n0 0\n1 1\n":      "case 1: line 5: the point (1, 1) is twice on the first board",
		"1\n4 3 1\n0 0\n0 x":             `case 1: line 4: a y on the second board is "x", which is not an integer`,
		"1\n4 3 1\n0 0\n0 0\n4 3 1\n0 0": `line 5: "4" follows the last case`,
	} {
		if _, err := nim.Read(strings.NewReader(input)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", input, err, want)
		}
	}
}

func TestReadRefusesSizesPastTheLimits(t *testing.T) {
	for _, input := range []string{"1 5 5 1000000000000", "1 9000000000000000000 5 0"} {
		if _, err := nim.Read(strings.NewReader(input)); !errors.Is(err, cover.ErrTooLarge) {
			t.Errorf("%q: got %v", input, err)
		}
	}
}

// FuzzRead holds whatever is accepted to the plain definition.
func FuzzRead(f *testing.F) {
	f.Add("1\n3 2 4\n0 0 1 0 2 0 0 1\n0 0 1 0 2 0 1 1\n")
	f.Add("2 9 9 3 0 0 0 1 5 5 8 8 7 8 0 0 1 1 0")
	f.Add("1 2305843009213693951 1 2 0 0 1 0 2305843009213693949 0 2305843009213693950 0")
	f.Fuzz(func(t *testing.T, input string) {
		cases, err := nim.Read(strings.NewReader(input))
		if err != nil {
			return
		}
		for _, c := range cases {
			if len(c.First) <= 7 {
				checkCase(t, c, nim.Flip)
			}
		}
	})
}
