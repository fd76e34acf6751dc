package format

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/text"
)

// These are the objects of the JSON format. Where something simpler will do, that may stand for one.
type (
	jsonItem struct {
		Name      json.RawMessage `json:"name"`
		Min       json.Number     `json:"min,omitzero"`
		Max       json.Number     `json:"max,omitzero"`
		Secondary bool            `json:"secondary,omitzero"`
	}
	jsonOption struct {
		Items []json.RawMessage `json:"items"`
		Cost  json.Number       `json:"cost,omitzero"`
	}
	jsonEntry struct {
		Item  json.RawMessage `json:"item"`
		Color json.RawMessage `json:"color"`
	}
)

// WriteJSON writes p so that [Read] gives it back, with a line for each item and option. It
// fails if a name is not UTF-8, since two such names could become one.
func WriteJSON(w io.Writer, p *cover.Problem) error {
	j := jsonWriter{Writer: bufio.NewWriter(w)}
	names := make([]json.RawMessage, p.NumItems())
	for i := range names {
		names[i] = j.name(p.Item(i).Name)
	}
	j.list(`{"items": [`, p.NumItems(), func(i int) json.RawMessage {
		item := p.Item(i)
		switch {
		case item.Secondary:
			return marshal(jsonItem{Name: names[i], Secondary: true})
		case item.Min != 1 || item.Max != 1:
			return marshal(jsonItem{Name: names[i], Min: json.Number(strconv.Itoa(item.Min)), Max: json.Number(strconv.Itoa(item.Max))})
		}
		return names[i]
	})
	j.list("\n], \"options\": [", p.NumOptions(), func(k int) json.RawMessage {
		entries := []json.RawMessage{}
		for e := range p.Option(k) {
			entries = append(entries, names[e.Item])
			if e.Color != 0 {
				entries[len(entries)-1] = marshal(jsonEntry{names[e.Item], j.name(p.Color(e))})
			}
		}
		if p.HasCosts() {
			return marshal(jsonOption{entries, json.Number(strconv.FormatInt(p.Cost(k), 10))})
		}
		return marshal(entries)
	})
	if j.err != nil {
		return j.err
	}
	fmt.Fprint(j.Writer, "\n]}\n")
	return j.Flush()
}

// A jsonWriter stops at its first error.
type jsonWriter struct {
	*bufio.Writer
	err error
}

func (j *jsonWriter) name(name string) json.RawMessage {
	if !utf8.ValidString(name) {
		j.err = fmt.Errorf("the name %s is not UTF-8, as JSON needs", text.Quote(name))
	}
	return marshal(name)
}

func (j *jsonWriter) list(opening string, n int, member func(int) json.RawMessage) {
	fmt.Fprint(j.Writer, opening)
	for i, comma := 0, ""; i < n && j.err == nil; i, comma = i+1, "," {
		value := member(i)
		if j.err == nil {
			_, j.err = fmt.Fprintf(j, "%s\n %s", comma, value)
		}
	}
}

func marshal[T string | []json.RawMessage | jsonItem | jsonOption | jsonEntry](value T) json.RawMessage {
	data, _ := json.Marshal(value) // these types always can be
	return data
}
