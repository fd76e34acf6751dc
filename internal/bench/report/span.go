package report

import (
	"cmp"
	"math"
	"slices"
)

// A span is what is known of a quantity: it lies from lo to hi. A time-out, for one, leaves no
// upper end. Every figure is worked out on spans, so that it holds whatever the true values are.
type span struct{ lo, hi float64 }

func exactly(v float64) span { return span{v, v} }
func atLeast(v float64) span { return span{v, math.Inf(1)} }
func atMost(v float64) span  { return span{0, v} }

func (s span) exact() bool   { return s.lo == s.hi }
func (s span) bounded() bool { return !math.IsInf(s.hi, 1) }
func (s span) unknown() bool { return s.lo == 0 && !s.bounded() }

// over divides by t. Both upper ends must be above zero.
func (s span) over(t span) span { return span{s.lo / t.hi, s.hi / t.lo} }

// text rounds to that many digits. A bound is rounded outwards, so that it stays true.
func (s span) text(digits int, format func(float64) string) string {
	lo := format(rounded(s.lo, digits, math.Floor))
	switch {
	case s.unknown():
		return "?"
	case !s.bounded():
		return ">" + lo
	case s.hi <= 1.005*s.lo: // no wider than a rounding
		return format(rounded((s.lo+s.hi)/2, digits, math.Round))
	case s.lo == 0:
		return "<" + format(rounded(s.hi, digits, math.Ceil))
	}
	return lo + " to " + format(rounded(s.hi, digits, math.Ceil))
}

// rounded keeps that many significant digits.
func rounded(v float64, digits int, round func(float64) float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(v))+1-float64(digits))
	if unit == 0 {
		return v
	}
	const grain = 1e9 // so that an error in the last bit does not make 5 into 4.9
	return round(math.Round(v/unit*grain)/grain) * unit
}

// A rank picks one of n values in increasing order, from 0. Values are never interpolated,
// since the neighbour may be a time-out.
type rank func(n int) int

func lowerQuartile(n int) int { return (n - 1) / 4 }
func middle(n int) int        { return n / 2 }
func upperQuartile(n int) int { return 3 * n / 4 }

// quantile bounds the value of some rank in a sample. The sample has all of sure and any
// of maybe, and is not empty.
func quantile(sure, maybe []span, at rank) span {
	fromTop := func(n int) int { return n - 1 - at(n) }
	return span{
		leastOfRank(sure, maybe, at, func(s span) float64 { return s.lo }),
		-leastOfRank(sure, maybe, fromTop, func(s span) float64 { return -s.hi }),
	}
}

// leastOfRank tries each value in turn. The sample most likely to have its quantile at or
// below a value is the one with just those of maybe that are at or below it.
func leastOfRank(sure, maybe []span, at rank, end func(span) float64) float64 {
	type member struct {
		value    float64
		optional bool
	}
	var all []member
	for i, s := range slices.Concat(sure, maybe) {
		all = append(all, member{end(s), i >= len(sure)})
	}
	slices.SortFunc(all, func(a, b member) int { return cmp.Compare(a.value, b.value) })
	i, n := 0, len(sure)+count(all[0].optional)
	for i < at(n) {
		i++
		n += count(all[i].optional)
	}
	return all[i].value
}
