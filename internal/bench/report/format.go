package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
)

// Printable spells out, as Go does, the characters that could steer a terminal,
// break a line, reorder the text around them or spoil XML.
func Printable(s string) string {
	if !strings.ContainsFunc(s, func(c rune) bool { return c < ' ' || c > '~' }) {
		return s
	}
	var b strings.Builder
	for _, c := range s {
		if unicode.IsGraphic(c) {
			b.WriteRune(c)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		}
	}
	return b.String()
}

// significant rounds to that many digits, and uses no exponent.
func significant(v float64, digits int) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64) // its own output always parses
	return humanize.Commaf(rounded)
}

// A notation formats seconds.
type notation func(float64) string

// duration is the notation that picks a unit.
func duration(t float64) string {
	switch {
	case t < 0.0009995:
		return number(t*1e6) + " µs"
	case t < 0.9995:
		return number(t*1e3) + " ms"
	}
	return number(t) + " s"
}

func number(v float64) string { return significant(v, 3) }

// ratioDigits gives a ratio a third digit where two would hide a difference of some percent.
func ratioDigits(ratio float64) int { return 2 + count(ratio >= 1 && ratio < 2) }

func factor(ratio span) string {
	return ratio.text(ratioDigits(ratio.lo), func(v float64) string { return number(v) + "×" })
}

func grouped[N int | uint64](n N) string { return humanize.Comma(int64(min(uint64(n), math.MaxInt64))) }

func bytesize(n int64) string { return humanize.IBytes(uint64(n)) }

func plural(n int, noun string) string {
	return grouped(n) + " " + noun + only(n != 1, "s")
}

// only returns s if the condition holds, and else nothing.
func only(condition bool, s string) string {
	if condition {
		return s
	}
	return ""
}

// sentences joins those that are not empty.
func sentences(each ...string) string {
	return strings.Join(filter(each, func(s string) bool { return s != "" }), " ")
}

// abridged cuts short a list that is too long to read.
func abridged(lines []string) []string {
	const most = 100
	if len(lines) <= most {
		return lines
	}
	return append(lines[:most:most], fmt.Sprintf("and %s more", grouped(len(lines)-most)))
}
