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

// duration formats seconds.
func duration(t float64) string {
	if t < 0.9995 {
		return significant(t*1000, 3) + " ms"
	}
	return significant(t, 3) + " s"
}

// measured formats a time that may be too short to tell.
func measured(t float64) string {
	if t <= resolution {
		return "<" + duration(resolution)
	}
	return duration(t)
}

func factor(ratio float64) string { return significant(ratio, 2) + "×" }

func (s speedup) String() string { return s.bound + factor(s.ratio) }

func grouped(n uint64) string { return humanize.Comma(int64(min(n, math.MaxInt64))) }

func bytesize(n int64) string { return humanize.IBytes(uint64(n)) }

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
