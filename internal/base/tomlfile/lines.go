package tomlfile

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Lines says where each key and table of a document first stands, so that a value which is
// refused after decoding can be named by its line. A path is in lower case with dots, and
// numbers the tables of an array from 0, as in "piece.2.count".
type Lines map[string]int

// Of returns the line of a path or, if the document lacks that, of the table that would hold it.
// It returns 0 if there is none.
func (l Lines) Of(path string) int {
	path = strings.ToLower(path)
	for l[path] == 0 && strings.Contains(path, ".") {
		path = path[:strings.LastIndexByte(path, '.')]
	}
	return l[path]
}

// A locator walks over a document.
type locator struct {
	lines    Lines
	newlines []uint32       // their offsets
	tables   map[string]int // how many each array has had so far
}

func locate(data []byte) Lines {
	l := locator{lines: Lines{}, tables: map[string]int{}}
	var offset uint32
	for line := range bytes.Lines(data) {
		offset += uint32(len(line))
		l.newlines = append(l.newlines, offset-1)
	}
	var parser unstable.Parser
	table := ""
	for parser.Reset(data); parser.NextExpression(); {
		e := parser.Expression()
		if e.Kind == unstable.KeyValue {
			l.value(l.key(table, e), e.Value())
		} else {
			table = l.key("", e)
		}
	}
	return l.lines
}

// key notes each part of a pair's key or a table's header, and returns the whole path.
func (l locator) key(path string, n *unstable.Node) string {
	for parts := n.Key(); parts.Next(); {
		part := parts.Node()
		path = strings.TrimPrefix(path+"."+strings.ToLower(string(part.Data)), ".")
		l.note(path, part)
		if n.Kind == unstable.ArrayTable && parts.IsLast() {
			l.tables[path]++
		}
		if count := l.tables[path]; count > 0 {
			path += "." + strconv.Itoa(count-1)
			l.note(path, part)
		}
	}
	return path
}

func (l locator) value(path string, n *unstable.Node) {
	for i, children := 0, n.Children(); children.Next(); i++ {
		child := children.Node()
		switch child.Kind {
		case unstable.KeyValue:
			l.value(l.key(path, child), child.Value())
		case unstable.InlineTable, unstable.String:
			element := path + "." + strconv.Itoa(i)
			l.note(element, child)
			l.value(element, child)
		}
	}
}

func (l locator) note(path string, n *unstable.Node) {
	if l.lines[path] == 0 {
		before, _ := slices.BinarySearch(l.newlines, n.Raw.Offset)
		l.lines[path] = before + 1
	}
}
