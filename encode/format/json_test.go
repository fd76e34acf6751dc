package format_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/encode/format"
)

// packed spells numbers as a string of the packed form.
func packed(numbers ...uint32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return `"` + base64.StdEncoding.EncodeToString(data) + `"`
}

func TestPackedOptionsAreLikeListedOnes(t *testing.T) {
	const items = `"secondary": ["x"], "items": ["a b", {"name": 7, "min": 1}]`
	for listed, options := range map[string]string{
		`{"items": [0, 1, 2], "options": [[0, 2], [], [1]]}`: fmt.Sprintf(`{"items": 3, "options": {"bytes": 4, "lengths": %s, "items": %s}}`, packed(2, 0, 1), packed(0, 2, 1)),
		`{"items": [0, 1], "options": [[0, 1], [1]]}`:        `{"items": 2, "options": {"bytes": 2, "lengths": "AgABAA==", "items": "AAABAAEA"}}`,
		`{"items": [], "options": []}`:                       `{"items": 0, "options": {"bytes": 4, "lengths": "", "items": "", "costs": []}}`,
		`{` + items + `, "options": [{"items": ["a b", {"item": "x", "color": 9}], "cost": -4}, {"items": [7, "x"], "cost": 0}, {"items": [7], "cost": 2}]}`: fmt.Sprintf(
			`{"options": {"costs": [-4, 0, 2.0], "bytes": 4, "lengths": %s, "items": %s, "colors": %s}, %s}`, packed(2, 2, 1), packed(0, 2, 1, 2, 1), packed(0, 9, 0, 0, 0), items),
	} {
		var got, want strings.Builder
		if err := format.WriteJSON(&got, read(t, "p.json", options).Problem); err != nil {
			t.Fatal(err)
		}
		if err := format.WriteJSON(&want, read(t, "p.json", listed).Problem); err != nil {
			t.Fatal(err)
		}
		if got.String() != want.String() {
			t.Errorf("%s is read as %s, want %s", options, &got, &want)
		}
	}
}

func TestJSONRefusals(t *testing.T) {
	options := func(rest string) string {
		return fmt.Sprintf(`"options": {"bytes": 4, "lengths": %s, "items": %s%s}}`, packed(1, 1), packed(0, 1), rest)
	}
	for data, want := range map[string]string{
		`{` + options(""):                                                                             `need the problem's "items"`,
		`{"items": 1, ` + options(""):                                                                 "option 1: there is no item 1",
		`{"items": -1, ` + options(""):                                                                "is -1",
		`{"items": 2.5, ` + options(""):                                                               "not a whole number",
		`{"items": 1e9, ` + options(""):                                                               "too large",
		`{"items": 2, "secondary": [2], ` + options(""):                                               `a list of "items"`,
		`{"items": 2, ` + options(`, "colors": `+packed(1)):                                           `but 1 "colors"`,
		`{"items": 2, ` + options(`, "colors": `+packed(1, 0)):                                        "is primary",
		`{"items": 2, ` + options(`, "colors": "AAA="`):                                               "4 bytes",
		`{"items": 2, ` + options(`, "costs": [1]`):                                                   "but 1 costs",
		`{"items": 2, ` + options(`, "costs": [1, null]`):                                             "option 1: the cost",
		`{"items": 2, ` + options(`, "costs": [1, 0.5]`):                                              "not a whole number",
		`{"items": 2, "options": {"bytes": 4, "lengths": ` + packed(1<<32-1, 1) + `, "items": ""}}`:   "add up to 4294967296",
		`{"items": 2, "options": {"bytes": 4, "lengths": "AgAAAA==", "items": ` + packed(1, 1) + `}}`: "twice in one option",
		`{"items": 0, "options": {"bytes": 3, "lengths": "", "items": ""}}`:                           "2 or 4",
		`{"options": {"first": ["a"]}}`:                                                               `"options" is a list`,
		`{"items": 2, "options": [[0]]}`:                                                              "only if the options are packed",
		`{"items": "a", "options": []}`:                                                               `"items" cannot be this string`,
		`[{"items": ["a"], "cost": "seven"}]`:                                                         `"cost" cannot be this string`,
		`[{"items": ["a"], "cost": "1 "}]`:                                                            `"cost" cannot be this string`,
		`[{"items": ["a"], "cost": "\u0031"}]`:                                                        "1",
		`[{"items": ["a"], "cost": ""}]`:                                                              `"cost" cannot be this string`,
		`{"items": [{"name": "a", "secondary": 1}], "options": []}`:                                   `"secondary" cannot be this number`,
		`[[{"color": "red"}]]`:                                                                        "a name is missing",
		"[[1]]\n[[2]]":                                                                                "line 2",
		" ":                                                                                           "unexpected end",
		` { "Options" : [ { "items" : [ "a" ] , "cost" : "7" } , [ "a" ] ] , "items": null}`:          "2",
	} {
		wantOutcome(t, data, format.Options{Name: "p.json"}, want)
	}
}

func BenchmarkReadJSON(b *testing.B) {
	var options []string
	for k := range 10_000 {
		options = append(options, fmt.Sprintf(`["r%d", "c%d", [%d, %d]]`, k/100, k%100, k%7, k%11))
	}
	data := "[" + strings.Join(options, ",\n") + "]"
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := format.Read(strings.NewReader(data), format.Options{Format: "json"}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestJSONWarnsOfAnOptionThatIsNeverChosen(t *testing.T) {
	for options, want := range map[string]string{
		`[["x", "a"], [], ["x"], ["x"]]`: "[option 2 has only secondary items, so it is never chosen]",
		`[["x", "a"], []]`:               "[]",
	} {
		file, err := format.Read(strings.NewReader(`{"secondary": ["x"], "options": `+options+"}"), format.Options{Format: "json"})
		if err != nil || fmt.Sprint(file.Warnings) != want {
			t.Errorf("%s: got %+v, %v; want the warnings %s", options, file, err, want)
		}
	}
}
