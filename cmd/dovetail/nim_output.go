package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dovetail/dovetail/encode/nim"
)

func (a *nimAnswer) word() string {
	if a.found {
		return "YES"
	}
	return "NO"
}

func (c *nimCmd) line(a *nimAnswer) []byte {
	switch {
	case c.Search.Form.JSON:
		return append(a.appendJSON(nil), '\n')
	case c.Count:
		return append(a.count.Append(nil, 10), '\n')
	case a.unpaired != nil:
		return fmt.Appendf(nil, "NO; pairs: %d; clusters left over: %d\n", len(a.pairs), len(a.unpaired))
	}
	return []byte(a.word() + "\n")
}

// appendJSON writes the answer straight from its pairs. They hold only numbers,
// and can be so many that copying them into values for encoding/json would cost
// as much as solving the case.
func (a *nimAnswer) appendJSON(b []byte) []byte {
	b = fmt.Appendf(b, `{"case":%d,"status":%q`, a.number, statusOf(a.found, nil))
	if a.boards != nil {
		b = fmt.Appendf(b, `,"size":[%d,%d]`, a.boards.Width, a.boards.Height)
	}
	if a.count != nil {
		b = fmt.Appendf(b, `,"count":"%d"`, a.count)
	}
	if a.found || a.unpaired != nil {
		const perPair, perPoint = 80, 24 // bytes, on a board of side 1000
		points := 0
		for _, p := range a.pairs {
			points += len(p.First.Points)
		}
		b = slices.Grow(b, perPair*len(a.pairs)+perPoint*points)
		b = appendJSONArray(append(b, `,"pairs":`...), a.pairs, appendNimPair)
	}
	if a.unmatched != nil {
		b = appendNimCluster(append(b, `,"unmatched":`...), *a.unmatched)
	}
	if a.unpaired != nil {
		b = appendJSONArray(append(b, `,"unpaired":`...), a.unpaired, appendNimCluster)
	}
	return append(b, '}')
}

func appendNimCluster(b []byte, c nim.Cluster) []byte {
	b = fmt.Appendf(b, `{"board":%q,"points":`, [...]string{"first", "second"}[c.Board])
	return append(appendJSONArray(b, c.Points, appendNimPoint), '}')
}

func appendNimPair(b []byte, p nim.Pair) []byte {
	b = appendJSONArray(append(b, `{"first":`...), p.First.Points, appendNimPoint)
	b = appendJSONArray(append(b, `,"second":`...), p.Second.Points, appendNimPoint)
	b = strconv.AppendBool(append(b, `,"motion":{"flip":`...), p.Motion.Flip)
	b = strconv.AppendInt(append(b, `,"turns":`...), int64(p.Motion.Turns), 10)
	b = appendNimPoint(append(b, `,"shift":`...), p.Motion.Shift)
	return append(b, "}}"...)
}

func appendNimPoint(b []byte, p nim.Point) []byte {
	b = strconv.AppendInt(append(b, '['), int64(p.X), 10)
	b = strconv.AppendInt(append(b, ','), int64(p.Y), 10)
	return append(b, ']')
}

func appendJSONArray[T any](b []byte, values []T, appendValue func([]byte, T) []byte) []byte {
	b = append(b, '[')
	for i, v := range values {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendValue(b, v)
	}
	return append(b, ']')
}
